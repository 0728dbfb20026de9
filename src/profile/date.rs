//! When a game was played, and which day that was where the player lives.

use std::{fmt, sync::LazyLock};

use jiff::{SignedDuration, Timestamp, civil, tz::TimeZone};

const FIRST_DAY: civil::Date = civil::date(1970, 1, 1);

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

    /// When it is noon here on that day.
    pub fn noon_unix_s(day: civil::Date) -> i64 {
        TIME_ZONE.to_timestamp(day.at(12, 0, 0, 0)).unwrap_or_default().as_second()
    }

    /// The local day, counted from the first of 1970.
    pub fn number(self) -> i32 {
        Self::days_to(self.day)
    }

    /// The same for a day that is written as [`Date`] shows it.
    pub fn number_of(day: &str) -> Option<i32> {
        day.parse().ok().map(Self::days_to)
    }

    pub fn numbered(number: i32) -> civil::Date {
        FIRST_DAY.saturating_add(SignedDuration::from_hours(24 * i64::from(number)))
    }

    pub fn days_to(day: civil::Date) -> i32 {
        (day.duration_since(FIRST_DAY).as_hours() / 24) as i32
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.day.year(), self.day.month(), self.day.day())
    }
}
