//! Orders that are given in mid-battle: `at`, `on contact`, `on respawn` and `when`.

use std::{fmt, ops::RangeInclusive};

use bevy_math::Vec2;

use super::{Cue, SquadSelector, Step, limits};
use crate::{
    games::swordcraft::model::{Order, Side, Wing},
    text::{Label, LabelKind, ParseError, Vocabulary, Words, Writer, parse_whole, quoted},
};

/// The times (s) at which an order can be given or a run resumed.
pub const CUE_SECONDS: RangeInclusive<f32> = 0.0..=*limits::SECONDS.end();

/// A mid-battle order: when it is given, to whom, and what it says.
#[derive(Debug, Clone, PartialEq)]
pub struct Command {
    pub cue: Cue,
    pub to: SquadSelector,
    pub directive: Directive,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Directive {
    Do(Order, Option<Wing>),
    /// Go to the position, and hold it.
    GoTo(Vec2),
    /// Go to the named point and hold it. If a friendly squad has that name, support the squad.
    GoToNamed(Label),
    /// Go to the named point, and hold it.
    Hold(Label),
    /// Attack the named enemy squad, warband, kit or fighter, or else take the point of that name.
    Attack(Label),
    /// Stay with the named friendly squad or warband, and fight where they fight.
    Support(Label),
    /// Cancel earlier orders, so that the squad chooses for itself.
    AsYouWill,
}

/// A `resume` statement: every run replays `run` up to `seconds`, and has its own luck from then on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Resume {
    pub run: u32,
    pub seconds: f32,
}

impl Command {
    /// Reads the rest of an order, after its cue. If no comma ends the name, the directive starts at the earliest word
    /// from which it parses.
    pub fn read(cue: Cue, words: &mut Words) -> Result<Self, ParseError> {
        Self::read_with(cue, words, Directive::read)
    }

    /// The other reading of an order such as `gold Fire Support charge`, in which the squad's name takes in a word that
    /// could start a directive. `None` if `typed` has only the one reading.
    pub fn with_the_longer_name(&self, typed: &str) -> Option<Self> {
        let mut words = Words::new(typed);
        let other = Self::read_with(self.cue.clone(), &mut words, Directive::read_without_allies_or_points).ok();
        other.filter(|other| other != self && !words.next_clause())
    }

    fn read_with(
        cue: Cue,
        words: &mut Words,
        directive: fn(&mut Words) -> Result<Directive, ParseError>,
    ) -> Result<Self, ParseError> {
        words.next_clause();
        words.eat(&["then"]);
        let (side, rest) = (words.choose()?, words.rest());
        let is_the_rest =
            |words: &mut Words| words.rest().len() < rest.len() && directive(words).is_ok() && !words.next_clause();
        let typed = match rest
            .split_once(',')
            .filter(|(name, _)| !Words::anywhere(name, |words| words.eat(&["go to"]) && words.sees_number()))
        {
            Some((name, _)) => words.pass_until(|words| words.rest().len() <= rest.len() - name.len()),
            None => words.pass_until(is_the_rest),
        };
        if !words.next_clause() && parse_whole(rest, directive).is_ok() {
            return Err(ParseError(format!(
                "this does not say who is to do it; name a squad, or write \"{side} all {rest}\""
            )));
        } else if !words.next_clause() {
            let orders = Order::ALL.iter().map(|order| order.name()).chain([
                "go to X Y",
                "hold POINT",
                "attack NAME",
                "support NAME",
                "as you will",
            ]);
            let cure = format!("give a squad or \"all\", and then one of: {}", orders.collect::<Vec<_>>().join(", "));
            return Err(ParseError(format!("{} ends in no order; {cure}", quoted(rest))));
        }
        Ok(Self { cue, to: SquadSelector::called(side, typed, words), directive: directive(words)? })
    }

