//! Reads a roster's cells, as people type them and as spreadsheets alter them.

use tiny_sort::stable::sort;

use super::{WORDS, answers::Answer};
use crate::{
    games::swordcraft::{
        model::{Armour, Hand, Helm, Kit, Skill},
        scenario::read_kit,
    },
    text::{ParseError, Vocabulary, Words, cell_is, parse_whole, quoted},
};

fn none_of(cell: &str, what: &str, choices: &[&str]) -> ParseError {
    ParseError(format!("{} is not {what}; choose from: {}", quoted(cell), choices.join(", ")))
}

/// Reads a value by its usual spellings or by one of the `short` names. An error offers each value's first short name.
fn one_of<V: Vocabulary>(cell: &str, what: &str, short: &[(V, &[&str])]) -> Result<V, ParseError> {
    let own = V::ALL.iter().copied().find(|value| cell_is(cell, value.spellings()));
    let found = own.or_else(|| short.iter().find(|(_, names)| cell_is(cell, names)).map(|&(value, _)| value));
    found.ok_or_else(|| none_of(cell, what, &short.iter().map(|(_, names)| names[0]).collect::<Vec<_>>()))
}

pub fn kit(cell: &str) -> Result<Kit, ParseError> {
    parse_whole(cell, read_kit).map_err(|ParseError(why)| match why {
        _ if why.contains("choose from") || why.contains("could be") => ParseError(why),
        _ if why.contains("did you mean") => ParseError(format!("{why} The kits are: {}", kit_names().join(", "))),
        _ => none_of(cell, "one kit", &kit_names()),
    })
}

fn kit_names() -> Vec<&'static str> {
    Kit::ALL.iter().map(|kit| kit.name()).collect()
}

pub fn kits(cell: &str) -> Result<Vec<Kit>, ParseError> {
    let mut kits = Vec::new();
    for part in
        cell.split([',', ';', '|', '\n']).filter(|part| !cell_is(part, &WORDS.no) && !cell_is(part, &WORDS.short_no))
    {
        let mut words = Words::new(part);
        while words.next_clause() {
            words.eat(&["or", "/"]);
            kits.push(read_kit(&mut words).or_else(|_| kit(part))?);
        }
    }
    Ok(kits)
}

/// Combines a kit with the cell of a Shield column.
pub fn with_shield(kit: Kit, cell: &str) -> Result<Kit, ParseError> {
    match is_yes(cell) {
        // An unticked checkbox (`FALSE`) contradicts nothing, and people need not count a buckler as a shield.
        Ok(false) if kit.estimate().shield.is_some() && kit != Kit::SwordAndBuckler && !cell_is(cell, &["false"]) => {
            Err(ParseError(format!("the kit is {kit}, which has one; change the kit, or put yes")))
        }
        Ok(false) => Ok(kit),
        _ if kit.estimate().shield.is_some() => Ok(kit),
        Ok(true) => kit
            .estimate()
            .with_a_shield
            .ok_or_else(|| ParseError(format!("a {kit} cannot go with a shield; change the kit, or put no"))),
        Err(_) if kit == Kit::Sword && self::kit(cell).is_ok_and(|other| other == kit) => Ok(Kit::TwoSwords),
        Err(_) => self::kit(&format!("{kit}, {cell}"))
            .or_else(|_| self::kit(&format!("{kit} and {cell}")))
            .map_err(|_| none_of(cell, "a shield for that kit", &["yes", "no", "buckler"]))
            .map_err(|ParseError(why)| ParseError(format!("{why}. Another kit goes in a column headed Also"))),
    }
}

/// Reads a number with a decimal point or comma: 0.25, or 0,25.
fn figure(cell: &str) -> Option<f32> {
    cell.replace(',', ".").parse().ok()
}

/// Whether a cell is a number between 0 and 1, which is how a workbook holds a percentage.
pub fn is_a_share(cell: &str) -> bool {
    figure(cell).is_some_and(|share| 0.0 < share && share < 1.0)
}

