//! `skirmish chart`, which is Fighting Fantasy's own command.

use std::num::NonZeroUsize;

use clap::{Args, value_parser};
use serde_json::json;

use crate::{
    analysis::{Method, Runner},
    batch::Batch,
    cli::{
        options::{FormatOption, run_number, thread_count},
        progress::TerminalRunner,
    },
    game::Game,
    games::fantasy::{chart::SkillChartParams, report, route::Route, scenario::DEFAULT_RUNS},
    report::Report,
    text::FORMAT,
};

#[derive(Args)]
pub struct ChartOptions {
    /// The hero's Stamina
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=999))]
    pub hero_stamina: u32,
    /// The enemy's Stamina
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=999))]
    pub enemy_stamina: u32,
    /// The highest Skill in the chart
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = value_parser!(u32).range(1..=99))]
    pub most_skill: u32,
    /// Solve each cell, roll it, or both
    #[arg(long, value_enum, default_value_t = Method::Both)]
    pub method: Method,
    /// Fights for each sampled cell
    #[arg(long, value_name = "N", default_value_t = DEFAULT_RUNS, value_parser = run_number)]
    pub runs: u32,
    /// The seed for the dice
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u32,
    /// How many threads the dice use [default: every core]
    #[arg(long, value_name = "T", value_parser = thread_count)]
    pub threads: Option<NonZeroUsize>,
    #[command(flatten)]
    pub format: FormatOption,
}

pub fn report(options: &ChartOptions) -> Report<'static> {
    let &ChartOptions { hero_stamina, enemy_stamina, most_skill, method, runs, seed, threads, .. } = options;
    let (duels, batch) =
        (SkillChartParams { hero_stamina, enemy_stamina, most_skill }, Batch { threads, ..Batch::new(seed, 0, runs) });
    // A partial exact chart is no use, so the Ctrl-C handler is installed only once that chart is complete.
    let (exact, runner) = ((method != Method::Sampled).then(|| duels.exact(&|| false)), TerminalRunner::new());
    let sampled = (method != Method::Exact).then(|| duels.sampled(batch, &|| runner.is_stopped()));
    let stamp = Report::of_fields(json!({ "format": FORMAT, "game": Route::PROFILE.name.name() }));
    stamp.then(report::chart::report(duels, exact, sampled, batch))
}
