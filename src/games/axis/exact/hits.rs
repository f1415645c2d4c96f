//! Probability distributions of the number of hits that dice score.

use bevy::utils::HashMap;

use super::{NEGLIGIBLE, block::add_scaled};
use crate::games::axis::volley::{DicePool, Die};

/// A distribution of hits: `chances[i]` is the probability of `least + i` hits.
#[derive(Debug, Clone)]
pub struct HitChances {
    pub least: usize,
    pub chances: Vec<f64>,
}

impl HitChances {
    pub fn iter(&self) -> impl Iterator<Item = (u16, f64)> {
        (self.least as u16..).zip(self.chances.iter().copied())
    }

    /// The binomial distribution, computed outwards from the mode because the chance of no hits from a thousand dice
    /// underflows.
    fn binomial(die: Die, dice: u16) -> Self {
        let (dice, odds) =
            (usize::from(dice), f64::from(die.chance_in_36ths()) / f64::from(36 - die.chance_in_36ths()));
        let rise = |hits: usize| odds * (dice - hits) as f64 / (hits + 1) as f64;
        let (mode, mut chances) = (dice * usize::from(die.chance_in_36ths()) / 36, vec![1.0; dice + 1]);
        (mode..dice).for_each(|hits| chances[hits + 1] = (chances[hits] * rise(hits)).max(1e-99));
        (0..mode).rev().for_each(|hits| chances[hits] = (chances[hits + 1] / rise(hits)).max(1e-99));
        let total: f64 = chances.iter().sum();
        chances.iter_mut().for_each(|chance| *chance /= total);
        Self { least: 0, chances }.trimmed()
    }

    /// The distribution of the sum of two independent counts: their convolution.
    fn plus(&self, other: Self) -> Self {
        if self.chances.len() == 1 {
            return Self { least: self.least + other.least, ..other };
        }
        let mut chances = vec![0.0; self.chances.len() + other.chances.len() - 1];
        for (hits, chance) in self.chances.iter().enumerate() {
            add_scaled(&mut chances[hits..], *chance, &other.chances);
        }
        Self { least: self.least + other.least, chances }.trimmed()
    }

    /// The distribution without its two tails of negligible probabilities.
    fn trimmed(mut self) -> Self {
        let is_likely = |&chance: &f64| chance > NEGLIGIBLE;
        self.chances.truncate(self.chances.iter().rposition(is_likely).map_or(0, |last| last + 1));
        self.least += self.chances.drain(..self.chances.iter().position(is_likely).unwrap_or(0)).len();
        self
    }
}

/// Caches the hit distributions of partial pools. Successive armies differ by few dice, so most of each pool is reused.
#[derive(Default)]
pub struct HitChanceCache(HashMap<DicePool, HitChances>);

impl HitChanceCache {
    pub fn chances(&mut self, pool: DicePool, is_low_luck: bool) -> HitChances {
        let (certain, pool) = if is_low_luck { pool.low_luck() } else { (0, pool) };
        let mut hits = self.compute(pool);
        hits.least += usize::from(certain);
        hits
    }

    pub fn compute(&mut self, pool: DicePool) -> HitChances {
        let Some((die, dice)) = pool.dice().next() else { return HitChances { least: 0, chances: vec![1.0] } };
        let rest = pool.without(die);
        if !self.0.contains_key(&rest) {
            let chances = self.compute(rest);
            self.0.insert(rest, chances);
        }
        self.0[&rest].plus(HitChances::binomial(die, dice))
    }
}
