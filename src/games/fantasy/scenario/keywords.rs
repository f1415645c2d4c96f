//! The keywords that start a statement, and the small phrases that several kinds of statement share.

use super::Provision;
use crate::text::{ParseError, Words, vocabulary};

vocabulary! {
    pub enum Keyword: "a statement" {
        Hero = "hero",
        Enemy = "enemy",
        Meal = "meal",
        Potion = "potion",
        Strategy = "strategy" | "luck strategy",
        Ally = "ally" | "companion",
        Lose = "lose" | "you lose" | "deduct",
        Gain = "gain" | "you gain" | "regain" | "restore" | "add",
        Test = "test",
        Then = "then",
        Carries = "carries" | "carry",
        MayEscape = "may escape" | "you may escape" | "hero may escape" | "can escape" | "you can escape" | "may flee",
        Drains = "drains",
        EachRound = "each round" | "every round",
        SoFar = "so far",
    }
}

/// Reads a count in digits or in words: `2` or `two`.
pub fn count(words: &mut Words, what: &str, range: std::ops::RangeInclusive<u32>) -> Result<u32, ParseError> {
    match words.trying(|words| words.spelt_count().filter(|count| range.contains(count))) {
        Some(count) => Ok(count),
        None => words.whole(what, range),
    }
}

/// Reads the kind of potion, after the word `potion`.
pub fn potion(words: &mut Words) -> Result<Provision, ParseError> {
    const KINDS: [(Provision, &[&str]); 3] = [
        (Provision::Strength, &["of strength", "strength", "of stamina", "stamina"]),
        (Provision::Fortune, &["of fortune", "fortune", "of luck", "luck"]),
        (Provision::Skill, &["of skill", "skill"]),
    ];
    let kind = KINDS.iter().find(|(_, spellings)| words.eat(spellings));
    kind.map(|&(potion, _)| potion).ok_or_else(|| words.expected("\"of strength\", \"of fortune\" or \"of skill\""))
}
