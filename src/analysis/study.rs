//! Studies: analyses that run a sequence of batches, each chosen from the results of the last.
//!
//! A study is an `async` function, so that it reads from top to bottom whether a terminal waits for each batch or a
//! window looks in once a frame.

use std::{
    num::NonZeroUsize,
    pin::pin,
    task::{Context, Poll, Waker},
};

use super::{Runner, compare::VariantSet};
use crate::{
    batch::{Batch, Scores, Trial},
    catalog::Scenario,
};

/// A study's run numbers start after this, far beyond any that `odds` uses, so `odds` is an independent check on it.
const FIRST_RUN: u32 = 1 << 30;

/// A study's progress at the start of one of its batches.
#[derive(Debug, Clone, Default)]
pub struct StudyProgress {
    pub title: &'static str,
    /// The battles simulated before this batch.
    pub battles: u64,
    /// The number of variants that fight each run of this batch.
    pub battles_a_run: u64,
    /// The most battles that the whole study may simulate.
    pub budget: u64,
    /// The study's answer if it were stopped now, sentence by sentence.
    pub best_so_far: Vec<String>,
}

/// Runs a study's batches. A result with fewer runs than were asked for means that the study was stopped.
pub trait BatchExecutor {
    async fn fight(&self, set: VariantSet, batch: Batch, stage: StudyProgress) -> Scores;
}

/// An executor that blocks on a [`Runner`] for each batch, with an optional number of threads.
pub struct BlockingExecutor<'a, R>(pub &'a R, pub Option<NonZeroUsize>);

impl<R: Runner> BatchExecutor for BlockingExecutor<'_, R> {
    async fn fight(&self, set: VariantSet, batch: Batch, stage: StudyProgress) -> Scores {
        let Self(runner, threads) = *self;
        match runner.is_stopped() {
            true => Scores::default(),
            false => runner.fight_part(Batch { threads, ..batch }, &set.contest(&|| false), stage),
        }
    }
}

/// Runs a study to completion. Its executor must be [`BlockingExecutor`], which never yields.
pub fn finished<T>(study: impl Future<Output = T>) -> T {
    match pin!(study).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("a blocking executor never yields"),
    }
}

/// A study's allowance of battles. Each batch gets run numbers that no earlier batch has used.
pub struct RunBudget<V> {
    executor: V,
    seed: u32,
    /// The last run number used.
    after: u32,
    pub total: u64,
    pub spent: u64,
    /// The work done in those battles.
    pub fighter_steps: u64,
    pub best_so_far: Vec<String>,
    pub is_stopped: bool,
}

impl<V: BatchExecutor> RunBudget<V> {
    pub fn new(executor: V, seed: u32, budget: u32) -> Self {
        let (spent, fighter_steps, best_so_far, is_stopped) = Default::default();
        Self { executor, seed, after: FIRST_RUN, total: budget.into(), spent, fighter_steps, best_so_far, is_stopped }
    }

    /// That percentage of the total budget, in battles.
    pub fn percent(&self, percent: u64) -> u64 {
        self.total * percent / 100
    }

    pub fn left(&self) -> u64 {
        self.total - self.spent
    }

    /// Divides up to `battles` equally among the scenarios, and simulates them. They are dealt into `heats`, and those
    /// of a heat share their runs. The result has no runs if that leaves less than one each, or if the study was stopped.
    pub async fn trial(&mut self, title: &'static str, scenarios: Vec<Scenario>, heats: usize, battles: u64) -> Trial {
        let runs = (battles.min(self.left()) / scenarios.len().max(1) as u64) as u32 * heats as u32;
        if self.is_stopped || runs == 0 || scenarios.is_empty() {
            return Trial::default();
        }
        let (set, batch) = (VariantSet::trial(scenarios, heats), Batch::new(self.seed, self.after, self.after + runs));
        let (battles_a_run, best_so_far) = (set.battles_a_run() as u64, self.best_so_far.clone());
        let stage = StudyProgress { title, battles: self.spent, battles_a_run, budget: self.total, best_so_far };
        let scores = self.executor.fight(set, batch, stage).await;
        self.fighter_steps += scores.fighter_steps;
        (self.after, self.spent, self.is_stopped) =
            (batch.runs, self.spent + scores.runs * battles_a_run, scores.runs < runs.into());
        scores.kept
    }
}
