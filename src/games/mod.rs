//! The games, which do not know each other. Each has a `game.rs` that says how it does what [`crate::game`] asks.

pub mod axis;
pub mod fantasy;
pub mod swordcraft;
