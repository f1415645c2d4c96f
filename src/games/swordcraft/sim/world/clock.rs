//! A battle's time, and running systems at its slower beats.

use super::prelude::*;
use crate::batch;

/// A stride that has begun is finished: a fighter chooses afresh only once in this many ticks.
pub const STRIDE_TICKS: u32 = 3;
pub const STRIDE_SECONDS: f32 = STRIDE_TICKS as f32 * TICK_SECONDS;
/// Fighters look round, and squads rethink, once in this many ticks.
pub const THINK_TICKS: u32 = 2 * STRIDE_TICKS;
pub const THINK_SECONDS: f32 = THINK_TICKS as f32 * TICK_SECONDS;

/// The ticks fought so far. Wall-clock time never enters a battle.
#[derive(Resource, Debug, Clone, Copy, Default)]
pub struct Clock(pub u32);

/// Runs `systems` once in so many ticks. They are a schedule of their own, because even skipping a system has a price.
pub fn every<M, S: IntoSystemConfigs<M>>(ticks: u32, systems: S) -> impl FnMut(&mut World) + use<M, S> {
    let mut schedule = schedule_of(systems);
    move |world| {
        if world.resource::<Clock>().0.is_multiple_of(ticks) {
            schedule.run(world);
        }
    }
}

pub fn schedule_of<M>(systems: impl IntoSystemConfigs<M>) -> Schedule {
    let mut schedule = batch::schedule();
    // Only big-brain queues commands, and those are applied in the middle of its chain.
    schedule.set_apply_final_deferred(false).add_systems(systems);
    schedule
}
