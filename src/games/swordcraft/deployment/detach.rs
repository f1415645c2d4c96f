//! Gives each squad its role, splitting the line where the doctrine needs a role that nobody has.

use std::cmp::Reverse;

use enum_map::EnumMap;
use tiny_sort::stable::sort_by_key;

use super::{Deployment, Member, SquadSpec, fresh_name, is_all_placed};
use crate::games::swordcraft::{
    model::{Detachment, Gear, Kit, Role, Tier, Wing, right_of},
    scenario::{Army, Mode, Scenario, Squad},
};

const FLAG_RUNNERS: Detachment = Detachment { role: Role::Flankers, wing: Wing::Right, share: 0.25, set_back: 0.0 };

fn detachments(army: &Army, scenario: &Scenario) -> Vec<Detachment> {
    let mut wanted = army.doctrine.params().detachments.clone();
    if scenario.mode == Mode::CaptureTheFlag && wanted.iter().all(|detachment| detachment.role != Role::Flankers) {
        wanted.push(FLAG_RUNNERS);
    }
    wanted
}

/// A sort key for detaching a fighter to `role`: the lowest goes first. Flankers and reserves are the lightly equipped
/// fighters, whom a shield wall misses least. A wing that is held back takes shields first, as it has only to last.
fn detach_priority(member: &Member, role: Role) -> impl Ord + use<> {
    let (Gear { kit, armour, helm, skill }, holds) = (member.gear, role == Role::Line);
    (member.tier(), kit.estimate().shield.is_some() != holds, armour, helm, Reverse(skill), kit)
}

/// Sorts the squads if the doctrine makes detachments, so that the order of the `squad` statements has no effect.
pub fn put_in_order(army: &Army, scenario: &Scenario, squads: &mut [SquadSpec]) {
    let Some(wing) = detachments(army, scenario).first().map(|detachment| detachment.wing) else { return };
    if is_all_placed(squads) {
        return;
    }
    squads.sort_by_cached_key(|squad| {
        let members: Vec<_> =
            squad.members.iter().map(|member| (detach_priority(member, Role::Flankers), member.hand)).collect();
        let Squad { lefties, at, facing_degrees, role, .. } = squad.written;
        (squad.tier(), role, members, format!("{:?}", (lefties, at, facing_degrees, &squad.plan)))
    });
    // Doctrines for the right wing mirror those for the left.
    for alike in squads.chunk_by_mut(|a, b| (a.tier(), a.written.role) == (b.tier(), b.written.role)) {
        if wing == Wing::Right {
            alike.reverse();
        }
    }
}

pub fn assign_roles(army: &Army, scenario: &Scenario, squads: &mut Vec<SquadSpec>) {
    for squad in squads.iter_mut() {
        let foremost = squad.members.iter().map(|member| member.gear.kit).min_by_key(|kit| kit.tier());
        let usual =
            if squad.tier() == Tier::Sheltered { Role::Support } else { foremost.unwrap_or_default().estimate().role };
        squad.role = squad.written.role.unwrap_or(usual);
    }
    if squads.iter().all(|squad| squad.role != Role::Line) {
        for squad in squads.iter_mut().filter(|squad| squad.role == Role::Support && squad.tier().is_melee()) {
            squad.role = Role::Line;
        }
    }

    let wanted = detachments(army, scenario);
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
            Role::Reserve => squad.role == Role::Reserve && !squad.is_detached,
            role => squad.role == role && squad.wing == detachment.wing,
        };
        if !squads.iter().any(is_filled) {
            detach(squads, detachment, (melee as f32 * detachment.share).round() as usize);
        }
    }
    // A squad whose plan names a wing starts on that wing.
    for squad in squads.iter_mut() {
        squad.wing = squad.plan.iter().find_map(|step| step.wing).unwrap_or(squad.wing);
    }
}

