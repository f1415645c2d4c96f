//! Makes squads that can fight out of a roster: not a squad for every kit, and no archers shut in behind a wall.

use super::*;

/// How far to one side of their placed squad its shooters stand, beyond its own half width.
const BESIDE: f32 = 3.0;
const FILE: f32 = 0.8;

/// People who are in no squad, and have no plan, stand with all the others who do the same job.
pub fn group_the_unattached(squads: &mut Vec<SquadSpec>) {
    let kit = |squad: &SquadSpec| match squad.source {
        Some(SquadSource::Kit(kit)) if squad.plan.is_empty() => Some(kit),
        _ => None,
    };
    let has_polearms = squads.iter().filter_map(kit).any(|kit| kit.tier() == Tier::Polearm);
    let job = |squad: &SquadSpec| match kit(squad)? {
        // A fireball is lobbed from close behind the line, and a machine stays where it is put.
        Kit::Mage => has_polearms.then_some(Tier::Polearm),
        Kit::WarMachine => None,
        kit => Some(kit.tier()),
    };
    let jobs: Vec<_> = squads.iter().map(|squad| (job(squad), squad.members.len())).collect();
    for (index, &(job, _)) in jobs.iter().enumerate().filter(|(_, (job, _))| job.is_some()) {
        // The largest keeps its name, which is one that a plan can use.
        let largest = (0..jobs.len()).rev().filter(|&other| jobs[other].0 == job).max_by_key(|&other| jobs[other].1);
        if let Some(largest) = largest.filter(|&largest| largest != index) {
            let members = std::mem::take(&mut squads[index].members);
            squads[largest].members.extend(members);
            squads[largest].source = None;
        }
    }
    squads.retain(|squad| !squad.members.is_empty());
}

/// From behind their own line, bows would never have a clear shot. With `ranks`, everyone stands as written.
pub fn free_the_shooters(army: &Army, squads: &mut Vec<SquadSpec>) {
    for index in 0..squads.len() {
        let squad = &squads[index];
        let skirmishes = |&at: &usize| squad.members[at].gear.kit.estimate().role == Role::Skirmishers;
        let shooters: Vec<_> = (0..squad.members.len()).filter(skirmishes).collect();
        if shooters.is_empty() || !squad.tier().is_melee() || army.ranks.is_some() || squads.len() >= limits::SQUADS {
            continue;
        }
        let aside = right_of(squad.side.forward()) * (BESIDE + FILE * squad.members.len() as f32 / 2.0);
        let (name, at) =
            (fresh_name(&format!("{} shooters", squad.name), squads), squad.written.at.map(|at| at + aside));
        let mut freed = squads[index].split_off(name, shooters);
        // The plan was for those who close with the enemy.
        (freed.written.at, freed.is_detached, freed.plan) = (at, true, Vec::new());
        squads.push(freed);
    }
}
