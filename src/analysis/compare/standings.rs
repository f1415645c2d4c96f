//! Each variant's estimate, its difference from the baseline and its verdict, and the ranking of the variants.

use tiny_sort::stable::sort_by;

use super::Comparison;
use crate::batch::{ALPHA, CriticalValue, Estimate, Sampled, Scores};

/// Values closer than this differ only by rounding.
const TOLERANCE: f64 = 1e-9;
/// From this many runs on, identical totals are taken to mean identical battles and not a coincidence.
const MIN_RUNS_FOR_IDENTICAL: u64 = 20;

#[derive(Debug, Clone)]
pub struct Standings {
    /// In the order of the variants.
    pub rows: Vec<VariantResult>,
    pub runs: u64,
    /// Whether the values and differences come from the solver.
    pub is_exact: bool,
    /// 1 if more of the measure is better, and -1 if less is.
    pub(super) sign: f64,
    /// The critical value for comparing a variant with the others in its list or matrix column.
    between_rivals: CriticalValue,
}

/// One variant's results.
#[derive(Debug, Clone)]
pub struct VariantResult {
    pub sampled: Option<Sampled>,
    /// The measure, with its own 95% interval.
    pub value: Estimate,
    /// The value minus the baseline's. These intervals have 95% simultaneous coverage.
    pub difference: Estimate,
    pub verdict: Verdict,
    /// Whether every total equals the baseline's, which means that the battles were identical.
    pub changes_nothing: bool,
    /// For a difference that is not significant, about how many runs would detect it.
    pub runs_to_settle: Option<f64>,
    /// For a significant difference, the number of extra fighters that would have the same effect.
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

    /// The verdict on a difference in which higher is better.
    pub(super) fn of(gain: Estimate) -> Self {
        if gain.low > TOLERANCE {
            Self::Better
        } else if gain.high < -TOLERANCE {
            Self::Worse
        } else {
            Self::TooClose
        }
    }
}

/// The best of several variants, and the rivals that are not significantly worse.
#[derive(Debug, Clone)]
pub struct Leader {
    pub variant: usize,
    pub rivals: Vec<usize>,
}

/// The best responses in a payoff matrix, and its maximin row.
pub struct BestResponses {
    pub columns: usize,
    /// The best cell of each column.
    pub answers: Vec<Leader>,
    /// Each row's worst cell, as a variant index.
    pub worst_cases: Vec<usize>,
    /// The best of the worst cells.
    pub safest: Leader,
}

impl Comparison {
    /// `exact` has each variant's exact measure, or is empty. Returns `None` until there are exact answers for all the
    /// variants, or runs that can estimate the measure.
    pub fn standings(&self, exact: &[Option<f64>], scores: &Scores) -> Option<Standings> {
        let (count, mean) = (self.variants.list.len(), self.measures.as_mean(self.measure));
        let solved = |variant: usize| exact.get(variant).copied().flatten();
        let is_exact = (0..count).all(|variant| solved(variant).is_some());
        if !is_exact && (scores.runs == 0 || mean.is_of_wins) {
            return None;
        }
        let (sign, alpha) = (self.sign(), self.alpha(scores.runs));
        let critical_value = CriticalValue::bonferroni(alpha, count - 1);
        let row = |variant: usize| {
            let (value, difference, runs_to_settle) = match solved(variant).zip(solved(0)).filter(|_| is_exact) {
                Some((own, baseline)) => (Estimate::exactly(own), Estimate::exactly(own - baseline), None),
                None if variant == 0 => (self.value(scores, variant), Estimate::default(), None),
                None => {
                    let sums = scores.difference(variant);
                    let difference = self.bounded(critical_value.paired_interval(sums, scores.runs));
                    (self.value(scores, variant), difference, critical_value.runs_to_settle(sums, scores.runs))
                }
            };
            let verdict = if variant == 0 { Verdict::Baseline } else { Verdict::of(difference.scaled(sign)) };
            let is_clear = matches!(verdict, Verdict::Better | Verdict::Worse);
            VariantResult {
                sampled: scores.sampled(variant, self.measures).map(|mut sampled| {
                    let scenario = &self.variants.list[variant].scenario;
                    sampled.means.retain(|(name, _)| scenario.compared().has_mean(name));
                    sampled
                }),
                value,
                difference,
                verdict,
                changes_nothing: scores.runs >= MIN_RUNS_FOR_IDENTICAL
                    && scores.variants.get(variant) == scores.variants.first(),
                runs_to_settle: runs_to_settle.filter(|_| !is_clear),
                fighters_worth: self.fighters_worth(scores, variant).filter(|_| is_clear),
            }
        };
        let rivals = self.variants.matrix.as_ref().map_or(count, |[rows, _]| rows.names().len());
        let between_rivals = CriticalValue::bonferroni(alpha, rivals - 1);
        Some(Standings { rows: (0..count).map(row).collect(), runs: scores.runs, is_exact, sign, between_rivals })
    }

