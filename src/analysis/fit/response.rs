//! A regression surrogate for how one scenario's results depend on the fitted parameters.
//!
//! Each run draws its own parameters, so a regression on a few hundred runs stands in for simulating every prior draw
//! many times.

use nalgebra::{Cholesky, DMatrix, DVector, DVectorView};

use super::{LoggedBout, Prediction};
use crate::{
    batch::Observation,
    game::{Fitted, FittedEstimate},
};

/// The ridge penalty. It shrinks every slope towards zero, so that the fit exists even if one side always wins.
const RIDGE: f64 = 1.0;
/// The iterations of reweighted least squares in the logistic regression.
const NEWTON_STEPS: usize = 12;
/// The floor on the probability of a tie, and of each side's win in a decided bout. No result is impossible in a real
/// bout, whatever the model says.
const MIN_PROBABILITY: f64 = 0.01;
/// The fraction of logged values that are taken to be outliers.
const OUTLIER_SHARE: f64 = 0.05;
/// An outlier's standard deviation, as a multiple of the usual one.
const OUTLIER_SD_FACTOR: f64 = 4.0;

pub struct ResponseSurface {
    fitted_values: &'static [FittedEstimate],
    /// The logistic regression's coefficients, for the first side winning a bout that is not tied.
    wins: Vec<f64>,
    /// The probability of a tie.
    tie_probability: f64,
    /// The logarithm of the duration in seconds, given the parameters and the outcome.
    seconds: LinearModel,
    /// The winner's survivors, given the parameters and the outcome.
    survivors: LinearModel,
}

/// A heteroscedastic linear model: the mean and the log variance are both linear in the regressors.
struct LinearModel {
    mean: Vec<f64>,
    /// The coefficients for the logarithm of the squared residual.
    log_variance: Vec<f64>,
    /// The factor that turns the exponential of that prediction into a variance.
    scale: f64,
    /// A floor on the standard deviation, since logged values are inexact.
    min_sd: f64,
}

impl ResponseSurface {
    /// Fits the regressions to each run's parameter draw and result.
    pub fn of<G: Fitted>(runs: Vec<(Vec<f64>, Observation)>) -> Self {
        let decided: Vec<_> = runs
            .iter()
            .filter(|(_, run)| run.outcome < 2)
            .map(|(draw, run)| (regressors(G::FITTED_ESTIMATES, draw, None), f64::from(run.outcome == 0)))
            .collect();
        let mut wins = vec![0.0; G::FITTED_ESTIMATES.len() + 1];
        for _ in 0..NEWTON_STEPS {
            let working = decided.iter().map(|(regressors, won)| {
                let (log_odds, p) = (dot(&wins, regressors), logistic(dot(&wins, regressors)));
                let weight = (p * (1.0 - p)).max(1e-6);
                (&regressors[..], log_odds + (won - p) / weight, weight)
            });
            wins = least_squares(wins.len(), working, RIDGE / 4.0);
        }
        let model = |figure: fn((f64, f64)) -> f64, min_sd| {
            LinearModel::of(
                runs.iter()
                    .map(|(draw, run)| {
                        (
                            regressors(G::FITTED_ESTIMATES, draw, Some(run.outcome)),
                            figure(G::duration_and_survivors(run)),
                        )
                    })
                    .collect(),
                min_sd,
            )
        };
        Self {
            fitted_values: G::FITTED_ESTIMATES,
            wins,
            tie_probability: ((runs.len() - decided.len()) as f64 / runs.len() as f64)
                .clamp(MIN_PROBABILITY, 1.0 - MIN_PROBABILITY),
            seconds: model(|(seconds, _)| libm::log(seconds), 0.1),
            survivors: model(|(_, survivors)| survivors, 0.5),
        }
    }

