//! How the variants stand against the baseline and each other.

use super::Comparison;
use crate::{
    batch::{Confidence, Estimate, RISK, Sampled, Scores},
    catalog::with_game,
    game::Game,
};

/// Exact answers nearer than this are the same but for rounding.
const SAME: f64 = 1e-9;
/// Over this many runs, different battles do not add up to all the same totals.
const NO_COINCIDENCE: u64 = 20;

#[derive(Debug, Clone)]
pub struct Standings {
    /// In the order of the variants.
    pub rows: Vec<Row>,
    pub runs: u64,
    /// The values and differences are from exact answers.
    pub is_exact: bool,
    /// 1 if more of the measure is better, and -1 if less is.
    pub(super) sign: f64,
    /// For claims about any two variants of one column or list.
    between_rivals: Confidence,
}

#[derive(Debug, Clone)]
pub struct Row {
    pub sampled: Option<Sampled>,
    /// The measure, with its own 95% interval.
    pub value: Estimate,
    /// Less the baseline's. These intervals all hold together 95% of the time.
    pub difference: Estimate,
    pub verdict: Verdict,
    /// Every total is exactly the baseline's, so these were the very same battles.
    pub changes_nothing: bool,
    pub runs_to_settle: Option<f64>,
    /// How many extra fighters would gain as much, for a difference that is clear.
    pub fighters_worth: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Baseline,
    Better,
    Worse,
    TooClose,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Baseline => "baseline",
            Self::Better => "better",
            Self::Worse => "worse",
            Self::TooClose => "too close",
        }
    }

    /// Of a difference in which higher is better.
    pub(super) fn of(gain: Estimate) -> Self {
        if gain.low > SAME {
            Self::Better
        } else if gain.high < -SAME {
            Self::Worse
        } else {
            Self::TooClose
        }
    }
}

/// The best of several variants, and the others that are not clearly behind it.
#[derive(Debug, Clone)]
pub struct Best {
    pub variant: usize,
    pub rivals: Vec<usize>,
}

/// The best rows of a matrix.
pub struct Answers {
    pub columns: usize,
    /// For each column.
    pub answers: Vec<Best>,
    /// Each row's worst cell, and the best of those.
    pub worst_cases: Vec<usize>,
    pub safest: Best,
}

impl Comparison {
    /// `exact` has each variant's exact measure, or is empty. `None` while there is nothing to go on.
    pub fn standings(&self, exact: &[Option<f64>], scores: &Scores) -> Option<Standings> {
        let (count, mean) = (self.variants.list.len(), self.measures.as_mean(self.measure));
        let solved = |variant: usize| exact.get(variant).copied().flatten();
        let is_exact = (0..count).all(|variant| solved(variant).is_some());
        if !is_exact && (scores.runs == 0 || mean.is_of_wins) {
            return None;
        }
        let (sign, risk) = (self.sign(), self.risk(scores.runs));
        let confidence = Confidence::shared(risk, count - 1);
        let row = |variant: usize| {
            let (value, difference, runs_to_settle) = match solved(variant).zip(solved(0)).filter(|_| is_exact) {
                Some((own, baseline)) => (Estimate::exactly(own), Estimate::exactly(own - baseline), None),
                None if variant == 0 => (self.value(scores, variant), Estimate::default(), None),
                None => {
                    let moments = scores.differences[variant];
                    let difference = self.bounded(confidence.interval(moments, scores.runs));
                    (self.value(scores, variant), difference, confidence.runs_to_settle(moments, scores.runs))
                }
            };
            let verdict = if variant == 0 { Verdict::Baseline } else { Verdict::of(difference.scaled(sign)) };
            let is_clear = matches!(verdict, Verdict::Better | Verdict::Worse);
            Row {
                sampled: scores.sampled(variant, self.measures).map(|mut sampled| {
                    let scenario = &self.variants.list[variant].scenario;
                    sampled.means.retain(|(name, _)| scenario.compared().has_mean(name));
                    sampled
                }),
                value,
                difference,
                verdict,
                changes_nothing: scores.runs >= NO_COINCIDENCE
                    && scores.variants.get(variant) == scores.variants.first(),
                runs_to_settle: runs_to_settle.filter(|_| !is_clear),
                fighters_worth: self.fighters_worth(scores, variant).filter(|_| is_clear),
            }
        };
        let rivals = self.variants.matrix.as_ref().map_or(count, |[rows, _]| rows.names().len());
        let between_rivals = Confidence::shared(risk, rivals - 1);
        Some(Standings { rows: (0..count).map(row).collect(), runs: scores.runs, is_exact, sign, between_rivals })
    }

