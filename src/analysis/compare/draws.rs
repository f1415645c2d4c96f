//! How the winner's lead depends on the uncertain estimates that each run draws, by a median split of the runs.

use tiny_sort::stable::sort_by;

use super::{Comparison, Robustness, Verdict};
use crate::{
    batch::{ALPHA, CriticalValue, Estimate, Moments, Scores},
    game::DrawnEstimate,
};

/// The fewest runs in each half of the split. With fewer, the variance is too poorly estimated.
const MIN_RUNS_PER_HALF: u64 = 20;

/// The winner's lead in the runs that drew an estimate from the lower half of its range, and from the upper half.
#[derive(Debug, Clone)]
pub struct DrawDependence {
    pub estimate: DrawnEstimate,
    pub leads: [Estimate; 2],
    /// The second lead minus the first. These intervals have 95% simultaneous coverage.
    pub swing: Estimate,
}

impl DrawDependence {
    pub fn is_clear(&self) -> bool {
        Verdict::of(self.swing) != Verdict::TooClose
    }
}

impl Comparison {
    /// The dependence on each drawn estimate, the largest swing first. A run's lead is its mean over all the perturbed
    /// reruns, which share the run's drawn estimates but little of its other randomness.
    pub fn dependences(&self, robustness: &Robustness, scores: &Scores) -> Vec<DrawDependence> {
        let model = self.variants.list[robustness.winner].scenario.model();
        let drawn = model.map(|model| model.drawn_estimates()).unwrap_or_default();
        let (unadjusted, simultaneous) =
            (CriticalValue::bonferroni(ALPHA, 1), CriticalValue::bonferroni(ALPHA, drawn.len()));
        let per_rerun = self.sign() / robustness.variant_set.pooled.len() as f64;
        let lead = |(runs, moments): (u64, Moments)| {
            self.in_display_units(unadjusted.mean_interval(moments.into(), runs)).scaled(per_rerun)
        };
        let dependence = |estimate: DrawnEstimate| {
            let high @ (runs, moments) = *scores.pooled_when_high.get(estimate.place)?;
            let halves = Some([(scores.runs - runs, scores.pooled.without(moments)), high]);
            let leads @ [low, high] =
                halves.filter(|halves| halves.iter().all(|half| half.0 >= MIN_RUNS_PER_HALF))?.map(lead);
            let (p, half_width) =
                (high.p - low.p, simultaneous.widen(libm::hypot(low.half_width(), high.half_width())));
            Some(DrawDependence { estimate, leads, swing: Estimate { p, low: p - half_width, high: p + half_width } })
        };
        let mut all: Vec<_> = drawn.into_iter().filter_map(dependence).collect();
        sort_by(&mut all, |a, b| b.swing.p.abs().total_cmp(&a.swing.p.abs()));
        all
    }

    pub(super) fn dependence_in_words(&self, dependences: &[DrawDependence]) -> Vec<String> {
        let told = |DrawDependence { estimate, leads, .. }: &DrawDependence| {
            let [low, high] = leads.map(|lead| self.signed(lead));
            format!(
                "It depends on {}: {low} in runs that drew less than {}, and {high} in the rest.",
                estimate.name, estimate.middle
            )
        };
        let clear: Vec<_> = dependences.iter().filter(|dependence| dependence.is_clear()).map(told).collect();
        let hidden =
            dependences.iter().map(|dependence| dependence.swing.half_width() * self.scale()).fold(0.0, f64::max);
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
