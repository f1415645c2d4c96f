//! A raid's targets, one bomb, and the damage that it does.

use super::{
    edition::{RaidRules, RuleTable},
    force::Force,
    units::Unit,
};
use crate::text::{Vocabulary, vocabulary};

vocabulary! {
    pub enum Facility: "a target" {
        MajorFactory = "major factory" | "major industrial complex" | "major ic",
        MinorFactory = "minor factory" | "minor industrial complex" | "minor ic",
        AirBase = "air base" | "airfield",
        NavalBase = "naval base" | "harbour" | "harbor",
        Factory = "factory" | "industrial complex" | "ic",
    }
}

impl Facility {
    /// The facilities that a rule set has.
    pub fn under(rules: RaidRules) -> &'static [Self] {
        let (of_1940, plain) = Self::ALL.split_at(Self::Factory as usize);
        if rules.has_bases { of_1940 } else { plain }
    }

    /// The most damage that it can have, in a territory of this `worth`.
    pub fn most_damage(self, worth: u32) -> u16 {
        match self {
            Self::MajorFactory => 20,
            Self::Factory => 2 * worth as u16,
            _ => 6,
        }
    }

    /// Whether a territory that has this facility cannot also have `other`.
    pub fn excludes(self, other: Self) -> bool {
        self == other || !(self.is_a_base() || other.is_a_base())
    }

    pub fn is_a_base(self) -> bool {
        matches!(self, Self::AirBase | Self::NavalBase)
    }
}

/// A facility that is being bombed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RaidTarget {
    pub facility: Facility,
    /// The damage that it can still take.
    pub room: u16,
    /// The bombers that are meant for it. If there are none, it gets all that are left and may raid it.
    pub bombers: Force,
}

impl RaidTarget {
    /// The bombers that it gets, of the planes that have no target yet.
    pub fn share_of(self, waiting: Force, table: &RuleTable) -> Force {
        let able = waiting.only(if self.facility.is_a_base() { table.bombers() } else { table.like(Unit::Bomber) });
        if self.bombers.is_empty() { able } else { able.within(self.bombers) }
    }

    /// The total damage once `bomb` has rolled `face`, capped at what the target can take.
    pub fn after(self, damage: u16, bomb: Bomb, face: u8) -> u16 {
        (damage + u16::from(face) + bomb.bonus).min(self.room)
    }
}

/// One bomber's damage: a die roll plus `bonus`.
#[derive(Debug, Clone, Copy)]
pub struct Bomb {
    pub is_best_of_two: bool,
    pub bonus: u16,
}

impl Bomb {
    /// The chance of rolling `face`, in 36ths.
    pub fn chance_in_36ths(self, face: u8) -> u8 {
        if self.is_best_of_two { 2 * face - 1 } else { 6 }
    }
}
