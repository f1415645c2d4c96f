//! Fighting one scenario many times, for any game.

mod inference;
mod measures;
mod runner;
mod scores;
mod statistics;
mod task;

use bevy::ecs::schedule::{ExecutorKind, LogLevel, Schedule, ScheduleBuildSettings};
pub use inference::{Confidence, Estimate, Looks, RISK};
pub use measures::{Mean, Measure, Measures};
pub use runner::{Batch, Progress, Sampler, Tally};
pub use scores::{Moments, Observation, Observed, Scores};
pub use statistics::{Chance, Exact, Sampled};
pub use task::{Message, Stop, Task};

/// Adds each of `more` to the sum in its place.
pub fn add_up<T: std::ops::AddAssign>(sums: &mut [T], more: impl IntoIterator<Item = T>) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

/// An empty schedule for a game. Its systems run one at a time in a stated order, so that a seed decides everything.
pub fn schedule() -> Schedule {
    let mut schedule = Schedule::default();
    schedule.set_executor_kind(ExecutorKind::SingleThreaded);
    schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() });
    schedule
}
