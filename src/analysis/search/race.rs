//! Successive halving: all the entrants fight the same runs, the worse half drop out, and the rest fight on.

use crate::{
    analysis::study::{BatchExecutor, RunBudget},
    batch::Sampled,
    catalog::Scenario,
};

/// The fewest runs per entrant in the first round. With fewer, elimination would be mostly chance.
const MIN_RUNS_EACH: u64 = 6;

fn rounds(entrants: usize) -> u64 {
    entrants.next_power_of_two().ilog2().into()
}

/// The most entrants that a race of `battles` battles can take, and at least 2.
pub fn max_entrants(battles: u64) -> usize {
    (2..1000).take_while(|&entrants| entrants as u64 * rounds(entrants) * MIN_RUNS_EACH <= battles).last().unwrap_or(2)
}

/// Returns the entrants' indices, from the highest `plan_score` down. Ties go to the earlier entrant.
pub async fn race<V: BatchExecutor>(
    run_budget: &mut RunBudget<V>,
    title: &'static str,
    entrants: &[Scenario],
    battles: u64,
    plan_score: impl Fn(&Sampled) -> f64,
) -> Vec<usize> {
    let (mut order, mut totals, mut left) =
        (Vec::from_iter(0..entrants.len()), vec![0.0; entrants.len()], entrants.len());
    while left > 1 {
        let field = order[..left].iter().map(|&entrant| entrants[entrant].clone()).collect();
        let scores = run_budget.fight(title, field, Vec::new(), battles / rounds(entrants.len())).await;
        for (variant, &entrant) in order[..left].iter().enumerate() {
            let sampled = scores.sampled(variant, &entrants[entrant].game().measures);
            totals[entrant] += sampled.map_or(0.0, |sampled| plan_score(&sampled) * scores.runs as f64);
        }
        order[..left].sort_by(|&a, &b| totals[b].total_cmp(&totals[a]).then(a.cmp(&b)));
        left = left.div_ceil(2);
    }
    order
}
