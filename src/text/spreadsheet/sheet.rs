//! A sheet of text cells, independent of the file format that it came from.

use crate::text::Problems;

#[derive(Debug, Clone, Default)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Sheet {
    /// The sheet's name, if it is from a workbook.
    pub name: Option<String>,
    /// The workbook was showing this sheet when it was saved.
    pub(super) is_active: bool,
    /// The rows that are neither empty nor hidden.
    pub(super) rows: Vec<Row>,
    /// Warnings about hidden rows and columns, and an error for a formula with no saved value.
    pub(super) problems: Problems,
    /// The character between cells, if the sheet is from text.
    pub(super) separator: Option<char>,
    /// The row in which a quotation mark opens and never closes, swallowing the rest of the text.
    pub(super) unclosed: Option<usize>,
}

#[derive(Debug, Clone)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Row {
    /// The row's number as the spreadsheet shows it, from 1.
    pub number: usize,
    /// The non-empty cells, each with its column index, from left to right.
    pub cells: Vec<(usize, String)>,
    /// The indices of the columns in which this row is struck through.
    pub struck: Vec<usize>,
}

impl Sheet {
    /// Adds a cell unless it is blank. Cells must be added row by row, from left to right.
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
    /// The cell's text, or `""` if it is struck through or has only a placeholder such as `n/a`.
    pub fn cell(&self, column: usize) -> &str {
        let cell = self.cells.binary_search_by_key(&column, |cell| cell.0).map_or("", |at| &self.cells[at].1);
        let is_blank = ["-", "–", "—", "n/a", "na", "null"].iter().any(|blank| cell.eq_ignore_ascii_case(blank));
        if is_blank || self.struck.contains(&column) { "" } else { cell }
    }
}

/// The spreadsheet's name for a column index: A for 0, B for 1, AA for 26.
pub(super) fn column_letters(column: usize) -> String {
    let before = (column / 26).checked_sub(1).map_or(String::new(), column_letters);
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}
