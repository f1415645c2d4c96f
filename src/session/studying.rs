//! Runs a study (an `async` search or fit that asks for batch after batch) without blocking the frame.

use std::{
    future::poll_fn,
    pin::Pin,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    task::{Context, Poll, Waker},
};

use bevy::utils::synccell::SyncCell;

use super::work::BatchJob;
use crate::{
    analysis::{
        compare::VariantSet,
        study::{BatchExecutor, StudyProgress},
    },
    batch::{Batch, Scores},
};

/// A study in progress, polled by [`Self::advance`]. Dropping it stops the work.
pub struct StudyJob<T> {
    work: SyncCell<Pin<Box<dyn Future<Output = T> + Send>>>,
    venue: BackgroundExecutor,
    pub result: Option<T>,
}

/// Runs a study's batches on threads or in Web Workers.
#[derive(Clone, Default)]
pub struct BackgroundExecutor(Arc<Mutex<ExecutorState>>);

#[derive(Default)]
struct ExecutorState {
    batch: Option<(BatchJob<Scores>, StudyProgress)>,
    /// The results of the batches so far, and of any more that an earlier go at the same study finished.
    results: Vec<Scores>,
    /// How many batches the study has asked for.
    begun: usize,
    is_cancelled: bool,
}

impl BackgroundExecutor {
    fn state(&self) -> MutexGuard<'_, ExecutorState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl BatchExecutor for BackgroundExecutor {
    async fn fight(&self, set: VariantSet, batch: Batch, stage: StudyProgress) -> Scores {
        {
            let state = &mut *self.state();
            state.begun += 1;
            match state.results.get(state.begun - 1) {
                Some(known) => return known.clone(),
                None if state.is_cancelled => return Scores::default(),
                None => state.batch = Some((BatchJob::start(batch, set), stage)),
            }
        }
        let scores = poll_fn(|_| match &self.state().batch {
            Some((run, _)) if !run.is_running() => Poll::Ready(run.tally()),
            _ => Poll::Pending,
        });
        let scores = scores.await;
        self.state().results.push(scores.clone());
        scores
    }
}

impl<T> StudyJob<T> {
    pub fn start<F: Future<Output = T> + Send + 'static>(study: impl FnOnce(BackgroundExecutor) -> F) -> Self {
        let venue = BackgroundExecutor::default();
        Self { work: SyncCell::new(Box::pin(study(venue.clone()))), venue, result: None }
    }

    /// Gives a study that has not begun the results of an earlier go at it, which it then does not fight again.
    pub fn knowing(self, results: Vec<Scores>) -> Self {
        self.venue.state().results = results;
        self
    }

    /// The results of the batches that are over.
    pub fn results(&self) -> Vec<Scores> {
        self.venue.state().results.clone()
    }

    /// Polls the study once, and stores its result if it has finished. Returns whether it has moved on.
    pub fn advance(&mut self) -> bool {
        if self.result.is_some() {
            return false;
        }
        let begun = self.venue.state().begun;
        if let Poll::Ready(result) = self.work.get().as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            self.result = Some(result);
        }
        self.result.is_some() || self.venue.state().begun > begun
    }

    /// Stops the batches, so that the study ends with the results it has so far.
    pub fn cancel(&self) {
        let mut state = self.venue.state();
        state.is_cancelled = true;
        if let Some((run, _)) = &state.batch {
            run.cancel();
        }
    }

    /// The study's progress, including the battles of the batch that is running.
    pub fn stage(&self) -> StudyProgress {
        let so_far = |(run, stage): &(BatchJob<Scores>, StudyProgress)| StudyProgress {
            battles: stage.battles + stage.battles_a_run * run.tally().runs,
            ..stage.clone()
        };
        self.venue.state().batch.as_ref().map(so_far).unwrap_or_default()
    }
}
