//! Builds the Axis & Allies reports: odds, advice, one battle's record and the tracker.

pub mod advice;
mod battle;
mod figures;
mod odds;
pub mod tracker;
mod turn;

use serde_json::Value;

use super::{force::Force, units::Side};
use crate::report::{Block, ReportColor};
pub use battle::report as battle;
pub use odds::report as odds;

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
fn units(force: &Force) -> Value {
    force.iter().map(|(piece, count)| (piece.name(), count)).collect()
}
