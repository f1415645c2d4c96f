//! The data for each kind of plot.

use std::ops::RangeInclusive;

use super::ReportColor;
use crate::batch::Estimate;

#[derive(Debug, Clone)]
pub struct Histogram {
    /// Each bar's centre, its height in percent, and its colour.
    pub bars: Vec<(f64, f64, ReportColor)>,
    pub bar_width: f64,
    pub scale: Scale,
}

/// The horizontal axis of a histogram.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scale {
    /// Values are magnitudes on either side of 0, so the labels have no sign.
    Unsigned,
    /// The axis includes 0.
    FromZero,
    /// Values are gains and losses, and the axis runs between these limits.
    Signed([f64; 2]),
}

/// A grid of coloured cells, indexed by two integer ranges.
#[derive(Debug, Clone)]
pub struct HeatMap {
    pub rows: RangeInclusive<u32>,
    pub columns: RangeInclusive<u32>,
    /// In row-major order.
    pub cells: Vec<HeatCell>,
    /// The greatest size of a cell, in points.
    pub largest_cell: f32,
}

#[derive(Debug, Clone)]
pub struct HeatCell {
    /// The cell's place on the colour scale, from -1 (worst) to 1 (best).
    pub heat: f64,
    pub text: String,
    pub hover: String,
}

impl HeatMap {
    pub fn new(
        [rows, columns]: [RangeInclusive<u32>; 2],
        largest_cell: f32,
        cell: impl Fn(u32, u32) -> HeatCell,
    ) -> Self {
        let places = rows.clone().flat_map(|row| columns.clone().map(move |column| (row, column)));
        Self { cells: places.map(|(row, column)| cell(row, column)).collect(), rows, columns, largest_cell }
    }
}

/// A two-dimensional histogram over the battlefield.
#[derive(Debug, Clone)]
pub struct Density {
    pub cell_metres: f32,
    /// Rows start at the field's near edge, and each runs from left to right.
    pub rows: Vec<Vec<f64>>,
}

impl Density {
    /// Shades from 0 to 1, on a square-root scale. Rows start at the far edge, as a map is drawn.
    pub fn shades(&self) -> Vec<Vec<f64>> {
        let most = self.rows.iter().flatten().copied().fold(f64::MIN_POSITIVE, f64::max);
        self.rows.iter().rev().map(|row| row.iter().map(|cell| (cell / most).sqrt()).collect()).collect()
    }
}

/// A forest plot or a tornado plot: named rows on one horizontal scale.
#[derive(Debug, Clone)]
pub struct IntervalPlot {
    /// The column titles: the name, the two details, the plot and the verdict.
    pub heading: [String; 5],
    /// The limits of the scale.
    pub ends: [f64; 2],
    pub rows: Vec<IntervalPlotRow>,
}

#[derive(Debug, Clone)]
pub struct IntervalPlotRow {
    pub name: String,
    pub mark: Mark,
    /// The one number that a panel shows beside the mark.
    pub figure: String,
    pub hover: String,
    /// Two further columns, shown only in print.
    pub details: [String; 2],
    pub verdict: String,
}

#[derive(Debug, Clone, Copy)]
pub enum Mark {
    /// A variant's estimate and confidence interval. The user can select its row.
    Interval(Estimate, ReportColor),
    /// A tornado bar: the result as it usually is, and with one input lowered and raised.
    Swing { usual: f64, to: [f64; 2] },
}

/// A payoff matrix: the results of varying two settings at once.
#[derive(Debug, Clone)]
pub struct Matrix {
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// In row-major order: each variant's value, its colour from -1 to 1, and whether it is the best in its column.
    pub cells: Vec<(f64, f64, bool)>,
    /// The maximin row, whose worst cell is the best.
    pub safest_row: usize,
}
