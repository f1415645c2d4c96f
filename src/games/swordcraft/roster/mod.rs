//! Imports a warband's roster from a spreadsheet, and exports it.

mod answers;
mod attendance;
mod cells;
mod columns;
mod import;
mod join;
mod latest;
mod overlay;
mod row;
mod sign_up;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use serde::Deserialize;

use self::columns::Field;
use super::{
    model::{Helm, Side},
    scenario::{Person, bare_name},
};
use crate::text::{Phrases, Vocabulary, Writer, word_lists};
pub use attendance::NO_COLUMN;
pub use cells::kits;
pub use import::Import;
pub use sign_up::SignUp;

/// The CSV that is used when `example` is given in place of a roster file.
pub const EXAMPLE: &str = include_str!("../../../../assets/swordcraft/example-roster.csv");

/// The lists in `assets/swordcraft/roster-words.ron`.
#[derive(Deserialize)]
struct WordLists {
    hints: Vec<(Option<Field>, Phrases)>,
    asks_who_comes: Phrases,
    negations: Phrases,
    days: Phrases,
    yes: Phrases,
    no: Phrases,
    short_yes: Phrases,
    short_no: Phrases,
    short_coming: Phrases,
    short_absent: Phrases,
    short_maybe: Phrases,
    absent: Phrases,
    keen: Phrases,
    unlikely: Phrases,
    maybe: Phrases,
    coming: Phrases,
    silent: Phrases,
    note_endings: Phrases,
    plain_roles: Phrases,
}

static WORDS: LazyLock<WordLists> =
    LazyLock::new(|| word_lists(include_str!("../../../../assets/swordcraft/roster-words.ron")));

#[derive(Debug, Clone, PartialEq)]
pub struct Roster(pub Vec<Person>);

impl Roster {
    pub fn statements(&self, side: Side) -> String {
        let mut out = Writer::default();
        self.0.iter().for_each(|person| person.write(side, &mut out));
        out.finish()
    }

    /// The roster as spreadsheet rows, with a heading row. They read back as the same roster.
    pub fn rows(&self) -> Vec<Vec<String>> {
        let heading = ["Name", "Kit", "Armour", "Helm", "Hand", "Experience", "Coming", "Also", "Squad", "Fixed"];
        let row = |Person { name, gear, hand, squad, comes_percent, also, is_fixed, .. }: &Person| {
            vec![
                name.to_string(),
                gear.kit.to_string(),
                bare_name(gear.armour).into(),
                if gear.helm == Helm::None { "none" } else { gear.helm.name().trim_end_matches(" helm") }.into(),
                hand.name().trim_end_matches("-handed").into(),
                gear.skill.to_string(),
                answer(*comes_percent),
                also.iter().map(|kit| kit.name()).collect::<Vec<_>>().join(", "),
                squad.as_deref().unwrap_or_default().into(),
                if *is_fixed { "yes" } else { "" }.into(),
            ]
        };
        [heading.map(String::from).into()].into_iter().chain(self.0.iter().map(row)).collect()
    }
}

/// A chance of coming, as written in the Coming column.
fn answer(comes_percent: f32) -> String {
    match comes_percent {
        0.0 => "no".into(),
        50.0 => "maybe".into(),
        100.0 => "yes".into(),
        percent => format!("{percent}%"),
    }
}
