//! What happens to the hero between fights: `lose 1d6 stamina`, `gain 1 luck`, `test skill or die`.

use std::fmt;

use super::{
    Score,
    keywords::{Keyword, count},
    limits,
};
use crate::{
    games::fantasy::rolls::MAX_EVENT_DICE,
    text::{ParseError, Vocabulary, Words},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Event {
    /// The score to test first. If the hero passes, nothing else happens.
    pub test: Option<Score>,
    pub is_a_gain: bool,
    /// At most one change for each score. With a test and no changes, failing is fatal (`or die`).
    pub changes: Vec<Change>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Change {
    pub score: Score,
    pub amount: Amount,
}

/// `3`, `1d6` or `2d6+1`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Amount {
    pub dice: u32,
    pub plus: i32,
}

impl Amount {
    /// The points gained or lost when the dice add up to `total`. Never negative.
    pub fn points(self, total: u32) -> u32 {
        total.saturating_add_signed(self.plus)
    }

    fn read(words: &mut Words) -> Result<Self, ParseError> {
        let count = match words.peeking(|words| words.eat(&["d"])) {
            true => 1,
            false => count(words, "the amount", limits::STAMINA)?,
        };
        if words.eat(&["d"]) {
            let fix = || ParseError("the books' dice have six sides, as in \"lose 1d6 stamina\"".into());
            words.whole("a die", 6..=6).map_err(|_| fix())?;
        } else if !words.eat(&["die", "dice"]) {
            return Ok(Self { dice: 0, plus: count as i32 });
        }
        if count > MAX_EVENT_DICE {
            return Err(ParseError(format!(
                "the limit is {MAX_EVENT_DICE} dice at once; split it into two statements"
            )));
        }
        let has_more = words.sees_number() || words.peeking(|words| words.eat(&["and"]) && words.follows('+'));
        let is_signed = !words.sees_number() || words.follows('-') || words.rest().starts_with('-');
        let plus = if has_more && is_signed { words.signed("what is added to the dice", limits::ATTACK)? } else { 0 };
        Ok(Self { dice: count, plus })
    }
}

impl Event {
    pub fn of(is_a_gain: bool, score: Score, points: u32) -> Self {
        let amount = Amount { dice: 0, plus: points as i32 };
        Self { test: None, is_a_gain, changes: vec![Change { score, amount }] }
    }

    /// Reads the words after `lose` or `gain`.
    pub(super) fn read(words: &mut Words, is_a_gain: bool) -> Result<Self, ParseError> {
        let mut changes = Vec::<Change>::new();
        loop {
            let amount = Amount::read(words)?;
            while words.eat(&["point", "of", "from", "to", "your"]) {}
            let score = words.choose()?;
            words.eat(&["point", "score"]);
            if changes.iter().any(|change| change.score == score) {
                return Err(ParseError(format!("{score} is given twice; give the second a line of its own")));
            }
            changes.push(Change { score, amount });
            let goes_on = words.next_clause();
            words.eat(if is_a_gain { Keyword::Gain } else { Keyword::Lose }.spellings());
            if !goes_on || words.sees::<Keyword>() {
                return Ok(Self { test: None, is_a_gain, changes });
            }
        }
    }

    /// Reads the words after `test`.
    pub(super) fn read_test(words: &mut Words) -> Result<Self, ParseError> {
        words.eat(&["your", "my"]);
        let score = words.trying(|words| words.take().filter(|&score| score != Score::Stamina));
        let test = Some(score.ok_or_else(|| words.none_of("a score to test", "luck, skill"))?);
        words.next_clause();
        words.expect(
            &["or", "or else", "if you are unlucky", "if unlucky", "if you fail"],
            "test luck or lose 4 stamina",
        )?;
        words.next_clause();
        words.eat(&["you"]);
        if words.eat(&["die"]) {
            Ok(Self { test, is_a_gain: false, changes: Vec::new() })
        } else if words.eat(Keyword::Lose.spellings()) {
            Ok(Self { test, ..Self::read(words, false)? })
        } else {
            Err(words.expected("\"die\" or \"lose\", as in \"test luck or lose 4 stamina\""))
        }
    }

    /// The event as scenario text: its first clause, and any further clauses.
    pub fn clauses(&self) -> (String, impl Iterator<Item = String>) {
        let test = self.test.map_or(String::new(), |score| format!("test {score} or "));
        let mut changes = self.changes.iter().map(Change::to_string);
        let verb = if self.is_a_gain { "gain" } else { "lose" };
        (changes.next().map_or_else(|| format!("{test}die"), |first| format!("{test}{verb} {first}")), changes)
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, mut more) = self.clauses();
        f.write_str(&first)?;
        more.try_for_each(|change| write!(f, " and {change}"))
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.amount {
            Amount { dice: 0, plus } => write!(f, "{plus} {}", self.score),
            Amount { dice, plus: 0 } => write!(f, "{dice}d6 {}", self.score),
            Amount { dice, plus } => write!(f, "{dice}d6{plus:+} {}", self.score),
        }
    }
}
