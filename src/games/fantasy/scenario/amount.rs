//! A number of points that may be rolled for: `3`, `1d6` or `2d6+1`.

use std::{fmt, ops::RangeInclusive};

use super::{keywords::count, limits};
use crate::{
    games::fantasy::rolls::MAX_EVENT_DICE,
    text::{ParseError, Words},
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Amount {
    pub dice: u32,
    pub plus: i32,
}

impl Amount {
    pub const fn fixed(points: u32) -> Self {
        Self { dice: 0, plus: points as i32 }
    }

    pub fn is_rolled(self) -> bool {
        self.dice > 0
    }

    /// The points when the dice add up to `total`, which is 0 if there are none. Never negative.
    #[inline]
    pub fn points(self, total: u32) -> u32 {
        total.saturating_add_signed(self.plus)
    }

    pub fn least(self) -> u32 {
        self.points(self.dice)
    }

    pub fn most(self) -> u32 {
        self.points(6 * self.dice)
    }

    /// `what` names the amount in an error, and `range` limits one that has no dice.
    pub(super) fn read(words: &mut Words, what: &str, range: RangeInclusive<u32>) -> Result<Self, ParseError> {
        let count = if words.peeking(|words| words.eat(&["d"])) { 1 } else { count(words, what, range)? };
        if words.eat(&["d"]) {
            let fix = || ParseError("the books' dice have six sides; write the likes of \"1d6\"".into());
            words.whole("a die", 6..=6).map_err(|_| fix())?;
        } else if !words.eat(&["die", "dice"]) {
            return Ok(Self::fixed(count));
        }
        if !(1..=MAX_EVENT_DICE).contains(&count) {
            return Err(ParseError(format!("an amount has 1 to {MAX_EVENT_DICE} dice; change their number")));
        }
        let has_more = words.sees_number() || words.peeking(|words| words.eat(&["and"]) && words.follows('+'));
        let is_signed = !words.sees_number() || words.follows('-') || words.rest().starts_with('-');
        let plus = if has_more && is_signed { words.signed("what is added to the dice", limits::ATTACK)? } else { 0 };
        Ok(Self { dice: count, plus })
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { dice: 0, plus } => write!(f, "{plus}"),
            Self { dice, plus: 0 } => write!(f, "{dice}d6"),
            Self { dice, plus } => write!(f, "{dice}d6{plus:+}"),
        }
    }
}
