//! The command line.

mod arguments;
mod failure;
mod odds;
mod open;
mod output;
mod play;
mod source;

use std::{io::Write, process::ExitCode};

use clap::Parser;
use serde_json::json;

use self::{
    arguments::{Arguments, Command, Format},
    failure::Failure,
    output::{Out, Table},
};
use crate::{
    catalog::{PRESETS, Scenario},
    swordcraft::scenario::GameName,
    text::{FORMAT, Vocabulary},
};

/// Runs the `skirmish` program on this process's arguments, and gives its exit status.
pub fn run_command_line() -> ExitCode {
    let out = &mut anstream::stdout().lock();
    let outcome = match Arguments::parse().command {
        None => open::open(None),
        Some(Command::Open(arguments)) => open::open(Some(arguments)),
        Some(Command::Odds { source, format }) => {
            source.load().and_then(|scenario| odds::odds(&scenario, source.threads, format.format, out))
        }
        Some(Command::Play { source, run, positions: true, .. }) => {
            source.load().and_then(|scenario| play::positions(&scenario, run, out))
        }
        Some(Command::Play { source, format, run, blows, .. }) => {
            source.load().and_then(|scenario| play::play(&scenario, run, blows, format.format, out))
        }
        Some(Command::Check { source, format }) => {
            source.load().and_then(|scenario| check(&scenario, format.format, out))
        }
        Some(Command::Presets { format }) => presets(format.format, out),
    };
    outcome.and_then(|()| Ok(out.flush()?)).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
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
                &json!({ "format": FORMAT, "game": GameName::Swordcraft.name(), "text": text, "warnings": warnings }),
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
        let scenario = preset.scenario();
        let header = &scenario.muster.scenario.header;

        let note = header.notes.first().map_or("", |note| note);
        [preset.name, GameName::Swordcraft.name(), preset.title(), note].map(str::to_owned)
    });
    match format {
        Format::Text => {
            Table::new(["Preset", "What it shows"], rows.map(|[name, _, _, note]| vec![name, note])).text(out, 2)
        }
        Format::Json => {
            let presets = rows
                .map(|[name, game, title, note]| json!({ "name": name, "game": game, "title": title, "note": note }));
            output::json(out, &json!({ "format": FORMAT, "presets": presets.collect::<Vec<_>>() }))
        }
        Format::Csv => output::csv(["name", "game", "title", "note"], rows.map(Vec::from), out),
    }
}
