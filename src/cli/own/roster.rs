//! `skirmish roster`, and the `--roster` that any command's scenario may have.

use std::{
    ops::{Deref, DerefMut},
    path::{Path, PathBuf},
};

use clap::Args;
use serde_json::json;

use crate::{
    catalog::{Checked, NAMES, Scenario, game_of, link::Link},
    cli::{
        failure::{self, Failure},
        options::FormatOption,
        source::{Source, read_sheets},
    },
    game::Game,
    games::swordcraft::{
        deployment::Deployment,
        model::Side,
        roster::{EXAMPLE, NO_COLUMN, SignUp},
    },
    report::{Report, Stream},
    text::{self, FORMAT, parse_whole},
};

const COMING_HELP: &str = "The heading of the roster's column that says who is coming, or \"none\" if everyone is";

#[derive(Args)]
pub struct RosterOptions {
    /// A .csv, .tsv, .xlsx, .xls or .ods file, - for standard input, or "example"
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Whose roster it is
    #[arg(long, value_name = "gold|blue", default_value = "gold", value_parser = side)]
    side: Side,
    #[arg(long, help = COMING_HELP, value_name = "COLUMN")]
    coming: Option<String>,
    #[command(flatten)]
    pub format: FormatOption,
}

/// A command's scenario.
#[derive(Args)]
pub struct ScenarioOptions {
    #[command(flatten)]
    source: Source,
    /// For Swordcraft: a spreadsheet of people to add to Gold. The scenario can then speak of them
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    #[arg(long, help = COMING_HELP, value_name = "COLUMN", requires = "roster")]
    coming: Option<String>,
}

fn side(typed: &str) -> Result<Side, String> {
    parse_whole(typed, |words| words.choose()).map_err(|fault| fault.0)
}

fn read(file: &Path, coming: Option<&str>) -> Result<SignUp, Failure> {
    let sheets =
        if file == "example" && !file.is_file() { text::sheets(EXAMPLE.as_bytes())? } else { read_sheets(file)? };
    SignUp::read(&sheets, coming).map_err(|mut refusal| {
        if let Some(title) = refusal.choices.last() {
            refusal.problems.errors[0].message +=
                &format!("; choose one, as in --coming '{title}', or give --coming {NO_COLUMN}");
        }
        refusal.problems.into()
    })
}

pub fn report(options: &RosterOptions) -> Result<Report<'static>, Failure> {
    let SignUp { roster, warnings, .. } = read(&options.file, options.coming.as_deref())?;
    failure::list("warning", &warnings);
    let (text, messages) =
        (roster.statements(options.side), Vec::from_iter(warnings.iter().map(|warning| &warning.message)));
    let mut report = Report { sheet: Stream::of(roster.rows()), ..Report::from_iter(text.lines()) };
    let game = Deployment::PROFILE.name.name();
    report.set(json!({ "format": FORMAT, "game": game, "text": text, "people": roster.0.len(), "warnings": messages }));
    Ok(report)
}

impl ScenarioOptions {
    /// Reads and checks the scenario, and prints its warnings.
    pub fn load(&self) -> Result<Scenario, Failure> {
        self.read(&self.text()?)
    }

    /// The scenario's text. Refuses a roster given in its place.
    pub fn text(&self) -> Result<String, Failure> {
        let bytes = self.bytes()?;
        match text::sheets(&bytes).is_ok_and(|sheets| SignUp::is_among(&sheets))
            && Scenario::from_bytes(&bytes).is_err()
        {
            true => Err(Failure::Input(
                "this is a roster, and not a scenario; give it after --roster, or to \"skirmish roster\"".into(),
            )),
            false => Ok(text::decode(&bytes)?),
        }
    }

    pub fn has_a_roster(&self) -> bool {
        self.roster.is_some()
    }

    /// Parses `text` with any roster and settings applied, and prints its warnings.
    pub fn read(&self, text: &str) -> Result<Scenario, Failure> {
        let scenario = match (&self.roster, Link::in_place_of_text(text)) {
            (None, _) | (_, Some(Err(_))) => Scenario::read(text, &self.settings())?,
            (Some(roster), link) => {
                let text = link.and_then(Result::ok).map_or(text.into(), |link| link.scenario.to_string());
                if game_of(&text)? != Deployment::PROFILE.name {
                    return Err(Failure::Input("--roster is for Swordcraft; leave it out".into()));
                }
                let rostered = read(roster, self.coming.as_deref())?.with_scenario(&text, NAMES)?;
                Checked::<Deployment>::amended(rostered, &self.settings())?.erased()
            }
        };
        failure::list("warning", scenario.warnings());
        Ok(scenario)
    }
}

impl Deref for ScenarioOptions {
    type Target = Source;

    fn deref(&self) -> &Source {
        &self.source
    }
}

impl DerefMut for ScenarioOptions {
    fn deref_mut(&mut self) -> &mut Source {
        &mut self.source
    }
}