/// Takes about `wanted` of the best suited fighters out of the line: whole squads where they fit, and then part of one.
fn detach(squads: &mut Vec<SquadSpec>, Detachment { role, wing, set_back, .. }: Detachment, wanted: usize) {
    let in_line =
        |squad: &SquadSpec| squad.role == Role::Line && squad.set_back == 0.0 && squad.tier() != Tier::Sheltered;
    let line: usize = squads.iter().filter(|squad| in_line(squad)).map(|squad| squad.members.len()).sum();
    let mut wanted = wanted.min(line / 2);
    let from_wing = |index: usize| -(index as f32 * wing.sign()) as i32;
    while wanted > 0 {
        // Squads placed by hand are the last to be disturbed.
        let rank = |&index: &usize| {
            let fittest = squads[index].members.iter().map(|member| detach_priority(member, role)).min();
            (squads[index].written.at.is_some(), fittest, from_wing(index))
        };
        let Some(index) = (0..squads.len()).filter(|&index| in_line(&squads[index])).min_by_key(rank) else { return };
        // Only the squad's foremost tier of kits is taken.
        let (members, tier) = (&squads[index].members, squads[index].tier());
        let (size, front) = (members.len(), members.iter().filter(|member| member.tier() == tier).count());
        // Among squads that are alike, the number who go must not depend on how they were typed.
        let is_alike = |squad: &&SquadSpec| in_line(squad) && squad.members[0].gear == members[0].gear;
        let is_one_of_several = squads.iter().filter(is_alike).count() > 1 && !squads[index].written.is_fixed;
        let taken = if front * 3 <= wanted * 4 && !is_one_of_several { front } else { wanted.min(front) };
        let mut squad = if taken == size {
            squads.remove(index)
        } else {
            let suffix = if role == Role::Reserve { format!("{wing} reserve") } else { wing.to_string() };
            let (name, mut places) =
                (fresh_name(&format!("{} {suffix}", squads[index].name), squads), Vec::from_iter(0..size));
            sort_by_key(&mut places, |&at| (detach_priority(&squads[index].members[at], role), from_wing(at)));
            squads[index].split_off(name, places[..taken].into())
        };
        if let Some(rest) = squads.get_mut(index).filter(|_| taken == front && front < size) {
            rest.role = rest.kits().map(|kit| kit.role).min().unwrap_or(rest.role);
        }
        (squad.role, squad.wing, squad.set_back, squad.is_detached) = (role, wing, set_back, true);
        let end = if wing == Wing::Left { 0 } else { squads.iter().rposition(in_line).map_or(0, |last| last + 1) };
        squads.insert(end, squad);
        // If under a quarter of that number is still wanted, no squad of another kind is broken into.
        wanted = wanted.checked_sub(taken).filter(|&rest| is_one_of_several || rest * 4 > taken).unwrap_or(0);
    }
}

impl SquadSpec {
    /// The job of the squad's role, worded as an order.
    pub fn job(&self) -> String {
        match self.role {
            Role::Flankers => format!("go round the {}", self.wing),
            Role::Reserve => "wait in reserve".into(),
            Role::Skirmishers => "stand where they can shoot".into(),
            _ if self.set_back > 0.0 => format!("stay back on the {}", self.wing),
            _ if self.is_detached => "take another crossing".into(),
            Role::Support => "back the line".into(),
            Role::Line if self.stronghold.is_some() => "hold their ground".into(),
            Role::Line => "form the line".into(),
        }
    }
}

impl Deployment {
    /// One line for each detached squad: its job, and who is in it.
    pub fn detachments(&self) -> Vec<String> {
        let describe = |squad: &SquadSpec| {
            let (mut who, mut unnamed) = (Vec::new(), EnumMap::<Kit, u32>::default());
            for member in &squad.members {
                match &member.name {
                    Some(name) => who.push(name.to_string()),
                    None => unnamed[member.gear.kit] += 1,
                }
            }
            who.extend(unnamed.iter().filter(|&(_, &count)| count > 0).map(|(kit, count)| format!("{count} {kit}")));
            format!("{} {}: {}", squad.full_name(), squad.job(), who.join(", "))
        };
        self.squads.iter().filter(|squad| squad.is_detached).map(describe).collect()
    }
}
