//! One battle: a Bevy `World` and the schedule that steps it. Batches and the window both run this.

mod events;
mod fighter;
mod heal;
mod look;
mod objective;
mod record;
mod resolve;
mod separation;
mod shoot;
pub mod snapshot;
pub mod squad;
mod strike;
#[cfg(test)]
mod tests;
mod walk;

use std::{ops::Deref, sync::Arc};

use bevy::ecs::prelude::*;
pub use events::{Attack, AttackResult, Event, Means, TickEvents};
pub use fighter::{Roll, Slot, Stance};
pub use heal::Patients;
pub use objective::{Objective, POINT_RADIUS, POINT_SECONDS};
pub use resolve::{Ending, Scoreboard, Victory};
pub use shoot::{Missile, Quiver};

use crate::{
    batch,
    dice::RunId,
    games::swordcraft::{deployment::Deployment, replay::Recording, scenario::Mode},
};

/// Fighters look round, and squads rethink, once in this many ticks.
pub const THINK_TICKS: u32 = 2 * STRIDE_TICKS;
/// A stride that has begun is finished: a fighter changes their mind only once in this many ticks.
pub const STRIDE_TICKS: u32 = 3;

/// The scenario being fought. No system changes it.
#[derive(Resource, Clone)]
pub struct Setting(Arc<Deployment>);

impl Deref for Setting {
    type Target = Deployment;

    fn deref(&self) -> &Deployment {
        &self.0
    }
}

/// The ticks fought so far. Wall-clock time never enters a battle.
#[derive(Resource, Debug, Clone, Copy, Default)]
pub struct Clock(pub u32);

pub struct Battle {
    world: World,
    schedule: Schedule,
}

/// A tick: sense, decide, move, strike, resolve. Fighters look round and choose only as a stride begins.
fn schedule(mode: Mode) -> Schedule {
    let decide = every(THINK_TICKS, squad::think());
    let choose = every(STRIDE_TICKS, (look::look_round, decide, walk::choose_stride, shoot::shoot, heal::tend).chain());
    let act = (walk::step, strike::swing, shoot::fly, resolve::apply_blows, resolve::respawn).chain();
    let mut schedule = schedule_of((look::take_snapshot, choose, act, resolve::judge).chain());
    if mode != Mode::Annihilation {
        schedule.add_systems(objective::contest.after(resolve::respawn).before(resolve::judge));
    }
    schedule
}

/// Runs `systems` once in so many ticks. They are a schedule of their own, because even skipping a system has a price.
pub fn every<M, S: IntoSystemConfigs<M>>(ticks: u32, systems: S) -> impl FnMut(&mut World) + use<M, S> {
    let mut schedule = schedule_of(systems);
    move |world| {
        if world.resource::<Clock>().0.is_multiple_of(ticks) {
            schedule.run(world);
        }
    }
}

fn schedule_of<M>(systems: impl IntoSystemConfigs<M>) -> Schedule {
    let mut schedule = batch::schedule();
    // Only big-brain queues commands, and those are applied in the middle of its chain.
    schedule.set_apply_final_deferred(false).add_systems(systems);
    schedule
}

impl Battle {
    pub fn new(deployment: Arc<Deployment>, id: RunId) -> Self {
        Self::with(schedule(deployment.scenario.mode), deployment, id)
    }

    fn with(schedule: Schedule, deployment: Arc<Deployment>, id: RunId) -> Self {
        let mut world = World::new();
        world.insert_resource(Setting(deployment));
        let mut battle = Self { world, schedule };
        battle.restart(id);
        battle
    }

    /// A battle that keeps a [`Recording`] of itself.
    pub fn recorded(deployment: Arc<Deployment>, id: RunId) -> Self {
        let mut schedule = schedule(deployment.scenario.mode);
        schedule.add_systems(record::record.after(resolve::judge));
        let mut battle = Self::with(schedule, deployment.clone(), id);
        battle.world.insert_resource(Recording::new(deployment, id));
        battle.step();
        battle
    }

    /// Deploys both armies afresh. Cheaper than a new battle, which must also build its schedule.
    pub fn restart(&mut self, id: RunId) {
        let world = &mut self.world;
        let setting = world.resource::<Setting>().clone();
        world.clear_entities();
        world.clear_trackers();
        world.insert_resource(Clock::default());
        world.insert_resource(setting.snapshot());
        world.insert_resource(TickEvents::default());
        world.insert_resource(Patients::default());
        world.insert_resource(shoot::Missiles::default());
        world.insert_resource(Objective::new(&setting));
        world.insert_resource(Scoreboard::new(&setting));
        fighter::spawn_all(world, &setting, id);
        squad::spawn_all(world, &setting);
    }

    /// Fights one tick, unless the battle is over.
    pub fn step(&mut self) {
        if self.ending().is_none() {
            self.schedule.run(&mut self.world);
        }
    }

    pub fn finish(&mut self) -> Ending {
        loop {
            match self.ending() {
                Some(ending) => return ending,
                None => self.step(),
            }
        }
    }

    pub fn ending(&self) -> Option<Ending> {
        self.scoreboard().ending
    }

    pub fn scoreboard(&self) -> &Scoreboard {
        self.world.resource()
    }

    /// # Panics
    /// If the battle was not made by [`Self::recorded`].
    pub fn recording(&self) -> &Recording {
        self.world.resource()
    }
}
