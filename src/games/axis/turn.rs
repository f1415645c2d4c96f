//! A checked turn: a plan for each battle, and the exact odds of them all.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    check_turn,
    distribution::OutcomeDistribution,
    ending::{DAMAGE, MEASURES},
    exact::{SharedBudget, Unsolved},
    luck::Luck,
    plan::Plan,
    scenario::{Draft, Turn},
};
use crate::{
    batch::{Exact, Mean, Measures, Stop},
    text::{Problem, Problems},
};

/// What is measured of several battles together. A battle is won if it ends as [`Plan::aim`] says.
pub const TURN_MEASURES: Measures = Measures {
    outcomes: &["all_won", "some_won", "none_won"],
    wins: 1,
    opponent: MEASURES.opponent,
    means: &[
        Mean::high(BATTLES_WON),
        Mean::low("attacker_ipc_loss"),
        Mean::high("defender_ipc_loss"),
        Mean::high("swing"),
        Mean::high(DAMAGE),
    ],
};
/// The first of the turn's means. Each of the others is the sum of the battles' means of the same name.
pub const BATTLES_WON: &str = "battles_won";

/// A checked scenario, ready to solve or sample.
#[derive(Debug)]
pub struct TurnPlan {
    pub written: Turn,
    /// One for each of the written battles.
    pub plans: Vec<Arc<Plan>>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TurnOdds {
    pub battles: Vec<OutcomeDistribution>,
    /// `None` unless a battle has a real result.
    pub luck: Option<Luck>,
}

impl TurnPlan {
    pub fn new(draft: Draft) -> Result<(Self, Vec<Problem>), Problems> {
        let (written, warnings) = check_turn::problems(&draft).or(Turn::from(draft))?;
        let plans = written.battles.iter().map(|battle| Arc::new(Plan::unchecked(battle.clone()))).collect();
        Ok((Self { written, plans }, warnings))
    }

    /// The only battle, unless there are several.
    pub fn alone(&self) -> Option<&Arc<Plan>> {
        self.plans.first().filter(|_| !self.written.has_several())
    }

    /// The exact odds, or else why there are none and the index of the first battle that was not solved.
    pub fn solved(&self, stop: Stop) -> Result<TurnOdds, (Unsolved, usize)> {
        let (budget, mut battles, mut failure) = (SharedBudget::new(stop), Vec::new(), None);
        // Once one battle has failed, the rest are solved only for the choices that the dice need.
        for (index, plan) in self.plans.iter().enumerate() {
            match (failure.is_none() || plan.leaves_choices()).then(|| budget.run(|stop| plan.solved(stop))) {
                Some(Ok(distribution)) => battles.push(distribution),
                Some(Err(Unsolved::Stopped)) => return Err((Unsolved::Stopped, index)),
                Some(Err(why)) => failure = failure.or(Some((why, index))),
                None => {}
            }
        }
        failure.map_or_else(|| Ok(TurnOdds { luck: Luck::of(&self.written, &battles, None), battles }), Err)
    }

    /// The chance that each battle is won.
    pub fn chances<'a>(&'a self, battles: &'a [OutcomeDistribution]) -> impl Iterator<Item = f64> + 'a {
        self.plans.iter().zip(battles).map(|(plan, odds)| odds.chance(plan.aim()))
    }

    /// Each of the means in [`TURN_MEASURES`] that means anything in this turn, with its name.
    pub fn means(&self, battles: &[OutcomeDistribution]) -> Vec<(&'static str, f64)> {
        let sum = |name| match name {
            BATTLES_WON => self.chances(battles).sum(),
            _ => battles.iter().map(|odds| odds.mean(name)).sum(),
        };
        TURN_MEASURES
            .means
            .iter()
            .filter(|mean| self.sums_up(mean.name))
            .map(|mean| (mean.name, sum(mean.name)))
            .collect()
    }

    /// Whether any battle has the mean of this name.
    pub fn sums_up(&self, name: &str) -> bool {
        self.plans.iter().any(|plan| plan.has_mean(name))
    }

    /// The battles share no dice, so the chance of winning them all is a product.
    pub fn as_exact(&self, battles: &[OutcomeDistribution]) -> Exact {
        let (all, none) =
            self.chances(battles).fold((1.0, 1.0), |(all, none), won| (all * won, none * (1.0 - won).max(0.0)));
        Exact { means: self.means(battles), ..TURN_MEASURES.exact([all, f64::max(1.0 - all - none, 0.0), none], []) }
    }
}
