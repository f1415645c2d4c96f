//! Decides which of the unnamed fighters are left-handed. The count is rounded, never drawn.

use tiny_sort::stable::sort_by;

use super::{SquadSpec, fresh_name};
use crate::{
    games::swordcraft::{
        model::{Hand, Role, Side, right_of},
        scenario::{Army, ArmyVariable, LeftyPlacement},
    },
    text::Quota,
};

/// The quota of left-handers for each of an army's `parts`. A head count is shared in proportion to their sizes.
pub fn quotas(army: &Army, parts: &[Vec<SquadSpec>]) -> Vec<Quota> {
    let Some(Quota::Heads(all)) = army.quota(ArmyVariable::Lefties) else {
        return vec![Quota::Percent(army.lefties); parts.len()];
    };
    let sizes: Vec<_> = parts.iter().map(|part| part.iter().map(undecided).sum::<usize>()).collect();
    let among_the_first =
        |count: usize| all as usize * sizes[..count].iter().sum::<usize>() / sizes.iter().sum::<usize>().max(1);
    (0..parts.len()).map(|part| Quota::Heads((among_the_first(part + 1) - among_the_first(part)) as u32)).collect()
}

/// How many of a squad's members get their hand from the army's quota.
fn undecided(squad: &SquadSpec) -> usize {
    squad.members.iter().filter(|member| member.hand.is_none() && squad.written.lefties.is_none()).count()
}

/// For `lefty placement own squad`: moves the army's left-handers into a new squad on the left of the line.
pub fn gather_lefties(army: &Army, quota: Quota, squads: &mut Vec<SquadSpec>) {
    if army.lefty_placement != LeftyPlacement::OwnSquad {
        return;
    }
    let mut lefties = Vec::new();
    for _ in 0..quota.of(squads.iter().map(undecided).sum()) {
        let most = squads.iter_mut().filter(|squad| undecided(squad) > 0);
        let Some(squad) = most.max_by_key(|squad| (squad.role == Role::Line, undecided(squad))) else { break };
        lefties
            .extend(squad.members.iter().rposition(|member| member.hand.is_none()).map(|at| squad.members.remove(at)));
        squad.source = None;
    }
    for squad in squads.iter_mut().filter(|squad| squad.written.lefties.is_none()) {
        squad.members.iter_mut().for_each(|member| member.hand = member.hand.or(Some(Hand::Right)));
    }
    lefties.iter_mut().for_each(|member| member.hand = Some(Hand::Left));
    squads.insert(0, SquadSpec::new(fresh_name("Lefties", squads), squads[0].side, lefties));
    squads.retain(|squad| !squad.members.is_empty());
}

/// Chooses the left-handers, once everyone's place is known. Squads with their own quota are dealt with first.
pub fn deal(side: Side, army: &Army, quota: Quota, squads: &mut [SquadSpec]) {
    for index in 0..squads.len() {
        if let Some(own) = squads[index].written.lefties {
            deal_among(side, &mut squads[index..=index], own, army.lefty_placement);
        }
    }
    deal_among(side, squads, quota, army.lefty_placement);
}

fn deal_among(side: Side, squads: &mut [SquadSpec], quota: Quota, placement: LeftyPlacement) {
    let mut pool = Vec::new();
    for (index, squad) in squads.iter().enumerate() {
        let in_line = squad.tier().is_melee();
        for place in squad.ranks.places().iter().filter(|place| squad.members[place.fighter.index()].hand.is_none()) {
            let rightwards = place.at(squad.anchor, squad.facing).dot(right_of(side.forward()));
            pool.push(Candidate { squad: index, member: place.fighter.index(), rightwards, in_line });
        }
    }
    let (size, count) = (pool.len(), quota.of(pool.len()).min(pool.len()));
    let middle = pool.iter().map(|candidate| candidate.rightwards).sum::<f32>() / size as f32;
    let key = |candidate: &Candidate| match placement {
        LeftyPlacement::Scattered => 0.0,
        LeftyPlacement::Left | LeftyPlacement::OwnSquad => candidate.rightwards,
        LeftyPlacement::Right => -candidate.rightwards,
        LeftyPlacement::Centre => (candidate.rightwards - middle).abs(),
    };
    // Melee squads come first: "left" means the left of the line, not the archers beyond it.
    sort_by(&mut pool, |a, b| b.in_line.cmp(&a.in_line).then(key(a).total_cmp(&key(b))));
    let dealt_before = |place: usize| match placement {
        LeftyPlacement::Scattered => (2 * place * count + size) / (2 * size),
        _ => place.min(count),
    };
    for (place, candidate) in pool.iter().enumerate() {
        let is_lefty = dealt_before(place + 1) > dealt_before(place);
        squads[candidate.squad].members[candidate.member].hand = Some(if is_lefty { Hand::Left } else { Hand::Right });
    }
}

struct Candidate {
    squad: usize,
    member: usize,
    rightwards: f32,
    in_line: bool,
}
