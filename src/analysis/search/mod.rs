//! "What should we do?": a search over one side's plans, and over what it could get next.
//!
//! Runs that pick something never measure it. Each figure that is reported comes from runs fought after the choice.

mod plan;
mod race;
mod report;
#[cfg(test)]
mod tests;
mod upgrades;

pub use plan::{Counsel, plan};
pub use upgrades::{Ranking, upgrades};

use crate::{
    batch::{Chance, Confidence, Estimate, RISK, Scores},
    catalog::Checked,
    game::Game,
};

/// With fewer battles, not even one change could be raced and confirmed.
pub const LEAST_BUDGET: u32 = 50;

/// `None` if it cannot be fought. It goes through its text, so that whatever is advised can be saved.
fn checked<G: Game>(written: &G::Written) -> Option<Checked<G>> {
    written.to_string().parse().ok()
}

fn chance(scores: &Scores, variant: usize) -> Estimate {
    let Chance { p, low, high, .. } = scores.wins(variant).chance();
    Estimate { p, low, high }
}

/// Of one pair's difference, as one of so many `claims` that hold together.
fn difference(scores: &Scores, pair: usize, claims: usize) -> Estimate {
    let Estimate { p, low, high } = Confidence::shared(RISK, claims).interval(scores.differences[pair], scores.runs);
    Estimate { p, low: low.max(-1.0), high: high.min(1.0) }
}
