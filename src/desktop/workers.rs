//! The threads that run jobs. One is started whenever a job finds none free, and then sleeps between jobs.

#[cfg(test)]
mod tests;

use std::{
    collections::VecDeque,
    sync::{
        Arc, Condvar, LazyLock, Mutex, PoisonError,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use super::waiting::lock;
use crate::{
    search::Progress,
    ui::jobs::{Answer, Job, Scratch, Ticketed},
};

/// The time since the first call, for a bot that thinks until a deadline.
pub fn clock() -> Duration {
    static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
    ORIGIN.elapsed()
}

#[derive(Default)]
struct Queue {
    jobs: VecDeque<Ticketed<Job>>,
    threads: usize,
    busy_threads: usize,
    is_closed: bool,
}

struct Pool {
    queue: Mutex<Queue>,
    changed: Condvar,
    deliver: Box<dyn Fn(Ticketed<Answer>) + Send + Sync>,
}

/// Dropping it ends each thread once its job has ended.
pub struct Workers {
    pool: Arc<Pool>,
    max_threads: usize,
}

impl Workers {
    /// `deliver` is called on a job's own thread with each of its answers.
    pub fn new(max_threads: usize, deliver: impl Fn(Ticketed<Answer>) + Send + Sync + 'static) -> Self {
        let pool = Pool { queue: Mutex::default(), changed: Condvar::new(), deliver: Box::new(deliver) };
        Self { pool: Arc::new(pool), max_threads }
    }

    /// Never waits for a job, and allocates only to start a thread.
    pub fn run(&self, job: Ticketed<Job>) {
        let mut queue = lock(&self.pool.queue);
        queue.jobs.retain(|waiting| !waiting.ticket.is_cancelled());
        queue.jobs.push_back(job);
        if queue.threads < self.max_threads.min(queue.busy_threads + queue.jobs.len()) {
            queue.threads += 1;
            let pool = Arc::clone(&self.pool);
            thread::Builder::new()
                .name("worker".into())
                .spawn(move || pool.work())
                .expect("the system starts a thread");
        }
        self.pool.changed.notify_one();
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        lock(&self.pool.queue).is_closed = true;
        self.pool.changed.notify_all();
    }
}

impl Pool {
    /// Sleeps until there is a job, or returns `None` once there will be no more.
    fn next_job(&self) -> Option<Ticketed<Job>> {
        let waited = self.changed.wait_while(lock(&self.queue), |queue| queue.jobs.is_empty() && !queue.is_closed);
        let mut queue = waited.unwrap_or_else(PoisonError::into_inner);
        queue.busy_threads += 1;
        queue.jobs.pop_front()
    }

    fn work(&self) {
        let mut scratch = Scratch::default();
        while let Some(Ticketed { ticket, value: job }) = self.next_job() {
            let deliver = |value| (self.deliver)(Ticketed { ticket: Arc::clone(&ticket), value });
            let (began, is_stage) = (Instant::now(), matches!(job, Job::Stage(_)));
            match job.timeout() {
                _ if ticket.is_cancelled() => {}
                Some(timeout) => cancel_after(timeout, &ticket, || job.run(&mut scratch, &ticket, deliver)),
                None => job.run(&mut scratch, &ticket, deliver),
            }
            if is_stage {
                log::info!("the stage took {:.2?} to build", began.elapsed());
            }
            lock(&self.queue).busy_threads -= 1;
        }
    }
}

/// Does `work`, and cancels `progress` if that takes longer than `timeout`.
fn cancel_after(timeout: Duration, progress: &Progress, work: impl FnOnce()) {
    let (is_running, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            if ended.recv_timeout(timeout) == Err(RecvTimeoutError::Timeout) {
                progress.cancel();
            }
        });
        let _is_running = is_running;
        work();
    });
}
