//! The report of a finished comparison.

use super::{ComparisonResult, json};
use crate::{
    analysis::report_header,
    report::{Block, Medium, Report, spans, strong, with_headline},
    text::counted,
};

impl ComparisonResult {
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
