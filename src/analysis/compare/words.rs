//! A comparison in sentences that claim no more than its intervals allow.

use super::{
    Comparison, DrawDependence, Robustness, Sensitivity, Standings, VariantResult, Verdict,
    robustness::PERTURBATION_POINTS, standings::Leader,
};
use crate::{
    batch::{Estimate, Measure},
    text::{self, grouped, listed, percent},
};

impl Comparison {
    /// A description of the measure.
    pub fn subject(&self) -> String {
        let mean = self.measures.as_mean(self.measure);
        let (name, subjects) = (mean.name, self.baseline().game().subjects);
        match self.measure {
            Measure::Outcome(index) if index < subjects.len() => subjects[index].into(),
            Measure::Outcome(_) => format!("The chance of \"{name}\""),
            Measure::Mean(_) if mean.is_better_high => format!("The mean of \"{name}\", where higher is better"),
            Measure::Mean(_) => format!("The mean of \"{name}\", where lower is better"),
        }
    }

    /// The factor for displaying a difference: 100 for probabilities, which are shown in percentage points, or else 1.
    pub fn scale(&self) -> f64 {
        if self.is_probability() { 100.0 } else { 1.0 }
    }

    pub fn figure(&self, value: f64) -> String {
        if self.is_probability() { percent(value) } else { format!("{value:.1}") }
    }

    /// Formats an interval as ` (41.0 to 47.2)`, to follow its value. Empty for an exact value.
    pub fn interval(&self, value: Estimate) -> String {
        let Estimate { low, high, .. } = value.scaled(self.scale());
        if low == high { String::new() } else { format!(" ({low:.1} to {high:.1})") }
    }

    /// Formats a difference and its interval as `+3.2 (-1.0 to +7.4)`.
    pub fn signed(&self, difference: Estimate) -> String {
        let Estimate { p, low, high } = difference.scaled(self.scale());
        let (is_exact, [p, low, high]) = (low == high, [p, low, high].map(text::signed));
        if is_exact { p } else { format!("{p} ({low} to {high})") }
    }

    /// A phrase that says how a variant compares with the baseline.
    pub fn judgement(&self, standings: &Standings, row: &VariantResult) -> String {
        let amount = self.amount(row.difference.p);
        let worth = |extra| {
            row.fighters_worth
                .map_or(String::new(), |fighters| format!(", worth about {}", fighters_of(fighters, extra)))
        };
        match (row.verdict, row.runs_to_settle) {
            (Verdict::Baseline, _) => "the baseline".into(),
            (Verdict::Better, _) => format!("better by {amount}{}", worth("extra")),
            (Verdict::Worse, _) => format!("worse by {amount}{}", worth("fewer")),
            (Verdict::TooClose, _) if standings.is_exact => "no different".into(),
            (Verdict::TooClose, _) if row.changes_nothing => "no different: every battle went the same way".into(),
            (Verdict::TooClose, Some(runs)) if runs < 1e6 => {
                format!("too close to call; about {} runs would settle it", roughly(runs))
            }
            (Verdict::TooClose, _) => "too close to call, with no sign of a difference".into(),
        }
    }

    pub fn conclusion(&self, standings: &Standings) -> Vec<String> {
        let mut sentences = self.matrix_conclusion(standings).unwrap_or_else(|| self.list_conclusion(standings));
        let is_of_our_win = matches!(self.measure, Measure::Outcome(index) if index < self.measures.wins);
        if is_of_our_win && self.variants.setting.starts_with(self.measures.opponent) {
            sentences.push("That is as the other side sees it. To choose for this one, measure its own win.".into());
        }
        sentences
    }

    fn list_conclusion(&self, standings: &Standings) -> Vec<String> {
        let name = |variant| format!("\"{}\"", self.variants.name(variant));
        let having =
            |verdict| (0..standings.rows.len()).filter(move |&variant| standings.rows[variant].verdict == verdict);
        if having(Verdict::Better).next().is_some() {
            let variant = standings.ranked(having(Verdict::Better))[0];
            let rivals = standings.not_worse_than(
                variant,
                (1..standings.rows.len()).filter(|&other| !standings.rows[other].changes_nothing),
            );
            let row = &standings.rows[variant];
            let choice =
                format!("Choose {}: against {} it is {}.", name(variant), name(0), self.judgement(standings, row));
            let how = if standings.is_exact { "level with" } else { "not clearly ahead of" };
            let close = (!rivals.is_empty()).then(|| format!("It is {how} {}.", listed(rivals.into_iter().map(name))));
            return [choice].into_iter().chain(close).collect();
        }
        match standings.ranked(having(Verdict::TooClose)).first() {
            None => vec![format!("Keep {}: every other variant is worse.", name(0))],
            Some(_) if standings.is_exact => vec![format!("Keep {}: nothing does better.", name(0))],
            Some(_) if standings.rows.iter().all(|row| row.changes_nothing) => {
                let why = self.baseline().model().and_then(|model| model.why_unchanged(&self.variants.setting));
                let same = "This changes nothing here: every variant fought the very same battles.";
                [same].into_iter().chain(why).map(str::to_owned).collect()
            }
            Some(&nearest) => {
                let judgement = self.judgement(standings, &standings.rows[nearest]);
                let [baseline, nearest] = [0, nearest].map(name);
                vec![format!(
                    "Nothing is clearly better than {baseline}. The best of the others, {nearest}, is {judgement}."
                )]
            }
        }
    }

