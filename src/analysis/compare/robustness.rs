//! One-at-a-time sensitivity analysis: whether a comparison's winner still wins when each contested estimate is perturbed.

use tiny_sort::stable::sort_by;

use super::{Comparison, Standings, VariantSet, Verdict, standings::extent};
use crate::{
    batch::{ALPHA, Batch, CriticalValue, Estimate, Scores},
    catalog::Scenario,
    text::Problems,
};

/// How far each estimate is moved, in percentage points.
pub const PERTURBATION_POINTS: f32 = 10.0;

/// The design of a sensitivity analysis. The winner and its rivals are simulated again under each perturbed estimate,
/// on fresh runs that had no part in selecting them.
///
/// In a matrix, the winner and the rivals are their rows' worst cells, and the winner's whole row is simulated.
#[derive(Debug, Clone)]
pub struct Robustness {
    pub winner: usize,
    /// Up to two variants: the baseline unless it won, then the best of the rest. The lead is measured over the first.
    pub rivals: Vec<usize>,
    /// How many variants, or rows, are not fought again.
    pub untried: usize,
    /// The winner's lead with no estimate perturbed.
    pub usual_lead: f64,
    pub variant_set: VariantSet,
    pub batch: Batch,
}

/// The results with one estimate perturbed down and up.
#[derive(Debug, Clone, Copy)]
pub struct Sensitivity {
    pub assumption: &'static str,
    pub trials: [Perturbation; 2],
}

/// The result with one estimate perturbed in one direction.
#[derive(Debug, Clone, Copy)]
pub struct Perturbation {
    /// The estimate's value, in percent.
    pub value: f32,
    pub lead: Estimate,
    /// The winner's verdict against the rival that it does worst against.
    pub standing: Verdict,
    /// That rival's variant index.
    pub rival: usize,
}

impl Robustness {
    /// The axis limits for a plot of the winner's leads.
    pub fn extent(&self, sensitivities: &[Sensitivity]) -> [f64; 2] {
        extent(
            sensitivities
                .iter()
                .flat_map(|sensitivity| sensitivity.trials.map(|trial| trial.lead.p))
                .chain([self.usual_lead]),
        )
    }
}

impl Sensitivity {
    /// The winner's worst verdict in any rerun. `None` if there were none.
    pub fn standing(all: &[Self]) -> Option<Verdict> {
        let occurs = |verdict: &Verdict| {
            all.iter().flat_map(|sensitivity| sensitivity.trials).any(|trial| trial.standing == *verdict)
        };
        [Verdict::Worse, Verdict::TooClose, Verdict::Better].into_iter().find(occurs)
    }

    /// The absolute difference between the winner's leads under the two perturbations.
    pub fn swing(&self) -> f64 {
        (self.trials[0].lead.p - self.trials[1].lead.p).abs()
    }
}

impl Comparison {
    pub fn check_has_estimates(&self) -> Result<(), Problems> {
        let refusal = || Problems::only("a dice game has rules and no estimates; leave out --robust");
        if estimates(self.baseline()).is_empty() { Err(refusal()) } else { Ok(()) }
    }

    pub fn robustness(&self, standings: &Standings) -> Result<Robustness, Problems> {
        self.check_has_estimates()?;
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
        for (index, shift) in (0..estimates(self.baseline()).len())
            .flat_map(|index| [(index, -PERTURBATION_POINTS), (index, PERTURBATION_POINTS)])
        {
            let (first, first_rival) = (set.scenarios.len(), set.scenarios.len() + own.len());
            set.pooled.push((first, first_rival));
            for cell in first..first_rival {
                set.pairs.extend((0..rivals.len()).map(|rival| (cell, first_rival + rival)));
            }
            for scenario in own.iter().chain(&rivals).map(|&variant| &self.variants.list[variant].scenario) {
                let (assumption, usual) = estimates(scenario)[index];
                set.scenarios.push(scenario.with(&format!("assume {assumption} {}%", moved(usual, shift)))?);
            }
        }
        let usual_lead = standings.sign * (standings.rows[winner].value.p - standings.rows[rivals[0]].value.p);
        let batch = Batch::new(self.batch.seed, standings.runs as u32, 2 * standings.runs as u32);
        Ok(Robustness { winner, untried: ranked.len() - 1 - rivals.len(), rivals, usual_lead, variant_set: set, batch })
    }

    /// The winner's sensitivity to each estimate, the largest swing first. Empty until a run has finished.
    pub fn sensitivities(&self, robustness: &Robustness, scores: &Scores) -> Vec<Sensitivity> {
        let (rivals, winner) = (&robustness.rivals, &self.variants.list[robustness.winner].scenario);
        let critical_value = CriticalValue::bonferroni(ALPHA, scores.pairs());
        let pairs_per_trial = robustness.variant_set.pairs.len() / robustness.variant_set.pooled.len();
        let sensitivities = |((assumption, usual), first_pair): (_, usize)| {
            let trial = |(way, shift): (usize, f32)| {
                let lead = |pair: usize| {
                    self.bounded(
                        critical_value
                            .paired_interval(scores.difference(first_pair + way * pairs_per_trial + pair), scores.runs),
                    )
                    .scaled(self.sign())
                };
                let plan_score = |pair: usize| (Verdict::of(lead(pair)) != Verdict::Worse, lead(pair).low);
                let worst = (0..pairs_per_trial)
                    .reduce(|worst, pair| if plan_score(pair) < plan_score(worst) { pair } else { worst });
                let (worst, value) = (worst.unwrap_or(0), moved(usual, shift));
                Perturbation {
                    value,
                    lead: lead(0),
                    standing: Verdict::of(lead(worst)),
                    rival: rivals[worst % rivals.len()],
                }
            };
            Sensitivity { assumption, trials: [(0, -PERTURBATION_POINTS), (1, PERTURBATION_POINTS)].map(trial) }
        };
        let mut all: Vec<_> = estimates(winner)
            .into_iter()
            .zip((0..scores.pairs()).step_by(2 * pairs_per_trial))
            .map(sensitivities)
            .collect();
        sort_by(&mut all, |a, b| b.swing().total_cmp(&a.swing()));
        all
    }
}

fn estimates(scenario: &Scenario) -> Vec<(&'static str, f32)> {
    scenario.model().map(|model| model.estimates()).unwrap_or_default()
}

fn moved(percent: f32, shift: f32) -> f32 {
    (percent + shift).clamp(0.0, 100.0)
}
