//! The answer to "who wins, and how likely?".

use super::Scenario;
use crate::{
    batch::Sampled,
    swordcraft::{
        report::{self, Breakdown},
        scenario::GameName,
        tally::Tally,
    },
    text::Vocabulary,
};

/// The result of fighting a scenario many times.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// As the `game` statement spells it.
    pub game: &'static str,
    /// The scenario's seed.
    pub seed: u32,
    /// The chances and averages, if battles were sampled.
    pub sampled: Option<Sampled>,
    /// Who did what.
    pub breakdown: Breakdown,
    /// The result in one sentence.
    pub verdict: String,
}

impl Odds {
    pub(crate) fn new(scenario: &Scenario, tally: &Tally) -> Self {
        let muster = &scenario.muster;
        Self {
            game: GameName::Swordcraft.name(),
            seed: muster.scenario.header.seed,
            sampled: (tally.runs > 0).then(|| report::sampled(muster, tally)),
            breakdown: report::breakdown(muster, tally),
            verdict: report::verdict(tally),
        }
    }
}
