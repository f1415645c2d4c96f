//! Long work at a terminal: a progress bar, and Ctrl-C for the result so far.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};

use super::failure;
use crate::{
    analysis::Runner,
    batch::{Batch, Progress, Sampler},
};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Its progress bar hides itself off a terminal.
pub struct AtTerminal(());

impl AtTerminal {
    /// From now on Ctrl-C stops the work, and not the program.
    pub fn new() -> Self {
        // Without a handler Ctrl-C ends the program as usual, which loses nothing but the partial result.
        let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed));
        Self(())
    }
}

impl Runner for AtTerminal {
    fn fight<S: Sampler>(&self, batch: Batch, sampler: &S) -> S::Tally {
        let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} runs, {eta} left");
        let bar = ProgressBar::new(batch.size().into()).with_style(style.expect("the template is valid"));
        let progress = Progress::default();
        thread::scope(|scope| {
            let watcher = scope.spawn(|| {
                while !bar.is_finished() {
                    bar.set_position(progress.runs());
                    if self.is_stopped() {
                        progress.stop();
                    }
                    thread::park_timeout(Duration::from_millis(50));
                }
            });
            let tally = batch.fight(sampler, &progress);
            bar.finish_and_clear();
            watcher.thread().unpark();
            tally
        })
    }

    fn is_stopped(&self) -> bool {
        INTERRUPTED.load(Relaxed)
    }

    fn warn(&self, warning: &str) {
        failure::list("warning", &[warning]);
    }
}
