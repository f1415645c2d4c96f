//! The order of a text's enemies and sentences, which decides the fight that each rule is for.

use std::ops::Range;

use super::sentence::{FightRule, Place};
use crate::games::fantasy::scenario::Test;

/// A sentence as it was pasted, for an error to quote.
#[derive(Clone)]
pub struct Said {
    pub line: usize,
    pub text: String,
}

pub enum Part {
    /// An enemy as a book prints it, by its index among the route's enemies.
    Enemy(usize),
    Sentence {
        said: Said,
        rules: Vec<FightRule>,
        has_an_exit: bool,
    },
    /// A paragraph's number or an `enemy` statement, which no rule reaches across.
    Break,
}

#[derive(Default)]
pub struct Outline {
    pub parts: Vec<Part>,
    pub place: Place,
    /// The last sentence set a condition that was not read.
    pub is_after_a_condition: bool,
    /// The last line was narrative, and has been reported as skipped.
    pub is_in_a_story: bool,
    /// A test whose outcome has yet to be given.
    pub test: Option<(Test, Said)>,
    /// Sentences that pass as narrative only if the text turns out to be a book's.
    pub doubts: Vec<Said>,
}

impl Outline {
    pub fn add_break(&mut self, place: Place) {
        self.parts.push(Part::Break);
        (self.place, self.is_after_a_condition) = (place, false);
    }

    /// Whether the text has a printed enemy, or says where to turn.
    pub fn is_a_books(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, Part::Enemy(_) | Part::Sentence { has_an_exit: true, .. }))
    }

    /// Whether a printed enemy has been met, and its fight has not been said to be over.
    pub fn is_in_a_fight(&self) -> bool {
        self.place == Place::Fight && self.nearest((0..self.parts.len()).rev()).is_some()
    }

    /// The enemies that the sentence at `index` is about, as indices among the route's. An error gives the cure.
    pub fn encounter_of(&self, index: usize, rule: FightRule) -> Result<Range<usize>, &'static str> {
        let exits_in = |parts: Range<usize>| {
            self.parts[parts].iter().any(|part| matches!(part, Part::Sentence { has_an_exit: true, .. }))
        };
        let part = match (self.nearest((0..index).rev()), self.nearest(index..self.parts.len())) {
            (Some(only), None) | (None, Some(only)) => only,
            // A paragraph ends with where to turn.
            (Some(before), Some(after)) if exits_in(index..after) => before,
            (Some(before), Some(after)) if exits_in(before..index) => after,
            (Some(before), _) if matches!(rule, FightRule::MayEscape { .. }) => before,
            (Some(_), _) => {
                return Err("it stands between two fights; start each paragraph with its number on a line of its own");
            }
            (None, None) => {
                return Err("no enemy's scores are printed with it; paste them too, or write it as an enemy's clause");
            }
        };
        let enemy = |part: &Part| if let Part::Enemy(enemy) = *part { Some(enemy) } else { None };
        let first = self.parts[..=part].iter().rev().map_while(enemy).last();
        let last = self.parts[part..].iter().map_while(enemy).last();
        Ok(first.unwrap_or(0)..last.map_or(0, |last| last + 1))
    }

    /// The first of these parts that is an enemy, unless a break comes before it.
    fn nearest(&self, mut parts: impl Iterator<Item = usize>) -> Option<usize> {
        let found = parts.find(|&part| !matches!(self.parts[part], Part::Sentence { .. }));
        found.filter(|&part| matches!(self.parts[part], Part::Enemy(_)))
    }
}
