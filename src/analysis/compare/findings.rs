//! Runs a whole comparison for a blocking front end.

use std::num::NonZeroUsize;

use super::{Comparison, DrawDependence, Robustness, Sensitivity, Standings, contest};
use crate::{
    analysis::{Method, Runner},
    batch::{Batch, Exact, Scores, Tally},
    text::Problems,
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
        let scenarios = comparison.variants.list.iter().map(|variant| &variant.scenario);
        let exact = if solves { contest::exact(scenarios, &stop) } else { vec![None; scenarios.len()] };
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
                let more = runner.fight(Batch { threads, ..batch }, &contest);
                is_partial = batch.was_cut_short(&more, stop());
                batch.limit_reached(&more).filter(|_| !is_partial).inspect(|limit| runner.warn(limit));
                scores.merge(more);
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
}
