//! Scores the points, moves the flags, advances the [`Clock`] and decides when the battle is over.

use super::{Ending, Event, Objective, POINT_RADIUS, STRIDE_TICKS, Scoreboard, Victory, world::prelude::*};

/// Credits each point to the side that holds it, and lets fighters pick up or drop the flags.
pub fn update_objective(
    setting: Res<BattleConfig>,
    snapshot: Res<Snapshot>,
    clock: Res<Clock>,
    mut objective: ResMut<Objective>,
    mut events: ResMut<StrideEvents>,
) {
    match &mut *objective {
        Objective::Annihilation => {}
        Objective::Points { all, count, held_ticks, .. } => {
            for point in &mut all[..*count] {
                point.present = EnumMap::from_fn(|side| snapshot.nearest(side, point.at, POINT_RADIUS).is_some());
                if let Some(side) = point.holder() {
                    held_ticks[side] += STRIDE_TICKS;
                }
            }
        }
        Objective::Flags(flags) => {
            for owner in Side::BOTH {
                let flag = &mut flags[owner];
                // A wave may respawn a carrier in the very stride that they fall.
                let has_respawned = |id| events.0.contains(&(clock.last_tick(), id, Event::Respawned));
                let is_up = |id: FighterId| snapshot[id].is_up() && !has_respawned(id);
                let taker = || snapshot.nearest(owner.enemy(), flag.at, FLAG_REACH).map(|near| near.id);
                let reachable = |&id: &FighterId| is_up(id) && setting.ground.can_strike(snapshot[id].at, flag.at);
                let holder = if flag.carrier.is_some() {
                    flag.carrier.filter(|&id| is_up(id) && snapshot[id].side != owner)
                } else {
                    taker().filter(reachable)
                };
                let Some(id) = holder.or(flag.carrier) else { continue };
                if holder != flag.carrier {
                    events.push(
                        clock.last_tick(),
                        id,
                        if holder.is_some() { Event::TookFlag } else { Event::LostFlag },
                    );
                }
                (flag.carrier, flag.at) = (holder, snapshot[id].at);
            }
        }
    }
}

/// Advances the clock by a stride, or to the time limit in a stalemate, and records the [`Ending`] if there is one.
pub fn check_victory(
    setting: Res<BattleConfig>,
    objective: Res<Objective>,
    mut clock: ResMut<Clock>,
    mut board: ResMut<Scoreboard>,
) {
    clock.0 = clock.next_stride();
    let scenario = &setting.scenario;
    let limit = ticks(scenario.time_limit_seconds);
    if board.is_stalemate && clock.0 < limit {
        board.fighter_steps += u64::from(board.standing.values().sum::<u32>()) * u64::from(limit - clock.0);
        clock.0 = limit;
    }
    let can_return = |side| {
        setting.fighters.iter().zip(&board.fighters).any(|(spec, stats)| spec.side == side && stats.spare_lives > 0)
    };
    let is_in_it = board.standing.map(|side, standing| standing > 0 || can_return(side));
    let sole = |wins: EnumMap<Side, bool>| Side::BOTH.into_iter().find(|&side| wins[side] && !wins[side.enemy()]);
    let achieved = EnumMap::from_fn(|side| objective.won_by(side));
    let (winner, by) = if achieved.values().any(Option::is_some) {
        let first = EnumMap::from_fn(|side: Side| achieved[side] > achieved[side.enemy()]);
        (sole(first), if scenario.mode == Mode::HoldThePoint { Victory::Point } else { Victory::Flag })
    } else if is_in_it.values().any(|&is_in_it| !is_in_it) {
        (sole(is_in_it), Victory::LastStanding)
    } else if clock.0 < limit {
        return;
    } else if let Objective::Points { count: 2.., held_ticks, .. } = *objective {
        (sole(EnumMap::from_fn(|side: Side| held_ticks[side] > held_ticks[side.enemy()])), Victory::Point)
    } else if scenario.has_respawn() && scenario.mode == Mode::Annihilation {
        (sole(EnumMap::from_fn(|side: Side| board.downed[side] < board.downed[side.enemy()])), Victory::Count)
    } else {
        (None, Victory::TimeLimit)
    };
    board.ending = Some(Ending { winner, by, ticks: clock.0.min(limit) });
}