    /// The corrected text for an order typed with its cue last, such as `Pikes charge at 42`. `None` if it is no such
    /// order.
    pub fn in_place_of(side: Side, typed: &str) -> Option<String> {
        let mut words = Words::new(typed);
        let order =
            words.pass_until(|words| words.eat(&["on contact", "when"]) || words.eat(&["at"]) && words.sees_number());
        let (order, cue) = (format!("{side} {}", order.trim_end_matches([' ', ','])), words.rest());
        let is_an_order = !cue.is_empty() && Self::read(Cue::Contact, &mut Words::new(&order)).is_ok();
        is_an_order.then(|| format!("{cue} {order}"))
    }

    /// Writes the order without commas, unless it would then read back differently or the line would be too long.
    pub fn write(&self, out: &mut Writer) {
        let (given, plain) = (format!("{} {}", self.to, self.directive), self.to_string());
        let cue = self.cue.to_string();
        let mut words = Words::new(if cue.starts_with("when") { &plain["when".len()..] } else { &given });
        let cue = if cue.starts_with("when") { Cue::read_when(&mut words) } else { Ok(self.cue.clone()) };
        let reads_back = cue.and_then(|cue| Self::read(cue, &mut words)).is_ok_and(|read| read == *self)
            && self.with_the_longer_name(&given).is_none();
        match reads_back && Writer::fits(&plain) {
            true => out.statement(plain),
            false => out.clauses(self.cue.to_string(), [self.to.to_string(), self.directive.to_string()]),
        }
    }
}

impl Directive {
    fn read(words: &mut Words) -> Result<Self, ParseError> {
        // An ally's name may be a number. After the other verbs, a number is a place or a time.
        if words.peeking(|words| words.eat(&["support"]) && !words.is_finished()) && words.eat(&["support"]) {
            return Ok(Self::Support(words.label(LabelKind::Name)?));
        }
        let verbs: [(&[&str], fn(Label) -> Self); 3] = [
            (&["go to", "move to"], Self::GoToNamed),
            (&["hold", "defend"], Self::Hold),
            (&["take", "capture"], Self::Attack),
        ];
        for (verb, directive) in verbs {
            let is_named = |words: &mut Words| {
                words.eat(verb) && !words.sees_number() && words.rest().starts_with(char::is_alphanumeric)
            };
            if words.peeking(is_named) && words.eat(verb) {
                return Ok(directive(words.label(LabelKind::Name)?));
            }
        }
        Self::read_without_allies_or_points(words)
    }

    fn read_without_allies_or_points(words: &mut Words) -> Result<Self, ParseError> {
        if words.eat(&["as you will"]) {
            Ok(Self::AsYouWill)
        } else if words.eat(&["go to", "move to"]) {
            Ok(Self::GoTo(words.point()?))
        } else if words.peeking(|words| words.eat(&["attack"]) && words.next_clause()) && words.eat(&["attack"]) {
            Ok(Self::Attack(words.label(LabelKind::Name)?))
        } else {
            let (order, wing) = read_order(words)?;
            while words.eat(&["!"]) {}
            Ok(Self::Do(order, wing))
        }
    }
}

pub(super) fn read_order(words: &mut Words) -> Result<(Order, Option<Wing>), ParseError> {
    let order: Order = words.take().map_or_else(|| words.choose(), Ok)?;
    let wing = if order.takes_a_wing() { words.take() } else { None };
    if order == Order::GuardFlank {
        words.eat(&["flank"]);
    }
    Ok((order, wing))
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.cue, self.to, self.directive)
    }
}

impl fmt::Display for Directive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            &Self::Do(order, wing) => Step { order, wing, seconds: None }.fmt(f),
            Self::GoTo(at) => write!(f, "go to {} {}", at.x, at.y),
            Self::GoToNamed(name) => write!(f, "go to {name}"),
            Self::Hold(point) => write!(f, "hold {point}"),
            Self::Support(ally) => write!(f, "support {ally}"),
            Self::Attack(target) => write!(f, "attack {target}"),
            Self::AsYouWill => f.write_str("as you will"),
        }
    }
}
