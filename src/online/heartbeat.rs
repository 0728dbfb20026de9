//! Whether the peer is still there, and how far away it is.

use std::collections::VecDeque;

use arrayvec::ArrayVec;

use super::{Cause, offset::Offset};

/// The longest outage that a match is promised to outlast.
pub const GRACE_MS: u64 = 10_000;
/// A silence is longer than its outage: by the gap between pings at each end, and by sending again what was lost.
pub const SILENCE_TIMEOUT_MS: u64 = GRACE_MS + 4000;
/// How long a peer that is not silent may keep us waiting for something that it owes.
pub const STALL_TIMEOUT_MS: u64 = SILENCE_TIMEOUT_MS + 5000;
/// Two pings have been missed by then.
const SILENCE_NOTICED_MS: u64 = 1200;
const PING_EVERY_MS: u64 = 500;
const TRIPS_KEPT: usize = 9;

pub struct Heartbeat {
    heard_ms: u64,
    next_ping_ms: u64,
    /// When each ping that has no answer yet was sent, oldest first.
    unanswered: VecDeque<u64>,
    /// The latest round trips, oldest first.
    trips_ms: ArrayVec<u32, TRIPS_KEPT>,
    offset: Option<Offset>,
}

impl Heartbeat {
    pub fn new(now_ms: u64) -> Self {
        let unanswered = VecDeque::with_capacity((STALL_TIMEOUT_MS / PING_EVERY_MS) as usize + 1);
        Self { heard_ms: now_ms, next_ping_ms: now_ms, unanswered, trips_ms: ArrayVec::new(), offset: None }
    }

    pub fn hear(&mut self, now_ms: u64) {
        self.heard_ms = now_ms;
    }

    /// Returns whether a ping is due, and then counts it as sent.
    pub fn beat(&mut self, now_ms: u64) -> Result<bool, Cause> {
        if now_ms >= self.heard_ms + SILENCE_TIMEOUT_MS {
            return Err(Cause::Silent);
        }
        if self.unanswered.front().is_some_and(|sent_ms| now_ms >= sent_ms + STALL_TIMEOUT_MS) {
            return Err(Cause::Stalled);
        }
        let is_due = now_ms >= self.next_ping_ms;
        if is_due {
            self.send_ping(now_ms);
        }
        Ok(is_due)
    }

    /// Counts a ping as sent.
    pub fn send_ping(&mut self, now_ms: u64) {
        self.unanswered.push_back(now_ms);
        self.next_ping_ms = now_ms + PING_EVERY_MS;
    }

    /// Returns when the ping that this answers was sent.
    pub fn take_pong(&mut self, clock_ms: u32, now_ms: u64) -> Result<u64, Cause> {
        let sent_ms = self.unanswered.pop_front().ok_or(Cause::Impossible("an answer to no question"))?;
        if self.trips_ms.is_full() {
            self.trips_ms.remove(0);
        }
        self.trips_ms.push((now_ms - sent_ms) as u32);
        let trip = Offset::of_trip(sent_ms, clock_ms, now_ms);
        self.offset = Some(self.offset.map_or(trip, |offset| offset.narrowed_by(trip)));
        Ok(sent_ms)
    }

    pub fn offset(&self) -> Option<Offset> {
        self.offset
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
        (silence_ms >= SILENCE_NOTICED_MS).then(|| SILENCE_TIMEOUT_MS.saturating_sub(silence_ms))
    }

    pub fn deadline_ms(&self) -> u64 {
        self.next_ping_ms
    }
}
