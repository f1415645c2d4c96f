//! Runs a whole comparison for a blocking front end, and makes its report.

use std::num::NonZeroUsize;

use super::{Comparison, DrawDependence, Robustness, Sensitivity, Standings, contest, json};
use crate::{
    analysis::{Method, Runner, report_header},
    batch::{Batch, Exact, Scores, Tally},
    report::{Block, Medium, Report, spans, strong, with_headline},
    text::{Problems, counted},
};

pub struct ComparisonResult {
    pub(super) comparison: Comparison,
    pub(super) exact: Vec<Option<Exact>>,
    pub(super) standings: Option<Standings>,
    pub(super) sensitivities: Option<(Robustness, Vec<Sensitivity>)>,
    pub(super) dependences: Vec<DrawDependence>,
    pub(super) is_partial: bool,
}

impl ComparisonResult {
    /// Solves or samples the comparison. With `is_robust`, a sensitivity analysis of the winner follows.
    pub fn new(
        comparison: Comparison,
        method: Method,
        is_robust: bool,
        threads: Option<NonZeroUsize>,
        runner: &impl Runner,
    ) -> Result<Self, Problems> {
        let (solves, stop) =
            (method != Method::Sampled && !comparison.baseline().game().has_field, || runner.is_stopped());
        let exact: Vec<_> = comparison
            .variants
            .list
            .iter()
            .map(|variant| solves.then(|| contest::exact(&variant.scenario, &stop))?)
            .collect();
        let is_solved = exact.iter().all(Option::is_some);
        if comparison.needs_exact_answers() && !is_solved {
            return Err(Problems::only(
                "this measure is an average over wins, and is compared only exactly; choose another",
            ));
        }
        if solves && !is_solved && !stop() {
            runner.warn("not every variant can be solved exactly, so the differences are sampled");
        }
        let (mut scores, mut is_partial) = (Scores::default(), false);
        // Exact answers meet any precision, and sampling is then only a cross-check.
        let comparison = if is_solved { comparison.without_precision() } else { comparison };
        if !(is_solved && method == Method::Exact) {
            let contest = comparison.variant_set().contest(&stop);
            while let Some(batch) = comparison.next_batch(&scores).filter(|_| !is_partial) {
                scores.merge(runner.fight(Batch { threads, ..batch }, &contest));
                is_partial = scores.runs < batch.runs.into();
            }
        }
        if comparison.precision.is_some() && !is_partial && !comparison.is_precise(&scores) {
            runner.warn("the limit on runs came before the precision; raise --runs, or leave it out");
        }
        let solved: Vec<_> = exact
            .iter()
            .map(|solution| solution.as_ref()?.figure(comparison.measures.name(comparison.measure)))
            .collect();
        let (standings, mut sensitivities, mut dependences) =
            (comparison.standings(&solved, &scores), None, Vec::new());
        if let Some(standings) = standings.as_ref().filter(|_| is_robust && !is_partial) {
            let robustness = comparison.robustness(standings)?;
            let scores = runner.fight(Batch { threads, ..robustness.batch }, &robustness.variant_set.contest(&stop));
            is_partial = scores.runs < standings.runs;
            dependences = comparison.dependences(&robustness, &scores);
            sensitivities = Some((robustness.clone(), comparison.sensitivities(&robustness, &scores)));
        }
        if is_partial {
            runner.warn("stopped before all the runs were fought; the result is partial");
        }
        Ok(Self { comparison, exact, standings, sensitivities, dependences, is_partial })
    }

    pub fn report(&self) -> Report<'static> {
        let (comparison, sensitivities) =
            (&self.comparison, self.sensitivities.as_ref().map_or(&[][..], |(_, sensitivities)| sensitivities));
        let mut report = report_header(comparison.baseline()).then(Report::of_fields(json::fields(self)));
        report.sheet.extend(comparison.sheet(self.standings.as_ref(), sensitivities, self.is_partial));
        let Some(standings) = &self.standings else { return report.then(Report::from_iter(["No run has finished."])) };
        let sampled = format!("{} each, seed {}", counted(standings.runs, "run"), comparison.batch.seed);
        let method = if standings.is_exact { "exact" } else { &sampled };
        let given = comparison.baseline().model().and_then(|model| model.condition());
        let given = given.map_or(String::new(), |given| format!(", {given}"));
        let method = format!("{given}: {method}{}", if self.is_partial { " (partial)" } else { "" });
        report.add(Block::sentence(spans![strong(comparison.baseline().title()), method]));
        report.blocks.extend([comparison.subject().into(), Block::Gap]);
        report.blocks.extend(comparison.picture(standings, true, Medium::Print));
        let said = |sentences| [Block::Gap].into_iter().chain(with_headline(sentences, 14.0).map(Block::from));
        report.blocks.extend(said(comparison.conclusion(standings)));
        if let Some((robustness, _)) = self.sensitivities.as_ref().filter(|_| !sensitivities.is_empty()) {
            report.blocks.extend(comparison.tornado(robustness, sensitivities, Medium::Print));
            report.blocks.extend(said(comparison.survival(robustness, sensitivities, &self.dependences)));
        }
        report
    }
}
