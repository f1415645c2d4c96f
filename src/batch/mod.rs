//! Monte Carlo sampling for any game: running a scenario many times, tallying the results and making intervals.

mod control_variates;
mod inference;
mod measures;
mod runner;
mod sampler;
mod scores;
mod statistics;
mod stopping;
mod task;
mod trial;

use std::{collections::BTreeMap, ops::AddAssign};

use bevy::ecs::schedule::{ExecutorKind, LogLevel, Schedule, ScheduleBuildSettings};

pub use control_variates::{CONTROLS, Controls, Products};
pub use inference::{ALPHA, CriticalValue, Estimate, SequentialDesign, Sums};
pub use measures::{Mean, Measure, Measures, Observation};
pub use runner::{Batch, Progress};
pub use sampler::{Sampler, Tally};
pub use scores::{Moments, ObservableSampler, Scores};
pub use statistics::{Chance, Estimated, Exact, Measured, Sampled, Wins};
pub use stopping::{Stage, StoppingRule, USUAL_WORK};
pub use task::{Message, Stop, Task};
pub use trial::{KeptBattle, Trial};

/// Adds `more` to `sums`, element by element.
pub fn add_up<T: AddAssign>(sums: &mut [T], more: impl IntoIterator<Item = T>) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

/// Adds each value in `more` to the entry of `sums` with the same key.
pub fn add_by_key<K: Ord, T: AddAssign + Default>(sums: &mut BTreeMap<K, T>, more: impl IntoIterator<Item = (K, T)>) {
    for (key, value) in more {
        *sums.entry(key).or_default() += value;
    }
}

/// An empty schedule for a game. Its systems run one at a time in a stated order, so that a seed decides everything.
pub fn schedule() -> Schedule {
    let mut schedule = Schedule::default();
    schedule.set_executor_kind(ExecutorKind::SingleThreaded);
    schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() });
    schedule
}
