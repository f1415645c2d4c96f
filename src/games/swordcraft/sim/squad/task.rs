//! Where a squad's job sends it, and why.

use super::{
    Overview,
    facts::{ObjectiveTask, SquadSummary},
};
use crate::games::swordcraft::sim::world::prelude::*;

/// A squad within this distance (m) of a point's centre can contest it.
const AT_THE_POINT: f32 = POINT_RADIUS + 4.0;
/// How far (m) beyond a point's centre, towards the enemy, a line stands.
const BEYOND_THE_POINT: f32 = 2.0;
/// How far (m) short of a point a party lines up with it.
const LINING_UP: f32 = 13.0;
/// How far (m) behind their party's place shooters stand.
const SHOOTERS_BEHIND: f32 = 3.0;
/// Lines within this distance (m) of their point share the ground round it.
const SHARING: f32 = 25.0;
/// The gap (m) between two lines that stand side by side.
const BETWEEN_LINES: f32 = 1.0;
/// A squad this near (m) to the one that it supports fights that squad's enemy.
const WITH_THEM: f32 = 12.0;
/// A flag counts as unguarded only if no enemy squad is nearer than the flag, or than this (m).
const GUARDING_THE_FLAG: f32 = 12.0;
/// How far ahead of a flag's carrier to make for, as a share of the distance to them.
const INTERCEPT: f32 = 0.6;

/// `None` if the squad has only to fight, or if there is no route.
pub fn task(
    me: &SquadSummary,
    objective: &Objective,
    overview: &Overview,
    snapshot: &Snapshot,
    setting: &BattleConfig,
) -> Option<(Vec2, ObjectiveTask)> {
    let (spec, heading, ground) = (setting.squad(me.id), overview.ours(me).heading, &setting.ground);
    let behind = if me.tier.is_melee() { Vec2::ZERO } else { heading * SHOOTERS_BEHIND };
    let is_contested = |at: Vec2, radius| {
        me.nearest_to(at).distance(at) < AT_THE_POINT && snapshot.nearest(me.side.enemy(), at, radius).is_some()
    };
    let (at, task) = match (me.job, objective) {
        (Job::Gather, _) => (setting.warband_of(spec).spawn?.at, ObjectiveTask::Gather { heads: me.standing }),
        (Job::Support(command), _) => {
            beside(me, ally(me, &setting.commands[command].allies, overview, snapshot, setting)?)
        }
        (job, Objective::Flags(flags))
            if job == Job::Fight || job == Job::Unassigned || flags[me.side].carrier.is_some() =>
        {
            flag_task(me, flags, overview, snapshot)
        }
        (Job::GuardFlag, Objective::Flags(flags)) => {
            let (at, distance) = (flags[me.side].at, me.centre.distance(flags[me.side].at));
            (at + heading, ObjectiveTask::GuardFlag { distance, is_contested: is_contested(at, POINT_RADIUS) })
        }
        (Job::Join(squad), _) => beside(me, Some(&overview[squad]).filter(|squad| squad.standing > 0)?),
        (Job::Return, _) => {
            let at = spec.stronghold?.at;
            (at - behind, ObjectiveTask::Return { distance: me.centre.distance(at) })
        }
        (Job::Point(place), _) => {
            let point = objective.points()[place];
            let (distance, is_contested) = (me.centre.distance(point.at), is_contested(point.at, POINT_RADIUS));
            // A party comes at a point from its own side, so that it meets the enemy there and face to face.
            let (forward, beside) =
                (me.side.forward(), right_of(heading) * share_of_the_ground(me, point.at, overview));
            let short = (distance - LINING_UP).min((point.at - me.centre).dot(forward)).clamp(0.0, LINING_UP);
            let at = point.at + beside + if short > 0.0 { -forward * short } else { heading * BEYOND_THE_POINT };
            let at =
                Some(ground.inside(at - behind)).filter(|&at| ground.can_stand(at) && ground.can_walk(point.at, at));
            (at.unwrap_or(point.at), ObjectiveTask::Point { place, distance, holder: point.holder(), is_contested })
        }
        _ => return None,
    };
    // A place beside another squad may be in a wall or a river.
    let at = if let ObjectiveTask::Join { squad, .. } = task
        && !ground.can_stand(ground.inside(at))
    {
        snapshot.squad(squad).next().map_or(at, |(_, fighter)| fighter.at)
    } else {
        at
    };
    let from = || snapshot.squad(me.id).next().map_or(me.centre, |(_, fighter)| fighter.at);
    (ground.is_open() || ground.route(from(), ground.inside(at)).is_some()).then_some((at, task))
}

