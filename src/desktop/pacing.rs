//! When the next frame may begin, and how to sleep until then. Plain functions of times: no clock is read here.

use std::time::Duration;

use crate::profile::settings::Pacing;

/// How late a wait on a condition variable can end. Windows rounds it up to whole milliseconds, and then to its
/// 15.6 ms system tick.
pub const WAIT_OVERSHOOT: Duration = Duration::from_millis(if cfg!(windows) { 17 } else { 0 });
/// The longest that a message goes unnoticed while the thread sleeps instead of listening.
const SLEEP_SLICE: Duration = Duration::from_micros(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nap {
    /// On the condition variable, which a message ends at once.
    Listen(Duration),
    /// In `thread::sleep`, which on Windows uses a high-resolution timer.
    Sleep(Duration),
}

/// The next step of a wait that has `left` to go.
pub fn nap(left: Duration, overshoot: Duration) -> Nap {
    if left > overshoot { Nap::Listen(left - overshoot) } else { Nap::Sleep(left.min(SLEEP_SLICE)) }
}

/// What holds frames back, apart from us.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presenting {
    /// Acquiring a frame waits for the display.
    Waits,
    /// A newer frame replaces one that has not been shown.
    Replaces,
    /// A frame is costly or nobody sees it, so none is worth drawing in vain.
    Sparingly,
}

/// The least time from one frame to the next.
pub fn interval(pacing: Pacing, presenting: Presenting, refresh: Duration) -> Duration {
    match (pacing, presenting) {
        (Pacing::Cap(rate), _) => Duration::from_secs(1) / u32::from(rate),
        (Pacing::Unlimited, _) => Duration::ZERO,
        // Only a guard: some virtual displays take frames as fast as they come.
        (Pacing::Vsync, Presenting::Waits) => refresh / 4,
        // This keeps the waiting frame fresh without running the GPU flat out.
        (Pacing::Vsync, Presenting::Replaces) => refresh / 2,
        (Pacing::Vsync, Presenting::Sparingly) => refresh,
    }
}

/// Whether the GPU is too slow to draw twice for each refresh. Trying would only queue frames up, and add lag.
/// The answer changes the swap chain, so it takes a wide margin to change back.
pub fn is_gpu_busy(was_busy: bool, gpu_time: Duration, refresh: Duration) -> bool {
    gpu_time > refresh / if was_busy { 4 } else { 2 }
}

/// Counts each frame's turn from the last turn, so that waking late does not add up to a lower rate.
#[derive(Default)]
pub struct Schedule {
    last_turn: Duration,
}

impl Schedule {
    pub fn next_turn(&self, interval: Duration) -> Duration {
        self.last_turn + interval
    }

    /// A frame that comes early, for a key, takes no turn. After a rest or a hitch, no frames are made up for.
    pub fn begin_frame(&mut self, now: Duration, interval: Duration) {
        let turn = self.next_turn(interval);
        if now >= turn {
            self.last_turn = if now < turn + interval { turn } else { now };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);
    const OVERSHOOT: Duration = Duration::from_millis(17);

    /// Windows as it is at its worst: waits end on a tick of 15.625 ms, and sleeps end 0.3 ms late.
    struct Clock(Duration);

    impl Clock {
        fn wait_until(&mut self, deadline: Duration, overshoot: Duration) {
            while self.0 < deadline {
                self.0 = match nap(deadline - self.0, overshoot) {
                    Nap::Listen(time) => next_multiple(self.0 + next_multiple(time, SECOND / 1000), SECOND / 64),
                    Nap::Sleep(time) => self.0 + time + Duration::from_micros(300),
                };
            }
        }
    }

    fn next_multiple(time: Duration, step: Duration) -> Duration {
        step * time.as_nanos().div_ceil(step.as_nanos()) as u32
    }

    /// Frames a second, over ten seconds of frames that each take 0.8 ms.
    fn rate(pacing: Pacing, presenting: Presenting, hertz: u32, overshoot: Duration) -> u32 {
        let interval = interval(pacing, presenting, SECOND / hertz);
        let (mut clock, mut schedule, mut frames) = (Clock(Duration::ZERO), Schedule::default(), 0);
        while clock.0 < SECOND * 10 {
            clock.wait_until(schedule.next_turn(interval), overshoot);
            schedule.begin_frame(clock.0, interval);
            if presenting == Presenting::Waits {
                clock.0 = next_multiple(clock.0, SECOND / hertz);
            }
            clock.0 += Duration::from_micros(800);
            frames += 1;
        }
        (frames + 5) / 10
    }

    #[test]
    fn a_coarse_system_tick_holds_no_display_back() {
        for hertz in [60, 144, 360] {
            let rates = [Presenting::Waits, Presenting::Replaces, Presenting::Sparingly]
                .map(|presenting| rate(Pacing::Vsync, presenting, hertz, OVERSHOOT));
            assert_eq!(rates, [hertz, 2 * hertz, hertz]);
        }
    }

    #[test]
    fn a_gpu_is_busy_from_half_a_refresh_down_to_a_quarter() {
        let mut is_busy = false;
        let answers = [8, 9, 5, 4, 8].map(|ms| {
            is_busy = is_gpu_busy(is_busy, Duration::from_millis(ms), SECOND / 60);
            is_busy
        });
        assert_eq!(answers, [false, true, true, false, false]);
    }

    #[test]
    fn a_cap_is_met_exactly() {
        for cap in [30, 60, 144, 360, 1000] {
            assert_eq!(rate(Pacing::Cap(cap), Presenting::Replaces, 60, OVERSHOOT), u32::from(cap));
        }
    }

    #[test]
    fn listening_alone_would_stop_at_the_tick() {
        assert_eq!(rate(Pacing::Vsync, Presenting::Replaces, 360, Duration::ZERO), 64);
    }

    #[test]
    fn a_long_wait_listens_and_still_ends_on_time() {
        assert_eq!(nap(SECOND, OVERSHOOT), Nap::Listen(SECOND - OVERSHOOT));
        for start in 0..16 {
            let mut clock = Clock(Duration::from_millis(start));
            clock.wait_until(SECOND / 7, OVERSHOOT);
            assert!(clock.0 - SECOND / 7 <= Duration::from_micros(300));
        }
    }

    #[test]
    fn a_key_takes_no_turn_and_a_rest_is_not_made_up_for() {
        let (mut schedule, interval) = (Schedule::default(), Duration::from_millis(10));
        let turns = [13, 15, 500].map(|now| {
            schedule.begin_frame(Duration::from_millis(now), interval);
            schedule.next_turn(interval).as_millis()
        });
        assert_eq!(turns, [20, 20, 510]);
    }
}