    pub fn predict<G>(&self, bout: &LoggedBout<G>, draw: &[f64]) -> Prediction {
        let regressors = regressors(self.fitted_values, draw, Some(bout.outcome));
        let first = logistic(dot(&self.wins, &regressors)).clamp(MIN_PROBABILITY, 1.0 - MIN_PROBABILITY);
        let outcomes =
            [first * (1.0 - self.tie_probability), (1.0 - first) * (1.0 - self.tie_probability), self.tie_probability];
        let logged = [(&self.seconds, bout.seconds.map(libm::log)), (&self.survivors, bout.survivors)];
        let density: f64 =
            logged.into_iter().filter_map(|(model, figure)| Some(model.density(&regressors, figure?))).product();
        Prediction {
            likelihood: (outcomes[bout.outcome] * density).max(1e-100),
            first_wins: outcomes[0],
            seconds: libm::exp(dot(&self.seconds.mean, &regressors)),
            survivors: dot(&self.survivors.mean, &regressors),
        }
    }
}

impl LinearModel {
    fn of(runs: Vec<(Vec<f64>, f64)>, min_sd: f64) -> Self {
        let fitted = |figure: &dyn Fn(&[f64], f64) -> f64| {
            least_squares(
                runs[0].0.len(),
                runs.iter().map(|(regressors, value)| (&regressors[..], figure(regressors, *value), 1.0)),
                RIDGE,
            )
        };
        let mean = fitted(&|_, value| value);
        let squared_residual = |regressors: &[f64], value: f64| (value - dot(&mean, regressors)).powi(2);
        let mean_square = runs.iter().map(|(regressors, value)| squared_residual(regressors, *value)).sum::<f64>()
            / runs.len() as f64;
        // The offset stops residuals near zero from dominating the regression through their logarithms.
        let log_variance =
            fitted(&|regressors, value| libm::log(squared_residual(regressors, value) + mean_square / 4.0 + 1e-9));
        let scale = runs
            .iter()
            .map(|(regressors, value)| squared_residual(regressors, *value) / libm::exp(dot(&log_variance, regressors)))
            .sum::<f64>()
            / runs.len() as f64;
        Self { mean, log_variance, scale, min_sd }
    }

    /// The density of `value`, up to a constant factor, under a mixture of a normal and a wider normal for outliers.
    fn density(&self, regressors: &[f64], value: f64) -> f64 {
        let sd = (self.scale * libm::exp(dot(&self.log_variance, regressors))).sqrt().max(self.min_sd);
        let normal = |sd: f64| libm::exp(-((value - dot(&self.mean, regressors)) / sd).powi(2) / 2.0) / sd;
        (1.0 - OUTLIER_SHARE) * normal(sd) + OUTLIER_SHARE * normal(OUTLIER_SD_FACTOR * sd)
    }
}

/// The regressors: an intercept, and each parameter scaled so that its range is -2 to 2. With an outcome, also
/// indicators for the second and the third outcome.
fn regressors(fitted_values: &[FittedEstimate], draw: &[f64], outcome: Option<usize>) -> Vec<f64> {
    let scaled = |(dial, &value): (&FittedEstimate, &f64)| {
        let [low, high, value] = [dial.range[0], dial.range[1], value.clamp(dial.range[0], dial.range[1])]
            .map(|figure| if dial.is_proportional { libm::log(figure) } else { figure });
        (value - low.midpoint(high)) / (high - low) * 4.0
    };
    let outcomes = outcome.into_iter().flat_map(|outcome| [f64::from(outcome == 1), f64::from(outcome == 2)]);
    [1.0].into_iter().chain(fitted_values.iter().zip(draw).map(scaled)).chain(outcomes).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

/// The `size` coefficients of a weighted ridge regression. Each row is its regressors, its response and its weight.
/// The intercept comes first, and takes a hundredth of the penalty.
fn least_squares<'a>(size: usize, rows: impl Iterator<Item = (&'a [f64], f64, f64)>, ridge: f64) -> Vec<f64> {
    let mut gram = DMatrix::from_diagonal_element(size, size, ridge);
    gram[(0, 0)] = ridge / 100.0;
    let mut moments = DVector::zeros(size);
    for (regressors, value, weight) in rows {
        let regressors = DVectorView::from_slice(regressors, size);
        gram.syger(weight, &regressors, &regressors, 1.0);
        moments.axpy(weight * value, &regressors, 1.0);
    }
    // The penalty makes the matrix positive definite.
    Cholesky::new_unchecked(gram).solve(&moments).data.into()
}
