//! What each change does to a battle's merit, fitted to every battle so far by Bayesian linear regression.
//!
//! A battle's merit is modelled as the sum of its run's own level, its changes' effects, a multiple of each measure of
//! its luck, and noise. Taking each battle about the mean of its run removes the first.

use enum_map::EnumMap;
use nalgebra::{DMatrix, DVector};

use crate::{
    batch::{CONTROLS, Controls},
    dice::Dice,
    game::Scope,
};

/// How many changes' worth of evidence the [`usual_spread`] of a scope counts for.
const PRIOR_WEIGHT: f64 = 3.0;
/// The degrees of freedom of Student's t, which effects are taken to follow: most are small, but a banner's is not.
const TAIL_FREEDOM: f64 = 2.0;
/// The prior spread of the multiple for a measure of luck, in standard deviations of merit. It is wide.
const LUCK_SPREAD: f64 = 3.0;
/// How many times the noise and the spreads are fitted in turn with the effects.
const REFITS: usize = 6;

/// How large an effect to expect before any battle, in standard deviations of merit.
fn usual_spread(scope: Scope) -> f64 {
    match scope {
        Scope::Sweeping => 0.45,
        Scope::Partial => 0.2,
        Scope::Personal => 0.08,
    }
}

/// One battle, as the regression sees it.
pub struct Sample<'a> {
    /// The indices of the changes that it was fought with.
    pub changes: &'a [usize],
    pub luck: Controls,
    pub merit: f64,
}

/// The battles so far, as sums whose size does not grow with their number.
pub struct Evidence {
    scopes: Vec<Scope>,
    /// The sums of the products of the terms: one for each change, the measures of luck, and last the merit.
    products: DMatrix<f64>,
    degrees_of_freedom: f64,
}

/// The posterior distribution of the changes' effects, in standard deviations of merit.
pub struct Effects {
    means: DVector<f64>,
    /// A square root of the covariance matrix.
    root: DMatrix<f64>,
    changes: usize,
    /// The standard deviation of merit.
    pub unit: f64,
}

impl Evidence {
    pub fn new(scopes: Vec<Scope>) -> Self {
        let terms = scopes.len() + CONTROLS + 1;
        Self { scopes, products: DMatrix::zeros(terms, terms), degrees_of_freedom: 0.0 }
    }

    pub fn add_run(&mut self, battles: &[Sample]) {
        let terms = |battle: &Sample| {
            let changes = (0..self.scopes.len()).map(|change| f64::from(battle.changes.contains(&change)));
            DVector::from_vec(changes.chain(battle.luck.measures()).chain([battle.merit]).collect())
        };
        let all = Vec::from_iter(battles.iter().map(terms));
        let mean = all.iter().sum::<DVector<f64>>() / all.len() as f64;
        for about_the_mean in all.into_iter().map(|terms| terms - &mean) {
            self.products.ger(1.0, &about_the_mean, &about_the_mean, 1.0);
        }
        self.degrees_of_freedom += (battles.len() - 1) as f64;
    }

    /// Makes the battles so far count for only `share` of what they did.
    pub fn discount(&mut self, share: f64) {
        self.products *= share;
        self.degrees_of_freedom *= share;
    }

    /// Fits the effects, and with them the noise and how widely the effects of each scope are spread.
    pub fn effects(&self) -> Effects {
        let (changes, terms, count) = (self.scopes.len(), self.products.nrows() - 1, self.degrees_of_freedom);
        let variance = self.products[(terms, terms)] / count.max(1.0);
        let unit = if variance > 0.0 { variance.sqrt() } else { 1.0 };
        let among = DMatrix::from_fn(terms, terms, |row, column| self.products[(row, column)]);
        let with_merit = DVector::from_fn(terms, |row, _| self.products[(row, terms)] / unit);
        let (mut noise, mut spreads) = (1.0_f64, EnumMap::<Scope, f64>::from_fn(usual_spread));
        let mut fitted = Effects { means: DVector::zeros(terms), root: DMatrix::zeros(terms, terms), changes, unit };
        let mut variances = Vec::from_iter(self.scopes.iter().map(|&scope| spreads[scope].powi(2)));
        for _ in 0..REFITS {
            let mut precision = &among / noise;
            for term in 0..terms {
                precision[(term, term)] += 1.0 / variances.get(term).unwrap_or(&LUCK_SPREAD.powi(2));
            }
            let factors = precision.cholesky().expect("the prior makes it positive definite");
            fitted.means = factors.solve(&with_merit) / noise;
            fitted.root.fill_with_identity();
            factors.l_dirty().tr_solve_lower_triangular_unchecked_mut(&mut fitted.root);
            noise = ((count - fitted.means.dot(&with_merit)).max(0.0) + 1.0) / (count + 1.0);
            let square = |change| fitted.mean(change).powi(2) + fitted.error(change).powi(2);
            for (scope, spread) in &mut spreads {
                let own = (0..changes).filter(|&change| self.scopes[change] == scope);
                let squares: f64 = own.clone().map(|change| square(change) * spread.powi(2) / variances[change]).sum();
                let usual = PRIOR_WEIGHT * usual_spread(scope).powi(2);
                *spread = ((squares + usual) / (own.count() as f64 + PRIOR_WEIGHT)).sqrt();
            }
            for (change, variance) in variances.iter_mut().enumerate() {
                *variance =
                    (TAIL_FREEDOM * spreads[self.scopes[change]].powi(2) + square(change)) / (TAIL_FREEDOM + 1.0);
            }
        }
        fitted
    }
}

impl Effects {
    pub fn mean(&self, change: usize) -> f64 {
        self.means[change]
    }

    /// The standard error of [`Self::mean`].
    pub fn error(&self, change: usize) -> f64 {
        (0..self.root.ncols()).map(|column| self.root[(change, column)].powi(2)).sum::<f64>().sqrt()
    }

    /// One set of effects that the battles so far leave plausible.
    pub fn draw(&self, dice: &mut Dice) -> Vec<f64> {
        let normals = Vec::from_iter((0..self.root.ncols()).map(|_| f64::from(dice.bell())));
        let offset = |change| normals.iter().zip(&self.root.row(change)).map(|(a, b)| a * b).sum::<f64>();
        (0..self.changes).map(|change| self.mean(change) + offset(change)).collect()
    }
}
