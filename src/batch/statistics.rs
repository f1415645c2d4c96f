//! Proportions with Wilson intervals, and the public summaries of sampled and exact results.

use serde::Serialize;

use super::{Estimate, Products, inference::Z_95};

/// How often something happened, with its 95% Wilson interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Chance {
    /// The runs in which it happened.
    pub count: u64,
    /// `count` as a share of all runs.
    pub p: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Chance {
    pub(crate) fn wilson(count: u64, runs: u64) -> Self {
        let Estimate { p, low, high } = Estimate::wilson(count as f64 / runs.max(1) as f64, runs as f64);
        Self { count, p, low, high }
    }
}

impl From<Chance> for Estimate {
    fn from(Chance { p, low, high, .. }: Chance) -> Self {
        Self { p, low, high }
    }
}

impl Estimate {
    /// The chance `p` with the 95% Wilson interval of `n` runs.
    fn wilson(p: f64, n: f64) -> Self {
        if n == 0.0 {
            return Self { p: 0.0, low: 0.0, high: 1.0 };
        }
        let shrinkage = Z_95 * Z_95 / n;
        let centre = (p + shrinkage / 2.0) / (1.0 + shrinkage);
        let half_width = Z_95 * (p * (1.0 - p) / n + shrinkage / (4.0 * n)).sqrt() / (1.0 + shrinkage);
        // Rounding must not leave `p` outside its own interval at 0 and 1.
        Self { p, low: (centre - half_width).clamp(0.0, p), high: (centre + half_width).clamp(p, 1.0) }
    }

    /// The chance of an outcome over `runs` runs, with their luck taken out. The results in `products` are 1 and 0.
    pub(crate) fn of_a_chance(products: &Products, runs: u64) -> Self {
        let adjusted = products.adjusted();
        let p = (adjusted.sum / runs.max(1) as f64).clamp(0.0, 1.0);
        Self::wilson(p, adjusted.effective_runs(products.plain(), runs))
    }
}

/// The chance of winning, and the runs that it was estimated from.
#[derive(Debug, Clone, Copy, Default, Serialize, serde::Deserialize)]
pub struct Measured {
    pub chance: Estimate,
    pub wins: Wins,
}

/// A binomial count: a number of runs, and how many of them were won.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, serde::Deserialize)]
pub struct Wins {
    pub runs: u64,
    pub won: u64,
}

impl Wins {
    /// The count for a single run.
    pub fn of(is_won: bool) -> Self {
        Self { runs: 1, won: is_won.into() }
    }

    pub fn chance(self) -> Chance {
        Chance::wilson(self.won, self.runs)
    }

    pub fn estimate(self) -> Estimate {
        self.chance().into()
    }
}

impl std::ops::AddAssign for Wins {
    fn add_assign(&mut self, more: Self) {
        (self.runs, self.won) = (self.runs + more.runs, self.won + more.won);
    }
}

/// The results of a batch of sampled battles.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sampled {
    /// The battles fought.
    pub runs: u64,
    /// Every outcome of the game, by name.
    #[serde(serialize_with = "as_map")]
    pub outcomes: Vec<(&'static str, Chance)>,
    /// The game's averages, by name.
    #[serde(serialize_with = "as_map")]
    pub means: Vec<(&'static str, f64)>,
}

impl Sampled {
    /// The chance of an outcome such as `gold`.
    pub fn chance(&self, outcome: &str) -> Option<Chance> {
        named(&self.outcomes, outcome)
    }

    /// An average such as `seconds`.
    pub fn mean(&self, name: &str) -> Option<f64> {
        named(&self.means, name)
    }
}

/// The chances from a batch of battles, with the luck that the simulator could see taken out. They are the same as
/// [`Sampled`]'s in the long run, and are tighter.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimated {
    /// Every outcome of the game, by name, with its 95% interval.
    #[serde(serialize_with = "as_map")]
    pub outcomes: Vec<(&'static str, Estimate)>,
}

impl Estimated {
    /// The chance of an outcome such as `gold`.
    pub fn chance(&self, outcome: &str) -> Option<Estimate> {
        named(&self.outcomes, outcome)
    }
}

/// A solver's results, which have no sampling error.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Exact {
    /// The chance of every outcome of the game, by name.
    #[serde(serialize_with = "as_map")]
    pub outcomes: Vec<(&'static str, f64)>,
    /// The game's averages, by name.
    #[serde(serialize_with = "as_map")]
    pub means: Vec<(&'static str, f64)>,
}

impl Exact {
    /// The probability or the mean with this name.
    pub(crate) fn figure(&self, name: &str) -> Option<f64> {
        self.chance(name).or(self.mean(name))
    }

    /// The chance of an outcome such as `hero`.
    pub fn chance(&self, outcome: &str) -> Option<f64> {
        named(&self.outcomes, outcome)
    }

    /// An average such as `rounds`.
    pub fn mean(&self, name: &str) -> Option<f64> {
        named(&self.means, name)
    }
}

fn named<T: Copy>(pairs: &[(&str, T)], wanted: &str) -> Option<T> {
    pairs.iter().find(|(name, _)| *name == wanted).map(|&(_, value)| value)
}

fn as_map<S: serde::Serializer>(pairs: &[(&str, impl Serialize)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_match_worked_values() {
        for (count, runs, low, high) in [(3049, 10_000, 0.2960, 0.3140), (0, 10, 0.0, 0.2775), (10, 10, 0.7225, 1.0)] {
            let chance = Chance::wilson(count, runs);
            assert!((chance.low - low).abs() < 1e-4 && (chance.high - high).abs() < 1e-4, "{chance:?}");
        }
    }
}
