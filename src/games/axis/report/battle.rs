//! Reports one sampled run of each battle, round by round.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{ink, stages::orders_found, units};
use crate::{
    game::Narration,
    games::axis::{
        house::HouseRules,
        journal::{DiceRoll, Journal, JournalEntry},
        plan::Plan,
        turn::TurnPlan,
        units::Side,
    },
    report::{Block, Report, ReportColor, Span, Stream, heading, headline, hint, plain, spans},
    text::Vocabulary,
};

const COLUMNS: [&str; 5] = ["wave", "round", "attacker", "defender", "text"];

pub fn report<'a>(turn: &'a TurnPlan, journals: &'a [Journal], telling: Narration) -> Report<'a> {
    let (mut report, battles) = (Report::default(), turn.plans.iter().zip(journals));
    let title = |plan: &Plan| {
        turn.alone().is_none().then(|| [Block::Gap, headline(plan.scenario.title(), 19.0).into()]).into_iter().flatten()
    };
    if let Narration::Rolls(mut rolled) = telling {
        report.add(hint("Bright dice are hits."));
        for (plan, journal) in battles {
            report.blocks.extend(title(plan));
            report = report.then(screen(plan, journal, rolled));
            let Some(left) = rolled.checked_sub(journal.roll_count()) else { break };
            rolled = left;
        }
        return report;
    } else if let Some(plan) = turn.alone() {
        return print(plan, &journals[0]);
    }
    let named = |(plan, journal): (&'a Arc<Plan>, &'a Journal)| {
        let rows = print(plan, journal).sheet.into_iter().skip(1);
        rows.map(|row| [vec![plan.scenario.title().to_owned()], row].concat())
    };
    report.set_sheet(&[&["battle"], &COLUMNS[..]].concat(), battles.clone().flat_map(named));
    for (plan, journal) in battles.clone() {
        report.blocks.extend(title(plan).chain(print(plan, journal).blocks));
    }
    let fields = battles.map(|(plan, journal)| {
        let Report { fields, list, .. } =
            Report::of_fields(json!({ "name": plan.scenario.title() })).then(print(plan, journal));
        fields.into_iter().chain(list.map(|(name, items)| (name.into(), Value::from_iter(items)))).collect::<Value>()
    });
    Report { list: Some(("battles", Stream::of(fields))), ..report }
}

fn print<'a>(plan: &'a Plan, journal: &'a Journal) -> Report<'a> {
    let mut report = Report::from_iter(orders(plan, journal));
    report.blocks.extend(journal.entries.iter().enumerate().flat_map(|(index, entry)| {
        let lines = Side::BOTH
            .into_iter()
            .filter_map(|side| dice_in_words(entry, side, plan.house()))
            .chain([entry.text(plan.house())]);
        journal.heading(plan, index).map(heading).into_iter().chain(lines.map(Block::from))
    }));
    report.add(heading(journal.summary(plan)));
    let rows = journal.entries.iter().map(|entry| {
        let [attacker, defender] = Side::BOTH.map(|side| dice_in_words(entry, side, plan.house()).unwrap_or_default());
        vec![
            wave_number(plan, entry).to_string(),
            entry.round_number(plan).to_string(),
            attacker,
            defender,
            entry.text(plan.house()),
        ]
    });
    report.set_sheet(&COLUMNS, rows);
    let [attacker, defender] =
        Side::BOTH.map(|side| journal.ending.map(|ending| units(&ending.survivors[side], plan.house())));
    let outcome = journal.ending.map(|ending| ending.outcome.name());
    report.set(json!({ "outcome": outcome, "attacker_left": attacker, "defender_left": defender }));
    if let Some(ending) = journal.ending.filter(|_| plan.is_a_raid()) {
        report.set(json!({ "damage": ending.damage }));
    }
    if let Some(ending) = journal.ending.filter(|_| !plan.scenario.counter.is_empty()) {
        report.set(json!({ "retaken": ending.is_retaken }));
    }
    let entries = journal.entries.iter().map(|entry| {
        let rolls = Value::from_iter(entry.rolls.iter().map(|roll| {
            json!({
                "side": roll.side.name(), "bombardment": roll.is_bombardment, "at": roll.die.value, "dice": roll.faces,
                "hits": roll.hits(),
            })
        }));
        let (wave, round) = (wave_number(plan, entry), entry.round_number(plan));
        json!({ "wave": wave, "round": round, "rolls": rolls, "text": entry.text(plan.house()) })
    });
    Report { list: Some(("account", Stream::of(entries))), ..report }
}

fn wave_number(plan: &Plan, entry: &JournalEntry) -> usize {
    plan.waves[entry.wave].number + 1
}

fn orders(plan: &Plan, journal: &Journal) -> impl Iterator<Item = Block> {
    let found = orders_found(plan, journal.loses.as_ref()).into_iter();
    found.map(|(side, order)| format!("The {side}'s smartest order is \"{order}\".").into())
}

fn dice_in_words(entry: &JournalEntry, side: Side, house: &HouseRules) -> Option<String> {
    let shown = |roll: &DiceRoll| {
        let label = roll.label() + if roll.faces.is_empty() { "" } else { ":" };
        roll.faces.iter().fold(label, |shown, face| format!("{shown} {face}"))
    };
    let rolls: Vec<_> = entry.rolls.iter().filter(|roll| roll.side == side).map(shown).collect();
    (!rolls.is_empty()).then(|| format!("{} ({})", entry.score(side, house), rolls.join("; ")))
}

/// Shows the journal up to the end of its first `rolled` rolls (see [`Journal::starts_a_roll`]).
fn screen(plan: &Plan, journal: &Journal, rolled: usize) -> Report<'static> {
    let (mut blocks, mut rolls) = (Vec::from_iter(orders(plan, journal)), 0);
    for (index, entry) in journal.entries.iter().enumerate() {
        rolls += usize::from(journal.starts_a_roll(index));
        if rolls > rolled {
            return Report::from_iter(blocks);
        }
        blocks.extend(journal.heading(plan, index).map(heading));
        blocks.extend(
            Side::BOTH
                .into_iter()
                .filter_map(|side| dice(entry, side, plan.house()))
                .chain([entry.text(plan.house()).into()]),
        );
    }
    blocks.push(headline(journal.summary(plan), 17.0).into());
    Report::from_iter(blocks)
}

fn dice(entry: &JournalEntry, side: Side, house: &HouseRules) -> Option<Block> {
    let mut spans = spans![plain(entry.score(side, house)).ink(ink(side))];
    for roll in entry.rolls.iter().filter(|roll| roll.side == side) {
        spans.push(hint(format!("  {}", roll.label())).into());
        spans.extend(roll.faces.iter().map(|&face| {
            let (body, pips) = if face <= roll.die.value {
                (ink(side), ReportColor::Grey(0))
            } else {
                (ReportColor::Grey(62), ReportColor::Grey(170))
            };
            Span::Die { face, body, pips }
        }));
    }
    (spans.len() > 1).then_some(Block::Line(3.0, spans))
}
