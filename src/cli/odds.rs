//! `skirmish odds`: what is the same for every game.

use serde_json::{Value, json};

use super::{
    Failure,
    arguments::{Format, Method},
    axis, failure, fantasy,
    output::{self, BOLD, Out, colour},
    progress::stop_on_ctrl_c,
    source::Source,
    swordcraft,
};
use crate::{
    Odds,
    catalog::AnyGame,
    text::{counted, grouped},
};

const BAR_CELLS: usize = 30;

/// A game's answer, in the forms that only that game can give it.
pub struct Answer {
    pub odds: Odds,
    /// What the game calls one run.
    pub noun: &'static str,
    /// The runs asked for; 0 if none were.
    pub runs: u32,
    pub timing: Timing,
    /// Text for under the verdict, fields for the JSON, and rows for the CSV.
    pub text: Vec<u8>,
    pub json: Vec<(&'static str, Value)>,
    pub figures: Vec<Figure>,
}

#[derive(Default, serde::Serialize)]
pub struct Timing {
    pub exact_seconds: f64,
    pub sampled_seconds: f64,
    pub fighter_steps: u64,
}

/// A row of the CSV: its kind, side, name and measure, then a value and perhaps its interval.
pub type Figure = ([String; 4], Vec<f64>);

pub fn figure(labels: [&str; 4], values: &[f64]) -> Figure {
    (labels.map(str::to_owned), values.to_vec())
}

pub fn odds(source: &Source, method: Method, format: Format, out: Out) -> Result<(), Failure> {
    let scenario = source.load()?;
    method.check(scenario.game())?;
    stop_on_ctrl_c();
    let answer = match &scenario.0 {
        AnyGame::Swordcraft(scenario) => swordcraft::answer(scenario, source.threads)?,
        AnyGame::Axis(scenario) => axis::answer(scenario, method, source.threads)?,
        AnyGame::Fantasy(scenario) => fantasy::answer(scenario, method, source.threads)?,
    };
    let odds = &answer.odds;
    let runs = odds.sampled.as_ref().map_or(0, |sampled| sampled.runs);
    let is_partial = runs < u64::from(answer.runs) || (odds.exact.is_none() && runs == 0);
    failure::list("warning", odds.caveat.as_slice());
    if is_partial {
        let asked = grouped(answer.runs.into());
        failure::list("warning", &[format!("stopped after {} of {asked} runs; the result is partial", grouped(runs))]);
    }
    match format {
        Format::Text => {
            let fought =
                if runs > 0 { format!("{}, seed {}", counted(runs, answer.noun), odds.seed) } else { "no dice".into() };
            writeln!(
                out,
                "{BOLD}{}{BOLD:#}: {fought}{}\n",
                scenario.title(),
                if is_partial { " (partial)" } else { "" }
            )?;
            chances(odds, out)?;
            writeln!(out, "\n{BOLD}{}{BOLD:#}", odds.verdict)?;
            Ok(out.write_all(&answer.text)?)
        }
        Format::Csv => csv(answer, is_partial, out),
        Format::Json => {
            let fields =
                json!({ "partial": is_partial, "caveat": odds.caveat, "exact": odds.exact, "sampled": odds.sampled });
            let mut report = output::stamped(scenario.game(), odds.seed, fields);
            for (path, value) in answer.json {
                let (parent, field) = path.rsplit_once('/').unwrap_or(("", path));
                report
                    .pointer_mut(parent)
                    .and_then(Value::as_object_mut)
                    .map(|parent| parent.insert(field.into(), value));
            }
            report["timing"] = json!(answer.timing);
            output::json(out, &report)
        }
    }
}

pub fn bar(name: &str, share: f64) -> String {
    let (style, filled) = (colour(name), ((share * BAR_CELLS as f64).round() as usize).min(BAR_CELLS));
    format!("{style}{}{style:#}{}", "█".repeat(filled), "·".repeat(BAR_CELLS - filled))
}

/// The exact chance leads where there is one.
fn chances(odds: &Odds, out: Out) -> Result<(), Failure> {
    let sampled = odds.sampled.iter().flat_map(|sampled| &sampled.outcomes).map(|&(name, chance)| (name, chance.p));
    let outcomes = odds.exact.as_ref().map_or_else(|| sampled.collect(), |exact| exact.outcomes.clone());
    let width = outcomes.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    for (name, p) in outcomes {
        let dice = odds.sampled.as_ref().and_then(|sampled| sampled.chance(name)).map(|chance| {
            let [p, low, high] = [chance.p, chance.low, chance.high].map(|share| 100.0 * share);
            let lead = if odds.exact.is_some() { format!("exact; dice {p:.1}%, ") } else { String::new() };
            format!("{lead}95% interval {low:.1} to {high:.1}")
        });
        writeln!(out, "{name:width$}  {:5.1}%  {}  {}", 100.0 * p, bar(name, p), dice.as_deref().unwrap_or("exact"))?;
    }
    Ok(())
}

/// One figure a row, so that every game's result has the same columns.
fn csv(answer: Answer, is_partial: bool, out: Out) -> Result<(), Failure> {
    let odds = &answer.odds;
    let mut figures = vec![
        figure(["batch", "", "", "seed"], &[odds.seed.into()]),
        figure(["batch", "", "", "partial"], &[u8::from(is_partial).into()]),
    ];
    if let Some(exact) = &odds.exact {
        figures.extend(exact.outcomes.iter().map(|&(name, p)| figure(["outcome", "", name, "exact"], &[p])));
        figures.extend(exact.means.iter().map(|&(name, mean)| figure(["mean", "", name, "exact"], &[mean])));
    }
    if let Some(sampled) = &odds.sampled {
        figures.push(figure(["batch", "", "", "runs"], &[sampled.runs as f64]));
        figures.extend(
            sampled.outcomes.iter().map(|(name, of)| figure(["outcome", "", name, "p"], &[of.p, of.low, of.high])),
        );
        figures.extend(sampled.means.iter().map(|&(name, mean)| figure(["mean", "", name, "mean"], &[mean])));
    }
    let row = |(labels, values): Figure| {
        labels.into_iter().chain((0..3).map(|at| values.get(at).map(f64::to_string).unwrap_or_default())).collect()
    };
    output::csv(
        ["kind", "side", "name", "measure", "value", "low", "high"],
        figures.into_iter().chain(answer.figures).map(row),
        out,
    )
}
