//! A scenario while it is being read, with what the reader remembers between lines.

use super::{Scenario, Score, paragraph::Outline, stats::StatBlock};

#[derive(Default)]
pub struct Draft {
    pub scenario: Scenario,
    /// For each stop, its line in the text being read. `None` for a stop that the draft started with.
    pub(super) lines: Vec<Option<usize>>,
    /// The line of the last `so far`.
    pub so_far_line: Option<usize>,
    /// The line of `hero picks targets`.
    pub picks_line: Option<usize>,
    /// The line of a `hero` statement that changed the hero after a fight or event. It is reported if another follows.
    pub(super) changed_on: Option<usize>,
    /// The line that gave the hero's scores, or had them rolled.
    pub(super) hero_line: Option<usize>,
    /// For each stop, whether it must not be reinterpreted: it came after `then`, or the draft started with it.
    pub(super) pinned: Vec<bool>,
    pub(super) context: FormContext,
    /// The enemies and sentences of any paragraphs from a book.
    pub(super) outline: Outline,
    /// The text amends a complete scenario, as a setting or a variant does.
    pub(super) is_amending: bool,
    /// The text was typed on the adventure sheet, which decides for itself where each stop goes.
    pub is_in_play: bool,
}

/// Context that earlier lines give for reading the later ones.
#[derive(Default)]
pub struct FormContext {
    /// The columns of the table being read, if the next line could be another row.
    pub(super) columns: Option<Vec<Score>>,
    /// Every line since the hero's scores has been part of an adventure sheet.
    pub(super) is_on_a_sheet: bool,
    /// The line of scores that were assumed to be the hero's only because they include Luck.
    pub sheet_line: Option<usize>,
    /// Scores that were assumed to be an enemy's only because they lack Luck, each with its line.
    pub(super) unmarked: Vec<(usize, StatBlock)>,
}

impl From<Scenario> for Draft {
    fn from(scenario: Scenario) -> Self {
        let count = scenario.stops.len();
        Self { lines: vec![None; count], pinned: vec![true; count], scenario, is_amending: true, ..Self::default() }
    }
}
