//! What each step of a bombing raid rolls and does: the air battle, the flak, and the bombs.

use super::{
    bomb::Bomb,
    edition::Technology,
    force::{Force, Piece, PieceSet},
    rules::{Board, Wave, is_contested},
    units::{Side, Unit},
    volley::{DicePool, Die},
};

/// The damage that a strategic bomber adds to its die.
const STRATEGIC_BONUS: u16 = 2;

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
