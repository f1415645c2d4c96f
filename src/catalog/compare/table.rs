//! A comparison as rows for a spreadsheet, at full precision.

use super::{Comparison, Report, Shaken};
use crate::{batch::Estimate, text::Vocabulary};

const HEADING: [&str; 15] = [
    "label",
    "kind",
    "measure",
    "runs",
    "exact",
    "partial",
    "value",
    "low",
    "high",
    "difference",
    "difference_low",
    "difference_high",
    "verdict",
    "runs_to_settle",
    "fighters_worth",
];

impl Comparison {
    /// The heading, a row for each variant, and then one for each rerun with a moved estimate, which has the winner's lead.
    pub fn table(&self, report: Option<&Report>, shaken: &[Shaken], is_partial: bool) -> Vec<Vec<String>> {
        let mut rows = vec![HEADING.map(str::to_owned).to_vec()];
        let Some(report) = report else { return rows };
        let number = |figure: Option<f64>| figure.map(|figure| figure.to_string()).unwrap_or_default();
        let mut add =
            |label: String, kind: &str, estimates: [Option<Estimate>; 2], verdict: &str, rest: [Option<f64>; 2]| {
                let mut cells =
                    vec![label, kind.into(), self.measures.name(self.measure).into(), report.runs.to_string()];
                cells.extend([report.is_exact, is_partial].map(|flag| flag.to_string()));
                cells.extend(
                    estimates
                        .into_iter()
                        .flat_map(|of| [of.map(|of| of.p), of.map(|of| of.low), of.map(|of| of.high)])
                        .map(number),
                );
                rows.push(cells.into_iter().chain([verdict.into()]).chain(rest.map(number)).collect());
            };
        for (variant, row) in self.variants.list.iter().zip(&report.rows) {
            add(
                variant.label.clone(),
                "variant",
                [Some(row.value), Some(row.difference)],
                row.verdict.name(),
                [row.runs_to_settle.map(f64::ceil), row.fighters_worth],
            );
        }
        for (assumption, trial) in shaken.iter().flat_map(|of| of.trials.map(|trial| (of.assumption, trial))) {
            add(
                format!("assume {} {}%", assumption.name(), trial.value),
                "robust",
                [None, Some(trial.lead)],
                trial.standing.name(),
                [None, None],
            );
        }
        rows
    }
}
