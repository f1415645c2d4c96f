//! Orders that are given in mid-battle: `at`, `on contact` and `when`.

use std::{fmt, ops::RangeInclusive};

use bevy_math::Vec2;

use super::{Step, limits};
use crate::{
    games::swordcraft::model::{Order, Side, Wing},
    text::{self, Label, LabelKind, ParseError, Vocabulary, Words, Writer, parse_whole, quoted},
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

/// Names some of a side's squads: one squad, a warband, or the squads of a kit. With no name it is `all`.
#[derive(Debug, Clone, PartialEq)]
pub struct SquadSelector {
    pub side: Side,
    pub name: Option<Label>,
}

/// What triggers an order.
#[derive(Debug, Clone, PartialEq)]
pub enum Cue {
    At {
        seconds: f32,
    },
    /// The first time that any fighter comes within fighting distance of an enemy.
    Contact,
    Loses {
        party: SquadSelector,
        percent: f32,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub enum Directive {
    Do(Order, Option<Wing>),
    /// Go to the position, and hold it.
    GoTo(Vec2),
    /// Attack the named enemy squad, warband, kit or fighter.
    Attack(Label),
    /// Cancel earlier orders, so that the squad chooses for itself.
    AsYouWill,
}

/// A `resume` statement: every run replays `run` up to `seconds`, and has its own luck from then on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Resume {
    pub run: u32,
    pub seconds: f32,
}

impl Cue {
    pub fn read_loss(words: &mut Words) -> Result<Self, ParseError> {
        let side = words.choose()?;
        let name = words
            .pass_until(|words| words.eat(&["loses", "has lost"]) && (words.sees_number() || words.eat(&["half"])));
        words.expect(&["loses", "has lost"], "when gold Front loses 30% gold Reserve commit")?;
        let party = SquadSelector::called(side, name, words);
        if words.eat(&["half"]) {
            return Ok(Self::Loses { party, percent: 50.0 });
        }
        let percent = words.number("the loss", 0.001..=100.0)?;
        match words.eat(&["%", "percent"]) {
            true => Ok(Self::Loses { party, percent }),
            false => Err(ParseError(format!(
                "{percent} could be fighters or a share of them; give a percentage, as in \"loses 30%\""
            ))),
        }
    }
}

impl SquadSelector {
    fn called(side: Side, typed: &str, words: &mut Words) -> Self {
        let typed = typed.replace('\n', " ");
        let name = Label::new(&typed, LabelKind::Name).filter(|name| !name.is("all") && !name.is("everyone"));
        let typed_name = typed.trim_end_matches([' ', ',', ':']);
        if let Some(warning) = name.as_ref().and_then(|name| name.warning(typed_name, LabelKind::Name)) {
            words.warn(warning);
        }
        Self { side, name }
    }
}

impl Command {
    /// Reads the rest of an order, after its cue. If no comma ends the name, the directive starts at the earliest word
    /// from which it parses.
    pub fn read(cue: Cue, words: &mut Words) -> Result<Self, ParseError> {
        words.next_clause();
        words.eat(&["then"]);
        let (side, rest) = (words.choose()?, words.rest());
        let is_the_rest = |words: &mut Words| {
            words.rest().len() < rest.len() && Directive::read(words).is_ok() && !words.next_clause()
        };
        let typed = match rest
            .split_once(',')
            .filter(|(name, _)| !Words::anywhere(name, |words| words.eat(&["go to"]) && words.sees_number()))
        {
            Some((name, _)) => words.pass_until(|words| words.rest().len() <= rest.len() - name.len()),
            None => words.pass_until(is_the_rest),
        };
        if !words.next_clause() && parse_whole(rest, Directive::read).is_ok() {
            return Err(ParseError(format!(
                "this does not say who is to do it; name a squad, or write \"{side} all {rest}\""
            )));
        } else if !words.next_clause() {
            let orders = Order::ALL.iter().map(|order| order.name()).chain(["go to X Y", "attack NAME", "as you will"]);
            let cure = format!("give a squad or \"all\", and then one of: {}", orders.collect::<Vec<_>>().join(", "));
            return Err(ParseError(format!("{} ends in no order; {cure}", quoted(rest))));
        }
        Ok(Self { cue, to: SquadSelector::called(side, typed, words), directive: Directive::read(words)? })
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
        let reads_back = Self::read(self.cue.clone(), &mut Words::new(&given)).is_ok_and(|read| read == *self);
        match reads_back && Writer::fits(&plain) {
            true => out.statement(plain),
            false => out.clauses(self.cue.to_string(), [self.to.to_string(), self.directive.to_string()]),
        }
    }
}

impl Directive {
    fn read(words: &mut Words) -> Result<Self, ParseError> {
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

impl fmt::Display for SquadSelector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.side, self.name.as_deref().unwrap_or("all"))
    }
}

impl fmt::Display for Cue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::At { seconds } => write!(f, "at {}", text::seconds(*seconds, 0.0)),
            Self::Contact => f.write_str("on contact"),
            Self::Loses { party, percent } => write!(f, "when {party} loses {percent}%"),
        }
    }
}

impl fmt::Display for Directive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            &Self::Do(order, wing) => Step { order, wing, seconds: None }.fmt(f),
            Self::GoTo(at) => write!(f, "go to {} {}", at.x, at.y),
            Self::Attack(target) => write!(f, "attack {target}"),
            Self::AsYouWill => f.write_str("as you will"),
        }
    }
}
