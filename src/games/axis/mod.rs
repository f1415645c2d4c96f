//! Axis & Allies 1940, the board game.
//!
//! [`rules`] is the one statement of what a round does. [`sampled`] rolls dice through it, and [`exact`] sums
//! over it. Both write their results in a [`distribution`].

pub mod advice;
pub mod distribution;
pub mod exact;
pub mod force;
mod game;
pub mod handfuls;
mod journal;
pub mod order;
pub mod plan;
pub mod report;
pub mod rules;
pub mod sampled;
pub mod scenario;
#[cfg(test)]
mod tests;
pub mod units;
mod volley;
pub mod words;

// The game's everyday names, which its modules take with `*`.
use self::{distribution::*, force::*, journal::*, order::*, plan::Plan, rules::*, scenario::*, units::*, volley::*};
