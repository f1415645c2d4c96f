//! The first side's probability of winning over the course of one battle. It is estimated by resuming the battle many
//! times from each of several moments.

use super::compare::VariantSet;
use crate::{
    batch::{Measure, Scores, Wins},
    catalog::Checked,
    game::{Resumed, TurningPoint},
};

/// The possible spacings of the moments, in seconds. The first that gives few enough moments is used.
const SPACINGS: [u32; 7] = [5, 10, 15, 20, 30, 60, 240];
/// The most moments in a curve, unless even the widest spacing gives more.
const MAX_MOMENTS: u32 = 16;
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

/// One point of the curve. At the battle's end `wins.runs` is 0, and `wins.won` is 1 or 0.
#[derive(Debug, Clone, Copy)]
pub struct ChancePoint {
    pub seconds: f32,
    pub wins: Wins,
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

    /// One variant for each moment, which resumes run number `run` from there.
    pub fn variant_set<G: Resumed>(&self, scenario: &Checked<G>, run: u32) -> VariantSet {
        let scenarios = self.moments.iter().map(|&seconds| scenario.resumed(run, seconds).erased()).collect();
        VariantSet::new(scenarios, Measure::Outcome(0), Vec::new())
    }

    /// The curve's points, including the battle's end. Empty until a run has finished.
    pub fn readings(&self, scores: &Scores) -> Vec<ChancePoint> {
        let wins = (0..scores.variants.len()).map(|variant| scores.wins(variant));
        let end = (scores.runs > 0)
            .then_some(ChancePoint { seconds: self.ending.0, wins: Wins { runs: 0, won: self.ending.1.into() } });
        self.moments.iter().zip(wins).map(|(&seconds, wins)| ChancePoint { seconds, wins }).chain(end).collect()
    }
}

impl ChancePoint {
    /// The probability of winning, and the lower and upper ends of its interval.
    pub fn chance(self) -> [f64; 3] {
        let chance = self.wins.chance();
        if self.wins.runs == 0 { [self.wins.won as f64; 3] } else { [chance.p, chance.low, chance.high] }
    }
}

/// The largest statistically significant changes between consecutive points, in order of time.
pub fn turning_points(readings: &[ChancePoint]) -> Vec<TurningPoint> {
    let size = |[from, to]: &[ChancePoint; 2]| (to.chance()[0] - from.chance()[0]).abs();
    let is_clear = |turn @ [from, to]: &[ChancePoint; 2]| {
        size(turn) >= MIN_TURNING_CHANGE && (to.wins.runs == 0 || from.wins.clearly_differs(to.wins, readings.len()))
    };
    let mut turns: Vec<_> = readings.windows(2).map(|pair| [pair[0], pair[1]]).filter(is_clear).collect();
    turns.sort_by(|a, b| size(b).total_cmp(&size(a)));
    turns.truncate(MAX_TURNING_POINTS);
    turns.sort_by(|a, b| a[0].seconds.total_cmp(&b[0].seconds));
    let turn = |ends: [ChancePoint; 2]| TurningPoint {
        seconds: ends.map(|end| end.seconds),
        chances: ends.map(|end| end.chance()[0] as f32),
    };
    turns.into_iter().map(turn).collect()
}
