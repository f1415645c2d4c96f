//! Calibrates a few of the model's estimates to a log of real bouts, by importance sampling: draws from the prior are
//! weighted by the log's likelihood. The fit is checked by leave-one-out cross-validation.

mod log;
mod report;
mod response;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::response::ResponseSurface;
use super::study::{BatchExecutor, RunBudget};
use crate::{
    batch::{ALPHA, CriticalValue, Estimate},
    catalog::Checked,
    dice::RunId,
    game::{Fitted, FittedEstimate},
};
pub use log::{LOG_HEADING, LoggedBout, read_log};

/// The number of parameter vectors drawn from the prior.
const PRIOR_DRAWS: u32 = 10_000;
/// The number of draws for the unfitted model, which uses the estimates as each bout's scenario states them.
const UNFITTED_DRAWS: u32 = 300;
/// The smallest effective sample size of the importance weights that is trusted.
const MIN_EFFECTIVE_DRAWS: f64 = 30.0;
/// With fewer bouts, a gain in prediction cannot be told from chance.
const MIN_BOUTS: usize = 5;
/// The bounds on the default number of runs of each scenario.
const DEFAULT_RUNS_RANGE: (u32, u32) = (300, 1500);
/// The default number of battles over all the scenarios, as far as those bounds allow.
const DEFAULT_BUDGET: u32 = 8000;
/// The fewest runs of each scenario to which a response surface can be fitted.
pub const MIN_FIT_RUNS: u32 = 30;
/// The half-width of a symmetric triangular distribution in standard deviations, √6. An `assume` range is such a
/// distribution.
const TRIANGLE_HALF_WIDTH: f64 = 2.449_489_742_783_178;

/// The posterior of each fitted estimate, and how well the fit predicts.
pub struct Fit {
    pub posteriors: Vec<Posterior>,
    bouts: usize,
    battles: u64,
    /// Kish's effective sample size of the importance weights.
    effective_draws: f64,
    /// The fitted model's leave-one-out prediction errors.
    fitted: PredictionErrors,
    /// The unfitted model's prediction errors on the same bouts.
    unfitted: PredictionErrors,
    /// The mean gain in a left-out bout's log-likelihood, of the fitted model over the unfitted.
    gain: Estimate,
}

/// A summary of one estimate's posterior distribution.
pub struct Posterior {
    dial: FittedEstimate,
    /// The posterior mean.
    middle: f64,
    /// The triangular range with the posterior's mean and standard deviation, clamped to the prior's range.
    range: [f64; 2],
    /// The posterior's standard deviation as a fraction of the prior's.
    sd_ratio: f64,
}

/// Prediction errors averaged over bouts: the Brier score for the winner, and mean absolute errors over the bouts that
/// record minutes or survivors.
#[derive(Clone, Copy)]
struct PredictionErrors {
    brier: f64,
    minutes: Option<f64>,
    survivors: Option<f64>,
}

/// The prediction for one bout, from one parameter draw or a weighted mixture of draws.
#[derive(Default, Clone, Copy)]
struct Prediction {
    /// The likelihood of the bout's recorded result.
    likelihood: f64,
    /// The probability that the first side wins.
    first_wins: f64,
    seconds: f64,
    survivors: f64,
}

