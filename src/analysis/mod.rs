//! The analyses of a scenario (odds, play, advice, comparison, search and fit), each written once for all games.

mod advise;
pub mod chances;
pub mod compare;
pub mod fit;
mod odds;
mod play;
pub mod search;
pub mod study;

use serde_json::json;

use crate::{
    batch::{Batch, Progress, Sampler},
    catalog::{MODEL, Scenario, with_game},
    game::Game,
    report::Report,
    text::{FORMAT, Problems},
};
pub use advise::{Request, advise};
pub use odds::odds;
pub use play::{account, play, play_heading};

/// How a blocking front end runs batches. It may show progress and let the user stop them.
pub trait Runner {
    fn fight<S: Sampler>(&self, batch: Batch, sampler: &S) -> S::Tally {
        batch.fight(sampler, &Progress::default())
    }

    /// Like [`Self::fight`], for a batch that is one of many in a study.
    fn fight_part<S: Sampler>(&self, batch: Batch, sampler: &S, _: study::StudyProgress) -> S::Tally {
        self.fight(batch, sampler)
    }

    fn is_stopped(&self) -> bool {
        false
    }

    /// Shows a warning at once, so that the user sees it before a long wait.
    fn warn(&self, _warning: &str) {}
}

/// The default runner, which shows no progress and is never stopped.
impl Runner for () {}

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
pub enum Method {
    Both,
    Exact,
    Sampled,
}

impl Method {
    pub fn check(self, scenario: &Scenario) -> Result<(), Problems> {
        let game = scenario.game();
        let refusal = || Problems::only(format!("{} has no exact answer; leave out --method", game.name.label));
        if self == Self::Exact && game.has_field { Err(refusal()) } else { check_has_an_answer(scenario) }
    }
}

fn check_has_an_answer(scenario: &Scenario) -> Result<(), Problems> {
    with_game!(scenario, checked => checked.ready.refusal()).map_or(Ok(()), |why| Err(Problems::only(why)))
}

pub fn estimates(scenario: &Scenario) -> Result<Report<'static>, Problems> {
    let refusal = || format!("{} has rules and no estimates; leave out the scenario", scenario.game().name.label);
    let report = scenario.model().map(|model| model.report_estimates());
    Ok(report_header(scenario).then(report.ok_or_else(|| Problems::only(refusal()))?))
}

/// A report with only the JSON fields that identify the format, the model, the game and the seed.
pub fn report_header(scenario: &Scenario) -> Report<'static> {
    let (game, seed) = (scenario.game().name.name(), scenario.header().seed);
    Report::of_fields(json!({ "format": FORMAT, "model": MODEL, "game": game, "seed": seed }))
}
