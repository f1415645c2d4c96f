//! A copy of a battle between two strides, from which any number of others can go on.

use super::{
    fighter::{AttackCycle, Healer, Intent, Missiles, Patients, Quiver},
    squad::{CommandDeliveries, Commander, FormationState, LastActivity, Overview, Scores, Situation, SquadState},
    world::prelude::*,
};

/// Puts one resource back, or one component of every entity that had it.
type Restore = Box<dyn Fn(&mut World) + Send + Sync>;

/// All that the systems carry from one stride to the next. Thinkers are left out, since fresh ones choose the same.
const STATE: &[fn(&World) -> Restore] = &[
    resource::<Briefings>,
    resource::<Clock>,
    resource::<CommandDeliveries>,
    resource::<LastActivity>,
    resource::<Luck>,
    resource::<Missiles>,
    resource::<Objective>,
    resource::<Overview>,
    resource::<Patients>,
    resource::<Respawned>,
    resource::<Scoreboard>,
    resource::<Snapshot>,
    // A fighter's.
    component::<AttackCycle>,
    component::<CombatDice>,
    component::<FormationSlot>,
    component::<Healer>,
    component::<Health>,
    component::<Intent>,
    component::<Kinematics>,
    component::<Locomotion>,
    component::<Perception>,
    component::<Quiver>,
    component::<SquadId>,
    component::<WeaponState>,
    // A squad's, and a commander's.
    component::<FormationState>,
    component::<Ranks>,
    component::<Scores>,
    component::<Situation>,
    component::<SquadState>,
    component::<Commander>,
];

pub struct Checkpoint(Vec<Restore>);

impl Checkpoint {
    pub(super) fn of(world: &World) -> Self {
        Self(STATE.iter().map(|save| save(world)).collect())
    }

    /// `world` must hold the same battle as it was spawned, and so has the same entities under the same ids.
    pub(super) fn restore(&self, world: &mut World) {
        self.0.iter().for_each(|restore| restore(world));
    }
}

fn resource<R: Resource + Clone>(world: &World) -> Restore {
    let saved = world.resource::<R>().clone();
    Box::new(move |world| world.insert_resource(saved.clone()))
}

fn component<C: Component + Clone>(world: &World) -> Restore {
    let saved = Vec::from_iter(world.iter_entities().filter_map(|it| Some((it.id(), it.get::<C>()?.clone()))));
    Box::new(move |world| {
        for (entity, component) in &saved {
            *world.get_mut(*entity).expect("it was spawned with it") = component.clone();
        }
    })
}
