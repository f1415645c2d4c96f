//! The odds of a whole turn: the chance of winning every battle, and a list of them that opens each one.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{ink, luck, odds, stages};
use crate::{
    game::Evidence,
    games::axis::{
        distribution::OutcomeDistribution,
        force::Force,
        luck::Luck,
        plan::Plan,
        scenario::Turn,
        turn::{TurnOdds, TurnPlan},
        turn_dice::TurnTally,
        units::Side,
    },
    report::{Action, Block, Medium, Report, Span, Table, figure, headline, hint, spans, strong},
    text::{Vocabulary, counted, percent, signed},
};

/// `open` is the battle that a screen is to show by itself.
pub fn report(turn: &TurnPlan, evidence: &Evidence<TurnPlan>, open: Option<usize>, medium: Medium) -> Report<'static> {
    let mut report = match (turn.alone(), open, medium) {
        (Some(_), ..) => odds::report(turn, 0, evidence, medium),
        (None, Some(index), Medium::Glance) => return odds::report(turn, index, evidence, medium),
        (None, Some(index), _) => {
            let title = spans![
                Span::Button("Back to the turn", Some(Action::Open(None))),
                strong(turn.plans[index].scenario.title())
            ];
            return Report::from_iter([Block::line(title)]).then(odds::report(turn, index, evidence, medium));
        }
        (None, None, Medium::Print) => print(turn, evidence),
        (None, None, Medium::Glance) => shares(turn, evidence),
        (None, None, Medium::Screen(_)) => screen(turn, evidence, medium),
    };
    if medium != Medium::Glance {
        report.blocks.extend(spare_units(&turn.written).into_iter().map(hint));
    }
    if medium == Medium::Print && (turn.alone().is_none() || turn.written.battles[0].result.is_some()) {
        report.set(json!({ "turn": totals(turn, evidence) }));
    }
    report
}

/// The chance of each of the turn's outcomes, and the mean swing: exact if they are known, and otherwise sampled.
fn headline_figures(turn: &TurnPlan, exact: Option<&TurnOdds>, dice: &TurnTally) -> Option<(Vec<f64>, f64)> {
    let battles = Some(exact.map_or(&dice.battles, |exact| &exact.battles)).filter(|battles| !battles.is_empty())?;
    let chances = match exact.is_some() || turn.alone().is_some() {
        true => turn.as_exact(battles).outcomes.iter().map(|&(_, p)| p).collect(),
        false => dice.as_sampled(turn)?.outcomes.iter().map(|(_, chance)| chance.p).collect(),
    };
    Some((chances, battles.iter().map(|odds| odds.mean("swing")).sum()))
}

pub fn verdict(turn: &TurnPlan, exact: Option<&TurnOdds>, dice: &TurnTally) -> String {
    let Some((chances, swing)) = headline_figures(turn, exact, dice) else { return String::new() };
    let (count, all, swing) = (turn.plans.len(), percent(chances[0]), signed(swing));
    let attacks = if count == 2 { "Both attacks".into() } else { format!("All {}", counted(count as u64, "attack")) };
    let how = if exact.is_some() { "" } else { ", by the dice" };
    format!("{attacks} are won {all} of the time, and the swing is {swing} IPCs on average{how}.")
}

fn shares(turn: &TurnPlan, evidence: &Evidence<TurnPlan>) -> Report<'static> {
    let figures = headline_figures(turn, evidence.solved.exactly(), evidence.tally).filter(|_| !evidence.is_waiting());
    let parts =
        [("All won", Some(Side::Attacker)), ("Some", None), ("None won", Some(Side::Defender))].into_iter().enumerate();
    let share =
        |(index, (title, side)): (usize, _)| (title, figures.as_ref().map(|(chances, _)| chances[index]), ink(side));
    Report::from_iter([Block::Shares(parts.map(share).collect())])
}

fn screen(turn: &TurnPlan, evidence: &Evidence<TurnPlan>, medium: Medium) -> Report<'static> {
    let mut report = shares(turn, evidence);
    if evidence.is_waiting() || evidence.battles().is_empty() {
        report.add(Block::Waiting);
        return report;
    }
    let (luck, verdict) = (evidence.luck(turn), verdict(turn, evidence.solved.exactly(), evidence.tally));
    let result = |(plan, odds): (&Arc<Plan>, &OutcomeDistribution)| {
        format!(
            "{}: {} {}, swing {}.",
            plan.scenario.title(),
            plan.aim(),
            percent(odds.chance(plan.aim())),
            signed(odds.mean("swing"))
        )
    };
    let mut results = vec![verdict.clone()];
    results.extend(luck.iter().flat_map(|luck| luck::sentences(&luck.turn, "turns")));
    results.extend(turn.plans.iter().zip(evidence.battles()).map(result));
    report = report.then(evidence.controls(turn, Some(results)));
    report = report.then(
        luck.as_ref()
            .map_or_else(|| Report::from_iter([headline(verdict, 17.0)]), |luck| luck::of_a_turn(luck, medium)),
    );
    report.blocks.extend([Block::Gap, list(turn, evidence, luck.as_ref(), medium).into()]);
    report
}

