//! Solves a bombing raid exactly, one step at a time: the air battle, the flak, then the bombs.

use std::collections::BTreeMap;

use super::{NEGLIGIBLE, STEPS_PER_ENDING, Unsolved, WorkBudget, hits::HitChanceCache};
use crate::games::axis::{
    bomb::RaidTarget,
    distribution::OutcomeDistribution,
    ending::Ending,
    force::{Force, PieceSet},
    plan::Plan,
    raid::bombers,
    rules::{Army, Board, Wave},
    units::Side,
};

/// The budget steps charged for one transition between boards.
const STEPS_PER_BOARD: usize = 300;
/// The memory charged for each board, including the map's spare capacity.
const BYTES_PER_BOARD: usize = 300;

/// The raiders and the interceptors, with the chance of each pair.
type Boards = BTreeMap<[Force; 2], f64>;

pub fn solve(plan: &Plan, target: RaidTarget, budget: &mut WorkBudget) -> Result<OutcomeDistribution, Unsolved> {
    let (wave, fight, mut pools) = (&plan.waves[0], plan.first(), HitChanceCache::default());
    let start = plan.board(fight);
    let mut boards = Boards::from([(start.into_array().map(|army| army.fighting), 1.0)]);
    for side in Side::BOTH {
        let hits = pools.chances(wave.air_battle_dice(side.enemy(), &start), wave.is_low_luck);
        boards = after(boards, budget, |board| {
            let lose = |(hits, chance)| {
                let mut board = board;
                wave.lose_planes(side, &mut board, hits);
                (board, chance)
            };
            hits.iter().map(lose).collect()
        })?;
    }
    for bomber in PieceSet::BOMBERS.iter() {
        boards = after(boards, budget, |board| {
            let lose = |(hits, chance)| {
                let mut board = board;
                board[Side::Attacker].fighting[bomber] -= hits;
                (board, chance)
            };
            let flak = wave.flak(board[Side::Attacker].fighting[bomber]);
            pools.chances(flak, wave.is_low_luck).iter().map(lose).collect()
        })?;
    }

    let (mut distribution, before) = (OutcomeDistribution::default(), Ending::before_any_wave(plan));
    let mut damages = BTreeMap::new();
    for (forces, reached) in boards {
        let board = Board::from_array(forces.map(Army::new));
        let ending = before.then(plan, fight, &board);
        let chances = damages.entry(bombers(&board)).or_insert_with_key(|bombers| damage(wave, target, bombers));
        for (damage, chance) in (0..).zip(chances.iter()).filter(|&(_, &chance)| chance > 0.0) {
            budget.spend(STEPS_PER_ENDING)?;
            distribution.enter(plan, fight, &before, &Ending { damage, ..ending }, reached * chance);
            distribution.enter_rounds(reached * chance);
        }
    }
    Ok(distribution)
}

/// Advances the distribution `boards` by one step. `step` returns a board's successors with their probabilities.
fn after(
    boards: Boards,
    budget: &mut WorkBudget,
    mut step: impl FnMut(Board) -> Vec<(Board, f64)>,
) -> Result<Boards, Unsolved> {
    let (mut after, before) = (Boards::new(), boards.len());
    for (forces, reached) in boards {
        for (board, chance) in step(Board::from_array(forces.map(Army::new))) {
            budget.spend(STEPS_PER_BOARD)?;
            if reached * chance > NEGLIGIBLE {
                *after.entry(board.into_array().map(|army| army.fighting)).or_default() += reached * chance;
            }
        }
        budget.allow((before + after.len()) * BYTES_PER_BOARD)?;
    }
    Ok(after)
}

/// The probability of each total of damage, indexed from 0.
fn damage(wave: &Wave, target: RaidTarget, bombers: &Force) -> Vec<f64> {
    let mut chances = vec![1.0];
    // Every bomb does at least 1 damage, so bombs beyond the target's `room` add nothing.
    let bombs = bombers.iter().flat_map(|(bomber, count)| vec![wave.bomb(bomber); count.min(target.room).into()]);
    for bomb in bombs {
        let before = std::mem::replace(&mut chances, vec![0.0; usize::from(target.room) + 1]);
        for (damage, chance) in (0..).zip(before) {
            for face in 1..=6 {
                chances[usize::from(target.after(damage, bomb, face))] +=
                    chance * f64::from(bomb.chance_in_36ths(face)) / 36.0;
            }
        }
    }
    chances
}
