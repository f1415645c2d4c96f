//! The odds as JSON fields and CSV rows: exact if the battle was solved, and otherwise sampled.

use serde_json::{Value, json};

use super::units;
use crate::{
    games::axis::{
        distribution::{OutcomeDistribution, UnitsLeft, WaveOdds},
        plan::Plan,
        units::Side,
    },
    report::{Report, figure},
    text::Vocabulary,
};

const SURVIVORS_LISTED: usize = 10;

pub fn units_left(plan: &Plan, distribution: &OutcomeDistribution) -> impl Iterator<Item = (Side, UnitsLeft)> {
    Side::BOTH.into_iter().flat_map(|side| distribution.units_left(plan, side).map(move |left| (side, left)))
}

pub fn report(plan: &Plan, distribution: &OutcomeDistribution) -> Report<'static> {
    let (mut report, left) = (Report::default(), || units_left(plan, distribution));
    let mut rows: Vec<_> = left()
        .map(|(side, left)| figure(["unit", side.name(), plan.house().name(left.unit), "left"], &[left.mean]))
        .collect();
    rows.extend(distribution.spread(None).map(|(swing, p)| figure(["swing", "", &swing.to_string(), "p"], &[p])));
    for (number, wave) in (1_u32..).zip(distribution.waves()) {
        let chances =
            wave.outcomes.into_iter().map(|(outcome, p)| (outcome.name(), p)).chain([("fought", wave.fought)]);
        rows.extend(chances.map(|(name, p)| figure(["wave", "", &number.to_string(), name], &[p])));
    }
    report.sheet.extend(rows);

    let by_side =
        |value_for: &dyn Fn(Side) -> Value| Value::from_iter(Side::BOTH.map(|side| (side.name(), value_for(side))));
    let spread = |side| distribution.spread(side).map(|(ipcs, p)| json!({ "ipcs": ipcs, "p": p })).collect::<Value>();
    let unit = |(side, left): (Side, UnitsLeft)| {
        json!({
            "side": side.name(), "unit": plan.house().name(left.unit), "start": left.at_first, "left": left.mean,
            "left_after_a_win": left.after_a_win,
        })
    };
    let survivors = |side| {
        let likeliest = distribution.likeliest_survivors(side, SURVIVORS_LISTED);
        likeliest.iter().map(|(force, p)| json!({ "units": units(force, plan.house()), "p": p })).collect()
    };
    let wave = |wave: WaveOdds| {
        let outcomes: Value = wave.outcomes.iter().map(|(outcome, &p)| (outcome.name(), p)).collect();
        let [attacker, defender] = wave.ipc_lost.into_array();
        json!({ "fought": wave.fought, "outcomes": outcomes, "attacker_ipc_loss": attacker, "defender_ipc_loss": defender })
    };
    report.set(json!({
        "units": Value::from_iter(left().map(unit)), "survivors": by_side(&survivors),
        "ipc_loss": by_side(&|side| spread(Some(side))), "swing": spread(None),
        "waves": Value::from_iter(distribution.waves().map(wave)),
    }));
    report
}
