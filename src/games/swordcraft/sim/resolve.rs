//! Every blow of the tick lands together, and the downed bleed out or respawn. Writes [`Health`] and the [`Scoreboard`].

use bevy::ecs::system::SystemParam;

use super::*;

type Fighter<'a> = (&'a mut Health, &'a mut Focus, &'a mut Legs, &'a mut Footing, Work<'a>, &'a FighterId);
type Work<'a> = (Option<&'a mut Quiver>, Option<&'a mut Healer>);

/// Its three steps are one system because every system has a price at every tick, and on most they have nothing to do.
#[derive(SystemParam)]
pub struct Referee<'w, 's> {
    field: Field<'w>,
    roll: Res<'w, Roll>,
    events: ResMut<'w, TickEvents>,
    board: ResMut<'w, Scoreboard>,
    fighters: Query<'w, 's, Fighter<'static>>,
}

pub fn resolve(mut referee: Referee) {
    land_blows(&mut referee);
    land_heals(&mut referee);
    respawn(&mut referee);
}

fn land_blows(Referee { field: Field { setting, clock, snapshot }, roll, events, board, fighters }: &mut Referee) {
    let (now, side) = (clock.0, |id: FighterId| snapshot[id].side);
    board.fighter_steps += u64::from(board.standing.values().sum::<u32>());
    events.0.sort_by_key(|&(actor, _)| actor);

    for index in 0..events.0.len() {
        let (actor, event) = events.0[index];
        let (victim, damage, cover) = match event {
            Event::Attacked(Attack { defender, means, cover, result, .. }) => {
                if matches!(means, Means::Missile(_)) && side(actor) != side(defender) {
                    board.shot_at[snapshot[defender].squad.index()] = Some(now);
                }
                let AttackResult::Hit { damage, .. } = result else { continue };
                (defender, damage, Some(cover))
            }
            Event::Backfired => (actor, u8::MAX, None),
            _ => continue,
        };
        let fighter = fighters.get_mut(roll.entity(victim));
        let Ok((mut health, mut focus, mut legs, mut footing, (quiver, healer), _)) = fighter else { continue };
        let credit = u32::from(side(actor) != side(victim));
        board.fighters[actor.index()].hits += credit;
        if !health.is_up() {
            continue;
        }
        health.hp = health.hp.saturating_sub(damage);
        if let Some(mut quiver) = quiver {
            if quiver.is_casting() && health.is_up() {
                health.hp = 0;
                events.push(victim, Event::Backfired);
            }
            quiver.interrupt(health.is_up());
        }
        (health.hit_at, board.hurt_at, focus.is_startled) = (Some(now), now, true);
        if cover == Some(Cover::Behind) {
            health.reels_until = now + ticks(setting.estimates[Knob::Surprise]);
        }
        if !health.is_up() {
            *focus = Focus { phase: focus.phase, ..Focus::default() };
            if let Some(mut healer) = healer {
                healer.give_up();
            }
            // The step skips the downed, but someone who is raised in mid-stride would finish the stride they fell in.
            (legs.step, legs.turning_to, footing.velocity) = (Vec2::ZERO, footing.facing, Vec2::ZERO);
            board.set_up(victim, side(victim), false);
            board.fighters[actor.index()].kills += credit;
            events.0.extend(cover.map(|cover| (actor, Event::Dropped { victim, cover })));
        }
    }
}

/// A hit on either of them spoils a heal, even on its last tick.
fn land_heals(Referee { field: Field { clock, snapshot, .. }, roll, events, board, fighters }: &mut Referee) {
    events.0.retain(|&(healer, event)| {
        let Event::Healed { patient, to, .. } = event else { return true };
        let was_hit = |id| fighters.get(roll.entity(id)).is_ok_and(|(health, ..)| health.was_hit_since(clock.0));
        let works = !was_hit(healer) && !was_hit(patient);
        if let (true, Ok((mut health, ..))) = (works, fighters.get_mut(roll.entity(patient))) {
            health.hp = health.hp.max(to);
            board.set_up(patient, snapshot[patient].side, true);
        }
        works
    });
}

/// Lets the downed bleed out, and brings them back in waves where the scenario has respawn.
fn respawn(Referee { field: Field { setting, clock, snapshot }, events, board, fighters, .. }: &mut Referee) {
    let now = clock.0 + 1;
    let is_wave = setting.scenario.respawn_seconds.is_some_and(|every| now.is_multiple_of(ticks(every)));
    if !is_wave && !now.is_multiple_of(TICKS_PER_SECOND) {
        return;
    }
    let bleed_out = ticks(setting.estimates[Assumption::BleedOut]);
    let first = events.0.len();
    for (mut health, _, mut legs, mut footing, _, &id) in fighters.iter_mut().filter(|(health, ..)| !health.is_up()) {
        if is_wave {
            // As near their own edge as they can walk from where they deployed.
            let side = snapshot[id].side;
            let (start, back) = (setting.fighter(id).at, -side.forward());
            let at = start + back * setting.ground.room(start, back, setting.ground.arena.y);
            *health = Health { hp: health.max, is_lost: false, ..*health };
            *footing = Footing { at, facing: side.forward(), velocity: Vec2::ZERO };
            *legs = Legs { wind: 1.0, via: None, step: Vec2::ZERO, turning_to: side.forward(), ..*legs };
            board.set_up(id, side, true);
            events.push(id, Event::Respawned);
        } else if !health.is_lost && health.hit_at.is_some_and(|at| now >= at + bleed_out) {
            health.is_lost = true;
            events.push(id, Event::BledOut);
        }
    }
    events.0[first..].sort_unstable_by_key(|&(actor, _)| actor);
}
