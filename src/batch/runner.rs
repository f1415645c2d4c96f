//! Shares a batch's runs among threads.

use std::{
    num::NonZeroUsize,
    ops::RangeInclusive,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread,
};

/// A scenario that is ready to be fought.
pub trait Sampler: Sync {
    /// What one thread keeps from run to run, such as its `World`. Another scenario of the same game may use it next.
    type Table: Default;
    type Tally: Tally;

    /// How many runs one table holds.
    fn runs_at_once(&self) -> u32;

    /// Fights runs to their end. False if it gave up because `stop` said so.
    fn fight(&self, table: &mut Self::Table, seed: u32, runs: RangeInclusive<u32>, stop: &dyn Fn() -> bool) -> bool;

    /// Adds the runs just fought. The sum must not depend on the order of runs, so it is kept in integers.
    fn count(&self, table: &Self::Table, tally: &mut Self::Tally);
}

pub trait Tally: Default + Clone + Send {
    fn runs(&self) -> u64;

    /// The work that they took, in a game whose fighters move: those standing, times tenths of a second.
    fn fighter_steps(&self) -> u64 {
        0
    }

    /// Adds a tally of other runs.
    fn merge(&mut self, other: Self);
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
    /// It fights the runs after this one, up to and including run number `runs`.
    pub after: u32,
    pub runs: u32,
    /// `None` takes every core.
    pub threads: Option<NonZeroUsize>,
}

impl Batch {
    pub fn size(self) -> u32 {
        self.runs - self.after
    }

    /// Returns when every run is in `progress`, or soon after that is stopped.
    pub fn fight<G: Sampler>(self, game: &G, progress: &Progress<G::Tally>) -> G::Tally {
        let tables = self.size().div_ceil(game.runs_at_once()) as usize;
        // Counting the cores reads several files, which takes as long as a small battle.
        let cores = || (tables > 1).then(thread::available_parallelism)?.ok();
        let threads = self.threads.or_else(cores).map_or(1, NonZeroUsize::get);
        let work = || self.work(game, progress, &|| progress.is_stopped());
        thread::scope(|scope| {
            for _ in 1..threads.min(tables) {
                // Where the system refuses another thread, those we have do its share.
                if thread::Builder::new().spawn_scoped(scope, work).is_err() {
                    break;
                }
            }
            work();
        });
        progress.tally()
    }

    /// On this thread alone, for a batch that is part of some larger job.
    pub fn fight_here<G: Sampler>(self, game: &G, stop: &dyn Fn() -> bool) -> G::Tally {
        let progress = Progress::default();
        self.work(game, &progress, stop);
        progress.tally()
    }

    fn work<G: Sampler>(self, game: &G, progress: &Progress<G::Tally>, stop: &dyn Fn() -> bool) {
        let mut table = G::Table::default();
        loop {
            let done = u64::from(self.after) + progress.started.fetch_add(game.runs_at_once().into(), Relaxed);
            let runs = done as u32 + 1..=(done as u32 + game.runs_at_once()).min(self.runs);
            if runs.is_empty() || !game.fight(&mut table, self.seed, runs, stop) {
                return;
            }
            game.count(&table, &mut progress.lock());
        }
    }
}
