//! Swordcraft: Blood & Gold, a battle LARP.
//!
//! A [`scenario`] is [`muster`]ed once, then fought as a [`battle`] any number of times. A batch keeps a
//! [`tally`]; a watched battle keeps a [`recording`].

pub mod battle;
pub mod crowd;
pub mod doctrine;
pub mod estimates;
pub mod ground;
pub mod ids;
pub mod kit;
pub mod muster;
pub mod ranks;
pub mod recording;
pub mod report;
pub mod rules;
pub mod scenario;
pub mod side;
pub mod squads;
pub mod tally;
pub mod words;
