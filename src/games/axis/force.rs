//! Kinds of piece, sets of kinds ([`PieceSet`]) and counts of each kind ([`Force`]).

use std::{
    cmp::Ordering,
    hash::{Hash, Hasher},
    ops::{Add, Index, IndexMut, Sub},
};

use serde::{Deserialize, Serialize};
use wide::u16x32;

use super::units::{Branch, Unit};

/// A status that distinguishes a piece from others of the same unit type.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    None,
    /// Arrived by amphibious assault, and so cannot retreat.
    Landed,
    Damaged,
}

/// Every valid combination of a unit and a mark other than [`Mark::None`].
const MARKED: [(Unit, Mark); 11] = [
    (Unit::Infantry, Mark::Landed),
    (Unit::Mech, Mark::Landed),
    (Unit::Artillery, Mark::Landed),
    (Unit::Tank, Mark::Landed),
    (Unit::Carrier, Mark::Damaged),
    (Unit::Battleship, Mark::Damaged),
    (Unit::NewLand1, Mark::Landed),
    (Unit::NewLand2, Mark::Landed),
    (Unit::NewLand3, Mark::Landed),
    (Unit::NewShip1, Mark::Damaged),
    (Unit::NewShip2, Mark::Damaged),
];
const UNITS: usize = Unit::EVERY.len();
/// The number of distinct [`Piece`] values. They fill the bits of a [`PieceSet`].
const KINDS: usize = UNITS + MARKED.len();

/// A unit type with its [`Mark`], stored as an index: the unmarked units first, then [`MARKED`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Piece(usize);

impl Piece {
    pub const fn plain(unit: Unit) -> Self {
        Self(unit as usize)
    }

    /// `None` if the unit cannot bear that mark, such as a damaged tank.
    pub fn marked(unit: Unit, mark: Mark) -> Option<Self> {
        match mark {
            Mark::None => Some(Self::plain(unit)),
            _ => MARKED.iter().position(|&marked| marked == (unit, mark)).map(|place| Self(UNITS + place)),
        }
    }

    pub const fn unit(self) -> Unit {
        if self.0 < UNITS { Unit::EVERY[self.0] } else { MARKED[self.0 - UNITS].0 }
    }

    pub const fn mark(self) -> Mark {
        if self.0 < UNITS { Mark::None } else { MARKED[self.0 - UNITS].1 }
    }
}

/// A set of [`Piece`] kinds. It is a bit mask because the rules test a force's kinds many times a round.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct PieceSet(u32);

macro_rules! pieces_where {
    ($piece:ident => $test:expr) => {{
        let (mut bits, mut $piece) = (0, Piece(0));
        while $piece.0 < KINDS {
            bits |= ($test as u32) << $piece.0;
            $piece.0 += 1;
        }
        PieceSet(bits)
    }};
}

impl PieceSet {
    pub const ALL: Self = Self(u32::MAX >> (32 - KINDS));
    pub const LAND: Self = pieces_where!(piece => matches!(piece.unit().branch(), Branch::Land));
    pub const PLANES: Self = pieces_where!(piece => matches!(piece.unit().branch(), Branch::Air));
    pub const SHIPS: Self = pieces_where!(piece => matches!(piece.unit().branch(), Branch::Sea));
    pub const LANDED: Self = pieces_where!(piece => matches!(piece.mark(), Mark::Landed));
    pub const DAMAGED: Self = pieces_where!(piece => matches!(piece.mark(), Mark::Damaged));

    pub const TRANSPORTS: Self = Self::of(Unit::Transport);
    pub const GUNS: Self = Self::of(Unit::Aaa);

    /// Every piece of this unit type, whatever its mark.
    pub const fn of(unit: Unit) -> Self {
        pieces_where!(piece => piece.unit() as u8 == unit as u8)
    }

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The intersection of the two sets.
    pub fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the two sets share any kind.
    pub fn has(self, other: Self) -> bool {
        !self.among(other).is_empty()
    }

    pub fn contains(self, piece: Piece) -> bool {
        self.0 >> piece.0 & 1 == 1
    }

