//! Tells what each line of a TripleA turn summary or game history says.

use super::{WORDS, forms::keyword};
use crate::{
    games::axis::{edition::RuleSet, units::Side},
    text::{Phrases, Words, is_header},
};

/// A line of a log. A `power` is a player, such as `Germans`, and `units` is a list that is yet to be read.
pub enum LogLine<'a> {
    /// The title, with the name of the game.
    Game(&'a str),
    /// The start of a round or a phase.
    Heading,
    /// `Battle in Ukraine`, with the place.
    Battle(&'a str),
    /// A raid or an air battle, whose forces a log does not give in full.
    OtherBattle,
    /// `side` is `None` for an ally who is there but takes no part.
    Forces {
        power: &'a str,
        side: Option<Side>,
        units: &'a str,
    },
    /// `is_low_luck` if there are more hits than dice.
    Dice {
        power: &'a str,
        units: &'a str,
        round: Option<u32>,
        is_low_luck: bool,
    },
    /// A retreat, or submarines that submerge. The units may name their owner.
    Leaving {
        units: &'a str,
        submerges: bool,
    },
    /// The swing, which ends a battle.
    Score(Option<i32>),
    Casualties {
        power: &'a str,
        units: &'a str,
    },
    /// What a power has discovered.
    Discovery(&'a str),
    /// A purchase, a move, or anything else that changes no battle.
    Event,
    /// A statement that the user has added, or a remark about the rules.
    Statement,
    Unknown,
}

/// A line, with a copy in lower case to search.
struct Line<'a> {
    text: &'a str,
    lower: String,
}

impl<'a> Line<'a> {
    /// What is before and after the first `phrase`.
    fn split_at(&self, phrase: &str) -> Option<(&'a str, &'a str)> {
        let at = self.lower.find(phrase)?;
        Some((self.text[..at].trim(), self.text[at + phrase.len()..].trim()))
    }

    fn after(&self, start: &str) -> Option<&'a str> {
        self.lower.starts_with(start).then(|| self.text[start.len()..].trim())
    }

    /// The power that the line starts with, and what follows `verb`. A power's name is one word.
    fn subject_of(&self, verb: &str) -> Option<(&'a str, &'a str)> {
        let (power, rest) = self.lower.split_once(' ')?;
        let after = rest.trim_start().strip_prefix(verb).filter(|after| after.is_empty() || after.starts_with(' '))?;
        let is_a_power = !power.contains(':') && Words::new(power).take::<Side>().is_none();
        is_a_power.then(|| (&self.text[..power.len()], self.text[self.text.len() - after.len()..].trim()))
    }

    /// Whether any of `phrases` is in the line, as whole words.
    fn has(&self, phrases: &Phrases) -> bool {
        let is_whole = |(at, phrase): (usize, &str)| {
            !self.lower[..at].ends_with(char::is_alphabetic)
                && !self.lower[at + phrase.len()..].starts_with(char::is_alphabetic)
        };
        phrases.iter().any(|phrase| self.lower.contains(phrase) && self.lower.match_indices(phrase).any(is_whole))
    }

    fn starts_with(&self, phrases: &Phrases) -> bool {
        phrases.iter().any(|phrase| self.lower.starts_with(phrase))
    }

    /// What the line says, if it has one of the wordings that carry a battle's facts.
    fn fact(&self) -> Option<LogLine<'a>> {
        let verbs = [
            ("attack with", Some(Side::Attacker)),
            ("defend with", Some(Side::Defender)),
            ("loiter and taunt with", None),
        ];
        if let Some((_, game)) = self.split_at("for game:").filter(|_| self.lower.starts_with("triplea")) {
            Some(LogLine::Game(game.split(',').next()?))
        } else if self.starts_with(&WORDS.log_headings) {
            Some(LogLine::Heading)
        } else if self.starts_with(&WORDS.log_other_battles) {
            Some(LogLine::OtherBattle)
        } else if let Some(place) = self.after("battle in ") {
            Some(LogLine::Battle(place))
        } else if let Some(((power, units), side)) =
            verbs.into_iter().find_map(|(verb, side)| Some((self.subject_of(verb)?, side)))
        {
            Some(LogLine::Forces { power, side, units })
        } else if let Some((power, rest)) = self.subject_of("roll dice for") {
            let round = self.split_at(", round ").and_then(|(_, after)| leading_number(after));
            let tally = rest.rsplit_once(':').and_then(|(_, tally)| tally.split_once('/'));
            let is_low_luck = tally.is_some_and(|(hits, dice)| {
                leading_number::<u32>(dice).is_some_and(|dice| leading_number(hits) > Some(dice))
            });
            let units = &rest[..rest.to_ascii_lowercase().find(" in ").unwrap_or(rest.len())];
            Some(LogLine::Dice { power, units, round, is_low_luck })
        } else if let Some((_, score)) =
            self.split_at("for attacker is").filter(|_| self.lower.contains("battle score"))
        {
            Some(LogLine::Score(leading_number(score)))
        } else {
            let (power, units) = self.after("casualties for ")?.split_once(':')?;
            Some(LogLine::Casualties { power: power.trim(), units })
        }
    }
}

impl<'a> LogLine<'a> {
    /// Only the lines that carry a battle's facts, which is enough to tell a log from other text.
    pub fn fact(text: &'a str) -> Option<Self> {
        Line { text, lower: text.to_ascii_lowercase() }.fact()
    }

    /// What a line says that is not a [`Self::fact`].
    pub fn other(text: &'a str) -> Self {
        let line = Line { text, lower: text.to_ascii_lowercase() };
        let leaving = |(verb, submerges)| {
            let units = line
                .split_at(verb)
                .map(|(units, _)| units)
                .filter(|units| units.starts_with(|letter: char| letter.is_ascii_digit()))?;
            Some(Self::Leaving { units, submerges })
        };
        if (line.lower.starts_with('n') && is_header(text)) || line.has(&WORDS.log_rules) {
            // A name or a note may have any words in it.
            Self::Statement
        } else if let Some(leaving) = [(" retreated", false), (" submerged", true)].into_iter().find_map(leaving) {
            leaving
        } else if let Some((_, technologies)) = line.subject_of("discover") {
            Self::Discovery(technologies)
        } else if line.has(&WORDS.log_events) {
            Self::Event
        } else if is_header(text) || keyword(&mut Words::new(text)).is_some() {
            Self::Statement
        } else if text.contains(" : ") || text.ends_with(" :") {
            // The tables at the end of a summary are written so.
            Self::Event
        } else {
            Self::Unknown
        }
    }
}

/// The rule set of one of TripleA's games, such as `World War II v5 1942 Second Edition`, if Skirmish has it.
pub fn rules_of(game: &str) -> Option<RuleSet> {
    let mut words = Words::new(game);
    let is_another =
        WORDS.other_editions.are_in(game) || words.finds(|words| words.eat(&["mod", "variant", "expansion"]));
    (words.eat(&["world war ii", "world war 2", "ww 2", "wwii"]) && !is_another).then_some(())?;
    words.pass_until(|words| words.sees::<RuleSet>());
    words.take()
}

fn leading_number<N: std::str::FromStr>(text: &str) -> Option<N> {
    text.trim_start().split(|letter: char| !letter.is_ascii_digit() && !"-+".contains(letter)).next()?.parse().ok()
}
