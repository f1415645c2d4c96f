//! Fighting one scenario many times, for any game.

mod runner;
mod statistics;

pub use runner::{Batch, Game, Progress, Tally};
pub use statistics::{Chance, Sampled};
