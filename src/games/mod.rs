//! The games, which do not know each other.

pub mod axis;
pub mod fantasy;
pub mod swordcraft;
