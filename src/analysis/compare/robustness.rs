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

/// The winner and its rivals, to be fought again under each moved estimate, on runs that had no part in picking them.
///
/// In a matrix they are the worst cases of the safest row and of its rivals, and all of the safest row is fought.
#[derive(Debug, Clone)]
pub struct Robustness {
    pub winner: usize,
    /// The baseline if that did not win, and the best of the rest. The winner's lead is over the first of them.
    pub rivals: Vec<usize>,
    /// How many variants, or rows, are not fought again.
    pub untried: usize,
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
        let refusal = || Problems::only("a dice game has rules and no estimates; leave out --robust");
        if estimates(self.baseline()).is_empty() { Err(refusal()) } else { Ok(()) }
    }

    pub fn robustness(&self, standings: &Standings) -> Result<Robustness, Problems> {
        self.check_can_be_shaken()?;
        let (columns, entrants) = match self.matrix(standings) {
            Some(matrix) => (matrix.columns, matrix.worst_cases),
            None => (1, (0..standings.rows.len()).collect()),
        };
        let (baseline, ranked) = (entrants[0], standings.ranked(entrants.into_iter()));
        let winner = ranked[0];
        let mut rivals: Vec<_> = (winner != baseline).then_some(baseline).into_iter().collect();
        rivals.extend(ranked[1..].iter().filter(|&&variant| variant != baseline).take(2 - rivals.len()));
        let row = (0..columns).map(|column| winner / columns * columns + column);
        let own: Vec<_> = [winner].into_iter().chain(row.filter(|&cell| cell != winner)).collect();

        let mut set = VariantSet::new(Vec::new(), self.measure, Vec::new());
        for (place, shift) in (0..estimates(self.baseline()).len()).flat_map(|of| [(of, -SHIFT), (of, SHIFT)]) {
            let (first, first_rival) = (set.scenarios.len(), set.scenarios.len() + own.len());
            set.pooled.push((first, first_rival));
            for cell in first..first_rival {
                set.pairs.extend((0..rivals.len()).map(|rival| (cell, first_rival + rival)));
            }
            for scenario in own.iter().chain(&rivals).map(|&variant| &self.variants.list[variant].scenario) {
                let (assumption, usual) = estimates(scenario)[place];
                set.scenarios.push(scenario.with(&format!("assume {assumption} {}%", moved(usual, shift)))?);
            }
        }
        let usual_lead = standings.sign * (standings.rows[winner].value.p - standings.rows[rivals[0]].value.p);
        let batch = Batch { after: standings.runs as u32, runs: 2 * standings.runs as u32, ..self.batch };
        Ok(Robustness { winner, untried: ranked.len() - 1 - rivals.len(), rivals, usual_lead, variant_set: set, batch })
    }

    /// The estimate that matters most comes first. It is empty until a run has finished.
    pub fn shaken(&self, robustness: &Robustness, scores: &Scores) -> Vec<Shaken> {
        let (rivals, winner) = (&robustness.rivals, &self.variants.list[robustness.winner].scenario);
        let confidence = Confidence::shared(RISK, scores.differences.len());
        let in_a_trial = robustness.variant_set.pairs.len() / robustness.variant_set.pooled.len();
        let shaken = |((assumption, usual), of_both): (_, &[_])| {
            let trial = |(way, shift): (usize, f32)| {
                let lead = |pair: usize| {
                    self.bounded(confidence.interval(of_both[way * in_a_trial + pair], scores.runs)).scaled(self.sign())
                };
                let merit = |pair: usize| (Verdict::of(lead(pair)) != Verdict::Worse, lead(pair).low);
                let worst = (0..in_a_trial).reduce(|worst, pair| if merit(pair) < merit(worst) { pair } else { worst });
                let (worst, value) = (worst.unwrap_or(0), moved(usual, shift));
                Trial { value, lead: lead(0), standing: Verdict::of(lead(worst)), rival: rivals[worst % rivals.len()] }
            };
            Shaken { assumption, trials: [(0, -SHIFT), (1, SHIFT)].map(trial) }
        };
        let mut all: Vec<_> =
            estimates(winner).into_iter().zip(scores.differences.chunks(2 * in_a_trial)).map(shaken).collect();
        all.sort_by(|a, b| b.swing().total_cmp(&a.swing()));
        all
    }
}

fn estimates(scenario: &Scenario) -> Vec<(&'static str, f32)> {
    scenario.model().map(|model| model.estimates()).unwrap_or_default()
}

fn moved(percent: f32, shift: f32) -> f32 {
    (percent + shift).clamp(0.0, 100.0)
}
