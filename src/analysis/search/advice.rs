//! What the plan search answers.

use crate::{batch::Estimate, catalog::Scenario};

/// A level or a gain, measured on fresh runs.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Figures {
    pub chance: Estimate,
    /// The score's margin, in a game that is judged by it.
    pub margin: Option<Estimate>,
}

impl Figures {
    /// Whether this gain is clear: in the margin if there is one, and then not at a clear cost in the chance.
    pub fn is_clear(self) -> bool {
        self.deciding().low > 0.0 && self.chance.high > 0.0
    }

    /// The figure that plans are judged by.
    pub fn deciding(self) -> Estimate {
        self.margin.unwrap_or(self.chance)
    }
}

/// One thing for the commander to say.
#[derive(Debug, Clone, PartialEq)]
pub struct Sentence {
    pub words: String,
    /// What it adds, on average over plans with and without each of the others. `None` if it was not measured.
    pub worth: Option<Figures>,
    /// For a sentence about several people: each one's part in it.
    pub parts: Vec<Sentence>,
}

/// A plan proposed to the user, with its measured effect.
#[derive(Debug, Clone)]
pub struct Proposal {
    pub scenario: Scenario,
    pub changes: Vec<Sentence>,
    /// How it does. `None` if the search was stopped before measuring it.
    pub result: Option<Figures>,
    /// Its gain over the user's own plan, if that was measured.
    pub gain: Option<Figures>,
}

/// The enemy that a plan does worst against.
#[derive(Debug, Clone)]
pub struct Fear {
    /// The enemy's tactic, as a statement.
    pub tactic: String,
    /// How the advised plan does against it.
    pub result: Figures,
    /// What to do about it. Its worth is against that enemy, and is `None` if no order was found that helps.
    pub answer: Sentence,
}

/// The result of the plan search.
#[derive(Debug, Clone)]
pub struct PlanAdvice {
    /// How the user's own plan does, if it was measured.
    pub baseline: Option<Figures>,
    /// With no changes, the advice is to keep the plan as it is.
    pub advised: Proposal,
    /// The best plan found, if it measured better than the user's own, but not clearly so.
    pub runner_up: Option<Proposal>,
    pub fear: Option<Fear>,
    pub plans_tried: usize,
    pub battles: u64,
    /// The number of runs behind the baseline's and the proposals' estimates.
    pub fresh_runs: u64,
    pub is_partial: bool,
}

impl PlanAdvice {
    /// The advised plan and any runner-up, in the order that the report's buttons number them.
    pub fn offers(&self) -> impl Iterator<Item = &Proposal> {
        [&self.advised].into_iter().chain(&self.runner_up)
    }
}
