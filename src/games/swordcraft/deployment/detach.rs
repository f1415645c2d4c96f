//! Gives each squad its role, splitting the line where the doctrine needs a role that nobody has.

use super::*;

const FLAG_RUNNERS: Detachment = Detachment { role: Role::Flankers, wing: Wing::Right, share: 0.25, set_back: 0.0 };

pub fn assign_roles(army: &Army, scenario: &Scenario, squads: &mut Vec<SquadSpec>) {
    for squad in squads.iter_mut() {
        let foremost = squad.members.iter().map(|member| member.gear.kit).min_by_key(|kit| kit.tier());
        squad.role = squad.written.role.unwrap_or(foremost.unwrap_or_default().estimate().role);
    }
    if squads.iter().all(|squad| squad.role != Role::Line) {
        for squad in squads.iter_mut().filter(|squad| squad.role == Role::Support && squad.tier().is_melee()) {
            squad.role = Role::Line;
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
        for (squad, &wing) in squads.iter_mut().filter(|squad| squad.role == role).zip(wings.iter().cycle()) {
            let placed = squad.written.at.map(|at| (at - scenario.arena / 2.0).dot(right_of(squad.side.forward())));
            squad.wing = placed.map_or(wing, Wing::at);
        }
    }

    let melee: usize = squads.iter().filter(|squad| squad.tier().is_melee()).map(|squad| squad.members.len()).sum();
    for detachment in wanted {
        let is_filled = |squad: &SquadSpec| match detachment.role {
            Role::Line => squad.role == Role::Line && squad.written.at.is_some(),
            role => squad.role == role && (role == Role::Reserve || squad.wing == detachment.wing),
        };
        if !squads.iter().any(is_filled) {
            detach(squads, detachment, (melee as f32 * detachment.share).round() as usize);
        }
    }
    // A plan to go round one end starts from that end.
    for squad in squads.iter_mut() {
        squad.wing = squad.plan.iter().find_map(|step| step.wing).unwrap_or(squad.wing);
    }
}

/// Takes about `wanted` fighters off one end of the line: whole squads where they fit, and then part of one.
fn detach(squads: &mut Vec<SquadSpec>, detachment: Detachment, wanted: usize) {
    let in_line =
        |squad: &SquadSpec| squad.role == Role::Line && squad.set_back == 0.0 && squad.tier() != Tier::Sheltered;
    let line: usize = squads.iter().filter(|squad| in_line(squad)).map(|squad| squad.members.len()).sum();
    let mut wanted = wanted.min(line / 2);
    while wanted > 0 {
        // Squads placed by hand are the last to be disturbed.
        let candidates = squads.iter().enumerate().filter(|(_, squad)| in_line(squad));
        let from_wing = |index: usize| index as f32 * detachment.wing.sign();
        let rank = |&(index, squad): &(usize, &SquadSpec)| (squad.written.at.is_none(), from_wing(index) as i32);
        let Some((index, size)) = candidates.max_by_key(rank).map(|(index, squad)| (index, squad.members.len())) else {
            return;
        };
        let taken = if size * 3 <= wanted * 4 { index } else { split(squads, index, wanted, detachment) };
        let squad = &mut squads[taken];
        (squad.role, squad.wing, squad.set_back) = (detachment.role, detachment.wing, detachment.set_back);
        // A remainder of under a quarter of that squad is not worth another.
        wanted = wanted.checked_sub(size).filter(|&rest| rest * 4 > size).unwrap_or(0);
    }
}

/// Moves `count` fighters from one end of a squad into a new one beside it, and gives that one's index.
fn split(squads: &mut Vec<SquadSpec>, index: usize, count: usize, detachment: Detachment) -> usize {
    let suffix = if detachment.role == Role::Reserve { "reserve".to_owned() } else { detachment.wing.to_string() };
    let name = fresh_name(&format!("{} {suffix}", squads[index].name), squads);
    let parent = &mut squads[index];
    // Front-rankers go first, so that a mixed squad keeps its healers.
    let mut order: Vec<_> = (0..parent.members.len()).collect();
    order.sort_by_key(|&at| (parent.members[at].gear.kit.tier(), -(at as f32 * detachment.wing.sign()) as i32));
    order.truncate(count);
    order.sort_unstable();
    let mut members: Vec<_> = order.into_iter().rev().map(|at| parent.members.remove(at)).collect();
    members.reverse();
    parent.source = None;

    let mut squad = SquadSpec::new(name, parent.side, members);
    (squad.plan, squad.written.lefties_percent) = (parent.plan.clone(), parent.written.lefties_percent);
    let at = index + usize::from(detachment.wing == Wing::Right);
    squads.insert(at, squad);
    at
}
