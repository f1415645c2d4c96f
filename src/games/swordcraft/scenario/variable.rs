//! The settings of a whole army. Each may be given, or be left as a range or a choice for every run to draw from.

use std::ops::RangeInclusive;

use super::{
    Army, ArmyVariable, DEFAULT_LEFTIES, Healing, LeftyPlacement, Unknown, limits,
    read_gear::{bare_armour, bare_name},
};
use crate::{
    games::swordcraft::model::{Doctrine, Formation, Wing},
    text::{ParseError, Quota, Vocabulary, Words},
};

/// The values that a setting takes.
enum Domain {
    Words(Vec<&'static str>),
    Whole(RangeInclusive<u32>),
    Percent,
    Metres,
}

const MOST_CHOICES: usize = 20;
/// A range of up to this many whole numbers is reported value by value.
const MOST_LEVELS: u32 = 6;
/// A longer range, or a continuous one, is reported in this many parts.
const PARTS: u32 = 4;

impl ArmyVariable {
    /// `is_counted` says that a setting which takes a head count or a percentage was given a head count.
    fn domain(self, is_counted: bool) -> Domain {
        fn words<V: Vocabulary>(name: fn(V) -> &'static str) -> Domain {
            Domain::Words(V::ALL.iter().copied().map(name).collect())
        }
        match self {
            Self::Doctrine => words(Doctrine::name),
            Self::Formation => words(Formation::name),
            Self::LeftyPlacement => words(LeftyPlacement::name),
            Self::Healing => words(Healing::name),
            Self::Armour => words(bare_name),
            Self::Ranks => Domain::Whole(limits::RANKS),
            Self::Size => Domain::Whole(1..=limits::FIGHTERS),
            Self::Healers => Domain::Whole(0..=limits::FIGHTERS),
            _ if is_counted => Domain::Whole(0..=limits::FIGHTERS),
            Self::Spacing => Domain::Metres,
            Self::Lefties | Self::Pikes | Self::Archers | Self::Veterans => Domain::Percent,
        }
    }

    /// Whether it is part of a commander's plan, and so may be marked `fixed`.
    pub fn is_planned(self) -> bool {
        matches!(self, Self::Doctrine | Self::Formation | Self::Ranks | Self::Spacing | Self::LeftyPlacement)
    }

    /// The setting's value in `army`. `None` if the army does not set it.
    pub fn of(self, army: &Army) -> Option<f32> {
        let place = |place: u8| Some(f32::from(place));
        match self {
            Self::Doctrine => place(army.doctrine as u8),
            Self::Formation => place(army.formation? as u8),
            Self::LeftyPlacement => place(army.lefty_placement as u8),
            Self::Healing => place(army.healing as u8),
            Self::Armour => place(army.armour? as u8),
            Self::Ranks => Some(army.ranks? as f32),
            Self::Size => Some(army.size? as f32),
            Self::Healers => Some(army.healers? as f32),
            Self::Spacing => army.spacing,
            Self::Lefties => Some(army.lefties),
            Self::Pikes => army.pikes,
            Self::Archers => army.archers,
            Self::Veterans => army.veterans,
        }
    }

    /// Sets the value, and clears any range or choice. `None` restores the default.
    pub fn set(self, army: &mut Army, value: Option<f32>) {
        fn word<V: Vocabulary>(place: Option<f32>) -> Option<V> {
            place.map(|place| V::ALL[place as usize])
        }
        let whole = value.map(|value| value as u32);
        match self {
            Self::Doctrine => army.doctrine = word(value).unwrap_or_default(),
            Self::Formation => army.formation = word(value),
            Self::LeftyPlacement => army.lefty_placement = word(value).unwrap_or_default(),
            Self::Healing => army.healing = word(value).unwrap_or_default(),
            Self::Armour => army.armour = word(value),
            Self::Ranks => army.ranks = whole,
            Self::Size => army.size = whole,
            Self::Healers => army.healers = whole,
            Self::Spacing => army.spacing = value,
            Self::Lefties => army.lefties = value.unwrap_or(DEFAULT_LEFTIES),
            Self::Pikes => army.pikes = value,
            Self::Archers => army.archers = value,
            Self::Veterans => army.veterans = value,
        }
        army.unknowns[self] = None;
        army.is_counted[self] &= value.is_some();
    }

