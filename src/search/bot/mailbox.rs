//! Questions to a thinking thread and its answers, where only the latest question matters.
//!
//! Both channels have a fixed size, so the side that asks neither waits nor allocates.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError},
    },
    thread,
    time::Duration,
};

use super::{moves::Move, situation::Situation};

const CAPACITY: usize = 8;

/// `None` if there is no move to make.
pub type Answer<A = Move> = Option<A>;

/// The asking side. Dropping it ends the thread.
pub struct Mailbox<Q = Situation, A = Move> {
    questions: SyncSender<(u64, Q)>,
    answers: Receiver<(u64, Answer<A>)>,
    latest: Arc<AtomicU64>,
    /// A question for which the channel had no room.
    unsent: Option<(u64, Q)>,
}

/// The thinking side.
pub struct Desk<Q = Situation, A = Move> {
    questions: Receiver<(u64, Q)>,
    answers: SyncSender<(u64, Answer<A>)>,
    latest: Arc<AtomicU64>,
    current: u64,
}

impl<Q, A> Mailbox<Q, A> {
    pub fn open(work: impl FnOnce(Desk<Q, A>) + Send + 'static) -> Self
    where
        Q: Send + 'static,
        A: Send + 'static,
    {
        let (questions, their_questions) = mpsc::sync_channel(CAPACITY);
        let (their_answers, answers) = mpsc::sync_channel(CAPACITY);
        let latest = Arc::new(AtomicU64::new(0));
        let desk = Desk { questions: their_questions, answers: their_answers, latest: Arc::clone(&latest), current: 0 };
        thread::Builder::new().name("bot".into()).spawn(move || work(desk)).expect("the system starts a thread");
        Self { questions, answers, latest, unsent: None }
    }

    pub fn ask(&mut self, question: Q) {
        self.unsent = Some((self.withdraw(), question));
        self.send();
    }

    /// Makes every question so far stale, and returns the number for the next.
    pub fn withdraw(&mut self) -> u64 {
        self.unsent = None;
        self.answers.try_iter().for_each(drop);
        self.latest.fetch_add(1, Ordering::Relaxed) + 1
    }

    fn send(&mut self) {
        if let Some(question) = self.unsent.take()
            && let Err(TrySendError::Full(question)) = self.questions.try_send(question)
        {
            self.unsent = Some(question);
        }
    }

    /// The answer to the latest question, once, if it is ready.
    pub fn poll(&mut self) -> Option<Answer<A>> {
        self.send();
        let latest = self.latest.load(Ordering::Relaxed);
        self.answers.try_iter().find(|&(number, _)| number == latest).map(|(_, answer)| answer)
    }

    /// Sleeps until the latest question is answered. Not for the game thread.
    pub fn wait(&mut self) -> Answer<A> {
        if let Some(question) = self.unsent.take() {
            self.questions.send(question).ok()?;
        }
        let latest = self.latest.load(Ordering::Relaxed);
        self.answers.iter().find(|&(number, _)| number == latest)?.1
    }
}

impl<Q, A> Drop for Mailbox<Q, A> {
    fn drop(&mut self) {
        self.withdraw();
    }
}

impl<Q, A> Desk<Q, A> {
    /// Sleeps until there is a question, and returns the newest.
    pub fn next_within(&mut self, patience: Duration) -> Result<Q, RecvTimeoutError> {
        let oldest = self.questions.recv_timeout(patience)?;
        let (number, question) = self.questions.try_iter().last().unwrap_or(oldest);
        self.current = number;
        Ok(question)
    }

    /// `None` once the mailbox is gone.
    pub fn next(&mut self) -> Option<Q> {
        self.next_within(Duration::MAX).ok()
    }

    /// Whether nobody wants the answer to the question in hand any more.
    pub fn is_stale(&self) -> bool {
        self.latest.load(Ordering::Relaxed) != self.current
    }

    pub fn reply(&self, answer: Answer<A>) {
        if !self.is_stale() {
            // Asking empties the channel, so this fails only when the mailbox is gone.
            let _ = self.answers.send((self.current, answer));
        }
    }
}
