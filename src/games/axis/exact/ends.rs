//! A wave's final boards, on their way from the solver to whoever asked for them.

use super::{Unsolved, WorkBudget, spread::ArmyId};
use crate::games::axis::rules::Board;

/// Is given each final board of a wave, with its probability. A board may come more than once.
pub type EndTaker<'a> = dyn FnMut(&Board, f64, &mut WorkBudget) -> Result<(), Unsolved> + 'a;

/// Holds final boards for a while, so that repeats can be merged: mopping up leads from several boards to the same one.
#[derive(Default)]
pub struct FinalBoards {
    boards: Vec<(Board, f64)>,
    /// For each attacking army, the place in `boards` of the latest that it led to.
    latest: Vec<usize>,
}

impl FinalBoards {
    pub fn add(&mut self, board: &Board, chance: f64) {
        self.boards.push((*board, chance));
    }

    /// Adds what a board of `attacker` has become.
    pub fn merge(&mut self, attacker: ArmyId, board: &Board, chance: f64) {
        self.latest.resize(self.latest.len().max(attacker + 1), 0);
        if let Some((_, sum)) = self.boards.get_mut(self.latest[attacker]).filter(|(latest, _)| latest == board) {
            *sum += chance;
        } else {
            self.latest[attacker] = self.boards.len();
            self.add(board, chance);
        }
    }

    pub fn hand_over(&mut self, take: &mut EndTaker, budget: &mut WorkBudget) -> Result<(), Unsolved> {
        self.boards.iter().try_for_each(|(board, chance)| take(board, *chance, budget))?;
        self.boards.clear();
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.boards.capacity() * size_of::<(Board, f64)>()
    }
}
