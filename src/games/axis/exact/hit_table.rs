//! A distribution of hits, laid out so that the solver can read it without searching or summing.

use std::ops::Range;

use super::block::{BLOCK, Block};

/// A table knows its likely counts for each floor from 1 down to 2⁻⁶³, which is below any probability that it holds.
const HALVINGS: usize = 64;
/// The zeros at each end of [`HitTable::exactly`], which let a block hang over the end.
const PADDING: usize = BLOCK - 1;

pub struct HitTable {
    least: usize,
    /// The probability of each count from `least` up, between two paddings.
    exactly: Vec<f64>,
    /// The probability of each count or more, from `least` up.
    at_least: Vec<f64>,
    /// At index `i`, the counts that are likelier than 2⁻ⁱ.
    likely: [Range<u16>; HALVINGS],
}

impl HitTable {
    /// `chances[i]` is the probability of `least + i` hits.
    pub fn new(least: usize, chances: Vec<f64>) -> Self {
        let mut likely: [_; HALVINGS] = std::array::from_fn(|_| least as u16..least as u16);
        let (mut kept, mut floor) = (0..chances.len(), 1.0 / (1_u64 << 63) as f64);
        for counts in likely.iter_mut().rev() {
            while !kept.is_empty() && chances[kept.start] <= floor {
                kept.start += 1;
            }
            if kept.is_empty() {
                break;
            }
            while chances[kept.end - 1] <= floor {
                kept.end -= 1;
            }
            *counts = (least + kept.start) as u16..(least + kept.end) as u16;
            floor *= 2.0;
        }
        let mut exactly = vec![0.0; chances.len() + 2 * PADDING];
        exactly[PADDING..][..chances.len()].copy_from_slice(&chances);
        let mut at_least = chances;
        (1..at_least.len()).rev().for_each(|place| at_least[place - 1] += at_least[place]);
        Self { least, exactly, at_least, likely }
    }

    /// The counts whose share of `chance` is above `floor`, and any others above half of it that the table cannot tell
    /// from them.
    #[inline]
    pub fn likely(&self, chance: f64, floor: f64) -> Range<usize> {
        // The exponent is the top of a float's bits, so this is the base-2 logarithm of the ratio, rounded up.
        const FRACTION: u32 = f64::MANTISSA_DIGITS - 1;
        let halvings = (chance.to_bits() as i64 - (floor.to_bits() as i64 - (1 << FRACTION) + 1)) >> FRACTION;
        let counts = &self.likely[halvings.clamp(0, HALVINGS as i64 - 1) as usize];
        counts.start.into()..counts.end.into()
    }

    /// The [likely](Self::likely) counts, and a list that begins with their probabilities.
    #[inline]
    pub fn likely_chances(&self, chance: f64, floor: f64) -> (Range<usize>, &[f64]) {
        let counts = self.likely(chance, floor);
        (counts.clone(), &self.exactly[PADDING + counts.start - self.least..])
    }

    pub fn exactly(&self, count: usize) -> f64 {
        self.exactly[PADDING + count - self.least]
    }

    pub fn chance_of_none(&self) -> f64 {
        if self.least == 0 { self.exactly(0) } else { 0.0 }
    }

    #[inline]
    pub fn at_least(&self, count: usize) -> f64 {
        self.at_least[count.saturating_sub(self.least)]
    }

    /// The probabilities of consecutive counts, with that of `count` at `place`.
    #[inline]
    pub fn block(&self, count: usize, place: usize) -> Block {
        // A narrow index cannot overflow, which spares a check.
        let first = (PADDING + count - self.least - place) as u32 as usize;
        self.exactly[first..first + BLOCK].try_into().expect("it is a block long")
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + 2 * size_of_val(&self.exactly[..])
    }
}
