//! The fighters' systems. A fighter perceives, then decides on an [`Intent`] as their nerve allows. `movement` and
//! `strike` carry the intent out, and shooters and healers act whenever they have the chance.

mod crush;
mod decide;
mod duel;
mod heal;
mod intent;
mod missile;
mod movement;
mod nerve;
mod perceive;
mod separation;
mod shoot;
mod steering_goal;
mod strike;

use super::world::prelude::*;
pub use crush::{Crush, part_bodies};
pub use decide::decide;
pub use duel::Duel;
pub use heal::{Healer, Patients, Runestones, heal};
pub use intent::Intent;
pub use missile::{Missile, Missiles, move_missiles};
pub use movement::{apply_movement, steer};
pub use nerve::{AttackContext, AttackCycle, AttackReason, BADLY_HURT, HALF_STEP, nerve};
pub use perceive::perceive;
pub use shoot::{Quiver, shoot};
pub use strike::{Defence, is_blocked_by_friend, melee_attack};

/// Spawns every fighter. `update_derived_stats` fills in speed, accuracy and prowess in the first stride.
pub fn spawn_all(world: &mut World, BattleConfig { deployment, estimates }: &BattleConfig, run: RunId) {
    let form = EnumMap::from_fn(|side| form(side, estimates, run));
    let gold = deployment.head_count(Side::Gold) as u16;
    let spawn = |id: FighterId| {
        let spec = deployment.fighter(id);
        let (gear, kit) = (spec.gear, estimates.kits[spec.gear.kit]);
        let number = id.0 - if spec.side == Side::Gold { 0 } else { gold };
        let PersonalDraws { nudge, talent, mut dice } = PersonalDraws::new(spec.side, number, estimates, run);
        let (facing, talent) = (deployment.squad(spec.squad).facing, SkillOffset(form[spec.side] + talent));
        let at = deployment.ground.step(spec.at, spec.at + nudge);
        let build = dice.between(1.0 - estimates[TuningParam::BuildSpread], 1.0 + estimates[TuningParam::BuildSpread]);

        world.resource_mut::<Snapshot>()[id].at = at;
        let mut fighter = world.spawn((
            (id, spec.squad, spec.side, spec.hand, gear.kit, gear.armour, gear.helm, gear.skill, talent),
            Health { hp: spec.hit_points, max: spec.hit_points, ..Health::default() },
            Kinematics { at, facing, velocity: Vec2::ZERO },
            Locomotion { build, wind: 1.0, turning_to: facing, ..Locomotion::default() },
            Perception { phase: dice.below(THINK_TICKS / STRIDE_TICKS) * STRIDE_TICKS, ..Perception::default() },
            WeaponState { main: kit.weapon, in_hand: kit.weapon, ..WeaponState::default() },
            (FormationSlot { at, facing, rally: at, ..FormationSlot::default() }, Intent::KeepSlot),
            AttackCycle::new(Stream::Nerve(spec.side, number).dice(run)),
            CombatDice(Stream::Blows(spec.side, number).dice(run)),
        ));
        if let Some(shield) = kit.shield {
            fighter.insert(shield);
        }
        if let Some(launcher) = kit.launcher {
            fighter.insert(Quiver::new(launcher, estimates, &mut dice));
        }
        let method = deployment.scenario.armies[spec.side].healing;
        if kit.heals && method != Healing::None {
            fighter.insert(Healer::new(method));
        }
        fighter.id()
    };
    let entities = FighterEntities(deployment.fighter_ids().map(spawn).collect());
    world.insert_resource(entities);
    world.insert_resource(Patients::default());
    world.insert_resource(Crush::new(deployment.fighters.len()));
    world.insert_resource(Missiles::default());
}

/// Reseeds the dice of every fighter and missile from another run. Build, talent and the like stay as drawn.
pub fn reseed(world: &mut World, run: RunId) {
    let mut shooters = Vec::new();
    for (&id, mut blows, mut cycle) in world.query::<(&FighterId, &mut CombatDice, &mut AttackCycle)>().iter_mut(world)
    {
        (blows.0, cycle.dice) = (Stream::Blows(Side::Gold, id.0).dice(run), Stream::Nerve(Side::Gold, id.0).dice(run));
        shooters.push((id, blows.0.fork()));
    }
    for (missile, dice) in &mut world.resource_mut::<Missiles>().0 {
        *dice = shooters.iter_mut().find(|(id, _)| *id == missile.shooter).map_or(dice.clone(), |(_, own)| own.fork());
    }
}
