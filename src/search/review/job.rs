//! A review that is worked out on another thread, and fills in as it goes.

use std::{
    sync::mpsc::{self, Receiver, TryRecvError},
    thread,
};

use super::{Finding, Review, ReviewError, analyse};
use crate::rules::replay::Replay;

/// Dropping it ends the thread within a piece.
pub struct Job {
    pub review: Review,
    findings: Option<Receiver<Result<Finding, ReviewError>>>,
}

impl Job {
    /// With `waits`, everything is there for the first [`Self::poll`].
    pub fn start(replay: Replay, seat: usize, effort: u32, waits: bool) -> Self {
        let (sender, findings) = mpsc::channel();
        let work = move || {
            if let Err(error) = analyse(&replay, seat, effort, |finding| sender.send(Ok(finding)).is_ok()) {
                let _ = sender.send(Err(error));
            }
        };
        if waits {
            work();
        } else {
            thread::spawn(work);
        }
        Self { review: Review::default(), findings: Some(findings) }
    }

    /// Takes in what has been found since the last call.
    pub fn poll(&mut self) -> Result<(), ReviewError> {
        while let Some(findings) = &self.findings {
            match findings.try_recv() {
                Ok(finding) => self.review.absorb(finding?),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.findings = None,
            }
        }
        Ok(())
    }

    pub fn is_done(&self) -> bool {
        self.findings.is_none()
    }
}
