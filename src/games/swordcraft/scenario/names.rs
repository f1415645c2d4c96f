//! Finds where a name ends when the comma after it has been forgotten.

use super::Army;
use crate::{
    games::swordcraft::model::{Armour, Hand, Helm, Role, Skill},
    text::{Label, ParseError, Words},
};

pub fn read_name(words: &mut Words) -> Result<Label, ParseError> {
    words.name(starts_a_clause)
}

pub fn starts_a_clause(words: &mut Words) -> bool {
    let is_a_word_alone = |words: &mut Words| {
        (words.take::<Hand>().is_some() || words.take::<Skill>().is_some() || words.eat(&["fixed"]))
            && !words.next_clause()
    };
    let is_a_remark = |words: &mut Words| words.sees::<Role>() || words.eat(&["not", "maybe", "absent", "away"]);
    let is_in_lower_case = |words: &Words| words.rest().starts_with(char::is_lowercase);
    (words.follows('(') && words.peeking(is_a_remark))
        || words.peeking(|words| {
            words.eat(&["with", "in"]);
            words.sees::<Armour>() || words.sees::<Helm>()
        })
        || words.peeking(|words| words.eat(&["in"]) && words.sees::<Role>() && is_in_lower_case(words))
        || words.peeking(|words| words.eat(&["at", "facing", "comes", "lefties", "size"]) && words.sees_number())
        || words.peeking(|words| words.eat(&["as"]) && (words.sees::<Role>() || is_in_lower_case(words)))
        || words.peeking(|words| words.eat(&["doctrine", "formation"]) && !words.is_finished())
        || words.peeking(is_a_word_alone)
}

/// As [`starts_a_clause`], but also for `of` and a known warband: `Front of Ravens` has a clause, `Sons of Odin` has
/// none.
pub fn starts_a_squads_clause(words: &mut Words, army: &Army) -> bool {
    let is_of_a_warband =
        |words: &mut Words| words.eat(&["of"]) && army.warbands.iter().any(|warband| warband.name.is(words.rest()));
    starts_a_clause(words) || words.peeking(is_of_a_warband)
}
