//! Fighting Fantasy, the gamebooks.
//!
//! [`rules`] is the one statement of what a round does. [`sampled`] rolls dice through it, and [`exact`] sums
//! over it.

pub mod advice;
pub mod chart;
pub mod exact;
mod game;
mod length;
mod positions;
pub mod report;
pub mod route;
pub mod rules;
pub mod sampled;
pub mod scenario;
pub mod strategy;
pub mod tally;
#[cfg(test)]
mod tests;
pub mod words;

// The game's everyday names, which its modules take with `*`.
use self::{positions::*, route::*, rules::*, sampled::*, scenario::*};
