//! Swordcraft on the command line: its part of `odds`, and `play`.

use std::{io::Write, num::NonZeroUsize};

use serde_json::json;

use super::{
    Failure,
    arguments::Format,
    odds::{Answer, Timing, figure},
    output::{self, Out, Table, colour},
    progress::fight,
};
use crate::{
    Odds, Performance,
    catalog::Swordcraft,
    games::swordcraft::{
        model::{Side, TICKS_PER_SECOND},
        replay::{Line, account, clock},
    },
    text::{GameName, Vocabulary},
};

pub fn answer(scenario: &Swordcraft, threads: Option<NonZeroUsize>) -> Result<Answer, Failure> {
    let batch = scenario.batch(threads);
    let (tally, sampled_seconds) = fight(batch, &scenario.ready);
    let odds = Odds::swordcraft(&scenario.ready, &tally);
    let by = &odds.breakdown;
    let (mut text, mut figures) = (Vec::new(), Vec::new());
    if let Some(sampled) = &odds.sampled {
        let [seconds, gold, blue, gold_seams, blue_seams] =
            ["seconds", "gold_up", "blue_up", "gold_seams", "blue_seams"]
                .map(|name| sampled.mean(name).unwrap_or_default());
        writeln!(
            text,
            "On average a battle lasts {seconds:.0} s and leaves {gold:.1} Gold and {blue:.1} Blue standing."
        )?;
        writeln!(text, "Seams as deployed: Gold {gold_seams}, Blue {blue_seams}.")?;
        table("Squad", &by.squads, &mut text)?;
        table("Fighter", &by.fighters, &mut text)?;
        for (kind, performances) in [("squad", &by.squads), ("kit", &by.kits), ("fighter", &by.fighters)] {
            for of in performances {
                let measures =
                    [("size", of.size as f64), ("survives", of.survives), ("hits", of.hits), ("kills", of.kills)];
                figures.extend(measures.map(|(measure, value)| figure([kind, of.side, &of.name, measure], &[value])));
            }
        }
    }
    let json = vec![
        ("/sampled/squads", json!(by.squads)),
        ("/sampled/kits", json!(by.kits)),
        ("/sampled/fighters", json!(by.fighters)),
    ];
    let timing = Timing { sampled_seconds, fighter_steps: tally.fighter_steps, ..Timing::default() };
    Ok(Answer { odds, noun: "battle", runs: batch.runs, timing, text, json, figures })
}

fn table(heading: &str, performances: &[Performance], out: Out) -> Result<(), Failure> {
    if performances.is_empty() {
        return Ok(());
    }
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
    writeln!(out)?;
    Table::new(["Side", heading, "Size", "Survive", "Hits each", "Kills each"], performances.iter().map(row))
        .text(out, 2)
}

pub fn play(scenario: &Swordcraft, run: u32, with_blows: bool, format: Format, out: Out) -> Result<(), Failure> {
    let header = &scenario.ready.scenario.header;
    let mut battle = scenario.battle(run);
    let ending = battle.finish();
    let recording = battle.recording();
    let lines = account(recording, 0..=recording.latest, with_blows);
    let side = |line: &Line| line.side(&scenario.ready).map(Side::name);
    let seconds = |ticks: u32| f64::from(ticks) / f64::from(TICKS_PER_SECOND);
    match format {
        Format::Text => {
            writeln!(out)?;
            for line in &lines {
                let plain = colour(side(line).unwrap_or_default());
                let style = if line.beat.is_key() && line.kind() != "blow" { plain.bold() } else { plain };
                writeln!(out, "{:>5}  {style}{}{style:#}", clock(line.tick), line.text(recording))?;
            }
            Ok(())
        }
        Format::Json => {
            let entry = |line: &Line| {
                json!({
                    "seconds": seconds(line.tick + 1), "kind": line.kind(), "side": side(line),
                    "text": line.text(recording),
                })
            };
            let standing = battle.scoreboard().standing;
            let report = json!({
                "run": run,
                "outcome": ending.winner.map_or("draw", Side::name), "seconds": seconds(ending.ticks),
                "gold_up": standing[Side::Gold], "blue_up": standing[Side::Blue],
            });
            output::json_with_list(
                out,
                &output::stamped(GameName::Swordcraft, header.seed, report),
                "account",
                lines.iter().map(entry),
            )
        }
        Format::Csv => {
            let row = |line: &Line| {
                vec![
                    seconds(line.tick + 1).to_string(),
                    line.kind().into(),
                    side(line).unwrap_or_default().into(),
                    line.text(recording),
                ]
            };
            output::csv(["seconds", "kind", "side", "text"], lines.iter().map(row), out)
        }
    }
}

pub fn positions(scenario: &Swordcraft, run: u32, out: Out) -> Result<(), Failure> {
    let (deployment, mut battle) = (&scenario.ready, scenario.battle(run));
    battle.finish();
    let recording = battle.recording();
    let rows = (0..=recording.latest).step_by(TICKS_PER_SECOND as usize).flat_map(|tick| {
        deployment.fighter_ids().zip(&recording.frame(tick).poses).map(move |(id, pose)| {
            let (squad, at, facing) = (deployment.fighter(id).squad, pose.at(), pose.facing());
            let (unit, order) = (deployment.squad(squad), recording.decision(squad, tick).order);
            let mut row = vec![(tick / TICKS_PER_SECOND).to_string(), unit.side.to_string(), unit.name.clone()];
            row.extend([order.to_string(), deployment.name_of(id), deployment.fighter(id).gear.kit.to_string()]);
            row.extend([at.x, at.y, facing.x, facing.y].map(|figure| format!("{figure:.2}")));
            row.push(pose.hp.to_string());
            row
        })
    });
    output::csv(
        ["seconds", "side", "squad", "order", "fighter", "kit", "x", "y", "facing_x", "facing_y", "hp"],
        rows,
        out,
    )
}
