//! Builds the Axis & Allies reports: odds, luck, advice, one run's record and the tracker.

pub mod advice;
mod battle;
mod deal;
mod evidence;
mod figures;
mod luck;
mod odds;
mod stages;
pub mod tracker;
pub mod turn;

use serde_json::Value;

use super::{force::Force, house::HouseRules, units::Side};
use crate::report::{Block, Histogram, ReportColor, Scale};
pub use battle::report as battles;

/// Roughly the most bars in a histogram of IPCs.
const HISTOGRAM_BARS: i32 = 48;

/// A side's colour, or grey for `None`, a draw.
pub fn ink(side: impl Into<Option<Side>>) -> ReportColor {
    side.into().map_or(ReportColor::Grey(150), |side| {
        if side == Side::Attacker { ReportColor::Green } else { ReportColor::Red }
    })
}

/// The bar of win and draw chances. `wins` takes a side, or `None` for a draw, and returns the chance if it is known.
fn shares(wins: impl Fn(Option<Side>) -> Option<f64>) -> Block {
    let winners = [(Some(Side::Attacker), "Attacker wins"), (None, "Draw"), (Some(Side::Defender), "Defender wins")];
    Block::Shares(winners.map(|(winner, title)| (title, wins(winner), ink(winner))).into())
}

/// A force as a JSON object of counts by piece name.
fn units(force: &Force, house: &HouseRules) -> Value {
    force.iter().map(|(piece, count)| (house.piece(piece), count)).collect()
}

/// A histogram of the chances of amounts of IPCs, from low to high. `ink` colours a bar by its middle. `None` if there
/// are none.
fn histogram(chances: &[(i32, f64)], ink: &dyn Fn(f64) -> ReportColor) -> Option<Block> {
    let (&(low, _), &(high, _)) = chances.first().zip(chances.last())?;
    let step = (high - low) / HISTOGRAM_BARS + 1;
    let bars = chances.chunk_by(|a, b| a.0.div_euclid(step) == b.0.div_euclid(step)).map(|bin| {
        let middle = f64::from(bin[0].0.div_euclid(step) * step) + f64::from(step - 1) / 2.0;
        (middle, 100.0 * bin.iter().map(|(_, chance)| chance).sum::<f64>(), ink(middle))
    });
    let (bar_width, scale) = (0.9 * f64::from(step), Scale::Signed([low - 3, high + 3].map(f64::from)));
    Some(Block::Histogram(Histogram { bars: bars.collect(), bar_width, scale }))
}
