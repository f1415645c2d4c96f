//! The boards that a wave's first round may begin from.

use super::hits::HitChanceCache;
use crate::games::axis::{
    force::Force,
    rules::{Board, Wave, is_contested},
};

/// Each board that opening fire may leave, with whether a round follows and the board's probability.
pub fn openings(wave: &Wave, defenders: Force) -> impl Iterator<Item = (Board, bool, f64)> {
    let (start, mut pools) = (wave.board(defenders), HitChanceCache::default());
    let mut boards = vec![(start, 1.0)];
    for salvo in wave.salvos(&start) {
        let chances = pools.chances(salvo.pool, wave.is_low_luck);
        for (before, reached) in std::mem::take(&mut boards) {
            for (hits, chance) in chances.iter() {
                let mut after = before;
                wave.apply_salvo(&mut after, salvo, hits);
                match boards.iter_mut().find(|(known, _)| *known == after) {
                    Some((_, sum)) => *sum += reached * chance,
                    None => boards.push((after, reached * chance)),
                }
            }
        }
    }
    boards.into_iter().map(|(mut board, chance)| {
        let goes_on = is_contested(&board);
        if goes_on && !wave.mop_up(&mut board) {
            wave.submerge(&mut board);
        }
        (board, goes_on, chance)
    })
}
