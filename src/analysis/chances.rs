//! The first side's chance through one battle: from each of some moments, it is fought on many times.

use super::compare::VariantSet;
use crate::{
    batch::{Measure, Scores, Wins},
    catalog::Checked,
    game::{Resumed, Turn},
};

/// The moments are a round number of seconds apart, and no more than so many.
const STEPS: [u32; 7] = [5, 10, 15, 20, 30, 60, 240];
const MOST_MOMENTS: u32 = 16;
const MOST_TURNS: usize = 3;
/// A move of under this is no turning point, however sure.
const LEAST_TURN: f64 = 0.1;

pub struct Curve {
    /// In seconds. The battle's end is not among them.
    moments: Vec<f32>,
    /// When it ended, and whether the first side won.
    ending: (f32, bool),
}

/// With no runs it is the battle's end, and its `won` is 1 or 0.
#[derive(Debug, Clone, Copy)]
pub struct Reading {
    pub seconds: f32,
    pub wins: Wins,
}

impl Curve {
    pub fn of_a_battle(seconds: f32, is_won: bool) -> Self {
        let step =
            STEPS.into_iter().find(|&step| seconds <= (step * MOST_MOMENTS) as f32).unwrap_or(STEPS[STEPS.len() - 1]);
        let moments = (0..).map(|count| (count * step) as f32).take_while(|&moment| moment < seconds).collect();
        Self { moments, ending: (seconds, is_won) }
    }

    pub fn variant_set<G: Resumed>(&self, scenario: &Checked<G>, run: u32) -> VariantSet {
        let scenarios = self.moments.iter().map(|&seconds| scenario.resumed(run, seconds).erased()).collect();
        VariantSet::new(scenarios, Measure::Outcome(0), Vec::new())
    }

    /// There are none until a run has been fought.
    pub fn readings(&self, scores: &Scores) -> Vec<Reading> {
        let wins = (0..scores.variants.len()).map(|variant| scores.wins(variant));
        let end = (scores.runs > 0)
            .then_some(Reading { seconds: self.ending.0, wins: Wins { runs: 0, won: self.ending.1.into() } });
        self.moments.iter().zip(wins).map(|(&seconds, wins)| Reading { seconds, wins }).chain(end).collect()
    }
}

impl Reading {
    /// With the ends of its interval.
    pub fn chance(self) -> [f64; 3] {
        let chance = self.wins.chance();
        if self.wins.runs == 0 { [self.wins.won as f64; 3] } else { [chance.p, chance.low, chance.high] }
    }
}

/// The neighbours between which it moved most, and by more than luck would, in order of time.
pub fn turning_points(readings: &[Reading]) -> Vec<Turn> {
    let size = |[from, to]: &[Reading; 2]| (to.chance()[0] - from.chance()[0]).abs();
    let is_clear = |turn @ [from, to]: &[Reading; 2]| {
        size(turn) >= LEAST_TURN && (to.wins.runs == 0 || from.wins.clearly_differs(to.wins, readings.len()))
    };
    let mut turns: Vec<_> = readings.windows(2).map(|pair| [pair[0], pair[1]]).filter(is_clear).collect();
    turns.sort_by(|a, b| size(b).total_cmp(&size(a)));
    turns.truncate(MOST_TURNS);
    turns.sort_by(|a, b| a[0].seconds.total_cmp(&b[0].seconds));
    let turn = |ends: [Reading; 2]| Turn {
        seconds: ends.map(|end| end.seconds),
        chances: ends.map(|end| end.chance()[0] as f32),
    };
    turns.into_iter().map(turn).collect()
}
