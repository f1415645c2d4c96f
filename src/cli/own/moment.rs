//! Swordcraft's chance from part-way through a battle: `--run` with `--from`, and `play --chances`.

use clap::Args;
use serde_json::{Value, json};

use super::{commander::require_swordcraft, roster::ScenarioOptions};
use crate::{
    analysis::{
        Runner,
        chances::{ChanceCurve, ChancePoint, turning_points},
        play_heading,
    },
    batch::{Batch, Estimate},
    catalog::Scenario,
    cli::{
        failure::Failure,
        options::{moment, run_number},
        progress::TerminalRunner,
    },
    game::Narration,
    games::swordcraft::{
        model::{Side, seconds, ticks},
        replay::clock,
        report::battle,
        sim::Battle,
    },
    report::{DEFAULT_BAR_WIDTH, Report, ReportColor, Span, Table, heading, spans},
    text::grouped,
};

#[derive(Args)]
pub struct MomentOptions {
    /// With --from: the battle to follow up to that moment [default: 1]
    #[arg(long, value_name = "K", value_parser = run_number, requires = "from")]
    run: Option<u32>,
    /// For Swordcraft: fight on from this far into one battle, each time with fresh luck
    #[arg(long, value_name = "SECONDS", value_parser = moment)]
    from: Option<f32>,
}

impl MomentOptions {
    /// Loads the scenario, set to resume part-way through a battle if `--from` was given.
    pub fn load(&self, source: &ScenarioOptions) -> Result<Scenario, Failure> {
        let scenario = source.load()?;
        let Some(seconds) = self.from else { return Ok(scenario) };
        Ok(require_swordcraft(&scenario, "--from")?.resumed(self.run.unwrap_or(1), seconds).erased())
    }
}

pub fn play_with_chances(
    scenario: &Scenario,
    source: &ScenarioOptions,
    run: u32,
    telling: Narration,
) -> Result<Report<'static>, Failure> {
    let checked = require_swordcraft(scenario, "--chances")?;
    if checked.written().resume.is_some() {
        return Err(Failure::Input("--chances is for a whole battle; remove the \"resume\" statement".into()));
    }
    let ending = Battle::new(checked.ready.clone(), checked.run(run)).finish();
    let curve = ChanceCurve::of_a_battle(seconds(ending.ticks), ending.winner == Some(Side::Gold));
    let batch = Batch { threads: source.threads, ..ChanceCurve::batch(checked.header().seed, source.runs) };
    let runner = TerminalRunner::new();
    let scores = runner.fight(batch, &curve.variant_set(&checked, run).contest(&|| false));
    let readings = curve.readings(&scores);

    let row = |reading: &ChancePoint| {
        let Estimate { p, low, high } = reading.chance;
        let interval = if low < high { format!("{:.0} to {:.0}", 100.0 * low, 100.0 * high) } else { "the end".into() };
        spans![
            format!("{:>5}", clock(ticks(reading.seconds))),
            format!("{:3.0}%", 100.0 * p),
            Span::bar(p, ReportColor::Yellow, DEFAULT_BAR_WIDTH),
            interval
        ]
    };
    let title =
        format!("Gold's chance from each moment, fought on {} times, with its 95% interval", grouped(scores.runs));
    let mut chances = Report::from_iter([heading(title), Table::bare(readings.iter().map(row)).into()]);
    let entry = |reading: &ChancePoint| {
        let Estimate { p, low, high } = reading.chance;
        json!({ "seconds": f64::from(ticks(reading.seconds)) / 10.0, "p": p, "low": low, "high": high })
    };
    chances.warnings.extend(batch.limit_reached(&scores).filter(|_| !runner.is_stopped()));
    chances.set(
        json!({ "partial": batch.was_cut_short(&scores, runner.is_stopped()), "chances": readings.iter().map(entry).collect::<Value>() }),
    );
    let rows = readings
        .iter()
        .map(|reading| vec![reading.seconds.to_string(), "chance".into(), "gold".into(), reading.chance.p.to_string()]);
    chances.sheet.extend(rows.collect::<Vec<_>>());
    let told = battle::report(&checked.ready, checked.run(run), telling, &turning_points(&readings));
    Ok(play_heading(scenario, run).then(told).then(chances))
}
