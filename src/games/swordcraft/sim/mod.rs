//! One battle: a Bevy `World` and the schedule that steps it. Batches and the window both run this.

mod checkpoint;
mod fighter;
mod judge;
mod resolve;
mod respawn;
mod snapshot;
pub mod squad;
#[cfg(test)]
mod tests;
pub mod world;

use std::sync::Arc;

use self::world::prelude::*;
pub use checkpoint::Checkpoint;
pub use fighter::{AttackCycle, AttackReason, BADLY_HURT, Healer, Intent, Missile, Missiles, Quiver};
pub use world::prelude::{
    Attack, AttackMethod, AttackResult, Cause, Ending, Event, Luck, Objective, Occupation, POINT_RADIUS, STRIDE_TICKS,
    Scoreboard, Victory,
};

/// The phases of a stride, in the order that they run.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Fighters look round and pick targets.
    Perceive,
    /// At every other stride, changes of gear or side take effect, commanders form parties, and squads give each fighter a `FormationSlot`.
    Command,
    /// Each fighter chooses an `Intent`.
    Decide,
    /// Fighters turn their intent into a planned move, shooters aim and shoot, and healers heal.
    Act,
    /// Fighters move, and are copied into the `Snapshot`, which is all that they know of each other.
    Move,
    /// Blows and missiles are rolled for, and become events, each at its own tick. Nobody is hurt yet.
    Strike,
    /// Blows and heals land in order of time. The downed bleed out or respawn.
    Resolve,
    /// The point and the flags change hands, the clock moves on, and the battle may end.
    Judge,
}

fn schedule() -> Schedule {
    let stride = (
        fighter::perceive.in_set(Phase::Perceive),
        every(THINK_TICKS, (snapshot::update_derived_stats, squad::think(), judge::count_time_spent).chain())
            .in_set(Phase::Command),
        fighter::decide.in_set(Phase::Decide),
        (fighter::steer, fighter::shoot, fighter::heal).chain().in_set(Phase::Act),
        (fighter::apply_movement, fighter::part_bodies, snapshot::take_snapshot).chain().in_set(Phase::Move),
        (fighter::melee_attack, fighter::move_missiles, weigh_luck).chain().in_set(Phase::Strike),
        (resolve::resolve, whenever(respawn::is_due, respawn::respawn)).chain().in_set(Phase::Resolve),
        (judge::update_objective, judge::check_victory).chain().in_set(Phase::Judge),
    );
    schedule_of(stride.chain())
}

/// One run of a scenario, stepped a stride at a time.
pub struct Battle {
    world: World,
    schedule: Schedule,
    /// For a battle that resumes another run: the tick at which to reseed the dice, and the run to seed them from.
    reseed_at: Option<(u32, RunId)>,
}

impl Battle {
    pub fn new(deployment: Arc<Deployment>, id: RunId) -> Self {
        let mut battle = Self { world: World::new(), schedule: schedule(), reseed_at: None };
        battle.restart(deployment, id);
        battle
    }

    /// Adds observing `systems` and the resource that they write to. They must order themselves among the [`Phase`]s.
    pub fn watched_by<M>(mut self, notes: impl Resource, systems: impl IntoSystemConfigs<M>) -> Self {
        self.world.insert_resource(notes);
        self.schedule.add_systems(systems);
        self
    }

    /// Resets the world for any other battle. Cheaper than [`Self::new`], which must also build the schedule.
    pub fn restart(&mut self, deployment: Arc<Deployment>, id: RunId) {
        let resume = deployment.scenario.resume;
        self.reseed_at = resume.map(|resume| (ticks(resume.seconds), id.branching_from(resume.run)));
        let id = RunId { run: resume.map_or(id.run, |resume| resume.run), ..id };
        let (world, setting) = (&mut self.world, BattleConfig::new(deployment.for_run(id), id));
        world.clear_entities();
        world.clear_trackers();
        world.insert_resource(Clock::default());
        world.insert_resource(setting.snapshot());
        world.insert_resource(StrideEvents::default());
        world.insert_resource(Respawned::default());
        world.insert_resource(Objective::new(&setting));
        world.insert_resource(Scoreboard::new(&setting));
        world.insert_resource(Luck::of_the_opening(&deployment, &setting, id));
        fighter::spawn_all(world, &setting, id);
        squad::spawn_all(world, &setting, id);
        world.insert_resource(setting);
    }

    /// Fights one stride, unless the battle is over.
    pub fn step(&mut self) {
        if !self.is_replaying()
            && let Some((_, run)) = self.reseed_at.take()
        {
            fighter::reseed(&mut self.world, run);
            // All the runs of a batch share what came before, so it is neither luck nor work.
            self.world.resource_mut::<Luck>().start_afresh();
            self.world.resource_mut::<Scoreboard>().fighter_steps = 0;
        }
        if self.ending().is_none() {
            self.world.resource_mut::<StrideEvents>().0.clear();
            self.schedule.run(&mut self.world);
        }
    }

    /// Whether the battle is still repeating the run that it resumes.
    pub fn is_replaying(&self) -> bool {
        self.reseed_at.is_some_and(|(tick, _)| self.resource::<Clock>().0 < tick) && self.ending().is_none()
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint::of(&self.world)
    }

    /// Skips to a moment of the same battle. It must not have been stepped since it was started.
    pub fn skip_to(&mut self, checkpoint: &Checkpoint) {
        checkpoint.restore(&mut self.world);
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

    /// The deployment, with any unknowns as this run drew them.
    pub fn deployment(&self) -> &Arc<Deployment> {
        &self.resource::<BattleConfig>().deployment
    }

    pub fn scoreboard(&self) -> &Scoreboard {
        self.world.resource()
    }

    pub fn resource_mut<R: Resource>(&mut self) -> &mut R {
        self.world.resource_mut::<R>().into_inner()
    }

    pub fn resource<R: Resource>(&self) -> &R {
        self.world.resource()
    }
}
