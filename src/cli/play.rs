//! `skirmish play`.

use serde_json::json;

use super::{
    Failure,
    arguments::Format,
    output::{self, BOLD, Out, colour},
};
use crate::{
    Scenario,
    swordcraft::{
        MODEL,
        estimates::TICKS_PER_SECOND,
        scenario::GameName,
        side::Side,
        words::{Line, account, clock},
    },
    text::{FORMAT, Vocabulary},
};

pub fn play(scenario: &Scenario, run: u32, with_blows: bool, format: Format, out: Out) -> Result<(), Failure> {
    let header = &scenario.muster.scenario.header;
    let mut battle = scenario.battle(run);
    let ending = battle.finish();
    let recording = battle.recording();
    let lines = account(recording, 0..=recording.latest, with_blows);
    let side = |line: &Line| line.side(&scenario.muster).map(Side::name);
    let seconds = |ticks: u32| f64::from(ticks) / f64::from(TICKS_PER_SECOND);
    match format {
        Format::Text => {
            writeln!(
                out,
                "{BOLD}{}{BOLD:#}: run {run}, seed {}\n",
                header.name.as_deref().unwrap_or("Swordcraft"),
                header.seed
            )?;
            for line in &lines {
                let plain = colour(side(line).unwrap_or_default());
                let style = if line.beat.is_key() && line.kind() != "blow" { plain.bold() } else { plain };
                writeln!(out, "{:>5}  {style}{}{style:#}", clock(line.tick), line.text(recording))?;
            }
            Ok(())
        }
        Format::Json => {
            let entry = |line: &Line| json!({ "seconds": seconds(line.tick + 1), "kind": line.kind(), "side": side(line), "text": line.text(recording) });
            let standing = battle.scoreboard().standing;
            let report = json!({
                "format": FORMAT, "model": MODEL, "game": GameName::Swordcraft.name(), "seed": header.seed, "run": run,
                "outcome": ending.winner.map_or("draw", Side::name), "seconds": seconds(ending.ticks),
                "gold_up": standing[Side::Gold], "blue_up": standing[Side::Blue],
                "account": lines.iter().map(entry).collect::<Vec<_>>(),
            });
            output::json(out, &report)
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

pub fn positions(scenario: &Scenario, run: u32, out: Out) -> Result<(), Failure> {
    let (muster, mut battle) = (&scenario.muster, scenario.battle(run));
    battle.finish();
    let recording = battle.recording();
    let rows = (0..=recording.latest).step_by(TICKS_PER_SECOND as usize).flat_map(|tick| {
        muster.fighter_ids().zip(&recording.frame(tick).poses).map(move |(id, pose)| {
            let (squad, at, facing) = (muster.fighter(id).squad, pose.at(), pose.facing());
            let (unit, order) = (muster.squad(squad), recording.decision(squad, tick).order);
            let mut row = vec![(tick / TICKS_PER_SECOND).to_string(), unit.side.to_string(), unit.name.clone()];
            row.extend([order.to_string(), muster.name_of(id), muster.fighter(id).gear.kit.to_string()]);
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
