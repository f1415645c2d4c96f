//! Which of the estimates that each run draws a lead depends on.

use super::{Comparison, Robustness, Verdict};
use crate::{
    batch::{Confidence, Estimate, Moments, RISK, Scores},
    catalog::with_game,
    game::{DrawnEstimate, Game},
};

/// With fewer runs in a half, its spread is too poorly known to judge by.
const FEWEST_RUNS: u64 = 20;

/// The winner's lead in the runs that drew an estimate below its middle, and above.
#[derive(Debug, Clone)]
pub struct Dependence {
    pub estimate: DrawnEstimate,
    pub leads: [Estimate; 2],
    /// The second less the first. These intervals all hold together 95% of the time.
    pub swing: Estimate,
}

impl Dependence {
    pub fn is_clear(&self) -> bool {
        Verdict::of(self.swing) != Verdict::TooClose
    }
}

impl Comparison {
    /// The largest swing comes first. Each run's lead is its mean over all the reruns, which share their draws but
    /// little of their luck.
    pub fn dependences(&self, robustness: &Robustness, scores: &Scores) -> Vec<Dependence> {
        let drawn = self.variants.list[robustness.winner]
            .scenario
            .model()
            .map(|model| model.drawn_estimates())
            .unwrap_or_default();
        let (each, together) = (Confidence::shared(RISK, 1), Confidence::shared(RISK, drawn.len()));
        let per_rerun = self.sign() / robustness.variant_set.pooled.len() as f64;
        let lead = |(runs, moments): (u64, Moments)| {
            self.in_its_unit(each.interval_about_the_mean(moments, runs)).scaled(per_rerun)
        };
        let dependence = |estimate: DrawnEstimate| {
            let high @ (runs, moments) = *scores.pooled_when_high.get(estimate.place)?;
            let halves = Some([(scores.runs - runs, scores.pooled.without(moments)), high]);
            let leads @ [low, high] =
                halves.filter(|halves| halves.iter().all(|half| half.0 >= FEWEST_RUNS))?.map(lead);
            let (p, reach) = (high.p - low.p, together.widen(libm::hypot(low.reach(), high.reach())));
            Some(Dependence { estimate, leads, swing: Estimate { p, low: p - reach, high: p + reach } })
        };
        let mut all: Vec<_> = drawn.into_iter().filter_map(dependence).collect();
        all.sort_by(|a, b| b.swing.p.abs().total_cmp(&a.swing.p.abs()));
        all
    }

    pub(super) fn dependence_in_words(&self, dependences: &[Dependence]) -> Vec<String> {
        let told = |Dependence { estimate, leads, .. }: &Dependence| {
            let [low, high] = leads.map(|lead| self.signed(lead));
            format!(
                "It depends on {}: {low} in runs that drew less than {}, and {high} in the rest.",
                estimate.name, estimate.middle
            )
        };
        let clear: Vec<_> = dependences.iter().filter(|of| of.is_clear()).map(told).collect();
        let hidden = dependences.iter().map(|of| of.swing.reach() * self.scale()).fold(0.0, f64::max);
        let (count, other) = (dependences.len() - clear.len(), if clear.is_empty() { "" } else { "other " });
        let rest = match count {
            0 => None,
            1 => Some(format!("The one {other}drawn estimate does not clearly move it")),
            _ => Some(format!("None of the {count} {other}drawn estimates clearly moves it")),
        };
        let rest = rest.map(|rest| format!("{rest}, though these runs could hide a swing of about {hidden:.0}."));
        clear.into_iter().chain(rest).collect()
    }
}
