//! What a game that is fought by a model gives to comparisons, the adviser, the fit and the chance from a moment on.

use super::Game;
use crate::{
    batch::{Measure, Observation},
    dice::RunId,
    report::Report,
};

/// A game whose results rest on estimates, and not only on rules.
pub trait Modelled {
    /// What the odds take as given, such as "from 0:10 of run 2".
    fn condition(&self) -> Option<String>;

    /// The setting for the first side's number of fighters, and that number, by which a gain is put in fighters.
    fn army_size(&self) -> Option<(&'static str, u32)>;

    /// The fixed percentages that a result may rest on, each as `assume` names it.
    fn estimates(&self) -> Vec<(&'static str, f32)>;

    /// The estimates that each run draws afresh.
    fn drawn_estimates(&self) -> Vec<DrawnEstimate>;

    fn report_estimates(&self) -> Report<'static>;

    /// What `check` should say of how the scenario takes the field, beyond what its text says.
    fn remarks(&self) -> Vec<String>;

    /// A likely reason why varying `setting` changed no battle.
    fn why_unchanged(&self, setting: &str) -> Option<&'static str>;
}

#[derive(Debug, Clone, PartialEq)]
pub struct DrawnEstimate {
    /// The estimate's bit in [`ObservableSampler::high_draws`](crate::batch::ObservableSampler::high_draws).
    pub place: usize,
    pub name: String,
    /// The median, written with its unit.
    pub middle: String,
}

/// A game in which the first side has a plan, which can be searched.
pub trait Planned: Game {
    /// One thing that could be different: something for the commander to do, or a threat, an upgrade or an absence.
    type Change: Clone + PartialEq + Send + Sync;

    /// What the commander could do differently, in the order that they would say it.
    fn changes(&self) -> Vec<Self::Change>;

    fn scope(change: &Self::Change) -> Scope;

    /// Whether `plan` can take one more change.
    fn fits(plan: &[Self::Change], more: &Self::Change) -> bool;

    fn changed(&self, changes: &[Self::Change]) -> Self::Written;

    /// The change in words, as the commander would give it.
    fn describe(&self, change: &Self::Change) -> String;

    /// The score's margin, if plans are to be judged by that and not by the chance of winning.
    fn margin(&self) -> Option<Measure>;

    /// How well a battle went. It follows what plans are judged by, with less noise if it can.
    fn merit(&self, battle: &Observation) -> f64;

    /// The ways in which the enemy could fight. They exclude each other.
    fn threats(&self) -> Vec<Threat<Self::Change>>;

    /// Each thing that the side could get next.
    fn upgrades(&self) -> Vec<Self::Change>;

    /// Each of the side's people being missing. They exclude each other.
    fn absences(&self) -> Vec<Self::Change>;
}

/// How much a change changes, and so how large an effect to expect of it.
#[derive(Debug, Clone, Copy, PartialEq, enum_map::Enum)]
pub enum Scope {
    /// It makes another kind of plan.
    Sweeping,
    Partial,
    /// It is about one person. A plan's changes of this scope share a sentence.
    Personal,
}

/// One way in which the enemy could fight.
pub struct Threat<Change> {
    pub change: Change,
    /// The same as a statement.
    pub tactic: String,
    /// The orders that might meet it, each in words. They exclude each other.
    pub answers: Vec<(Change, String)>,
    /// What to say if none of them helps.
    pub unanswered: String,
}

/// An estimate that the results of real bouts say something of.
#[derive(Debug, Clone, Copy)]
pub struct FittedEstimate {
    /// The name that `assume` takes.
    pub name: &'static str,
    /// The lowest and the highest value that a fit may give it.
    pub range: [f64; 2],
    /// What follows the figure in a statement, such as `%`.
    pub sign: &'static str,
    /// The figure's decimal places.
    pub places: usize,
    /// It is fitted on a log scale: doubling it has the same effect, whatever it was.
    pub is_proportional: bool,
}

pub trait Fitted: Game {
    const FITTED_ESTIMATES: &'static [FittedEstimate];

    /// The value that one run draws for each of [`Self::FITTED_ESTIMATES`].
    fn fitted_values(&self, run: RunId) -> Vec<f64>;

    /// How many seconds a run lasted, and how many its winner had standing.
    fn duration_and_survivors(run: &Observation) -> (f64, f64);

    /// The most who could be standing after that outcome.
    fn most_survivors(&self, outcome: usize) -> u32;
}

pub trait Resumed: Game {
    /// The scenario whose every run repeats `run` for `seconds`, and has fresh luck from then on.
    fn resumed(&self, run: u32, seconds: f32) -> Self;
}

/// A turning point: the start and the end of a stretch of one battle over which the first side's chance moved.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TurningPoint {
    pub seconds: [f32; 2],
    pub chances: [f32; 2],
}
