//! When a batch that was given no number of runs has fought enough of them.
//!
//! The batch is fought in stages. Each stage's size depends only on the runs before it, and work is counted and not
//! timed, so the batch stops at the same run on every machine and with any number of threads.

use super::Tally;

/// The fighter-steps that one core fights in 20 to 30 seconds.
pub const USUAL_WORK: u64 = 150_000_000;
/// The first stage, which is enough to tell how much work a run is.
const FIRST_RUNS: u64 = 8;
/// Below this many runs a stage may quadruple them, since no usual precision comes sooner. From there it may double them.
const FEW_RUNS: u64 = 100;
/// A stage adds at least one run for each this many so far, so that the last stages are not tiny.
const LEAST_GROWTH: u64 = 16;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct StoppingRule {
    /// The batch stops once no interval reaches further than this from its estimate.
    pub precision: f64,
    /// It also stops before it would pass this many [`Tally::fighter_steps`].
    pub most_work: u64,
}

impl StoppingRule {
    /// The rule for a precision that the user has asked for, which is worth any wait.
    pub fn at(precision: f64) -> Self {
        Self { precision, most_work: u64::MAX }
    }

    /// The stage that follows the runs in `tally`, in a batch of at most `most` runs.
    pub(super) fn next_stage(self, tally: &impl Tally, most: u32) -> Stage {
        let (done, most) = (tally.runs(), u64::from(most));
        let (runs, expected) = match (done > 0).then(|| self.runs_expected(tally)) {
            None => (FIRST_RUNS, most),
            Some(expected) if expected <= done => (done, done),
            Some(expected) => {
                let expected = expected.max(done + done / LEAST_GROWTH);
                (expected.min(done * if done < FEW_RUNS { 4 } else { 2 }), expected)
            }
        };
        Stage { runs: runs.min(most) as u32, expected: expected.min(most) as u32 }
    }

    /// How many runs the batch will probably have fought when it stops, going by `tally`.
    fn runs_expected(self, tally: &impl Tally) -> u64 {
        let (runs, shortfall) = (tally.runs() as f64, tally.reach() / self.precision);
        let affordable = runs * self.most_work as f64 / tally.fighter_steps().max(1) as f64;
        (runs * shortfall * shortfall).ceil().min(affordable) as u64
    }
}

/// How far a batch has got, in runs counted from its first.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Stage {
    /// The runs to have fought before looking at the results again.
    pub runs: u32,
    /// The runs that the whole batch will probably take.
    pub expected: u32,
}
