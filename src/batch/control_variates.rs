//! Takes the luck that a simulator can see out of an estimate: regression on control variates, with cross-fitting.
//!
//! Each run reports a few measures of its luck, whose means are known to be zero. Any multiple of them can be taken off
//! the run's result without moving its mean. The runs are dealt into folds, and the multiples for each fold are fitted
//! on the other folds, so that fitting them brings no bias.

use std::array::from_fn;

use nalgebra::{SMatrix, SVector};
use serde::{Deserialize, Serialize};

use super::{Sums, add_up};

/// How many measures of its luck a run reports.
pub const CONTROLS: usize = 4;
/// A run's terms are 1, its measures of luck, and its result.
const TERMS: usize = CONTROLS + 2;
const RESULT: usize = TERMS - 1;
const FOLDS: usize = 4;
/// Luck is held in whole numbers of these parts, so that its sums do not depend on the order of runs.
const PARTS: f64 = 4096.0;
/// The ridge penalty, which keeps the multiples small while there are few runs to fit them on.
const RIDGE: f64 = 0.6 * PARTS * PARTS;

/// One run's measures of luck.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls([i32; CONTROLS]);

impl Controls {
    /// Each measure must have a mean of zero, and should be about the size of a change in a chance.
    pub fn new(luck: [f32; CONTROLS]) -> Self {
        Self(luck.map(|luck| (f64::from(luck) * PARTS).round() as i32))
    }

    /// The luck of a sum of battles' results, each multiplied by its weight.
    pub fn weighted_sum(battles: impl Iterator<Item = (i32, Self)>) -> Self {
        battles.fold(Self::default(), |sum, (weight, more)| Self(from_fn(|at| sum.0[at] + weight * more.0[at])))
    }

    pub fn measures(self) -> [f64; CONTROLS] {
        self.0.map(|parts| f64::from(parts) / PARTS)
    }

    pub fn with_result(self, result: i32) -> Terms {
        let [a, b, c, d] = self.0;
        Terms([1, a, b, c, d, result].map(i64::from))
    }
}

/// What one run adds to a regression.
#[derive(Clone, Copy)]
pub struct Terms([i64; TERMS]);

/// For each fold, the sum over its runs of each term of one battle times each term of another. For a regression the
/// two are the same battle; for the difference between two variants, they are the two variants' battles.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Products([[[i64; TERMS]; TERMS]; FOLDS]);

/// For each fold, the multiple of each term that makes up a run's result with its luck taken out.
pub struct Weights([SVector<f64, TERMS>; FOLDS]);

impl Products {
    /// The products for one run.
    pub fn of(run: u32, one: Terms, other: Terms) -> Self {
        let mut products = Self::default();
        products.0[run as usize % FOLDS] = one.0.map(|term| other.0.map(|other| term * other));
        products
    }

    pub fn merge(&mut self, other: &Self) {
        add_up(self.0.as_flattened_mut().as_flattened_mut(), other.0.as_flattened().as_flattened().iter().copied());
    }

    /// The sum and the sum of squares of the results as they fell.
    pub fn plain(&self) -> Sums {
        let total = |row: usize| self.0.iter().map(|fold| fold[row][RESULT]).sum::<i64>() as f64;
        Sums { sum: total(0), squares: total(RESULT) }
    }

    /// The sum and the sum of squares of the results with their luck taken out.
    pub fn adjusted(&self) -> Sums {
        self.adjusted_by(&self.weights())
    }

    /// The same for the differences between two variants. `self` has the products of `one`'s terms with `other`'s.
    pub fn adjusted_difference(&self, one: &Self, other: &Self) -> Sums {
        let weights = [one.weights(), other.weights()];
        let (first, second) = (one.adjusted_by(&weights[0]), other.adjusted_by(&weights[1]));
        let shared = self.weighted(&weights[0], &weights[1]);
        Sums { sum: first.sum - second.sum, squares: (first.squares + second.squares - 2.0 * shared).max(0.0) }
    }

    fn adjusted_by(&self, weights: &Weights) -> Sums {
        let sum = (0..FOLDS).map(|fold| self.fold(fold).column(0).dot(&weights.0[fold])).sum();
        Sums { sum, squares: self.weighted(weights, weights) }
    }

    fn weights(&self) -> Weights {
        let all: SMatrix<f64, TERMS, TERMS> = (0..FOLDS).map(|fold| self.fold(fold)).sum();
        Weights(from_fn(|fold| {
            let others = all - self.fold(fold);
            let about_the_means = others - others.column(0) * others.row(0) / others[(0, 0)].max(1.0);
            let luck = about_the_means.fixed_view::<CONTROLS, CONTROLS>(1, 1)
                + SMatrix::<f64, CONTROLS, CONTROLS>::identity() * RIDGE;
            let effects = luck.cholesky().map(|luck| luck.solve(&about_the_means.fixed_view::<CONTROLS, 1>(1, RESULT)));
            (-effects.unwrap_or_else(SVector::zeros)).insert_row(0, 0.0).push(1.0)
        }))
    }

    fn weighted(&self, one: &Weights, other: &Weights) -> f64 {
        (0..FOLDS).map(|fold| one.0[fold].dot(&(self.fold(fold) * other.0[fold]))).sum()
    }

    fn fold(&self, fold: usize) -> SMatrix<f64, TERMS, TERMS> {
        SMatrix::from_fn(|row, column| self.0[fold][row][column] as f64)
    }
}
