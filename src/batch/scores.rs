//! The tally for variants that share the same runs: sums for each variant, and for the paired differences.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Mean, Measure, Measures, Sampled, Sampler, Tally, Wins, add_up};
use crate::dice::RunId;

/// The most outcomes, and the most means, that a game may have.
const MAX_MEASURES: usize = 9;

/// A sampler that can report each run separately, so that its runs can be paired with another variant's.
pub trait ObservableSampler: Sampler {
    /// How many variants get a worker state of their own in each thread. More than 1 pays only if the state caches work
    /// that is specific to a scenario.
    const WORKER_STATES_KEPT: usize = 1;

    /// Writes the results of the runs just simulated to `observed`, whose first element is for run number `first`.
    fn observe(&self, state: &Self::WorkerState, first: u32, observed: &mut [Observation]);

    /// A bit mask of the uncertain estimates that this run draws from the upper half of their ranges.
    fn high_draws(&self, _: RunId) -> u128 {
        0
    }
}

/// One run's outcome and numeric measures, indexed as in its game's [`Measures`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Observation {
    pub outcome: usize,
    figures: [i32; MAX_MEASURES],
}

impl Observation {
    pub fn new<const N: usize>(outcome: usize, figures: [i32; N]) -> Self {
        Self { outcome, figures: std::array::from_fn(|index| figures.get(index).copied().unwrap_or(0)) }
    }

    pub fn value(&self, measure: Measure) -> i32 {
        match measure {
            Measure::Outcome(index) => (self.outcome == index).into(),
            Measure::Mean(index) => self.figures[index],
        }
    }
}

/// The sum and the sum of squares of some integers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Moments {
    pub sum: i64,
    pub squares: u64,
}

impl Moments {
    fn add(&mut self, value: i64) {
        self.merge(Self { sum: value, squares: value.unsigned_abs().pow(2) });
    }

    /// The moments that remain when the subset `part` is removed.
    pub fn without(self, part: Self) -> Self {
        Self { sum: self.sum - part.sum, squares: self.squares.saturating_sub(part.squares) }
    }

    fn merge(&mut self, other: Self) {
        (self.sum, self.squares) = (self.sum + other.sum, self.squares.saturating_add(other.squares));
    }
}

/// One variant's count of each outcome and sum of each numeric measure.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct VariantTotals {
    counts: [u64; MAX_MEASURES],
    sums: [i64; MAX_MEASURES],
    /// The moments of the measure being compared.
    pub moments: Moments,
}

/// The tally of several variants over the same runs.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    pub runs: u64,
    pub variants: Vec<VariantTotals>,
    /// For each pair of variants, the moments of the paired difference in the measure.
    pub differences: Vec<Moments>,
    /// The moments of the pooled difference, which is each run's sum of differences over the pooled pairs.
    pub pooled: Moments,
    /// For each uncertain estimate: the number of runs that drew it high, and their pooled difference's moments.
    pub pooled_when_high: Vec<(u64, Moments)>,
    /// Individual results by variant index and run number. Empty unless they were asked for.
    pub kept: BTreeMap<(usize, u32), Observation>,
}

impl Scores {
    /// A variant's successes and runs. The measure must be an outcome.
    pub fn wins(&self, variant: usize) -> Wins {
        Wins { runs: self.runs, won: self.variants[variant].moments.sum as u64 }
    }

    /// Appends the next variant's totals, which must be from the same runs as the other variants'. Returns the
    /// measure's value in each run.
    pub fn add_variant(&mut self, runs: &[Observation], measure: Measure) -> Vec<i32> {
        let mut totals = VariantTotals::default();
        for run in runs {
            totals.counts[run.outcome] += 1;
            add_up(&mut totals.sums, run.figures.map(i64::from));
            totals.moments.add(run.value(measure).into());
        }
        self.runs = runs.len() as u64;
        self.variants.push(totals);
        runs.iter().map(|run| run.value(measure)).collect()
    }

    /// Adds each pair's differences, first minus second. `values` is indexed by variant, then by run.
    pub fn add_differences(&mut self, values: &[Vec<i32>], pairs: &[(usize, usize)]) {
        self.make_room(0, pairs.len());
        for (moments, &(one, other)) in self.differences.iter_mut().zip(pairs) {
            values[one].iter().zip(&values[other]).for_each(|(&a, &b)| moments.add(i64::from(a) - i64::from(b)));
        }
    }

    /// Adds each run's sum of differences over `pairs` to the pooled moments. `high_draws` has a mask for each run.
    pub fn pool(&mut self, values: &[Vec<i32>], pairs: &[(usize, usize)], high_draws: impl Iterator<Item = u128>) {
        for (run, draws) in high_draws.enumerate() {
            let value = |variant: usize| i64::from(values[variant][run]);
            let sum = pairs.iter().map(|&(one, other)| value(one) - value(other)).sum();
            self.pooled.add(sum);
            self.pooled_when_high.resize(u128::BITS as usize, Default::default());
            for (_, (runs, moments)) in
                self.pooled_when_high.iter_mut().enumerate().filter(|(bit, _)| draws >> bit & 1 == 1)
            {
                *runs += 1;
                moments.add(sum);
            }
        }
    }

    /// A variant's outcome probabilities and means. `None` until it has a run.
    pub fn sampled(&self, variant: usize, measures: &Measures) -> Option<Sampled> {
        let totals = self.variants.get(variant)?;
        let mean = |(mean, sum): (&Mean, i64)| {
            let runs = if mean.is_of_wins { totals.counts[0].max(1) } else { self.runs };
            sum as f64 / runs as f64 / mean.per_unit
        };
        Some(measures.sampled(self.runs, totals.counts, measures.means.iter().zip(totals.sums).map(mean)))
    }

    fn make_room(&mut self, variants: usize, pairs: usize) {
        self.variants.resize(variants.max(self.variants.len()), VariantTotals::default());
        self.differences.resize(pairs.max(self.differences.len()), Moments::default());
    }
}

impl Tally for Scores {
    fn runs(&self) -> u64 {
        self.runs
    }

    fn merge(&mut self, other: Self) {
        self.make_room(other.variants.len(), other.differences.len());
        self.runs += other.runs;
        self.kept.extend(other.kept);
        for (totals, more) in self.variants.iter_mut().zip(other.variants) {
            add_up(&mut totals.counts, more.counts);
            add_up(&mut totals.sums, more.sums);
            totals.moments.merge(more.moments);
        }
        self.differences.iter_mut().zip(other.differences).for_each(|(moments, more)| moments.merge(more));
        self.pooled.merge(other.pooled);
        self.pooled_when_high.resize(self.pooled_when_high.len().max(other.pooled_when_high.len()), Default::default());
        for ((runs, moments), (more_runs, more)) in self.pooled_when_high.iter_mut().zip(other.pooled_when_high) {
            *runs += more_runs;
            moments.merge(more);
        }
    }
}