    fn matrix_conclusion(&self, standings: &Standings) -> Option<Vec<String>> {
        let (matrix, [_, columns]) = self.matrix(standings).zip(self.variants.matrix.as_ref())?;
        let row = |variant: usize| self.variants.choice(variant);
        let told = |best: &Leader| {
            let tie = if standings.is_exact { "level" } else { "too close to call" };
            let rivals = listed(best.rivals.iter().map(|&rival| row(rival).to_owned()));
            let close = if rivals.is_empty() { rivals } else { format!("; {tie} with {rivals}") };
            format!("{}{close}", self.figure(standings.rows[best.variant].value.p))
        };
        let answers = columns.names().zip(&matrix.answers);
        let answers =
            answers.map(|(column, best)| format!("Against {column}: {} ({}).", row(best.variant), told(best)));
        let (safest, worst_case) = (row(matrix.safest.variant), told(&matrix.safest));
        let safest = format!("The safest choice is \"{safest}\", whose worst case is the best: {worst_case}.");
        Some([safest].into_iter().chain(answers).collect())
    }

    /// Sentences that say whether the winner survives the sensitivity analysis, and what its lead depends on.
    pub fn survival(
        &self,
        robustness: &Robustness,
        sensitivities: &[Sensitivity],
        dependences: &[DrawDependence],
    ) -> Vec<String> {
        let Some(most) = sensitivities.first() else { return Vec::new() };
        let name = |variant| format!("\"{}\"", self.variants.choice(variant));
        let (winner, rivals) =
            (name(robustness.winner), robustness.rivals.iter().map(|&rival| name(rival)).collect::<Vec<_>>());
        let trials = || {
            sensitivities.iter().flat_map(|sensitivity| sensitivity.trials.map(|trial| (sensitivity.assumption, trial)))
        };
        let that_are = |verdict| trials().filter(move |(_, trial)| trial.standing == verdict);
        let survival = if let Some((assumption, trial)) = that_are(Verdict::Worse).next() {
            format!("{winner} does not survive: with {assumption} at {}%, {} beats it.", trial.value, name(trial.rival))
        } else if that_are(Verdict::TooClose).next().is_some() {
            let close = robustness
                .rivals
                .iter()
                .filter(|&&rival| that_are(Verdict::TooClose).any(|(_, trial)| trial.rival == rival));
            let reruns = format!("in {} of the {}", that_are(Verdict::TooClose).count(), trials().count());
            let doubt = format!(
                "it is too close to call against {}",
                close.map(|&rival| name(rival)).collect::<Vec<_>>().join(" or ")
            );
            format!("{winner} is not clearly beaten in any rerun, but {reruns} {doubt}.")
        } else {
            format!(
                "{winner} survives: it beats {} with each contested estimate moved up to {PERTURBATION_POINTS} points either way.",
                rivals.join(" and ")
            )
        };
        let [down, up] = most.trials;
        let [from, to] =
            [down, up].map(|trial| format!("{} at {}%", text::signed(trial.lead.p * self.scale()), trial.value));
        let is_noise = most.swing() < libm::hypot(down.lead.half_width(), up.lead.half_width()) / 1.5;
        let doubt = if is_noise { " Luck alone could make a swing that small." } else { "" };
        let (rival, estimate) = (name(robustness.rivals[0]), most.assumption);
        let untried = match robustness.untried {
            0 => String::new(),
            1 => " One other was not fought again, and this says nothing of it.".into(),
            many => format!(" The {many} others were not fought again, and this says nothing of them."),
        };
        let most = format!(
            "Of the contested estimates, its lead over {rival} depends most on {estimate}: {from}, and {to}.{doubt}"
        );
        [survival + &untried, most].into_iter().chain(self.dependence_in_words(dependences)).collect()
    }

    fn amount(&self, difference: f64) -> String {
        let size = difference.abs() * self.scale();
        let figure = if size < 0.05 { "under 0.1".into() } else { format!("{size:.1}") };
        figure + if self.is_probability() { " points" } else { "" }
    }
}

fn fighters_of(count: f64, extra: &str) -> String {
    let count = if count.abs() < 3.0 { format!("{:.1}", count.abs()) } else { format!("{:.0}", count.abs()) };
    format!("{count} {extra} fighters")
}

/// Rounds up to two significant figures.
fn roughly(runs: f64) -> String {
    let unit = 10_u64.pow((runs as u64).max(10).ilog10() - 1);
    grouped((runs as u64).div_ceil(unit) * unit)
}
