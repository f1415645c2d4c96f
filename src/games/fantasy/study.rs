//! A route's answers, gathered: exact where that can be had, and ready to be sampled in any case.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    exact::{self, Solution, Unsolved},
    route::Route,
    sampled::Expedition,
    scenario::LuckStrategy,
    tally::{MEASURES, Tally},
};
use crate::{
    batch::{Batch, Exact},
    text::Vocabulary,
};

/// What `optimal` is played as where it cannot be worked out.
const STAND_IN: LuckStrategy = LuckStrategy::WhenItPays;

pub type Solved = Result<Solution, Unsolved>;

/// A route under one strategy.
#[derive(Clone)]
pub struct Study {
    pub solution: Solved,
    pub expedition: Expedition,
}

/// One strategy's chance of surviving.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Prospect {
    pub strategy: LuckStrategy,
    /// `None` for an `optimal` that cannot be worked out.
    pub survives: Option<f64>,
    pub is_exact: bool,
}

impl Study {
    pub fn new(route: &Arc<Route>, strategy: LuckStrategy, stop: &dyn Fn() -> bool) -> Self {
        let (solution, policies) = match exact::solve(route, strategy, stop) {
            Ok((solution, policies)) => (Ok(solution), (strategy == LuckStrategy::Optimal).then(|| Arc::new(policies))),
            Err(why) => (Err(why), None),
        };
        let played = played_as(strategy, &solution);
        Self { solution, expedition: Expedition { route: route.clone(), strategy: played, policies } }
    }

    /// Only the dice, so with no solving unless the strategy needs it.
    pub fn unsolved(route: &Arc<Route>, stop: &dyn Fn() -> bool) -> Self {
        let strategy = route.scenario.strategy;
        match strategy {
            LuckStrategy::Optimal => Self::new(route, strategy, stop),
            _ => Self {
                solution: Err(Unsolved::Stopped),
                expedition: Expedition { route: route.clone(), strategy, policies: None },
            },
        }
    }

    /// All five strategies. Those that cannot be solved are sampled by `batch`.
    pub fn prospects(&self, batch: Batch, stop: &dyn Fn() -> bool) -> Vec<Prospect> {
        let route = &self.expedition.route;
        let prospect = |&strategy: &LuckStrategy| {
            let is_known = strategy == route.scenario.strategy && self.solution.is_ok();
            let study = if is_known { self.clone() } else { Self::new(route, strategy, stop) };
            let survives = match &study.solution {
                Ok(solution) => Some(solution.survives),
                Err(_) if strategy == LuckStrategy::Optimal => None,
                Err(_) => {
                    let tally = batch.fight_here(&study.expedition, stop);
                    (tally.runs > 0).then(|| tally.wins as f64 / tally.runs as f64)
                }
            };
            Prospect { strategy, survives, is_exact: study.solution.is_ok() }
        };
        LuckStrategy::ALL.iter().map(prospect).collect()
    }
}

fn played_as(strategy: LuckStrategy, solution: &Solved) -> LuckStrategy {
    if strategy == LuckStrategy::Optimal && solution.is_err() { STAND_IN } else { strategy }
}

/// What the user must be told about an answer that is not what they asked for.
pub fn caveat(route: &Route, solution: &Solved) -> Option<String> {
    let why = solution.as_ref().err().filter(|&&why| why != Unsolved::Stopped)?;
    Some(match played_as(route.scenario.strategy, solution) == route.scenario.strategy {
        true => format!("{why}, so the answer is sampled"),
        false => format!("{why}, so the answer is sampled, with \"{STAND_IN}\" in place of \"optimal\""),
    })
}

/// The chance of surviving for each Skill that was rolled: exact if it can be, and otherwise from `tally`.
pub fn by_skill(solution: &Solved, tally: &Tally) -> BTreeMap<u32, f64> {
    let sampled = || tally.by_skill.iter().map(|(&skill, &(wins, runs))| (skill, wins as f64 / runs as f64)).collect();
    solution.as_ref().map_or_else(|_| sampled(), |solution| solution.by_skill.clone())
}

impl Solution {
    pub fn report(&self) -> Exact {
        let over_wins = |chances: &BTreeMap<u32, f64>| {
            let total: f64 = chances.iter().map(|(&value, chance)| f64::from(value) * chance).sum();
            if self.survives > 0.0 { total / self.survives } else { 0.0 }
        };
        let means = [self.rounds, over_wins(&self.stamina_left), over_wins(&self.luck_left)];
        MEASURES.exact([self.survives, 1.0 - self.survives], means)
    }
}
