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

/// A scenario prepared for simulation, from which any numbered run can be drawn.
pub trait Sampler: Sync {
    /// State that a thread reuses from run to run, such as its `World`. It may next be used for another scenario of the
    /// same game.
    type WorkerState: Default;
    type Tally: Tally;

    /// The most runs that one call of [`Self::fight`] takes.
    fn runs_at_once(&self) -> u32;

    /// Simulates `runs` to their end, leaving the results in `state`. Returns false if `stop` interrupted it.
    fn fight(
        &self,
        state: &mut Self::WorkerState,
        seed: u32,
        runs: RangeInclusive<u32>,
        stop: &dyn Fn() -> bool,
    ) -> bool;

    /// Adds the runs just simulated in `state` to `tally`. The sum must not depend on the order of runs, so a tally
    /// holds integers.
    fn count(&self, state: &Self::WorkerState, tally: &mut Self::Tally);
}

/// Totals over a set of runs.
pub trait Tally: Default + Clone + Send {
    fn runs(&self) -> u64;

    /// The simulation work done: fighters standing, summed over ticks of 0.1 s. It is 0 for the dice games.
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
    /// How many runs threads have claimed.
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

/// A range of numbered runs of one seed.
#[derive(Debug, Clone, Copy)]
pub struct Batch {
    pub seed: u32,
    /// The batch covers run numbers `after + 1` to `runs`, inclusive.
    pub after: u32,
    pub runs: u32,
    /// `None` uses every core.
    pub threads: Option<NonZeroUsize>,
}

impl Batch {
    pub fn size(self) -> u32 {
        self.runs - self.after
    }

    /// Simulates the batch in parallel. Returns when every run is in `progress`, or soon after `progress` is stopped.
    pub fn fight<G: Sampler>(self, game: &G, progress: &Progress<G::Tally>) -> G::Tally {
        let chunks = self.size().div_ceil(game.runs_at_once()) as usize;
        // Counting the cores reads several files, which takes as long as a small battle.
        let cores = || (chunks > 1).then(thread::available_parallelism)?.ok();
        let threads = self.threads.or_else(cores).map_or(1, NonZeroUsize::get);
        let work = || self.work(game, progress, &|| progress.is_stopped());
        thread::scope(|scope| {
            for _ in 1..threads.min(chunks) {
                // If the system refuses another thread, the threads already running do its share.
                if thread::Builder::new().spawn_scoped(scope, work).is_err() {
                    break;
                }
            }
            work();
        });
        progress.tally()
    }

    /// Simulates the batch on the calling thread alone, as part of a larger job.
    pub fn fight_on_this_thread<G: Sampler>(self, game: &G, stop: &dyn Fn() -> bool) -> G::Tally {
        let progress = Progress::default();
        self.work(game, &progress, stop);
        progress.tally()
    }

    /// One thread's loop: claims chunks of runs and tallies them until none is left.
    fn work<G: Sampler>(self, game: &G, progress: &Progress<G::Tally>, stop: &dyn Fn() -> bool) {
        let mut state = G::WorkerState::default();
        loop {
            let done = u64::from(self.after) + progress.started.fetch_add(game.runs_at_once().into(), Relaxed);
            let runs = done as u32 + 1..=(done as u32 + game.runs_at_once()).min(self.runs);
            if runs.is_empty() || !game.fight(&mut state, self.seed, runs, stop) {
                return;
            }
            game.count(&state, &mut progress.lock());
        }
    }
}
