//! One battle: a Bevy `World` and the schedule that steps it. Batches and the window both run this.

mod fighter;
mod judge;
mod resolve;
mod snapshot;
pub mod squad;
#[cfg(test)]
mod tests;
pub mod world;

use std::sync::Arc;

pub use fighter::{BADLY_HURT, Bout, Healer, Intent, Missile, Missiles, Quiver, Spur};
use world::prelude::*;
pub use world::prelude::{
    Attack, AttackResult, Ending, Event, Means, Objective, POINT_RADIUS, POINT_SECONDS, STRIDE_TICKS, Scoreboard,
    Stream, Victory,
};

/// A tick, in order. `Perceive` to `Act` run only as a stride begins.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Phase {
    /// Copies everyone's components into the `Snapshot`, which is all that they know of each other.
    Snapshot,
    /// Fighters look round and pick targets.
    Perceive,
    /// At every other stride, any change of gear or side is taken in, and squads give each fighter a `Slot`.
    Command,
    /// Each fighter chooses an `Intent`.
    Decide,
    /// Fighters turn it into a stride, shooters aim and loose, and healers heal.
    Act,
    /// Everyone takes a tick's worth of their stride.
    Move,
    /// Blows and missiles are rolled for, and become events. Nobody is hurt yet.
    Strike,
    /// All the tick's blows and heals land together. The downed bleed out or respawn.
    Resolve,
    /// The point and the flags change hands, the clock moves on, and the battle may end.
    Judge,
}

fn schedule(mode: Mode) -> Schedule {
    let stride = (
        fighter::look_round.in_set(Phase::Perceive),
        every(THINK_TICKS, (snapshot::refit, squad::think()).chain()).in_set(Phase::Command),
        fighter::decide.in_set(Phase::Decide),
        (fighter::choose_stride, fighter::shoot, fighter::tend).chain().in_set(Phase::Act),
    );
    let judge = match mode {
        Mode::Annihilation => judge::judge.into_configs(),
        _ => (judge::contest, judge::judge).chain(),
    };
    let tick = (
        snapshot::take_snapshot.in_set(Phase::Snapshot),
        every(STRIDE_TICKS, stride.chain()),
        fighter::step.in_set(Phase::Move),
        (fighter::swing, fighter::fly).chain().in_set(Phase::Strike),
        resolve::resolve.in_set(Phase::Resolve),
        judge.in_set(Phase::Judge),
    );
    schedule_of(tick.chain())
}

pub struct Battle {
    world: World,
    schedule: Schedule,
}

impl Battle {
    pub fn new(deployment: Arc<Deployment>, id: RunId) -> Self {
        let mut battle = Self { world: World::new(), schedule: schedule(deployment.scenario.mode) };
        battle.world.insert_resource(Setting::new(deployment, id));
        battle.restart(id);
        battle
    }

    /// Ends each tick with `systems`, which keep what they see in `notes`.
    pub fn watched_by<M>(mut self, notes: impl Resource, systems: impl IntoSystemConfigs<M>) -> Self {
        self.world.insert_resource(notes);
        self.schedule.add_systems(systems.after(Phase::Judge));
        self
    }

    /// Deploys both armies afresh. Cheaper than a new battle, which must also build its schedule.
    pub fn restart(&mut self, id: RunId) {
        let world = &mut self.world;
        let setting = Setting::new(world.resource::<Setting>().deployment.clone(), id);
        world.clear_entities();
        world.clear_trackers();
        world.insert_resource(Clock::default());
        world.insert_resource(setting.snapshot());
        world.insert_resource(TickEvents::default());
        world.insert_resource(Objective::new(&setting));
        world.insert_resource(Scoreboard::new(&setting));
        fighter::spawn_all(world, &setting, id);
        squad::spawn_all(world, &setting, id);
        world.insert_resource(setting);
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

    pub fn resource<R: Resource>(&self) -> &R {
        self.world.resource()
    }
}
