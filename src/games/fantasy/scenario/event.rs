//! What happens to the hero between fights: `lose 1d6 stamina`, `gain 1 luck`, `test skill or die`.

use std::fmt;

use super::{Amount, Score, keywords::Keyword, limits};
use crate::text::{ParseError, Vocabulary, Words};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Event {
    /// The test that comes first. If the hero passes, nothing else happens.
    pub test: Option<Test>,
    pub is_a_gain: bool,
    /// At most one change for each score. With a test and no changes, failing is fatal (`or die`).
    pub changes: Vec<Change>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Change {
    pub score: Score,
    pub amount: Amount,
}

/// A roll against one of the hero's scores, which passes at or under it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Test {
    pub score: Score,
    pub dice: u32,
}

impl Test {
    /// A test on the usual number of dice: two, or four for Stamina, which is about twice as high as the other scores.
    pub fn of(score: Score) -> Self {
        Self { score, dice: if score == Score::Stamina { 4 } else { 2 } }
    }
}

impl Event {
    pub fn of(is_a_gain: bool, score: Score, points: u32) -> Self {
        Self { test: None, is_a_gain, changes: vec![Change { score, amount: Amount::fixed(points) }] }
    }

    pub fn tests_luck(&self) -> bool {
        self.test.is_some_and(|test| test.score == Score::Luck)
    }

    /// Reads the words after `lose` or `gain`.
    pub(super) fn read(words: &mut Words, is_a_gain: bool) -> Result<Self, ParseError> {
        let mut changes = Vec::<Change>::new();
        loop {
            let amount = Amount::read(words, "the amount", limits::STAMINA)?;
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
        let mut test = Test::of(words.take().ok_or_else(|| words.none_of("a score to test", "luck, skill, stamina"))?);
        if words.eat(&["on", "with"]) {
            test.dice = match Amount::read(words, "the number of dice", limits::STAMINA)? {
                Amount { dice: dice @ 1.., plus: 0 } => dice,
                _ => {
                    return Err(ParseError(
                        "give the test's dice alone, as in \"test stamina on 3 dice or die\"".into(),
                    ));
                }
            };
        }
        let test = Some(test);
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
        let test = self.test.map_or(String::new(), |test| format!("{test} or "));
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
        write!(f, "{} {}", self.amount, self.score)
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.dice {
            _ if *self == Self::of(self.score) => write!(f, "test {}", self.score),
            1 => write!(f, "test {} on 1 die", self.score),
            dice => write!(f, "test {} on {dice} dice", self.score),
        }
    }
}
