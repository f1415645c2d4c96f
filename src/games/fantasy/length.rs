//! How many runs a route can be given in good time. Exchanges are counted and not timed, so it is the same everywhere.

use std::sync::Arc;

use super::*;
use crate::{
    game::Solved,
    text::{counted, grouped},
};

/// The exchanges that a batch may have if its runs are not given: about a second's worth, where no two are alike.
const USUAL_BATCH: u32 = 6_000_000;
/// Any longer, and that batch would have too few runs to say anything.
const LONGEST_RUN: u32 = 150_000;

impl Route {
    /// The exchanges in a run, or `None` if they are too many. Luck runs out, so they are also tried with none.
    fn length(&self) -> Option<u32> {
        *self.length.get_or_init(|| {
            let route = Arc::new(self.clone());
            let under =
                |strategy: LuckStrategy| strategy.expedition(&route, &Solved::NotTried).usual_length(LONGEST_RUN);
            Some(under(LuckStrategy::Never)?.max(under(self.scenario.strategy)?))
        })
    }

    /// As many of the default runs as there is time for.
    pub fn usual_runs(&self) -> u32 {
        self.length().map_or(0, |length| (USUAL_BATCH / length.max(1)).min(DEFAULT_RUNS))
    }

    pub fn why_no_dice(&self) -> Option<String> {
        let cure = "lower a Stamina, or let one side do more harm";
        let why = || {
            format!("one run takes over {} exchanges, which is too long to roll; {cure}", grouped(LONGEST_RUN.into()))
        };
        self.length().is_none().then(why)
    }

    /// Why there are fewer runs than usual, if there are.
    pub fn why_few_runs(&self) -> Option<String> {
        let length = self.length().filter(|_| self.scenario.header.runs.is_none() && self.usual_runs() < DEFAULT_RUNS);
        let (runs, cure) = (counted(self.usual_runs(), "run"), "set \"runs\" to wait for more");
        let why = |length| {
            format!("a run takes about {} exchanges, so the dice stop at {runs}; {cure}", grouped(u64::from(length)))
        };
        length.map(why).or_else(|| self.why_no_dice())
    }
}
