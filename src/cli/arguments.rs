//! The commands and their options. Scripts rely on these: add freely, rename nothing.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use super::{
    options::{FormatOption, moment, run_number, share, window_size},
    own::{
        chart::ChartOptions,
        commander::{CardOptions, FitOptions, PlanOptions},
        moment::MomentOptions,
        roster::{RosterOptions, ScenarioOptions},
    },
};
use crate::{
    analysis::Method,
    catalog::{PRESETS, help},
    report::MAX_PURCHASE_BUDGET,
};

#[derive(Parser)]
#[command(name = "skirmish", version, about = help::ABOUT, after_help = help::ALL)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Open the app on a scenario
    #[command(after_help = help::OPEN)]
    Open(OpenOptions),
    /// Fight many battles, and give each side's chance with its interval
    #[command(after_help = help::ODDS)]
    Odds {
        #[command(flatten)]
        source: ScenarioOptions,
        #[command(flatten)]
        moment: MomentOptions,
        #[command(flatten)]
        format: FormatOption,
        /// Run until every interval reaches no further than this each way. --runs is then a limit
        #[arg(long, value_name = "P%", value_parser = share)]
        precision: Option<f64>,
        /// For a dice game: solve it, roll it, or both
        #[arg(long, value_enum, default_value_t = Method::Both)]
        method: Method,
    },
    /// Tell one battle as a running account
    #[command(after_help = help::PLAY)]
    Play(PlayOptions),
    /// Change one thing at a time, and say whether it matters
    #[command(after_help = help::COMPARE)]
    Compare(CompareOptions),
    #[command(about = help::ADVICE, after_help = help::ADVISE)]
    #[command(mut_arg("runs", |runs| runs.help(help::BUDGET)))]
    Advise {
        #[arg(long, help = help::CHANCE, value_name = "P%", value_parser = share)]
        chance: Option<f64>,
        #[arg(long, help = help::DEFEND)]
        defend: bool,
        #[arg(long, help = help::BUY, value_name = "IPC", conflicts_with = "chance")]
        #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_PURCHASE_BUDGET)))]
        buy: Option<u32>,
        #[arg(long, help = help::DEAL_BY, value_name = "NAME", conflicts_with_all = ["chance", "buy"])]
        #[arg(value_parser = is_the_swing)]
        measure: Option<bool>,
        #[command(flatten)]
        plan: PlanOptions,
        #[command(flatten)]
        source: ScenarioOptions,
        #[command(flatten)]
        format: FormatOption,
    },
    /// Print a warband's spreadsheet as scenario statements
    #[command(after_help = help::ROSTER)]
    Roster(RosterOptions),
    /// Give the plan as a chat message, or draw it as a picture
    #[command(after_help = help::CARD)]
    Card(CardOptions),
    /// Fit the model's estimates to a log of real bouts
    #[command(after_help = help::FIT)]
    Fit(FitOptions),
    #[command(about = help::SKILL_CHART, after_help = help::CHART)]
    Chart(ChartOptions),
    /// Print a scenario as the writer spells it, or what is wrong with it
    #[command(after_help = help::CHECK)]
    Check {
        #[command(flatten)]
        source: ScenarioOptions,
        #[command(flatten)]
        format: FormatOption,
    },
    /// List the model's estimates, with the ranges that battles draw them from
    #[command(after_help = help::ESTIMATES)]
    #[command(mut_arg("scenario", |scenario| scenario.required(false).default_value(PRESETS[0].name)))]
    Estimates {
        #[command(flatten)]
        source: ScenarioOptions,
        #[command(flatten)]
        format: FormatOption,
    },
    /// Print a script that completes commands and options in a shell
    #[command(after_help = help::COMPLETIONS)]
    Completions { shell: clap_complete::Shell },
    /// List the presets
    Presets {
        #[command(flatten)]
        format: FormatOption,
    },
}

#[derive(Args)]
pub struct OpenOptions {
    #[command(flatten)]
    pub source: ScenarioOptions,
    /// Which battle of the batch
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = run_number)]
    pub run: u32,
    /// Start paused, this far into the battle
    #[arg(long, value_name = "SECONDS", value_parser = moment)]
    pub at: Option<f32>,
    /// Save the window as a picture, and exit
    #[arg(long, value_name = "FILE.png")]
    pub screenshot: Option<PathBuf>,
    /// Start with the camera close to the fighting
    #[arg(long)]
    pub close_up: bool,
    /// The window's size in pixels, such as 1920x1080
    #[arg(long, value_name = "WxH", value_parser = window_size)]
    pub size: Option<(u16, u16)>,
}

#[derive(Args)]
pub struct PlayOptions {
    #[command(flatten)]
    pub source: ScenarioOptions,
    #[command(flatten)]
    pub format: FormatOption,
    /// Which battle of the batch
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = run_number)]
    pub run: u32,
    /// Tell every blow as well
    #[arg(long)]
    pub blows: bool,
    /// In place of the account, print as CSV where everyone stands each second
    #[arg(long, conflicts_with_all = ["blows", "format"])]
    pub positions: bool,
    #[arg(long, help = help::CHANCES, conflicts_with = "positions")]
    pub chances: bool,
}

#[derive(Args)]
pub struct CompareOptions {
    #[command(flatten)]
    pub source: ScenarioOptions,
    #[command(flatten)]
    pub moment: MomentOptions,
    /// A setting such as 'gold doctrine', or one with values: 'gold lefties=0%,30%'. Two make a matrix
    #[arg(long, value_name = "SETTING[=VALUES]")]
    pub vary: Vec<String>,
    /// A variant written as statements; may be repeated. The first is the baseline, or the scenario if there is only one
    #[arg(long, value_name = "TEXT")]
    pub variant: Vec<String>,
    /// The outcome or mean to compare by [default: gold, hero, or captures (at sea, clears; for a turn, all_won)]
    #[arg(long, value_name = "NAME")]
    pub measure: Option<String>,
    /// Run until every interval reaches no further than this each way. --runs is then a limit
    #[arg(long, value_name = "P%", value_parser = share)]
    pub precision: Option<f64>,
    #[arg(long, help = help::ROBUST)]
    pub robust: bool,
    /// For a dice game: solve it, roll it, or both
    #[arg(long, value_enum, default_value_t = Method::Both)]
    pub method: Method,
    #[command(flatten)]
    pub format: FormatOption,
}

/// Reads the measure that spare units are dealt out by.
fn is_the_swing(typed: &str) -> Result<bool, String> {
    match &*typed.trim().to_lowercase().replace([' ', '-'], "_") {
        "swing" => Ok(true),
        "all_won" => Ok(false),
        _ => Err("choose all_won or swing".into()),
    }
}
