//! When a game was played, and which day that was where the player lives.

use std::{fmt, sync::LazyLock};

use jiff::{Timestamp, civil, tz::TimeZone};

static TIME_ZONE: LazyLock<TimeZone> = LazyLock::new(TimeZone::system);

/// Reads the system's time zone now, so that no frame has to.
pub fn load_time_zone() {
    LazyLock::force(&TIME_ZONE);
}

/// Shown as the local `yyyy-mm-dd`, without allocating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    pub unix_s: i64,
    pub day: civil::Date,
}

impl Date {
    pub fn local(unix_s: i64) -> Self {
        let timestamp = Timestamp::from_second(unix_s.max(0)).unwrap_or(Timestamp::MAX);
        Self { unix_s, day: TIME_ZONE.to_datetime(timestamp).date() }
    }

    pub fn now() -> Self {
        Self::local(Timestamp::now().as_second())
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.day.year(), self.day.month(), self.day.day())
    }
}
