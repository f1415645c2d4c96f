//! The two sides of a battle and the types of unit.

use std::sync::LazyLock;

use enum_map::{Enum, EnumMap};
use serde::{Deserialize, Serialize};

use crate::text::{Vocabulary, vocabulary, with_other_names};

vocabulary! {
    pub enum Side: "a side" {
        Attacker = "attacker",
        Defender = "defender",
    }
}

pub type BySide<T> = EnumMap<Side, T>;

impl Side {
    pub const BOTH: [Self; 2] = [Self::Attacker, Self::Defender];

    pub fn enemy(self) -> Self {
        if self == Self::Attacker { Self::Defender } else { Self::Attacker }
    }
}

/// A type of unit. The order of the variants breaks the last ties in an order of loss.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Enum, Serialize, Deserialize)]
pub enum Unit {
    Infantry,
    Mech,
    Artillery,
    Aaa,
    Tank,
    Fighter,
    TacticalBomber,
    Bomber,
    Submarine,
    Transport,
    Destroyer,
    Cruiser,
    Carrier,
    Battleship,
    // The rest are places for the units that house rules add. Only the house rules know their names.
    NewLand1,
    NewLand2,
    NewLand3,
    NewPlane1,
    NewPlane2,
    NewShip1,
    NewShip2,
}

/// The names of the units that are in the rulebooks, in the order of [`Unit`].
const NAMES: [&str; 14] = [
    "infantry",
    "mech",
    "artillery",
    "aaa",
    "tank",
    "fighter",
    "tactical bomber",
    "bomber",
    "submarine",
    "transport",
    "destroyer",
    "cruiser",
    "carrier",
    "battleship",
];

/// The vocabulary has only the units that are in the rulebooks.
impl Vocabulary for Unit {
    const WHAT: &'static str = "a unit";
    const ALL: &'static [Self] = Self::EVERY.split_at(NAMES.len()).0;

    fn name(self) -> &'static str {
        NAMES.get(self as usize).copied().unwrap_or("new unit")
    }

    fn spellings(self) -> &'static [&'static str] {
        static ALL: LazyLock<Vec<Vec<&str>>> =
            LazyLock::new(|| with_other_names::<Unit>(include_str!("../../../assets/axis/unit-names.ron")));
        ALL.get(self as usize).map_or(&[], Vec::as_slice)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Branch {
    Land,
    Air,
    Sea,
}

impl Unit {
    /// Every variant, in order.
    pub const EVERY: &'static [Self] = &[
        Self::Infantry,
        Self::Mech,
        Self::Artillery,
        Self::Aaa,
        Self::Tank,
        Self::Fighter,
        Self::TacticalBomber,
        Self::Bomber,
        Self::Submarine,
        Self::Transport,
        Self::Destroyer,
        Self::Cruiser,
        Self::Carrier,
        Self::Battleship,
        Self::NewLand1,
        Self::NewLand2,
        Self::NewLand3,
        Self::NewPlane1,
        Self::NewPlane2,
        Self::NewShip1,
        Self::NewShip2,
    ];

    pub const fn branch(self) -> Branch {
        match self {
            Self::Infantry | Self::Mech | Self::Artillery | Self::Aaa | Self::Tank => Branch::Land,
            Self::NewLand1 | Self::NewLand2 | Self::NewLand3 => Branch::Land,
            Self::Fighter | Self::TacticalBomber | Self::Bomber | Self::NewPlane1 | Self::NewPlane2 => Branch::Air,
            _ => Branch::Sea,
        }
    }

    /// Whether this is a place for a unit that house rules add.
    pub fn is_new(self) -> bool {
        self as usize >= NAMES.len()
    }
}
