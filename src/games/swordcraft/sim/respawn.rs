//! Brings the downed back at their spawn, in waves. They are safe there until `squad/muster.rs` says otherwise.

use tiny_sort::stable::sort_by_key;

use super::{AttackCycle, Healer, Quiver, world::prelude::*};

/// A sunflower spiral spreads fighters evenly. This is its golden angle, in radians.
const GOLDEN_ANGLE: f32 = 2.399_963;

type FighterData<'a> = (
    (&'a mut Health, &'a mut Kinematics, &'a mut Locomotion),
    (&'a mut FormationSlot, &'a mut AttackCycle),
    (Option<&'a mut Quiver>, Option<&'a mut Healer>),
);

fn is_a_wave(side: Side, setting: &BattleConfig, clock: Clock) -> bool {
    setting.scenario.respawn(side).map(ticks).is_some_and(|every| clock.next_stride() / every > clock.0 / every)
}

pub fn is_due(world: &World) -> bool {
    Side::BOTH.into_iter().any(|side| is_a_wave(side, world.resource(), *world.resource()))
}

pub fn respawn(
    (setting, clock, entities): (Res<BattleConfig>, Res<Clock>, Res<FighterEntities>),
    (mut snapshot, mut board): (ResMut<Snapshot>, ResMut<Scoreboard>),
    (mut events, mut respawned): (ResMut<StrideEvents>, ResMut<Respawned>),
    mut fighters: Query<FighterData>,
) {
    let is_waiting = |(_, view): &(FighterId, &FighterView)| !view.is_up() && is_a_wave(view.side, &setting, *clock);
    let mut waiting = Vec::from_iter(snapshot.all().filter(is_waiting).map(|(id, _)| id));
    // The last tickets go to those who have been down the longest.
    sort_by_key(&mut waiting, |&id| {
        fighters.get(entities.entity(id)).ok().and_then(|((health, ..), ..)| health.hit_at)
    });
    let mut spots_taken = Vec::new();
    for id in waiting {
        let (view, now) = (&mut snapshot[id], clock.last_tick());
        let spawn = setting.warband_of(setting.squad(view.squad)).spawn.filter(|_| board.can_respawn(id, view.side));
        let (Some(spawn), Ok(fighter)) = (spawn, fighters.get_mut(entities.entity(id))) else { continue };
        let ((mut health, mut kinematics, mut locomotion), (mut slot, mut cycle), (quiver, healer)) = fighter;
        let facing = view.side.forward();
        let earlier = spots_taken.iter().filter(|&&other| other == spawn.at).count() as f32;
        spots_taken.push(spawn.at);
        let (sin, cos) = libm::sincosf(earlier * GOLDEN_ANGLE);
        let at =
            setting.ground.step(spawn.at, spawn.at + (facing * cos + right_of(facing) * sin) * earlier.sqrt() / 2.0);

        *health = Health { hp: health.max, is_lost: false, ..*health };
        *kinematics = Kinematics { at, facing, velocity: Vec2::ZERO };
        *locomotion = Locomotion { wind: 1.0, via: None, stride: Vec2::ZERO, turning_to: facing, ..*locomotion };
        *slot = FormationSlot { at, facing, rally: at, ..FormationSlot::default() };
        cycle.fatigue = 0.0;
        if let Some(mut quiver) = quiver {
            quiver.restock(&setting.estimates);
            view.tier = setting.fighter(id).tier;
        }
        if let Some(mut healer) = healer {
            healer.restock();
        }
        (view.at, view.facing, view.hp, view.is_lost, view.is_safe) = (at, facing, health.hp, false, true);

        let stats = &mut board.fighters[id.index()];
        (stats.spare_lives, stats.is_walking_back) = (stats.spare_lives - 1, true);
        board.tickets[view.side] -= 1;
        board.set_standing(id, view.side, true);
        board.last_event_at = now;
        respawned.newcomers.push(id);
        events.push(now, id, Event::Respawned);
    }
}
