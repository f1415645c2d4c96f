//! Reads a side's technologies, order of loss and retreat conditions.

use super::{
    Retreat, limits,
    read_force::{sees_force, skip_fillers, unit},
};
use crate::{
    games::axis::{
        edition::{Technologies, Technology},
        house::HouseRules,
        order::{LossClause, LossPreference, PresetOrder},
    },
    text::{ParseContext, ParseError, Words},
};

const BELOW_A_CHANCE: [&str; 8] = [
    "when the chance falls below",
    "when the chance is below",
    "when the chance drops below",
    "when its chance falls below",
    "when chance falls below",
    "if the chance falls below",
    "when the odds fall below",
    "below",
];

/// Whether `has` comes next and starts a list of technologies, as opposed to a list of units.
pub fn sees_technologies(words: &mut Words) -> bool {
    words.peeking(|words| {
        let has = words.eat(&["has", "have"]);
        skip_fillers(words);
        has && words.next_clause() && !sees_force(words)
    })
}

/// Reads `heavy bombers, no radar` or `no technology` into `known`. Returns the technologies that it switched on.
pub fn technologies(known: &mut Technologies, words: &mut Words) -> Result<Vec<Technology>, ParseError> {
    let mut added = Vec::new();
    words.eat(&["has", "have"]);
    while words.next_clause() {
        if words.eat(&["no technology", "no technologies", "none"]) {
            *known = Technologies::default();
        } else {
            let (is_known, technology) = (!words.eat(&["no"]), words.choose()?);
            known[technology] = is_known;
            added.extend(is_known.then_some(technology));
        }
    }
    Ok(added)
}

pub fn preference(words: &mut Words, house: &HouseRules) -> Result<LossPreference, ParseError> {
    if let Some(ready) = words.take::<PresetOrder>() {
        return Ok(LossPreference::Ready(ready));
    }
    let mut named = Vec::new();
    loop {
        let count = match words.sees_number() {
            true => Some(words.whole("a count of casualties", 1..=limits::UNITS)?),
            false => words.spelt_count(),
        };
        let unit = unit(words, house)?;
        if named.contains(&LossClause::from(unit)) {
            words.warn(format!("{} are named twice; the first place holds", house.plural(unit)));
        } else {
            named.push(LossClause { unit, count: count.map(|count| count as u16) });
        }
        words.eat(&["first"]);
        if words.eat(&["last"]) {
            return Err(ParseError("name the units that are lost first, in order; those not named follow".into()));
        }
        if !words.next_clause() {
            return Ok(LossPreference::Named(named));
        }
        words.eat(&["then"]);
    }
}

pub fn retreat(retreat: &mut Retreat, words: &mut Words, reading: &mut ParseContext) -> Result<(), ParseError> {
    if words.eat(&["only"]) {
        *retreat = Retreat::default();
    }
    loop {
        if words.eat(&["after"]) {
            retreat.after_rounds = Some(words.whole("the rounds", 1..=limits::ROUNDS)?);
            words.expect(&["round"], "attacker retreats after 2 rounds")?;
            reading.set("attacker retreats after");
        } else if words.eat(&["at"]) {
            retreat.at_units = Some(words.whole("the units", 1..=limits::UNITS)?);
            words.expect(&["unit"], "attacker retreats at 3 units")?;
            reading.set("attacker retreats at");
        } else if words.eat(&["when only air is left", "when air is left"]) {
            retreat.when_only_air = true;
        } else if words.eat(&["when only transports are left", "when transports are left"]) {
            retreat.when_only_transports = true;
        } else if words.eat(&["when it pays", "if it pays"]) {
            retreat.when_it_pays = true;
        } else if words.eat(&BELOW_A_CHANCE) {
            retreat.below_percent = Some(words.percent("the chance", 0.0..=100.0)?).filter(|&percent| percent > 0.0);
            reading.set("attacker retreats when the chance falls below");
        } else if words.eat(&["before it would capture", "before it captures", "before capturing"]) {
            strafe(retreat, words, reading)?;
        } else if words.eat(&["never"]) {
            *retreat = Retreat::default();
        } else {
            let known = [
                "after",
                "at",
                "when only air is left",
                "when only transports are left",
                "when it pays",
                "before it would capture",
                "never",
                BELOW_A_CHANCE[0],
            ];
            let choices = format!("after N rounds, at N units, {} P%", known[2..].join(", "));
            return Err(words.unknown("a time to retreat", &known, &choices));
        }
        if !words.next_clause() {
            return Ok(());
        }
        words.eat(&["or"]);
    }
}

/// Reads what may follow `attacker strafes`: the risk of a capture that it takes.
pub fn strafe(retreat: &mut Retreat, words: &mut Words, reading: &mut ParseContext) -> Result<(), ParseError> {
    let has_a_risk = words.eat(&["at", "risking"]) || words.sees_number();
    retreat.strafe_percent =
        Some(if has_a_risk { words.percent("the risk of a capture", 0.0..=99.0)? } else { Retreat::USUAL_STRAFE });
    reading.set("attacker strafes");
    Ok(())
}
