//! Swordcraft's part in `fit`: which estimates are fitted to a log of real bouts, and how a run is compared with one.

use super::{
    deployment::Deployment,
    model::{Assumption, Estimate, Side, Stream, TICKS_PER_SECOND, draws},
};
use crate::{
    batch::{Measure, Observation},
    dice::RunId,
    game::{Fitted, FittedEstimate},
};

/// The estimates that a log can tell apart. They affect, in turn, how long a bout lasts, whether shields win it, and
/// how lopsided it is. Accuracy, guard and swing time have much the same effect as wait time, so they are not fitted.
const FITTED: [Assumption; 3] = [Assumption::WaitTime, Assumption::CoveredBlock, Assumption::FormSpread];

impl Fitted for Deployment {
    const FITTED_ESTIMATES: &'static [FittedEstimate] = &[
        FittedEstimate { name: "wait time", range: [1.0, 40.0], sign: "", places: 1, is_proportional: true },
        FittedEstimate { name: "covered block", range: [20.0, 90.0], sign: "%", places: 0, is_proportional: false },
        FittedEstimate { name: "form spread", range: [0.0, 0.8], sign: "", places: 2, is_proportional: false },
    ];

    fn fitted_values(&self, run: RunId) -> Vec<f64> {
        let (draws, assumptions) = (draws(Stream::Estimates.dice(run)), &self.scenario.assumptions);
        FITTED.map(Estimate::Assumable).map(|estimate| assumptions.guess(estimate).at(draws[estimate]).into()).into()
    }

    fn duration_and_survivors(run: &Observation) -> (f64, f64) {
        let [ticks, gold, blue] = [0, 1, 2].map(|place| f64::from(run.value(Measure::Mean(place))));
        (ticks / f64::from(TICKS_PER_SECOND), [gold, blue, gold.max(blue)][run.outcome])
    }

    fn most_survivors(&self, outcome: usize) -> u32 {
        let most = |side: Side| self.scenario.armies[side].most_fielded();
        Side::BOTH.get(outcome).map_or(most(Side::Gold).max(most(Side::Blue)), |&side| most(side))
    }
}
