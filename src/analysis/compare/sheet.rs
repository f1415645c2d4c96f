//! A comparison as rows for a spreadsheet, at full precision.

use super::{Comparison, Sensitivity, Standings, Verdict};
use crate::batch::Estimate;

const HEADING: &str = "label kind measure runs exact partial value low high difference difference_low difference_high \
                       verdict runs_to_settle fighters_worth";

impl Comparison {
    /// The heading, a row for each variant, and then a row with the winner's lead for each perturbed estimate.
    pub fn sheet(
        &self,
        standings: Option<&Standings>,
        sensitivities: &[Sensitivity],
        is_partial: bool,
    ) -> Vec<Vec<String>> {
        let mut rows = vec![HEADING.split(' ').map(str::to_owned).collect()];
        let Some(standings) = standings else { return rows };
        let number = |figure: Option<f64>| figure.map(|figure| figure.to_string()).unwrap_or_default();
        let three = |estimate: Option<Estimate>| {
            [
                estimate.map(|estimate| estimate.p),
                estimate.map(|estimate| estimate.low),
                estimate.map(|estimate| estimate.high),
            ]
            .map(number)
        };
        let mut add = |[label, kind]: [&str; 2], estimates: [_; 2], verdict: Verdict, rest: [_; 2]| {
            let mut cells = [label, kind, self.measures.name(self.measure)].map(str::to_owned).to_vec();
            cells.extend([standings.runs.to_string(), standings.is_exact.to_string(), is_partial.to_string()]);
            cells.extend(estimates.into_iter().flat_map(three).chain([verdict.name().into()]).chain(rest.map(number)));
            rows.push(cells);
        };
        for (variant, row) in self.variants.list.iter().zip(&standings.rows) {
            let rest = [row.runs_to_settle.map(f64::ceil), row.fighters_worth];
            add([&variant.label, "variant"], [Some(row.value), Some(row.difference)], row.verdict, rest);
        }
        for (assumption, trial) in
            sensitivities.iter().flat_map(|sensitivity| sensitivity.trials.map(|trial| (sensitivity.assumption, trial)))
        {
            let label = format!("assume {assumption} {}%", trial.value);
            add([&label, "robust"], [None, Some(trial.lead)], trial.standing, [None, None]);
        }
        rows
    }
}
