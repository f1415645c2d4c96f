//! Reads what people write for yes and no, and for whether they are coming.

use super::WORDS;
use crate::text::{ParseError, Words, cell_is, parse_whole, quoted};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Answer {
    /// Yes to whatever the column asks, which may be "Away?".
    Yes,
    No,
    /// An `x`. It means yes, unless the column also has tick marks.
    Cross,
    /// The chance of coming, in percent, whichever way round the column asks.
    Comes(f32),
    /// A blank cell, or words such as "no response".
    Silent,
}

pub fn is_a_tick(cell: &str) -> bool {
    cell.starts_with(['✓', '✔', '✅', '☑', '👍'])
}

impl Answer {
    pub fn read(cell: &str) -> Result<Self, ParseError> {
        let unclear =
            || ParseError(format!("{} is not an answer; choose from: yes, no, maybe, a percentage", quoted(cell)));
        Self::short(cell).or_else(|| Self::in_a_sentence(cell)).ok_or_else(unclear)
    }

    fn short(cell: &str) -> Option<Self> {
        let lists = [
            (&WORDS.short_yes, Self::Yes),
            (&WORDS.short_no, Self::No),
            (&WORDS.short_coming, Self::Comes(100.0)),
            (&WORDS.short_absent, Self::Comes(0.0)),
            (&WORDS.short_maybe, Self::Comes(50.0)),
        ];
        // A workbook holds 75% as 0.75.
        let chance = |words: &mut Words| {
            let figure = words.number("it", 0.0..=100.0)?;
            Ok(if words.eat(&["%", "percent"]) || figure > 1.0 { figure } else { (figure * 1000.0).round() / 10.0 })
        };
        match cell.trim_end_matches(['\u{fe0f}', '!']) {
            "" => Some(Self::Silent),
            "x" | "X" => Some(Self::Cross),
            cell if is_a_tick(cell) => Some(Self::Yes),
            cell => {
                let listed = lists.iter().find(|(list, _)| cell_is(cell, list)).map(|&(_, answer)| answer);
                listed.or_else(|| parse_whole(cell, chance).ok().map(Self::Comes))
            }
        }
    }

    /// Reads an answer such as `Yes, I'll be there` or `Sorry, can't make it`. `None` if it says both, or neither.
    fn in_a_sentence(cell: &str) -> Option<Self> {
        let starts = |list: &[&str]| Words::new(cell).eat(list);
        let negates_coming =
            |words: &mut Words| words.eat(&WORDS.negations) && words.finds(|words| words.eat(&WORDS.coming));
        let declines = cell.split([',', ';', '.', '(', '!']).any(|clause| Words::anywhere(clause, negates_coming));
        let lists = [(&WORDS.keen, 100.0), (&WORDS.unlikely, 25.0), (&WORDS.maybe, 50.0), (&WORDS.absent, 0.0)];
        let comes = lists.iter().find(|(list, _)| list.are_in(cell)).map(|&(_, chance)| chance);
        let is_a_flat_no = parse_whole(cell, |words| Ok(words.eat(&WORDS.yes) && words.eat(&["not"]))).unwrap_or(false);
        match (comes.or(declines.then_some(0.0)), starts(&WORDS.yes), starts(&WORDS.no) && !starts(&WORDS.keen)) {
            _ if starts(&WORDS.silent) => Some(Self::Silent),
            _ if is_a_flat_no => Some(Self::No),
            (Some(0.0), true, _) => None,
            (Some(0.0), ..) => Some(Self::Comes(0.0)),
            (_, _, true) => Some(Self::No),
            (Some(chance), ..) => Some(Self::Comes(chance)),
            // Nothing above accounts for this negation, so the answer could mean either.
            _ if WORDS.negations.are_in(cell) => None,
            _ if WORDS.coming.are_in(cell) => Some(Self::Comes(100.0)),
            (None, is_a_yes, _) => is_a_yes.then_some(Self::Yes),
        }
    }

    /// The chance of coming, in percent, if a note is nothing but an answer such as `not coming` or `maybe`.
    pub fn in_a_note(note: &str) -> Option<f32> {
        let mut words = Words::new(note.trim_matches(|c: char| c.is_whitespace() || "()[]-–—,.!".contains(c)));
        while words.eat(&["sorry", "i am", "im", "i", "is", ","]) {}
        let chance = if words.eat(&WORDS.absent) { 0.0 } else { words.eat(&WORDS.maybe).then_some(50.0)? };
        while words.eat(&WORDS.note_endings) || words.eat(&[","]) {}
        words.is_finished().then_some(chance)
    }
}

/// Splits `Bob (not coming)`, `Bob - maybe` or `Bob?` into the name and the chance of coming, in percent.
pub fn without_its_note(name: &str) -> (&str, Option<f32>) {
    let struck = name.strip_prefix("~~").and_then(|inside| inside.strip_suffix("~~"));
    if let Some(name) = struck.or(name.trim_end_matches('\u{fe0f}').strip_suffix(['❌', '✗', '✘', '🚫'])) {
        return (name.trim_end(), Some(0.0));
    }
    // After a mere space only a negation starts a note, since Holiday may be a surname.
    let is_a_joint = |&(at, mark): &(usize, char)| match mark {
        ' ' => Words::new(&name[at..]).eat(&WORDS.negations) && name[at + 1..].starts_with(char::is_alphabetic),
        _ => "([,".contains(mark) || ("-–—".contains(mark) && name[..at].ends_with(' ')),
    };
    let noted = name.char_indices().filter(is_a_joint).take(4).find_map(|(at, _)| {
        let note = name[at..].trim_matches(|c: char| !c.is_alphanumeric() && c != '?');
        let short = match Answer::short(note).or(cell_is(note, &WORDS.no).then_some(Answer::Comes(0.0))) {
            Some(Answer::Comes(chance)) if note.len() > 1 && !note.contains(char::is_numeric) || note == "?" => {
                Some(chance)
            }
            _ => cell_is(note, &WORDS.coming).then_some(100.0),
        };
        Some((name[..at].trim_end(), Some(Answer::in_a_note(note).or(short)?)))
    });
    noted.or_else(|| Some((name.strip_suffix('?')?.trim_end(), Some(50.0)))).unwrap_or((name, None))
}
