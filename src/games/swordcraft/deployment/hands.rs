//! Decides which of the unnamed fighters are left-handed. The count is rounded, never drawn.

use super::{SquadSpec, fresh_name, share_of};
use crate::games::swordcraft::{
    model::{Hand, Role, Side, right_of},
    scenario::{Army, LeftyPlacement},
};

/// For `own squad`: takes the army's left-handers out of the line and stands them on its left.
pub fn gather_lefties(army: &Army, units: &mut Vec<SquadSpec>) {
    if army.lefty_placement != LeftyPlacement::OwnSquad {
        return;
    }
    let undecided = |unit: &SquadSpec| match unit.written.lefties_percent {
        None => unit.members.iter().filter(|member| member.hand.is_none()).count(),
        Some(_) => 0,
    };
    let mut lefties = Vec::new();
    for _ in 0..share_of(units.iter().map(undecided).sum(), army.lefties_percent) {
        let most = units.iter_mut().filter(|unit| undecided(unit) > 0);
        let Some(unit) = most.max_by_key(|unit| (unit.role == Role::Line, undecided(unit))) else { break };
        lefties.extend(unit.members.iter().rposition(|member| member.hand.is_none()).map(|at| unit.members.remove(at)));
        unit.source = None;
    }
    for unit in units.iter_mut().filter(|unit| unit.written.lefties_percent.is_none()) {
        unit.members.iter_mut().for_each(|member| member.hand = member.hand.or(Some(Hand::Right)));
    }
    lefties.iter_mut().for_each(|member| member.hand = Some(Hand::Left));
    units.insert(0, SquadSpec::new(fresh_name("Lefties", units), units[0].side, lefties));
    units.retain(|unit| !unit.members.is_empty());
}

/// Deals out the left-handers once everyone's place is known: first within squads that give their own share.
pub fn deal(side: Side, army: &Army, units: &mut [SquadSpec]) {
    for index in 0..units.len() {
        if let Some(percent) = units[index].written.lefties_percent {
            deal_among(side, &mut units[index..=index], percent, army.lefty_placement);
        }
    }
    deal_among(side, units, army.lefties_percent, army.lefty_placement);
}

fn deal_among(side: Side, units: &mut [SquadSpec], percent: f32, placement: LeftyPlacement) {
    let mut pool = Vec::new();
    for (index, unit) in units.iter().enumerate() {
        for place in unit.ranks.places().iter().filter(|place| unit.members[place.fighter.index()].hand.is_none()) {
            let rightwards = place.at(unit.anchor, unit.facing).dot(right_of(side.forward()));
            pool.push(Candidate {
                unit: index,
                member: place.fighter.index(),
                rightwards,
                in_line: unit.tier().is_melee(),
            });
        }
    }
    let (size, count) = (pool.len(), share_of(pool.len(), percent));
    let middle = pool.iter().map(|candidate| candidate.rightwards).sum::<f32>() / size as f32;
    let key = |candidate: &Candidate| match placement {
        LeftyPlacement::Scattered => 0.0,
        LeftyPlacement::Left | LeftyPlacement::OwnSquad => candidate.rightwards,
        LeftyPlacement::Right => -candidate.rightwards,
        LeftyPlacement::Centre => (candidate.rightwards - middle).abs(),
    };
    // "On the left" means of the line, not among the archers beyond it.
    pool.sort_by(|a, b| b.in_line.cmp(&a.in_line).then(key(a).total_cmp(&key(b))));
    let dealt_before = |place: usize| match placement {
        LeftyPlacement::Scattered => (2 * place * count + size) / (2 * size),
        _ => place.min(count),
    };
    for (place, candidate) in pool.iter().enumerate() {
        let is_lefty = dealt_before(place + 1) > dealt_before(place);
        units[candidate.unit].members[candidate.member].hand = Some(if is_lefty { Hand::Left } else { Hand::Right });
    }
}

struct Candidate {
    unit: usize,
    member: usize,
    rightwards: f32,
    in_line: bool,
}
