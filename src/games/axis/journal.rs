//! The step-by-step record of one battle, for the round-by-round view.

use bevy::ecs::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::{
    bomb::Facility,
    ending::Ending,
    order::LossPreference,
    rules::{Board, FiringStage, RoundEnd},
    units::{BySide, Side, Unit},
    volley::Die,
};

#[derive(Resource, Debug, Clone, Default, Serialize, Deserialize)]
pub struct Journal {
    pub entries: Vec<JournalEntry>,
    /// The dice of the step that is under way.
    pub(super) rolls: Vec<DiceRoll>,
    pub ending: Option<Ending>,
    /// The orders of loss that the battle was fought under.
    pub loses: Option<BySide<LossPreference>>,
}

impl Journal {
    /// How many times the viewer has more to reveal.
    pub fn roll_count(&self) -> usize {
        (0..self.entries.len()).filter(|&index| self.starts_a_roll(index)).count()
    }

    /// Whether entry `index` starts what the viewer reveals at once: a round, or everything before the first round.
    pub fn starts_a_roll(&self, index: usize) -> bool {
        index > 0 && (index == 1 || self.entries[index - 1].moment() != self.entries[index].moment())
    }
}

/// One step of a battle, with its dice and the board before and after.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct JournalEntry {
    pub wave: usize,
    /// The round within the wave, from 1. Steps before the first round have 0.
    pub round: u32,
    pub step: BattleStep,
    pub rolls: Vec<DiceRoll>,
    pub before: Board,
    pub after: Board,
}

impl JournalEntry {
    pub fn moment(&self) -> (usize, u32) {
        (self.wave, self.round)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum BattleStep {
    Arrival,
    AaaFire,
    /// A kamikaze attack on a ship of this type.
    Kamikaze(Unit),
    Submerging,
    Volleys(FiringStage),
    End(RoundEnd),
    AirBattle,
    Flak,
    /// A raid's bombing, with the damage done. The target is named if there are several.
    Bombs(Option<Facility>, u16),
}

/// The faces rolled by a group of dice that share a hit value.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct DiceRoll {
    pub side: Side,
    pub is_bombardment: bool,
    /// Hits that low luck gives without a die.
    pub certain: u16,
    pub die: Die,
    /// Heavy bombers roll two dice each, so their faces come in pairs.
    pub faces: Vec<u8>,
}

impl DiceRoll {
    pub fn hits(&self) -> u16 {
        let throws = self.faces.chunks(1 + usize::from(self.die.is_best_of_two));
        self.certain + throws.filter(|faces| faces.iter().any(|&face| face <= self.die.value)).count() as u16
    }
}
