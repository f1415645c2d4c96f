//! Who wins, how likely, and what should I change? A battle simulator for Swordcraft.
//!
//! The library's way in is scenario text, the same that the command line and the app read:
//!
//! ```
//! let scenario: skirmish::Scenario = "
//!     gold squad 12 sword and shield, half armour
//!     blue squad 8 two-hander
//!     runs 50
//! "
//! .parse()?;
//! let odds = scenario.with("blue doctrine charge")?.odds();
//! let gold = odds.sampled.and_then(|sampled| sampled.chance("gold")).expect("gold is an outcome");
//! assert!(gold.low > 0.5);
//! # Ok::<(), skirmish::Problems>(())
//! ```

#![warn(missing_docs)]
// Much of a recording is read only by the window. The build with `gui` is the one that finds dead code.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

#[cfg(feature = "gui")]
mod app;
mod batch;
mod catalog;
mod cli;
mod dice;
mod swordcraft;
mod text;

pub use batch::{Chance, Sampled};
pub use catalog::{Odds, Scenario};
pub use cli::run_command_line;
pub use swordcraft::report::{Breakdown, Performance};
pub use text::{Problem, Problems};
