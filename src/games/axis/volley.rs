//! The dice that a side rolls, and the kinds of hit that they score.

use enum_map::{Enum, EnumMap};
use serde::{Deserialize, Serialize};

use super::{
    edition::{RuleTable, Technology},
    force::{Force, Piece, PieceSet, take_up_to},
    house::BEST_VALUE,
    units::{Side, Unit},
};

/// The source of a hit, which limits the casualties that it can cause.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Enum)]
pub enum HitKind {
    Submarine,
    /// From a plane at sea with no friendly destroyer.
    Air,
    Other,
}

impl HitKind {
    /// The pieces that this kind of hit cannot destroy.
    pub fn misses(self, table: &RuleTable) -> PieceSet {
        match self {
            Self::Submarine => PieceSet::PLANES,
            Self::Air => table.submarines(),
            Self::Other => PieceSet::default(),
        }
    }
}

pub type Hits = EnumMap<HitKind, u16>;
/// All the dice that a side rolls in one stage, by the kind of hit that they score.
pub type Volley = EnumMap<HitKind, DicePool>;

/// What one unit rolls.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Die {
    /// The highest face that hits.
    pub value: u8,
    /// A heavy bomber rolls two, and keeps the better.
    pub is_best_of_two: bool,
}

impl Die {
    pub const fn at(value: u8) -> Self {
        Self { value, is_best_of_two: false }
    }

    /// The chance of a hit, in 36ths.
    pub fn chance_in_36ths(self) -> u8 {
        36 - (6 - self.value) * if self.is_best_of_two { 6 - self.value } else { 6 }
    }

    /// What this die adds to the side's total under low luck.
    fn pips(self) -> u16 {
        u16::from(self.value) + u16::from(self.is_best_of_two)
    }

    /// This die's index in a [`DicePool`].
    fn index(self) -> usize {
        usize::from(self.value) + 6 * usize::from(self.is_best_of_two)
    }
}

/// Dice that are rolled together: a count of each kind of [`Die`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct DicePool([u16; 12]);

impl DicePool {
    pub fn of(die: Die, count: u16) -> Self {
        let mut pool = Self::default();
        pool.add(die, count);
        pool
    }

    pub fn add(&mut self, die: Die, count: u16) {
        self.0[die.index()] += if die.value > 0 { count } else { 0 };
    }

    /// Each kind of die that is present, with its count.
    pub fn dice(self) -> impl Iterator<Item = (Die, u16)> {
        let die = |index: u8| Die { value: index % 6, is_best_of_two: index >= 6 };
        (0..).zip(self.0).filter(|&(_, count)| count > 0).map(move |(index, count)| (die(index), count))
    }

    pub fn without(mut self, die: Die) -> Self {
        self.0[die.index()] = 0;
        self
    }

    pub fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] + other.0[index]))
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// Applies the low-luck rule: returns the certain hits, and the single die that is rolled for the remainder.
    pub fn low_luck(self) -> (u16, Self) {
        let total: u16 = self.dice().map(|(die, count)| die.pips() * count).sum();
        (total / 6, Self::of(Die::at((total % 6) as u8), 1))
    }

    /// The expected number of hits, in 36ths.
    pub fn punch(self) -> u32 {
        self.dice().map(|(die, count)| u32::from(die.chance_in_36ths()) * u32::from(count)).sum()
    }
}

/// The dice of the `rolling` pieces of `force`, as (piece, die, count). An attacking unit hits on one higher if another
/// unit is free to support it.
pub fn dice_of(
    force: &Force,
    rolling: PieceSet,
    side: Side,
    table: &RuleTable,
) -> impl Iterator<Item = (Piece, Die, u16)> {
    let is_attacking = side == Side::Attacker;
    let supporting = |unit| if is_attacking && table.has_special_rules { force.count(table.like(unit)) } else { 0 };
    let mut artillery = supporting(Unit::Artillery) * if table.knows(Technology::AdvancedArtillery) { 2 } else { 1 };
    let mut tanks = if table.knows(Technology::ImprovedMech) { supporting(Unit::Tank) } else { 0 };
    let mut wingmen = supporting(Unit::Fighter) + supporting(Unit::Tank);
    rolling.iter().flat_map(move |piece| {
        let (unit, count) = (piece.unit(), force[piece]);
        let model = table.model(unit);
        let lifted = match model {
            Unit::Infantry => take_up_to(&mut artillery, count),
            Unit::Mech => {
                let by_tanks = take_up_to(&mut tanks, count);
                by_tanks + take_up_to(&mut artillery, count - by_tanks)
            }
            Unit::TacticalBomber => take_up_to(&mut wingmen, count),
            _ => 0,
        };
        let is_best_of_two = is_attacking && model == Unit::Bomber && table.knows(Technology::HeavyBombers);
        let value = table.stats(unit).value(side);
        [(piece, Die { value, is_best_of_two }, count - lifted), (piece, Die::at((value + 1).min(BEST_VALUE)), lifted)]
    })
}

/// The expected hits of a whole force in one round, in 36ths.
pub fn punch(force: &Force, side: Side, table: &RuleTable) -> u32 {
    dice_of(force, force.kinds(), side, table).map(|(_, die, count)| DicePool::of(die, count).punch()).sum()
}
