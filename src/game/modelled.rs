//! What a game that is fought by a model gives the adviser, the fit and the chance from here, which are written over these.

use super::Game;
use crate::{
    batch::{Observation, Sampled},
    dice::RunId,
};

/// A game in which the first side has a plan, which can be searched.
pub trait Planned: Game {
    /// One thing that its commander could do differently.
    type Change: Clone + PartialEq + Send + Sync;

    /// The broadest come first, since a small search tries only so many.
    fn changes(&self) -> Vec<Self::Change>;

    /// Whether a plan can have only one of the two.
    fn clash(one: &Self::Change, other: &Self::Change) -> bool;

    /// Whether it makes another kind of plan, and not the same one done a little differently.
    fn is_sweeping(change: &Self::Change) -> bool;

    fn changed(&self, changes: &[Self::Change]) -> Self::Written;

    /// As the commander would give it.
    fn describe(&self, change: &Self::Change) -> String;

    /// What plans are raced by. It moves about as the chance of winning does, but less of it is luck.
    fn merit(&self, sampled: &Sampled) -> f64;

    /// The battles that take about a minute on two cores.
    fn usual_budget(&self) -> u32;

    /// The ways in which the enemy could fight, each in words and as statements.
    fn threats(&self) -> Vec<(String, String)>;

    /// The side with each thing that it could get next, and without each of its people. Each has its words.
    fn upgrades(&self) -> Vec<(String, Self::Written)>;
    fn absences(&self) -> Vec<(String, Self::Written)>;
}

/// An estimate that the results of real bouts say something of.
#[derive(Debug, Clone, Copy)]
pub struct Dial {
    /// As `assume` spells it.
    pub name: &'static str,
    /// All that a fit may make of it.
    pub range: [f64; 2],
    /// What follows a figure in a statement, and the figure's decimal places.
    pub sign: &'static str,
    pub places: usize,
    /// Doubling it does the same, whatever it was.
    pub is_proportional: bool,
}

pub trait Fitted: Game {
    const DIALS: &'static [Dial];

    /// What one run draws for each.
    fn dials(&self, run: RunId) -> Vec<f64>;

    /// How many seconds a run lasted, and how many its winner had standing.
    fn aftermath(run: &Observation) -> (f64, f64);

    /// The most who could be standing after that outcome.
    fn most_survivors(&self, outcome: usize) -> u32;
}

pub trait Resumed: Game {
    /// Every run of this is `run` up to that moment, and has fresh luck from then on.
    fn resumed(&self, run: u32, seconds: f32) -> Self;
}

/// A stretch of one battle over which the first side's chance moved, by its two ends.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Turn {
    pub seconds: [f32; 2],
    pub chances: [f32; 2],
}
