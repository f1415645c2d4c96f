//! Runs batches at a terminal, with a progress bar. Ctrl-C stops them and keeps the result so far.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};

use super::failure;
use crate::{
    analysis::{Runner, study::StudyProgress},
    batch::{Batch, Progress, Sampler, Stage},
};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The command line's [`Runner`]. Its progress bar is hidden when standard error is not a terminal.
pub struct TerminalRunner(());

impl TerminalRunner {
    /// Installs a handler so that from now on Ctrl-C stops the work, and not the program.
    pub fn new() -> Self {
        // Without a handler Ctrl-C ends the program as usual, which loses nothing but the partial result.
        let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed));
        Self(())
    }
}

impl Runner for TerminalRunner {
    fn fight<S: Sampler>(&self, batch: Batch, sampler: &S) -> S::Tally {
        self.fight_part(
            batch,
            sampler,
            StudyProgress { battles_a_run: 1, budget: batch.size().into(), ..StudyProgress::default() },
        )
    }

    fn fight_part<S: Sampler>(&self, batch: Batch, sampler: &S, stage: StudyProgress) -> S::Tally {
        let template = match stage.title {
            "" => "{wide_bar} {human_pos} of {human_len} runs, {eta} left",
            _ => "{wide_bar} {human_pos} of {human_len} battles. {msg:28}{prefix}",
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let so_far: String = stage.best_so_far.iter().map(|sentence| format!("\nSo far: {sentence}.")).collect();
        let bar = ProgressBar::new(stage.budget).with_style(style).with_message(stage.title).with_prefix(so_far);
        let progress = Progress::default();
        thread::scope(|scope| {
            let watcher = scope.spawn(|| {
                while !bar.is_finished() {
                    if let Some(Stage { expected, .. }) = progress.stage().filter(|_| batch.until.is_some()) {
                        bar.set_length(expected.into());
                    }
                    bar.set_position(stage.battles + stage.battles_a_run * progress.runs());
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
