//! Messages for the player, such as a file that could not be read. They show in turn, each long enough to read.

use std::collections::VecDeque;

const MAX_NOTICES: usize = 8;

#[derive(Default)]
pub struct Notices {
    waiting: VecDeque<String>,
    /// When the first of them appeared.
    since_ms: u64,
}

impl Notices {
    /// The notice that is showing, and from when until when it does.
    pub fn showing(&self) -> Option<(&str, std::ops::Range<u64>)> {
        let text = self.waiting.front()?;
        Some((text, self.since_ms..self.since_ms + 1500 + 60 * text.len().min(300) as u64))
    }

    pub(super) fn add(&mut self, text: String, now_ms: u64) {
        if self.waiting.is_empty() {
            self.since_ms = now_ms;
        }
        if self.waiting.len() < MAX_NOTICES && !self.waiting.contains(&text) {
            self.waiting.push_back(text);
        }
    }

    pub(super) fn advance(&mut self, now_ms: u64) {
        if self.deadline_ms().is_some_and(|until_ms| now_ms >= until_ms) {
            self.waiting.pop_front();
            self.since_ms = now_ms;
        }
    }

    pub(super) fn deadline_ms(&self) -> Option<u64> {
        self.showing().map(|(_, shown_ms)| shown_ms.end)
    }
}
