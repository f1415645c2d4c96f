//! Axis & Allies on the command line: its part of `odds`, and `play`.

use std::{num::NonZeroUsize, time::Instant};

use serde_json::{Value, json};

use super::{
    Failure,
    arguments::{Format, Method},
    odds::{Answer, Timing, figure},
    output::{self, BOLD, Out, Table},
    progress::{fight, is_interrupted},
};
use crate::{
    Odds,
    catalog::Axis,
    games::axis::{
        distribution::{OutcomeDistribution, UnitsLeft, WaveOdds},
        exact::{self, Unsolved},
        force::Force,
        journal::{Entry, Roll},
        plan::Plan,
        rules::Outcome,
        sampled,
        units::Side,
        words,
    },
    text::{GameName, Vocabulary, percent},
};

const SURVIVORS_SHOWN: usize = 3;
const SURVIVORS_LISTED: usize = 10;

pub fn answer(scenario: &Axis, method: Method, threads: Option<NonZeroUsize>) -> Result<Answer, Failure> {
    let (plan, batch, started) = (&scenario.ready, scenario.batch(threads), Instant::now());
    let solution = if method == Method::Sampled { Err(Unsolved::Stopped) } else { exact::solve(plan, &is_interrupted) };
    let exact_seconds = started.elapsed().as_secs_f64();
    let samples = method != Method::Exact || solution == Err(Unsolved::TooLarge);
    let (dice, sampled_seconds) = if samples { fight(batch, plan) } else { (OutcomeDistribution::default(), 0.0) };
    let mut answer = Answer {
        odds: Odds::axis(plan, &solution, &dice),
        noun: "battle",
        runs: if samples { batch.runs } else { 0 },
        timing: Timing { exact_seconds, sampled_seconds, ..Timing::default() },
        text: Vec::new(),
        json: Vec::new(),
        figures: Vec::new(),
    };
    let distribution = solution.as_ref().unwrap_or(&dice);
    if !distribution.is_empty() {
        text(plan, distribution, &mut answer.text)?;
        answer.json = details(plan, distribution);
        for (side, left) in units_left(plan, distribution) {
            answer.figures.push(figure(["unit", side.name(), left.unit.name(), "left"], &[left.mean]));
        }
        answer
            .figures
            .extend(distribution.spread(None).map(|(swing, p)| figure(["swing", "", &swing.to_string(), "p"], &[p])));
        for (number, wave) in (1..).map(|number: u32| number.to_string()).zip(distribution.waves()) {
            let chances =
                wave.outcomes.into_iter().map(|(outcome, p)| (outcome.name(), p)).chain([("fought", wave.fought)]);
            answer.figures.extend(chances.map(|(name, p)| figure(["wave", "", &number, name], &[p])));
        }
    }
    Ok(answer)
}

fn units_left(plan: &Plan, distribution: &OutcomeDistribution) -> impl Iterator<Item = (Side, UnitsLeft)> {
    Side::BOTH.into_iter().flat_map(|side| distribution.units_left(plan, side).map(move |left| (side, left)))
}

fn text(plan: &Plan, distribution: &OutcomeDistribution, out: Out) -> Result<(), Failure> {
    writeln!(out, "{}\n", words::costs(distribution).join("\n"))?;
    let row = |(side, left): (Side, UnitsLeft)| {
        let after_a_win = left.after_a_win.map_or("-".into(), |mean| format!("{mean:.2}"));
        vec![side.to_string(), left.unit.plural(), left.at_first.to_string(), format!("{:.2}", left.mean), after_a_win]
    };
    Table::new(["Side", "Unit", "Start", "Left", "After a win"], units_left(plan, distribution).map(row))
        .text(out, 2)?;
    writeln!(out, "\n{BOLD}Likeliest survivors{BOLD:#}")?;
    for side in Side::BOTH {
        for (force, p) in distribution.likeliest_survivors(side, SURVIVORS_SHOWN) {
            writeln!(out, "{side}  {:5.1}%  {force}", 100.0 * p)?;
        }
    }
    if plan.waves.len() > 1 {
        let row = |(number, wave): (u32, WaveOdds)| {
            let chances = [wave.fought, wave.outcomes[Outcome::Captures], wave.outcomes[Outcome::Clears]].map(percent);
            [number.to_string()]
                .into_iter()
                .chain(chances)
                .chain(wave.ipc_lost.into_values().map(|lost| format!("{lost:.1}")))
                .collect()
        };
        writeln!(out)?;
        let heading = ["Wave", "Is fought", "Then captures", "Then clears", "Loses IPCs", "Destroys IPCs"];
        Table::new(heading, (1..).zip(distribution.waves()).map(row)).text(out, 1)?;
    }
    Ok(())
}

