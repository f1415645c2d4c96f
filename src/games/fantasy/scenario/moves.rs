//! The moves of a game in progress, as `so far` lists them.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Provision, Score, keywords::potion, limits};
use crate::{
    games::fantasy::rolls::{Clash, Luck, MAX_EVENT_DICE},
    text::{ParseError, Vocabulary, Words},
};

/// One result of the dice, or one choice by the hero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    /// The result of the hero's exchange with an enemy.
    Clash(Clash),
    /// The test of Luck, if any, on the wound that was just given or taken.
    Luck(Luck),
    /// The result of the ally's exchange with an enemy.
    Ally(Clash),
    /// Whether an enemy's `each round` damage landed.
    Struck(bool),
    /// Whether the hero passed a test between fights.
    Passed(bool),
    /// The total of the dice for an event's amount, or for a wound's damage.
    Rolled(u32),
    /// Chooses a target, by its index in the fight.
    Attack(u8),
    Escape,
    Take(Provision),
    GoOn,
    /// The book has changed a score in a way that the route does not tell of.
    Set(Score, u32),
}

impl Move {
    const KNOWN: &str = "won, drawn, lost, lucky, unlucky, untested, ally won, ally drawn, ally lost, struck, missed, \
        passed, failed, rolled, attacks, escapes, eats, drinks, goes on, skill, stamina, luck";

    /// Whether two moves are the same decision. Lucky and unlucky both count as the decision to test Luck.
    pub fn is_the_choice_of(self, other: Self) -> bool {
        let tests = |made| matches!(made, Self::Luck(Luck::Lucky | Luck::Unlucky));
        self == other || (tests(self) && tests(other))
    }

    pub(super) fn read(words: &mut Words) -> Result<Self, ParseError> {
        const BARE: [(&[&str], Move); 7] = [
            (&["struck"], Move::Struck(true)),
            (&["missed"], Move::Struck(false)),
            (&["passed"], Move::Passed(true)),
            (&["failed"], Move::Passed(false)),
            (&["escapes", "escaped", "flees", "fled"], Move::Escape),
            (&["eats", "ate"], Move::Take(Provision::Meal)),
            (&["goes on"], Move::GoOn),
        ];
        Ok(if let Some(&(_, bare)) = BARE.iter().find(|(spellings, _)| words.eat(spellings)) {
            bare
        } else if let Some(clash) = words.take() {
            Self::Clash(clash)
        } else if let Some(luck) = words.take() {
            Self::Luck(luck)
        } else if let Some(score) = words.take::<Score>() {
            Self::Set(score, words.whole(&score.title(), score.range())?)
        } else if words.eat(&["ally"]) {
            Self::Ally(words.choose()?)
        } else if words.eat(&["rolled"]) {
            Self::Rolled(words.whole("the dice's total", 1..=6 * MAX_EVENT_DICE)?)
        } else if words.eat(&["attacks", "attacked"]) {
            Self::Attack(words.whole("the enemy's place in its fight", 1..=limits::ENEMIES as u32)? as u8 - 1)
        } else if words.eat(&["drinks", "drank"]) {
            words.eat(&["potion"]);
            Self::Take(potion(words)?)
        } else {
            return Err(words.none_of("a move", Self::KNOWN));
        })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Clash(clash) => clash.fmt(f),
            Self::Luck(luck) => luck.fmt(f),
            Self::Ally(clash) => write!(f, "ally {clash}"),
            Self::Struck(is_struck) => f.write_str(if is_struck { "struck" } else { "missed" }),
            Self::Passed(has_passed) => f.write_str(if has_passed { "passed" } else { "failed" }),
            Self::Rolled(total) => write!(f, "rolled {total}"),
            Self::Attack(foe) => write!(f, "attacks {}", foe + 1),
            Self::Escape => f.write_str("escapes"),
            Self::Take(Provision::Meal) => f.write_str("eats"),
            Self::Take(potion) => write!(f, "drinks {potion}"),
            Self::GoOn => f.write_str("goes on"),
            Self::Set(score, value) => write!(f, "{score} {value}"),
        }
    }
}
