//! The solver handles probabilities a few at a time. Loops of a fixed length compile to a few vector instructions,
//! where short loops of varying length spend their time on mispredicted branches.

/// How many armies with consecutive ids are handled as one.
pub const BLOCK: usize = 4;
/// A number for each of the armies from a multiple of [`BLOCK`] up.
pub type Block = [f64; BLOCK];

#[inline]
pub fn add_scaled(sums: &mut [f64], weight: f64, shares: &[f64]) {
    sums.iter_mut().zip(shares).for_each(|(sum, share)| *sum += weight * share);
}
