//! Gives each squad its role, splitting the line where the doctrine needs a role that nobody has.

use super::{SquadSpec, fresh_name};
use crate::games::swordcraft::{
    model::{Detachment, ESTIMATES, Role, Tier, Wing, right_of},
    scenario::{Army, Mode, Scenario},
};

const FLAG_RUNNERS: Detachment = Detachment { role: Role::Flankers, wing: Wing::Right, share: 0.25, set_back: 0.0 };

pub fn assign_roles(army: &Army, scenario: &Scenario, units: &mut Vec<SquadSpec>) {
    for unit in units.iter_mut() {
        let foremost = unit.members.iter().map(|member| member.gear.kit).min_by_key(|kit| kit.tier());
        unit.role = unit.written.role.unwrap_or(ESTIMATES.kits[foremost.unwrap_or_default()].role);
    }
    if units.iter().all(|unit| unit.role != Role::Line) {
        for unit in units.iter_mut().filter(|unit| unit.role == Role::Support && unit.tier().is_melee()) {
            unit.role = Role::Line;
        }
    }

    let mut wanted = army.doctrine.drill().detachments.clone();
    if scenario.mode == Mode::CaptureTheFlag && wanted.iter().all(|detachment| detachment.role != Role::Flankers) {
        wanted.push(FLAG_RUNNERS);
    }
    for role in [Role::Flankers, Role::Skirmishers] {
        let mut wings: Vec<_> = wanted.iter().filter(|wanted| wanted.role == role).map(|wanted| wanted.wing).collect();
        if wings.is_empty() {
            wings = vec![Wing::Right, Wing::Left];
        }
        for (unit, &wing) in units.iter_mut().filter(|unit| unit.role == role).zip(wings.iter().cycle()) {
            let placed = unit.written.at.map(|at| (at - scenario.arena / 2.0).dot(right_of(unit.side.forward())));
            unit.wing = placed.map_or(wing, Wing::at);
        }
    }

    let melee: usize = units.iter().filter(|unit| unit.tier().is_melee()).map(|unit| unit.members.len()).sum();
    for detachment in wanted {
        let is_filled = |unit: &SquadSpec| match detachment.role {
            Role::Line => unit.role == Role::Line && unit.written.at.is_some(),
            role => unit.role == role && (role == Role::Reserve || unit.wing == detachment.wing),
        };
        if !units.iter().any(is_filled) {
            detach(units, detachment, (melee as f32 * detachment.share).round() as usize);
        }
    }
    // A plan to go round one end starts from that end.
    for unit in units.iter_mut() {
        unit.wing = unit.plan.iter().find_map(|step| step.wing).unwrap_or(unit.wing);
    }
}

/// Takes about `wanted` fighters off one end of the line: whole squads where they fit, and then part of one.
fn detach(units: &mut Vec<SquadSpec>, detachment: Detachment, wanted: usize) {
    let in_line = |unit: &SquadSpec| unit.role == Role::Line && unit.set_back == 0.0 && unit.tier() != Tier::Sheltered;
    let line: usize = units.iter().filter(|unit| in_line(unit)).map(|unit| unit.members.len()).sum();
    let mut wanted = wanted.min(line / 2);
    while wanted > 0 {
        // Squads placed by hand are the last to be disturbed.
        let candidates = units.iter().enumerate().filter(|(_, unit)| in_line(unit));
        let from_wing = |index: usize| index as f32 * detachment.wing.sign();
        let rank = |&(index, unit): &(usize, &SquadSpec)| (unit.written.at.is_none(), from_wing(index) as i32);
        let Some((index, size)) = candidates.max_by_key(rank).map(|(index, unit)| (index, unit.members.len())) else {
            return;
        };
        let taken = if size * 3 <= wanted * 4 { index } else { split(units, index, wanted, detachment) };
        let unit = &mut units[taken];
        (unit.role, unit.wing, unit.set_back) = (detachment.role, detachment.wing, detachment.set_back);
        // A remainder of under a quarter of that squad is not worth another.
        wanted = wanted.checked_sub(size).filter(|&rest| rest * 4 > size).unwrap_or(0);
    }
}

/// Moves `count` fighters from one end of a squad into a new one beside it, and gives that one's index.
fn split(units: &mut Vec<SquadSpec>, index: usize, count: usize, detachment: Detachment) -> usize {
    let suffix = if detachment.role == Role::Reserve { "reserve".to_owned() } else { detachment.wing.to_string() };
    let name = fresh_name(&format!("{} {suffix}", units[index].name), units);
    let parent = &mut units[index];
    // Front-rankers go first, so that a mixed squad keeps its healers.
    let mut order: Vec<_> = (0..parent.members.len()).collect();
    order.sort_by_key(|&at| (parent.members[at].gear.kit.tier(), -(at as f32 * detachment.wing.sign()) as i32));
    order.truncate(count);
    order.sort_unstable();
    let mut members: Vec<_> = order.into_iter().rev().map(|at| parent.members.remove(at)).collect();
    members.reverse();
    parent.source = None;

    let mut unit = SquadSpec::new(name, parent.side, members);
    (unit.plan, unit.written.lefties_percent) = (parent.plan.clone(), parent.written.lefties_percent);
    let at = index + usize::from(detachment.wing == Wing::Right);
    units.insert(at, unit);
    at
}
