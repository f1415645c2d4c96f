//! The two sides of a battle and the types of unit.

use enum_map::EnumMap;

use crate::text::{Vocabulary, vocabulary};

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

vocabulary! {
    /// A type of unit. The order of the variants breaks the last ties in an order of loss.
    pub enum Unit: "a unit" also include_str!("../../../assets/axis/unit-names.ron"); {
        Infantry = "infantry",
        Mech = "mech",
        Artillery = "artillery",
        Aaa = "aaa",
        Tank = "tank",
        Fighter = "fighter",
        TacticalBomber = "tactical bomber",
        Bomber = "bomber",
        Submarine = "submarine",
        Transport = "transport",
        Destroyer = "destroyer",
        Cruiser = "cruiser",
        Carrier = "carrier",
        Battleship = "battleship",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Branch {
    Land,
    Air,
    Sea,
}

impl Unit {
    pub const fn branch(self) -> Branch {
        match self {
            Self::Infantry | Self::Mech | Self::Artillery | Self::Aaa | Self::Tank => Branch::Land,
            Self::Fighter | Self::TacticalBomber | Self::Bomber => Branch::Air,
            _ => Branch::Sea,
        }
    }

    pub fn plural_ending(self) -> &'static str {
        if matches!(self, Self::Infantry | Self::Artillery | Self::Aaa) { "" } else { "s" }
    }

    pub fn plural(self) -> String {
        format!("{self}{}", self.plural_ending())
    }

    /// The capitalised plural, for the label of a table row.
    pub fn label(self) -> String {
        if self == Self::Aaa { "AAA".into() } else { self.title() + self.plural_ending() }
    }
}
