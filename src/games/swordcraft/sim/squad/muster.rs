//! Those who respawn gather at their spawn, where they are safe, and come back as a body.

use tiny_sort::stable::sort;

use super::{ORDER_TICKS, facts::AfterGathering, transfer::Transfers};
use crate::games::swordcraft::sim::world::prelude::*;

/// Fewer than this do not go back alone while more may come, and do not make a party's flankers or reserve.
const FEWEST: usize = 3;
/// Nor do fewer than one in this many of their warband.
const SMALLEST_SHARE: usize = 8;
/// The seconds after gathering at which those who are still at the spawn are no longer safe.
const TIME_TO_LEAVE: f32 = 12.0;
/// Nobody who has gathered is safe this near (m) to an enemy, a point or a flag.
const IN_THE_GAME: f32 = POINT_RADIUS + 1.0;

pub fn muster(mut transfers: Transfers, mut respawned: ResMut<Respawned>, objective: Res<Objective>) {
    if respawned.safe.is_empty() && respawned.newcomers.is_empty() {
        return;
    }
    let mut newcomers = std::mem::take(&mut respawned.newcomers);
    sort(&mut newcomers);
    let mut unplaced = newcomers.clone();
    for (kind, after, people) in groups(&newcomers, &transfers) {
        gather(kind, after, &people, &unplaced, &mut transfers);
        unplaced.retain(|id| !people.contains(id));
    }
    respawned.safe.append(&mut newcomers);
    if transfers.clock.0.is_multiple_of(ORDER_TICKS) {
        (0..transfers.setting.warbands.len()).for_each(|warband| set_off(warband, &mut transfers));
    }
    let exposed = Vec::from_iter(respawned.safe.extract_if(.., |id| !is_still_safe(*id, &objective, &transfers)));
    if !exposed.is_empty() {
        exposed.into_iter().for_each(|id| transfers.snapshot[id].is_safe = false);
        transfers.snapshot.reindex();
    }
}

/// Sorts newcomers into those who will gather together: a deployed squad of their kind, what binds them, and who.
fn groups(newcomers: &[FighterId], transfers: &Transfers) -> Vec<(SquadId, AfterGathering, Vec<FighterId>)> {
    let setting = &*transfers.setting;
    let (mut groups, home) = (Vec::<(SquadId, AfterGathering, Vec<_>)>::new(), |id| setting.fighter(id).squad);
    let is_alike = |one: SquadId, other: SquadId| setting.squad(one).spares == setting.squad(other).spares;
    for &id in newcomers {
        let (after, own) = (binding(id, transfers), setting.squad(home(id)));
        // Too few flankers, reserves or wing to make a squad go with the line.
        let is_a_detachment = matches!(own.role, Role::Flankers | Role::Reserve) || own.set_back > 0.0;
        let is_few = || newcomers.iter().filter(|&&other| is_alike(home(other), home(id))).count() < FEWEST;
        let is_the_line =
            |line: &SquadSpec| line.warband == own.warband && line.role == Role::Line && line.set_back == 0.0;
        let line = setting.squads.iter().position(is_the_line).filter(|_| is_a_detachment && is_few());
        let kind = line.map_or(home(id), |index| SquadId(index as u16));
        match groups.iter_mut().find(|group| is_alike(group.0, kind) && group.1 == after) {
            Some((.., people)) => people.push(id),
            None => groups.push((kind, after, vec![id])),
        }
    }
    groups
}

fn binding(id: FighterId, transfers: &Transfers) -> AfterGathering {
    let (setting, fell_in) = (&*transfers.setting, transfers.snapshot[id].squad);
    let (home, state) = (setting.fighter(id).squad, transfers.state(fell_in));
    let is_for_them =
        |(command, spec): (&Command, &CommandSpec)| command.cue == Cue::Respawn && spec.squads.contains(&home);
    let is_to_a_place = |&command: &usize| matches!(setting.scenario.commands[command].directive, Directive::GoTo(_));
    let standing_order = state.assigned.or(state.heard.map(|heard| heard.command).filter(is_to_a_place));
    match (setting.scenario.commands.iter().zip(&setting.commands).rposition(is_for_them), standing_order) {
        (Some(command), _) => AfterGathering::Obey(command),
        _ if setting.squad(home).written.is_fixed => AfterGathering::Rejoin(home),
        (_, Some(command)) => AfterGathering::Obey(command),
        _ if fell_in == home && state.is_under_orders() => AfterGathering::Rejoin(home),
        _ => AfterGathering::Free,
    }
}

