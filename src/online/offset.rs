//! How far the peer's clock is ahead of ours, so that both can name the same moment.

/// How far two clocks are taken to drift apart between two pings.
const DRIFT_MS: i64 = 1;

/// The bounds that every round trip so far has put on it. A trip that an outage held up only gives wider ones.
#[derive(Clone, Copy)]
pub struct Offset {
    min_ms: i64,
    max_ms: i64,
}

impl Offset {
    /// The peer's clock read `theirs_ms` at some time between our `sent_ms` and `heard_ms`.
    pub fn of_trip(sent_ms: u64, theirs_ms: u32, heard_ms: u64) -> Self {
        let theirs_ms = i64::from(theirs_ms);
        Self { min_ms: theirs_ms - heard_ms as i64, max_ms: theirs_ms - sent_ms as i64 }
    }

    /// If the two disagree, a clock has jumped, as when a machine sleeps, and only the newer holds.
    pub fn narrowed_by(self, newer: Self) -> Self {
        let min_ms = newer.min_ms.max(self.min_ms - DRIFT_MS);
        let max_ms = newer.max_ms.min(self.max_ms + DRIFT_MS);
        if min_ms <= max_ms { Self { min_ms, max_ms } } else { newer }
    }

    /// The quickest way there and the quickest way back.
    pub fn trip_ms(self) -> u64 {
        self.max_ms.abs_diff(self.min_ms)
    }

    /// What the peer's clock reads at our `ours_ms`, to within half of [`Self::trip_ms`].
    pub fn theirs_at(self, ours_ms: u64) -> u32 {
        (ours_ms as i64 + self.min_ms.midpoint(self.max_ms)) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trip_that_was_held_up_changes_nothing_but_a_clock_that_has_jumped_does() {
        let offset = Offset::of_trip(5000, 1050, 5100);
        let held_up = offset.narrowed_by(Offset::of_trip(5500, 5550, 9700));
        assert_eq!((offset.theirs_at(10_000), held_up.theirs_at(10_000)), (6000, 6000));
        assert_eq!(offset.narrowed_by(Offset::of_trip(9000, 2050, 9100)).theirs_at(10_000), 3000);
    }
}
