//! The `odds` analysis: who wins, and how likely. It solves the scenario where the game allows, and then samples it.

use bevy::utils::Instant;
use serde_json::json;

use super::{Method, Runner, report_header};
use crate::{
    batch::{Batch, Tally},
    catalog::{Checked, Scenario, with_game},
    game::{Evidence, Game, Profile, Solved, TallyOf},
    report::{
        Block, DEFAULT_BAR_WIDTH, Medium, Odds, Report, ReportColor, Span, Table, figure, heading, spans, strong,
    },
    text::{counted, grouped},
};

impl Scenario {
    /// Fights the scenario on every core, and solves it exactly where its game allows. With no `runs`, a melee is
    /// fought until its chances are known to 3 points, within limits on battles and on work.
    pub fn odds(&self) -> Odds {
        with_game!(self, checked => {
            let batch = checked.batch(None);
            let computed = Computed::new(checked, Method::Both, batch, &());
            let odds = checked.ready.odds(&computed.solved, &computed.tally);
            Odds { caveat: odds.caveat.clone().or_else(|| batch.limit_reached(&computed.tally)), ..odds }
        })
    }
}

/// The exact and sampled results for a scenario, and how long each took.
struct Computed<G: Game> {
    solved: Solved<G::Solution>,
    tally: TallyOf<G>,
    /// 0 if sampling was not asked for.
    runs_asked: u64,
    exact_seconds: f64,
    sampled_seconds: f64,
}

impl<G: Game> Computed<G> {
    fn new(scenario: &Checked<G>, method: Method, batch: Batch, runner: &impl Runner) -> Self {
        let (game, wants_exact) = (&scenario.ready, method != Method::Sampled && !G::PROFILE.has_field);
        let solving = (wants_exact || game.needs_solving()).then(|| timed(|| game.solve(&|| runner.is_stopped())));
        let (solved, exact_seconds) = solving.unwrap_or((Solved::NotTried, 0.0));
        let samples = method != Method::Exact || solved.refusal().is_some();
        let sampling = samples.then(|| timed(|| runner.fight(batch, &game.sampler(&solved))));
        let (tally, sampled_seconds) = sampling.unwrap_or_default();
        let solved = if wants_exact || solved.refusal().is_some() { solved } else { Solved::NotTried };
        Self { solved, tally, runs_asked: if samples { batch.runs.into() } else { 0 }, exact_seconds, sampled_seconds }
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}

pub fn odds(scenario: &Scenario, method: Method, batch: Batch, runner: &impl Runner) -> Report<'static> {
    report_header(scenario).then(with_game!(scenario, checked => report(checked, method, batch, runner)))
}

