//! Who wins, how likely, and what should I change? A battle simulator for Swordcraft, Axis & Allies and
//! Fighting Fantasy.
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
//! let gold = odds.estimate.and_then(|estimate| estimate.chance("gold")).expect("gold is an outcome");
//! assert!(gold.low > 0.5);
//! # Ok::<(), skirmish::Problems>(())
//! ```
//!
//! A gamebook fight also has an exact answer:
//!
//! ```
//! let scenario: skirmish::Scenario = "hero 9/18/9; enemy 10/10; strategy optimal".parse()?;
//! let hero = scenario.odds().exact.and_then(|exact| exact.chance("hero")).expect("a duel is small enough to solve");
//! assert!((hero - 0.794).abs() < 0.001);
//! # Ok::<(), skirmish::Problems>(())
//! ```
//!
//! So has a board-game battle:
//!
//! ```
//! let scenario: skirmish::Scenario = "attacker 7 infantry, 2 artillery; defender 8 infantry, 1 artillery".parse()?;
//! let captures = scenario.odds().exact.and_then(|exact| exact.chance("captures")).expect("it is small enough to solve");
//! assert!((captures - 0.3062).abs() < 0.0001);
//! # Ok::<(), skirmish::Problems>(())
//! ```

#![warn(missing_docs)]
// Much of a recording is read only by the window, and much of a report only by the command line. The native build
// with `gui` has both, and is the one that finds dead code.
#![cfg_attr(any(not(feature = "gui"), target_family = "wasm"), allow(dead_code, unused_imports))]

mod analysis;
#[cfg(feature = "gui")]
mod app;
mod batch;
mod catalog;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod dice;
#[cfg(any(test, feature = "gui", target_family = "wasm"))]
mod forms;
mod game;
mod games;
mod report;
mod session;
mod text;
#[cfg(all(target_family = "wasm", not(feature = "gui")))]
mod web;

/// For this repository's benchmarks only, and outside its promise of a stable interface.
#[cfg(all(feature = "gui", not(target_family = "wasm")))]
#[doc(hidden)]
pub use app::Rig as AppRig;
pub use batch::{Chance, Estimate, Estimated, Exact, Sampled};
pub use catalog::Scenario;
#[cfg(not(target_family = "wasm"))]
pub use cli::run_command_line;
pub use report::{Breakdown, Odds, Performance};
pub use text::{Problem, Problems};

/// Property tests draw the same cases every time, so that a pass or a failure can be repeated.
/// `PROPTEST_CASES` raises their number for a longer hunt.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    let usual = proptest::test_runner::Config::default();
    proptest::test_runner::Config {
        cases: cases.max(usual.cases),
        max_global_rejects: u32::MAX,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..usual
    }
}
