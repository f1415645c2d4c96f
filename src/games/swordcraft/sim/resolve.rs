//! Applies a stride's hits and heals in order of time, and lets the downed bleed out. Writes [`Health`] and
//! the [`Scoreboard`], and keeps the [`Snapshot`] in step.

use bevy::ecs::system::SystemParam;

use super::{Attack, AttackMethod, AttackResult, Cause, Event, Healer, Quiver, Scoreboard, world::prelude::*};

type FighterData<'a> = (
    &'a mut Health,
    &'a mut Perception,
    &'a mut Locomotion,
    &'a mut Kinematics,
    Specialisms<'a>,
    (&'a FighterId, &'a FormationSlot),
);
type Specialisms<'a> = (Option<&'a mut Quiver>, Option<&'a mut Healer>);

/// The data that [`resolve`] works on. Resolving is one system because each system has an overhead at every stride, and
/// most strides have nothing to resolve.
#[derive(SystemParam)]
pub struct ResolveContext<'w, 's> {
    setting: Res<'w, BattleConfig>,
    clock: Res<'w, Clock>,
    entities: Res<'w, FighterEntities>,
    snapshot: ResMut<'w, Snapshot>,
    board: ResMut<'w, Scoreboard>,
    fighters: Query<'w, 's, FighterData<'static>>,
}

pub fn resolve(mut context: ResolveContext, mut events: ResMut<StrideEvents>, mut tried: Local<StrideEvents>) {
    let end = context.clock.next_stride().min(ticks(context.setting.scenario.time_limit_seconds));
    context.board.fighter_steps += u64::from(context.board.standing.values().sum::<u32>() * (end - context.clock.0));

    std::mem::swap(&mut *tried, &mut *events);
    // A heal comes last in its tick, so that a hit on the same tick spoils it.
    tried.0.sort_by_key(|&(tick, actor, event)| (tick, matches!(event, Event::Healed { .. }), actor));
    for (tick, actor, event) in tried.0.drain(..).take_while(|&(tick, ..)| tick < end) {
        if context.still_happens(tick, actor, event) {
            events.push(tick, actor, event);
            context.apply(tick..end, actor, event, &mut events);
        }
    }
    context.bleed_out(&mut events);
    context.board.last_event_at = events.0.last().map_or(context.board.last_event_at, |&(tick, ..)| tick);
    if events.0.iter().any(|(.., event)| matches!(event, Event::Healed { was_down: true, .. })) {
        context.snapshot.reindex();
    }
}

impl ResolveContext<'_, '_> {
    /// Whether an attempted event still happens. Blows on the same tick all land, but an attack is cancelled if its
    /// target, or a melee attacker, fell on an earlier tick. A hit on healer or patient cancels a heal.
    fn still_happens(&self, tick: u32, actor: FighterId, event: Event) -> bool {
        let health = |id| self.fighters.get(self.entities.entity(id)).expect("every fighter has health").0;
        let has_fallen = |id| !self.snapshot[id].is_up() && !health(id).was_hit_since(tick);
        match event {
            Event::Attacked(Attack { defender, means, .. }) => {
                !has_fallen(defender) && (matches!(means, AttackMethod::Missile(_)) || !has_fallen(actor))
            }
            Event::Healed { patient, .. } => [actor, patient].iter().all(|&id| !health(id).was_hit_since(tick)),
            _ => true,
        }
    }

    /// Applies an event's damage or healing. `rest` is the ticks from the event to the end of the stride.
    fn apply(&mut self, rest: std::ops::Range<u32>, actor: FighterId, event: Event, events: &mut StrideEvents) {
        let Self { setting, entities, snapshot, board, fighters, .. } = self;
        let now = rest.start;
        let (victim, damage, cover) = match event {
            Event::Attacked(Attack { defender, means, cover, result, .. }) => {
                if matches!(means, AttackMethod::Missile(_)) && snapshot[actor].side != snapshot[defender].side {
                    board.shot_at[snapshot[defender].squad.index()] = Some(now);
                }
                let AttackResult::Hit { damage, .. } = result else { return };
                (defender, damage, Some(cover))
            }
            Event::Backfired => (actor, u8::MAX, None),
            Event::Healed { patient, to, .. } => {
                let Ok((mut health, ..)) = fighters.get_mut(entities.entity(patient)) else { return };
                board.fighter_steps += if health.is_up() { 0 } else { rest.len() as u64 - 1 };
                health.hp = health.hp.max(to);
                snapshot[patient].hp = health.hp;
                board.heals[snapshot[patient].side] += 1;
                return board.set_standing(patient, snapshot[patient].side, true);
            }
            _ => return,
        };
        let fighter = fighters.get_mut(entities.entity(victim));
        let Ok((mut health, mut perception, mut locomotion, mut kinematics, (quiver, healer), (_, slot))) = fighter
        else {
            return;
        };
        let credit = u32::from(snapshot[actor].side != snapshot[victim].side);
        board.fighters[actor.index()].hits += credit;
        if !health.is_up() {
            return;
        }
        health.hp = health.hp.saturating_sub(damage);
        if let Some(mut quiver) = quiver {
            if quiver.is_casting() && health.is_up() {
                health.hp = 0;
                events.push(now, victim, Event::Backfired);
            }
            quiver.interrupt(health.is_up());
        }
        (health.hit_at, perception.is_startled) = (Some(now), true);
        [actor, victim].into_iter().for_each(|id| board.hurt_at[snapshot[id].squad.index()] = now);
        if cover == Some(Cover::Behind) {
            health.reels_until = now + ticks(setting.estimates[TuningParam::Surprise]);
        }
        let towards = snapshot[actor].at - snapshot[victim].at;
        let view = &mut snapshot[victim];
        view.hp = health.hp;
        if !health.is_up() {
            *perception = Perception { phase: perception.phase, ..Perception::default() };
            if let Some(mut healer) = healer {
                healer.give_up();
            }
            (locomotion.stride, locomotion.turning_to, kinematics.velocity) =
                (Vec2::ZERO, kinematics.facing, Vec2::ZERO);
            (view.velocity, view.target, view.is_engaged) = (Vec2::ZERO, None, false);
            let cause = match event {
                Event::Attacked(Attack { means: AttackMethod::Melee(_), cover, .. }) => {
                    Cause::of_blow(cover, towards, slot)
                }
                _ => Cause::Missile,
            };
            board.falls.push(Fall { victim, at: view.at, cause });
            board.set_standing(victim, view.side, false);
            board.fighter_steps -= rest.len() as u64 - 1;
            board.fighters[actor.index()].kills += credit;
            snapshot.unindex(victim);
            events.0.extend(cover.map(|cover| (now, actor, Event::Dropped { victim, cover })));
        }
    }

    fn bleed_out(&mut self, events: &mut StrideEvents) {
        let Self { setting, clock, snapshot, fighters, .. } = self;
        if !clock.next_stride().is_multiple_of(2 * TICKS_PER_SECOND) {
            return;
        }
        let (now, first) = (clock.last_tick(), events.0.len());
        let bleed_out = ticks(setting.estimates[Assumption::BleedOut]);
        fighters.iter_mut().for_each(|(mut health, .., (&id, _))| {
            if !health.is_up() & !health.is_lost && health.hit_at.is_some_and(|at| now >= at + bleed_out) {
                (health.is_lost, snapshot[id].is_lost) = (true, true);
                events.push(now, id, Event::BledOut);
            }
        });
        events.0[first..].sort_unstable_by_key(|&(_, actor, _)| actor);
    }
}
