//! The outcomes and averages that a game reports, by name.

use serde::{Deserialize, Serialize};

use super::{Chance, Exact, Sampled};

/// The most outcomes, and the most means, that a game may have.
pub(super) const MAX_MEASURES: usize = 9;

/// The outcomes and the numeric measures that a game reports for each run.
#[derive(Debug)]
pub struct Measures {
    /// The outcomes' names, with the best for the user's side first.
    pub outcomes: &'static [&'static str],
    /// How many of the leading outcomes are wins for the user's side.
    pub wins: usize,
    /// The keyword that starts the opposing side's scenario statements.
    pub opponent: &'static str,
    pub means: &'static [Mean],
}

/// A numeric measure that is averaged over runs, such as a battle's length.
#[derive(Debug, Clone, Copy)]
pub struct Mean {
    pub name: &'static str,
    /// Runs report integers, so that sums are exact. Dividing by this gives the measure's displayed unit.
    pub per_unit: f64,
    /// Whether a higher value is better for the user's side.
    pub is_better_high: bool,
    /// Whether the mean is conditional on the first outcome. Runs with any other outcome report 0.
    pub is_of_wins: bool,
}

impl Mean {
    /// A measure for which higher is better.
    pub const fn high(name: &'static str) -> Self {
        Self { name, per_unit: 1.0, is_better_high: true, is_of_wins: false }
    }

    /// A measure for which lower is better.
    pub const fn low(name: &'static str) -> Self {
        Self { is_better_high: false, ..Self::high(name) }
    }

    /// 1 if higher is better and -1 otherwise, so that a difference times this is a gain.
    pub fn sign(self) -> f64 {
        if self.is_better_high { 1.0 } else { -1.0 }
    }
}

/// The quantity that variants are compared by: an index into the outcomes or the means of [`Measures`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    Outcome(usize),
    Mean(usize),
}

/// One run's outcome and numeric measures, indexed as in its game's [`Measures`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Observation {
    pub outcome: usize,
    pub(super) figures: [i32; MAX_MEASURES],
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

impl Measures {
    pub fn all(&self) -> impl Iterator<Item = Measure> {
        (0..self.outcomes.len()).map(Measure::Outcome).chain((0..self.means.len()).map(Measure::Mean))
    }

    pub fn name(&self, measure: Measure) -> &'static str {
        match measure {
            Measure::Outcome(index) => self.outcomes[index],
            Measure::Mean(index) => self.means[index].name,
        }
    }

    /// An outcome is treated as the mean of 1 when it happens and 0 when it does not.
    pub fn as_mean(&self, measure: Measure) -> Mean {
        match measure {
            Measure::Outcome(index) => Mean::high(self.outcomes[index]),
            Measure::Mean(index) => self.means[index],
        }
    }

    /// Labels outcome counts and means, given in the order of `self`, and adds Wilson intervals.
    pub fn sampled(
        &self,
        runs: u64,
        counts: impl IntoIterator<Item = u64>,
        means: impl IntoIterator<Item = f64>,
    ) -> Sampled {
        let chances = counts.into_iter().map(|count| Chance::wilson(count, runs));
        Sampled { runs, outcomes: self.outcomes.iter().copied().zip(chances).collect(), means: self.named(means) }
    }

    /// Labels a solver's probabilities and means, given in the order of `self`.
    pub fn exact(&self, chances: impl IntoIterator<Item = f64>, means: impl IntoIterator<Item = f64>) -> Exact {
        Exact { outcomes: self.outcomes.iter().copied().zip(chances).collect(), means: self.named(means) }
    }

    fn named(&self, means: impl IntoIterator<Item = f64>) -> Vec<(&'static str, f64)> {
        self.means.iter().map(|mean| mean.name).zip(means).collect()
    }
}
