//! Applies the statements that reshape a whole army: `size`, `armour`, `pikes`, `archers`, `healers` and `veterans`.

use std::cmp::Reverse;

use tiny_sort::stable::sort_by_key;

use super::{Member, SquadSpec, fresh_name};
use crate::{
    games::swordcraft::{
        model::{Gear, Kit, Side, Skill, USUAL_WARBAND},
        scenario::{Army, ArmyVariable, limits},
    },
    text::{Quota, Vocabulary},
};

/// Scales each warband that has a size. One with no squads is its named people, made up with the usual mix.
pub fn size_the_warbands(side: Side, army: &Army, squads: &mut Vec<SquadSpec>) -> Result<(), String> {
    let sized = army.warbands.iter().enumerate().filter_map(|(index, warband)| Some((index, warband, warband.size?)));
    for (index, warband, size) in sized {
        let mut own: Vec<_> = squads.extract_if(.., |squad| squad.written_warband == Some(index)).collect();
        let mut size = size as usize;
        let has_squads = own.iter().flat_map(|squad| &squad.members).any(|member| member.name.is_none());
        if let Some(rest @ 1..) = size.checked_sub(count(&own, |_| true)).filter(|_| !has_squads) {
            squads.append(&mut own);
            size = rest;
            own.extend(USUAL_WARBAND.iter().map(|&(percent, kit, armour, helm)| {
                let members = vec![Member::unnamed(Gear { kit, armour, helm, ..Gear::default() }); percent];
                let name = fresh_name(&warband.prefixed(kit.squad_name()), squads);
                SquadSpec { written_warband: Some(index), ..SquadSpec::new(name, side, members) }
            }));
        }
        resize(side, &mut own, size);
        squads.extend(own.into_iter().filter(|squad| !squad.members.is_empty()));
    }
    match count(squads, |_| true) {
        heads if heads > limits::FIGHTERS as usize && army.size.is_none() => {
            Err(format!("{side}'s warbands come to {heads} fighters, and the limit is 2,500 a side"))
        }
        _ => Ok(()),
    }
}

pub fn reshape(side: Side, army: &Army, squads: &mut Vec<SquadSpec>) -> Result<(), String> {
    if let Some(size) = army.size {
        resize(side, squads, size as usize);
    }
    let heads = count(squads, |_| true);
    if heads == 0 && !army.people.is_empty() {
        return Err(format!(
            "none of {side}'s fighters is coming; mark someone as coming, as in \"{side} fighter Ash, comes 100%\""
        ));
    } else if heads == 0 {
        return Err(format!("{side} has no fighters; add a squad, as in \"{side} squad 12 sword and shield\""));
    }

    let quota = |variable| army.quota(variable).map(|quota| quota.of(heads));
    let is_too_many = |&variable: &ArmyVariable| army.is_counted[variable] && quota(variable) > Some(heads);
    if let Some(variable) = ArmyVariable::ALL.iter().copied().find(is_too_many) {
        let figure = quota(variable).unwrap_or_default();
        let cure = format!("ask for fewer, or for a share, as in \"{side} {variable} {}%\"", figure.min(100));
        return Err(format!("{side} has {heads} fighters, too few for {figure} {variable}; {cure}"));
    }
    let quotas = [
        (Kit::Healer, army.healers.map(|healers| healers as usize)),
        (Kit::Pike, quota(ArmyVariable::Pikes)),
        (Kit::Bow, quota(ArmyVariable::Archers)),
    ];
    let quotas: Vec<_> = quotas.into_iter().filter_map(|(kit, quota)| Some((kit, quota?))).collect();
    let asked: usize = quotas.iter().map(|&(_, quota)| quota).sum();
    // Two percentages of an odd head count may both round up.
    let shares = [ArmyVariable::Pikes, ArmyVariable::Archers].map(|variable| army.quota(variable));
    let rounding = usize::from(matches!(shares, [Some(Quota::Percent(a)), Some(Quota::Percent(b))] if a + b <= 100.0));
    if asked > heads + rounding {
        return Err(format!(
            "{side}'s pikes, archers and healers come to {asked}, but it has {heads} fighters; ask for fewer"
        ));
    }
    for &(kit, quota) in &quotas {
        for _ in quota..count(squads, |other| counts_as(other, kit)) {
            rearm(squads, Kit::SwordAndShield, |other| counts_as(other, kit));
        }
    }
    for &(kit, quota) in &quotas {
        for _ in count(squads, |other| counts_as(other, kit))..quota {
            rearm(squads, kit, |other| quotas.iter().all(|&(set, _)| !counts_as(other, set)));
        }
    }
    squads.retain(|squad| !squad.members.is_empty());

    if let Some(armour) = army.armour {
        squads.iter_mut().flat_map(|squad| &mut squad.members).for_each(|member| member.gear.armour = armour);
    }
    if let Some(veterans) = quota(ArmyVariable::Veterans) {
        set_veteran_count(squads, veterans);
    }
    Ok(())
}

