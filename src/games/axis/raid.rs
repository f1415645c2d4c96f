//! What each step of a bombing raid rolls and does: the air battle, the flak, and the bombs.

use super::{
    bomb::Bomb,
    edition::{RaidRules, Technology},
    force::{Force, Piece},
    rules::{Board, Wave, is_contested},
    units::{Side, Unit},
    volley::{DicePool, Die},
};

impl Wave {
    fn raid_rules(&self) -> RaidRules {
        self.tables[Side::Attacker].raids.expect("a raid is checked against its rule set")
    }

    /// The sides that fire together, for each exchange of the single round of air battle.
    pub fn air_battle(&self) -> &'static [&'static [Side]] {
        if self.raid_rules().raiders_fire_first { &[&[Side::Attacker], &[Side::Defender]] } else { &[&Side::BOTH] }
    }

    /// A side's dice in the air battle. Empty if there are no interceptors.
    pub fn air_battle_dice(&self, side: Side, board: &Board) -> DicePool {
        let (rules, table, mut pool) = (self.raid_rules(), &self.tables[side], DicePool::default());
        for (piece, count) in board[side].fighting.iter().filter(|_| is_contested(board)) {
            let value = match table.model(piece.unit()) {
                Unit::Fighter if table.knows(Technology::JetFighters) => 2,
                Unit::Fighter if side == Side::Defender => rules.interceptors_hit,
                Unit::Fighter => 1,
                _ => rules.bombers_fire.into(),
            };
            pool.add(Die::at(value), count);
        }
        pool
    }

    pub fn lose_planes(&self, side: Side, board: &mut Board, hits: u16) {
        self.orders[side].shoot_down(&mut board[side].fighting, hits);
    }

    /// The facility's dice against `bombers` bombers of one type: one die each. Where AA guns fire at every plane
    /// before the raid, it has none of its own.
    pub fn flak(&self, bombers: u16) -> DicePool {
        let table = &self.tables[Side::Defender];
        DicePool::of(Die::at(table.flak()), if table.guns_stand_aside { 0 } else { bombers })
    }

    pub fn bomb(&self, bomber: Piece) -> Bomb {
        let table = &self.tables[Side::Attacker];
        let is_strategic = table.model(bomber.unit()) == Unit::Bomber;
        let is_best_of_two = is_strategic && table.knows(Technology::HeavyBombers);
        Bomb { is_best_of_two, bonus: if is_strategic { self.raid_rules().strategic_bonus } else { 0 } }
    }

    pub fn bombers(&self, board: &Board) -> Force {
        board[Side::Attacker].fighting.only(self.tables[Side::Attacker].bombers())
    }
}
