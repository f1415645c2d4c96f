//! What each step of a bombing raid rolls and does: the air battle, the flak, and the bombs.

use super::{
    edition::Technology,
    force::{Force, Piece, PieceSet},
    rules::{Board, Wave, is_contested},
    units::{Side, Unit},
    volley::{DicePool, Die},
};

/// The damage that a strategic bomber adds to its die.
const STRATEGIC_BONUS: u16 = 2;

/// The facility that is being bombed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RaidTarget {
    /// The damage that it can still take.
    pub room: u16,
}

impl RaidTarget {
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

impl Wave {
    /// A side's dice in the single round of air battle. Empty if there are no interceptors.
    pub fn air_battle_dice(&self, side: Side, board: &Board) -> DicePool {
        let mut pool = DicePool::default();
        for (piece, count) in board[side].fighting.iter().filter(|_| is_contested(board)) {
            let is_a_jet = piece.unit() == Unit::Fighter && self.tables[side].knows(Technology::JetFighters);
            pool.add(Die::at(1 + u8::from(is_a_jet)), count);
        }
        pool
    }

    pub fn lose_planes(&self, side: Side, board: &mut Board, hits: u16) {
        self.orders[side].shoot_down(&mut board[side].fighting, hits);
    }

    /// The facility's dice against `bombers` bombers of one type: one die each.
    pub fn flak(&self, bombers: u16) -> DicePool {
        DicePool::of(Die::at(self.tables[Side::Defender].flak()), bombers)
    }

    pub fn bomb(&self, bomber: Piece) -> Bomb {
        let is_strategic = bomber.unit() == Unit::Bomber;
        let is_best_of_two = is_strategic && self.tables[Side::Attacker].knows(Technology::HeavyBombers);
        Bomb { is_best_of_two, bonus: if is_strategic { STRATEGIC_BONUS } else { 0 } }
    }
}

pub fn bombers(board: &Board) -> Force {
    board[Side::Attacker].fighting.only(PieceSet::BOMBERS)
}
