//! What is kept when several variants fight the same runs: sums for each, and for the differences between pairs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Mean, Measure, Measures, Sampled, Sampler, Tally, Wins, add_up};
use crate::dice::RunId;

/// The most outcomes, and the most averages, that a game has.
const MOST: usize = 9;

/// A game whose runs can be looked at one by one, and so be paired with another's.
pub trait Observed: Sampler {
    /// For how many variants a thread keeps a table each. More than one pays only if a table learns from its runs.
    const TABLES_WORTH_KEEPING: usize = 1;

    /// Puts the runs just fought in `observed`, which has a place for each from run `first` on.
    fn observe(&self, table: &Self::Table, first: u32, observed: &mut [Observation]);

    /// A bit for each estimate that this run draws from the upper half of its range.
    fn high_draws(&self, _: RunId) -> u128 {
        0
    }
}

/// One run's result, in the order of its game's [`Measures`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Observation {
    pub outcome: usize,
    figures: [i32; MOST],
}

impl Observation {
    pub fn new<const N: usize>(outcome: usize, figures: [i32; N]) -> Self {
        Self { outcome, figures: std::array::from_fn(|place| figures.get(place).copied().unwrap_or(0)) }
    }

    pub fn value(&self, measure: Measure) -> i32 {
        match measure {
            Measure::Outcome(place) => (self.outcome == place).into(),
            Measure::Mean(place) => self.figures[place],
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Moments {
    pub sum: i64,
    pub squares: u64,
}

impl Moments {
    fn add(&mut self, value: i64) {
        self.merge(Self { sum: value, squares: value.unsigned_abs().pow(2) });
    }

    pub fn without(self, part: Self) -> Self {
        Self { sum: self.sum - part.sum, squares: self.squares.saturating_sub(part.squares) }
    }

    fn merge(&mut self, other: Self) {
        (self.sum, self.squares) = (self.sum + other.sum, self.squares.saturating_add(other.squares));
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    counts: [u64; MOST],
    sums: [i64; MOST],
    /// Of the measure.
    pub moments: Moments,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    pub runs: u64,
    pub variants: Vec<Totals>,
    /// Of the measure's differences, for each pair.
    pub differences: Vec<Moments>,
    /// Of some pairs' differences added together: in all the runs, and for each estimate in the runs that drew it high.
    pub pooled: Moments,
    pub pooled_when_high: Vec<(u64, Moments)>,
    /// Where they are asked for: each variant's own runs, by the variant and the run.
    pub kept: BTreeMap<(usize, u32), Observation>,
}

impl Scores {
    /// Where the measure is an outcome.
    pub fn wins(&self, variant: usize) -> Wins {
        Wins { runs: self.runs, won: self.variants[variant].moments.sum as u64 }
    }

    /// Starts the scores of the next variant, from the same runs as the others'. Gives the measure's value in each.
    pub fn add_variant(&mut self, runs: &[Observation], measure: Measure) -> Vec<i32> {
        let mut totals = Totals::default();
        for run in runs {
            totals.counts[run.outcome] += 1;
            add_up(&mut totals.sums, run.figures.map(i64::from));
            totals.moments.add(run.value(measure).into());
        }
        self.runs = runs.len() as u64;
        self.variants.push(totals);
        runs.iter().map(|run| run.value(measure)).collect()
    }

    /// A pair's difference is its first less its second.
    pub fn add_differences(&mut self, values: &[Vec<i32>], pairs: &[(usize, usize)]) {
        self.make_room(0, pairs.len());
        for (moments, &(one, other)) in self.differences.iter_mut().zip(pairs) {
            values[one].iter().zip(&values[other]).for_each(|(&a, &b)| moments.add(i64::from(a) - i64::from(b)));
        }
    }

    /// `high_draws` has an entry for each run.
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

    pub fn sampled(&self, variant: usize, measures: &Measures) -> Option<Sampled> {
        let totals = self.variants.get(variant)?;
        let mean = |(mean, sum): (&Mean, i64)| {
            let runs = if mean.is_of_wins { totals.counts[0].max(1) } else { self.runs };
            sum as f64 / runs as f64 / mean.per_unit
        };
        Some(measures.sampled(self.runs, totals.counts, measures.means.iter().zip(totals.sums).map(mean)))
    }

    fn make_room(&mut self, variants: usize, pairs: usize) {
        self.variants.resize(variants.max(self.variants.len()), Totals::default());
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