/// Fits the game's estimates to `bouts`, from `runs` simulated runs of each scenario. `None` if it was stopped.
pub async fn fit<G: Fitted>(bouts: Vec<LoggedBout<G>>, runs: Option<u32>, executor: impl BatchExecutor) -> Option<Fit> {
    let mut scenarios: Vec<&Checked<G>> = Vec::new();
    for bout in &bouts {
        if scenarios.iter().all(|known| !Arc::ptr_eq(&known.ready, &bout.scenario.ready)) {
            scenarios.push(&bout.scenario);
        }
    }
    let ranges = G::FITTED_ESTIMATES.iter().map(|dial| dial.statement(dial.range)).collect::<Vec<_>>().join("\n");
    let widened: Vec<_> =
        scenarios.iter().map(|scenario| scenario.with(&ranges).expect("the dials' ranges may be assumed")).collect();
    let (count, seed) = (scenarios.len() as u32, scenarios[0].header().seed);
    let mut run_budget = RunBudget::new(
        executor,
        seed,
        runs.unwrap_or((DEFAULT_BUDGET / count).clamp(DEFAULT_RUNS_RANGE.0, DEFAULT_RUNS_RANGE.1))
            .saturating_mul(count)
            .min(1 << 24),
    );
    let mut responses = Vec::new();
    for scenario in &widened {
        let battles = run_budget.total / u64::from(count);
        let trial = run_budget.trial("Fighting the log's scenarios", vec![scenario.clone().erased()], 1, battles).await;
        let runs =
            trial.0.iter().map(|(&run, seen)| (scenario.ready.fitted_values(RunId { seed, run }), seen[0].observation));
        responses.push((!run_budget.is_stopped).then(|| ResponseSurface::of::<G>(runs.collect()))?);
    }
    let index = |bout: &LoggedBout<G>| {
        scenarios.iter().position(|known| Arc::ptr_eq(&known.ready, &bout.scenario.ready)).unwrap_or_default()
    };
    let explained: Vec<_> = bouts.iter().map(|bout| (bout, &responses[index(bout)])).collect();
    Some(Fit::new(&explained, &draws(&widened[0], PRIOR_DRAWS), run_budget.spent))
}

/// The parameter vectors that the scenario's first `count` runs draw.
fn draws<G: Fitted>(scenario: &Checked<G>, count: u32) -> Vec<Vec<f64>> {
    (1..=count).map(|run| scenario.ready.fitted_values(scenario.run(run))).collect()
}

impl Fit {
    fn new<G: Fitted>(bouts: &[(&LoggedBout<G>, &ResponseSurface)], prior: &[Vec<f64>], battles: u64) -> Self {
        let predictions = |&(bout, response): &(&LoggedBout<G>, &ResponseSurface), draws: &[Vec<f64>]| {
            Vec::from_iter(draws.iter().map(|draw| response.predict(bout, draw)))
        };
        let mut log_likelihoods = vec![0.0; prior.len()];
        for bout in bouts {
            log_likelihoods
                .iter_mut()
                .zip(predictions(bout, prior))
                .for_each(|(sum, prediction)| *sum += libm::log(prediction.likelihood));
        }
        let left_out = |bout| {
            let predictions = predictions(bout, prior);
            let others = log_likelihoods.iter().zip(&predictions).map(|(all, own)| all - libm::log(own.likelihood));
            Prediction::mixture(&predictions, &weights(others.collect()))
        };
        let as_written = |bout: &(&LoggedBout<G>, &ResponseSurface)| {
            let predictions = predictions(bout, &draws(&bout.0.scenario, UNFITTED_DRAWS));
            Prediction::mixture(&predictions, &weights(vec![0.0; predictions.len()]))
        };
        let (fitted, unfitted): (Vec<_>, Vec<_>) = bouts.iter().map(|bout| (left_out(bout), as_written(bout))).unzip();
        let gains: Vec<_> =
            fitted.iter().zip(&unfitted).map(|(new, old)| libm::log(new.likelihood / old.likelihood)).collect();
        let (p, sd) = mean_and_sd(&gains, &weights(vec![0.0; gains.len()]));
        let half_width = CriticalValue::bonferroni(ALPHA, 1).t_quantile(gains.len().max(2) as f64) * sd
            / (gains.len().max(2) as f64 - 1.0).sqrt();

        let (prior_weights, posterior_weights) = (weights(vec![0.0; prior.len()]), weights(log_likelihoods));
        let posterior = |(index, &dial): (usize, &FittedEstimate)| {
            let values: Vec<_> = prior.iter().map(|draw| draw[index]).collect();
            let ((middle, sd), (_, prior_sd)) =
                (mean_and_sd(&values, &posterior_weights), mean_and_sd(&values, &prior_weights));
            let range = [-TRIANGLE_HALF_WIDTH, TRIANGLE_HALF_WIDTH]
                .map(|sds| (middle + sds * sd).clamp(dial.range[0], dial.range[1]));
            Posterior { dial, middle, range, sd_ratio: sd / prior_sd }
        };
        let bouts: Vec<_> = bouts.iter().map(|&(bout, _)| bout).collect();
        Self {
            posteriors: G::FITTED_ESTIMATES.iter().enumerate().map(posterior).collect(),
            bouts: bouts.len(),
            battles,
            effective_draws: 1.0 / posterior_weights.iter().map(|weight| weight * weight).sum::<f64>(),
            fitted: PredictionErrors::of(&bouts, &fitted),
            unfitted: PredictionErrors::of(&bouts, &unfitted),
            gain: Estimate { p, low: p - half_width, high: p + half_width },
        }
    }

