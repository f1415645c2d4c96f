//! Reports one sampled battle, round by round.

use serde_json::{Value, json};

use super::{ink, turn::orders_found, units};
use crate::{
    game::Narration,
    games::axis::{
        journal::{DiceRoll, Journal, JournalEntry},
        plan::Plan,
        units::Side,
    },
    report::{Block, Report, ReportColor, Span, Stream, heading, headline, hint, plain, spans},
    text::Vocabulary,
};

pub fn report<'a>(plan: &'a Plan, journal: &'a Journal, telling: Narration) -> Report<'a> {
    if let Narration::Rolls(rolled) = telling { screen(plan, journal, rolled) } else { print(plan, journal) }
}

fn print<'a>(plan: &'a Plan, journal: &'a Journal) -> Report<'a> {
    let mut report = Report::from_iter(orders(plan, journal));
    report.blocks.extend(journal.entries.iter().enumerate().flat_map(|(index, entry)| {
        let lines = Side::BOTH.into_iter().filter_map(|side| dice_in_words(entry, side)).chain([entry.text()]);
        journal.heading(plan, index).map(heading).into_iter().chain(lines.map(Block::from))
    }));
    report.add(heading(journal.summary(plan)));
    let rows = journal.entries.iter().map(|entry| {
        let [attacker, defender] = Side::BOTH.map(|side| dice_in_words(entry, side).unwrap_or_default());
        vec![
            wave_number(plan, entry).to_string(),
            entry.round_number(plan).to_string(),
            attacker,
            defender,
            entry.text(),
        ]
    });
    report.set_sheet(&["wave", "round", "attacker", "defender", "text"], rows);
    let [attacker, defender] = Side::BOTH.map(|side| journal.ending.map(|ending| units(&ending.survivors[side])));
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
        json!({ "wave": wave, "round": round, "rolls": rolls, "text": entry.text() })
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

fn dice_in_words(entry: &JournalEntry, side: Side) -> Option<String> {
    let shown = |roll: &DiceRoll| {
        let label = roll.label() + if roll.faces.is_empty() { "" } else { ":" };
        roll.faces.iter().fold(label, |shown, face| format!("{shown} {face}"))
    };
    let rolls: Vec<_> = entry.rolls.iter().filter(|roll| roll.side == side).map(shown).collect();
    (!rolls.is_empty()).then(|| format!("{} ({})", entry.score(side), rolls.join("; ")))
}

/// Shows the journal up to the end of its first `rolled` rolls (see [`Journal::starts_a_roll`]).
fn screen(plan: &Plan, journal: &Journal, rolled: usize) -> Report<'static> {
    let (mut blocks, mut rolls) = (vec![Block::from(hint("Bright dice are hits."))], 0);
    blocks.extend(orders(plan, journal));
    for (index, entry) in journal.entries.iter().enumerate() {
        rolls += usize::from(journal.starts_a_roll(index));
        if rolls > rolled {
            return Report::from_iter(blocks);
        }
        blocks.extend(journal.heading(plan, index).map(heading));
        blocks.extend(Side::BOTH.into_iter().filter_map(|side| dice(entry, side)).chain([entry.text().into()]));
    }
    blocks.push(headline(journal.summary(plan), 17.0).into());
    Report::from_iter(blocks)
}

fn dice(entry: &JournalEntry, side: Side) -> Option<Block> {
    let mut spans = spans![plain(entry.score(side)).ink(ink(side))];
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
