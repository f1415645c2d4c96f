//! An Axis & Allies scenario: two forces, and the orders that they fight under.

mod forms;
mod read;
mod read_force;
mod write;

pub use read::Draft;

use super::{force::*, order::*, units::*};
use crate::text::Header;

pub const DEFAULT_RUNS: u32 = 10_000;

/// The most that a scenario may ask for.
pub mod limits {
    /// For each side, with every wave and bombarding ship.
    pub const UNITS: u32 = 1000;
    pub const ROUNDS: u32 = 999;
    pub const WAVES: usize = 20;
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scenario {
    pub header: Header,
    pub rules: RuleSet,
    pub is_low_luck: bool,
    /// The attacker's is its first wave.
    pub forces: BySide<Force>,
    pub later_waves: Vec<Force>,
    pub bombarding: Force,
    pub loses: BySide<Preference>,
    pub keeps_land: u16,
    pub submerges: BySide<bool>,
    pub retreat: Retreat,
    /// How many rounds were fought before this board: one less than `from round`.
    pub rounds_past: u32,
}

/// The attacker retreats as soon as any of these holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Retreat {
    pub after_rounds: Option<u32>,
    pub at_units: Option<u32>,
    pub when_only_air: bool,
}

impl Scenario {
    /// All that a side starts with, in any wave.
    pub fn everything(&self, side: Side) -> Force {
        let later = self.later_waves.iter().filter(|_| side == Side::Attacker);
        later.fold(self.forces[side], |all, &wave| all + wave)
    }

    /// Every kind of piece that fights, on either side and in any wave.
    pub fn kinds(&self) -> Pieces {
        self.forces.values().chain(&self.later_waves).fold(Pieces::default(), |kinds, force| kinds.with(force.kinds()))
    }
}