/// How far (m) to the right of a point a line stands, so that the lines which are there stand side by side.
fn share_of_the_ground(me: &SquadSummary, point: Vec2, overview: &Overview) -> f32 {
    let stands_there = |squad: &SquadSummary| {
        squad.job == me.job
            && squad.role == Role::Line
            && squad.tier.is_melee()
            && squad.centre.distance(point) < SHARING
    };
    let others = overview.of(me.side).filter(|other| other.id != me.id && stands_there(me) && stands_there(other));
    let right = right_of(overview.ours(me).heading);
    others.map(|other| ((other.size.x + BETWEEN_LINES) / 2.0).copysign((me.centre - other.centre).dot(right))).sum()
}

/// The squad that has most of the standing people of `allies`, wherever their commander has moved them.
fn ally<'a>(
    me: &SquadSummary,
    allies: &[SquadId],
    overview: &'a Overview,
    snapshot: &Snapshot,
    setting: &BattleConfig,
) -> Option<&'a SquadSummary> {
    let count = |squad: &SquadSummary| match allies.contains(&squad.id) {
        true => usize::from(squad.standing),
        false => snapshot.squad(squad.id).filter(|&(id, _)| allies.contains(&setting.fighter(id).squad)).count(),
    };
    let counted = overview.of(me.side).filter(|squad| squad.job != me.job).map(|squad| (count(squad), squad));
    let best = counted.filter(|&(count, _)| count > 0).max_by_key(|&(count, squad)| (squad.tier.is_melee(), count));
    best.map(|(_, squad)| squad)
}

/// Makes for the place next to `other`, at whichever end is nearer. Shooters and healers go behind.
fn beside(me: &SquadSummary, other: &SquadSummary) -> (Vec2, ObjectiveTask) {
    let (distance, rightwards) = (me.gap_to(other), other.march.to_local(me.centre).x);
    let place = match me.tier.is_melee() {
        true => Vec2::X * ((me.size.x + other.size.x) / 2.0 + BETWEEN_LINES).copysign(rightwards),
        false => Vec2::NEG_Y * (other.size.y + SHOOTERS_BEHIND),
    };
    let is_contested = other.fighting > 0 && distance < WITH_THEM;
    (
        other.march.to_field(place) + other.march.velocity * THINK_SECONDS,
        ObjectiveTask::Join { squad: other.id, distance, is_contested },
    )
}

fn flag_task(
    me: &SquadSummary,
    flags: &EnumMap<Side, Flag>,
    overview: &Overview,
    snapshot: &Snapshot,
) -> (Vec2, ObjectiveTask) {
    let (own, prize) = (&flags[me.side], &flags[me.side.enemy()]);
    let (to_own, distance) = (me.centre.distance(own.at), me.centre.distance(prize.at));
    let carries = prize.carrier.is_some_and(|carrier| snapshot[carrier].squad == me.id);
    if own.carrier.is_some() && !carries && (me.role != Role::Flankers || to_own < distance) {
        // They run for their own flag, so the way to cut them off is ahead of them.
        (
            own.at + (prize.home - own.at).clamp_length_max(to_own * INTERCEPT),
            ObjectiveTask::OurFlag { distance: to_own },
        )
    } else if prize.carrier.is_some() {
        (prize.at, ObjectiveTask::Escort { distance: prize.at.distance(own.home) })
    } else {
        let is_unguarded = overview.of(me.side.enemy()).all(|foe| me.gap_to(foe) > distance.min(GUARDING_THE_FLAG))
            && distance < me.centre.distance(own.home);
        (prize.at, ObjectiveTask::TheirFlag { distance, is_unguarded })
    }
}
