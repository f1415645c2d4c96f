//! The log of one run, move by move, with the dice that were rolled.

use serde::{Deserialize, Serialize};

use super::{
    rolls::{Luck, MAX_EVENT_DICE},
    rules::{HeroState, RouteState, Stages},
    scenario::{Move, Scores},
};
use crate::dice::Dice;

/// The log of one run of a batch.
#[derive(Default, Clone, Serialize, Deserialize)]
pub struct Journal {
    /// An index into [`Route::heroes`].
    pub hero: usize,
    /// The moves worth showing, each with its round, counted over the whole route.
    pub entries: Vec<(u32, PlayedMove)>,
    /// The hero's final state. `None` if the run was cut short.
    pub end: Option<HeroState>,
}

/// One roll of the dice in a logged run, with any test of Luck that followed.
#[derive(Clone, Copy)]
pub struct RecordedRoll {
    pub round: u32,
    pub made: Move,
    pub luck: Luck,
    pub dice: DiceFaces,
    pub luck_dice: DiceFaces,
}

/// A move that has been played, with the states before and after.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct PlayedMove {
    pub before: RouteState,
    pub made: Move,
    pub luck: Luck,
    pub after: RouteState,
    /// Empty if the move needed no dice, or the player rolled their own.
    pub dice: DiceFaces,
    pub luck_dice: DiceFaces,
}

/// The faces of up to [`MAX_EVENT_DICE`] dice. Unused entries are 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DiceFaces([u8; MAX_EVENT_DICE as usize]);

impl DiceFaces {
    #[inline]
    pub fn of<const DICE: usize>(faces: [u8; DICE]) -> Self {
        let mut padded = Self::default();
        padded.0[..DICE].copy_from_slice(&faces);
        padded
    }

    pub fn roll(count: usize, dice: &mut Dice) -> Self {
        match count {
            4 => Self::of(dice.roll::<4>()),
            2 => Self::of(dice.roll::<2>()),
            _ => Self(std::array::from_fn(|die| if die < count { dice.roll::<1>()[0] } else { 0 })),
        }
    }

    pub fn faces(&self) -> &[u8] {
        &self.0[..self.0.iter().take_while(|&&face| face > 0).count()]
    }

    pub fn total(&self) -> u32 {
        self.0.iter().map(|&face| u32::from(face)).sum()
    }
}

impl PlayedMove {
    #[inline]
    pub fn of(stages: &Stages, starting: Scores, before: RouteState, made: Move, luck: Luck) -> Self {
        let after = stages.after(starting, &before, made, luck);
        Self { before, made, luck, after, dice: DiceFaces::default(), luck_dice: DiceFaces::default() }
    }
}
