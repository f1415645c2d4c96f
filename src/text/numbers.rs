//! Parses numbers as people type them, and formats numbers and lists for messages.
//!
//! A comma may mark thousands, a decimal or a pair, depending on what the grammar expects. In each parser, `what` names
//! the value for an error message.

use std::{fmt::Display, ops::RangeInclusive};

use bevy_math::Vec2;

use super::{ParseError, Words, quoted, tokens::TokenKind};

/// The largest coordinate accepted (m). It is far beyond any field, and keeps a written line short.
const MAX_COORDINATE: f32 = 9999.0;

const PERCENT: [&str; 3] = ["%", "percent", "pc"];

/// A part of a group, as a percentage or a head count.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Quota {
    Percent(f32),
    Heads(u32),
}

impl Quota {
    /// How many people that is of `group`, to the nearest. A head count may exceed `group`.
    pub fn of(self, group: usize) -> usize {
        match self {
            Self::Percent(percent) => (group as f64 * f64::from(percent) / 100.0).round() as usize,
            Self::Heads(heads) => heads as usize,
        }
    }
}

impl Display for Quota {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Percent(percent) => write!(f, "{percent}%"),
            Self::Heads(heads) => write!(f, "{heads}"),
        }
    }
}

impl<'a> Words<'a> {
    pub fn sees_number(&self) -> bool {
        self.is(0, TokenKind::Number)
    }

    /// Parses `10000` or `10,000`. `10.000` is refused: it is ten in one country and ten thousand in the next.
    pub fn whole(&mut self, what: &str, range: RangeInclusive<u32>) -> Result<u32, ParseError> {
        let typed = self.digits(what)?;
        let digits = ungrouped(typed).unwrap_or_else(|| typed.to_owned());
        let digits = digits.strip_suffix(".0").unwrap_or(&digits);
        let value = digits.parse().ok().filter(|value| range.contains(value));
        let shown = |end: &u32| grouped((*end).into());
        value.ok_or_else(|| out_of_range(what, "whole number", (shown(range.start()), shown(range.end())), typed))
    }

    /// Parses a count in words, from `one` (or `a`, or `an`) to `twenty`.
    pub fn spelt_count(&mut self) -> Option<u32> {
        const SPELT: &str = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
            sixteen seventeen eighteen nineteen twenty";
        let counts = (1..).zip(SPELT.split(' ')).chain([(1, "a"), (1, "an")]);
        counts.into_iter().find(|&(_, word)| self.eat(&[word])).map(|(count, _)| count)
    }

    /// Parses `third`, `the third` or `3rd`.
    pub fn ordinal(&mut self, range: RangeInclusive<u32>) -> Option<u32> {
        const SPELT: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth";
        self.trying(|words| {
            words.eat(&["the", "a", "its"]);
            let spelt = (1..).zip(SPELT.split(' ')).find(|&(_, word)| words.eat(&[word])).map(|(nth, _)| nth);
            let in_digits = || words.whole("", range.clone()).ok().filter(|_| words.eat(&["st", "nd", "rd", "th"]));
            spelt.or_else(in_digits).filter(|nth| range.contains(nth))
        })
    }

    /// Parses `2`, `+2`, `-2` or `- 2`.
    pub fn signed(&mut self, what: &str, range: RangeInclusive<i32>) -> Result<i32, ParseError> {
        // The tokeniser spells `+` as "and", and drops a hyphen that does not touch its digits.
        self.eat(&["and"]);
        let sign = if self.follows('-') { "-" } else { "" };
        let typed = format!("{sign}{}", self.digits(what)?);
        let value = typed.parse().ok().filter(|value| range.contains(value));
        value.ok_or_else(|| out_of_range(what, "whole number", range.into_inner(), &typed))
    }

    /// Parses `12.5` or `12,5`, rounded to three decimal places.
    pub fn number(&mut self, what: &str, range: RangeInclusive<f32>) -> Result<f32, ParseError> {
        decimal(self.digits(what)?, what, range)
    }

    /// Parses `2`, `2 m` or `200 cm`, as metres.
    pub fn metres(&mut self, what: &str, range: RangeInclusive<f32>) -> Result<f32, ParseError> {
        let typed = self.digits(what)?;
        if self.eat(&["cm"]) {
            return decimal(&(decimal(typed, what, 0.0..=f32::MAX)? / 100.0).to_string(), what, range);
        }
        self.eat(&["m", "metre"]);
        decimal(typed, what, range)
    }