    /// In the measure's own unit, and for chances no wider than is possible.
    pub(super) fn bounded(&self, difference: Estimate) -> Estimate {
        let bounded = Estimate { low: difference.low.max(-1.0), high: difference.high.min(1.0), ..difference };
        if self.is_of_chances() { bounded } else { self.in_its_unit(difference) }
    }

    pub(super) fn in_its_unit(&self, figure: Estimate) -> Estimate {
        figure.scaled(1.0 / self.measures.as_mean(self.measure).per_unit)
    }

    fn value(&self, scores: &Scores, variant: usize) -> Estimate {
        if self.is_of_chances() {
            let chance = scores.wins(variant).chance();
            return Estimate { p: chance.p, low: chance.low, high: chance.high };
        }
        self.bounded(Confidence::shared(RISK, 1).interval_about_the_mean(scores.variants[variant].moments, scores.runs))
    }

    /// The log of the odds rises about evenly with each fighter, where the chance itself levels off.
    fn fighters_worth(&self, scores: &Scores, variant: usize) -> Option<f64> {
        let (yardstick, fewer) = (self.yardstick.as_ref()?, self.variants.list.len());
        let log_odds = |variant: usize| {
            let wins = scores.wins(variant).won as f64;
            libm::log((wins + 0.5) / (scores.runs as f64 - wins + 0.5))
        };
        let size_matters =
            Confidence::shared(RISK / 10.0, 1).interval(*scores.differences.get(fewer)?, scores.runs).low > 0.0;
        let each = (log_odds(fewer + 1) - log_odds(fewer)) / f64::from(yardstick.fighters_apart);
        size_matters.then(|| (log_odds(variant) - log_odds(0)) / each)
    }

    pub fn matrix(&self, standings: &Standings) -> Option<Answers> {
        let [rows, columns] = self.variants.matrix.as_ref()?.each_ref().map(|line| line.names().len());
        let worst = |row: usize| standings.ranked(row * columns..(row + 1) * columns)[columns - 1];
        let worst_cases: Vec<_> = (0..rows).map(worst).collect();
        let answers = (0..columns).map(|column| standings.best((0..rows).map(|row| row * columns + column))).collect();
        Some(Answers { columns, answers, safest: standings.best(worst_cases.iter().copied()), worst_cases })
    }
}

impl Standings {
    /// The ends of a plot of the differences.
    pub fn extent(&self) -> [f64; 2] {
        extent(self.rows.iter().flat_map(|row| [row.difference.low, row.difference.high]))
    }

    /// The best first. Of equals, the earlier.
    pub fn ranked(&self, variants: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut variants: Vec<_> = variants.collect();
        let merit = |variant: usize| (self.sign * self.rows[variant].value.p / SAME).round();
        variants.sort_by(|&a, &b| merit(b).total_cmp(&merit(a)));
        variants
    }

    pub fn best(&self, variants: impl Iterator<Item = usize>) -> Best {
        let ranked = self.ranked(variants);
        Best { variant: ranked[0], rivals: self.level_with(ranked[0], ranked.into_iter()) }
    }

    /// Those that are not clearly behind it. They are judged as if their runs were unrelated, which errs towards
    /// calling them close.
    pub fn level_with(&self, variant: usize, others: impl Iterator<Item = usize>) -> Vec<usize> {
        let own = self.rows[variant].value;
        let is_level = |&rival: &usize| {
            let other = self.rows[rival].value;
            self.sign * (own.p - other.p) <= SAME + self.between_rivals.widen(libm::hypot(own.reach(), other.reach()))
        };
        self.ranked(others.filter(|&other| other != variant).filter(is_level))
    }
}

/// The least and the most of `values` and 0.
pub(super) fn extent(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([0.0, 0.0], |[low, high], value| [value.min(low), value.max(high)])
}
