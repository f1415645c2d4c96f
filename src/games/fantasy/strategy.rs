//! Solves or samples a route under a Luck strategy, and compares the strategies.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    choices::RouteSampler,
    exact::{self, MAX_OPTIMAL_STATES, MAX_STATES, Solution, SolveError},
    route::Route,
    rules::{Fight, Stage},
    scenario::{DEFAULT_RUNS, LuckStrategy},
};
use crate::{
    batch::{Batch, Stop},
    game::Solved,
    text::Vocabulary,
};

/// Replaces an unsolved `optimal` in the trial runs that estimate a route's length. No reported odds come from it.
const TRIAL_STRATEGY: LuckStrategy = LuckStrategy::WhenItPays;

/// The limit on states per hero when a strategy is solved only for comparison with the route's own.
const MAX_COMPARISON_STATES: u64 = 4_000_000;
/// The comparison's limit for a route with a pack, targets or an ally, which has more states, each quicker to solve.
const MAX_COMPARISON_STATES_WITH_CHOICES: u64 = 40_000_000;

/// One strategy's chance of surviving.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct StrategyOdds {
    pub strategy: LuckStrategy,
    /// `None` for an `optimal` that cannot be worked out.
    pub survives: Option<f64>,
    pub is_exact: bool,
}

impl LuckStrategy {
    pub fn most_states(self) -> u64 {
        if self == Self::Optimal { MAX_OPTIMAL_STATES } else { MAX_STATES }
    }

    pub fn solve(self, route: &Route, stop: Stop) -> Solved<Solution> {
        match exact::solve(route, self, self.most_states(), stop) {
            Ok(solution) => Solved::Exactly(solution),
            Err(SolveError::Stopped) => Solved::NotTried,
            Err(why) => Solved::Refused(why.to_string()),
        }
    }

    pub fn expedition(self, route: &Arc<Route>, solved: &Solved<Solution>) -> RouteSampler {
        let policies = solved.exactly().filter(|_| self == Self::Optimal).map(|solution| solution.policies.clone());
        let strategy = if self == Self::Optimal && policies.is_none() { TRIAL_STRATEGY } else { self };
        RouteSampler { route: route.clone(), strategy, policies }
    }
}

/// The odds under every strategy. `solved` is for the route's own. Any that is slow to solve is sampled with `batch`.
pub fn prospects(route: &Arc<Route>, solved: &Solved<Solution>, batch: Batch, stop: Stop) -> Vec<StrategyOdds> {
    // On a long route, divide the runs among the strategies, so that together they take no longer than the main odds.
    let share = if route.usual_runs() < DEFAULT_RUNS { route.usual_runs() / 4 } else { DEFAULT_RUNS };
    let batch = Batch { runs: batch.runs.min(share), ..batch };
    let has_choices =
        |stage: &Stage| matches!(stage, Stage::Rest) || stage.fight().is_some_and(Fight::can_wound_any_foe);
    let most =
        if route.stages.iter().any(has_choices) { MAX_COMPARISON_STATES_WITH_CHOICES } else { MAX_COMPARISON_STATES }
            * route.heroes.len() as u64;
    let prospect = |&strategy: &LuckStrategy| {
        let known = solved.exactly().filter(|_| strategy == route.scenario.strategy).map(|solution| solution.survives);
        let exact = known.or_else(|| Some(exact::solve(route, strategy, most.min(MAX_STATES), stop).ok()?.survives));
        let sample = || {
            let tally = batch.fight_on_this_thread(&strategy.expedition(route, &Solved::NotTried), stop);
            (tally.runs > 0).then(|| tally.wins as f64 / tally.runs as f64)
        };
        let survives = exact.or_else(|| (strategy != LuckStrategy::Optimal).then(sample)?);
        StrategyOdds { strategy, survives, is_exact: exact.is_some() }
    };
    LuckStrategy::ALL.iter().map(prospect).collect()
}
