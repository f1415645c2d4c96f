//! The plan search's report: text, CSV rows and JSON fields.

use serde_json::{Value, json};

use super::advice::{Fear, Figures, PlanAdvice, Proposal, Sentence};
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

/// Formats a margin, or a gain in it, as `+90 (+40 to +140)`.
fn margin_in_words(margin: Estimate) -> String {
    points(margin.scaled(0.01))
}

fn result_in_words(Figures { chance, margin }: Figures) -> String {
    let margin = margin.map(|margin| format!(", with a margin of {}", margin_in_words(margin)));
    chance_in_words(chance) + &margin.unwrap_or_default()
}

fn gain_in_words(gain: Figures) -> String {
    match gain.margin {
        Some(margin) => format!("{} on the margin", margin_in_words(margin)),
        None => format!("{} points", points(gain.chance)),
    }
}

impl PlanAdvice {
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
        if let Some(fear) = &self.fear {
            report.blocks.extend([Block::Gap, fear_in_words(fear, advised).into()]);
        }
        if let Some((other, (result, gain))) =
            self.runner_up.as_ref().and_then(|other| Some((other, other.result.zip(other.gain)?)))
        {
            let words: Vec<_> = other.changes.iter().map(|sentence| &*sentence.words).collect();
            let figures =
                format!("It wins {}, and its gain is {}.", chance_in_words(result.chance), gain_in_words(gain));
            report.blocks.extend([Block::Gap, format!("The runner-up: {}. {figures}", words.join(". ")).into()]);
            report.blocks.extend(buttons(other, 1, medium));
        }
        if self.baseline.is_some() {
            let runs = grouped(self.fresh_runs);
            let method = format!("Every figure is from fresh runs, {runs} of them for the first, with a 95% interval.");
            report.blocks.extend([
                Block::Gap,
                hint(if medium == Medium::Print { method } else { format!("{method} It tried {tried}.") }).into(),
            ]);
        }
        report
            .warnings
            .extend(self.is_partial.then(|| "stopped before the search was over; this is the best so far".into()));
        report.set_sheet(SHEET, self.rows());
        report
    }

    fn verdict(&self) -> String {
        match (self.baseline.zip(self.advised.result.zip(self.advised.gain)), self.advised.changes.is_empty()) {
            (None, true) => "Keep your plan for now: nothing had done better when the search was stopped.".into(),
            (None, false) => "The best so far. It has not been confirmed, and may be no better than yours:".into(),
            (Some((baseline, _)), true) => {
                format!("Keep your plan: it wins {}, and no change was clearly better.", result_in_words(baseline))
            }
            (Some((baseline, (result, gain))), false) => {
                let (ours, yours) = (chance_in_words(result.chance), chance_in_words(baseline.chance));
                let wins = format!("This plan wins {ours}, against your {yours}");
                match [result, baseline, gain].map(|figures| figures.margin.map(margin_in_words)) {
                    [Some(ours), Some(yours), Some(gain)] => {
                        format!("{wins}. The score's margin goes from {yours} to {ours}: a gain of {gain}.")
                    }
                    _ => format!("{wins}: a gain of {}.", gain_in_words(gain)),
                }
            }
        }
    }

    /// The chances, and after them any margins.
    fn rows(&self) -> Vec<Vec<String>> {
        let totals = [("baseline", self.baseline), ("advised", self.advised.result), ("gain", self.advised.gain)];
        let changes = self.advised.changes.iter().map(|sentence| ("change", &*sentence.words, sentence.worth));
        let all = totals.into_iter().map(|(kind, figures)| (kind, "", figures)).chain(changes);
        let margin = |(kind, text, figures)| Some(sheet_row(&format!("{kind} margin"), text, Some(margin(figures)?)));
        let chances = all.clone().map(|(kind, text, figures)| sheet_row(kind, text, chance(figures)));
        chances.chain(all.filter_map(margin)).collect()
    }

    fn fields(&self) -> Value {
        let runner_up = self.runner_up.as_ref().map(|other| {
            json!({
                "text": other.scenario.to_string(), "chance": chance(other.result), "gain": chance(other.gain),
                "margin": margin(other.result), "margin_gain": margin(other.gain), "changes": list(&other.changes),
            })
        });
        let fears = self.fear.as_ref().map(|Fear { tactic, result, answer }| {
            json!({ "text": tactic, "chance": result.chance, "margin": result.margin, "answer": sentence(answer) })
        });
        json!({
            "partial": self.is_partial,
            "keep": self.advised.changes.is_empty(),
            "text": self.advised.scenario.to_string(),
            "baseline": chance(self.baseline),
            "advised": chance(self.advised.result),
            "gain": chance(self.advised.gain),
            "baseline_margin": margin(self.baseline),
            "advised_margin": margin(self.advised.result),
            "margin_gain": margin(self.advised.gain),
            "changes": list(&self.advised.changes),
            "fears": fears,
            "runner_up": runner_up,
            "battles": self.battles,
            "fresh_runs": self.fresh_runs,
        })
    }
}

fn chance(figures: Option<Figures>) -> Option<Estimate> {
    Some(figures?.chance)
}

fn margin(figures: Option<Figures>) -> Option<Estimate> {
    figures?.margin
}

fn sentence(Sentence { words, worth, parts }: &Sentence) -> Value {
    json!({ "text": words, "gain": chance(*worth), "margin_gain": margin(*worth), "people": list(parts) })
}

fn list(sentences: &[Sentence]) -> Value {
    sentences.iter().map(sentence).collect()
}

fn changes(proposal: &Proposal) -> Vec<Block> {
    let mut blocks = Vec::new();
    for (number, Sentence { words, worth, parts }) in (1..).zip(&proposal.changes) {
        let caveat = |worth: Figures| if worth.deciding().low > 0.0 { "" } else { ", which is not clear by itself" };
        let worth = worth.map_or(String::new(), |worth| format!(" Worth {}{}.", gain_in_words(worth), caveat(worth)));
        blocks.push(format!("{number}. {words}.{worth}").into());
        let part = |part: &Sentence| Some(hint(format!("   {}: {}.", part.words, gain_in_words(part.worth?))).into());
        blocks.extend(parts.iter().filter_map(part));
    }
    blocks
}

fn fear_in_words(Fear { tactic, result, answer }: &Fear, advised: &Proposal) -> String {
    let number = advised.changes.iter().position(|sentence| sentence.words == answer.words).map(|index| index + 1);
    let response = match (answer.worth.map(gain_in_words), number) {
        (Some(worth), Some(number)) => format!("Against them, sentence {number} is worth {worth}"),
        (Some(worth), None) => {
            format!("The likeliest answer is \"{}\", which is worth {worth} against them", answer.words)
        }
        (None, _) => format!("{}: no order that was tried did clearly better", answer.words),
    };
    let fear = match advised.result.is_none_or(|usual| result.deciding().p < usual.deciding().p) {
        true => format!("It fears \"{tactic}\" most, and then wins"),
        false => format!("No enemy proved worse for it. Against \"{tactic}\", which looked worst, it wins"),
    };
    format!("{fear} {}. {response}.", result_in_words(*result))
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
