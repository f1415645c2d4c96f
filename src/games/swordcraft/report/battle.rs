//! The report of one battle: a running account, or a sheet of everyone's position each second.

use std::{rc::Rc, sync::Arc};

use serde_json::json;

use super::ink;
use crate::{
    dice::RunId,
    game::{Narration, TurningPoint},
    games::swordcraft::{
        deployment::Deployment,
        model::{Side, TICKS_PER_SECOND},
        replay::{AccountLine, account, clock},
        sim::Battle,
    },
    report::{Block, Report, Stream, plain, spans, strong},
    text::Vocabulary,
};

pub fn report(deployment: &Arc<Deployment>, id: RunId, telling: Narration, turns: &[TurningPoint]) -> Report<'static> {
    let (mut battle, mut report) = (Battle::recorded(deployment.clone(), id), Report::default());
    let (ending, standing) = (battle.finish(), battle.scoreboard().standing);
    let Narration::Whole { with_blows } = telling else { return positions(battle) };
    battle.mark(turns);
    let draws = battle.deployment().draws(deployment);
    if !draws.is_empty() {
        report.add(format!("This run drew: {}.", draws.join("; ")));
        report.set(json!({ "drew": draws }));
    }
    let shared = Rc::new((account(battle.recording(), 0..=battle.recording().latest, with_blows), battle));
    let lines = || {
        let shared = shared.clone();
        let with_words = move |line: AccountLine, battle: &Battle| {
            (line, line.side(battle.deployment()), line.text(battle.recording()))
        };
        (0..shared.0.len()).map(move |index| with_words(shared.0[index], &shared.1))
    };
    let seconds = |ticks: u32| f64::from(ticks) / f64::from(TICKS_PER_SECOND);

    report.add(Block::Gap);
    report.blocks.extend(lines().map(|(line, side, words)| {
        let words = if line.beat.is_key() && line.kind() != "blow" { strong(words) } else { plain(words) };
        Block::sentence(spans![format!("{:>5}  ", clock(line.tick)), words.ink(side.map(ink))])
    }));
    let rows = lines().map(move |(line, side, words)| {
        vec![seconds(line.tick + 1).to_string(), line.kind().into(), side.map_or("", Side::name).into(), words]
    });
    report.set_sheet(&["seconds", "kind", "side", "text"], rows);
    report.set(json!({
        "outcome": ending.winner.map_or("draw", Side::name), "seconds": seconds(ending.ticks),
        "gold_up": standing[Side::Gold], "blue_up": standing[Side::Blue],
    }));
    let entries = lines().map(move |(line, side, words)| {
        json!({ "seconds": seconds(line.tick + 1), "kind": line.kind(), "side": side.map(Side::name), "text": words })
    });
    Report { list: Some(("account", Stream::of(entries))), ..report }
}

fn positions(battle: Battle) -> Report<'static> {
    let rows = (0..=battle.recording().latest).step_by(TICKS_PER_SECOND as usize).flat_map(move |tick| {
        let (recording, deployment) = (battle.recording(), battle.deployment());
        let rows = deployment.fighter_ids().zip(&recording.frame(tick).poses).map(|(id, pose)| {
            let (fighter, at, facing) = (deployment.fighter(id), pose.at(), pose.facing());
            let (squad, order) = (deployment.squad(fighter.squad), recording.decision(pose.squad(), tick).order);
            let mut row = vec![(tick / TICKS_PER_SECOND).to_string(), squad.side.to_string(), squad.name.clone()];
            row.extend([order.to_string(), deployment.name_of(id), fighter.gear.kit.to_string()]);
            row.extend([at.x, at.y, facing.x, facing.y].map(|figure| format!("{figure:.2}")));
            row.push(pose.hp.to_string());
            row
        });
        rows.collect::<Vec<_>>()
    });
    let mut report = Report::default();
    let heading = ["seconds", "side", "squad", "order", "fighter", "kit", "x", "y", "facing_x", "facing_y", "hp"];
    report.set_sheet(&heading, rows);
    report
}
