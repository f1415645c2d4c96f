//! The exact solver. A battle is a Markov chain over boards, and probability is pushed forward through the rules until
//! all of it has reached a final board.
//!
//! Only sums, products and quotients are used, in a fixed order, so the result has the same bits everywhere.

mod armies;
mod block;
mod boards;
mod budget;
mod casualties;
mod ends;
mod families;
mod flow;
mod grid;
mod hit_table;
mod hits;
mod opening;
mod raid;
mod retreat;
mod spread;
mod volleys;

use std::collections::BTreeMap;

use enum_map::EnumMap;

use self::flow::solve_wave;
use super::{
    distribution::OutcomeDistribution,
    ending::{DAMAGE, Ending},
    plan::Plan,
    rules::{Board, Outcome},
};
pub use budget::{SharedBudget, Unsolved, WorkBudget};
pub use retreat::{SolvedRetreat, retreat_policies};

/// Roughly the total probability that solving a wave may discard. With more, a large battle's mean loss is wrong in the
/// ninth decimal place.
pub const TOLERANCE: f64 = 1e-12;
/// A single probability below this is discarded in any battle.
const NEGLIGIBLE: f64 = 1e-18;

/// The budget steps charged for recording one ending in the distribution.
const STEPS_PER_ENDING: usize = 1200;

/// The full distribution of the plan's results. Any choices that the plan leaves to the solver must have been settled.
pub fn solve(plan: &Plan, budget: &mut WorkBudget) -> Result<OutcomeDistribution, Unsolved> {
    if plan.is_a_raid() {
        return raid::solve(plan, budget);
    }
    let mut distribution = OutcomeDistribution::default();
    // A wave goes the same way against the same defenders, whatever came before it.
    let mut waiting = BTreeMap::from([(plan.first(), BTreeMap::from([(Ending::before_any_wave(plan), 1.0)]))]);
    let mut count = 1;
    while let Some((fight, befores)) = waiting.pop_first() {
        let mut enter = |board: &Board, chance: f64, budget: &mut WorkBudget| {
            for (before, reached) in befores.iter().filter(|&(_, reached)| reached * chance > NEGLIGIBLE) {
                budget.spend(STEPS_PER_ENDING)?;
                let after = before.then(plan, fight, board);
                distribution.enter(plan, fight, before, &after, reached * chance);
                if let Some(next) = after.next {
                    let sum = waiting.entry(next).or_default().entry(after).or_insert_with(|| {
                        count += 1;
                        0.0
                    });
                    *sum += reached * chance;
                }
            }
            budget.allow(2 * count * size_of::<Ending>())
        };
        let rounds = solve_wave(&plan.waves[fight.wave], fight.defenders, TOLERANCE, budget, &mut enter)?;
        distribution.enter_rounds(rounds * befores.values().sum::<f64>());
        count -= befores.len();
    }
    Ok(distribution)
}

/// The summary by which a search ranks plans: the outcomes' chances, the mean IPC swing and a raid's mean damage.
#[derive(Debug, Clone, Copy, Default)]
pub struct PlanScore {
    pub chances: EnumMap<Outcome, f64>,
    pub swing: f64,
    pub damage: f64,
    /// The probability that was discarded, which is the most that any of `chances` can be out by.
    pub discarded: f64,
}

/// Scores a plan, discarding about `tolerance` of the probability. It is quicker than [`solve`] because it does not
/// track how each battle was reached.
pub fn score(plan: &Plan, tolerance: f64, budget: &mut WorkBudget) -> Result<PlanScore, Unsolved> {
    if plan.is_a_raid() {
        let all = solve(plan, budget)?;
        let chances = EnumMap::from_fn(|outcome| all.chance(outcome));
        return Ok(PlanScore { chances, swing: all.mean("swing"), damage: all.mean(DAMAGE), discarded: 0.0 });
    }
    let (mut score, mut total, mut waiting) = (PlanScore::default(), 0.0, BTreeMap::from([(plan.first(), 1.0)]));
    while let Some((fight, reached)) = waiting.pop_first() {
        let wave = &plan.waves[fight.wave];
        let (at_first, tolerance) = (wave.lead(&plan.board(fight)), (tolerance / reached).min(tolerance.max(1e-3)));
        solve_wave(wave, fight.defenders, tolerance, budget, &mut |board, chance, _| {
            let chance = reached * chance;
            score.swing += chance * (wave.lead(board) - at_first);
            if let Some(next) = plan.next_fight(fight.wave, board) {
                *waiting.entry(next).or_default() += chance;
            } else {
                score.chances[plan.outcome(fight, board)] += chance;
                total += chance;
            }
            Ok(())
        })?;
    }
    Ok(PlanScore { chances: score.chances.map(|_, chance| chance / total), discarded: (1.0 - total).max(0.0), ..score })
}
