//! The statements that reshape a whole army: `size`, `armour`, `pikes`, `archers` and `healers`.

use std::cmp::Reverse;

use super::{Member, SquadSpec, fresh_name, share_of};
use crate::games::swordcraft::{
    model::{Gear, Kit, Side},
    scenario::Army,
};

pub fn reshape(side: Side, army: &Army, units: &mut Vec<SquadSpec>) -> Result<(), String> {
    if let Some(size) = army.size {
        resize(side, units, size as usize);
    }
    let heads = count(units, |_| true);
    if heads == 0 {
        return Err(format!("{side} has no fighters; add a line such as \"{side} squad 12 sword and shield\""));
    }

    let quotas = [
        (Kit::Healer, army.healers.map(|healers| healers as usize)),
        (Kit::Pike, army.pikes_percent.map(|percent| share_of(heads, percent))),
        (Kit::Bow, army.archers_percent.map(|percent| share_of(heads, percent))),
    ];
    let quotas: Vec<_> = quotas.into_iter().filter_map(|(kit, quota)| Some((kit, quota?))).collect();
    let asked: usize = quotas.iter().map(|&(_, quota)| quota).sum();
    // Two shares of an odd army may both round up.
    let rounding = usize::from(army.pikes_percent.zip(army.archers_percent).is_some_and(|(a, b)| a + b <= 100.0));
    if asked > heads + rounding {
        return Err(format!(
            "{side}'s pikes, archers and healers come to {asked}, but it has {heads} fighters; ask for fewer"
        ));
    }
    for &(kit, quota) in &quotas {
        for _ in quota..count(units, |other| counts_as(other, kit)) {
            rearm(units, Kit::SwordAndShield, |other| counts_as(other, kit));
        }
    }
    for &(kit, quota) in &quotas {
        for _ in count(units, |other| counts_as(other, kit))..quota {
            rearm(units, kit, |other| quotas.iter().all(|&(set, _)| !counts_as(other, set)));
        }
    }
    units.retain(|unit| !unit.members.is_empty());

    if let Some(armour) = army.armour {
        units.iter_mut().flat_map(|unit| &mut unit.members).for_each(|member| member.gear.armour = armour);
    }
    Ok(())
}

fn counts_as(kit: Kit, quota: Kit) -> bool {
    kit == quota || (kit.is_archer() && quota.is_archer())
}

fn count(units: &[SquadSpec], wanted: impl Fn(Kit) -> bool) -> usize {
    units.iter().flat_map(|unit| &unit.members).filter(|member| wanted(member.gear.kit)).count()
}

/// Scales every squad in proportion, by largest remainder. Named people are the last to go.
fn resize(side: Side, units: &mut Vec<SquadSpec>, size: usize) {
    if units.is_empty() {
        let spec = Member { name: None, gear: Gear::default(), hand: None };
        units.push(SquadSpec::new(spec.gear.kit.squad_name().to_owned(), side, vec![spec]));
    }
    let heads = count(units, |_| true);
    let mut by_remainder: Vec<_> = (0..units.len()).collect();
    by_remainder.sort_by_key(|&index| Reverse(units[index].members.len() * size % heads));
    let spare = size - units.iter().map(|unit| unit.members.len() * size / heads).sum::<usize>();
    for (place, index) in by_remainder.into_iter().enumerate() {
        let unit = &mut units[index];
        let wanted = unit.members.len() * size / heads + usize::from(place < spare);
        if wanted != unit.members.len() {
            let copies = unit.members.iter().map(|member| Member { name: None, gear: member.gear, hand: None });
            unit.members = unit.members.iter().cloned().chain(copies.cycle()).take(wanted).collect();
            unit.source = None;
        }
    }
}

/// Gives `kit` to one of those who carry something `spare`: a front-ranker before a specialist, the unnamed
/// before the named, and from the largest squad.
fn rearm(units: &mut Vec<SquadSpec>, kit: Kit, spare: impl Fn(Kit) -> bool) {
    let candidates = units.iter().enumerate().flat_map(|(at, unit)| {
        let members = unit.members.iter().enumerate().filter(|(_, member)| spare(member.gear.kit));
        members.map(move |(index, member)| {
            ((Reverse(member.gear.kit.tier()), member.name.is_none(), unit.members.len()), at, index)
        })
    });
    let Some((_, at, index)) = candidates.max() else { return };
    let mut member = units[at].members.remove(index);
    member.gear.kit = kit;
    units[at].source = None;
    match units.iter_mut().find(|unit| unit.members.first().is_some_and(|first| first.gear.kit == kit)) {
        Some(unit) => {
            unit.members.push(member);
            unit.source = None;
        }
        None => units.push(SquadSpec::new(fresh_name(kit.squad_name(), units), units[at].side, vec![member])),
    }
}
