//! The fit's report: the fitted ranges, and the cross-validated prediction errors.

use serde_json::{Value, json};

use super::{Fit, Posterior, PredictionErrors};
use crate::{
    catalog::MODEL,
    report::{Block, Medium, Report, Table, Tone, headline, hint, plain, spans},
    text::{FORMAT, counted},
};

/// A 50% forecast has a Brier score of 0.25, whatever happens.
const COIN: PredictionErrors = PredictionErrors { brier: 0.25, minutes: None, survivors: None };

impl Fit {
    pub fn report(&self, medium: Medium) -> Report<'static> {
        let (statements, bouts) = (self.statements(), counted(self.bouts as u64, "bout"));
        let mut report = Report::from_iter([match self.caveat() {
            Some(why) => headline(
                format!("This log of {bouts} is too small to learn from: {why}. Keep the estimates as they are."),
                14.0,
            ),
            None => headline(format!("From {bouts}. Keep these lines with the warband's scenario:"), 14.0),
        }]);
        report.blocks.extend(statements.iter().map(|line| plain(line).tone(Tone::Monospace)).collect::<Vec<_>>());

        let table_row = |posterior: &Posterior| {
            let [low, high] = posterior.range.map(|end| posterior.dial.spell(end));
            spans![
                posterior.dial.name,
                format!("{low} to {high}"),
                if posterior.is_learnt() { "narrowed" } else { "the log says little" }
            ]
        };
        let error = |error: Option<f64>| error.map_or(String::new(), |error| format!("{error:.2}"));
        let records = [("Fitted", self.fitted), ("Unfitted", self.unfitted), ("A coin", COIN)];
        let record = |(name, errors): (&str, PredictionErrors)| {
            spans![name, format!("{:.3}", errors.brier), error(errors.minutes), error(errors.survivors)]
        };
        let method = format!(
            "Each bout is predicted by a fit to the others. The winner's is the Brier score, and the rest are mean misses given the winner: lower is better. The weights are worth {:.0} draws.",
            self.effective_draws
        );
        report.blocks.extend([
            Block::Gap,
            Table::new(&["Estimate", "The log allows", ""], 3, self.posteriors.iter().map(table_row)).into(),
            Block::Gap,
            Table::new(&["Error", "Winner", "Minutes", "Survivors"], 1, records.map(record)).into(),
            hint(method).into(),
            hint("Only these estimates are fitted, so they also take up whatever else the model has wrong.").into(),
        ]);
        if medium != Medium::Print {
            return report;
        }
        let entry = |posterior: &Posterior| json!({ "name": posterior.dial.name, "middle": posterior.middle, "low": posterior.range[0], "high": posterior.range[1], "learnt": posterior.is_learnt() });
        let [fitted, unfitted, coin] = records.map(
            |(_, errors)| json!({ "brier": errors.brier, "minutes": errors.minutes, "survivors": errors.survivors }),
        );
        report.set(json!({
            "format": FORMAT, "model": MODEL, "bouts": self.bouts, "battles": self.battles,
            "learnt": self.caveat().is_none(), "caveat": self.caveat(), "assume": statements, "effective_draws": self.effective_draws,
            "estimates": self.posteriors.iter().map(entry).collect::<Value>(),
            "left_out": { "fitted": fitted, "unfitted": unfitted, "coin": coin, "gain": self.gain },
        }));
        let row = |posterior: &Posterior| {
            let figures = [posterior.middle, posterior.range[0], posterior.range[1]].map(|figure| figure.to_string());
            [posterior.dial.name.into()]
                .into_iter()
                .chain(figures)
                .chain([(posterior.is_learnt() && self.caveat().is_none()).to_string()])
                .collect()
        };
        report.set_sheet(
            &["name", "middle", "low", "high", "learnt"],
            self.posteriors.iter().map(row).collect::<Vec<_>>(),
        );
        report
    }
}
