//! The answer to "who wins, and how likely?".

use serde::Serialize;

use crate::batch::{Estimate, Estimated, Exact, Sampled};

/// The result of fighting a scenario many times, of solving it, or of both.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// The game's name, as the `game` statement spells it.
    pub game: &'static str,
    /// The scenario's seed.
    pub seed: u32,
    /// The chances and averages, if the scenario was solved.
    pub exact: Option<Exact>,
    /// The plain counts and averages, if battles were sampled.
    pub sampled: Option<Sampled>,
    /// The best estimate of each chance from those battles. It is `None` for the dice games.
    pub estimate: Option<Estimated>,
    /// Results by squad, kit and fighter. It is empty for the dice games.
    pub breakdown: Breakdown,
    /// The result in one sentence.
    pub verdict: String,
    /// Why the answer is not all that was asked for, if it is not.
    pub caveat: Option<String>,
}

impl Odds {
    /// Each outcome's chance as the sampled battles give it, with their luck taken out if the game can do that.
    pub(crate) fn estimates(&self) -> Vec<(&'static str, Estimate)> {
        let counted =
            self.sampled.iter().flat_map(|sampled| &sampled.outcomes).map(|&(name, chance)| (name, chance.into()));
        self.estimate.as_ref().map_or_else(|| counted.collect(), |estimate| estimate.outcomes.clone())
    }

    /// The mean with this name: exact if it is known, and otherwise sampled.
    pub(crate) fn mean(&self, name: &str) -> Option<f64> {
        self.exact.as_ref().and_then(|exact| exact.mean(name)).or_else(|| self.sampled.as_ref()?.mean(name))
    }
}

/// How a group of fighters did, averaged per fighter and per battle.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Performance {
    /// The side's name, such as `gold`.
    pub side: &'static str,
    /// The name of the squad, the kit or the fighter.
    pub name: String,
    /// The number of fighters in the group.
    pub size: usize,
    /// The fraction of the group still standing at the end.
    pub survives: f64,
    /// Hits scored per fighter.
    pub hits: f64,
    /// Enemies downed per fighter.
    pub kills: f64,
    /// Times downed per fighter. With healing or respawn, it can be more than 1.
    pub falls: f64,
}

/// A batch's results by squad, by kit and by named fighter.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Breakdown {
    /// Every squad, as it took the field.
    pub squads: Vec<Performance>,
    /// Every kit that a side fields.
    pub kits: Vec<Performance>,
    /// Every fighter who has a name.
    pub fighters: Vec<Performance>,
}

/// A row in the sheet of odds: its kind, side, name and measure, then a value and perhaps its interval.
///
/// It has one figure a row, so that every game's sheet has the same columns.
pub fn figure(labels: [&str; 4], values: &[f64]) -> Vec<String> {
    let values = (0..3).map(|column| values.get(column).map(f64::to_string).unwrap_or_default());
    labels.into_iter().map(str::to_owned).chain(values).collect()
}
