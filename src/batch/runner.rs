//! Shares a batch's runs among threads.

use std::{
    num::NonZeroUsize,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread,
};

use crate::dice::RunId;

/// A scenario that is ready to be fought.
pub trait Game: Sync {
    /// What one thread keeps from run to run, such as its `World`.
    type Table: Default;
    type Tally: Tally;

    /// Fights one run to its end. False if it gave up because `stop` said so.
    fn fight(&self, table: &mut Self::Table, id: RunId, stop: &dyn Fn() -> bool) -> bool;

    /// Adds the run just fought. The sum must not depend on the order of runs, so it is kept in integers.
    fn count(&self, table: &Self::Table, tally: &mut Self::Tally);
}

pub trait Tally: Default + Clone + Send {
    fn runs(&self) -> u64;
}

/// A batch's results so far, which any thread may watch or stop.
#[derive(Default)]
pub struct Progress<T> {
    tally: Mutex<T>,
    started: AtomicU64,
    stopped: AtomicBool,
}

impl<T: Tally> Progress<T> {
    pub fn tally(&self) -> T {
        self.lock().clone()
    }

    pub fn runs(&self) -> u64 {
        self.lock().runs()
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    fn lock(&self) -> MutexGuard<'_, T> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Batch {
    pub seed: u32,
    pub runs: u32,
    /// `None` takes every core.
    pub threads: Option<NonZeroUsize>,
}

impl Batch {
    /// Returns when every run is in `progress`, or soon after it is stopped.
    pub fn fight<G: Game>(self, game: &G, progress: &Progress<G::Tally>) {
        let threads = self.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        thread::scope(|scope| {
            for _ in 1..threads.min(self.runs as usize) {
                // Where the system refuses another thread, those we have do its share.
                if thread::Builder::new().spawn_scoped(scope, || self.work(game, progress)).is_err() {
                    break;
                }
            }
            self.work(game, progress);
        });
    }

    fn work<G: Game>(self, game: &G, progress: &Progress<G::Tally>) {
        let mut table = G::Table::default();
        loop {
            let run = progress.started.fetch_add(1, Relaxed) + 1;
            let id = RunId { seed: self.seed, run: run as u32 };
            if run > u64::from(self.runs) || !game.fight(&mut table, id, &|| progress.is_stopped()) {
                return;
            }
            game.count(&table, &mut progress.lock());
        }
    }
}
