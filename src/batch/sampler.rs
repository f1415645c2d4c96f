//! What a game gives a batch: a way to fight numbered runs, and totals to keep of them.

use std::ops::RangeInclusive;

/// A scenario prepared for simulation, from which any numbered run can be drawn.
pub trait Sampler: Sync {
    /// State that a thread reuses from run to run, such as its `World`. It may next be used for another scenario of the
    /// same game.
    type WorkerState: Default;
    type Tally: Tally;

    /// The most runs that one call of [`Self::fight`] takes.
    fn runs_at_once(&self) -> u32;

    /// Simulates `runs` to their end, leaving the results in `state`. Returns false if `stop` interrupted it.
    fn fight(
        &self,
        state: &mut Self::WorkerState,
        seed: u32,
        runs: RangeInclusive<u32>,
        stop: &dyn Fn() -> bool,
    ) -> bool;

    /// Adds the runs just simulated in `state` to `tally`. The sum must not depend on the order of runs, so a tally
    /// holds integers.
    fn count(&self, state: &Self::WorkerState, tally: &mut Self::Tally);
}

/// Totals over a set of runs.
pub trait Tally: Default + Clone + Send {
    fn runs(&self) -> u64;

    /// The simulation work done: fighters standing, summed over ticks of 0.1 s. It is 0 for the dice games.
    fn fighter_steps(&self) -> u64 {
        0
    }

    /// How far the widest 95% interval of an outcome's chance reaches from its estimate.
    fn reach(&self) -> f64;

    /// Adds a tally of other runs.
    fn merge(&mut self, other: Self);
}
