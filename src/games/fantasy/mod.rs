//! Combat in the Fighting Fantasy gamebooks.
//!
//! [`rules`] alone defines what a move does. [`sampled`] plays the rules with dice, [`exact`] computes their
//! probabilities, and [`adventure`] takes its moves from the person reading the book.

pub mod adventure;
pub mod advice;
pub mod chart;
pub mod choices;
pub mod exact;
mod game;
pub mod journal;
mod length;
mod positions;
mod reach;
pub mod replay;
pub mod report;
pub mod rolls;
pub mod route;
pub mod rules;
pub mod sampled;
pub mod scenario;
pub mod starting;
pub mod strategy;
pub mod tally;
#[cfg(test)]
mod tests;
pub mod words;
