//! Swordcraft: Blood & Gold, a battle LARP.
//!
//! A [`scenario`] becomes a [`deployment`], which the [`sim`] then fights any number of times. A batch of battles is
//! summarised by [`report`]; a watched battle is recorded by [`replay`].

pub mod briefing;
pub mod card;
pub mod deployment;
mod fitting;
mod game;
pub mod model;
pub mod order_edits;
mod planning;
pub mod replay;
pub mod report;
pub mod roster;
pub mod scenario;
pub mod sim;
pub mod terrain;
pub mod troop_edits;
