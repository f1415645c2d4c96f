//! A route under one use of Luck: solved where it can be, and ready to be sampled in any case.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{exact::*, *};
use crate::{
    batch::{Batch, Stop},
    game::Solved,
    text::Vocabulary,
};

/// What `optimal` is played as in the trial runs that find how long a route takes. No answer comes from those.
const STAND_IN: LuckStrategy = LuckStrategy::WhenItPays;

/// The most states, for each hero, that are solved only to set beside the route's own strategy.
const QUICK: u64 = 4_000_000;
/// The same for a route with a pack, targets or an ally, whose states are more and each quicker.
const QUICK_WITH_CHOICES: u64 = 40_000_000;

/// One strategy's chance of surviving.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Prospect {
    pub strategy: LuckStrategy,
    /// `None` for an `optimal` that cannot be worked out.
    pub survives: Option<f64>,
    pub is_exact: bool,
}

impl LuckStrategy {
    pub fn most_states(self) -> u64 {
        if self == Self::Optimal { MOST_STATES_OF_ALL_HEROES } else { MOST_STATES }
    }

    pub fn solve(self, route: &Route, stop: Stop) -> Solved<Solution> {
        match exact::solve(route, self, self.most_states(), stop) {
            Ok(solution) => Solved::Exactly(solution),
            Err(Unsolved::Stopped) => Solved::NotTried,
            Err(why) => Solved::Refused(why.to_string()),
        }
    }

    pub fn expedition(self, route: &Arc<Route>, solved: &Solved<Solution>) -> Expedition {
        let courses = solved.exactly().filter(|_| self == Self::Optimal).map(|solution| solution.courses.clone());
        let strategy = if self == Self::Optimal && courses.is_none() { STAND_IN } else { self };
        Expedition { route: route.clone(), strategy, courses }
    }
}

/// All five strategies. `solved` is of the route's own, and those that cannot quickly be solved are sampled by `batch`.
pub fn prospects(route: &Arc<Route>, solved: &Solved<Solution>, batch: Batch, stop: Stop) -> Vec<Prospect> {
    // Long runs are shared out, so that all five take no longer than the odds did.
    let share = if route.usual_runs() < DEFAULT_RUNS { route.usual_runs() / 4 } else { DEFAULT_RUNS };
    let batch = Batch { runs: batch.runs.min(share), ..batch };
    let has_choices = |stage: &Stage| matches!(stage, Stage::Rest) || stage.fight().is_some_and(Fight::is_open);
    let most =
        if route.stages.iter().any(has_choices) { QUICK_WITH_CHOICES } else { QUICK } * route.heroes.len() as u64;
    let prospect = |&strategy: &LuckStrategy| {
        let known = solved.exactly().filter(|_| strategy == route.scenario.strategy).map(|solution| solution.survives);
        let exact = known.or_else(|| Some(exact::solve(route, strategy, most.min(MOST_STATES), stop).ok()?.survives));
        let sample = || {
            let tally = batch.fight_here(&strategy.expedition(route, &Solved::NotTried), stop);
            (tally.runs > 0).then(|| tally.wins as f64 / tally.runs as f64)
        };
        let survives = exact.or_else(|| (strategy != LuckStrategy::Optimal).then(sample)?);
        Prospect { strategy, survives, is_exact: exact.is_some() }
    };
    LuckStrategy::ALL.iter().map(prospect).collect()
}