    /// Clamps the interval of a difference of probabilities to -1..=1, or converts a mean to its displayed unit.
    pub(super) fn bounded(&self, difference: Estimate) -> Estimate {
        let bounded = Estimate { low: difference.low.max(-1.0), high: difference.high.min(1.0), ..difference };
        if self.is_probability() { bounded } else { self.in_display_units(difference) }
    }

    pub(super) fn in_display_units(&self, figure: Estimate) -> Estimate {
        figure.scaled(1.0 / self.measures.as_mean(self.measure).per_unit)
    }

    fn value(&self, scores: &Scores, variant: usize) -> Estimate {
        if self.is_probability() {
            return scores.measured(variant).chance;
        }
        self.bounded(CriticalValue::bonferroni(ALPHA, 1).mean_interval(scores.value(variant), scores.runs))
    }

    /// A variant's effect in extra fighters, if army size has a significant effect. It is measured in log-odds, which
    /// rise about linearly with each fighter while the probability levels off.
    fn fighters_worth(&self, scores: &Scores, variant: usize) -> Option<f64> {
        let (calibration, fewer) = (self.calibration.as_ref().filter(|_| scores.runs > 0)?, self.variants.list.len());
        let log_odds = |variant: usize| {
            let wins = scores.measured(variant).chance.p * scores.runs as f64;
            libm::log((wins + 0.5) / (scores.runs as f64 - wins + 0.5))
        };
        let size_matters =
            CriticalValue::bonferroni(ALPHA / 10.0, 1).paired_interval(scores.difference(fewer), scores.runs).low > 0.0;
        let each = (log_odds(fewer + 1) - log_odds(fewer)) / f64::from(calibration.fighters_apart);
        size_matters.then(|| (log_odds(variant) - log_odds(0)) / each)
    }

    pub fn matrix(&self, standings: &Standings) -> Option<BestResponses> {
        let [rows, columns] = self.variants.matrix.as_ref()?.each_ref().map(|line| line.names().len());
        let worst = |row: usize| standings.ranked(row * columns..(row + 1) * columns)[columns - 1];
        let worst_cases: Vec<_> = (0..rows).map(worst).collect();
        let answers = (0..columns).map(|column| standings.best((0..rows).map(|row| row * columns + column))).collect();
        Some(BestResponses { columns, answers, safest: standings.best(worst_cases.iter().copied()), worst_cases })
    }
}

impl Standings {
    /// The axis limits for a plot of the differences.
    pub fn extent(&self) -> [f64; 2] {
        extent(self.rows.iter().flat_map(|row| [row.difference.low, row.difference.high]))
    }

    /// Sorts `variants` best first. Ties keep their order.
    pub fn ranked(&self, variants: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut variants: Vec<_> = variants.collect();
        let plan_score = |variant: usize| (self.sign * self.rows[variant].value.p / TOLERANCE).round();
        sort_by(&mut variants, |&a, &b| plan_score(b).total_cmp(&plan_score(a)));
        variants
    }

    pub fn best(&self, variants: impl Iterator<Item = usize>) -> Leader {
        let ranked = self.ranked(variants);
        Leader { variant: ranked[0], rivals: self.not_worse_than(ranked[0], ranked.into_iter()) }
    }

    /// The `others` that are not significantly worse than `variant`, best first. The test treats the samples as
    /// independent, which errs towards calling them close.
    pub fn not_worse_than(&self, variant: usize, others: impl Iterator<Item = usize>) -> Vec<usize> {
        let own = self.rows[variant].value;
        let is_level = |&rival: &usize| {
            let other = self.rows[rival].value;
            self.sign * (own.p - other.p)
                <= TOLERANCE + self.between_rivals.widen(libm::hypot(own.half_width(), other.half_width()))
        };
        self.ranked(others.filter(|&other| other != variant).filter(is_level))
    }
}

/// The minimum and maximum of `values` and 0.
pub(super) fn extent(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([0.0, 0.0], |[low, high], value| [value.min(low), value.max(high)])
}
