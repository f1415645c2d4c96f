//! The `play` analysis: simulates a single run and narrates it.

use serde_json::json;

use super::report_header;
use crate::{
    batch::Stop,
    catalog::{Checked, Scenario, games_that, with_game},
    game::{Game, Narration},
    report::{Block, Report, spans, strong},
    text::Problems,
};

/// Simulates one run. Also returns a caveat if the solver refused, so that the run is not played as the scenario asks.
pub fn account<G: Game>(scenario: &Checked<G>, run: u32, stop: Stop) -> (G::Account, Option<String>) {
    let solved = scenario.solved_for_dice(stop);
    let caveat = solved.refusal().and_then(|_| scenario.ready.odds(&solved, &Default::default()).caveat);
    (G::play(&scenario.ready.sampler(&solved), scenario.run(run)), caveat)
}

pub fn play_heading(scenario: &Scenario, run: u32) -> Report<'static> {
    let mut report = report_header(scenario).then(Report::of_fields(json!({ "run": run })));
    report.add(Block::sentence(spans![
        strong(scenario.title()),
        format!(": run {run}, seed {}", scenario.header().seed)
    ]));
    report
}

/// Simulates one run and passes its report to `show`. The report is lazy and borrows the run's account, so it cannot be
/// returned.
pub fn play<T>(
    scenario: &Scenario,
    run: u32,
    telling: Narration,
    show: impl FnOnce(Report) -> T,
) -> Result<T, Problems> {
    if telling == Narration::Positions && !scenario.game().has_field {
        let games = games_that(|game| game.has_field);
        return Err(Problems::only(format!("only {games} has positions; leave out --positions")));
    }
    let mut report = play_heading(scenario, run);
    with_game!(scenario, checked => {
        let (account, caveat) = account(checked, run, &|| false);
        report.warnings.extend(caveat);
        Ok(show(report.then(checked.ready.tell(&account, telling))))
    })
}
