//! Rows of cells, from whatever kind of file.

use crate::text::Problems;

#[derive(Debug, Clone, Default)]
pub struct Sheet {
    /// In a workbook.
    pub name: Option<String>,
    /// It is the one that the workbook was showing when it was saved.
    pub(super) is_active: bool,
    /// Without the empty ones, and the hidden.
    pub(super) rows: Vec<Row>,
    /// What was hidden, and which cells have a formula with no value.
    pub(super) problems: Problems,
    /// In a text: what parts its cells, and the row from which a quotation mark has swallowed the rest.
    pub(super) separator: Option<char>,
    pub(super) unclosed: Option<usize>,
}

#[derive(Debug, Clone)]
pub(super) struct Row {
    /// As the spreadsheet shows it.
    pub number: usize,
    /// Those with anything in them, each with its column, from left to right.
    pub cells: Vec<(usize, String)>,
    /// The columns in which it is struck through.
    pub struck: Vec<usize>,
}

impl Sheet {
    pub(super) fn put(&mut self, number: usize, column: usize, cell: &str) {
        let cell = cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '\u{1a}'));
        if cell.is_empty() {
            return;
        }
        match self.rows.last_mut().filter(|row| row.number == number) {
            Some(row) => row.cells.push((column, cell.into())),
            None => self.rows.push(Row { number, cells: vec![(column, cell.into())], struck: Vec::new() }),
        }
    }
}

impl Row {
    /// Empty if it has only a sign for nothing, or is struck through.
    pub fn cell(&self, column: usize) -> &str {
        let cell = self.cells.binary_search_by_key(&column, |cell| cell.0).map_or("", |at| &self.cells[at].1);
        let is_blank = ["-", "–", "—", "n/a", "na", "null"].iter().any(|blank| cell.eq_ignore_ascii_case(blank));
        if is_blank || self.struck.contains(&column) { "" } else { cell }
    }
}

/// As a spreadsheet heads it: A, B, and on to AA.
pub(super) fn column_letters(column: usize) -> String {
    let before = (column / 26).checked_sub(1).map_or(String::new(), column_letters);
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}
