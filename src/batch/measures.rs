//! The outcomes and averages that a game reports, by name.

use serde::{Deserialize, Serialize};

use super::{Chance, Exact, Sampled};

/// What a game reports.
#[derive(Debug)]
pub struct Measures {
    /// The best for the user's own side comes first.
    pub outcomes: &'static [&'static str],
    /// How many of them are wins for that side.
    pub wins: usize,
    /// The word that starts the other side's statements.
    pub opponent: &'static str,
    pub means: &'static [Mean],
}

#[derive(Debug, Clone, Copy)]
pub struct Mean {
    pub name: &'static str,
    /// Runs report whole numbers, so that sums are exact. This many make one of the mean's own unit.
    pub per_unit: f64,
    /// For the user's own side.
    pub is_better_high: bool,
    /// Only runs that end in the first outcome have it; the others report 0.
    pub is_of_wins: bool,
}

impl Mean {
    pub const fn high(name: &'static str) -> Self {
        Self { name, per_unit: 1.0, is_better_high: true, is_of_wins: false }
    }

    pub const fn low(name: &'static str) -> Self {
        Self { is_better_high: false, ..Self::high(name) }
    }

    /// What a difference is multiplied by to make it a gain.
    pub fn sign(self) -> f64 {
        if self.is_better_high { 1.0 } else { -1.0 }
    }
}

/// What variants are compared by: a place in one of the two lists of [`Measures`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    Outcome(usize),
    Mean(usize),
}

impl Measures {
    pub fn all(&self) -> impl Iterator<Item = Measure> {
        (0..self.outcomes.len()).map(Measure::Outcome).chain((0..self.means.len()).map(Measure::Mean))
    }

    pub fn name(&self, measure: Measure) -> &'static str {
        match measure {
            Measure::Outcome(place) => self.outcomes[place],
            Measure::Mean(place) => self.means[place].name,
        }
    }

    /// An outcome is treated as the mean of 1 when it happens and 0 when it does not.
    pub fn as_mean(&self, measure: Measure) -> Mean {
        match measure {
            Measure::Outcome(place) => Mean::high(self.outcomes[place]),
            Measure::Mean(place) => self.means[place],
        }
    }

    /// Names figures that are in this order.
    pub fn sampled(
        &self,
        runs: u64,
        counts: impl IntoIterator<Item = u64>,
        means: impl IntoIterator<Item = f64>,
    ) -> Sampled {
        let chances = counts.into_iter().map(|count| Chance::wilson(count, runs));
        Sampled { runs, outcomes: self.outcomes.iter().copied().zip(chances).collect(), means: self.named(means) }
    }

    pub fn exact(&self, chances: impl IntoIterator<Item = f64>, means: impl IntoIterator<Item = f64>) -> Exact {
        Exact { outcomes: self.outcomes.iter().copied().zip(chances).collect(), means: self.named(means) }
    }

    fn named(&self, means: impl IntoIterator<Item = f64>) -> Vec<(&'static str, f64)> {
        self.means.iter().map(|mean| mean.name).zip(means).collect()
    }
}
