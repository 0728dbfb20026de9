//! The queue between the threads that hear input and the one that plays.
//!
//! Both sides read the clock while they hold the lock. A message is therefore either in the batch that a frame takes,
//! or stamped later than that frame's time: none ever lands in the simulated past.

use std::{
    path::PathBuf,
    sync::{Arc, Condvar, Mutex},
    thread,
    time::{Duration, Instant},
};

use super::{
    keyboard::Chord,
    pacing::{self, Nap},
    stages::Loaded,
    waiting::lock,
};
use crate::{
    render::{HdrRange, ShaderEdits},
    ui::Event,
};

pub enum Message {
    App(Event),
    Chord(Chord),
    /// In pixels.
    PointerMoved([f32; 2]),
    PointerButton {
        down: bool,
    },
    /// In pixels. A side may be 0.
    Resized([u32; 2]),
    Rescaled,
    Hidden(bool),
    /// The display's time from one refresh to the next.
    Refresh(Duration),
    /// How bright an HDR surface can go at present.
    Range(HdrRange),
    /// The system has lost the window's contents.
    Redraw,
    /// Dropped on the window, or pasted.
    Dropped(PathBuf),
    Stage(Box<Loaded>),
    StagesFound(Arc<[String]>),
    /// The files in `shaders/`, after one of them has changed.
    Shaders(ShaderEdits),
    Close,
}

/// With the time since the inbox was made.
pub type Stamped = (Duration, Message);

pub struct Inbox {
    origin: Instant,
    queue: Mutex<Vec<Stamped>>,
    arrived: Condvar,
}

impl Inbox {
    const ROOM: usize = 1024;

    pub fn new() -> Self {
        Self { origin: Instant::now(), queue: Mutex::new(Self::batch()), arrived: Condvar::new() }
    }

    /// An empty list to take messages into.
    pub fn batch() -> Vec<Stamped> {
        Vec::with_capacity(Self::ROOM)
    }

    pub fn now(&self) -> Duration {
        self.origin.elapsed()
    }

    pub fn post(&self, message: Message) {
        let mut queue = lock(&self.queue);
        queue.push((self.now(), message));
        self.arrived.notify_one();
    }

    pub fn post_event(&self, event: Event) {
        self.post(Message::App(event));
    }

    pub fn notify(&self, notice: String) {
        self.post_event(Event::Notice(notice));
    }

    /// Does something that may wait for a disk on a thread of its own, and posts what comes of it.
    pub fn post_later(self: &Arc<Self>, work: impl FnOnce() -> Message + Send + 'static) {
        let inbox = Arc::clone(self);
        thread::spawn(move || inbox.post(work()));
    }

    /// Swaps the waiting messages with an empty `batch`, and returns the time up to which they are complete.
    pub fn take(&self, batch: &mut Vec<Stamped>) -> Duration {
        let mut queue = lock(&self.queue);
        std::mem::swap(&mut *queue, batch);
        self.now()
    }

    /// Sleeps until a message that `is_awaited` picks is waiting, or until `deadline`. Returns whether one is.
    pub fn wait(&self, deadline: Option<Duration>, is_awaited: impl Fn(&Message) -> bool) -> bool {
        loop {
            let queue = lock(&self.queue);
            if queue.iter().any(|(_, message)| is_awaited(message)) {
                return true;
            }
            match deadline.map(|deadline| pacing::nap(deadline.saturating_sub(self.now()), pacing::WAIT_OVERSHOOT)) {
                None => drop(self.arrived.wait(queue)),
                Some(Nap::Listen(time)) => drop(self.arrived.wait_timeout(queue, time)),
                Some(Nap::Sleep(Duration::ZERO)) => return false,
                Some(Nap::Sleep(time)) => {
                    drop(queue);
                    thread::sleep(time);
                }
            }
        }
    }

    /// Returns whether the game has been told to close by `deadline`.
    pub fn wait_for_close(&self, deadline: Duration) -> bool {
        self.wait(Some(deadline), |message| matches!(message, Message::Close))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_lasts_until_its_deadline_unless_the_awaited_message_is_there() {
        let (inbox, deadline) = (Inbox::new(), Duration::from_millis(40));
        inbox.post(Message::Redraw);
        assert!(!inbox.wait_for_close(deadline) && inbox.now() >= deadline);
        inbox.post(Message::Close);
        assert!(inbox.wait_for_close(Duration::ZERO));
    }

    #[test]
    fn no_message_is_lost_or_lands_in_the_past() {
        const MESSAGES: usize = 20_000;
        let inbox = Inbox::new();
        std::thread::scope(|scope| {
            scope.spawn(|| (0..MESSAGES).for_each(|_| inbox.post(Message::Redraw)));
            let (mut batch, mut received, mut simulated) = (Inbox::batch(), 0, Duration::ZERO);
            while received < MESSAGES {
                assert!(inbox.wait(None, |_| true));
                let now = inbox.take(&mut batch);
                received += batch.len();
                assert!(batch.drain(..).all(|(stamp, _)| (simulated..=now).contains(&stamp)));
                simulated = now;
            }
        });
    }
}