    /// Whether this set is a non-empty subset of `other`.
    pub fn is_only(self, other: Self) -> bool {
        !self.is_empty() && self.without(other).is_empty()
    }

    pub fn iter(mut self) -> impl Iterator<Item = Piece> {
        std::iter::from_fn(move || {
            let lowest = (self.0 != 0).then(|| Piece(self.0.trailing_zeros() as usize));
            self.0 &= self.0.wrapping_sub(1);
            lowest
        })
    }
}

impl FromIterator<Piece> for PieceSet {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Self {
        Self(pieces.into_iter().fold(0, |bits, piece| bits | 1 << piece.0))
    }
}

/// A count of each kind of [`Piece`].
#[derive(Debug, Clone, Copy, Default, Eq, Serialize, Deserialize)]
pub struct Force([u16; KINDS]);

impl Force {
    pub fn of(piece: Piece, count: u16) -> Self {
        Self::from_iter([(piece, count)])
    }

    #[inline(always)]
    pub fn kinds(&self) -> PieceSet {
        PieceSet(!self.lanes().simd_eq(u16x32::ZERO).to_bitmask())
    }

    pub fn is_empty(&self) -> bool {
        self.kinds().is_empty()
    }

    #[inline]
    fn lanes(&self) -> u16x32 {
        u16x32::from_array(self.0)
    }

    /// Each kind of piece that is present, with its count.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Piece, u16)> {
        self.kinds().iter().map(|piece| (piece, self[piece]))
    }

    pub fn size(&self) -> u32 {
        self.iter().map(|(_, count)| u32::from(count)).sum()
    }

    pub fn count(&self, pieces: PieceSet) -> u16 {
        pieces.iter().map(|piece| self[piece]).sum()
    }

    pub fn only(&self, pieces: PieceSet) -> Self {
        pieces.among(self.kinds()).iter().map(|piece| (piece, self[piece])).collect()
    }

    pub fn without(&self, pieces: PieceSet) -> Self {
        *self - self.only(pieces)
    }

    /// The smaller of the two forces' counts of each piece.
    pub fn within(&self, other: Self) -> Self {
        Self(self.lanes().min(other.lanes()).to_array())
    }

    /// A copy with the mark `from` changed to `to`, on every piece that can bear `to`.
    pub fn change_mark(&self, from: Mark, to: Mark) -> Self {
        let changed = |piece: Piece| (piece.mark() == from).then(|| Piece::marked(piece.unit(), to)).flatten();
        self.iter().map(|(piece, count)| (changed(piece).unwrap_or(piece), count)).collect()
    }

    pub fn unmarked(&self) -> Self {
        self.iter().map(|(piece, count)| (Piece::plain(piece.unit()), count)).collect()
    }
}

impl PartialEq for Force {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.lanes() == other.lanes()
    }
}

impl Hash for Force {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

/// By each count in turn. The solver's keys have many equal forces, and it is quicker to test for that first.
impl Ord for Force {
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other { Ordering::Equal } else { self.0.cmp(&other.0) }
    }
}

impl PartialOrd for Force {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl FromIterator<(Piece, u16)> for Force {
    fn from_iter<I: IntoIterator<Item = (Piece, u16)>>(counts: I) -> Self {
        let mut force = Self::default();
        for (piece, count) in counts {
            force[piece] += count;
        }
        force
    }
}

impl Index<Piece> for Force {
    type Output = u16;

    fn index(&self, piece: Piece) -> &u16 {
        &self.0[piece.0]
    }
}

impl IndexMut<Piece> for Force {
    fn index_mut(&mut self, piece: Piece) -> &mut u16 {
        &mut self.0[piece.0]
    }
}

impl Add for Force {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.lanes().saturating_add(other.lanes()).to_array())
    }
}

/// Subtracts kind by kind, saturating at zero.
impl Sub for Force {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.lanes().saturating_sub(other.lanes()).to_array())
    }
}

/// Subtracts up to `wanted` from `spare`, and returns the amount taken.
pub fn take_up_to(spare: &mut u16, wanted: u16) -> u16 {
    let drawn = wanted.min(*spare);
    *spare -= drawn;
    drawn
}
