//! Exact odds: the chance of every board is pushed forward through the rules until all of it has reached an end.
//!
//! Only sums, products and quotients are used, in a fixed order, so the result has the same bits everywhere.

mod armies;
mod budget;
mod flow;
mod hits;
mod spread;

use std::collections::BTreeMap;

pub use budget::{Budget, Unsolved};
pub use flow::solve_wave;

use super::{distribution::*, plan::Plan, units::*};

/// About how much chance a wave may drop in all. Any more, and a large battle's mean loss is off in the ninth place.
pub const TOLERANCE: f64 = 1e-12;
/// A single chance that is too small to matter in any battle.
const NEGLIGIBLE: f64 = 1e-18;

/// What entering one ending in the distribution costs, in the budget's steps.
const STEPS_AN_ENDING: usize = 1200;

pub fn solve(plan: &Plan, stop: &dyn Fn() -> bool) -> Result<OutcomeDistribution, Unsolved> {
    let mut budget = Budget::for_plan(plan, stop)?;
    let mut distribution = OutcomeDistribution::default();
    let mut undecided = BTreeMap::from([(Ending::before_any_wave(plan), 1.0)]);
    for (number, wave) in plan.waves.iter().enumerate() {
        // A wave goes the same way against the same defenders, whatever came before it.
        let mut by_defenders = BTreeMap::<_, Vec<_>>::new();
        for (before, chance) in std::mem::take(&mut undecided) {
            by_defenders.entry(before.survivors[Side::Defender]).or_default().push((before, chance));
        }
        for (defenders, befores) in by_defenders {
            let ends = solve_wave(wave, defenders, TOLERANCE, &mut budget)?;
            for (before, reached) in befores {
                distribution.enter_rounds(reached * ends.rounds);
                for (board, chance) in ends.boards.iter().filter(|(_, chance)| reached * chance > NEGLIGIBLE) {
                    budget.spend(STEPS_AN_ENDING)?;
                    let after = before.then(plan, number, board);
                    distribution.enter(plan, number, &before, &after, reached * chance);
                    if !after.is_final(plan, number) {
                        *undecided.entry(after).or_default() += reached * chance;
                    }
                }
            }
        }
    }
    Ok(distribution)
}
