//! Axis & Allies, the board game.
//!
//! [`rules`] is the one statement of what a round does, and [`plan`] of which battle follows which. [`sampled`] rolls
//! dice through them, and [`exact`] sums over them. Both write their results in a [`distribution`].

pub mod advice;
pub mod allies;
pub mod cargo;
mod check;
pub mod distribution;
pub mod edition;
pub mod ending;
pub mod exact;
pub mod force;
mod game;
pub mod handfuls;
mod journal;
mod opening;
pub mod order;
pub mod place;
pub mod plan;
mod raid;
pub mod report;
mod retreat;
mod round;
pub mod rules;
pub mod sampled;
pub mod scenario;
pub mod set_aside;
mod smartest;
mod tactics;
#[cfg(test)]
mod tests;
pub mod tracker;
pub mod units;
mod volley;
pub mod words;

// The game's everyday names, which its modules take with `*`.
use self::{
    allies::*, cargo::*, distribution::*, edition::*, ending::*, force::*, journal::*, opening::*, order::*, plan::*,
    raid::*, retreat::*, rules::*, scenario::*, units::*, volley::*,
};
