//! Searches for one side's best plan, and ranks the upgrades that it could get next.
//!
//! To avoid selection bias, every reported estimate comes from fresh runs, made after the choice that it describes.

mod advice;
mod effects;
mod experiment;
mod plan;
mod report;
#[cfg(test)]
mod tests;
mod upgrades;

use crate::{
    analysis::study::{BatchExecutor, RunBudget},
    batch::Measure,
    catalog::{Checked, Scenario},
    game::Game,
};
pub use advice::PlanAdvice;
pub use plan::plan;
pub use upgrades::{UpgradeRanking, upgrades};

/// The smallest budget, in battles. With fewer, not even one change could be picked and confirmed.
pub const MIN_SEARCH_BUDGET: u32 = 50;
/// The first side's win.
const WIN: Measure = Measure::Outcome(0);
/// The battles that are fought first, to learn how much work one is.
const PILOT_BATTLES: u32 = 4;
/// The default budget, in fighter-steps. Two cores fight it in under 10 s.
const USUAL_WORK: u64 = 60_000_000;
/// The default budget is raised to the first of these numbers of battles, and cut to the second.
const USUAL_BATTLES: (u64, u64) = (2000, 12_000);
/// It is never raised past this many fighter-steps, which two cores fight in about two minutes.
const MOST_WORK: u64 = 1_400_000_000;

/// Writes a scenario as text and parses it, so that whatever is advised can be saved. `None` if it is invalid.
fn checked<G: Game>(written: &G::Written) -> Option<Checked<G>> {
    written.to_string().parse().ok()
}

/// A budget of that many battles, or by default of as many as a usual amount of work pays for.
async fn run_budget<V: BatchExecutor>(executor: V, scenario: Scenario, battles: Option<u32>) -> RunBudget<V> {
    let mut budget = RunBudget::new(executor, scenario.header().seed, battles.unwrap_or(PILOT_BATTLES));
    if battles.is_none() {
        budget.trial("Sizing up the battle", vec![scenario], 1, PILOT_BATTLES.into()).await;
        let work = (budget.fighter_steps / u64::from(PILOT_BATTLES)).max(1);
        let usual = (USUAL_WORK / work).clamp(USUAL_BATTLES.0, USUAL_BATTLES.1);
        budget.total = usual.min(MOST_WORK / work).max(MIN_SEARCH_BUDGET.into());
    }
    budget
}
