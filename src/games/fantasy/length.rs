//! Limits the number of runs of a long route. The limit counts exchanges, not time, so it is the same on every machine.

use std::sync::Arc;

use super::{
    route::Route,
    scenario::{DEFAULT_RUNS, LuckStrategy},
};
use crate::{
    game::Solved,
    text::{counted, grouped},
};

/// The budget of exchanges for a batch with no `runs` given. It takes about a second if none is cached.
const EXCHANGE_BUDGET: u32 = 6_000_000;
/// The most exchanges in one run. With longer runs, the budget would allow too few for a useful estimate.
const MAX_RUN_EXCHANGES: u32 = 150_000;

impl Route {
    /// The mean exchanges per run, or `None` if over the limit. Luck runs out, so `never` is also tried, and the longer
    /// of the two is taken.
    fn length(&self) -> Option<u32> {
        *self.length.get_or_init(|| {
            let route = Arc::new(self.clone());
            let under =
                |strategy: LuckStrategy| strategy.expedition(&route, &Solved::NotTried).usual_length(MAX_RUN_EXCHANGES);
            Some(under(LuckStrategy::Never)?.max(under(self.scenario.strategy)?))
        })
    }

    /// The default number of runs, reduced to fit the budget of exchanges.
    pub fn usual_runs(&self) -> u32 {
        self.length().map_or(0, |length| (EXCHANGE_BUDGET / length.max(1)).min(DEFAULT_RUNS))
    }

    /// Why the route is too long to sample, if it is.
    pub fn why_no_dice(&self) -> Option<String> {
        let fix = "lower a Stamina, or let one side do more harm";
        let why = || {
            format!(
                "one run takes over {} exchanges, which is too long to roll; {fix}",
                grouped(MAX_RUN_EXCHANGES.into())
            )
        };
        self.length().is_none().then(why)
    }

    /// Why there are fewer runs than usual, if there are.
    pub fn why_few_runs(&self) -> Option<String> {
        let length = self.length().filter(|_| self.scenario.header.runs.is_none() && self.usual_runs() < DEFAULT_RUNS);
        let (runs, fix) = (counted(self.usual_runs(), "run"), "set \"runs\" to wait for more");
        let why = |length| {
            format!("a run takes about {} exchanges, so the dice stop at {runs}; {fix}", grouped(u64::from(length)))
        };
        length.map(why).or_else(|| self.why_no_dice())
    }
}
