//! Swordcraft's `advise`, `card` and `fit`.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use clap::Args;
use serde_json::json;

use super::roster::Rostered;
use crate::{
    analysis::{
        Runner, fit,
        search::{self, LEAST_BUDGET},
        stamped,
        study::{Waiting, finished},
    },
    catalog::{Checked, Preset, Scenario},
    cli::{
        failure::{self, Failure},
        options::{FormatOption, run_number, thread_count},
        progress::AtTerminal,
        source::{bytes_of, save, sheets_of},
    },
    games::swordcraft::{card::Card, deployment::Deployment, roster::Roster},
    report::{Medium, Report, picture},
    text::{Header, Problems},
};

#[derive(Args)]
pub struct PlanOptions {
    /// For Swordcraft: rank what to get next and who would be missed most, in place of a plan
    #[arg(long)]
    upgrades: bool,
    /// For Swordcraft: save the scenario with the advised plan
    #[arg(long, value_name = "FILE.txt", conflicts_with = "upgrades")]
    out: Option<PathBuf>,
}

#[derive(Args)]
pub struct CardOptions {
    #[command(flatten)]
    source: Rostered,
    /// Draw it into this .png or .svg file, in place of printing the message
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    pub format: FormatOption,
}

#[derive(Args)]
pub struct FitOptions {
    /// A .csv, .tsv or .xlsx file, or - for standard input. A scenario's file is looked for beside it
    #[arg(value_name = "LOG")]
    log: PathBuf,
    /// Battles for each scenario in the log [default: 300 to 1500]
    #[arg(long, value_name = "N", value_parser = run_number)]
    runs: Option<u32>,
    /// The seed, in place of the first scenario's
    #[arg(long, value_name = "S")]
    seed: Option<u32>,
    /// How many threads the battles use [default: every core]
    #[arg(long, value_name = "T", value_parser = thread_count)]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    pub format: FormatOption,
}

pub fn of_swordcraft(scenario: &Scenario, what: &str) -> Result<Checked<Deployment>, Failure> {
    scenario.of().cloned().ok_or_else(|| Failure::Input(format!("{what} is for Swordcraft; give a scenario of that")))
}

fn at_least(least: u32, runs: Option<u32>) -> Result<Option<u32>, Failure> {
    let refusal = || Failure::Input(format!("nothing can be learnt from so few battles; give --runs {least} or more"));
    if runs.is_some_and(|runs| runs < least) { Err(refusal()) } else { Ok(runs) }
}

fn ends_in(path: &Path, end: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(end))
}

fn is_a_spreadsheet(path: &Path) -> bool {
    ["csv", "tsv", "xlsx"].iter().any(|end| ends_in(path, end))
        || (path.is_file() && sheets_of(path).is_ok_and(|sheets| Roster::is_among(&sheets)))
}

/// `None` if the scenario is for its game's own advice.
pub fn advise(
    scenario: &Scenario,
    options: &PlanOptions,
    budget: Option<u32>,
    threads: Option<NonZeroUsize>,
) -> Result<Option<Report<'static>>, Failure> {
    if scenario.of::<Deployment>().is_none() && !options.upgrades && options.out.is_none() {
        return Ok(None);
    }
    let scenario = of_swordcraft(scenario, if options.upgrades { "--upgrades" } else { "--out" })?;
    if options.out.as_deref().is_some_and(is_a_spreadsheet) {
        return Err(Failure::Input("--out writes a scenario, and would spoil a spreadsheet; name a .txt file".into()));
    }
    let (budget, runner) = (at_least(LEAST_BUDGET, budget)?, AtTerminal::new());
    if options.upgrades {
        return Ok(Some(finished(search::upgrades(scenario, budget, Waiting(&runner, threads))).report(Medium::Print)));
    }
    let counsel = finished(search::plan(scenario, budget, Waiting(&runner, threads)));
    let mut report = counsel.report(Medium::Print);
    if let Some(Err(why)) = options.out.as_ref().map(|path| save(path, counsel.advised.scenario.to_string().as_bytes()))
    {
        // The search took too long to throw its answer away.
        failure::list("note", &counsel.advised.scenario.to_string().lines().collect::<Vec<_>>());
        return Err(why);
    }
    report.blocks.extend(options.out.is_none().then_some("To save the scenario with this plan, add --out FILE."));
    Ok(Some(report))
}

pub fn card(options: &CardOptions) -> Result<Report<'static>, Failure> {
    if options.out.as_ref().is_some_and(|path| !ends_in(path, "png") && !ends_in(path, "svg")) {
        return Err(Failure::Input("a card is a picture; end its name in .png or .svg".into()));
    }
    let scenario = of_swordcraft(&options.source.load()?, "a card")?;
    let wins = AtTerminal::new().fight(scenario.batch(options.source.threads), &scenario.ready).golds();
    if wins.runs == 0 {
        return Err(Failure::Other("stopped before any battle had finished".into()));
    }
    let (card, mut report) = (Card::new(&scenario.ready, wins), stamped(&scenario.clone().erased()));
    let message = card.message();
    match &options.out {
        Some(path) if ends_in(path, "png") => {
            let png = picture::png(&card.svg());
            save(path, &png.bytes)?;
            report.warnings.extend(png.warning);
        }
        Some(path) => save(path, card.svg().as_bytes())?,
        None => report = report.then(Report::from_iter(message.lines())),
    }
    report.set(json!({ "text": message, "chance": wins.chance(), "runs": wins.runs }));
    report.set_sheet(&["text"], message.lines().map(|line| vec![line.to_owned()]).collect::<Vec<_>>());
    Ok(report)
}

pub fn fit(options: &FitOptions) -> Result<Report<'static>, Failure> {
    let open = |name: &str| {
        let beside = options.log.parent().unwrap_or(Path::new("")).join(name);
        let is_elsewhere =
            !beside.is_file() && (Path::new(name).is_file() || Preset::find(name).is_some() || name.contains("#link="));
        let bytes = bytes_of(if is_elsewhere { Path::new(name) } else { &beside }).map_err(|why| why.to_string())?;
        let scenario = Scenario::from_bytes(&bytes).map_err(|why| why.errors[0].to_string())?;
        let header = Header { seed: options.seed.unwrap_or(scenario.header().seed), ..scenario.header().clone() };
        scenario.text_under(header).parse().map_err(|why: Problems| why.to_string())
    };
    let (bouts, warnings) = fit::read_log::<Deployment>(&sheets_of(&options.log)?, open)?;
    failure::list("warning", &warnings);
    let fit = finished(fit::fit(
        bouts,
        at_least(fit::LEAST_RUNS, options.runs)?,
        Waiting(&AtTerminal::new(), options.threads),
    ));
    Ok(fit.ok_or_else(|| Failure::Other("stopped before there was a fit".into()))?.report(Medium::Print))
}