fn report<G: Game>(scenario: &Checked<G>, method: Method, batch: Batch, runner: &impl Runner) -> Report<'static> {
    let (game, computed) = (&scenario.ready, Computed::new(scenario, method, batch, runner));
    let (solved, tally, asked) = (&computed.solved, &computed.tally, computed.runs_asked);
    let usual_batch = Batch { runs: batch.runs.min(G::PROFILE.default_runs), until: None, ..batch };
    let extras = (method != Method::Sampled).then(|| game.extras(solved, usual_batch, &|| runner.is_stopped()));
    let (mut odds, runs) = (game.odds(solved, tally), tally.runs());
    let is_partial =
        (asked > 0 && batch.was_cut_short(tally, runner.is_stopped())) || (odds.exact.is_none() && runs == 0);
    odds.caveat = odds.caveat.or_else(|| batch.limit_reached(tally).filter(|_| !is_partial));

    let fought =
        if runs > 0 { format!("{}, seed {}", counted(runs, G::PROFILE.noun), odds.seed) } else { "no dice".into() };
    let condition = scenario.clone().erased().model().and_then(|model| model.condition());
    let given = condition.map_or(String::new(), |given| format!(", {given}"));
    let method = format!("{given}: {fought}{}", if is_partial { " (partial)" } else { "" });
    let title = Block::sentence(spans![strong(scenario.header().title(G::PROFILE.name)), method]);
    let mut report = Report::from_iter([title, Block::Gap, chances(&odds, G::PROFILE).into(), heading(&odds.verdict)]);
    let of_all = if batch.until.is_some() { String::new() } else { format!(" of {}", grouped(asked)) };
    let stopped = format!("stopped after {}{of_all} runs; the result is partial", grouped(runs));
    report.warnings.extend(odds.caveat.clone().into_iter().chain(is_partial.then_some(stopped)));
    report.set_sheet(&["kind", "side", "name", "measure", "value", "low", "high"], figures(&odds, is_partial));
    report.set(json!({ "partial": is_partial, "caveat": odds.caveat, "exact": odds.exact, "sampled": odds.sampled, "estimate": odds.estimate }));
    if let Some(sampled) = report.fields["sampled"].as_object_mut().filter(|_| !odds.breakdown.squads.is_empty()) {
        sampled.extend(Report::of_fields(json!(odds.breakdown)).fields);
    }
    let evidence = Evidence {
        solved,
        tally,
        extras: extras.as_ref(),
        runs: if is_partial { asked } else { runs },
        is_running: false,
    };
    report.then(game.report_odds(&evidence, Medium::Print)).then(Report::of_fields(json!({ "timing": {
        "exact_seconds": computed.exact_seconds, "sampled_seconds": computed.sampled_seconds, "fighter_steps": tally.fighter_steps(),
    }})))
}

/// A table of each outcome's probability: the exact one if there is one, with the sampled interval beside it.
fn chances(odds: &Odds, game: &Profile) -> Table {
    let estimates = odds.estimates();
    let sampled = estimates.iter().map(|&(name, chance)| (name, chance.p));
    let outcomes = odds.exact.as_ref().map_or_else(|| sampled.collect(), |exact| exact.outcomes.clone());
    Table::bare(outcomes.into_iter().enumerate().map(|(index, (name, p))| {
        let dice = estimates.iter().find(|(other, _)| *other == name).map(|(_, chance)| {
            let [p, low, high] = [chance.p, chance.low, chance.high].map(|share| 100.0 * share);
            let lead = if odds.exact.is_some() { format!("exact; dice {p:.1}%, ") } else { String::new() };
            format!("{lead}95% interval {low:.1} to {high:.1}")
        });
        let bar = Span::bar(p, game.inks.get(index).copied().unwrap_or(ReportColor::Grey(160)), DEFAULT_BAR_WIDTH);
        spans![name, format!("{:5.1}%", 100.0 * p), bar, dice.unwrap_or("exact".into())]
    }))
}

/// The CSV rows.
fn figures(odds: &Odds, is_partial: bool) -> Vec<Vec<String>> {
    let batch_row = |name, value: f64| figure(["batch", "", "", name], &[value]);
    let mut rows = vec![batch_row("seed", odds.seed.into()), batch_row("partial", u8::from(is_partial).into())];
    if let Some(exact) = &odds.exact {
        rows.extend(exact.outcomes.iter().map(|&(name, p)| figure(["outcome", "", name, "exact"], &[p])));
        rows.extend(exact.means.iter().map(|&(name, mean)| figure(["mean", "", name, "exact"], &[mean])));
    }
    if let Some(sampled) = &odds.sampled {
        rows.push(batch_row("runs", sampled.runs as f64));
        rows.extend(
            sampled
                .outcomes
                .iter()
                .map(|(name, chance)| figure(["outcome", "", name, "p"], &[chance.p, chance.low, chance.high])),
        );
        rows.extend(sampled.means.iter().map(|&(name, mean)| figure(["mean", "", name, "mean"], &[mean])));
    }
    let estimates = odds.estimate.iter().flat_map(|estimate| &estimate.outcomes);
    rows.extend(
        estimates.map(|(name, chance)| figure(["outcome", "", name, "estimate"], &[chance.p, chance.low, chance.high])),
    );
    rows
}