    /// Parses `90`, `90 s` or `1.5 minutes`, as seconds.
    pub fn seconds(&mut self, what: &str, range: RangeInclusive<f32>) -> Result<f32, ParseError> {
        let typed = self.digits(what)?;
        let what = format!("{what} in seconds");
        if self.eat(&["min", "minute"]) {
            let seconds = decimal(typed, &what, 0.0..=f32::MAX)? * 60.0;
            return decimal(&seconds.to_string(), &what, range);
        }
        self.eat(&["s", "sec", "second"]);
        decimal(typed, &what, range)
    }

    /// Like [`Self::moment`], but refuses a bare number under `likely` seconds, which could as well be minutes.
    pub fn duration(&mut self, what: &str, range: RangeInclusive<f32>, likely: f32) -> Result<f32, ParseError> {
        let seconds = self.moment(what, range)?;
        if seconds < likely && self.just_took_a_bare_figure() && !self.in_format_1 {
            let minutes = if seconds == 1.0 { "minute" } else { "minutes" };
            let cure = format!("write \"{seconds} {minutes}\" or \"{seconds} s\"");
            return Err(ParseError(format!("{seconds} could be minutes or seconds; {cure}")));
        }
        Ok(seconds)
    }

    /// Like [`Self::seconds`], but also parses `1:30`. A bare `1.30` could be either, so it is refused.
    pub fn moment(&mut self, what: &str, range: RangeInclusive<f32>) -> Result<f32, ParseError> {
        let minutes =
            self.trying(|words| words.whole(what, 0..=60).ok().filter(|_| words.follows(':') && words.sees_number()));
        let Some(minutes) = minutes else {
            let (typed, seconds) = (self.rest(), self.seconds(what, range)?);
            let typed = typed[..typed.len() - self.rest().len()].trim_end_matches([' ', '.', ':']);
            return match as_a_clock(typed).filter(|_| !self.in_format_1) {
                Some(clock) => Err(ParseError(format!(
                    "\"{typed}\" could be a time on a clock or seconds; write {clock}, or \"{seconds} s\""
                ))),
                None => Ok(seconds),
            };
        };
        let seconds = 60.0 * minutes as f32 + self.number("the seconds after the colon", 0.0..=59.999)?;
        decimal(&seconds.to_string(), what, range)
    }

    /// Whether the last token consumed is a number with no unit, and not the seconds of `1:30`.
    fn just_took_a_bare_figure(&self) -> bool {
        let taken = self.text_taken().trim_end_matches(|c: char| !c.is_alphanumeric() && c != '%');
        let before = taken.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        let is_a_clock =
            before.strip_suffix(':').is_some_and(|minutes| minutes.ends_with(|c: char| c.is_ascii_digit()));
        before.len() < taken.len() && !is_a_clock
    }

    /// Parses `25%`, or a head count up to `most`. In format 1 a number with no `%` is a percentage too.
    pub fn quota(&mut self, what: &str, most: u32) -> Result<Quota, ParseError> {
        let is_signed = self.peeking(|words| words.digits(what).is_ok() && words.eat(&PERCENT));
        let is_whole = self.peeking(|words| words.whole(what, 0..=u32::MAX).is_ok());
        if is_whole && !is_signed && !self.in_format_1 {
            return self.whole(what, 0..=most).map(Quota::Heads);
        }
        let percent = self.percent(what, 0.0..=100.0)?;
        if !is_signed && !self.in_format_1 {
            return Err(ParseError(format!("{percent} is no head count; for a share, write {percent}%")));
        }
        Ok(Quota::Percent(percent))
    }

    /// Parses a percentage, with or without `%`. A bare number above 0 and up to 1 is refused: it may be a fraction.
    pub fn percent(&mut self, what: &str, range: RangeInclusive<f32>) -> Result<f32, ParseError> {
        let (typed, ends) = (self.digits(what)?, (format!("{}%", range.start()), format!("{}%", range.end())));
        let value = decimal(typed, what, range).map_err(|_| out_of_range(what, "percentage", ends, typed))?;
        if !self.eat(&PERCENT) && value > 0.0 && value <= 1.0 {
            let share = (value * 1000.0).round() / 10.0;
            return Err(ParseError(format!(
                "\"{value}\" could be a share or a percentage; write {share}% or {value}%"
            )));
        }
        Ok(value)
    }

    /// Parses a point in metres: `10 5`, `10, 5` or `10,5`; or `10,5 20,5` with decimal commas.
    pub fn point(&mut self) -> Result<Vec2, ParseError> {
        const WHAT: &str = "a point, as x and y in metres";
        let range = -MAX_COORDINATE..=MAX_COORDINATE;
        let typed = self.digits(WHAT)?;
        self.eat(&["m", "metre"]);
        if self.is(0, TokenKind::Comma) && self.is(1, TokenKind::Number) {
            self.advance(1);
        }
        match typed.split_once(',') {
            _ if self.sees_number() => Ok(Vec2::new(decimal(typed, "x", range.clone())?, self.metres("y", range)?)),
            Some((x, y)) => Ok(Vec2::new(decimal(x, "x", range.clone())?, decimal(y, "y", range)?)),
            None => Err(self.expected(&format!("y after x {}", quoted(typed)))),
        }
    }

