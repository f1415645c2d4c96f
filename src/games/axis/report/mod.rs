//! A battle's answers as reports.

pub mod advice;
mod battle;
mod figures;
mod odds;

pub use battle::report as battle;
pub use odds::report as odds;
use serde_json::Value;

use super::{force::Force, units::Side};
use crate::report::Ink;

/// `None` is a draw.
pub fn ink(side: impl Into<Option<Side>>) -> Ink {
    side.into().map_or(Ink::Grey(150), |side| if side == Side::Attacker { Ink::Green } else { Ink::Red })
}

/// A force in JSON.
fn units(force: &Force) -> Value {
    force.iter().map(|(piece, count)| (piece.name(), count)).collect()
}
