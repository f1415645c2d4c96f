//! Each warband's commander, who forms parties and gives them jobs.
//!
//! `stakes` says how each objective stands, `options` finds the best move of each kind, the thinker picks one, and
//! `act` carries it out at the next update, when the word has got round.

mod act;
mod decision;
mod options;
mod stakes;

pub use act::carry_out;
pub use decision::{Commander, CommanderDecision};
pub use options::weigh_moves;
