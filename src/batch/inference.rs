//! Confidence intervals for means and paired differences, and the sequential design that says when to stop sampling.

use distrs::Normal;
use serde::Serialize;

/// The family-wise error rate: the probability that a comparison of equal variants gives any false verdict.
pub const ALPHA: f64 = 0.05;
/// The number of interim analyses ("looks") that get equal shares of [`ALPHA`]. An interval for a probability always
/// reaches the requested precision by the last of these looks.
const PLANNED_LOOKS: u32 = 5;
/// The normal quantile that leaves 2.5% in each tail.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;
/// A mean that is nearer to 0 than this differs from it only by rounding.
const ROUNDING: f64 = 1e-9;
/// The standard normal quantile at 0.8, for sample sizes with 80% power.
const Z_POWER_80: f64 = 0.841_621;

/// An estimate of a chance, or of any other quantity, and its confidence interval.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The estimate itself.
    pub p: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    /// A value with no sampling error.
    pub(crate) fn exactly(p: f64) -> Self {
        Self { p, low: p, high: p }
    }

    pub(crate) fn half_width(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// The distance from the estimate to the further end of its interval.
    pub(crate) fn reach(self) -> f64 {
        (self.high - self.p).max(self.p - self.low)
    }

    /// Whether two independent estimates differ significantly, with Bonferroni's correction for `claims` tests.
    pub(crate) fn clearly_differs(self, other: Self, claims: usize) -> bool {
        let half_width = libm::hypot(self.half_width(), other.half_width());
        (self.p - other.p).abs() > CriticalValue::bonferroni(ALPHA, claims).widen(half_width)
    }

    /// Multiplies the estimate and its interval by `factor`. A negative factor swaps the interval's ends.
    pub(crate) fn scaled(self, factor: f64) -> Self {
        let (low, high) = if factor < 0.0 { (self.high, self.low) } else { (self.low, self.high) };
        Self { p: self.p * factor, low: low * factor, high: high * factor }
    }
}

/// The sum and the sum of squares of a figure, over some runs.
#[derive(Debug, Clone, Copy, Default)]
pub struct Sums {
    pub sum: f64,
    pub squares: f64,
}

impl Sums {
    /// How many runs as they fell would give as tight an estimate as `runs` with these sums, whose luck has been taken
    /// out. Each sum of squares is given one more, so that a few runs that happen to fit well claim little.
    pub fn effective_runs(self, plain: Self, runs: u64) -> f64 {
        let scatter = |sums: Self| (sums.squares - sums.sum * sums.sum / runs.max(1) as f64).max(0.0) + 1.0;
        runs as f64 * scatter(plain) / scatter(self)
    }
}

/// A two-sided normal critical value: an interval's half-width, in standard errors.
#[derive(Debug, Clone, Copy)]
pub struct CriticalValue(f64);

impl CriticalValue {
    /// The critical value for `claims` simultaneous intervals with family-wise error rate `alpha`, by Bonferroni's
    /// correction.
    pub fn bonferroni(alpha: f64, claims: usize) -> Self {
        // The lower tail keeps its precision for a small risk, which 1 - p would lose.
        Self(-Normal::ppf(alpha / claims.max(1) as f64 / 2.0, 0.0, 1.0))
    }

    /// The interval for the mean of `runs` differences between two variants, paired by run.
    ///
    /// Pseudo-observations of 1 and -1 are added, as in Bonett and Price's interval for paired proportions. Without
    /// them, variants that have not yet differed would get an interval of zero width.
    pub fn paired_interval(self, sums: Sums, runs: u64) -> Estimate {
        let (z, n) = (self.0, runs as f64);
        let pseudo_count = z * z / 2.0;
        let centre = sums.sum / (n + pseudo_count);
        let variance = (sums.squares + pseudo_count) / (n + pseudo_count) - centre * centre;
        let p = sums.sum / n.max(1.0);
        let half_width = self.t_quantile(n) * (variance.max(0.0) / (n + pseudo_count)).sqrt();
        Estimate { p, low: (centre - half_width).min(p), high: (centre + half_width).max(p) }
    }

