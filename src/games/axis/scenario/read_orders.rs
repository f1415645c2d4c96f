//! Reads a side's technologies, order of loss and retreat conditions.

use super::{
    Retreat, limits,
    read_force::{sees_force, skip_fillers},
};
use crate::{
    games::axis::{
        edition::{Technologies, Technology},
        order::{LossClause, LossPreference, PresetOrder},
        units::Unit,
    },
    text::{ParseContext, ParseError, Words},
};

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

pub fn preference(words: &mut Words) -> Result<LossPreference, ParseError> {
    if let Some(ready) = words.take::<PresetOrder>() {
        return Ok(LossPreference::Ready(ready));
    }
    let mut named = Vec::new();
    loop {
        let count = match words.sees_number() {
            true => Some(words.whole("a count of casualties", 1..=limits::UNITS)?),
            false => words.spelt_count(),
        };
        let unit: Unit = words.choose()?;
        if named.contains(&LossClause::from(unit)) {
            words.warn(format!("{} are named twice; the first place holds", unit.plural()));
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
        } else if words.eat(&["never"]) {
            *retreat = Retreat::default();
        } else {
            let known =
                ["after", "at", "when only air is left", "when only transports are left", "when it pays", "never"];
            let choices = format!("after N rounds, at N units, {}", known[2..].join(", "));
            return Err(words.unknown("a time to retreat", &known, &choices));
        }
        if !words.next_clause() {
            return Ok(());
        }
        words.eat(&["or"]);
    }
}
