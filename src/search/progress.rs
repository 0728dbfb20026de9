//! How a search on another thread is watched and stopped.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

/// Called on the search's own threads.
pub type Watcher = Arc<dyn Fn() + Send + Sync>;

/// What a search and whoever waits for it tell each other.
#[derive(Default)]
pub struct Progress {
    is_cancelled: AtomicBool,
    watcher: OnceLock<Watcher>,
    count: Count,
}

/// Aligned, so that counting does not take the flag's cache line from the threads that keep reading it.
#[derive(Default)]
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

    /// Has `watcher` called whenever [`Self::fraction`] reaches another whole per cent. Only the first call counts.
    pub fn watch(&self, watcher: Watcher) {
        self.watcher.get_or_init(|| watcher);
    }

    pub(super) fn begin(&self, total: usize) {
        self.count.done.store(0, Relaxed);
        self.count.total.store(total, Relaxed);
        self.watcher.get().inspect(|watcher| watcher());
    }

    pub(super) fn advance(&self) {
        let before = self.count.done.fetch_add(1, Relaxed);
        let percent = |done: usize| done * 100 / self.count.total.load(Relaxed).max(1);
        if let Some(watcher) = self.watcher.get()
            && percent(before + 1) > percent(before)
        {
            watcher();
        }
    }
}
