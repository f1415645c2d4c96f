//! The dice that a side picks up, and the hits that they score.

use enum_map::{Enum, EnumMap};

use super::force::Pieces;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Enum)]
pub enum HitKind {
    Submarine,
    /// From a plane at sea with no friendly destroyer.
    Air,
    Other,
}

impl HitKind {
    /// What such a hit cannot take.
    pub fn misses(self) -> Pieces {
        match self {
            Self::Submarine => Pieces::PLANES,
            Self::Air => Pieces::SUBMARINES,
            Self::Other => Pieces::default(),
        }
    }
}

pub type Hits = EnumMap<HitKind, u16>;
pub type Volley = EnumMap<HitKind, Pool>;

/// Dice that are rolled together, counted by the highest face that hits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Pool([u16; 6]);

impl Pool {
    pub fn add(&mut self, value: u8, dice: u16) {
        self.0[usize::from(value)] += dice;
    }

    /// Each value that can hit, with its number of dice.
    pub fn dice(self) -> impl Iterator<Item = (u8, u16)> {
        (0..).zip(self.0).filter(|&(value, dice)| value > 0 && dice > 0)
    }

    pub fn without(mut self, value: u8) -> Self {
        self.0[usize::from(value)] = 0;
        self
    }

    pub fn is_empty(self) -> bool {
        self.dice().next().is_none()
    }

    /// Under low luck: the hits that are certain, and the one die for what is left over.
    pub fn low_luck(self) -> (u16, Self) {
        let total: u16 = self.dice().map(|(value, dice)| u16::from(value) * dice).sum();
        let mut rest = Self::default();
        rest.add((total % 6) as u8, 1);
        (total / 6, rest)
    }
}
