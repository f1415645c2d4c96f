//! Reads a list of units: `4 infantry, a damaged battleship, inf x3, 2 UK fighters`.

use super::{WORDS, limits};
use crate::{
    games::axis::{
        allies::{Allies, Owner},
        edition::{RuleSet, Technology},
        force::{Force, Mark, Piece},
        house::HouseRules,
        units::Unit,
    },
    text::{ParseError, Vocabulary, Words, grouped, vocabulary},
};

vocabulary! {
    /// A facility in a list of units. Battle logs include them, but they take no part in the battle.
    pub enum Building: "a facility" {
        Factory = "factory" | "factories" | "factory minor" | "factory major" | "factory upgrade" | "minor factory" | "major factory"
            | "industrial complex" | "minor industrial complex" | "major industrial complex" | "ic" | "minor ic" | "major ic",
        AirBase = "air base" | "airfield",
        NavalBase = "naval base" | "harbour" | "harbor",
    }
}

/// A parsed list of units.
#[derive(Default)]
pub struct UnitList {
    pub force: Force,
    /// The units that are followed by `of` and a nation. Empty if the list also names a nation in another way, since
    /// losses by nation would then leave that nation out.
    pub allies: Allies,
    pub has_a_facility: bool,
}

/// Skips nations, and words that only lead up to a list.
pub fn skip_fillers(words: &mut Words) {
    while words.take::<Owner>().is_some() || words.eat(&WORDS.fillers) {}
}

/// Whether a list of units starts here.
pub fn sees_force(words: &mut Words) -> bool {
    words.peeking(|words| {
        skip_fillers(words);
        words.next_clause();
        let is_counted = words.sees_number() || (words.spelt_count().is_some() && !words.is_finished());
        is_counted || words.eat(&["damaged"]) || words.sees::<Unit>()
    })
}

/// Takes the name of a unit, which the house rules may have added.
pub fn unit(words: &mut Words, house: &HouseRules) -> Result<Unit, ParseError> {
    if let Some(unit) = house.take_new(words) {
        return Ok(unit);
    } else if words.sees::<Unit>() || !house.0.iter().any(|rule| rule.unit.is_new()) {
        return words.choose();
    }
    let units = || Unit::EVERY.iter().copied().filter(|&unit| !unit.is_new() || house.of(unit).is_some());
    let (names, plurals) =
        (Vec::from_iter(units().map(|unit| house.name(unit))), Vec::from_iter(units().map(|unit| house.plural(unit))));
    let known = Vec::from_iter(
        names.iter().copied().chain(plurals.iter().map(String::as_str).filter(|plural| !names.contains(plural))),
    );
    Err(words.unknown(Unit::WHAT, &known, &names.join(", ")))
}

pub fn sees_unit(words: &mut Words, house: &HouseRules) -> bool {
    words.sees::<Unit>() || words.peeking(|words| house.take_new(words).is_some())
}

/// Reads the rest of the statement as a list of at most `room` units, and gives each of them `mark`.
pub fn allied_force(words: &mut Words, mark: Mark, room: u32, house: &HouseRules) -> Result<UnitList, ParseError> {
    let (mut force, mut allies, mut is_parted) = (Force::default(), Allies::default(), true);
    let has_a_facility = words.finds(|words| words.sees::<Building>());
    let is_in_passing =
        |words: &mut Words| !words.just_took(&["of", "the"]) && words.take().is_some_and(Owner::is_a_nation);
    let keeps_nations = !Words::anywhere(words.rest(), is_in_passing);
    skip_fillers(words);
    words.next_clause();
    loop {
        let item = item(words, mark, is_parted, house)?;
        force = force + item;
        allies.extend(nation(words)?.filter(|_| keeps_nations).map(|nation| (nation, item)));
        // `(amphibious)` is about all the land units before it.
        if words.eat(&WORDS.amphibious) {
            force = force.change_mark(Mark::None, Mark::Landed);
        }
        if force.size() > room {
            return Err(too_many());
        }
        let changes_sides = |words: &mut Words| {
            words.next_clause() && words.take() == Some(Owner::Player) && words.eat(&["has", "have"])
        };
        if words.peeking(changes_sides) {
            return Err(ParseError(
                "these may be two sides; put \"vs\" between the attacker's units and the defender's".into(),
            ));
        }
        skip_fillers(words);
        let left = words.left();
        while words.next_clause() && words.peeking(|words| words.take::<Owner>().is_some() || words.eat(&WORDS.fillers))
        {
            skip_fillers(words);
        }
        if words.is_finished() {
            return Ok(UnitList { force, allies, has_a_facility });
        }
        is_parted = words.left() < left;
    }
}

