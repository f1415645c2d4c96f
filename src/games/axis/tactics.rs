//! The choices that a scenario may leave to the solver: the smartest order of loss, and when to retreat. Until
//! they are made, a plan uses heuristics.

use std::sync::Arc;

use super::{
    distribution::OutcomeDistribution,
    exact::{self, PlanScore, SolvedRetreat, TOLERANCE, Unsolved, WorkBudget, retreat_policies},
    order::LossPreference,
    plan::Plan,
    rules::Outcome,
    smartest,
    units::Side,
};
use crate::batch::Stop;

impl Plan {
    pub fn leaves_choices(&self) -> bool {
        self.scenario.retreat.needs_solving()
            || self.scenario.loses.values().any(|loses| *loses == LossPreference::SMARTEST)
    }

    /// The exact odds. The first call also makes the open choices, and stores them in [`Plan::settled`].
    pub fn solved(&self, stop: Stop) -> Result<OutcomeDistribution, Unsolved> {
        let mut budget = WorkBudget::for_plan(self, stop)?;
        if self.leaves_choices() && self.settled.get().is_none() {
            let mut plan = smartest::with_orders_found(self, &mut WorkBudget::for_plan(self, stop)?)?;
            if plan.find_retreat_policies(TOLERANCE, &mut WorkBudget::for_plan(self, stop)?) == Err(Unsolved::Stopped) {
                return Err(Unsolved::Stopped);
            }
            self.settled.get_or_init(|| Arc::new(plan));
        }
        if self.guesses_its_retreat() {
            return Err(Unsolved::TooLarge);
        }
        exact::solve(self.settled.get().map_or(self, |settled| settled), &mut budget)
    }

    /// The plan to sample: the one with the solver's choices if they have been made, or else this one.
    pub fn as_settled(self: &Arc<Self>) -> Arc<Self> {
        self.settled.get().unwrap_or(self).clone()
    }

    /// Whether an order to retreat relies on the heuristic, because the solver has no policy for it.
    pub fn guesses_its_retreat(&self) -> bool {
        self.settled.get().map_or(self, |settled| settled).waves[0].retreat.needs_solving()
    }

    /// Replaces each order to retreat that needs the solver with the boards from which it says to retreat.
    pub fn find_retreat_policies(&mut self, tolerance: f64, budget: &mut WorkBudget) -> Result<(), Unsolved> {
        let mut orders = self.waves[0].retreat;
        while let Some(order) = SolvedRetreat::take(&mut orders) {
            let found = retreat_policies(self, order, tolerance, budget)?;
            for (wave, found) in self.waves.iter_mut().zip(found) {
                wave.retreat_policies.extend(SolvedRetreat::take(&mut wave.retreat).map(|_| Arc::new(found)));
            }
        }
        Ok(())
    }

    /// The outcomes that count as success for `side`. The defender only has to survive.
    pub fn goal_outcomes(&self, side: Side) -> Vec<Outcome> {
        if side == Side::Attacker { vec![self.aim()] } else { vec![Outcome::Holds, Outcome::BothSurvive] }
    }
}

impl PlanScore {
    pub fn chance_of(&self, outcomes: &[Outcome]) -> f64 {
        outcomes.iter().map(|&outcome| self.chances[outcome]).sum()
    }

    pub fn swing_to(&self, side: Side) -> f64 {
        if side == Side::Attacker { self.swing } else { -self.swing }
    }
}
