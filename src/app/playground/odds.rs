//! A batch running off the frame.

use std::{num::NonZeroUsize, sync::Arc, thread};

use crate::{Scenario, batch::Progress, swordcraft::tally::Tally};

pub struct OddsRun {
    progress: Arc<Progress<Tally>>,
    pub runs: u64,
}

impl OddsRun {
    pub fn start(scenario: &Scenario) -> std::io::Result<Self> {
        // One core is left for the window.
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let batch = scenario.batch(NonZeroUsize::new(cores.max(2) - 1));
        let progress = Arc::new(Progress::default());
        let (muster, shared) = (scenario.muster.clone(), progress.clone());
        thread::Builder::new().spawn(move || batch.fight(&muster, &shared))?;
        Ok(Self { progress, runs: batch.runs.into() })
    }

    /// So far.
    pub fn tally(&self) -> Tally {
        self.progress.tally()
    }

    pub fn is_running(&self) -> bool {
        !self.progress.is_stopped() && self.progress.runs() < self.runs
    }

    pub fn cancel(&self) {
        self.progress.stop();
    }
}

impl Drop for OddsRun {
    fn drop(&mut self) {
        self.cancel();
    }
}
