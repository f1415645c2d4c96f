//! The command line.

mod advise;
mod arguments;
mod axis;
mod chart;
mod compare;
mod examples;
mod failure;
mod fantasy;
mod odds;
mod open;
mod output;
mod progress;
mod source;
mod swordcraft;

use std::{
    io::{BufWriter, Write},
    process::ExitCode,
};

use clap::{CommandFactory, Parser};
use serde_json::json;

use self::{
    arguments::{Arguments, Command, Format, PlayOptions},
    failure::Failure,
    output::{BOLD, Out, Table},
};
use crate::{
    catalog::{AnyGame, PRESETS, Scenario},
    text::{FORMAT, Vocabulary},
};

/// Runs the `skirmish` program on this process's arguments, and gives its exit status.
pub fn run_command_line() -> ExitCode {
    let out = &mut BufWriter::new(anstream::stdout().lock());
    let outcome = obey(Arguments::parse().command, out);
    outcome.and_then(|()| Ok(out.flush()?)).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn obey(command: Option<Command>, out: Out) -> Result<(), Failure> {
    let Some(command) = command else { return open::open(None) };
    match command {
        Command::Open(arguments) => open::open(Some(arguments)),
        Command::Odds { source, format, method } => odds::odds(&source, method, format.format, out),
        Command::Play(options) => play(&options, out),
        Command::Advise { source, format, chance } => advise::advise(&source.load()?, chance, format.format, out),
        Command::Compare(options) => compare::compare(&options, out),
        Command::Completions { shell } => {
            // The generator panics on a closed pipe, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "skirmish", &mut script);
            Ok(out.write_all(&script)?)
        }
        Command::Chart(options) => chart::chart(&options, out),
        Command::Check { source, format } => check(&source.load()?, format.format, out),
        Command::Presets { format } => presets(format.format, out),
    }
}

fn play(options: &PlayOptions, out: Out) -> Result<(), Failure> {
    let (scenario, run, format) = (options.source.load()?, options.run, options.format.format);
    if options.positions {
        let AnyGame::Swordcraft(battle) = &scenario.0 else {
            return Err(Failure::Input("only Swordcraft has positions; leave out --positions".into()));
        };
        return swordcraft::positions(battle, run, out);
    }
    if format == Format::Text {
        writeln!(out, "{BOLD}{}{BOLD:#}: run {run}, seed {}", scenario.title(), scenario.header().seed)?;
    }
    match &scenario.0 {
        AnyGame::Swordcraft(battle) => swordcraft::play(battle, run, options.blows, format, out),
        AnyGame::Axis(battle) => axis::play(battle, run, format, out),
        AnyGame::Fantasy(route) => fantasy::play(route, run, format, out),
    }
}

fn check(scenario: &Scenario, format: Format, out: Out) -> Result<(), Failure> {
    let text = scenario.to_string();
    match format {
        Format::Text => Ok(write!(out, "{text}")?),
        Format::Json => {
            let warning = |problem: &crate::Problem| json!({ "line": problem.line, "message": problem.message });
            let warnings: Vec<_> = scenario.warnings().iter().map(warning).collect();
            output::json(
                out,
                &json!({ "format": FORMAT, "game": scenario.game().name(), "text": text, "warnings": warnings }),
            )
        }
        Format::Csv => {
            let rows = (1..).zip(text.lines()).map(|(line, text): (u32, _)| vec![line.to_string(), text.to_owned()]);
            output::csv(["line", "text"], rows, out)
        }
    }
}

fn presets(format: Format, out: Out) -> Result<(), Failure> {
    let rows = PRESETS.iter().map(|preset| {
        let scenario: Scenario = preset.scenario();
        let note = scenario.header().notes.first().map_or("", |note| note);
        [preset.name, scenario.game().name(), preset.title(), note].map(str::to_owned)
    });
    match format {
        Format::Text => {
            Table::new(["Preset", "Game", "What it shows"], rows.map(|[name, game, _, note]| vec![name, game, note]))
                .text(out, 3)
        }
        Format::Json => {
            let presets = rows
                .map(|[name, game, title, note]| json!({ "name": name, "game": game, "title": title, "note": note }));
            output::json(out, &json!({ "format": FORMAT, "presets": presets.collect::<Vec<_>>() }))
        }
        Format::Csv => output::csv(["name", "game", "title", "note"], rows.map(Vec::from), out),
    }
}
