//! A result as a value. The terminal and the app each draw its blocks, and it is exported as CSV and as JSON.

mod backdrop;
mod block;
mod film;
mod odds;
#[cfg(not(target_family = "wasm"))]
pub mod picture;
mod plots;
mod span;
pub mod theme;

use std::{cell::Cell, io};

use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::{Map, Value, json};

use crate::text::{Problem, left_out_line, write_csv};
pub use backdrop::Backdrop;
pub use block::{Block, Table, heading};
pub use film::{Film, Gif};
pub use odds::{Breakdown, Odds, Performance, figure};
pub use plots::{Density, HeatCell, HeatMap, Histogram, IntervalPlot, IntervalPlotRow, Mark, Matrix, Scale};
pub(crate) use span::spans;
pub use span::{
    Action, AdviceGoal, DEFAULT_BAR_WIDTH, MAX_PURCHASE_BUDGET, ReportColor, Span, Text, Tone, headline, hint, plain,
    strong, with_headline,
};

/// Where a report will be read, which decides how much it says.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Medium {
    /// Printed once in a terminal, or read by a script. Only this medium needs the CSV rows and JSON fields.
    Print,
    /// In a panel this many points wide, with plots and controls, and while the answer may still be coming in.
    Screen(f32),
    /// Summarised in a line or two above a form.
    Glance,
}

/// A result as blocks to draw, rows for CSV and fields for JSON. The streams are lazy, because a battle's account or a
/// map may be too large to hold in memory.
#[derive(Default)]
pub struct Report<'a> {
    pub blocks: Stream<'a, Block>,
    /// Shown separately from the result, so that output piped to a script stays clean.
    pub warnings: Vec<String>,
    /// Rows for a spreadsheet. The first is the heading.
    pub sheet: Stream<'a, Vec<String>>,
    /// The JSON fields. Scripts rely on them: add freely, rename nothing.
    pub fields: Map<String, Value>,
    /// A final JSON field, by name, whose array is written as it is generated.
    pub list: Option<(&'static str, Stream<'a, Value>)>,
}

impl<'a> Report<'a> {
    /// A report that has only the fields of a JSON object.
    pub fn of_fields(object: Value) -> Self {
        let mut report = Self::default();
        report.set(object);
        report
    }

    pub fn add(&mut self, block: impl Into<Block>) {
        self.blocks.extend([block.into()]);
    }

    /// Adds the fields of a JSON object.
    pub fn set(&mut self, object: Value) {
        if let Value::Object(fields) = object {
            self.fields.extend(fields);
        }
    }

    pub fn set_sheet(&mut self, heading: &[&str], rows: impl IntoIterator<Item = Vec<String>> + 'a) {
        self.sheet = Stream::of([heading.iter().map(|&title| title.to_owned()).collect()].into_iter().chain(rows));
    }

    /// Appends the blocks, warnings, rows and fields of `more`. Its `list`, if any, replaces this report's.
    pub fn then(mut self, more: Self) -> Self {
        self.blocks.0.extend(more.blocks.0);
        self.warnings.extend(more.warnings);
        self.sheet.0.extend(more.sheet.0);
        self.fields.extend(more.fields);
        Self { list: more.list.or(self.list), ..self }
    }

    /// Notes the input lines that the parser skipped, both in a hint and in the `skipped` field.
    pub fn leaving_out(mut self, warnings: &[Problem]) -> Self {
        let left_out = warnings.iter().filter(|warning| warning.is_left_out);
        let entries = left_out.map(|warning| json!({ "line": warning.line, "message": warning.message }));
        self.set(json!({ "skipped": Value::from_iter(entries) }));
        self.blocks.extend(left_out_line(warnings).map(hint));
        self
    }

    pub fn write_csv(self, out: &mut dyn io::Write) -> io::Result<()> {
        write_csv(self.sheet, out)
    }

    pub fn write_json(self, out: &mut dyn io::Write) -> io::Result<()> {
        let mut fields = Value::Object(self.fields);
        normalise_zeros(&mut fields);
        let mut serializer = serde_json::Serializer::pretty(&mut *out);
        let mut object = serializer.serialize_map(None)?;
        fields.as_object().into_iter().flatten().try_for_each(|(name, value)| object.serialize_entry(name, value))?;
        if let Some((name, items)) = self.list {
            object.serialize_entry(name, &SerializeOnce(items.into()))?;
        }
        object.end()?;
        writeln!(out)
    }
}

/// Replaces every -0.0 with 0.0. In Rust, an empty sum of floats is -0.0.
fn normalise_zeros(value: &mut Value) {
    match value {
        Value::Number(figure) if figure.is_f64() && figure.as_f64() == Some(0.0) => *value = 0.0.into(),
        Value::Array(items) => items.iter_mut().for_each(normalise_zeros),
        Value::Object(fields) => fields.values_mut().for_each(normalise_zeros),
        _ => {}
    }
}

impl<B: Into<Block>> FromIterator<B> for Report<'_> {
    fn from_iter<I: IntoIterator<Item = B>>(blocks: I) -> Self {
        Self { blocks: Stream::of(blocks.into_iter().map(B::into).collect::<Vec<_>>()), ..Self::default() }
    }
}

/// A lazy sequence that can be appended to.
pub struct Stream<'a, T>(Vec<Box<dyn Iterator<Item = T> + 'a>>);

impl<'a, T: 'a> Stream<'a, T> {
    pub fn of(items: impl IntoIterator<Item = T> + 'a) -> Self {
        Self(vec![Box::new(items.into_iter())])
    }

    pub fn extend(&mut self, items: impl IntoIterator<Item = impl Into<T> + 'a> + 'a) {
        self.0.push(Box::new(items.into_iter().map(Into::into)));
    }
}

impl<T> Default for Stream<'_, T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'a, T> IntoIterator for Stream<'a, T> {
    type Item = T;
    type IntoIter = std::iter::Flatten<std::vec::IntoIter<Box<dyn Iterator<Item = T> + 'a>>>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter().flatten()
    }
}

/// Serialises a stream as an array, once. The `Cell` lets `serialize`, which only borrows, consume the stream.
struct SerializeOnce<'a>(Cell<Stream<'a, Value>>);

impl Serialize for SerializeOnce<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.take())
    }
}