    pub fn takes_a_quota(self) -> bool {
        matches!(self.domain(false), Domain::Percent)
    }

    /// Reads `20`, `20 to 30`, `mob or hold` or `any`.
    pub fn read(self, words: &mut Words, army: &mut Army) -> Result<(), ParseError> {
        let joints: &[_] = if words.eat(&["between"]) { &["and", "to"] } else { &["to"] };
        // One percent sign is enough for a whole range, as in `10 to 40%`.
        let is_counted =
            self.takes_a_quota() && !words.in_format_1 && !words.finds(|words| words.eat(&["%", "percent", "pc"]));
        let values = match self.domain(is_counted) {
            Domain::Words(all) if words.eat(&["any", "unknown", "not known"]) => {
                (0..all.len()).map(|place| place as f32).collect()
            }
            _ => self.read_choices(words, is_counted)?,
        };
        let is_ordered = self == Self::Armour || !matches!(self.domain(is_counted), Domain::Words(_));
        let unknown = match values[..] {
            [low] if is_ordered && (words.eat(joints) || (words.follows('-') && words.sees_number())) => {
                let high = self.read_value(words, is_counted)?;
                if high < low {
                    return Err(ParseError(format!("the range of {self} runs backwards; give the lower figure first")));
                }
                (low < high).then_some(Unknown::Range(low, high))
            }
            [_] => None,
            _ => Some(Unknown::Choice(values.clone())),
        };
        self.set(army, unknown.is_none().then_some(values[0]));
        (army.unknowns[self], army.is_counted[self]) = (unknown, is_counted);
        Ok(())
    }

    /// Reads one value or a list of choices. Commas separate a list only if it also has an `or`.
    fn read_choices(self, words: &mut Words, is_counted: bool) -> Result<Vec<f32>, ParseError> {
        let (mut values, mut has_more) = (vec![self.read_value(words, is_counted)?], words.sees_later("or"));
        while has_more && values.len() <= MOST_CHOICES {
            words.next_clause();
            words.eat(&["or"]);
            words.next_clause();
            // In "flank left or right", the second is a flank too.
            values.push(match (self == Self::Doctrine).then(|| words.take()).flatten() {
                Some(Wing::Left) => f32::from(Doctrine::FlankLeft as u8),
                Some(Wing::Right) => f32::from(Doctrine::FlankRight as u8),
                None => self.read_value(words, is_counted)?,
            });
            has_more = words.sees_later("or");
        }
        match values.len() > MOST_CHOICES {
            true => Err(ParseError(format!("the limit is {MOST_CHOICES} choices; give fewer, or a range"))),
            false => Ok(values),
        }
    }

    fn read_value(self, words: &mut Words, is_counted: bool) -> Result<f32, ParseError> {
        Ok(match (self, self.domain(is_counted)) {
            (Self::Doctrine, _) => f32::from(words.choose::<Doctrine>()? as u8),
            (Self::Formation, _) => f32::from(words.choose::<Formation>()? as u8),
            (Self::LeftyPlacement, _) => f32::from(words.choose::<LeftyPlacement>()? as u8),
            (Self::Healing, _) => f32::from(words.choose::<Healing>()? as u8),
            (_, Domain::Words(_)) => f32::from(bare_armour(words)? as u8),
            (Self::Size, Domain::Whole(range)) => words.whole("the size", range)? as f32,
            _ if is_counted => words.quota(self.name(), limits::FIGHTERS)?.of(0) as f32,
            (_, Domain::Whole(range)) => words.whole(self.name(), range)? as f32,
            (_, Domain::Percent) => words.percent(self.name(), 0.0..=100.0)?,
            (_, Domain::Metres) => words.metres("the spacing in metres", limits::SPACING)?,
        })
    }

