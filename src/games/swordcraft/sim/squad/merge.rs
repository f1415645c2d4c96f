//! Merges squads that are together, so that how an army was typed does not decide how it fights.

use tiny_sort::stable::sort_by_key;

use super::{
    facts::{A_HANDFUL, AfterGathering, SquadSummary},
    transfer::Transfers,
};
use crate::games::swordcraft::sim::world::prelude::*;

/// Two squads of a kind merge when they are this near (m).
const SIDE_BY_SIDE: f32 = 4.0;
/// Shooters stand on the wings, and merge from this far apart (m).
const WING_TO_WING: f32 = 15.0;
/// A line is back on its ground when its front rank is this near (m). Others need only come within `WING_TO_WING`.
const BACK_IN_PLACE: f32 = 2.0;
/// For this many ticks after it is given a job, a squad merges with no other.
const SETTING_OUT_TICKS: u32 = 6 * TICKS_PER_SECOND;
/// Someone who is raised this far (m) from their squad goes with a nearer one.
const LEFT_BEHIND: f32 = 20.0;

pub fn merge_squads(mut transfers: Transfers) {
    let (deployment, is_the_start) = (transfers.setting.deployment.clone(), transfers.clock.0 == 0);
    for side in Side::BOTH {
        let squads: Vec<_> = match is_the_start {
            true => deployment.squad_ids().filter(|&id| deployment.squad(id).side == side).collect(),
            false => transfers.overview.of(side).map(|squad| squad.id).collect(),
        };
        for &id in &squads {
            fall_in(id, &mut transfers);
        }
        if !is_the_start && !deployment.scenario.has_parties() {
            continue;
        }
        for &id in &squads {
            arrive(id, &mut transfers);
            hand_over_stragglers(id, &mut transfers);
        }
        for (index, &id) in squads.iter().enumerate() {
            let others = squads[index + 1..].iter().filter(|&&other| can_merge(id, other, &transfers));
            merge(others.chain([&id]).copied().collect(), &mut transfers);
        }
    }
}

/// Moves a squad's last one or two, or shooters with nothing left to shoot, into the line that they have reached.
fn fall_in(id: SquadId, transfers: &mut Transfers) {
    let line = transfers.state_mut(id).falls_in.take().filter(|&line| transfers.standing(line) > 0);
    let Some(line) = line.filter(|_| !transfers.state(id).is_under_orders()) else { return };
    let people = Vec::from_iter(transfers.snapshot.squad(id).map(|(id, _)| id));
    if people.len() <= A_HANDFUL.into() { transfers.join(line, &people) } else { transfers.move_into(line, &people) }
}

/// Ends the job of a squad that has got where it was going, or has nobody left to go to.
fn arrive(id: SquadId, transfers: &mut Transfers) {
    let (me, state) = (transfers.overview[id], transfers.state(id));
    match state.job {
        Job::Join(to) => {
            let is_there = transfers.standing(to) > 0 && me.is_within(SIDE_BY_SIDE, &transfers.overview[to]);
            let is_their_own = state.after_gathering == AfterGathering::Rejoin(to);
            let people = transfers.snapshot.members(id).to_vec();
            match (is_their_own, is_there, transfers.standing(to)) {
                (true, true, _) => transfers.join(to, &people),
                (true, _, 0) => {
                    transfers.move_into(to, &people);
                    transfers.form_up(to, me.march.facing);
                }
                (false, true, _) => transfers.give_job(id, Job::Fight),
                (false, _, 0) => transfers.give_job(id, Job::Unassigned),
                _ => {}
            }
        }
        Job::Return => {
            let near = if me.role == Role::Line && me.tier.is_melee() { BACK_IN_PLACE } else { WING_TO_WING };
            let ground = transfers.setting.squad(id).stronghold;
            if me.fighting > 0 || ground.is_none_or(|ground| ground.at.distance(me.march.anchor) < near) {
                transfers.give_job(id, Job::Fight);
            }
        }
        _ => {}
    }
}

/// Gives anyone whom the squad has left behind to a squad of the same warband that they are standing by.
fn hand_over_stragglers(id: SquadId, transfers: &mut Transfers) {
    let (me, Transfers { overview, snapshot, setting, .. }) = (transfers.overview[id], &*transfers);
    let is_open = |id: SquadId| transfers.state(id).is_free() && !setting.squad(id).is_indivisible();
    if !me.is_scattered() || !is_open(id) {
        return;
    }
    let host = |(person, fighter): (FighterId, &FighterView)| {
        let is_by = |host: &&SquadSummary| {
            let is_ours = host.warband == me.warband && host.role == Role::Line && host.id != id && is_open(host.id);
            is_ours && host.centre.distance(fighter.at) < LEFT_BEHIND / 2.0 && transfers.standing(host.id) > 0
        };
        let is_astray = !fighter.is_safe && fighter.at.distance(me.march.anchor) > LEFT_BEHIND + me.size.x / 2.0;
        Some((person, overview.of(me.side).filter(|_| is_astray).find(is_by)?.id))
    };
    for (person, host) in Vec::from_iter(snapshot.squad(id).filter_map(host)) {
        transfers.join(host, &[person]);
    }
}

fn can_merge(one: SquadId, other: SquadId, transfers: &Transfers) -> bool {
    let [a, b] = [one, other].map(|id| transfers.setting.squad(id));
    if a.spares.is_empty() || a.spares != b.spares {
        return false;
    }
    let purpose = |id: SquadId| {
        let state = transfers.state(id);
        let is_bound = state.is_under_orders() || state.after_gathering != AfterGathering::Free;
        let can = !is_bound && state.order != Order::Rout && !transfers.setting.squad(id).is_indivisible();
        (can && transfers.standing(id) > 0)
            .then_some((if state.job == Job::Return { Job::Fight } else { state.job }, state.assigned))
    };
    let is_together = || match transfers.clock.0 {
        0 => a.written.at.is_none() && b.written.at.is_none(),
        _ => {
            let (one, other) = (&transfers.overview[one], &transfers.overview[other]);
            let near = if a.role == Role::Skirmishers { WING_TO_WING } else { SIDE_BY_SIDE };
            one.fighting.min(other.fighting) == 0 && one.is_within(near, other)
        }
    };
    // Those just sent on from a party are not taken back into it before they have got clear.
    let is_setting_out =
        |id| transfers.state(id).job_since + SETTING_OUT_TICKS > transfers.clock.0 && transfers.state(id).job_since > 0;
    is_together()
        && !is_setting_out(one)
        && !is_setting_out(other)
        && purpose(one).is_some()
        && purpose(one) == purpose(other)
}

/// Puts all of `squads` in one spare squad, if there is one to be had.
fn merge(mut squads: Vec<SquadId>, transfers: &mut Transfers) {
    if squads.len() < 2 {
        return;
    }
    // A squad that is fighting, or else the largest, keeps its ground.
    sort_by_key(&mut squads, |&id| (transfers.overview[id].fighting == 0, usize::MAX - transfers.standing(id), id));
    let spare = squads.iter().copied().find(|&id| transfers.setting.squad(id).is_spare);
    let Some(into) = spare.or_else(|| transfers.free_spare(squads[0], &[])) else { return };
    let people = squads.iter().filter(|&&id| id != into).flat_map(|&id| transfers.snapshot.members(id));
    let people = Vec::from_iter(people.copied());
    if into == squads[0] { transfers.join(into, &people) } else { transfers.form(into, &people, squads[0]) }
}
