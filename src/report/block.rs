//! The blocks that a report stacks from top to bottom: lines, tables, plots and containers.

use std::ops::RangeInclusive;

use super::{Density, HeatMap, Histogram, IntervalPlot, Matrix, ReportColor, Span};

#[derive(Debug, Clone)]
pub enum Block {
    /// Spans side by side, with the gap between them in points.
    Line(f32, Vec<Span>),
    Heading(String),
    Gap,
    Table(Table),
    /// A stacked bar: each part's title, its fraction of the whole once that is known, and its colour.
    Shares(Vec<(&'static str, Option<f64>, ReportColor)>),
    Histogram(Histogram),
    HeatMap(HeatMap),
    Density(Density),
    IntervalPlot(IntervalPlot),
    Matrix(Matrix),
    /// Columns that are side by side if more than `room` points of width are available, and otherwise stacked.
    Columns {
        room: f32,
        columns: Vec<Vec<Block>>,
    },
    /// A collapsible section.
    Folded {
        title: &'static str,
        is_open: bool,
        blocks: Vec<Block>,
    },
    /// A placeholder for a result that is still being computed.
    Waiting,
}

impl Block {
    pub fn line(spans: Vec<Span>) -> Self {
        Self::Line(6.0, spans)
    }

    /// A line with no gap between its spans, for text whose style changes part-way.
    pub fn sentence(spans: Vec<Span>) -> Self {
        Self::Line(0.0, spans)
    }
}

impl<S: Into<Span>> From<S> for Block {
    fn from(span: S) -> Self {
        Self::line(vec![span.into()])
    }
}

pub fn heading(title: impl Into<String>) -> Block {
    Block::Heading(title.into())
}

#[derive(Debug, Clone)]
pub struct Table {
    /// The column titles. Empty for a table with no header row.
    pub heading: Vec<String>,
    pub rows: Vec<Vec<Span>>,
    /// How many leading columns hold text. The rest hold numbers, which a terminal aligns to the right.
    pub words: usize,
    /// The header row's tooltip.
    pub hover: Option<&'static str>,
    /// The least and greatest width of a column, in points.
    pub column_width: RangeInclusive<f32>,
}

impl Table {
    pub fn new(heading: &[&str], words: usize, rows: impl IntoIterator<Item = Vec<Span>>) -> Self {
        let (heading, rows) = (heading.iter().map(|&title| title.to_owned()).collect(), rows.into_iter().collect());
        Self { heading, rows, words, hover: None, column_width: 40.0..=f32::INFINITY }
    }

    /// A table with no header row, whose columns are all text.
    pub fn bare(rows: impl IntoIterator<Item = Vec<Span>>) -> Self {
        Self::new(&[], usize::MAX, rows)
    }
}

impl From<Table> for Block {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}
