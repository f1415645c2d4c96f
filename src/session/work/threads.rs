//! Runs jobs and batches on native threads.

use std::{
    num::NonZeroUsize,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

use super::SamplerSource;
use crate::batch::{Batch, Message, Progress, Sampler, Tally, Task};

/// One task running on its own thread.
pub struct Job<T> {
    /// The task's result, and the flag that asks it to stop.
    shared: Arc<(OnceLock<T>, AtomicBool)>,
}

impl<T: Message> Job<T> {
    pub fn start(task: impl Task<Output = T>) -> Self {
        let job = Self { shared: Arc::default() };
        let shared = job.shared.clone();
        thread::spawn(move || shared.0.set(task.run(&|| shared.1.load(Relaxed))).is_ok());
        job
    }

    /// A job that is already finished.
    pub fn done(result: T) -> Self {
        Self { shared: Arc::new((result.into(), AtomicBool::default())) }
    }

    pub fn result(&self) -> Option<&T> {
        self.shared.0.get()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.shared.1.store(true, Relaxed);
    }
}

/// A batch running on background threads.
pub struct BatchJob<T: Tally> {
    progress: Arc<Progress<T>>,
    pub batch: Batch,
}

impl<T: Tally + Message> BatchJob<T> {
    pub fn start(batch: Batch, source: impl SamplerSource<Sampler: Sampler<Tally = T>>) -> Self {
        // One core is left for the window.
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let batch = Batch { threads: NonZeroUsize::new(cores.max(2) - 1), ..batch };
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        thread::spawn(move || drop(batch.fight(&source.sampler(&|| shared.is_stopped()), &shared)));
        Self { progress, batch }
    }

    /// The tally of the runs finished so far.
    pub fn tally(&self) -> T {
        self.progress.tally()
    }

    /// How many runs the whole batch takes, or probably will.
    pub fn runs(&self) -> u64 {
        self.progress.stage().map_or(self.batch.size(), |stage| stage.expected).into()
    }

    pub fn is_running(&self) -> bool {
        !self.progress.is_stopped() && !self.progress.is_complete()
    }

    pub fn cancel(&self) {
        self.progress.stop();
    }
}

impl<T: Tally> Drop for BatchJob<T> {
    fn drop(&mut self) {
        self.progress.stop();
    }
}
