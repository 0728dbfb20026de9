//! The tier that `auto` draws at. It steps down while frames are missed, and never up, so the picture does not hunt.

use std::time::Duration;

use crate::{profile::settings::Pacing, render::Quality};

/// Frames are judged in groups, called windows, of this much drawing, and of at least this many frames.
const WINDOW_LENGTH: Duration = Duration::from_secs(1);
const FEWEST_FRAMES: u32 = 8;
/// Bad windows in a row that cost a tier. One alone may be another program's doing, or a stage being uploaded.
const BAD_WINDOWS: u32 = 2;
/// No tier is given up for more frames a second than this, unless the player asks for them with a cap.
const HIGHEST_RATE: u32 = 144;

/// The time in which a frame should be done.
pub fn budget(pacing: Pacing, refresh: Duration) -> Duration {
    match pacing {
        // A display that has only Fifo takes no more than its own rate.
        Pacing::Cap(rate) => refresh.max(Duration::from_secs(1) / u32::from(rate)),
        Pacing::Vsync | Pacing::Unlimited => refresh.max(Duration::from_secs(1) / HIGHEST_RATE),
    }
}

pub struct AutoQuality {
    pub tier: Quality,
    window: FrameWindow,
    bad_windows: u32,
}

#[derive(Default)]
struct FrameWindow {
    length: Duration,
    frames: u32,
    missed: u32,
}

impl AutoQuality {
    pub fn new(tier: Quality) -> Self {
        Self { tier, window: FrameWindow::default(), bad_windows: 0 }
    }

    /// `took` runs from waking for the frame to presenting it, so it includes any wait for the display.
    pub fn count(&mut self, took: Duration, budget: Duration) {
        let FrameWindow { length, frames, missed } = &mut self.window;
        *length += took.max(budget);
        *frames += 1;
        *missed += u32::from(took > budget * 5 / 4);
        if *length < WINDOW_LENGTH || *frames < FEWEST_FRAMES {
            return;
        }
        self.bad_windows = if *missed * 4 > *frames { self.bad_windows + 1 } else { 0 };
        self.window = FrameWindow::default();
        if self.bad_windows == BAD_WINDOWS {
            *self = Self::new(match self.tier {
                Quality::Ultra => Quality::High,
                Quality::High => Quality::Medium,
                Quality::Medium | Quality::Low => Quality::Low,
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The tier after half a minute at `hertz`, where a frame takes `took_ms(frame, tier)`.
    fn settled(pacing: Pacing, hertz: u32, took_ms: impl Fn(u32, Quality) -> f64) -> Quality {
        let (mut auto, budget) = (AutoQuality::new(Quality::Ultra), budget(pacing, Duration::from_secs(1) / hertz));
        for frame in 0..30 * hertz {
            auto.count(Duration::from_secs_f64(took_ms(frame, auto.tier) / 1000.0), budget);
        }
        auto.tier
    }

    #[test]
    fn it_stops_at_the_first_tier_that_keeps_up() {
        let gpu = |_, tier: Quality| [2.0, 6.0, 14.0, 30.0][tier as usize];
        assert_eq!(settled(Pacing::Vsync, 60, gpu), Quality::High);
        assert_eq!(settled(Pacing::Vsync, 360, gpu), Quality::Medium);
        assert_eq!(settled(Pacing::Cap(360), 360, gpu), Quality::Low);
        assert_eq!(settled(Pacing::Cap(30), 60, gpu), Quality::Ultra);
        assert_eq!(settled(Pacing::Vsync, 60, |_, _| 900.0), Quality::Low);
    }

    #[test]
    fn waiting_for_the_display_and_hitches_cost_no_tier() {
        assert_eq!(settled(Pacing::Vsync, 60, |_, _| 17.5), Quality::Ultra);
        assert_eq!(settled(Pacing::Vsync, 60, |frame, _| if frame % 30 == 0 { 2000.0 } else { 4.0 }), Quality::Ultra);
        assert_eq!(settled(Pacing::Vsync, 60, |frame, _| if frame % 600 < 20 { 40.0 } else { 4.0 }), Quality::Ultra);
    }
}