/// Promotes or demotes fighters, evenly along the army and the unnamed first, until it has `veterans` veterans.
fn set_veteran_count(squads: &mut [SquadSpec], veterans: usize) {
    let is_a_veteran = |member: &Member| member.gear.skill == Skill::Veteran;
    let now = squads.iter().flat_map(|squad| &squad.members).filter(|member| is_a_veteran(member)).count();
    let (mut changes, skill) = (now.abs_diff(veterans), if veterans > now { Skill::Veteran } else { Skill::Regular });
    for is_named in [false, true] {
        let members = squads.iter_mut().flat_map(|squad| &mut squad.members);
        let mut pool: Vec<_> = members
            .filter(|member| member.name.is_some() == is_named && is_a_veteran(member) == (veterans < now))
            .collect();
        let (size, count) = (pool.len(), changes.min(pool.len()));
        (0..count).for_each(|nth| pool[(2 * nth + 1) * size / (2 * count)].gear.skill = skill);
        changes -= count;
    }
}

fn counts_as(kit: Kit, quota: Kit) -> bool {
    kit == quota || (kit.is_archer() && quota.is_archer())
}

fn count(squads: &[SquadSpec], wanted: impl Fn(Kit) -> bool) -> usize {
    squads.iter().flat_map(|squad| &squad.members).filter(|member| wanted(member.gear.kit)).count()
}

/// Scales every squad in proportion, by largest remainder. Named people are the last to go.
fn resize(side: Side, squads: &mut Vec<SquadSpec>, size: usize) {
    if squads.is_empty() {
        let member = Member::unnamed(Gear::default());
        squads.push(SquadSpec::new(member.gear.kit.squad_name().to_owned(), side, vec![member]));
    }
    let heads = count(squads, |_| true);
    let mut by_remainder: Vec<_> = (0..squads.len()).collect();
    sort_by_key(&mut by_remainder, |&index| Reverse(squads[index].members.len() * size % heads));
    let spare = size - squads.iter().map(|squad| squad.members.len() * size / heads).sum::<usize>();
    for (place, index) in by_remainder.into_iter().enumerate() {
        let squad = &mut squads[index];
        let wanted = squad.members.len() * size / heads + usize::from(place < spare);
        if wanted != squad.members.len() {
            let copies = squad.members.iter().map(|member| Member::unnamed(member.gear));
            let is_kept = |&(index, member): &(usize, &Member)| index < wanted || member.is_protected;
            let kept = squad.members.iter().enumerate().filter(is_kept).map(|(_, member)| member.clone());
            let mut members =
                Vec::from_iter(kept.chain(copies.cycle().take(wanted.saturating_sub(squad.members.len()))));
            // Whoever is protected must be there, in another's place if need be.
            members.drain(..members.len() - wanted.max(1).min(members.len()));
            squad.members = members;
            squad.source = None;
        }
    }
}

/// Gives `kit` to one fighter whose present kit passes `spare`. Prefers a front-ranker to a specialist, then the
/// unnamed to the named, then the largest squad.
fn rearm(squads: &mut Vec<SquadSpec>, kit: Kit, spare: impl Fn(Kit) -> bool) {
    let candidates = squads.iter().enumerate().flat_map(|(at, squad)| {
        let members = squad.members.iter().enumerate().filter(|(_, member)| spare(member.gear.kit));
        members.map(move |(index, member)| {
            ((Reverse(member.gear.kit.tier()), member.name.is_none(), squad.members.len()), at, index)
        })
    });
    let Some((_, at, index)) = candidates.max() else { return };
    let mut member = squads[at].members.remove(index);
    member.gear.kit = kit;
    squads[at].source = None;
    let written_warband = squads[at].written_warband;
    match squads.iter_mut().find(|squad| {
        squad.written_warband == written_warband && squad.members.first().is_some_and(|first| first.gear.kit == kit)
    }) {
        Some(squad) => {
            squad.members.push(member);
            squad.source = None;
        }
        None => squads.push(SquadSpec {
            written_warband,
            ..SquadSpec::new(fresh_name(kit.squad_name(), squads), squads[at].side, vec![member])
        }),
    }
}