/// Puts `people` in a squad that is gathering. With no squad to spare, they walk back to the ones that they are in.
fn gather(
    kind: SquadId,
    after: AfterGathering,
    people: &[FighterId],
    unplaced: &[FighterId],
    transfers: &mut Transfers,
) {
    let (spec, now) = (transfers.setting.squad(kind), transfers.clock.0);
    let is_gathering = |&id: &SquadId| {
        let state = transfers.state(id);
        state.job == Job::Gather && state.after_gathering == after && transfers.standing(id) > 0
    };
    let (forward, waiting) = (spec.side.forward(), spec.spares.clone().map(SquadId).find(is_gathering));
    if let Some(id) = waiting {
        transfers.join(id, people);
    } else if let Some(id) = transfers.free_spare(kind, unplaced) {
        transfers.form(id, people, id);
        transfers.form_up(id, forward);
        let state = transfers.state_mut(id);
        state.take_job(Job::Gather, now);
        (state.after_gathering, state.assigned, state.since) = (after, None, now);
    }
}

/// Sends a warband's gathering squads off together, once they have formed up and are enough.
fn set_off(warband: usize, transfers: &mut Transfers) {
    let (setting, now) = (transfers.setting.clone(), transfers.clock.0);
    let side = setting.warbands[warband].side;
    let gathering = transfers.overview.gathering(side).filter(|squad| squad.warband == warband);
    let squads = Vec::from_iter(gathering.map(|squad| squad.id));
    let Some(since) = squads.iter().map(|&id| transfers.state(id).job_since).min() else { return };
    let (waited, heads) = (seconds(now - since), squads.iter().map(|&id| transfers.standing(id)).sum::<usize>());
    let size: usize =
        setting.squads.iter().filter(|squad| squad.warband == warband).map(|squad| squad.fighters().len()).sum();
    let longest = setting.estimates[TuningParam::LongestGather];
    let are_more_coming = setting.scenario.respawn(side).is_some_and(|every| waited < longest && every < longest);
    if waited < setting.estimates[TuningParam::GatherTime]
        || (are_more_coming && heads < FEWEST.max(size / SMALLEST_SHARE).min(size))
    {
        return;
    }
    for id in squads {
        let holds_ground = setting.squad(id).stronghold.is_some();
        match transfers.state(id).after_gathering {
            AfterGathering::Free => transfers.give_job(id, if holds_ground { Job::Return } else { Job::Unassigned }),
            AfterGathering::Rejoin(squad) => transfers.give_job(id, Job::Join(squad)),
            AfterGathering::Obey(command) => {
                transfers.give_job(id, Job::Unassigned);
                transfers.board.heard.push((now, id, command));
                let state = transfers.state_mut(id);
                state.after_gathering = AfterGathering::Free;
                state.hear(command, &setting, now);
            }
        }
        transfers.state_mut(id).left_the_spawn_at = now;
    }
}

fn is_still_safe(id: FighterId, objective: &Objective, transfers: &Transfers) -> bool {
    let (setting, me) = (&*transfers.setting, &transfers.snapshot[id]);
    let (state, is_near) = (transfers.state(me.squad), |at: Vec2| at.distance(me.at) < IN_THE_GAME);
    let is_at_the_spawn = |spawn: Spawn| spawn.at.distance(me.at) < spawn.safe_radius;
    let is_in_the_game = || {
        objective.points().iter().any(|point| is_near(point.at))
            || matches!(objective, Objective::Flags(flags) if flags.values().any(|flag| is_near(flag.at)))
            || transfers.snapshot.nearest(me.side.enemy(), me.at, IN_THE_GAME).is_some()
    };
    state.job == Job::Gather
        || (seconds(transfers.clock.0 - state.left_the_spawn_at) < TIME_TO_LEAVE
            && setting.warband_of(setting.squad(me.squad)).spawn.is_some_and(is_at_the_spawn)
            && !is_in_the_game())
}
