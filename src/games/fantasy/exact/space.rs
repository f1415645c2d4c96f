//! Numbers a fight's states so that anything that happens leads to a lower number.
//!
//! The one exception is a round in which nothing happens. That comes back to where it began, and all its states
//! differ only in whose turn it is, which is the last digit.

use std::ops::RangeInclusive;

use crate::games::fantasy::{rules::*, scenario::Enemy};

#[derive(Debug, Clone, Copy)]
pub struct Space {
    least_luck: u32,
    /// How many values each digit takes, from the most significant.
    radices: [u64; 8],
    /// What one of each digit is worth.
    place_values: [u64; 8],
}

impl Space {
    pub fn new(fight: &Fight, most_stamina: u32, luck: RangeInclusive<u32>) -> Self {
        let most = |of: fn(&Enemy) -> u32| u64::from(fight.foes.iter().map(|foe| of(&foe.enemy)).max().unwrap_or(0));
        let foes = fight.foes.len() as u64;
        let radices = [
            u64::from(luck.end() - luck.start() + 1),
            most_stamina.into(),
            foes,
            most(|enemy| enemy.stamina) + 1,
            most(|enemy| enemy.falls_on_hits.unwrap_or(1)),
            fight.hit_counts,
            u64::from(fight.counted_rounds) + 1,
            foes + most(|enemy| enemy.escape_after_rounds.is_some().into()),
        ];
        let place_values = std::array::from_fn(|digit| {
            radices[digit + 1..].iter().fold(1, |all: u64, &radix| all.saturating_mul(radix))
        });
        Self { least_luck: *luck.start(), radices, place_values }
    }

    pub fn size(&self) -> u128 {
        self.radices.iter().fold(1, |size: u128, &radix| size.saturating_mul(radix.into()))
    }

    /// The highest Stamina and Luck in it.
    pub fn most(&self) -> (u32, u32) {
        (self.radices[1] as u32, self.least_luck + self.radices[0] as u32 - 1)
    }

    #[inline(always)]
    pub fn index(&self, state: &State) -> usize {
        let left = |digit: usize, done: u32| self.radices[digit] - 1 - u64::from(done);
        let digits = [
            u64::from(state.luck - self.least_luck),
            u64::from(state.stamina - 1),
            left(2, state.target),
            state.target_stamina.into(),
            left(4, state.target_wounds),
            state.hits,
            left(6, state.rounds),
            left(7, state.turn),
        ];
        digits.iter().zip(self.place_values).map(|(digit, value)| digit * value).sum::<u64>() as usize
    }

    /// Only for a space that is small enough to solve, and so fits 32 bits.
    #[inline]
    pub fn state(&self, index: usize) -> State {
        let (mut digits, mut rest) = ([0; 8], index as u32);
        for (digit, radix) in digits.iter_mut().zip(self.radices).rev().filter(|&(_, radix)| radix > 1) {
            (rest, *digit) = (rest / radix as u32, rest % radix as u32);
        }
        let done = |digit: usize| self.radices[digit] as u32 - 1 - digits[digit];
        State {
            luck: digits[0] + self.least_luck,
            stamina: digits[1] + 1,
            target: done(2),
            target_stamina: digits[3],
            target_wounds: done(4),
            hits: digits[5].into(),
            rounds: done(6),
            turn: done(7),
        }
    }
}