    /// The reason not to trust the fit, if there is one.
    fn caveat(&self) -> Option<&'static str> {
        match () {
            () if self.bouts < MIN_BOUTS => Some("it has under five bouts"),
            () if self.effective_draws < MIN_EFFECTIVE_DRAWS => {
                Some("its weights rest on under 30 draws, so the bouts may be unlike anything that the model can fight")
            }
            () if self.gain.low <= 0.0 => {
                Some("the fit predicts a bout that is left out no better than the unfitted model, beyond luck")
            }
            () if !self.posteriors.iter().any(Posterior::is_learnt) => Some("it narrows no estimate much"),
            () => None,
        }
    }

    /// An `assume` statement for each estimate that the log narrowed. Empty if the fit is not to be trusted.
    pub fn statements(&self) -> Vec<String> {
        let learnt = self.posteriors.iter().filter(|posterior| posterior.is_learnt() && self.caveat().is_none());
        learnt.map(|posterior| posterior.dial.statement(posterior.range)).collect()
    }
}

impl Posterior {
    fn is_learnt(&self) -> bool {
        self.sd_ratio < 0.8
    }
}

impl FittedEstimate {
    fn spell(&self, value: f64) -> String {
        format!("{value:.*}{}", self.places, self.sign)
    }

    fn statement(&self, [low, high]: [f64; 2]) -> String {
        format!("assume {} {} to {}", self.name, self.spell(low), self.spell(high))
    }
}

impl Prediction {
    fn mixture(predictions: &[Self], weights: &[f64]) -> Self {
        let mean = |figure: fn(&Self) -> f64| {
            predictions.iter().zip(weights).map(|(prediction, weight)| figure(prediction) * weight).sum()
        };
        Self {
            likelihood: mean(|prediction| prediction.likelihood),
            first_wins: mean(|prediction| prediction.first_wins),
            seconds: mean(|prediction| prediction.seconds),
            survivors: mean(|prediction| prediction.survivors),
        }
    }
}

impl PredictionErrors {
    fn of<G>(bouts: &[&LoggedBout<G>], predictions: &[Prediction]) -> Self {
        let mean = |error: &dyn Fn(&LoggedBout<G>, &Prediction) -> Option<f64>| {
            let errors: Vec<_> =
                bouts.iter().zip(predictions).filter_map(|(bout, prediction)| error(bout, prediction)).collect();
            (!errors.is_empty()).then(|| errors.iter().sum::<f64>() / errors.len() as f64)
        };
        Self {
            brier: mean(&|bout, prediction| Some((f64::from(bout.outcome == 0) - prediction.first_wins).powi(2)))
                .unwrap_or_default(),
            minutes: mean(&|bout, prediction| Some((bout.seconds? - prediction.seconds).abs() / 60.0)),
            survivors: mean(&|bout, prediction| Some((bout.survivors? - prediction.survivors).abs())),
        }
    }
}

/// Converts log weights to weights that sum to 1.
fn weights(mut logarithms: Vec<f64>) -> Vec<f64> {
    let most = logarithms.iter().copied().fold(f64::MIN, f64::max);
    logarithms.iter_mut().for_each(|weight| *weight = libm::exp(*weight - most));
    let sum: f64 = logarithms.iter().sum();
    logarithms.into_iter().map(|weight| weight / sum).collect()
}

/// The weighted mean and standard deviation. The weights must sum to 1.
fn mean_and_sd(values: &[f64], weights: &[f64]) -> (f64, f64) {
    let mean = |figure: &dyn Fn(f64) -> f64| {
        values.iter().zip(weights).map(|(&value, weight)| figure(value) * weight).sum::<f64>()
    };
    let middle = mean(&|value| value);
    (middle, mean(&|value| (value - middle).powi(2)).sqrt())
}
