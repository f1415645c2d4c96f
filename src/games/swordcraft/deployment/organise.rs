//! Regroups a roster into workable squads: merges kits that do the same job, and takes archers out of melee squads.

use super::{SquadSpec, fresh_name};
use crate::games::swordcraft::{
    model::{Kit, Role, Tier, right_of},
    scenario::{Army, SquadSource, limits},
};

/// How far (m) beyond the end of a placed squad its shooters stand.
const SHOOTER_GAP: f32 = 3.0;
/// The width (m) allowed for each fighter when estimating that squad's frontage.
const FILE_WIDTH: f32 = 0.8;

/// Merges the people who have no squad and no plan into one squad for each tier of kit.
pub fn group_the_unattached(squads: &mut Vec<SquadSpec>) {
    let kit = |squad: &SquadSpec| match squad.source {
        Some(SquadSource::Kit(kit)) if squad.plan.is_empty() => Some(kit),
        _ => None,
    };
    let has_polearms = squads.iter().filter_map(kit).any(|kit| kit.tier() == Tier::Polearm);
    let job = |squad: &SquadSpec| match kit(squad)? {
        // A mage throws from close behind the line, with the polearms. A war machine stays on its own.
        Kit::Mage => has_polearms.then_some(Tier::Polearm),
        Kit::WarMachine => None,
        kit => Some(kit.tier()),
    };
    let jobs: Vec<_> = squads.iter().map(|squad| (job(squad), squad.members.len())).collect();
    for (index, &(job, _)) in jobs.iter().enumerate().filter(|(_, (job, _))| job.is_some()) {
        // The largest squad absorbs the rest and keeps its name, which a plan can refer to.
        let largest = (0..jobs.len()).rev().filter(|&other| jobs[other].0 == job).max_by_key(|&other| jobs[other].1);
        if let Some(largest) = largest.filter(|&largest| largest != index) {
            let members = std::mem::take(&mut squads[index].members);
            squads[largest].members.extend(members);
            squads[largest].source = None;
        }
    }
    squads.retain(|squad| !squad.members.is_empty());
}

/// Splits shooters out of melee squads, behind which they would never have a clear shot. If the army sets `ranks`,
/// everyone stands as written.
pub fn free_the_shooters(army: &Army, squads: &mut Vec<SquadSpec>) {
    for index in 0..squads.len() {
        let squad = &squads[index];
        let skirmishes = |&at: &usize| squad.members[at].gear.kit.estimate().role == Role::Skirmishers;
        let shooters: Vec<_> = (0..squad.members.len()).filter(skirmishes).collect();
        if shooters.is_empty() || !squad.tier().is_melee() || army.ranks.is_some() || squads.len() >= limits::SQUADS {
            continue;
        }
        let aside = right_of(squad.side.forward()) * (SHOOTER_GAP + FILE_WIDTH * squad.members.len() as f32 / 2.0);
        let (name, at) =
            (fresh_name(&format!("{} shooters", squad.name), squads), squad.written.at.map(|at| at + aside));
        let mut freed = squads[index].split_off(name, shooters);
        // The plan stays with the melee fighters.
        (freed.written.at, freed.is_detached, freed.plan) = (at, true, Vec::new());
        squads.push(freed);
    }
}
