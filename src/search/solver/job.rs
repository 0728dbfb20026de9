//! Work on a thread of its own, which a screen can watch and abandon without ever waiting for it.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
        mpsc::{self, Receiver},
    },
    thread,
};

use super::SolveError;

/// What a search and whoever waits for it tell each other.
#[derive(Debug, Default)]
pub struct Progress {
    is_cancelled: AtomicBool,
    count: Count,
}

/// Aligned, so that counting does not take the flag's cache line from the threads that keep reading it.
#[derive(Debug, Default)]
#[repr(align(64))]
struct Count {
    done: AtomicUsize,
    total: AtomicUsize,
}

impl Progress {
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    /// How far the latest pass over a pattern's queues has come, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        (self.count.done.load(Relaxed) as f32 / self.count.total.load(Relaxed).max(1) as f32).min(1.0)
    }

    pub(super) fn begin(&self, total: usize) {
        self.count.done.store(0, Relaxed);
        self.count.total.store(total, Relaxed);
    }

    pub(super) fn advance(&self, steps: usize) {
        self.count.done.fetch_add(steps, Relaxed);
    }

    /// A cancelled search takes every well for a dead end, so what it found is worthless.
    pub(super) fn unless_cancelled<T>(&self, found: T) -> Result<T, SolveError> {
        if self.is_cancelled() { Err(SolveError::Cancelled) } else { Ok(found) }
    }
}

/// Dropping it cancels the work.
pub struct Job<T> {
    progress: Arc<Progress>,
    result: Receiver<T>,
}

impl<T: Send + 'static> Job<T> {
    /// `wake` is called from the other thread when it is worth calling [`Self::poll`].
    pub fn spawn(wake: impl FnOnce() + Send + 'static, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let (progress, (sender, result)) = (Arc::new(Progress::default()), mpsc::sync_channel(1));
        let theirs = Arc::clone(&progress);
        let run = move || {
            if sender.send(work(&theirs)).is_ok() {
                wake();
            }
        };
        thread::Builder::new().name("solver".into()).spawn(run).expect("the system starts a thread");
        Self { progress, result }
    }

    /// A job that is already done.
    pub fn ready(value: T) -> Self {
        let (sender, result) = mpsc::sync_channel(1);
        sender.send(value).expect("the receiver is here");
        Self { progress: Arc::default(), result }
    }

    /// Gives the result once.
    pub fn poll(&mut self) -> Option<T> {
        self.result.try_recv().ok()
    }

    pub fn fraction(&self) -> f32 {
        self.progress.fraction()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
