//! Compares variants of a scenario using common random numbers: every variant is simulated on the same runs.
//!
//! A [`Comparison`] says which runs to simulate and turns their scores into [`Standings`]. It simulates nothing itself,
//! so the command line, the window and the page can each schedule the work in their own way.

mod contest;
mod draws;
mod findings;
mod json;
mod pictures;
mod report;
mod robustness;
mod sheet;
mod standings;
#[cfg(test)]
mod tests;
mod variants;
mod words;

use crate::{
    batch::{ALPHA, Batch, Measure, Measures, Scores, SequentialDesign, StoppingRule},
    catalog::Scenario,
    text::{MAX_RUNS, Problems, closest, quoted},
};
pub use contest::{VariantSampler, VariantSet};
pub use draws::DrawDependence;
pub use findings::ComparisonResult;
pub use robustness::{Robustness, Sensitivity};
pub use standings::{Standings, VariantResult, Verdict};
pub use variants::{Variant, Variants, choices};

#[derive(Debug, Clone)]
pub struct Comparison {
    /// The first variant is the baseline.
    pub variants: Variants,
    pub measures: &'static Measures,
    pub measure: Measure,
    /// With a `precision`, the batch's run count is only an upper limit.
    batch: Batch,
    /// The largest half-width wanted. For a mean, it is a fraction of the baseline's magnitude or of 1, whichever is
    /// more.
    precision: Option<f64>,
    calibration: Option<SizeCalibration>,
}

/// The baseline with fewer fighters and with more. The two give the effect of one fighter, so that other effects can be
/// expressed in fighters.
#[derive(Debug, Clone)]
struct SizeCalibration {
    fighters_apart: u32,
    scenarios: [Scenario; 2],
}

impl Comparison {
    /// `measure` names an outcome or a mean. The default is the first side's win.
    pub fn new(variants: Variants, measure: Option<&str>) -> Result<Self, Problems> {
        let baseline = &variants.list[0].scenario;
        // Take the best outcome that any variant aims for. For example, only a variant with land units can capture.
        let goal = variants.list.iter().map(|variant| variant.scenario.compared().goal()).min();
        let measures = baseline.measures();
        let name = measure.unwrap_or(measures.outcomes[goal.unwrap_or_default()]);
        let spelt = name.trim().to_lowercase().replace([' ', '-'], "_");
        let Some(measure) = measures.all().find(|&measure| measures.name(measure) == spelt) else {
            let names: Vec<_> = measures.all().map(|measure| measures.name(measure)).collect();
            let cure = match closest(&spelt, names.iter().copied()) {
                Some(meant) => format!("did you mean \"{meant}\"?"),
                None => format!("choose from: {}", names.join(", ")),
            };
            return Err(Problems::only(format!("{} is not a measure of this game; {cure}", quoted(name))));
        };
        if spelt.ends_with("score") && !variants.list.iter().all(|variant| variant.scenario.compared().has_mean(&spelt))
        {
            return Err(Problems::only(
                "this battle has no score; give it points or a respawn, or choose another measure",
            ));
        }
        let calibration = (variants.matrix.is_none() && measure == Measure::Outcome(0))
            .then(|| SizeCalibration::new(baseline))
            .flatten();
        variants.list.iter().try_for_each(|variant| super::check_has_an_answer(&variant.scenario))?;
        Ok(Self { batch: variants.batch(), variants, measures, measure, precision: None, calibration })
    }

    /// Samples until every half-width is within `precision`, or until `most_runs`.
    pub fn until(self, precision: f64, most_runs: Option<u32>) -> Self {
        let batch = Batch::new(self.batch.seed, 0, most_runs.unwrap_or(MAX_RUNS));
        Self { precision: Some(precision), batch, ..self }
    }

    /// Drops any precision target, and uses the scenarios' own number of runs.
    pub fn without_precision(self) -> Self {
        Self { precision: None, batch: self.variants.batch(), ..self }
    }

    pub fn baseline(&self) -> &Scenario {
        &self.variants.list[0].scenario
    }

    /// Whether the measure is conditional on winning. It then has no value in a lost run, so runs cannot be paired.
    pub fn needs_exact_answers(&self) -> bool {
        self.measures.as_mean(self.measure).is_of_wins
    }

    pub fn variant_set(&self) -> VariantSet {
        let count = self.variants.list.len();
        let mut scenarios: Vec<_> = self.variants.list.iter().map(|variant| variant.scenario.clone()).collect();
        let mut pairs: Vec<_> = (0..count).map(|variant| (variant, 0)).collect();
        if let Some(calibration) = &self.calibration {
            scenarios.extend(calibration.scenarios.clone());
            pairs.push((count + 1, count));
        }
        VariantSet::new(scenarios, self.measure, pairs)
    }

    /// The batch to simulate after the runs in `scores`. `None` when no more are needed.
    pub fn next_batch(&self, scores: &Scores) -> Option<Batch> {
        let most = u64::from(self.batch.runs);
        let runs = match self.design() {
            Some(_) if self.is_precise(scores) => scores.runs,
            Some(design) => design.next(scores.runs).min(most),
            None if scores.runs > 0 => scores.runs,
            None => most,
        };
        // Any limit on work is for each scenario that is fought.
        let fought = self.variants.list.len() + self.calibration.as_ref().map_or(0, |sizes| sizes.scenarios.len());
        let until = self.batch.until.map(|rule| StoppingRule { most_work: rule.most_work * fought as u64, ..rule });
        (runs > scores.runs).then_some(Batch { after: scores.runs as u32, runs: runs as u32, until, ..self.batch })
    }

    /// Whether every interval meets the precision target. False if there is no target.
    pub fn is_precise(&self, scores: &Scores) -> bool {
        let Some((precision, standings)) = self.precision.zip(self.standings(&[], scores)) else { return false };
        let allowed = precision * if self.is_probability() { 1.0 } else { standings.rows[0].value.p.abs().max(1.0) };
        standings.rows.iter().all(|row| row.value.half_width().max(row.difference.half_width()) <= allowed)
    }

    pub fn is_probability(&self) -> bool {
        matches!(self.measure, Measure::Outcome(_))
    }

    /// 1 if higher is better and -1 otherwise, so that a difference times this is a gain.
    fn sign(&self) -> f64 {
        self.measures.as_mean(self.measure).sign()
    }

    fn design(&self) -> Option<SequentialDesign> {
        let claims = self.variants.list.len() - 1;
        self.precision.map(|precision| {
            if self.is_probability() {
                SequentialDesign::for_chances(precision, claims)
            } else {
                SequentialDesign::for_means()
            }
        })
    }

    /// The family-wise error rate that intervals may use after `runs` runs.
    fn alpha(&self, runs: u64) -> f64 {
        self.design().map_or(ALPHA, |design| design.alpha_at(runs))
    }
}

impl SizeCalibration {
    fn new(baseline: &Scenario) -> Option<Self> {
        let (setting, size) = baseline.model()?.army_size()?;
        let step = (size / 10).max(1);
        let [fewer, more] = [size.saturating_sub(step).max(1), size + step];
        let sized = |size| baseline.with(&format!("{setting} {size}")).ok();
        Some(Self { fighters_apart: more - fewer, scenarios: [sized(fewer)?, sized(more)?] })
    }
}
