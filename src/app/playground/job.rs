//! Work done off the frame.

use std::{
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

/// A value that a thread is working out. Dropping the job tells the thread to stop.
pub struct Job<T> {
    shared: Arc<(OnceLock<T>, AtomicBool)>,
}

impl<T: Send + Sync + 'static> Job<T> {
    /// `work` is given a way to ask whether it is still wanted.
    pub fn start(work: impl FnOnce(&dyn Fn() -> bool) -> T + Send + 'static) -> Self {
        let job = Self { shared: Arc::default() };
        let shared = job.shared.clone();
        thread::spawn(move || shared.0.set(work(&|| shared.1.load(Relaxed))).is_ok());
        job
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
