//! Reads house rules: `unit tank defends 2, costs 5` and `unit marine like infantry, attacks 2`.

use super::{
    WORDS,
    draft::Order,
    read_force::{Building, unit},
};
use crate::{
    games::axis::{
        allies::Owner,
        edition::RuleSet,
        force::{Mark, Piece},
        house::{BEST_VALUE, HouseRules, MOST_COST},
        order::PresetOrder,
        units::Unit,
    },
    text::{ParseContext, ParseError, Vocabulary, Words, quoted, vocabulary},
};

const LONGEST_NAME: usize = 24;
/// Words that mean something else in a list of units or in a `unit` statement.
const RESERVED: [&str; 18] = [
    "and",
    "x",
    "damaged",
    "dmg",
    "first",
    "last",
    "then",
    "reach",
    "reaches",
    "spare",
    "attacker",
    "attacking",
    "att",
    "defender",
    "defending",
    "def",
    "offence",
    "offense",
];

vocabulary! {
    enum Clause: "a unit's figure" {
        Like = "like" | "is like",
        Attacks = "attacks" | "attacks at" | "attacks on" | "attack at" | "attack on",
        Defends = "defends" | "defends at" | "defends on" | "defend at" | "defend on" | "defence" | "defense",
        Costs = "costs",
        Takes = "takes",
        Moves = "moves" | "movement",
    }
}

/// Whether the words after `unit` are a house rule, and not just talk about units.
pub fn sees_a_rule(words: &mut Words) -> bool {
    let is_singular = !words.just_took_a_plural();
    let is_a_clause = |words: &mut Words| match words.take() {
        Some(Clause::Like) => is_singular || model(words).is_ok(),
        clause => clause.is_some() && words.sees_number(),
    };
    (is_singular && words.sees::<Unit>()) || words.finds(is_a_clause)
}

/// Reads the rest of a `unit` statement into `house`, and returns the unit that it is about.
pub fn house_rule(house: &mut HouseRules, words: &mut Words, reading: &mut ParseContext) -> Result<Unit, ParseError> {
    let typed = words.pass_until(|words| words.sees::<Clause>()).trim_matches([' ', ',', ':', '\n', '"']);
    let like = |words: &mut Words| (words.take() == Some(Clause::Like)).then(|| model(words));
    let subject = match words.peeking_at(|words| {
        words.pass_until(|words| words.take() == Some(Clause::Like));
        like(words)
    }) {
        Some(like) => add(house, typed, like?)?,
        None => known(house, typed)?,
    };
    while words.next_clause() {
        let (clause, rule) = (words.choose()?, house.change(subject));
        let mut value = |what| words.whole(what, 0..=BEST_VALUE.into()).map(|value| Some(value as u8));
        match clause {
            Clause::Like => _ = model(words)?,
            Clause::Attacks => rule.attack = value("the attack")?,
            Clause::Defends => rule.defence = value("the defence")?,
            Clause::Costs => {
                rule.cost = Some(words.whole("the cost", 1..=MOST_COST)?);
                words.eat(&["ipc"]);
            }
            Clause::Takes => {
                let most = 1 + u32::from(Piece::marked(subject, Mark::Damaged).is_some());
                rule.takes_two_hits = Some(words.whole("the hits that this unit takes", 1..=most)? == 2);
                words.expect(&["hit"], "unit battleship takes 1 hit")?;
            }
            // How far a unit moves changes no battle.
            Clause::Moves => _ = words.whole("the move", 0..=99)?,
        }
        reading.set(&format!("unit {} {clause}", rule.name));
    }
    house.0.retain(|rule| rule.unit.is_new() || !rule.clauses().is_empty());
    Ok(subject)
}

fn model(words: &mut Words) -> Result<Unit, ParseError> {
    words.eat(&["a", "an", "the"]);
    words.choose()
}

fn add(house: &mut HouseRules, typed: &str, like: Unit) -> Result<Unit, ParseError> {
    let name = unit_name(typed, house)?;
    house.add(&name, like).map_err(ParseError)
}

/// The unit that a statement with no `like` changes.
fn known(house: &HouseRules, typed: &str) -> Result<Unit, ParseError> {
    let mut words = Words::new(typed);
    let found = unit(&mut words, house).ok().filter(|_| words.is_finished());
    let cure = "name one and then its figures, or say what a new one is like, as in \"unit tank attacks 3, costs 5\" or \"unit marine like infantry, attacks 2\"";
    found.ok_or_else(|| ParseError(format!("{} is not a unit; {cure}", quoted(typed))))
}

/// `typed` as the name of a new unit: in lower case, and in the singular. Fails if it could not be told from the other
/// words of a scenario.
pub fn unit_name(typed: &str, house: &HouseRules) -> Result<String, ParseError> {
    let mut name = Vec::from_iter(typed.split_whitespace()).join(" ").to_lowercase();
    if name.len() > 3 && name.ends_with('s') && !name.ends_with("ss") && !name.ends_with(" s") {
        name.pop();
    }
    let refusal = |why: &str| Err(ParseError(format!("{} cannot be a new unit's name; {why}", quoted(typed))));
    let is_plain = name.starts_with(char::is_alphabetic)
        && name.ends_with(char::is_alphanumeric)
        && name.chars().all(|letter| letter.is_alphanumeric() || " -".contains(letter));
    if !is_plain || name.chars().count() > LONGEST_NAME {
        return refusal(&format!(
            "start with a letter, and use up to {LONGEST_NAME} letters, digits, spaces and hyphens"
        ));
    }
    let mut words = Words::new(&name);
    let is_it = |other: &str| {
        let mut words = Words::new(&name);
        words.eat(&[other]) && words.is_finished()
    };
    if Unit::ALL.iter().any(|unit| is_it(unit.name())) || house.0.iter().any(|rule| is_it(&rule.name)) {
        return refusal(
            "there is such a unit already, in this edition or another, so choose another name, or leave out \"like\" to change one that is in this",
        );
    }
    let means_more = |words: &mut Words| {
        words.sees::<Owner>()
            || words.sees::<Building>()
            || words.sees::<Clause>()
            || [&RESERVED[..], &WORDS.versus, &WORDS.amphibious].iter().any(|list| words.eat(list))
    };
    let leads_elsewhere = words.sees::<Order>()
        || words.sees::<PresetOrder>()
        || words.sees::<RuleSet>()
        || words
            .peeking(|words| words.spelt_count().is_some() || words.eat(&WORDS.fillers) || words.eat(&WORDS.nothing));
    if leads_elsewhere || words.finds(means_more) {
        return refusal("it has a nation or another word that means something in a list of units, so choose another");
    }
    Ok(name)
}
