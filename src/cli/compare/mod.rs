//! `skirmish compare`.

mod json;
mod text;

use std::time::Instant;

use super::{
    Failure,
    arguments::{CompareOptions, Format, Method},
    failure,
    output::{self, Out},
    progress::{fight, is_interrupted, stop_on_ctrl_c},
};
use crate::{
    Exact, Scenario,
    batch::{Batch, Scores, Tally},
    catalog::compare::{Comparison, Report, Robustness, Shaken, Variants},
    text::GameName,
};

struct Findings {
    comparison: Comparison,
    exact: Vec<Option<Exact>>,
    report: Option<Report>,
    shaken: Option<(Robustness, Vec<Shaken>)>,
    is_partial: bool,
}

pub fn compare(options: &CompareOptions, out: Out) -> Result<(), Failure> {
    let (base, started) = (options.source.load()?, Instant::now());
    let findings = find(prepare(&base, options)?, options)?;
    match options.format.format {
        Format::Text => text::text(&base, &findings, out),
        Format::Json => {
            let mut report = json::json(&base, &findings);
            report["timing"] = serde_json::json!({ "seconds": started.elapsed().as_secs_f64() });
            output::json(out, &report)
        }
        Format::Csv => {
            let shaken = findings.shaken.as_ref().map_or(&[][..], |(_, shaken)| shaken);
            output::rows(findings.comparison.table(findings.report.as_ref(), shaken, findings.is_partial), out)
        }
    }
}

/// Everything that can be refused is refused here, before any battle runs.
fn prepare(base: &Scenario, options: &CompareOptions) -> Result<Comparison, Failure> {
    options.method.check(base.game())?;
    let comparison =
        Comparison::new(Variants::new(base, &options.vary, &options.variant)?, options.measure.as_deref())?;
    failure::list("warning", &comparison.variants.warnings);
    if options.robust {
        comparison.check_can_be_shaken()?;
    }
    Ok(match options.precision {
        Some(precision) => comparison.until(precision, options.source.runs),
        None => comparison,
    })
}

fn find(comparison: Comparison, options: &CompareOptions) -> Result<Findings, Failure> {
    stop_on_ctrl_c();
    let solves = options.method != Method::Sampled;
    let exact: Vec<_> = comparison
        .variants
        .list
        .iter()
        .map(|of| solves.then(|| of.scenario.exact(&is_interrupted)).flatten())
        .collect();
    let is_solved = exact.iter().all(Option::is_some);
    if comparison.needs_exact_answers() && !is_solved {
        return Err(Failure::Input(
            "this measure is an average over wins, and is compared only exactly; choose another".into(),
        ));
    }
    if solves && !is_solved && comparison.variants.list[0].scenario.game() != GameName::Swordcraft && !is_interrupted()
    {
        failure::list("warning", &["not every variant can be solved exactly, so the differences are sampled"]);
    }
    let on_threads = |batch| Batch { threads: options.source.threads, ..batch };
    let (mut scores, mut is_partial) = (Scores::default(), false);
    // Exact answers meet any precision, and their dice are only a check.
    let comparison = if is_solved { comparison.at_its_usual_runs() } else { comparison };
    if !(is_solved && options.method == Method::Exact) {
        let contest = comparison.variant_set().contest(&is_interrupted);
        while let Some(batch) = comparison.next_batch(&scores).filter(|_| !is_partial) {
            scores.merge(fight(on_threads(batch), &contest).0);
            is_partial = scores.runs < batch.runs.into();
        }
    }
    if options.precision.is_some() && !is_solved && !is_partial && !comparison.is_precise(&scores) {
        failure::list("warning", &["the limit on runs came before the precision; raise --runs, or leave it out"]);
    }
    let solved: Vec<_> =
        exact.iter().map(|of| of.as_ref()?.figure(comparison.measures.name(comparison.measure))).collect();
    let (report, mut shaken) = (comparison.report(&solved, &scores), None);
    if let Some(report) = report.as_ref().filter(|_| options.robust && !is_partial) {
        let robustness = comparison.robustness(report)?;
        let (scores, _) = fight(on_threads(robustness.batch), &robustness.variant_set.contest(&is_interrupted));
        is_partial = scores.runs < report.runs;
        shaken = Some((robustness.clone(), comparison.shaken(&robustness, &scores)));
    }
    if is_partial {
        failure::list("warning", &["stopped before all the runs were fought; the result is partial"]);
    }
    Ok(Findings { comparison, exact, report, shaken, is_partial })
}
