//! Scores the points, moves the flags, advances the [`Clock`] and decides when the battle is over.

use super::{Ending, Event, Objective, POINT_RADIUS, STRIDE_TICKS, Scoreboard, Victory, world::prelude::*};

/// Credits each point to the side that holds it, and lets fighters pick up or drop the flags.
pub fn update_objective(
    setting: Res<BattleConfig>,
    snapshot: Res<Snapshot>,
    clock: Res<Clock>,
    mut objective: ResMut<Objective>,
    mut events: ResMut<StrideEvents>,
    mut board: ResMut<Scoreboard>,
) {
    match &mut *objective {
        Objective::Annihilation => {}
        Objective::Points { all, held_ticks, .. } => {
            for (index, point) in all.iter_mut().enumerate() {
                let is_from_the_enemy = point.owner.is_some();
                if let Some(by) = point.contest(EnumMap::from_fn(|side| snapshot.count(side, point.at, POINT_RADIUS))) {
                    board.captures.push(Capture { tick: clock.last_tick(), point: index, by, is_from_the_enemy });
                }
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

/// How often each fighter's occupation is noted.
const SAMPLE_TICKS: u32 = 3 * THINK_TICKS;

/// Adds the ticks since the last sample to what each fighter is doing now.
pub fn count_time_spent(
    BattleView { setting, clock, snapshot }: BattleView,
    (objective, briefings): (Res<Objective>, Res<Briefings>),
    mut board: ResMut<Scoreboard>,
) {
    let Scoreboard { fighters, time_spent, .. } = &mut *board;
    if time_spent.is_empty() || !clock.0.is_multiple_of(SAMPLE_TICKS) {
        return;
    }
    for ((_, view), (stats, spec)) in snapshot.all().zip(fighters.iter_mut().zip(&setting.fighters)) {
        let is_on = |point: &Point| point.at.distance_squared(view.at) < POINT_RADIUS * POINT_RADIUS;
        let is_on_a_point = !view.is_safe && objective.points().iter().any(is_on);
        let is_on_the_way = view.velocity != Vec2::ZERO && briefings.0[view.squad.index()].is_far_from_the_enemy;
        stats.is_walking_back &= view.is_safe || (is_on_the_way && !is_on_a_point);
        let occupation = match () {
            () if !view.is_up() => Occupation::Down,
            () if view.target.is_some() => Occupation::Fighting,
            () if is_on_a_point => Occupation::OnAPoint,
            () if stats.is_walking_back => Occupation::WalkingBack,
            () => Occupation::Other,
        };
        time_spent[setting.squads[spec.squad.index()].warband][occupation] += u64::from(SAMPLE_TICKS);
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
        clock.0 = limit;
    }
    let can_return = |side| {
        let has_a_wave = scenario.respawn(side).is_some_and(|every| every < scenario.time_limit_seconds);
        has_a_wave && setting.fighter_ids().any(|id| setting.fighter(id).side == side && board.can_respawn(id, side))
    };
    let has_kept_them = setting.protected.map(|_, id| id.is_none_or(|id| board.fighters[id.index()].falls == 0));
    let is_in_it = board.standing.map(|side, standing| standing > 0 || can_return(side));
    let sole = |wins: EnumMap<Side, bool>| Side::BOTH.into_iter().find(|&side| wins[side] && !wins[side.enemy()]);
    let achieved = EnumMap::from_fn(|side| objective.won_by(side));
    let (winner, by) = if has_kept_them.values().any(|&is_so| !is_so) {
        (sole(has_kept_them), Victory::Protected)
    } else if achieved.values().any(Option::is_some) {
        let first = EnumMap::from_fn(|side: Side| achieved[side] > achieved[side.enemy()]);
        (sole(first), if scenario.mode == Mode::HoldThePoint { Victory::Point } else { Victory::Flag })
    } else if is_in_it.values().any(|&is_in_it| !is_in_it) {
        (sole(is_in_it), Victory::LastStanding)
    } else if clock.0 < limit && scenario.winning_count().is_none_or(|goal| board.downed.values().all(|&it| it < goal))
    {
        return;
    } else if let Objective::Points { all, held_ticks, .. } = &*objective
        && all.len() > 1
    {
        (sole(EnumMap::from_fn(|side: Side| held_ticks[side] > held_ticks[side.enemy()])), Victory::Point)
    } else if scenario.has_respawn() && scenario.mode == Mode::Annihilation {
        (sole(EnumMap::from_fn(|side: Side| board.downed[side] < board.downed[side.enemy()])), Victory::Count)
    } else {
        (None, Victory::TimeLimit)
    };
    board.ending = Some(Ending { winner, by, ticks: clock.0.min(limit) });
}
