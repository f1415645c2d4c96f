//! The battle's clock, and a way to run systems less often than every stride.

use super::prelude::*;
use crate::batch;

/// The ticks in a stride: one run of the schedule, in which each fighter decides, moves, and may strike on any tick.
pub const STRIDE_TICKS: u32 = 5;
pub const STRIDE_SECONDS: f32 = STRIDE_TICKS as f32 * TICK_SECONDS;
/// The ticks from one squad update to the next.
pub const THINK_TICKS: u32 = 2 * STRIDE_TICKS;
pub const THINK_SECONDS: f32 = THINK_TICKS as f32 * TICK_SECONDS;

/// The tick on which this stride began. Wall-clock time never enters a battle.
#[derive(Resource, Debug, Clone, Copy, Default)]
pub struct Clock(pub u32);

impl Clock {
    pub fn next_stride(self) -> u32 {
        self.0 + STRIDE_TICKS
    }

    pub fn last_tick(self) -> u32 {
        self.next_stride() - 1
    }
}

/// Runs `systems` once every `ticks` ticks.
pub fn every<M, S: IntoSystemConfigs<M>>(ticks: u32, systems: S) -> impl FnMut(&mut World) + use<M, S> {
    whenever(move |world| world.resource::<Clock>().0.is_multiple_of(ticks), systems)
}

/// Runs `systems` only if `is_due`. They get their own schedule, because even a skipped system has a cost.
pub fn whenever<M, S: IntoSystemConfigs<M>, F: Fn(&World) -> bool>(
    is_due: F,
    systems: S,
) -> impl FnMut(&mut World) + use<M, S, F> {
    let mut schedule = schedule_of(systems);
    move |world| {
        if is_due(world) {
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
