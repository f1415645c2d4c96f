//! A batch running off the frame.

use std::{num::NonZeroUsize, sync::Arc, thread};

use crate::batch::{Batch, Game, Progress, Tally};

pub struct OddsRun<T: Tally> {
    progress: Arc<Progress<T>>,
    pub runs: u64,
}

impl<T: Tally + 'static> OddsRun<T> {
    pub fn start(batch: Batch, game: impl Game<Tally = T> + Send + 'static) -> Self {
        // One core is left for the window.
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let batch = Batch { threads: NonZeroUsize::new(cores.max(2) - 1), ..batch };
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        thread::spawn(move || drop(batch.fight(&game, &shared)));
        Self { progress, runs: batch.runs.into() }
    }

    /// So far.
    pub fn tally(&self) -> T {
        self.progress.tally()
    }

    pub fn is_running(&self) -> bool {
        !self.progress.is_stopped() && self.progress.runs() < self.runs
    }

    pub fn cancel(&self) {
        self.progress.stop();
    }
}

impl<T: Tally> Drop for OddsRun<T> {
    fn drop(&mut self) {
        self.progress.stop();
    }
}
