//! Long work at a terminal: a progress bar, and Ctrl-C for the result so far.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};

use crate::batch::{Batch, Progress, Sampler};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn stop_on_ctrl_c() {
    // Without a handler Ctrl-C ends the program as usual, which loses nothing but the partial result.
    let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed));
}

/// Whether Ctrl-C has been pressed since [`stop_on_ctrl_c`].
pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// With a progress bar, which hides itself off a terminal, and stopping early on Ctrl-C. Also gives the seconds taken.
pub fn fight<G: Sampler>(batch: Batch, game: &G) -> (G::Tally, f64) {
    let (progress, started) = (Progress::default(), Instant::now());
    let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} runs, {eta} left");
    let bar = ProgressBar::new(batch.size().into()).with_style(style.expect("the template is valid"));
    thread::scope(|scope| {
        let watcher = scope.spawn(|| {
            while !bar.is_finished() {
                bar.set_position(progress.runs());
                if is_interrupted() {
                    progress.stop();
                }
                thread::park_timeout(Duration::from_millis(50));
            }
        });
        let tally = batch.fight(game, &progress);
        bar.finish_and_clear();
        watcher.thread().unpark();
        (tally, started.elapsed().as_secs_f64())
    })
}
