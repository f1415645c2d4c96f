//! The tally for variants that share the same runs: sums for each variant, and for the paired differences.

use serde::{Deserialize, Serialize};

use super::{
    ALPHA, Controls, CriticalValue, Estimate, Mean, Measure, Measured, Measures, Observation, Products, Sampled,
    Sampler, Sums, Tally, Trial, Wins, add_up, measures::MAX_MEASURES,
};
use crate::dice::RunId;

/// In deciding when to stop, a difference's interval counts as this share of its reach: 5 points count as 3.
const DIFFERENCE_REACH: f64 = 0.6;

/// A sampler that can report each run separately, so that its runs can be paired with another variant's.
pub trait ObservableSampler: Sampler {
    /// How many variants get a worker state of their own in each thread. More than 1 pays only if the state caches work
    /// that is specific to a scenario.
    const WORKER_STATES_KEPT: usize = 1;

    /// Writes the results of the runs just simulated to `observed`, whose first element is for run number `first`.
    fn observe(&self, state: &Self::WorkerState, first: u32, observed: &mut [Observation]);

    /// The luck of the run just simulated, and its work in [`Tally::fighter_steps`]. A sampler that gives them must
    /// fight one run at a time.
    fn luck_and_work(&self, _: &Self::WorkerState) -> Option<(Controls, u64)> {
        None
    }

    /// A bit mask of the uncertain estimates that this run draws from the upper half of their ranges.
    fn high_draws(&self, _: RunId) -> u128 {
        0
    }
}

/// The sum and the sum of squares of some integers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Moments {
    pub sum: i64,
    pub squares: u64,
}

impl From<Moments> for Sums {
    fn from(moments: Moments) -> Self {
        Self { sum: moments.sum as f64, squares: moments.squares as f64 }
    }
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
    differences: Vec<Moments>,
    /// For each variant, the regression of the measure on luck. Empty for a game that reports no luck.
    pub regressions: Vec<Products>,
    /// For each pair of variants, their indices and the products of their terms. Empty likewise.
    pub cross_products: Vec<((usize, usize), Products)>,
    /// Whether the measure is an outcome.
    pub is_a_chance: bool,
    pub fighter_steps: u64,
    /// The moments of the pooled difference, which is each run's sum of differences over the pooled pairs.
    pub pooled: Moments,
    /// For each uncertain estimate: the number of runs that drew it high, and their pooled difference's moments.
    pub pooled_when_high: Vec<(u64, Moments)>,
    /// Every battle's own result. Empty unless they were asked for.
    pub kept: Trial,
}

impl Scores {
    /// A variant's chance of the measure, which must be an outcome.
    pub fn measured(&self, variant: usize) -> Measured {
        let wins = Wins { runs: self.runs, won: self.variants[variant].moments.sum as u64 };
        let adjusted = self.regressions.get(variant).map(|products| Estimate::of_a_chance(products, self.runs));
        Measured { chance: adjusted.unwrap_or_else(|| wins.estimate()), wins }
    }

    /// The sums of a variant's measure, with any luck taken out.
    pub fn value(&self, variant: usize) -> Sums {
        self.regressions.get(variant).map_or(self.variants[variant].moments.into(), Products::adjusted)
    }

    /// The sums of a pair's differences, with any luck taken out.
    pub fn difference(&self, pair: usize) -> Sums {
        self.cross_products.get(pair).map_or(self.differences[pair].into(), |&((one, other), ref products)| {
            products.adjusted_difference(&self.regressions[one], &self.regressions[other])
        })
    }

    pub fn pairs(&self) -> usize {
        self.differences.len()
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
        (self.runs, self.is_a_chance) = (runs.len() as u64, matches!(measure, Measure::Outcome(_)));
        self.variants.push(totals);
        runs.iter().map(|run| run.value(measure)).collect()
    }

    /// Adds each pair's differences, first minus second. `values` is indexed by variant, then by run.
    pub fn add_differences(&mut self, values: &[Vec<i32>], pairs: &[(usize, usize)]) {
        self.differences.resize(pairs.len(), Moments::default());
        for (moments, &(one, other)) in self.differences.iter_mut().zip(pairs) {
            values[one].iter().zip(&values[other]).for_each(|(&a, &b)| moments.add(i64::from(a) - i64::from(b)));
        }
    }

    /// Starts the regressions on luck with one run, from each variant's luck and value in it.
    pub fn add_luck(&mut self, run: u32, luck: &[Controls], values: &[Vec<i32>], pairs: &[(usize, usize)]) {
        let terms = |variant: usize| luck[variant].with_result(values[variant][0]);
        let products = |(one, other)| Products::of(run, terms(one), terms(other));
        self.regressions = (0..luck.len()).map(|variant| products((variant, variant))).collect();
        self.cross_products = pairs.iter().map(|&pair| (pair, products(pair))).collect();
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
}

impl Tally for Scores {
    fn runs(&self) -> u64 {
        self.runs
    }

    fn fighter_steps(&self) -> u64 {
        self.fighter_steps
    }

    /// A mean counts as reaching as far as an even chance would, if it were known as well.
    fn reach(&self) -> f64 {
        let of_variant = |variant: usize| match self.is_a_chance {
            true => self.measured(variant).chance.reach(),
            false => {
                self.value(variant).effective_runs(self.variants[variant].moments.into(), self.runs).sqrt().recip()
            }
        };
        let together = CriticalValue::bonferroni(ALPHA, self.pairs());
        let of_pair = |pair| DIFFERENCE_REACH * together.paired_interval(self.difference(pair), self.runs).half_width();
        let pairs = (0..self.pairs()).filter(|_| self.is_a_chance);
        (0..self.variants.len()).map(of_variant).chain(pairs.map(of_pair)).fold(0.0, f64::max)
    }

    fn merge(&mut self, other: Self) {
        if self.runs == 0 {
            return *self = other;
        }
        self.runs += other.runs;
        self.fighter_steps += other.fighter_steps;
        self.regressions.iter_mut().zip(&other.regressions).for_each(|(products, more)| products.merge(more));
        self.cross_products.iter_mut().zip(&other.cross_products).for_each(|(pair, more)| pair.1.merge(&more.1));
        self.kept.0.extend(other.kept.0);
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
