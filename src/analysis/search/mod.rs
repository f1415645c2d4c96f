//! Searches for one side's best plan, and ranks the upgrades that it could get next.
//!
//! To avoid selection bias, every reported estimate comes from fresh runs, made after the choice that it describes.

mod plan;
mod race;
mod report;
#[cfg(test)]
mod tests;
mod upgrades;

use crate::{
    batch::{ALPHA, CriticalValue, Estimate, Scores},
    catalog::Checked,
    game::Game,
};
pub use plan::{PlanAdvice, plan};
pub use upgrades::{UpgradeRanking, upgrades};

/// The smallest budget, in battles. With fewer, not even one change could be raced and confirmed.
pub const MIN_SEARCH_BUDGET: u32 = 50;

/// Writes a scenario as text and parses it, so that whatever is advised can be saved. `None` if it is invalid.
fn checked<G: Game>(written: &G::Written) -> Option<Checked<G>> {
    written.to_string().parse().ok()
}

/// A variant's probability of winning.
fn chance(scores: &Scores, variant: usize) -> Estimate {
    scores.measured(variant).chance
}

/// One pair's difference in the probability of winning, with Bonferroni's correction for `claims` intervals.
fn difference(scores: &Scores, pair: usize, claims: usize) -> Estimate {
    let Estimate { p, low, high } =
        CriticalValue::bonferroni(ALPHA, claims).paired_interval(scores.difference(pair), scores.runs);
    Estimate { p, low: low.max(-1.0), high: high.min(1.0) }
}
