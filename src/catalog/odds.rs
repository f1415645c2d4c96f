//! The answer to "who wins, and how likely?".

use crate::{
    batch::{Exact, Sampled},
    games::{
        axis::{self, distribution::OutcomeDistribution, exact::Unsolved, plan::Plan},
        fantasy::{
            self,
            route::Route,
            study::{self, Solved},
        },
        swordcraft::{
            self,
            deployment::Deployment,
            report::{self, Breakdown},
        },
    },
    text::{GameName, Vocabulary},
};

/// The result of fighting a scenario many times, of solving it, or of both.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// As the `game` statement spells it.
    pub game: &'static str,
    /// The scenario's seed.
    pub seed: u32,
    /// The chances and averages, if the scenario was solved.
    pub exact: Option<Exact>,
    /// The same, if battles were sampled.
    pub sampled: Option<Sampled>,
    /// Who did what, in Swordcraft. It is empty for other games.
    pub breakdown: Breakdown,
    /// The result in one sentence.
    pub verdict: String,
    /// Why the answer is not all that was asked for, if it is not.
    pub caveat: Option<String>,
}

impl Odds {
    pub(crate) fn swordcraft(deployment: &Deployment, tally: &swordcraft::report::tally::Tally) -> Self {
        Self {
            game: GameName::Swordcraft.name(),
            seed: deployment.scenario.header.seed,
            exact: None,
            sampled: (tally.runs > 0).then(|| report::sampled(deployment, tally)),
            breakdown: report::breakdown(deployment, tally),
            verdict: report::verdict(tally),
            caveat: None,
        }
    }

    pub(crate) fn fantasy(route: &Route, solution: &Solved, tally: &fantasy::tally::Tally) -> Self {
        Self {
            game: GameName::FightingFantasy.name(),
            seed: route.scenario.header.seed,
            exact: solution.as_ref().ok().map(|solution| solution.report()),
            sampled: tally.report(),
            breakdown: Breakdown::default(),
            verdict: match (solution, tally.runs) {
                (Ok(solution), _) => fantasy::words::verdict(solution.survives, true),
                (Err(_), 0) => "No fight has finished.".into(),
                (Err(_), runs) => fantasy::words::verdict(tally.wins as f64 / runs as f64, false),
            },
            caveat: study::caveat(route, solution),
        }
    }

    pub(crate) fn axis(
        plan: &Plan,
        solution: &Result<OutcomeDistribution, Unsolved>,
        dice: &OutcomeDistribution,
    ) -> Self {
        Self {
            game: GameName::AxisAllies.name(),
            seed: plan.scenario.header.seed,
            exact: solution.as_ref().ok().map(OutcomeDistribution::as_exact),
            sampled: dice.as_sampled(),
            breakdown: Breakdown::default(),
            verdict: match solution {
                Ok(exact) => axis::words::verdict(exact, true),
                Err(_) if dice.is_empty() => "No battle has finished.".into(),
                Err(_) => axis::words::verdict(dice, false),
            },
            caveat: (*solution == Err(Unsolved::TooLarge))
                .then(|| format!("{}, so the answer is sampled", Unsolved::TooLarge)),
        }
    }
}
