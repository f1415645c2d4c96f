//! The record phase, which only a watched battle has. Writes the [`Recording`] and changes nothing else.

use bevy::ecs::prelude::*;

use super::{
    Clock, Objective, Quiver, Scoreboard, THINK_TICKS, TickEvents,
    fighter::{Arms, Focus, Footing, Health},
    heal::Healer,
    shoot::Missiles,
};
use crate::games::swordcraft::{
    model::{FighterId, SquadId},
    replay::{Activity, Decision, Pose, Recording},
    sim::{
        snapshot::Snapshot,
        squad::{March, Overview, SquadState},
    },
};

pub fn record(
    clock: Res<Clock>,
    snapshot: Res<Snapshot>,
    overview: Res<Overview>,
    events: Res<TickEvents>,
    missiles: Res<Missiles>,
    objective: Res<Objective>,
    board: Res<Scoreboard>,
    mut recording: ResMut<Recording>,
    fighters: Query<(&FighterId, &Footing, &Health, &Focus, &Arms, Option<&Quiver>, Option<&Healer>)>,
    squads: Query<(&SquadId, &SquadState, &March)>,
) {
    // The clock has already moved on from the tick being recorded.
    let tick = clock.0 - 1;
    if let Some(poses) = recording.add_frame(tick, &board, *objective, missiles.0.iter().map(|&(missile, _)| missile)) {
        for (&id, footing, health, focus, arms, quiver, healer) in &fighters {
            let activity = match () {
                () if health.is_lost => Activity::BledOut,
                () if !health.is_up() => Activity::Down,
                () if healer.is_some_and(|healer| healer.working_since.is_some()) => Activity::Healing,
                () if quiver.is_some_and(Quiver::is_drawing) => Activity::Aiming,
                () if arms.in_hand != arms.main => Activity::Sidearm,
                () if quiver.is_some_and(|quiver| quiver.shots == 0 || focus.is_in_melee) => Activity::Sidearm,
                () => Activity::Ready,
            };
            poses[id.index()] = Pose::new(footing.at, footing.facing, health.hp, activity, focus.target);
        }
    }
    if tick.is_multiple_of(THINK_TICKS) {
        let decisions = recording.add_thought(tick, &snapshot);
        for (&id, state, march) in &squads {
            let outline = &overview[id];
            decisions[id.index()] = Decision {
                order: state.order,
                since: state.since,
                motive: state.motives[state.order],
                overruled: state.overruled(),
                percents: state.scores.map(|_, score| (score * 100.0).round() as u8),
                standing: outline.standing,
                centre: outline.centre,
                goal: march.goal,
            };
        }
    }
    recording.add_events(tick, &events.0, &board);
}
