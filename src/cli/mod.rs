//! The command line: each command makes a report, which is then printed in the format asked for.

mod arguments;
mod failure;
mod open;
mod options;
mod output;
mod own;
mod progress;
mod source;
mod terminal;

use std::{
    io::{BufWriter, Write},
    process::ExitCode,
    time::Instant,
};

use clap::{CommandFactory, Parser};
use serde_json::{Value, json};

use self::{
    arguments::{Arguments, Command, CompareOptions, PlayOptions},
    failure::Failure,
    options::Format,
    own::{chart, commander, moment, roster},
    progress::TerminalRunner,
};
use crate::{
    analysis::{
        self,
        compare::{Comparison, ComparisonResult, Variants},
    },
    batch::{Batch, StoppingRule},
    catalog::{PRESETS, Scenario},
    game::Narration,
    report::{Report, Table, spans},
    text::{FORMAT, MAX_RUNS},
};

/// Runs the `skirmish` program on this process's arguments, and gives its exit status.
pub fn run_command_line() -> ExitCode {
    let out = &mut BufWriter::new(anstream::stdout().lock());
    let outcome = run_command(Arguments::parse().command, out);
    outcome.and_then(|()| Ok(out.flush()?)).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// Runs a command. With none, opens the window.
fn run_command(command: Option<Command>, out: &mut dyn Write) -> Result<(), Failure> {
    let Some(command) = command else { return open::open(None) };
    match command {
        Command::Open(arguments) => open::open(Some(arguments)),
        Command::Odds { source, moment, format, method, precision } => {
            let scenario = moment.load(&source)?;
            method.check(&scenario)?;
            let usual = Batch { threads: source.threads, ..scenario.batch() };
            let batch = precision.map_or(usual, |precision| Batch {
                runs: source.runs.unwrap_or(MAX_RUNS),
                until: Some(StoppingRule::at(precision)),
                ..usual
            });
            let report = analysis::odds(&scenario, method, batch, &TerminalRunner::new());
            print(report.leaving_out(scenario.warnings()), format.format, out)
        }
        Command::Play(PlayOptions { source, format, run, blows, positions, chances }) => {
            let whole = (Narration::Whole { with_blows: blows }, format.format);
            let (telling, format) = if positions { (Narration::Positions, Format::Csv) } else { whole };
            let scenario = source.load()?;
            let mut answer = |report: Report| print(report.leaving_out(scenario.warnings()), format, out);
            match chances {
                true => answer(moment::play_with_chances(&scenario, &source, run, telling)?),
                false => analysis::play(&scenario, run, telling, answer)?,
            }
        }
        Command::Advise { mut source, format, chance, defend, buy, measure, plan } => {
            // For `advise`, --runs is the search's budget, and does not go into the scenario.
            let (budget, request) =
                (source.runs.take(), analysis::Request { chance, defends: defend, budget: buy, by_swing: measure });
            let text = source.text()?;
            let scenario = source.read(&text)?;
            request.check(&scenario)?;
            let answer = |report: Report, out: &mut dyn Write| {
                print(report.leaving_out(scenario.warnings()), format.format, out)
            };
            if !plan.apply_to(&scenario) {
                return analysis::advise(&scenario, request, |report| answer(report, out))?;
            }
            commander::advise(&scenario, &text, &plan, budget, source.threads, out)?
                .map_or(Ok(()), |report| answer(report, out))
        }
        Command::Roster(options) => print(roster::report(&options)?, options.format.format, out),
        Command::Card(options) => {
            commander::card(&options, out)?.map_or(Ok(()), |report| print(report, options.format.format, out))
        }
        Command::Fit(options) => print(commander::fit(&options)?, options.format.format, out),
        Command::Compare(options) => print(compare(&options)?, options.format.format, out),
        Command::Completions { shell } => {
            // The generator panics on a closed pipe, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "skirmish", &mut script);
            Ok(out.write_all(&script)?)
        }
        Command::Chart(options) => print(chart::report(&options), options.format.format, out),
        Command::Check { source, format } => print(check(&source.load()?), format.format, out),
        Command::Estimates { source, format } => print(analysis::estimates(&source.load()?)?, format.format, out),
        Command::Presets { format } => print(presets(), format.format, out),
    }
}

fn print(report: Report, format: Format, out: &mut dyn Write) -> Result<(), Failure> {
    failure::list("warning", &report.warnings);
    Ok(match format {
        Format::Text => report.blocks.into_iter().try_for_each(|block| terminal::write(&block, out)),
        Format::Json => report.write_json(out),
        Format::Csv => report.write_csv(out),
    }?)
}

fn compare(options: &CompareOptions) -> Result<Report<'static>, Failure> {
    let (base, started) = (options.moment.load(&options.source)?, Instant::now());
    options.method.check(&base)?;
    let mut comparison =
        Comparison::new(Variants::new(&base, &options.vary, &options.variant)?, options.measure.as_deref())?;
    failure::list("warning", &comparison.variants.warnings);
    if options.robust {
        comparison.check_has_estimates()?;
    }
    if let Some(precision) = options.precision {
        comparison = comparison.until(precision, options.source.runs);
    }
    let findings = ComparisonResult::new(
        comparison,
        options.method,
        options.robust,
        options.source.threads,
        &TerminalRunner::new(),
    )?;
    let timing = Report::of_fields(json!({ "timing": { "seconds": started.elapsed().as_secs_f64() } }));
    Ok(findings.report().leaving_out(base.warnings()).then(timing))
}

fn check(scenario: &Scenario) -> Report<'static> {
    let text = scenario.to_string();
    let mut report = Report::from_iter(text.lines());
    let rows: Vec<_> = (1_u32..).zip(text.lines()).map(|(line, text)| vec![line.to_string(), text.into()]).collect();
    report.set_sheet(&["line", "text"], rows);
    let warnings: Value =
        scenario.warnings().iter().map(|warning| json!({ "line": warning.line, "message": warning.message })).collect();
    report.set(json!({ "format": FORMAT, "game": scenario.game().name.name(), "text": text, "warnings": warnings }));
    // Standard output must stay a valid scenario, so remarks go to standard error.
    let remarks = scenario.model().map(|model| model.remarks()).unwrap_or_default();
    failure::list("note", &remarks);
    if !remarks.is_empty() {
        report.set(json!({ "notes": remarks }));
    }
    report
}

fn presets() -> Report<'static> {
    let rows = PRESETS.iter().map(|preset| {
        let scenario: Scenario = preset.scenario();
        let note = scenario.header().notes.first().map_or("", |note| note);
        [preset.name, scenario.game().name.name(), preset.title(), note].map(str::to_owned)
    });
    let rows = rows.collect::<Vec<_>>().into_iter();
    let table = rows.clone().map(|[name, game, _, note]| spans![name, game, note]);
    let mut report = Report::from_iter([Table::new(&["Preset", "Game", "What it shows"], 3, table)]);
    report.set_sheet(&["name", "game", "title", "note"], rows.clone().map(Vec::from));
    let entries =
        rows.map(|[name, game, title, note]| json!({ "name": name, "game": game, "title": title, "note": note }));
    report.set(json!({ "format": FORMAT, "presets": Value::from_iter(entries) }));
    report
}