/// Reads an armour. A workbook holds 100% as 1, but people also write 1 for one hit point or for yes. So 1 means full
/// armour only if `among_shares`: the column has other fractions.
pub fn armour(cell: &str, among_shares: bool) -> Result<Armour, ParseError> {
    if figure(cell) == Some(1.0) {
        let doubt = || ParseError(format!("{} could be 100% or one hit point; write full or quarter", quoted(cell)));
        return among_shares.then_some(Armour::Full).ok_or_else(doubt);
    }
    let short: [(_, &[_]); 6] = [
        (Armour::None, &["none", "no", "0", "0%"]),
        (Armour::Quarter, &["quarter", "1/4", "0.25", "0,25", "25%", "one quarter"]),
        (Armour::Half, &["half", "1/2", "0.5", "0,5", "0.50", "0,50", "50%"]),
        (Armour::ThreeQuarter, &["three-quarter", "3/4", "0.75", "0,75", "75%"]),
        (Armour::Full, &["full", "100%"]),
        (Armour::FullPlate, &["full plate"]),
    ];
    let as_typed = short.iter().find(|(_, names)| names.contains(&&*cell.replace(' ', ""))).map(|&(armour, _)| armour);
    as_typed.or_else(|| fraction_in_a_date(cell)).map_or_else(|| one_of(cell, Armour::WHAT, &short), Ok)
}

/// Recovers a fraction such as `1/2` that a spreadsheet turned into a date, with either the day or the month first.
fn fraction_in_a_date(cell: &str) -> Option<Armour> {
    let figure = |part: &str| {
        let month = ["jan", "feb", "mar", "apr"].iter().position(|month| part.to_lowercase().starts_with(month));
        month.map(|month| month as u32 + 1).or(part.parse().ok())
    };
    let parts = cell.trim_end_matches("00:00:00").split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty());
    let mut figures = parts.map(figure).collect::<Option<Vec<_>>>()?;
    sort(&mut figures);
    match figures[..] {
        [1, 4] | [1, 4, 13..=9999] => Some(Armour::Quarter),
        [1, 2] | [1, 2, 13..=9999] => Some(Armour::Half),
        [3, 4] | [3, 4, 13..=9999] => Some(Armour::ThreeQuarter),
        _ => None,
    }
    .filter(|_| figures.len() == 3 || cell.contains(char::is_alphabetic))
}

pub fn helm(cell: &str) -> Result<Helm, ParseError> {
    let short: [(_, &[_]); 4] = [
        (Helm::None, &["none", "no", "n", "0", "false"]),
        (Helm::Light, &["light"]),
        (Helm::Medium, &["medium", "med"]),
        (Helm::Heavy, &["heavy"]),
    ];
    one_of(cell, Helm::WHAT, &short)
}

pub fn hand(cell: &str) -> Result<Hand, ParseError> {
    one_of(
        cell,
        Hand::WHAT,
        &[
            (Hand::Left, &["left", "l", "lh", "left hand", "southpaw"]),
            (Hand::Right, &["right", "r", "rh", "right hand", "righty"]),
        ],
    )
}

pub fn skill(cell: &str) -> Result<Skill, ParseError> {
    let short: [(_, &[_]); 3] = [
        (Skill::Novice, &["novice", "new", "newbie", "newcomer", "beginner", "rookie", "recruit"]),
        (Skill::Regular, &["regular", "reg", "intermediate", "average", "normal"]),
        (Skill::Veteran, &["veteran", "vet", "experienced", "expert", "advanced"]),
    ];
    one_of(cell, "a level of experience", &short)
}

pub fn is_yes(cell: &str) -> Result<bool, ParseError> {
    match Answer::read(cell) {
        Ok(Answer::Yes | Answer::Cross) => Ok(true),
        Ok(Answer::No) => Ok(false),
        _ => Err(none_of(cell, "an answer", &["yes", "no"])),
    }
}
