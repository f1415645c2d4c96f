//! The parts of the odds report that only some scenarios have: raid damage, landings, counter-attacks, allies' losses
//! and smartest orders.

use serde_json::{Value, json};

use super::{ink, units};
use crate::{
    games::axis::{
        distribution::{NationsLoss, OutcomeDistribution},
        ending::TAKES_AND_KEEPS,
        order::LossPreference,
        plan::Plan,
        rules::{Outcome, WavePhase},
        units::{BySide, Side},
    },
    report::{Block, Histogram, Report, Scale, Table, figure, spans},
    text::{Vocabulary, percent},
};

/// Each smartest order that the search found, written as a scenario statement.
pub fn orders_found(plan: &Plan, loses: Option<&BySide<LossPreference>>) -> Vec<(Side, String)> {
    let is_found = |&(side, found): &(Side, &LossPreference)| plan.scenario.loses[side] != *found;
    loses
        .into_iter()
        .flatten()
        .filter(is_found)
        .map(|(side, found)| (side, format!("{side} loses {}", found.clauses(plan.house()).join(", "))))
        .collect()
}

pub fn sentences(plan: &Plan, distribution: &OutcomeDistribution) -> Vec<String> {
    let mut sentences = Vec::new();
    sentences.extend(plan.scenario.assumptions());
    if let Some(landing) = landing(plan, distribution) {
        let [lands, all] = [landing.lands, landing.all_land].map(percent);
        sentences.push(format!("Troops get ashore {lands} of the time, and all of them {all}."));
    }
    if !plan.scenario.counter.is_empty() {
        let [takes, keeps] = [distribution.chance(Outcome::Captures), distribution.mean(TAKES_AND_KEEPS)].map(percent);
        sentences
            .push(format!("The attacker takes the territory {takes} of the time, and takes and keeps it {keeps}."));
        sentences.push("The losses and the swing are over both the attack and the counter-attack.".into());
    }
    for (side, order) in orders_found(plan, distribution.loses.as_ref()) {
        sentences.push(format!("The {side}'s smartest order is \"{order}\"."));
    }
    for (side, _) in distribution.loses.iter().flatten().filter(|(_, loses)| **loses == LossPreference::SMARTEST) {
        sentences.push(format!("No order could be tried, so the {side} loses whatever takes least from its dice."));
    }
    sentences
}

struct LandingOdds {
    lands: f64,
    all_land: f64,
}

fn landing(plan: &Plan, distribution: &OutcomeDistribution) -> Option<LandingOdds> {
    let by_transports =
        plan.waves.iter().zip(distribution.fought()).filter(|(wave, _)| wave.phase == WavePhase::Landing);
    let chances: Vec<_> = by_transports.map(|(_, chance)| chance).skip(1).collect();
    Some(LandingOdds { all_land: *chances.last()?, lands: chances.iter().sum() })
}

pub fn nations(plan: &Plan, distribution: &OutcomeDistribution) -> Option<Block> {
    let losses = distribution.losses_by_nation(plan);
    let row = |loss: &NationsLoss| {
        let worth = loss.at_first.cost(plan.table(Side::Defender));
        spans![nation(loss), worth.to_string(), format!("{:.1}", loss.ipcs)]
    };
    (!losses.is_empty()).then(|| Table::new(&["Defender", "Has IPCs", "Loses IPCs"], 1, losses.iter().map(row)).into())
}

fn nation(loss: &NationsLoss) -> String {
    loss.nation.map_or("Others".into(), |nation| nation.label())
}

pub fn damage_table(distribution: &OutcomeDistribution) -> Block {
    let mut beyond = 1.0_f64;
    let row = |(damage, p): (u16, f64)| {
        let at_least = beyond;
        beyond = (beyond - p).max(0.0);
        spans![damage.to_string(), percent(p), percent(at_least)]
    };
    Table::new(&["Damage", "Chance", "Or more"], 0, distribution.damage().map(row)).into()
}

pub fn damage_histogram(plan: &Plan, distribution: &OutcomeDistribution) -> Block {
    let bars = distribution.damage().map(|(damage, p)| (f64::from(damage), 100.0 * p, ink(Side::Attacker))).collect();
    let room = plan.waves[0].targets.iter().map(|target| target.room).sum::<u16>();
    Block::Histogram(Histogram { bars, bar_width: 0.9, scale: Scale::Signed([-1.0, f64::from(room) + 1.0]) })
}

/// The JSON fields and CSV rows for these parts of the report.
pub fn figures(plan: &Plan, distribution: &OutcomeDistribution) -> Report<'static> {
    let (mut report, mut rows) = (Report::default(), Vec::new());
    if plan.is_a_raid() {
        rows.extend(distribution.damage().map(|(damage, p)| figure(["damage", "", &damage.to_string(), "p"], &[p])));
        let damage = distribution.damage().map(|(damage, p)| json!({ "damage": damage, "p": p }));
        report.set(json!({ "damage": Value::from_iter(damage) }));
    }
    if let Some(LandingOdds { lands, all_land }) = landing(plan, distribution) {
        rows.extend(
            [("lands", lands), ("all_land", all_land)].map(|(name, p)| figure(["landing", "", name, "p"], &[p])),
        );
        let (ignored, bombarding) =
            (units(&plan.scenario.ignored(), plan.house()), units(&plan.scenario.bombarders(), plan.house()));
        report.set(json!({ "landing": {
            "lands": lands, "all_land": all_land, "ignored": ignored, "bombarding": bombarding,
        }}));
    }
    if !plan.scenario.counter.is_empty() {
        report.set(json!({ "counter": {
            "takes": distribution.chance(Outcome::Captures), TAKES_AND_KEEPS: distribution.mean(TAKES_AND_KEEPS),
            "swing": distribution.mean("swing"),
        }}));
    }
    let losses = distribution.losses_by_nation(plan);
    if !losses.is_empty() {
        rows.extend(losses.iter().map(|loss| figure(["nation", "defender", &nation(loss), "ipc_loss"], &[loss.ipcs])));
        let loss = |row: &NationsLoss| {
            let units = units(&row.at_first, plan.house());
            json!({ "nation": nation(row), "units": units, "ipc_loss": row.ipcs })
        };
        report.set(json!({ "nations": Value::from_iter(losses.iter().map(loss)) }));
    }
    let orders = orders_found(plan, distribution.loses.as_ref());
    if !orders.is_empty() {
        report.set(json!({ "orders": Value::from_iter(orders.into_iter().map(|(side, order)| (side.name(), order))) }));
    }
    report.sheet.extend(rows);
    report
}
