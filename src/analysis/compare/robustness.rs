//! Whether a comparison's winner survives other guesses for the game's estimates.

use super::{Comparison, Standings, VariantSet, Verdict, standings::extent};
use crate::{
    batch::{Batch, Confidence, Estimate, RISK, Scores},
    catalog::{Scenario, with_game},
    game::Game,
    text::Problems,
};

/// How far each estimate is moved, in percentage points.
pub const SHIFT: f32 = 10.0;

/// The winner and its rivals, to be fought again under each moved estimate.
#[derive(Debug, Clone)]
pub struct Robustness {
    pub winner: usize,
    /// The baseline if that did not win, and the best of the rest. The winner's lead is over the first of them.
    pub rivals: Vec<usize>,
    /// The lead under the estimates as they stand.
    pub usual_lead: f64,
    pub variant_set: VariantSet,
    pub batch: Batch,
}

/// One estimate, moved down and up.
#[derive(Debug, Clone, Copy)]
pub struct Shaken {
    pub assumption: &'static str,
    pub trials: [Trial; 2],
}

#[derive(Debug, Clone, Copy)]
pub struct Trial {
    /// The estimate's value, in percent.
    pub value: f32,
    pub lead: Estimate,
    /// Against the rival that it fares worst against, and which that is.
    pub standing: Verdict,
    pub rival: usize,
}

impl Robustness {
    /// The ends of a plot of the winner's leads.
    pub fn extent(&self, shaken: &[Shaken]) -> [f64; 2] {
        extent(shaken.iter().flat_map(|of| of.trials.map(|trial| trial.lead.p)).chain([self.usual_lead]))
    }
}

impl Shaken {
    /// The winner's worst verdict in any rerun. `None` if there were none.
    pub fn standing(all: &[Self]) -> Option<Verdict> {
        let occurs = |verdict: &Verdict| all.iter().flat_map(|of| of.trials).any(|trial| trial.standing == *verdict);
        [Verdict::Worse, Verdict::TooClose, Verdict::Better].into_iter().find(occurs)
    }

    pub fn swing(&self) -> f64 {
        (self.trials[0].lead.p - self.trials[1].lead.p).abs()
    }
}

impl Comparison {
    pub fn check_can_be_shaken(&self) -> Result<(), Problems> {
        match (estimates(self.baseline()).is_empty(), &self.variants.matrix) {
            (false, None) => Ok(()),
            (false, _) => {
                Err(Problems::only("a matrix has no one winner to test; vary one setting, or leave out --robust"))
            }
            _ => Err(Problems::only("a dice game has rules and no estimates; leave out --robust")),
        }
    }

    pub fn robustness(&self, standings: &Standings) -> Result<Robustness, Problems> {
        self.check_can_be_shaken()?;
        let ranked = standings.ranked(0..standings.rows.len());
        let winner = ranked[0];
        let mut rivals: Vec<_> = (winner != 0).then_some(0).into_iter().collect();
        rivals.extend(ranked[1..].iter().filter(|&&variant| variant != 0).take(2 - rivals.len()));
        let (mut scenarios, mut pairs) = (Vec::new(), Vec::new());
        for (place, shift) in (0..estimates(self.baseline()).len()).flat_map(|of| [(of, -SHIFT), (of, SHIFT)]) {
            let first = scenarios.len();
            pairs.extend((1..=rivals.len()).map(|rival| (first, first + rival)));
            for scenario in [&winner].into_iter().chain(&rivals).map(|&variant| &self.variants.list[variant].scenario) {
                let (assumption, usual) = estimates(scenario)[place];
                scenarios.push(scenario.with(&format!("assume {assumption} {}%", moved(usual, shift)))?);
            }
        }
        let usual_lead = standings.sign * (standings.rows[winner].value.p - standings.rows[rivals[0]].value.p);
        let batch = Batch { runs: standings.runs as u32, ..self.batch };
        Ok(Robustness {
            winner,
            rivals,
            usual_lead,
            variant_set: VariantSet { scenarios, measure: self.measure, pairs },
            batch,
        })
    }

    /// The estimate that matters most comes first. It is empty until a run has finished.
    pub fn shaken(&self, robustness: &Robustness, scores: &Scores) -> Vec<Shaken> {
        let (rivals, winner) = (&robustness.rivals, &self.variants.list[robustness.winner].scenario);
        let confidence = Confidence::shared(RISK, scores.differences.len());
        let shaken = |((assumption, usual), of_both): (_, &[_])| {
            let trial = |(way, shift): (usize, f32)| {
                let lead = |rival: usize| {
                    self.bounded(confidence.interval(of_both[way * rivals.len() + rival], scores.runs))
                        .scaled(self.sign())
                };
                let nearest = (0..rivals.len()).min_by(|&a, &b| lead(a).p.total_cmp(&lead(b).p)).unwrap_or(0);
                Trial {
                    value: moved(usual, shift),
                    lead: lead(0),
                    standing: Verdict::of(lead(nearest)),
                    rival: rivals[nearest],
                }
            };
            Shaken { assumption, trials: [(0, -SHIFT), (1, SHIFT)].map(trial) }
        };
        let mut all: Vec<_> =
            estimates(winner).into_iter().zip(scores.differences.chunks(2 * rivals.len())).map(shaken).collect();
        all.sort_by(|a, b| b.swing().total_cmp(&a.swing()));
        all
    }
}

fn estimates(scenario: &Scenario) -> Vec<(&'static str, f32)> {
    with_game!(scenario, checked => checked.ready.estimates())
}

fn moved(percent: f32, shift: f32) -> f32 {
    (percent + shift).clamp(0.0, 100.0)
}
