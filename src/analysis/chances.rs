//! The first side's probability of winning over the course of one battle. It is estimated by resuming the battle many
//! times from each of several moments.

use tiny_sort::stable::sort_by;

use super::compare::VariantSet;
use crate::{
    batch::{Batch, Estimate, Measure, Scores, StoppingRule, USUAL_WORK},
    catalog::Checked,
    game::{Resumed, TurningPoint},
};

/// The possible spacings of the moments, in seconds. The first that gives few enough moments is used.
const SPACINGS: [u32; 7] = [5, 10, 15, 20, 30, 60, 240];
/// The most moments in a curve, unless even the widest spacing gives more.
const MAX_MOMENTS: u32 = 16;
/// With no number of runs given, each moment is fought on until its chance is known to 7 points.
const USUAL_RULE: StoppingRule = StoppingRule { precision: 0.07, most_work: 6 * USUAL_WORK };
/// It is fought on no more than this many times.
const MOST_RUNS: u32 = 200;
const MAX_TURNING_POINTS: usize = 3;
/// The smallest change in probability that counts as a turning point, however significant a smaller one is.
const MIN_TURNING_CHANGE: f64 = 0.1;

/// The moments of one battle at which the probability of winning is estimated.
pub struct ChanceCurve {
    /// Seconds from the start. The battle's end is not included.
    moments: Vec<f32>,
    /// When the battle ended, in seconds, and whether the first side won.
    ending: (f32, bool),
}

#[derive(Debug, Clone, Copy)]
pub struct ChancePoint {
    pub seconds: f32,
    /// At the battle's end it is exactly 1 or 0.
    pub chance: Estimate,
}

impl ChanceCurve {
    pub fn of_a_battle(seconds: f32, is_won: bool) -> Self {
        let step = SPACINGS
            .into_iter()
            .find(|&step| seconds <= (step * MAX_MOMENTS) as f32)
            .unwrap_or(SPACINGS[SPACINGS.len() - 1]);
        let moments = (0..).map(|count| (count * step) as f32).take_while(|&moment| moment < seconds).collect();
        Self { moments, ending: (seconds, is_won) }
    }

    /// The runs to fight on from each moment.
    pub fn batch(seed: u32, runs: Option<u32>) -> Batch {
        Batch { until: runs.is_none().then_some(USUAL_RULE), ..Batch::new(seed, 0, runs.unwrap_or(MOST_RUNS)) }
    }

    /// One variant for each moment, which resumes run number `run` from there.
    pub fn variant_set<G: Resumed>(&self, scenario: &Checked<G>, run: u32) -> VariantSet {
        let scenarios = self.moments.iter().map(|&seconds| scenario.resumed(run, seconds).erased()).collect();
        VariantSet::new(scenarios, Measure::Outcome(0), Vec::new())
    }

    /// The curve's points, including the battle's end. Empty until a run has finished.
    pub fn readings(&self, scores: &Scores) -> Vec<ChancePoint> {
        let chances = (0..scores.variants.len()).map(|variant| scores.measured(variant).chance);
        let end = (scores.runs > 0).then_some((self.ending.0, Estimate::exactly(u8::from(self.ending.1).into())));
        let points = self.moments.iter().copied().zip(chances).chain(end);
        points.map(|(seconds, chance)| ChancePoint { seconds, chance }).collect()
    }
}

impl ChancePoint {
    pub fn is_the_end(self) -> bool {
        self.chance.low == self.chance.high
    }
}

/// The largest statistically significant changes between consecutive points, in order of time.
pub fn turning_points(readings: &[ChancePoint]) -> Vec<TurningPoint> {
    let size = |[from, to]: &[ChancePoint; 2]| (to.chance.p - from.chance.p).abs();
    let is_clear = |turn @ [from, to]: &[ChancePoint; 2]| {
        size(turn) >= MIN_TURNING_CHANGE && (to.is_the_end() || from.chance.clearly_differs(to.chance, readings.len()))
    };
    let mut turns: Vec<_> = readings.windows(2).map(|pair| [pair[0], pair[1]]).filter(is_clear).collect();
    sort_by(&mut turns, |a, b| size(b).total_cmp(&size(a)));
    turns.truncate(MAX_TURNING_POINTS);
    sort_by(&mut turns, |a, b| a[0].seconds.total_cmp(&b[0].seconds));
    let turn = |ends: [ChancePoint; 2]| TurningPoint {
        seconds: ends.map(|end| end.seconds),
        chances: ends.map(|end| end.chance.p as f32),
    };
    turns.into_iter().map(turn).collect()
}
