//! Axis & Allies, the board game.
//!
//! [`rules`] defines what a round does, and [`plan`] which battle follows which. [`sampled`] fights battles with dice,
//! and [`exact`] computes their probabilities. Both record their results in a [`distribution`]. A [`turn`] is one
//! plan or several, which are independent.

pub mod advice;
pub mod allies;
pub mod bomb;
pub mod cargo;
pub mod check;
mod check_turn;
pub mod distribution;
pub mod edition;
pub mod ending;
pub mod exact;
pub mod force;
mod game;
pub mod handfuls;
pub mod house;
mod journal;
mod luck;
mod names;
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
pub mod turn;
mod turn_dice;
pub mod units;
mod volley;
pub mod words;
