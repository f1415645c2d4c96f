//! Finds and reads the scenario that a command names.

use std::{
    fs::File,
    io,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use clap::Args;

use super::{
    failure::Failure,
    options::{run_number, thread_count},
};
use crate::{
    catalog::{PRESETS, Preset, Scenario, link::Link},
    text::{self, Sheet, closest},
};

#[derive(Args)]
pub struct Source {
    /// A file, a preset's name, a link, or - for standard input
    #[arg(value_name = "SCENARIO")]
    scenario: PathBuf,
    /// A statement to apply over the scenario; may be repeated
    #[arg(long, value_name = "STATEMENT")]
    set: Vec<String>,
    /// The seed, in place of the scenario's
    #[arg(long, value_name = "S")]
    seed: Option<u32>,
    /// How many battles a batch fights, in place of the scenario's [default: until the chances are known to 3 points,
    /// within limits; 10000 with dice]
    #[arg(long, value_name = "N", value_parser = run_number)]
    pub runs: Option<u32>,
    /// How many threads a batch uses [default: every core]
    #[arg(long, value_name = "T", value_parser = thread_count)]
    pub threads: Option<NonZeroUsize>,
}

impl Source {
    pub fn bytes(&self) -> Result<Vec<u8>, Failure> {
        read_scenario_bytes(&self.scenario)
    }

    /// The statements that `--set`, `--seed` and `--runs` apply over the scenario.
    pub fn settings(&self) -> Vec<String> {
        let own = [self.seed.map(|seed| format!("seed {seed}")), self.runs.map(|runs| format!("runs {runs}"))];
        self.set.iter().cloned().chain(own.into_iter().flatten()).collect()
    }
}

/// Reads a file, a preset, a link or, for `-`, standard input. A file wins over a preset of the same name.
pub fn read_scenario_bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    let name = path.to_string_lossy();
    let read = match Preset::find(&name) {
        _ if name == "-" => text::read_limited(io::stdin()),
        _ if Link::is_in(&name) && !path.is_file() => Ok(name.as_bytes().into()),
        Some(preset) if !path.is_file() => Ok(preset.text.into()),
        _ => File::open(path).and_then(text::read_limited),
    };
    let names = || PRESETS.iter().map(|preset| preset.name);
    read.map_err(|error| {
        let meant =
            closest(&name, names()).or_else(|| names().find(|preset| name.len() > 3 && preset.contains(&*name)));
        let cure = meant
            .map_or("\"skirmish presets\" lists the presets".into(), |preset| format!("did you mean \"{preset}\"?"));
        Failure::Input(match error.kind() {
            io::ErrorKind::NotFound if name.parse::<Scenario>().is_ok() => {
                "this is a battle, and no file; save it in one, or pipe it in and give - in its place".into()
            }
            io::ErrorKind::NotFound => format!("there is no file or preset \"{name}\"; {cure}"),
            _ => format!("cannot read \"{name}\": {error}; give a scenario file that you may read"),
        })
    })
}

/// Reads a spreadsheet from a file or, for `-`, standard input.
pub fn read_sheets(path: &Path) -> Result<Vec<Sheet>, Failure> {
    let read =
        if path == "-" { text::read_limited(io::stdin()) } else { File::open(path).and_then(text::read_limited) };
    let failure = |error| {
        Failure::Input(format!(
            "cannot read \"{}\": {error}; give a spreadsheet, such as a .csv or an .xlsx file",
            path.display()
        ))
    };
    Ok(text::sheets(&read.map_err(failure)?)?)
}
