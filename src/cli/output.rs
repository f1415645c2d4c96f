//! Tables, JSON and CSV on standard output.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::{Map, Value};
use unicode_width::UnicodeWidthStr;

use super::Failure;
use crate::{
    catalog::MODEL,
    text::{FORMAT, GameName, Vocabulary},
};

pub type Out<'a> = &'a mut dyn Write;

pub const BOLD: Style = Style::new().bold();

/// The colour of whatever belongs to `side`.
pub fn colour(side: &str) -> Style {
    match side {
        "gold" => AnsiColor::Yellow.on_default(),
        "hero" | "captures" | "clears" => AnsiColor::Green.on_default(),
        "enemy" | "holds" => AnsiColor::Red.on_default(),
        "blue" => AnsiColor::BrightBlue.on_default(),
        _ => Style::new(),
    }
}

pub fn json(out: Out, value: &Value) -> Result<(), Failure> {
    Ok(writeln!(out, "{value:#}")?)
}

/// `head` and then one more field, a list that may be too long to hold.
pub fn json_with_list(
    out: Out,
    head: &Value,
    field: &str,
    items: impl Iterator<Item = Value> + Clone,
) -> Result<(), Failure> {
    struct List<I>(I);

    impl<I: Iterator<Item = Value> + Clone> Serialize for List<I> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_seq(self.0.clone())
        }
    }

    let mut serializer = serde_json::Serializer::pretty(&mut *out);
    let written = serializer.serialize_map(None).and_then(|mut map| {
        head.as_object().into_iter().flatten().try_for_each(|(name, value)| map.serialize_entry(name, value))?;
        map.serialize_entry(field, &List(items))?;
        map.end()
    });
    written.map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}

pub struct Table {
    /// The heading is the first.
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new<'a>(heading: impl IntoIterator<Item = &'a str>, rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        Self { rows: [heading.into_iter().map(str::to_owned).collect()].into_iter().chain(rows).collect() }
    }

    /// The first `words` columns are set left, and the rest, which are numbers, right.
    pub fn text(&self, out: Out, words: usize) -> Result<(), Failure> {
        let widest = |column: usize| self.rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
        let widths: Vec<_> = (0..self.rows[0].len()).map(widest).collect();
        for (index, row) in self.rows.iter().enumerate() {
            let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
                let padding = " ".repeat(width - cell.width());
                if column < words { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
            });
            let style = if index == 0 { BOLD } else { Style::new() };
            writeln!(out, "{style}{}{style:#}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }
}

/// Row by row, so that a long table is never held whole.
pub fn csv<const N: usize>(
    heading: [&str; N],
    rows: impl IntoIterator<Item = Vec<String>>,
    out: Out,
) -> Result<(), Failure> {
    self::rows([heading.map(str::to_owned).to_vec()].into_iter().chain(rows), out)
}

/// CSV whose first row is its heading.
pub fn rows(rows: impl IntoIterator<Item = Vec<String>>, out: Out) -> Result<(), Failure> {
    Ok(crate::text::write_csv(rows, out)?)
}

/// `fields`, after those that say which battles they are of.
pub fn stamped(game: GameName, seed: u32, fields: Value) -> Value {
    let mut report = Map::from_iter(
        [("format", FORMAT.into()), ("model", MODEL.into()), ("game", game.name().into()), ("seed", seed.into())]
            .map(|(field, value)| (field.to_owned(), value)),
    );
    if let Value::Object(fields) = fields {
        report.extend(fields);
    }
    report.into()
}
