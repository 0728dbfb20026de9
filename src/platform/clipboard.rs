//! The system's clipboard, on a thread of its own: its present owner may take seconds to answer.

use std::{
    sync::{Arc, OnceLock, mpsc},
    thread,
};

use super::inbox::Inbox;
use crate::app::Event;

enum Job {
    Copy(String),
    Paste,
}

pub struct Clipboard {
    inbox: Arc<Inbox>,
    /// Started on first use. It lives on, because on Linux what was copied is gone when its owner is.
    jobs: OnceLock<mpsc::Sender<Job>>,
}

impl Clipboard {
    pub fn new(inbox: Arc<Inbox>) -> Self {
        Self { inbox, jobs: OnceLock::new() }
    }

    pub fn copy(&self, text: String) {
        self.send(Job::Copy(text));
    }

    /// The text arrives as [`Event::Pasted`].
    pub fn paste(&self) {
        self.send(Job::Paste);
    }

    fn send(&self, job: Job) {
        let jobs = self.jobs.get_or_init(|| {
            let ((sender, jobs), inbox) = (mpsc::channel(), Arc::clone(&self.inbox));
            thread::spawn(move || {
                let mut clipboard = arboard::Clipboard::new();
                jobs.into_iter().for_each(|job| inbox.post_event(carry_out(clipboard.as_mut().ok(), job)));
            });
            sender
        });
        // The thread ends only when this sender is dropped.
        let _ = jobs.send(job);
    }
}

fn carry_out(clipboard: Option<&mut arboard::Clipboard>, job: Job) -> Event {
    let notice = |text: &str| Event::Notice(text.into());
    match (clipboard, job) {
        (None, _) => notice("The clipboard cannot be reached. Use --fumen to start from a diagram."),
        (Some(clipboard), Job::Copy(text)) => match clipboard.set_text(text) {
            Ok(()) => notice("Fumen copied."),
            Err(_) => notice("The clipboard is busy. Try again."),
        },
        (Some(clipboard), Job::Paste) => clipboard
            .get_text()
            .map_or_else(|_| notice("The clipboard holds no text. Copy a fumen first."), Event::Pasted),
    }
}