    /// The t interval for the mean of `runs` values.
    pub fn mean_interval(self, sums: Sums, runs: u64) -> Estimate {
        let (n, p) = (runs as f64, sums.sum / runs as f64);
        let half_width = self.t_quantile(n) * ((sums.squares / n - p * p).max(0.0) / (n - 1.0).max(1.0)).sqrt();
        Estimate { p, low: p - half_width, high: p + half_width }
    }

    /// Rescales the half-width of an unadjusted 95% interval to this critical value.
    pub fn widen(self, half_width: f64) -> f64 {
        half_width * self.0 / Z_95
    }

    /// The approximate sample size that would detect the observed mean difference with 80% power, and at least twice
    /// `runs`. `None` if the observed difference is zero.
    pub fn runs_to_settle(self, sums: Sums, runs: u64) -> Option<f64> {
        let (n, z) = (runs as f64, self.0 + Z_POWER_80);
        let mean = sums.sum / n;
        (mean.abs() > ROUNDING).then(|| (z * z * (sums.squares / n / (mean * mean) - 1.0)).max(2.0 * n))
    }

    /// The matching quantile of Student's t with `runs - 1` degrees of freedom, and at least one.
    pub fn t_quantile(self, runs: f64) -> f64 {
        distrs::StudentsT::ppf(distrs::Normal::cdf(self.0, 0.0, 1.0), (runs - 1.0).max(1.0))
    }
}

/// A group sequential design: the sample sizes at which a comparison checks whether it is precise enough.
///
/// The looks are fixed beforehand, each at twice the runs of the last, and their error rates add up to [`ALPHA`]. So
/// all the intervals at all the looks have 95% simultaneous coverage, whenever and for whatever reason sampling stops.
#[derive(Debug, Clone, Copy)]
pub struct SequentialDesign {
    /// The number of runs at the first look.
    first: u64,
}

impl SequentialDesign {
    /// A design for `claims` differences of probabilities. `precision` is the largest half-width wanted.
    pub fn for_chances(precision: f64, claims: usize) -> Self {
        let z = CriticalValue::bonferroni(Self::alpha(0), claims).0;
        // A paired difference of two 0-or-1 outcomes has a variance of at most 1.
        let enough = z * z * (1.0 / (precision * precision) + 1.0);
        Self { first: (enough / f64::from(1 << (PLANNED_LOOKS - 1))).ceil().max(20.0) as u64 }
    }

    pub fn for_means() -> Self {
        Self { first: 100 }
    }

    /// The sample size at the first look that has more than `runs` runs.
    pub fn next(self, runs: u64) -> u64 {
        self.first << self.look_index(runs + 1)
    }

    /// The error rate spent at the first look that has at least `runs` runs.
    pub fn alpha_at(self, runs: u64) -> f64 {
        Self::alpha(self.look_index(runs))
    }

    /// The index, from 0, of the first look that has at least `runs` runs.
    fn look_index(self, runs: u64) -> u32 {
        runs.div_ceil(self.first).next_power_of_two().ilog2()
    }

    /// The error rate spent at a look. The planned looks get equal shares. One more share is kept for later looks, each
    /// of which spends half of what is left.
    fn alpha(look: u32) -> f64 {
        ALPHA / f64::from(PLANNED_LOOKS + 1) / (1_u64 << (look + 1).saturating_sub(PLANNED_LOOKS)) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn critical_values_match_the_normal_table() {
        for (claims, z) in [(1, 1.959_964), (5, 2.575_829), (50, 3.290_527)] {
            assert!((CriticalValue::bonferroni(ALPHA, claims).0 - z).abs() < 1e-6);
        }
    }

    #[test]
    fn all_the_looks_together_risk_no_more_than_one_would() {
        let looks = SequentialDesign::for_chances(0.02, 9);
        let runs: Vec<_> =
            std::iter::successors(Some(looks.next(0)), |&runs| Some(looks.next(runs))).take(30).collect();
        assert!(runs.iter().map(|&runs| looks.alpha_at(runs)).sum::<f64>() <= ALPHA);
        let (last, widest) = (runs[PLANNED_LOOKS as usize - 1], |runs| Sums { sum: 0.0, squares: runs as f64 });
        assert!(
            CriticalValue::bonferroni(looks.alpha_at(last), 9).paired_interval(widest(last), last).half_width() <= 0.02
        );
    }
}
