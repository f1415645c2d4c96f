//! A comparison in sentences that claim no more than its intervals allow.

use super::{Comparison, Report, Robustness, Row, Shaken, Verdict, report::Best, robustness::SHIFT};
use crate::{
    batch::{Estimate, Measure},
    text::{grouped, percent},
};

impl Comparison {
    /// What is measured: `Gold's chance of winning`.
    pub fn subject(&self) -> String {
        let mean = self.measures.as_mean(self.measure);
        match mean.name {
            "gold" => "Gold's chance of winning".into(),
            "blue" => "Blue's chance of winning".into(),
            "hero" => "The hero's chance of surviving".into(),
            name if self.is_of_chances() => format!("The chance of \"{name}\""),
            name => format!(
                "The mean of \"{name}\", where {} is better",
                if mean.is_better_high { "higher" } else { "lower" }
            ),
        }
    }

    /// What a difference is multiplied by to be shown: chances are in points.
    pub fn scale(&self) -> f64 {
        if self.is_of_chances() { 100.0 } else { 1.0 }
    }

    pub fn figure(&self, value: f64) -> String {
        if self.is_of_chances() { percent(value) } else { format!("{value:.1}") }
    }

    /// ` (41.0 to 47.2)`, to follow a figure that has an interval.
    pub fn interval(&self, value: Estimate) -> String {
        let Estimate { low, high, .. } = value.scaled(self.scale());
        if low == high { String::new() } else { format!(" ({low:.1} to {high:.1})") }
    }

    /// `+3.2 (-1.0 to +7.4)`.
    pub fn signed(&self, difference: Estimate) -> String {
        let Estimate { p, low, high } = difference.scaled(self.scale());
        if low == high { format!("{p:+.1}") } else { format!("{p:+.1} ({low:+.1} to {high:+.1})") }
    }

    /// A variant against the baseline.
    pub fn judgement(&self, report: &Report, row: &Row) -> String {
        let amount = self.amount(row.difference.p);
        let worth = |extra| {
            row.fighters_worth
                .map_or(String::new(), |fighters| format!(", worth about {}", fighters_of(fighters, extra)))
        };
        match (row.verdict, row.runs_to_settle) {
            (Verdict::Baseline, _) => "the baseline".into(),
            (Verdict::Better, _) => format!("better by {amount}{}", worth("extra")),
            (Verdict::Worse, _) => format!("worse by {amount}{}", worth("fewer")),
            (Verdict::TooClose, _) if report.is_exact => "no different".into(),
            (Verdict::TooClose, _) if row.changes_nothing => "no different: every battle went the same way".into(),
            (Verdict::TooClose, Some(runs)) if runs < 1e6 => {
                format!("too close to call; about {} runs would settle it", roughly(runs))
            }
            (Verdict::TooClose, _) => "too close to call, with no sign of a difference".into(),
        }
    }

    pub fn conclusion(&self, report: &Report) -> Vec<String> {
        let mut sentences = self.matrix_conclusion(report).unwrap_or_else(|| self.list_conclusion(report));
        let is_of_our_win = matches!(self.measure, Measure::Outcome(place) if place < self.measures.wins);
        if is_of_our_win && self.variants.setting.starts_with(self.measures.opponent) {
            sentences.push("That is as the other side sees it. To choose for this one, measure its own win.".into());
        }
        sentences
    }

    fn list_conclusion(&self, report: &Report) -> Vec<String> {
        let name = |variant| format!("\"{}\"", self.variants.name(variant));
        let having = |verdict| (0..report.rows.len()).filter(move |&variant| report.rows[variant].verdict == verdict);
        if having(Verdict::Better).next().is_some() {
            let Best { variant, rivals } = report.best(having(Verdict::Better));
            let row = &report.rows[variant];
            let choice =
                format!("Choose {}: against {} it is {}.", name(variant), name(0), self.judgement(report, row));
            let close = (!rivals.is_empty()).then(|| {
                format!(
                    "It is {} {}.",
                    if report.is_exact { "level with" } else { "not clearly ahead of" },
                    listed(rivals.into_iter().map(name))
                )
            });
            return [choice].into_iter().chain(close).collect();
        }
        match report.ranked(having(Verdict::TooClose)).first() {
            None => vec![format!("Keep {}: every other variant is worse.", name(0))],
            Some(_) if report.is_exact => vec![format!("Keep {}: nothing does better.", name(0))],
            Some(_) if report.rows.iter().all(|row| row.changes_nothing) => {
                let mut sentences =
                    vec!["This changes nothing here: every variant fought the very same battles.".to_owned()];
                let is_of_hands = self.variants.setting.contains("left");
                sentences.extend(is_of_hands.then(|| "A named fighter keeps their own hand and place.".into()));
                sentences
            }
            Some(&nearest) => {
                let judgement = self.judgement(report, &report.rows[nearest]);
                vec![format!(
                    "Nothing is clearly better than {}. The best of the others, {}, is {judgement}.",
                    name(0),
                    name(nearest)
                )]
            }
        }
    }

