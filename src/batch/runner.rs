//! Shares a batch's runs among threads.

use std::{
    num::NonZeroUsize,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread,
};

use super::{Sampler, Stage, StoppingRule, Tally};

/// A batch's results so far, which any thread may watch or stop.
#[derive(Default)]
pub struct Progress<T> {
    tally: Mutex<T>,
    stage: Mutex<Option<Stage>>,
    stopped: AtomicBool,
    is_complete: AtomicBool,
}

impl<T: Tally> Progress<T> {
    pub fn tally(&self) -> T {
        locked(&self.tally).clone()
    }

    pub fn runs(&self) -> u64 {
        locked(&self.tally).runs()
    }

    /// The stage being fought. `None` until the batch has begun.
    pub fn stage(&self) -> Option<Stage> {
        *locked(&self.stage)
    }

    /// Whether the batch has fought all the runs that it needs.
    pub fn is_complete(&self) -> bool {
        self.is_complete.load(Relaxed)
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A range of numbered runs of one seed.
#[derive(Debug, Clone, Copy)]
pub struct Batch {
    pub seed: u32,
    /// The batch covers run numbers `after + 1` to `runs`, inclusive.
    pub after: u32,
    pub runs: u32,
    /// With a rule, `runs` is only a limit.
    pub until: Option<StoppingRule>,
    /// `None` uses every core.
    pub threads: Option<NonZeroUsize>,
}

impl Batch {
    /// Run numbers `after + 1` to `runs`, on every core.
    pub fn new(seed: u32, after: u32, runs: u32) -> Self {
        Self { seed, after, runs, until: None, threads: None }
    }

    pub fn size(self) -> u32 {
        self.runs - self.after
    }

    /// Whether `tally` is only part of the batch. `was_stopped` says that the user asked it to stop.
    pub fn was_cut_short(self, tally: &impl Tally, was_stopped: bool) -> bool {
        tally.runs() < self.size().into() && (was_stopped || self.until.is_none())
    }

    /// If the finished batch fell short of its precision, a note that says which limit stopped it.
    pub fn limit_reached(self, tally: &impl Tally) -> Option<String> {
        let rule = self.until.filter(|rule| tally.runs() > 0 && tally.reach() > rule.precision)?;
        let limit = if tally.runs() < self.size().into() { "work" } else { "runs" };
        let percent = (rule.precision * 1e4).round() / 100.0;
        Some(format!(
            "the limit on {limit} came before a precision of {percent}%; for more, give a higher number of runs"
        ))
    }

    /// The stage that follows all the runs in `tally`. It has no more runs than `tally` if the batch is over.
    pub fn next_stage(self, tally: &impl Tally) -> Stage {
        let most = self.size();
        self.until.map_or(Stage { runs: most, expected: most }, |rule| rule.next_stage(tally, most))
    }

    /// Simulates the batch in parallel. Returns when it is over, or soon after `progress` is stopped.
    pub fn fight<G: Sampler>(self, game: &G, progress: &Progress<G::Tally>) -> G::Tally {
        loop {
            let tally = progress.tally();
            let (done, stage) = (tally.runs() as u32, self.next_stage(&tally));
            // Part of a stage is not the same runs everywhere, so it cannot end the batch.
            if progress.stage().is_none_or(|last| last.runs == done) {
                *locked(&progress.stage) = Some(stage);
                progress.is_complete.store(stage.runs == done, Relaxed);
            }
            if progress.is_complete() || progress.is_stopped() {
                return tally;
            }
            Self { after: self.after + done, runs: self.after + stage.runs, ..self }.share_out(game, progress);
        }
    }

    /// Simulates every run, on as many threads as can be kept busy.
    fn share_out<G: Sampler>(self, game: &G, progress: &Progress<G::Tally>) {
        let (chunks, claimed) = (self.size().div_ceil(game.runs_at_once()) as usize, AtomicU64::new(0));
        // Counting the cores reads several files, which takes as long as a small battle.
        let cores = || (chunks > 1).then(thread::available_parallelism)?.ok();
        let threads = self.threads.or_else(cores).map_or(1, NonZeroUsize::get);
        let work = || self.work(game, &claimed, progress, &|| progress.is_stopped());
        thread::scope(|scope| {
            for _ in 1..threads.min(chunks) {
                // If the system refuses another thread, the threads already running do its share.
                if thread::Builder::new().spawn_scoped(scope, work).is_err() {
                    break;
                }
            }
            work();
        });
    }

    /// Simulates every run on the calling thread alone, as part of a larger job.
    pub fn fight_on_this_thread<G: Sampler>(self, game: &G, stop: &dyn Fn() -> bool) -> G::Tally {
        let progress = Progress::default();
        self.work(game, &AtomicU64::new(0), &progress, stop);
        progress.tally()
    }

    /// One thread's loop: claims chunks of runs and tallies them until none is left.
    fn work<G: Sampler>(self, game: &G, claimed: &AtomicU64, progress: &Progress<G::Tally>, stop: &dyn Fn() -> bool) {
        let mut state = G::WorkerState::default();
        loop {
            let done = u64::from(self.after) + claimed.fetch_add(game.runs_at_once().into(), Relaxed);
            let runs = done as u32 + 1..=(done as u32 + game.runs_at_once()).min(self.runs);
            if runs.is_empty() || !game.fight(&mut state, self.seed, runs, stop) {
                return;
            }
            game.count(&state, &mut locked(&progress.tally));
        }
    }
}
