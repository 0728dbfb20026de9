//! Whether the peer is still there, and how far away it is.

use std::collections::VecDeque;

use arrayvec::ArrayVec;

use super::Cause;

pub const SILENCE_LIMIT_MS: u64 = 10_000;
/// How long a peer that is not silent may keep us waiting for something that it owes.
pub const PATIENCE_MS: u64 = 15_000;
/// Two pings have been missed by then.
const SILENCE_NOTICED_MS: u64 = 1200;
const PING_EVERY_MS: u64 = 500;
const TRIPS_KEPT: usize = 9;

pub struct Pulse {
    heard_ms: u64,
    next_ping_ms: u64,
    /// When each ping that has no answer yet was sent, oldest first.
    unanswered: VecDeque<u64>,
    /// The latest round trips, oldest first.
    trips_ms: ArrayVec<u32, TRIPS_KEPT>,
}

impl Pulse {
    pub fn new(now_ms: u64) -> Self {
        let unanswered = VecDeque::with_capacity((PATIENCE_MS / PING_EVERY_MS) as usize + 1);
        Self { heard_ms: now_ms, next_ping_ms: now_ms, unanswered, trips_ms: ArrayVec::new() }
    }

    pub fn hear(&mut self, now_ms: u64) {
        self.heard_ms = now_ms;
    }

    /// Returns whether a ping is due, and then counts it as sent.
    pub fn beat(&mut self, now_ms: u64) -> Result<bool, Cause> {
        if now_ms >= self.heard_ms + SILENCE_LIMIT_MS {
            return Err(Cause::Silent);
        }
        if self.unanswered.front().is_some_and(|sent_ms| now_ms >= sent_ms + PATIENCE_MS) {
            return Err(Cause::Stalled);
        }
        let is_due = now_ms >= self.next_ping_ms;
        if is_due {
            self.unanswered.push_back(now_ms);
            self.next_ping_ms = now_ms + PING_EVERY_MS;
        }
        Ok(is_due)
    }

    /// Returns when the ping that this answers was sent.
    pub fn take_pong(&mut self, now_ms: u64) -> Result<u64, Cause> {
        let sent_ms = self.unanswered.pop_front().ok_or(Cause::Impossible("an answer to no question"))?;
        if self.trips_ms.is_full() {
            self.trips_ms.remove(0);
        }
        self.trips_ms.push((now_ms - sent_ms) as u32);
        Ok(sent_ms)
    }

    /// The lower quartile of the round trips. At 3% loss nearly half of them wait behind a lost packet.
    pub fn ping_ms(&self) -> Option<u32> {
        let mut trips_ms = self.trips_ms.clone();
        trips_ms.sort_unstable();
        trips_ms.get(trips_ms.len().saturating_sub(1) / 4).copied()
    }

    /// During a silence that is worth a notice, how long it may yet last.
    pub fn grace_ms(&self, now_ms: u64) -> Option<u64> {
        let silence_ms = now_ms - self.heard_ms;
        (silence_ms >= SILENCE_NOTICED_MS).then(|| SILENCE_LIMIT_MS.saturating_sub(silence_ms))
    }

    pub fn deadline_ms(&self) -> u64 {
        self.next_ping_ms
    }
}
