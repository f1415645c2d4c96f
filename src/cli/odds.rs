//! `skirmish odds`.

use std::{
    num::NonZeroUsize,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::{
    Failure,
    arguments::Format,
    failure,
    output::{self, BOLD, Out, Table, colour},
};
use crate::{
    Odds, Performance, Sampled, Scenario,
    batch::{Batch, Game, Progress},
    swordcraft::{MODEL, words::counted},
    text::{FORMAT, grouped},
};

const BAR_CELLS: usize = 30;

pub fn odds(scenario: &Scenario, threads: Option<NonZeroUsize>, format: Format, out: Out) -> Result<(), Failure> {
    let (batch, started) = (scenario.batch(threads), Instant::now());
    let tally = fight(batch, &scenario.muster);
    let seconds = started.elapsed().as_secs_f64();
    let odds = Odds::new(scenario, &tally);
    let is_partial = tally.runs < u64::from(batch.runs);
    if is_partial {
        let asked = grouped(batch.runs.into());
        failure::list(
            "warning",
            &[format!("stopped after {} of {asked} runs; the result is partial", grouped(tally.runs))],
        );
    }
    match format {
        Format::Text => text(scenario, &odds, is_partial, out),
        Format::Csv => csv(&odds, is_partial, out),
        Format::Json => {
            let mut sampled = json!(odds.sampled);
            if let (Some(sampled), Some(breakdown)) = (sampled.as_object_mut(), json!(odds.breakdown).as_object_mut()) {
                sampled.append(breakdown);
            }
            let timing =
                json!({ "exact_seconds": 0.0, "sampled_seconds": seconds, "fighter_steps": tally.fighter_steps });
            let report = json!({
                "format": FORMAT, "model": MODEL, "game": odds.game, "seed": odds.seed, "partial": is_partial,
                "exact": null, "sampled": sampled, "timing": timing,
            });
            output::json(out, &report)
        }
    }
}

/// With a progress bar, which hides itself off a terminal, and stopping early on Ctrl-C.
fn fight<G: Game<Tally: 'static>>(batch: Batch, game: &G) -> G::Tally {
    let progress = Arc::new(Progress::default());
    let interrupted = progress.clone();
    // Without a handler Ctrl-C ends the program as usual, which loses nothing but the partial result.
    let _ = ctrlc::set_handler(move || interrupted.stop());
    let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} runs, {eta} left");
    let bar = ProgressBar::new(batch.runs.into()).with_style(style.expect("the template is valid"));
    thread::scope(|scope| {
        let watcher = scope.spawn(|| {
            while !bar.is_finished() {
                bar.set_position(progress.runs());
                thread::park_timeout(Duration::from_millis(100));
            }
        });
        batch.fight(game, &progress);
        bar.finish_and_clear();
        watcher.thread().unpark();
    });
    progress.tally()
}

fn text(scenario: &Scenario, odds: &Odds, is_partial: bool, out: Out) -> Result<(), Failure> {
    let Some(sampled) = &odds.sampled else { return Ok(writeln!(out, "Partial. {}", odds.verdict)?) };
    let name = scenario.muster.scenario.header.name.as_deref().unwrap_or("Swordcraft");
    let partial = if is_partial { " (partial)" } else { "" };
    writeln!(out, "{BOLD}{name}{BOLD:#}: {}{partial}, seed {}\n", counted(sampled.runs, "battle"), odds.seed)?;
    chances(sampled, out)?;
    writeln!(out, "\n{BOLD}{}{BOLD:#}", odds.verdict)?;
    let mean = |name| sampled.mean(name).unwrap_or_default();
    writeln!(
        out,
        "On average a battle lasts {:.0} s and leaves {:.1} Gold and {:.1} Blue standing.",
        mean("seconds"),
        mean("gold_up"),
        mean("blue_up"),
    )?;
    writeln!(out, "Seams as deployed: Gold {}, Blue {}.", mean("gold_seams"), mean("blue_seams"))?;
    for (heading, performances) in [("Squad", &odds.breakdown.squads), ("Fighter", &odds.breakdown.fighters)] {
        let row = |of: &Performance| {
            let survives = format!("{:.0}%", 100.0 * of.survives);
            vec![
                of.side.into(),
                of.name.clone(),
                of.size.to_string(),
                survives,
                format!("{:.2}", of.hits),
                format!("{:.2}", of.kills),
            ]
        };
        if !performances.is_empty() {
            writeln!(out)?;
            Table::new(["Side", heading, "Size", "Survive", "Hits each", "Kills each"], performances.iter().map(row))
                .text(out, 2)?;
        }
    }
    Ok(())
}

fn chances(sampled: &Sampled, out: Out) -> Result<(), Failure> {
    let width = sampled.outcomes.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    for (name, chance) in &sampled.outcomes {
        let (style, filled) = (colour(name), (chance.p * BAR_CELLS as f64).round() as usize);
        let bar = format!("{style}{}{style:#}{}", "█".repeat(filled), "·".repeat(BAR_CELLS - filled));
        let [p, low, high] = [chance.p, chance.low, chance.high].map(|share| 100.0 * share);
        writeln!(out, "{name:width$}  {p:5.1}%  {bar}  95% interval {low:.1} to {high:.1}")?;
    }
    Ok(())
}

/// One figure a row, so that every game's result has the same columns.
fn csv(odds: &Odds, is_partial: bool, out: Out) -> Result<(), Failure> {
    let mut rows = Vec::new();
    let mut row = |kind: &str, side: &str, name: &str, measure: &str, figures: &[f64]| {
        let figures = (0..3).map(|at| figures.get(at).map(f64::to_string).unwrap_or_default());
        rows.push([kind, side, name, measure].map(str::to_owned).into_iter().chain(figures).collect());
    };
    row("batch", "", "", "seed", &[odds.seed.into()]);
    row("batch", "", "", "partial", &[u8::from(is_partial).into()]);
    if let Some(sampled) = &odds.sampled {
        row("batch", "", "", "runs", &[sampled.runs as f64]);
        for (name, chance) in &sampled.outcomes {
            row("outcome", "", name, "p", &[chance.p, chance.low, chance.high]);
        }
        for &(name, mean) in &sampled.means {
            row("mean", "", name, "mean", &[mean]);
        }
        let by = &odds.breakdown;
        for (kind, performances) in [("squad", &by.squads), ("kit", &by.kits), ("fighter", &by.fighters)] {
            for of in performances {
                for (measure, value) in
                    [("size", of.size as f64), ("survives", of.survives), ("hits", of.hits), ("kills", of.kills)]
                {
                    row(kind, of.side, &of.name, measure, &[value]);
                }
            }
        }
    }
    output::csv(["kind", "side", "name", "measure", "value", "low", "high"], rows, out)
}
