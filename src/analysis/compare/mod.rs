//! "What should we change, and does it matter?": variants of a scenario, fought on the same seeds.
//!
//! A [`Comparison`] says what is to be fought and makes [`Standings`] of the scores. It fights nothing itself, so the
//! command line, the window and the page each run it in their own way.

mod contest;
mod draws;
mod findings;
mod json;
mod pictures;
mod robustness;
mod sheet;
mod standings;
#[cfg(test)]
mod tests;
mod variants;
mod words;

pub use contest::{Contest, VariantSet};
pub use draws::Dependence;
pub use findings::Findings;
pub use robustness::{Robustness, Shaken};
pub use standings::{Row, Standings, Verdict};
pub use variants::{Variant, Variants, choices};

use crate::{
    batch::{Batch, Looks, Measure, Measures, RISK, Scores},
    catalog::{Scenario, with_game},
    game::Game,
    text::{MAX_RUNS, Problems, closest, quoted},
};

#[derive(Debug, Clone)]
pub struct Comparison {
    /// The first is the baseline.
    pub variants: Variants,
    pub measures: &'static Measures,
    pub measure: Measure,
    /// With a precision, its runs are only a limit.
    batch: Batch,
    /// How far each way the intervals may reach: for a mean, as a share of the baseline's.
    precision: Option<f64>,
    yardstick: Option<Yardstick>,
}

/// The baseline with fewer fighters and with more, which tell what one is worth.
#[derive(Debug, Clone)]
struct Yardstick {
    fighters_apart: u32,
    scenarios: [Scenario; 2],
}

impl Comparison {
    /// `measure` names an outcome or a mean. Without one it is the first side's win.
    pub fn new(variants: Variants, measure: Option<&str>) -> Result<Self, Problems> {
        let baseline = &variants.list[0].scenario;
        // The best that any variant can hope for: to capture, if one has land units.
        let goal = variants.list.iter().map(|variant| variant.scenario.compared().goal()).min();
        let measures = &baseline.game().measures;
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
        let yardstick =
            (variants.matrix.is_none() && measure == Measure::Outcome(0)).then(|| Yardstick::new(baseline)).flatten();
        variants.list.iter().try_for_each(|variant| super::check_has_an_answer(&variant.scenario))?;
        Ok(Self { batch: variants.batch(), variants, measures, measure, precision: None, yardstick })
    }

    /// Runs until the intervals are that narrow, or to `most_runs`.
    pub fn until(self, precision: f64, most_runs: Option<u32>) -> Self {
        Self { precision: Some(precision), batch: Batch { runs: most_runs.unwrap_or(MAX_RUNS), ..self.batch }, ..self }
    }

    pub fn at_its_usual_runs(self) -> Self {
        Self { precision: None, batch: self.variants.batch(), ..self }
    }

    pub fn baseline(&self) -> &Scenario {
        &self.variants.list[0].scenario
    }

    /// Such a measure has no value in a run that is lost, so it cannot be paired run by run.
    pub fn needs_exact_answers(&self) -> bool {
        self.measures.as_mean(self.measure).is_of_wins
    }

    pub fn variant_set(&self) -> VariantSet {
        let count = self.variants.list.len();
        let mut scenarios: Vec<_> = self.variants.list.iter().map(|variant| variant.scenario.clone()).collect();
        let mut pairs: Vec<_> = (0..count).map(|variant| (variant, 0)).collect();
        if let Some(yardstick) = &self.yardstick {
            scenarios.extend(yardstick.scenarios.clone());
            pairs.push((count + 1, count));
        }
        VariantSet::new(scenarios, self.measure, pairs)
    }

    /// What to fight next, after the runs in `scores`. `None` when those are enough.
    pub fn next_batch(&self, scores: &Scores) -> Option<Batch> {
        let most = u64::from(self.batch.runs);
        let runs = match self.looks() {
            Some(_) if self.is_precise(scores) => scores.runs,
            Some(looks) => looks.next(scores.runs).min(most),
            None => most,
        };
        (runs > scores.runs).then_some(Batch { after: scores.runs as u32, runs: runs as u32, ..self.batch })
    }

    /// False too when no precision was asked for.
    pub fn is_precise(&self, scores: &Scores) -> bool {
        let Some((precision, standings)) = self.precision.zip(self.standings(&[], scores)) else { return false };
        let allowed = precision * if self.is_of_chances() { 1.0 } else { standings.rows[0].value.p.abs().max(1.0) };
        standings.rows.iter().all(|row| row.value.reach().max(row.difference.reach()) <= allowed)
    }

    pub fn is_of_chances(&self) -> bool {
        matches!(self.measure, Measure::Outcome(_))
    }

    /// What a difference in the measure is multiplied by to make it a gain.
    fn sign(&self) -> f64 {
        self.measures.as_mean(self.measure).sign()
    }

    fn looks(&self) -> Option<Looks> {
        let claims = self.variants.list.len() - 1;
        self.precision.map(|precision| {
            if self.is_of_chances() { Looks::for_chances(precision, claims) } else { Looks::for_means() }
        })
    }

    fn risk(&self, runs: u64) -> f64 {
        self.looks().map_or(RISK, |looks| looks.risk_at(runs))
    }
}

impl Yardstick {
    fn new(baseline: &Scenario) -> Option<Self> {
        let (setting, size) = baseline.model()?.yardstick()?;
        let step = (size / 10).max(1);
        let [fewer, more] = [size.saturating_sub(step).max(1), size + step];
        let sized = |size| baseline.with(&format!("{setting} {size}")).ok();
        Some(Self { fighters_apart: more - fewer, scenarios: [sized(fewer)?, sized(more)?] })
    }
}
