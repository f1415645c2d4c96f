//! How an .ods is shown.

use std::collections::HashSet;

use super::{
    Archive, Failure, MOST_CELLS, SheetView, View,
    xml::{Attributes, Step, walk},
};

const HIDDEN: [&str; 2] = ["collapse", "filter"];

pub fn view(archive: &mut Archive) -> Result<View, Failure> {
    let (mut active, mut is_due) = (String::new(), false);
    walk(archive, "settings.xml", |step| match step {
        Step::Open(_, has) => is_due = has.is("name", &["ActiveTable"]),
        Step::Text(name) if is_due && active.is_empty() => active = name.into(),
        _ => {}
    })?;
    let (mut view, mut content) = (View::default(), Content::default());
    walk(archive, "content.xml", |step| match step {
        Step::Open("table", has) if has.is("name", &[&active]) => view.active = view.sheets.len(),
        Step::Close("table") => {
            view.sheets.push(std::mem::take(&mut content.sheet));
            content = Content { striking: std::mem::take(&mut content.striking), ..Content::default() };
        }
        Step::Open(name, has) => content.open(name, &has),
        _ => {}
    })?;
    Ok(view)
}

/// A sheet's cells, part-way through. One element may stand for many rows or columns.
#[derive(Default)]
struct Content {
    sheet: SheetView,
    /// The names of the styles that strike through, and of the one being defined.
    striking: HashSet<String>,
    style: String,
    /// The columns that have been described, each with whether its own style strikes.
    columns: Vec<bool>,
    rows: std::ops::Range<u32>,
    is_row_hidden: bool,
    cells: std::ops::Range<u32>,
}

impl Content {
    fn open(&mut self, name: &str, has: &Attributes) {
        let after = |last: u32, count: &str| last..last.saturating_add(has.get(count).unwrap_or(1));
        let strikes = |style: &str| has.get::<String>(style).map(|name| self.striking.contains(&name));
        match name {
            "style" => self.style = has.get("name").unwrap_or_default(),
            "text-properties" if has.get::<String>("text-line-through-style").is_some_and(|line| line != "none") => {
                self.striking.insert(self.style.clone());
            }
            "table-column" => {
                let columns = after(self.columns.len() as u32, "number-columns-repeated");
                self.columns.resize(columns.end.min(1024) as usize, strikes("default-cell-style-name") == Some(true));
                if has.is("visibility", &HIDDEN) {
                    self.sheet.hide_columns(columns.start..=columns.end.saturating_sub(1));
                }
            }
            "table-row" => {
                (self.rows, self.cells) = (after(self.rows.end, "number-rows-repeated"), 0..0);
                self.is_row_hidden = has.is("visibility", &HIDDEN);
            }
            "table-cell" | "covered-table-cell" => {
                self.cells = after(self.cells.end, "number-columns-repeated");
                let first = (self.rows.start, self.cells.start);
                self.sheet.merged.extend(
                    has.get("number-rows-spanned")
                        .map(|rows: u32| (first, first.0.saturating_add(rows).saturating_sub(1))),
                );
                if has.get::<String>("value-type").is_some() {
                    let of_the_column = self.columns.get(first.1 as usize) == Some(&true);
                    self.note_a_value(strikes("style-name").unwrap_or(of_the_column));
                } else if has.get::<String>("formula").is_some() {
                    self.sheet.uncalculated = self.sheet.uncalculated.or(Some(first));
                }
            }
            // A formula that comes to an empty text has no type of value, but has its paragraph.
            "p" => {
                self.sheet.uncalculated =
                    self.sheet.uncalculated.filter(|&at| at != (self.rows.start, self.cells.start))
            }
            "span" if strikes("style-name") == Some(true) => self.note_a_value(true),
            _ => {}
        }
    }

    fn note_a_value(&mut self, is_struck: bool) {
        self.sheet.reach((self.rows.end.saturating_sub(1), self.cells.end.saturating_sub(1)));
        for row in self.rows.clone().take_while(|_| self.sheet.size() <= MOST_CELLS).collect::<Vec<_>>() {
            self.sheet.hidden_rows.extend(self.is_row_hidden.then_some(row));
            self.sheet.struck.extend(self.cells.clone().take_while(|_| is_struck).map(|column| (row, column)));
        }
    }
}