/// They are exact if the answer has an exact part.
fn details(plan: &Plan, distribution: &OutcomeDistribution) -> Vec<(&'static str, Value)> {
    let by_side = |of: &dyn Fn(Side) -> Value| Side::BOTH.into_iter().map(|side| (side.name(), of(side))).collect();
    let spread = |of| distribution.spread(of).map(|(ipcs, p)| json!({ "ipcs": ipcs, "p": p })).collect();
    let unit = |(side, left): (Side, UnitsLeft)| {
        json!({
            "side": side.name(), "unit": left.unit.name(), "start": left.at_first, "left": left.mean,
            "left_after_a_win": left.after_a_win,
        })
    };
    let survivors = |side| {
        let likeliest = distribution.likeliest_survivors(side, SURVIVORS_LISTED);
        likeliest.iter().map(|(force, p)| json!({ "units": units(force), "p": p })).collect()
    };
    let wave = |wave: WaveOdds| {
        let outcomes: Value = wave.outcomes.iter().map(|(outcome, &p)| (outcome.name(), p)).collect();
        let [attacker, defender] = wave.ipc_lost.into_array();
        json!({ "fought": wave.fought, "outcomes": outcomes, "attacker_ipc_loss": attacker, "defender_ipc_loss": defender })
    };
    vec![
        ("units", units_left(plan, distribution).map(unit).collect()),
        ("survivors", by_side(&survivors)),
        ("ipc_loss", by_side(&|side| spread(Some(side)))),
        ("swing", spread(None)),
        ("waves", distribution.waves().map(wave).collect()),
    ]
}

/// A force in JSON.
pub fn units(force: &Force) -> Value {
    force.iter().map(|(piece, count)| (piece.name(), count)).collect()
}

pub fn play(scenario: &Axis, run: u32, format: Format, out: Out) -> Result<(), Failure> {
    let (plan, id) = (&scenario.ready, scenario.run(run));
    let journal = sampled::journal(plan, id);
    let shown = |roll: &Roll| {
        roll.faces
            .iter()
            .fold(roll.label() + if roll.faces.is_empty() { "" } else { ":" }, |shown, face| format!("{shown} {face}"))
    };
    let dice = |entry: &Entry, side| {
        let rolls: Vec<_> = entry.rolls.iter().filter(|roll| roll.side == side).map(shown).collect();
        (!rolls.is_empty()).then(|| format!("{} ({})", entry.score(side), rolls.join("; ")))
    };
    match format {
        Format::Text => {
            for (index, entry) in journal.entries.iter().enumerate() {
                if let Some(heading) = journal.heading(plan, index) {
                    writeln!(out, "\n{BOLD}{heading}{BOLD:#}")?;
                }
                for line in Side::BOTH.into_iter().filter_map(|side| dice(entry, side)).chain([entry.text()]) {
                    writeln!(out, "{line}")?;
                }
            }
            Ok(writeln!(out, "\n{BOLD}{}{BOLD:#}", journal.last_words())?)
        }
        Format::Json => {
            let roll = |of: &Roll| {
                json!({
                    "side": of.side.name(), "bombardment": of.is_bombardment, "at": of.value, "dice": of.faces,
                    "hits": of.hits(),
                })
            };
            let entry = |of: &Entry| {
                json!({
                    "wave": of.wave + 1, "round": of.round_number(plan),
                    "rolls": of.rolls.iter().map(roll).collect::<Value>(), "text": of.text(),
                })
            };
            let left = |side| journal.ending.map(|ending| units(&ending.survivors[side]));
            let report = json!({
                "run": run,
                "outcome": journal.ending.map(|ending| ending.outcome.name()),
                "attacker_left": left(Side::Attacker), "defender_left": left(Side::Defender),
                "account": journal.entries.iter().map(entry).collect::<Value>(),
            });
            output::json(out, &output::stamped(GameName::AxisAllies, id.seed, report))
        }
        Format::Csv => {
            let row = |of: &Entry| {
                let rolls = Side::BOTH.map(|side| dice(of, side).unwrap_or_default());
                [(of.wave + 1).to_string(), of.round_number(plan).to_string()]
                    .into_iter()
                    .chain(rolls)
                    .chain([of.text()])
                    .collect()
            };
            output::csv(["wave", "round", "attacker", "defender", "text"], journal.entries.iter().map(row), out)
        }
    }
}