fn nation(words: &mut Words) -> Result<Option<Owner>, ParseError> {
    if !words.eat(&["of", "of the"]) || words.is_finished() || (!words.sees::<Owner>() && sees_force(words)) {
        return Ok(None);
    }
    let nations: Vec<_> = Owner::nations().map(Owner::name).collect();
    let owner: Owner = words.take().ok_or_else(|| words.none_of(Owner::WHAT, &nations.join(", ")))?;
    Ok(owner.is_a_nation().then_some(owner))
}

pub fn too_many() -> ParseError {
    ParseError(format!("the limit is {} units a side; remove some", grouped(limits::UNITS.into())))
}

pub fn count(words: &mut Words) -> Result<u16, ParseError> {
    let count = words.whole("a count of units", 0..=limits::UNITS)?;
    words.eat(&["x"]);
    Ok(count as u16)
}

/// Reads one unit with its count and damage. With no count it means one unit, but only after a separator (`is_parted`),
/// so that `1 fighter bomber` is not read as two.
fn item(words: &mut Words, mark: Mark, is_parted: bool, house: &HouseRules) -> Result<Force, ParseError> {
    // `AA50` is not fifty guns.
    if let Some(rules) = words.take::<RuleSet>() {
        return Err(ParseError(format!("an edition is no unit; put \"rules {rules}\" on a line of its own")));
    }
    let before = if words.sees_number() { Some(count(words)?) } else { words.spelt_count().map(|count| count as u16) };
    skip_fillers(words);
    if words.take::<Building>().is_some() {
        return Ok(Force::default());
    }
    let mut is_damaged = words.eat(&["damaged"]);
    skip_fillers(words);
    if !sees_unit(words, house)
        && let Some(technology) = words.take::<Technology>()
    {
        let cure = format!("list the plain units, and add \"attacker has {technology}\" or the same for the defender");
        return Err(ParseError(format!("\"{technology}\" is a technology; {cure}")));
    }
    let uncounted = words.expected("a count and then a unit, as in \"3 tanks\"");
    // In `Bat 2 Tra` the count could belong to either unit.
    let follows_a_count = words.text_taken().trim_end().ends_with(|c: char| c.is_ascii_digit());
    let (typed, unit) = (words.rest(), unit(words, house)?);
    let typed = typed[..typed.len() - words.rest().len()].trim_end();
    let is_short = typed.len() == 3 && typed.starts_with(char::is_uppercase) && !follows_a_count;
    words.eat(&["s"]);
    let may_be_many = is_plural(words) || words.just_took(&["infantry", "artillery"]);
    let count = match before.map_or_else(|| count_after(words), |count| Ok(Some(count)))? {
        Some(count) => count,
        // Calculators list `Des Cru Bom` with nothing between.
        None if (is_parted || is_short) && !may_be_many => 1,
        None => return Err(uncounted),
    };

    is_damaged |= words.trying(|words| says_damaged(words, house).then_some(())).is_some();
    let some = |words: &mut Words| {
        words.follows('(').then(|| self::count(words).ok()).flatten().filter(|_| says_damaged(words, house))
    };
    let mut damaged = if is_damaged { count } else { words.trying(some).unwrap_or(0) };
    if damaged > count {
        return Err(ParseError(format!("{damaged} are damaged, but there are only {count}; check the counts")));
    }
    if is_damaged && mark == Mark::Landed {
        words.warn("a unit that lands cannot be damaged, so the word is ignored".into());
        (is_damaged, damaged) = (false, 0);
    }
    let hurt = (is_damaged || damaged > 0).then(|| marked(unit, Mark::Damaged, house)).transpose()?;
    Ok(Force::from_iter(
        hurt.map(|piece| (piece, damaged)).into_iter().chain([(marked(unit, mark, house)?, count - damaged)]),
    ))
}

/// Whether the unit just taken is in the plural. Some short names end in an s of their own.
pub fn is_plural(words: &Words) -> bool {
    words.just_took_a_plural() && !words.just_took(&["bs", "cruis", "des", "ss"])
}

/// Takes the word "damaged", and returns true if it describes the previous unit and not the next.
fn says_damaged(words: &mut Words, house: &HouseRules) -> bool {
    let is_bracketed = words.follows('(');
    words.eat(&["damaged", "dmg"]) && (is_bracketed || !sees_unit(words, house))
}

/// Reads a count that follows its unit, as in `inf x4` or `inf 4`.
fn count_after(words: &mut Words) -> Result<Option<u16>, ParseError> {
    (words.eat(&["x", "*"]) || words.sees_number()).then(|| count(words)).transpose()
}

pub fn marked(unit: Unit, mark: Mark, house: &HouseRules) -> Result<Piece, ParseError> {
    let units = house.plural(unit);
    Piece::marked(unit, mark).ok_or_else(|| match mark {
        Mark::Damaged => {
            ParseError(format!("only battleships and carriers can be damaged, not {units}; remove the word"))
        }
        _ => ParseError(format!("only infantry, mechs, artillery and tanks land; list the {units} without \"lands\"")),
    })
}
