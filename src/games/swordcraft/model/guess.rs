//! Estimates as ranges, and the figures that one run draws from them.

use enum_map::{Enum, EnumMap};

use super::{Assumption, EstimateRange, TuningParam};
use crate::{dice::Dice, text::Vocabulary};

/// Any model parameter that is drawn from a range.
#[derive(Debug, Clone, Copy, PartialEq, Enum)]
pub enum Estimate {
    Assumable(Assumption),
    Tuned(TuningParam),
}

impl Estimate {
    pub fn name(self) -> String {
        match self {
            Self::Assumable(assumption) => assumption.name().into(),
            Self::Tuned(param) => param.name(),
        }
    }

    pub fn unit(self) -> &'static str {
        match self {
            Self::Assumable(assumption) => assumption.unit().symbol(),
            Self::Tuned(param) => param.unit(),
        }
    }

    pub fn with_unit(self, figure: f32) -> String {
        match self.unit() {
            "%" => format!("{figure}%"),
            unit @ ("m" | "s" | "m/s") => format!("{figure} {unit}"),
            _ => figure.to_string(),
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Assumable(assumption) => assumption.meaning(),
            Self::Tuned(param) => param.meaning(),
        }
    }
}

/// Where in its range each estimate falls in one run, from -1 to 1. Pinned estimates are drawn too, so that variants of
/// a scenario share the same draws.
pub fn draws(mut dice: Dice) -> EnumMap<Estimate, f32> {
    EnumMap::from_fn(|_| dice.between(0.0, 1.0) - dice.between(0.0, 1.0))
}

/// A scenario's overrides of the estimates.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Assumptions {
    pub given: EnumMap<Assumption, Option<EstimateRange>>,
    /// Set by `estimates middle`: every estimate that is not given is fixed at its middle value.
    pub pins_the_rest: bool,
}

impl Assumptions {
    pub fn assume(&mut self, assumption: Assumption, guess: EstimateRange) {
        self.given[assumption] = Some(guess);
    }

    pub fn guess(&self, estimate: Estimate) -> EstimateRange {
        let (given, usual) = match estimate {
            Estimate::Assumable(assumption) => (self.given[assumption], assumption.guess()),
            Estimate::Tuned(param) => (None, param.guess()),
        };
        given.unwrap_or(if self.pins_the_rest { EstimateRange::exactly(usual.middle) } else { usual })
    }

    pub fn all(&self) -> EnumMap<Estimate, EstimateRange> {
        EnumMap::from_fn(|estimate| self.guess(estimate))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::RunId;

    #[test]
    fn every_estimate_is_explained_and_has_its_middle_in_its_range() {
        for (estimate, EstimateRange { middle, low, high }) in Assumptions::default().all() {
            assert!(low < high && (low..=high).contains(&middle), "{estimate:?}");
            assert!(!estimate.unit().is_empty() && !estimate.meaning().is_empty(), "{estimate:?}");
        }
    }

    #[test]
    fn half_of_the_draws_fall_on_each_side_of_the_middle_and_none_outside() {
        let (wait, guess) = (Estimate::Assumable(Assumption::WaitTime), Assumption::WaitTime.guess());
        let drawn: Vec<_> = (1..=4000).map(|run| guess.at(draws(Dice::new(RunId { seed: 1, run }, 0))[wait])).collect();
        assert!(drawn.iter().all(|seconds| (6.0..=20.0).contains(seconds)));
        assert!((1880..2120).contains(&drawn.iter().filter(|&&seconds| seconds < 10.0).count()));
        assert!(drawn.iter().any(|&seconds| seconds < 6.5) && drawn.iter().any(|&seconds| seconds > 19.0));
    }
}