    fn matrix_conclusion(&self, report: &Report) -> Option<Vec<String>> {
        let (matrix, [rows, columns]) = self.matrix(report).zip(self.variants.matrix.as_ref())?;
        let row = |variant: usize| rows.names().nth(variant / matrix.columns).unwrap_or_default();
        let told = |best: &Best| {
            let tie = if report.is_exact { "level" } else { "too close to call" };
            let close = match best.rivals.len() {
                0 => String::new(),
                1..=3 => format!("; {tie} with {}", listed(best.rivals.iter().map(|&rival| row(rival).to_owned()))),
                many => format!("; {tie} with {many} others"),
            };
            format!("{}{close}", self.figure(report.rows[best.variant].value.p))
        };
        let answers = columns
            .names()
            .zip(&matrix.answers)
            .map(|(column, best)| format!("Against {column}: {} ({}).", row(best.variant), told(best)));
        let safest = format!(
            "The safest choice is \"{}\", whose worst case is the best: {}.",
            row(matrix.safest.variant),
            told(&matrix.safest)
        );
        Some([safest].into_iter().chain(answers).collect())
    }

    pub fn survival(&self, robustness: &Robustness, shaken: &[Shaken]) -> Vec<String> {
        let Some(most) = shaken.first() else { return Vec::new() };
        let name = |variant| format!("\"{}\"", self.variants.name(variant));
        let (winner, rivals) = (name(robustness.winner), listed(robustness.rivals.iter().map(|&rival| name(rival))));
        let trials = || shaken.iter().flat_map(|of| of.trials.map(|trial| (of.assumption, trial)));
        let close = trials().filter(|(_, trial)| trial.standing == Verdict::TooClose).count();
        let survival = match trials().find(|(_, trial)| trial.standing == Verdict::Worse) {
            Some((assumption, trial)) => format!(
                "{winner} does not survive: with {assumption} at {}%, {} beats it.",
                trial.value,
                name(trial.rival)
            ),
            None if close == 0 => {
                format!(
                    "{winner} survives: it beats {rivals} with each estimate moved up to {SHIFT} points either way."
                )
            }
            None => {
                let trial =
                    trials().filter(|(_, trial)| trial.standing == Verdict::TooClose).map(|(_, trial)| trial).next();
                let rival = name(trial.map_or(robustness.rivals[0], |trial| trial.rival));
                format!(
                    "{winner} is never clearly beaten, but in {close} of the {} reruns it is too close to call against a rival, such as {rival}.",
                    trials().count()
                )
            }
        };
        let [down, up] = most.trials;
        let [from, to] = [down, up].map(|trial| format!("{:+.1} at {}%", trial.lead.p * self.scale(), trial.value));
        let is_noise = most.swing() < libm::hypot(down.lead.reach(), up.lead.reach()) / 1.5;
        let doubt = if is_noise { " Luck alone could make a swing that small." } else { "" };
        vec![
            survival,
            format!(
                "Its lead over {} depends most on {}: {from}, and {to}.{doubt}",
                name(robustness.rivals[0]),
                most.assumption
            ),
        ]
    }

    fn amount(&self, difference: f64) -> String {
        let size = difference.abs() * self.scale();
        format!(
            "{}{}",
            if size < 0.05 { "under 0.1".into() } else { format!("{size:.1}") },
            if self.is_of_chances() { " points" } else { "" }
        )
    }
}

fn fighters_of(count: f64, extra: &str) -> String {
    let count = if count.abs() < 3.0 { format!("{:.1}", count.abs()) } else { format!("{:.0}", count.abs()) };
    format!("{count} {extra} fighters")
}

/// To two figures.
fn roughly(runs: f64) -> String {
    let unit = 10_u64.pow((runs as u64).max(10).ilog10() - 1);
    grouped((runs as u64).div_ceil(unit) * unit)
}

fn listed(names: impl Iterator<Item = String>) -> String {
    match &names.collect::<Vec<_>>()[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        only => only.concat(),
    }
}
