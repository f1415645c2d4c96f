//! Reads what people write for yes and no, and for whether they are coming.

use super::WORDS;
use crate::text::{Fault, Words, cell_is, quoted, whole_cell};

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
    pub fn read(cell: &str) -> Result<Self, Fault> {
        let unclear = || Fault(format!("{} is not an answer; choose from: yes, no, maybe, a percentage", quoted(cell)));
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
                listed.or_else(|| whole_cell(cell, chance).ok().map(Self::Comes))
            }
        }
    }

    /// Reads an answer such as `Yes, I'll be there` or `Sorry, can't make it`. `None` if it says both, or neither.
    fn in_a_sentence(cell: &str) -> Option<Self> {
        let starts = |list: &[&str]| Words::new(cell).eat(list);
        let lists = [(&WORDS.maybe, 50.0), (&WORDS.absent, 0.0), (&WORDS.coming, 100.0)];
        let comes = lists.iter().find(|(list, _)| list.are_in(cell)).map(|&(_, chance)| chance);
        match (comes, starts(&WORDS.yes), starts(&WORDS.no)) {
            _ if starts(&WORDS.silent) => Some(Self::Silent),
            (None, true, _) => Some(Self::Yes),
            (None, _, true) => Some(Self::No),
            (Some(0.0), true, _) | (Some(100.0), _, true) => None,
            (Some(50.0), _, true) => Some(Self::No),
            _ => comes.map(Self::Comes),
        }
    }

    /// The chance of coming, in percent, if a note is nothing but an answer such as `not coming` or `maybe`.
    pub fn in_a_note(note: &str) -> Option<f32> {
        let mut words = Words::new(note.trim_matches(|c: char| c.is_whitespace() || "()[]-–—,.!".contains(c)));
        while words.eat(&["sorry", "i am", "im", "i", "is", ","]) {}
        let chance = if words.eat(&WORDS.absent) { 0.0 } else { words.eat(&WORDS.maybe).then_some(50.0)? };
        while words.eat(&[
            "it",
            "come",
            "make it",
            "be there",
            "this week",
            "week",
            "tonight",
            "today",
            "friday",
            "sorry",
            ",",
        ]) {}
        words.is_finished().then_some(chance)
    }
}

/// Splits `Bob (not coming)`, `Bob - maybe` or `Bob?` into the name and the chance of coming, in percent.
pub fn without_its_note(name: &str) -> (&str, Option<f32>) {
    let is_a_joint =
        |&(at, mark): &(usize, char)| "([,".contains(mark) || ("-–—".contains(mark) && name[..at].ends_with(' '));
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