fn print(turn: &TurnPlan, evidence: &Evidence<TurnPlan>) -> Report<'static> {
    let luck = evidence.luck(turn);
    let mut report = Report::from_iter([Block::Gap, list(turn, evidence, luck.as_ref(), Medium::Print).into()]);
    let (mut entries, mut rows) = (Vec::new(), Vec::new());
    for (index, (plan, odds)) in turn.plans.iter().zip(evidence.battles()).enumerate() {
        let (name, won) = (plan.scenario.title(), odds.chance(plan.aim()));
        report
            .blocks
            .extend(Vec::from_iter(stages::sentences(plan, odds).iter().map(|said| format!("{name}: {said}"))));
        let (exact, sampled) = (
            evidence.is_exact().then(|| odds.as_exact(plan)),
            evidence.tally.battles.get(index).and_then(|dice| dice.as_sampled(plan)),
        );
        let interval =
            sampled.as_ref().filter(|_| exact.is_none()).and_then(|sampled| sampled.chance(plan.aim().name()));
        let figures =
            Vec::from_iter([won].into_iter().chain(interval.into_iter().flat_map(|chance| [chance.low, chance.high])));
        rows.push(figure(["battle", "", name, "won"], &figures));
        rows.extend(
            ["attacker_ipc_loss", "defender_ipc_loss", "swing"]
                .map(|mean| figure(["battle", "", name, mean], &[odds.mean(mean)])),
        );
        let mut entry = Report::of_fields(
            json!({ "name": name, "goal": plan.aim().name(), "won": won, "exact": exact, "sampled": sampled }),
        );
        entry = entry.then(odds::figures(plan, odds));
        if let Some(fortune) = luck.as_ref().and_then(|luck| luck.battles[index].as_ref()) {
            entry.set(json!({ "result": luck::fields(fortune) }));
            rows.extend(luck::rows("battle", "", name, fortune));
        }
        entries.push(Value::Object(entry.fields));
    }
    rows.extend(luck.iter().flat_map(|luck| luck::rows("turn", "", "", &luck.turn)));
    report.sheet.extend(rows);
    report.fields.insert("battles".into(), entries.into());
    report.then(luck.map(|luck| luck::of_a_turn(&luck, Medium::Print)).unwrap_or_default())
}

/// A row for each battle. A screen has a button in each, and leaves out what a phone has no room for.
fn list(turn: &TurnPlan, evidence: &Evidence<TurnPlan>, luck: Option<&Luck>, medium: Medium) -> Table {
    let is_roomy = luck.is_none() || !matches!(medium, Medium::Screen(width) if width < 560.0);
    let row = |(index, (plan, odds)): (usize, (&Arc<Plan>, &OutcomeDistribution))| {
        let interval = (!evidence.is_exact()).then(|| odds.as_sampled(plan)?.chance(plan.aim().name())).flatten();
        let interval = interval
            .map_or(String::new(), |chance| format!(" ({:.1} to {:.1})", 100.0 * chance.low, 100.0 * chance.high));
        let mut row = spans![plan.scenario.title()];
        if is_roomy {
            row.extend(spans![strong(percent(odds.chance(plan.aim())) + &interval), signed(odds.mean("swing"))]);
        }
        if let Some(fortune) = luck.map(|luck| luck.battles[index].as_ref()) {
            row.extend(is_roomy.then(|| fortune.map_or("-".into(), |fortune| format!("{:+}", fortune.real).into())));
            row.extend(fortune.map_or(spans!["-", "-"], luck::cells));
        }
        row.extend((medium != Medium::Print).then_some(Span::Button("Open", Some(Action::Open(Some(index))))));
        row
    };
    let has_luck = luck.is_some();
    let titles = [
        ("Battle", true),
        ("Is won", is_roomy),
        ("Swing", is_roomy),
        ("Real", has_luck && is_roomy),
        ("Luck", has_luck),
        ("Go worse", has_luck),
        ("", medium != Medium::Print),
    ];
    let titles = Vec::from_iter(titles.into_iter().filter_map(|(title, is_shown)| is_shown.then_some(title)));
    Table::new(&titles, 1, turn.plans.iter().zip(evidence.battles()).enumerate().map(row))
}

/// JSON's `turn`.
fn totals(turn: &TurnPlan, evidence: &Evidence<TurnPlan>) -> Value {
    let Some((chances, swing)) = headline_figures(turn, evidence.solved.exactly(), evidence.tally) else {
        return Value::Null;
    };
    let mut totals = json!({ "all_won": chances[0], "swing": swing });
    if let Some(luck) = evidence.luck(turn) {
        let power = |(name, fortune): &(String, _)| {
            let mut entry = Report::of_fields(json!({ "name": name }));
            entry.set(luck::fields(fortune));
            Value::Object(entry.fields)
        };
        totals["luck"] = luck.turn.luck().into();
        totals["result"] = luck::fields(&luck.turn);
        totals["powers"] = luck.powers.iter().map(power).collect();
    }
    totals
}

/// A sentence for each side that has spare units, since the odds do not count them.
fn spare_units(turn: &Turn) -> Vec<String> {
    let sentence = |side| {
        let spare = Some(Force::from_iter(turn.spares_of(side).map(|spare| (spare.piece, spare.count))))
            .filter(|spare| !spare.is_empty())?;
        Some(format!(
            "The {side} also has {} to spare, in no battle yet. Advice deals them out.",
            turn.battles[0].house.list(spare)
        ))
    };
    Side::BOTH.into_iter().filter_map(sentence).collect()
}