    /// Consumes a number, including any commas that have digits directly on both sides.
    fn digits(&mut self, what: &str) -> Result<&'a str, ParseError> {
        if !self.sees_number() {
            return Err(self.expected(&format!("a number for {what}")));
        }
        let touches = |at: usize| self.peek(at - 1).zip(self.peek(at)).is_some_and(|(a, b)| a.span.end == b.span.start);
        let mut count = 1;
        while self.is(count, TokenKind::Comma)
            && self.is(count + 1, TokenKind::Number)
            && touches(count)
            && touches(count + 1)
        {
            count += 2;
        }
        Ok(self.advance(count))
    }

    fn is(&self, ahead: usize, kind: TokenKind) -> bool {
        self.peek(ahead).is_some_and(|token| token.kind == kind)
    }
}

/// `1:30` for `1.30`, if `typed` could be minutes and seconds.
fn as_a_clock(typed: &str) -> Option<String> {
    let (minutes, seconds) = typed.split_once(['.', ','])?;
    let is_under_60 = |figure: &str| figure.parse().is_ok_and(|figure: u8| figure < 60);
    (seconds.len() == 2 && is_under_60(minutes) && is_under_60(seconds)).then(|| format!("{minutes}:{seconds}"))
}

/// Formats seconds so that [`Words::duration`] reads them back, adding the unit only where it is needed.
pub fn seconds(seconds: f32, likely: f32) -> String {
    let figure = seconds.to_string();
    if seconds < likely || as_a_clock(&figure).is_some() { figure + " s" } else { figure }
}

fn decimal(typed: &str, what: &str, range: RangeInclusive<f32>) -> Result<f32, ParseError> {
    let digits = ungrouped(typed).unwrap_or_else(|| typed.replace(',', "."));
    // Adding zero turns -0 into 0.
    let value = digits.parse::<f64>().map(|value| ((value * 1000.0).round() / 1000.0) as f32 + 0.0);
    let value = value.ok().filter(|value| range.contains(value));
    value.ok_or_else(|| out_of_range(what, "number", range.into_inner(), typed))
}

fn out_of_range<T: Display>(what: &str, kind: &str, (low, high): (T, T), typed: &str) -> ParseError {
    ParseError(format!("{what} must be a {kind} from {low} to {high}, not {}", quoted(typed)))
}

/// `typed` without its commas, if they mark thousands.
fn ungrouped(typed: &str) -> Option<String> {
    let (first, rest) = typed.split_once(',')?;
    let is_group = |group: &str| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
    let leads = first.len() <= 3 && !first.starts_with('0') && !first.contains('.');
    (leads && rest.split(',').all(is_group)).then(|| typed.replace(',', ""))
}

/// Formats a number with thousands separators: `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// Formats a count with its noun: `1 seam`, `2 seams`.
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Joins names as a sentence does: `Ash, Elm and Oak`.
pub fn listed(names: impl IntoIterator<Item = impl Display>) -> String {
    match &names.into_iter().map(|name| name.to_string()).collect::<Vec<_>>()[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        only => only.concat(),
    }
}

/// Like [`listed`], but a long list is cut short with "and 5 more".
pub fn abridged_list(names: &[impl Display]) -> String {
    list_of_at_most(13, names)
}

/// A list of at most `most` items, the last of which may count the rest.
pub fn list_of_at_most(most: usize, names: &[impl Display]) -> String {
    let more = (names.len() > most).then(|| names.len() + 1 - most);
    let shown = names.iter().take(names.len() - more.unwrap_or(0)).map(ToString::to_string);
    listed(shown.chain(more.map(|more| format!("{} more", grouped(more as u64)))))
}

/// Formats a probability as `57.9%`, never rounding an uncertain one to 0% or 100%.
pub fn percent(chance: f64) -> String {
    match chance {
        _ if chance > 0.0 && chance < 0.0005 => "under 0.1%".into(),
        _ if chance > 0.9995 && chance < 1.0 - 1e-12 => "over 99.9%".into(),
        _ => format!("{:.1}%", 100.0 * chance.max(0.0) + 0.0),
    }
}

/// Formats a number with its sign, as `+1.5` or `-0.04`, but never `-0.0`.
pub fn signed(figure: f64) -> String {
    match figure {
        _ if figure <= -0.05 || figure >= 0.0 => format!("{:+.1}", figure + 0.0),
        _ if figure <= -0.005 => format!("{figure:+.2}"),
        _ => "0.0".into(),
    }
}
