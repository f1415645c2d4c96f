//! Detects a stalemate, so that the battle can skip to its time limit.

use super::{Overview, SquadState, obey};
use crate::games::swordcraft::sim::world::prelude::*;

/// The seconds of stillness that make a stalemate. Longer than any squad waits before it tries something else: twice
/// the greatest patience, plus `LAST_STRAW`.
const STILL_SECONDS: f32 = 130.0;
/// A squad that stays within this distance (m) of where it was has not moved.
const SHUFFLING: f32 = 3.0;

/// Where each squad stood, and how far through its plan it was, when anything last happened.
#[derive(Resource, Clone, Default)]
pub struct LastActivity {
    tick: u32,
    squads: Vec<(Vec2, usize)>,
}

pub fn detect_stalemate(
    (setting, clock): (Res<BattleConfig>, Res<Clock>),
    (overview, objective, deliveries): (Res<Overview>, Res<Objective>, Res<obey::CommandDeliveries>),
    mut board: ResMut<Scoreboard>,
    mut last: ResMut<LastActivity>,
    squads: Query<(&SquadId, &SquadState)>,
) {
    // The search starts only after a while with no event, which few battles ever have.
    if clock.0 < board.last_event_at + ticks(STILL_SECONDS) / 10 {
        last.squads.clear();
        return;
    }
    let has_stirred = |(&id, state): (&SquadId, &SquadState)| {
        let (squad, (centre, steps_done)) = (&overview[id], last.squads[id.index()]);
        let is_waiting = state.step.is_some_and(|step| step.seconds.is_some());
        let has_moved = squad.centre.distance(centre) > SHUFFLING || state.steps_done != steps_done;
        squad.standing > 0 && (squad.fighting > 0 || is_waiting || has_moved)
    };
    let awaits_a_wave = setting
        .fighter_ids()
        .any(|id| !board.fighters[id.index()].is_up && board.can_respawn(id, setting.fighter(id).side));
    let is_waiting = awaits_a_wave || deliveries.any_is_due(&setting.scenario.commands);
    if last.squads.is_empty() || is_waiting || objective.is_being_won() || squads.iter().any(has_stirred) {
        last.tick = clock.0;
        last.squads.resize(setting.all_squad_ids().count(), Default::default());
        squads.iter().for_each(|(&id, state)| last.squads[id.index()] = (overview[id].centre, state.steps_done));
    }
    board.is_stalemate = clock.0 >= last.tick + ticks(STILL_SECONDS);
}