    /// A value as text, in the unit that `army` uses for this setting.
    pub fn spell(self, army: &Army, value: f32) -> String {
        match self.domain(army.is_counted[self]) {
            Domain::Words(all) => all[value as usize].into(),
            Domain::Percent => format!("{value}%"),
            Domain::Whole(_) | Domain::Metres => value.to_string(),
        }
    }

    /// The text that follows the setting's name in a statement. `None` if it is at its default.
    pub fn written(self, army: &Army) -> Option<String> {
        let is_every_word = |values: &[f32]| matches!(self.domain(false), Domain::Words(all) if (0..all.len()).map(|place| place as f32).eq(values.iter().copied()));
        Some(match &army.unknowns[self] {
            Some(Unknown::Range(low, high)) => format!("{} to {}", self.spell(army, *low), self.spell(army, *high)),
            Some(Unknown::Choice(values)) if is_every_word(values) => "any".into(),
            Some(Unknown::Choice(values)) => {
                values.iter().map(|&value| self.spell(army, value)).collect::<Vec<_>>().join(" or ")
            }
            None => self.spell(
                army,
                self.of(army).filter(|&value| {
                    army.fixed[self] || army.is_counted[self] || Some(value) != self.of(&Army::default())
                })?,
            ),
        })
    }

    /// The value at the quantile `share` (0 to 1) of `unknown`, and its index in [`Self::levels`].
    pub fn pick(self, army: &Army, unknown: &Unknown, share: f32) -> (f32, usize) {
        let among = |count: u32| ((share * count as f32) as u32).min(count - 1);
        match (unknown, self.domain(army.is_counted[self])) {
            (Unknown::Choice(values), _) => {
                let value = values[among(values.len() as u32) as usize];
                (value, values.iter().position(|&other| other == value).unwrap_or_default())
            }
            (&Unknown::Range(low, high), Domain::Percent | Domain::Metres) => {
                (low + (high - low) * share, among(PARTS) as usize)
            }
            (&Unknown::Range(low, high), _) => {
                let (range, step) = (low as u32..=high as u32, among((high - low) as u32 + 1));
                (low + step as f32, level_of(&range, range.start() + step))
            }
        }
    }

    /// The labels of the levels that the odds are reported by: each choice, or each part of a range.
    pub fn levels(self, army: &Army, unknown: &Unknown) -> Vec<String> {
        match (unknown, self.domain(army.is_counted[self])) {
            (Unknown::Choice(values), _) => values.iter().map(|&value| self.spell(army, value)).collect(),
            (&Unknown::Range(low, high), Domain::Percent | Domain::Metres) => {
                let edge = |part: u32| {
                    self.spell(army, ((low + (high - low) * part as f32 / PARTS as f32) * 100.0).round() / 100.0)
                };
                (0..PARTS).map(|part| format!("{} to {}", edge(part), edge(part + 1))).collect()
            }
            (&Unknown::Range(low, high), _) => {
                levels_of(low as u32..=high as u32, |value| self.spell(army, value as f32))
            }
        }
    }
}

impl Army {
    /// How many are to be lefties, pikes, archers or veterans. `None` if the army does not set that.
    pub fn quota(&self, variable: ArmyVariable) -> Option<Quota> {
        let figure = variable.of(self)?;
        Some(if self.is_counted[variable] { Quota::Heads(figure as u32) } else { Quota::Percent(figure) })
    }
}

/// The index in [`levels_of`] of the level that contains `value`.
pub fn level_of(range: &RangeInclusive<u32>, value: u32) -> usize {
    let (count, step) = (range.end() - range.start() + 1, value - range.start());
    (if count > MOST_LEVELS { step * PARTS / count } else { step }) as usize
}

/// The labels of the levels that a range of whole numbers is reported by.
pub fn levels_of(range: RangeInclusive<u32>, spell: impl Fn(u32) -> String) -> Vec<String> {
    let values = Vec::from_iter(range.clone());
    let label = |level: &[u32]| match *level {
        [first, .., last] => format!("{} to {}", spell(first), spell(last)),
        _ => spell(level[0]),
    };
    values.chunk_by(|&a, &b| level_of(&range, a) == level_of(&range, b)).map(label).collect()
}
