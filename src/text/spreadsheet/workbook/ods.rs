//! Finds the active sheet and the hidden, merged and struck-through cells of an .ods file.

use std::collections::HashSet;

use super::{
    Archive, MAX_CELLS, SheetView, WorkbookError, WorkbookView,
    xml::{Attributes, XmlEvent, walk},
};

const HIDDEN: [&str; 2] = ["collapse", "filter"];
/// Either attribute puts a line through a style's text.
const STRIKES: [&str; 2] = ["text-line-through-style", "text-line-through-type"];

pub fn view(archive: &mut Archive) -> Result<WorkbookView, WorkbookError> {
    let (mut active, mut is_active_table) = (String::new(), false);
    walk(archive, "settings.xml", |event| match event {
        XmlEvent::Open(_, attributes) => is_active_table = attributes.is("name", &["ActiveTable"]),
        XmlEvent::Text(name) if is_active_table && active.is_empty() => active = name.into(),
        _ => {}
    })?;
    let (mut view, mut content) = (WorkbookView::default(), ContentParser::default());
    walk(archive, "content.xml", |event| match event {
        XmlEvent::Open("table", attributes) if attributes.is("name", &[&active]) => view.active = view.sheets.len(),
        XmlEvent::Close("table") => {
            view.sheets.push(std::mem::take(&mut content.sheet));
            content = ContentParser { striking: std::mem::take(&mut content.striking), ..ContentParser::default() };
        }
        XmlEvent::Open(name, attributes) => content.open(name, &attributes),
        XmlEvent::Text(text) if content.is_in_a_struck_span => {
            content.sheet.struck_runs.push(((content.rows.start, content.cells.start), text.into()));
        }
        XmlEvent::Close("span") => content.is_in_a_struck_span = false,
        _ => {}
    })?;
    Ok(view)
}

/// The parser's state within one sheet of `content.xml`, where one element may stand for many rows or columns.
#[derive(Default)]
struct ContentParser {
    sheet: SheetView,
    /// The names of the styles that strike text through.
    striking: HashSet<String>,
    /// The name of the style being defined.
    style: String,
    /// For each column declared so far, whether its default style strikes through.
    columns: Vec<bool>,
    rows: std::ops::Range<u32>,
    is_row_hidden: bool,
    is_in_a_struck_span: bool,
    cells: std::ops::Range<u32>,
}

impl ContentParser {
    fn open(&mut self, name: &str, attributes: &Attributes) {
        let after = |last: u32, count: &str| last..last.saturating_add(attributes.get(count).unwrap_or(1));
        let strikes = |style: &str| attributes.get::<String>(style).map(|name| self.striking.contains(&name));
        match name {
            "style" => self.style = attributes.get("name").unwrap_or_default(),
            "text-properties"
                if STRIKES.iter().any(|name| attributes.get::<String>(name).is_some_and(|line| line != "none")) =>
            {
                self.striking.insert(self.style.clone());
            }
            "table-column" => {
                let columns = after(self.columns.len() as u32, "number-columns-repeated");
                self.columns.resize(columns.end.min(1024) as usize, strikes("default-cell-style-name") == Some(true));
                if attributes.is("visibility", &HIDDEN) {
                    self.sheet.hide_columns(columns.start..=columns.end.saturating_sub(1));
                }
            }
            "table-row" => {
                (self.rows, self.cells) = (after(self.rows.end, "number-rows-repeated"), 0..0);
                self.is_row_hidden = attributes.is("visibility", &HIDDEN);
            }
            "table-cell" | "covered-table-cell" => {
                self.cells = after(self.cells.end, "number-columns-repeated");
                let first = (self.rows.start, self.cells.start);
                self.sheet.merged.extend(
                    attributes
                        .get("number-rows-spanned")
                        .map(|rows: u32| (first, first.0.saturating_add(rows).saturating_sub(1))),
                );
                if attributes.get::<String>("value-type").is_some() {
                    let is_column_struck = self.columns.get(first.1 as usize) == Some(&true);
                    self.note_a_value(strikes("style-name").unwrap_or(is_column_struck));
                } else if attributes.get::<String>("formula").is_some() {
                    self.sheet.uncalculated = self.sheet.uncalculated.or(Some(first));
                }
            }
            // A formula whose result is an empty string has no value type, but does have a paragraph.
            "p" => {
                self.sheet.uncalculated =
                    self.sheet.uncalculated.filter(|&at| at != (self.rows.start, self.cells.start))
            }
            "span" => self.is_in_a_struck_span = strikes("style-name") == Some(true),
            _ => {}
        }
    }

    fn note_a_value(&mut self, is_struck: bool) {
        self.sheet.extend_to((self.rows.end.saturating_sub(1), self.cells.end.saturating_sub(1)));
        for row in self.rows.clone().take_while(|_| self.sheet.size() <= MAX_CELLS).collect::<Vec<_>>() {
            self.sheet.hidden_rows.extend(self.is_row_hidden.then_some(row));
            self.sheet.struck.extend(self.cells.clone().take_while(|_| is_struck).map(|column| (row, column)));
        }
    }
}
