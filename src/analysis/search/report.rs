//! The plan search's report: text, CSV rows and JSON fields.

use serde_json::{Value, json};

use super::plan::{PlanAdvice, Proposal};
use crate::{
    analysis::report_header,
    batch::Estimate,
    report::{Action, Block, Medium, Report, Span, headline, hint, spans, strong},
    text::{counted, grouped},
};

/// Formats a probability and its interval as `62% (58 to 66)`.
pub fn chance_in_words(chance: Estimate) -> String {
    let Estimate { p, low, high } = chance.scaled(100.0);
    format!("{p:.0}% ({low:.0} to {high:.0})")
}

/// Formats a gain in percentage points, as `+9 (+4 to +14)`. A value near zero keeps its decimals, since the verdict
/// depends on its sign.
pub fn points(gain: Estimate) -> String {
    let [p, low, high] = [gain.p, gain.low, gain.high].map(|share| match 100.0 * share + 0.0 {
        points if (-0.005..0.0).contains(&points) => "0.00".into(),
        points if points != 0.0 && points.abs() < 0.05 => format!("{points:+.2}"),
        points if points != 0.0 && points.abs() < 0.5 => format!("{points:+.1}"),
        points => format!("{:+}", points.round()),
    });
    format!("{p} ({low} to {high})")
}

pub fn sheet_row(kind: &str, text: &str, figure: Option<Estimate>) -> Vec<String> {
    let figures = figure.map_or([const { String::new() }; 3], |estimate| {
        [estimate.p, estimate.low, estimate.high].map(|figure| figure.to_string())
    });
    [kind.into(), text.into()].into_iter().chain(figures).collect()
}

pub const SHEET: &[&str] = &["kind", "text", "value", "low", "high"];

impl PlanAdvice {
    /// The advised plan and any runner-up, in the order that [`Action::Select`] numbers them.
    pub fn offers(&self) -> impl Iterator<Item = &Proposal> {
        [&self.advised].into_iter().chain(&self.runner_up)
    }

    pub fn report(&self, medium: Medium) -> Report<'static> {
        let advised = &self.advised;
        let mut report = report_header(&advised.scenario).then(Report::of_fields(self.fields()));
        let tried = format!("{} in {}", counted(self.plans_tried as u64, "plan"), counted(self.battles, "battle"));
        if medium == Medium::Print {
            let method = format!(
                ": {tried}, seed {}{}",
                advised.scenario.header().seed,
                if self.is_partial { " (partial)" } else { "" }
            );
            report.blocks.extend([Block::sentence(spans![strong(advised.scenario.title()), method]), Block::Gap]);
        }
        report.add(headline(self.verdict(), 15.0));
        report.blocks.extend(changes(advised));
        report.blocks.extend(buttons(advised, 0, medium));
        if let Some((threat, chance)) = &self.worst_counter {
            report.blocks.extend([
                Block::Gap,
                format!("It fears \"{threat}\" most, and wins {} against that.", chance_in_words(*chance)).into(),
            ]);
        }
        if let Some((other, (chance, gain))) =
            self.runner_up.as_ref().and_then(|other| Some((other, other.chance.zip(other.gain)?)))
        {
            let words: Vec<_> = other.changes.iter().map(|(words, _)| &**words).collect();
            let figures = format!("It wins {}, which is {} on yours.", chance_in_words(chance), points(gain));
            report.blocks.extend([Block::Gap, format!("The runner-up: {}. {figures}", words.join(". ")).into()]);
            report.blocks.extend(buttons(other, 1, medium));
        }
        if self.fresh_runs > 0 {
            let method = format!(
                "These figures are from {} fresh runs of each plan, with 95% intervals.",
                grouped(self.fresh_runs)
            );
            report.blocks.extend([
                Block::Gap,
                hint(if medium == Medium::Print { method } else { format!("{method} It tried {tried}.") }).into(),
            ]);
        }
        report
            .warnings
            .extend(self.is_partial.then(|| "stopped before the search was over; this is the best so far".into()));
        let totals = [("baseline", self.baseline), ("advised", advised.chance), ("gain", advised.gain)]
            .map(|(kind, estimate)| sheet_row(kind, "", estimate));
        let changes = advised.changes.iter().map(|(words, worth)| sheet_row("change", words, *worth));
        report.set_sheet(SHEET, totals.into_iter().chain(changes).collect::<Vec<_>>());
        report
    }

    fn verdict(&self) -> String {
        match (self.baseline.zip(self.advised.chance.zip(self.advised.gain)), self.advised.changes.is_empty()) {
            (None, true) => "Keep your plan for now: nothing had done better when the search was stopped.".into(),
            (None, false) => "The best so far. It has not been confirmed, and may be no better than yours:".into(),
            (Some((baseline, _)), true) => {
                format!("Keep your plan: it wins {}, and no change was clearly better.", chance_in_words(baseline))
            }
            (Some((baseline, (chance, gain))), false) => {
                format!(
                    "This plan wins {}, against your {}: a gain of {} points.",
                    chance_in_words(chance),
                    chance_in_words(baseline),
                    points(gain)
                )
            }
        }
    }

    fn fields(&self) -> Value {
        let changes = |proposal: &Proposal| {
            Value::from_iter(proposal.changes.iter().map(|(text, gain)| json!({ "text": text, "gain": gain })))
        };
        let runner_up = self.runner_up.as_ref().map(|other| {
            json!({ "text": other.scenario.to_string(), "chance": other.chance, "gain": other.gain, "changes": changes(other) })
        });
        json!({
            "partial": self.is_partial,
            "keep": self.advised.changes.is_empty(),
            "text": self.advised.scenario.to_string(),
            "baseline": self.baseline,
            "advised": self.advised.chance,
            "gain": self.advised.gain,
            "changes": changes(&self.advised),
            "fears": self.worst_counter.as_ref().map(|(text, chance)| json!({ "text": text, "chance": chance })),
            "runner_up": runner_up,
            "battles": self.battles,
            "fresh_runs": self.fresh_runs,
        })
    }
}

fn changes(proposal: &Proposal) -> Vec<Block> {
    let line = |(number, (words, worth)): (u32, &(String, Option<Estimate>))| {
        let caveat = |worth: Estimate| if worth.low > 0.0 { "" } else { ", too small to be sure of alone" };
        let worth = worth.map_or(String::new(), |worth| format!(" Worth {}{}.", points(worth), caveat(worth)));
        format!("{number}. {words}.{worth}").into()
    };
    (1..).zip(&proposal.changes).map(line).collect()
}

fn buttons(proposal: &Proposal, variant: usize, medium: Medium) -> Option<Block> {
    let adopt = Span::Button("Adopt it", Some(Action::Adopt { variant }));
    let line = Block::line(vec![Span::Button("Watch it", Some(Action::Select { variant })), adopt]);
    (medium != Medium::Print && !proposal.changes.is_empty()).then_some(line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_end_near_nothing_shows_which_side_it_is_on() {
        assert_eq!(points(Estimate { p: -0.08, low: -0.151, high: -0.003 }), "-8 (-15 to -0.3)");
        assert_eq!(points(Estimate { p: 0.02, low: 0.0003, high: 0.04 }), "+2 (+0.03 to +4)");
        assert_eq!(points(Estimate { p: 0.0, low: -0.02, high: 0.02 }), "+0 (-2 to +2)");
    }
}
