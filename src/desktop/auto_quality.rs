//! The controller behind `auto`: from how long frames take, to the tier and the render scale that keep up.
//!
//! It reads no clock and touches no GPU. Times are in seconds of drawing. `docs/platforms.md` has the rules in words.

mod pace;
#[cfg(test)]
mod tests;

use std::{ops::RangeInclusive, time::Duration};

use pace::FrameWindow;
pub use pace::{Frame, Pace};

use super::quality::{self, Level};
use crate::{
    profile::settings::{MIN_RENDER_SCALE, Pacing},
    render::Quality,
};

/// No quality is given up for more frames a second than this, unless the player asks for them with a cap.
const HIGHEST_RATE: u32 = 144;
/// A shorter budget than this is never worth a scale under [`HALF`], or the still image of `low`.
const PLAYABLE: f32 = 1.0 / 60.0;

/// The share of the budget above which the GPU has too much to do, and the share that a new scale aims at. Nothing
/// moves between the two.
const FULL_LOAD: f32 = 0.85;
const AIMED_LOAD: f32 = 0.75;
/// Frames that take this many budgets are late. At 60 Hz that is 55 a second.
const LATE: f32 = 1.1;
/// A GPU that works for less than this share of the interval is not what holds frames back.
const BOUND_LOAD: f32 = 0.8;
/// A step has helped if it cuts the interval to this share.
const HELPED: f32 = 0.92;
/// A GPU has recovered if its time falls to this share.
const RECOVERED: f32 = 0.6;
/// The longest interval that a frame limiter is likely to be set to.
const SLOWEST_LIMITER: f32 = 1.0 / 30.0;
/// With this many budgets at half scale, `high` would not do either.
const HOPELESS_LOAD: f32 = 2.0;

/// Scales, in per cent. Under half, a lower tier looks better than a smaller picture.
const HALF: u8 = 50;
const SCALE_STEP: u8 = 5;
const UNTIMED_SCALE_STEP: u8 = 10;
/// How many times the work the next tier is taken to be, and the scale that it is entered at in case it is more.
const NEXT_TIER: (f32, u8) = (2.0, 70);
const TIER_ABOVE_LOW: (f32, u8) = (4.0, HALF);

/// How long the GPU must be too slow before a tier goes, and have time to spare before anything rises.
const TIER_DELAY: f32 = 0.75;
const RISE_DELAY: f32 = 2.0;
/// The wait before something that failed is tried again. Each further failure multiplies it.
const RETRY_DELAY: f32 = 60.0;
const RETRY_GROWTH: f32 = 4.0;
/// A level that has lasted this long has settled.
const SETTLING_TIME: f32 = 5.0;

/// The time in which a frame should be done.
pub fn budget(pacing: Pacing, refresh: Duration) -> Duration {
    match pacing {
        // A display that has only Fifo takes no more than its own rate.
        Pacing::Cap(rate) => refresh.max(Duration::from_secs(1) / u32::from(rate)),
        Pacing::Vsync | Pacing::Unlimited => refresh.max(Duration::from_secs(1) / HIGHEST_RATE),
    }
}

/// What may move, and what is asked of it.
#[derive(Clone, Debug)]
pub struct Limits {
    pub tiers: RangeInclusive<Quality>,
    pub may_scale: bool,
    pub budget: f32,
    /// The longest that a finished frame waits for the display: one refresh with Fifo, and otherwise 0.
    pub vsync_wait: f32,
}

pub struct AutoQuality {
    level: Level,
    stopgap: Level,
    window: FrameWindow,
    /// For how long the level has been as it is, has been too slow, and has left time to spare.
    steady_for: f32,
    slow_for: f32,
    calm_for: f32,
    /// A descent that has yet to bring more frames: where it began, and the interval there.
    trial: Option<(Level, f32)>,
    /// The interval that a limiter or the CPU was found to hold frames to, and how much longer that is believed.
    held: Option<(f32, f32)>,
    vain_trials: i32,
    /// The interval that not even the lowest level could shorten.
    proven_limit: Option<f32>,
    /// The level before a rise whose cost could not be foreseen, until the new one has settled.
    risen_from: Option<Level>,
    /// For each tier, how leaving it upwards has gone.
    setbacks: [Setbacks; 4],
}

#[derive(Clone, Copy, Default)]
struct Setbacks {
    count: i32,
    /// The GPU's first time at this tier after the latest of them.
    gpu_then: Option<f32>,
}

impl AutoQuality {
    pub fn new(level: Level) -> Self {
        Self {
            level,
            stopgap: level,
            window: FrameWindow::default(),
            steady_for: 0.0,
            slow_for: 0.0,
            calm_for: 0.0,
            trial: None,
            held: None,
            vain_trials: 0,
            proven_limit: None,
            risen_from: None,
            setbacks: Default::default(),
        }
    }

    pub fn level(&self) -> Level {
        self.level
    }

    /// After a fall of tier, the old tier at a scale that keeps up until the new one is ready. Otherwise the level.
    pub fn stopgap(&self) -> Level {
        self.stopgap
    }

    pub fn has_settled(&self) -> bool {
        self.steady_for >= SETTLING_TIME
    }

    /// Takes a frame that was drawn at [`Self::level`]. Returns the pace, if that frame ended a group.
    pub fn count(&mut self, frame: Frame, limits: &Limits) -> Option<Pace> {
        let pace = self.window.add(frame)?;
        self.age(pace);
        let budget = self.held.map_or(limits.budget, |(interval, _)| interval.max(limits.budget));
        let is_late = pace.interval > LATE * budget;
        let lower = self.lower(pace, budget, limits);
        self.trial.take_if(|(_, interval)| !is_late || pace.interval < HELPED * *interval);
        let goes_on = lower.is_some() && (pace.gpu.is_some() || self.is_worth_a_blind_descent(pace));
        if let Some((level, interval)) = self.trial.take_if(|_| !goes_on) {
            if lower.is_none() {
                self.proven_limit = Some(interval);
            }
            self.vain_trials += 1;
            self.held = Some((interval, retry_delay(self.vain_trials)));
            self.go_to(level);
        } else if let Some(lower) = lower {
            self.fall(lower, pace, is_late, limits);
        } else {
            self.slow_for = 0.0;
            self.rise(pace, limits);
        }
        Some(pace)
    }

    /// It can take several steps to gain a frame, under vsync or where the time goes on geometry. Without timestamps
    /// nothing shows that they lead somewhere, and behind a limiter they only spoil the picture. So they are all tried
    /// just once, and at first only if frames are too slow for a limiter.
    fn is_worth_a_blind_descent(&self, pace: Pace) -> bool {
        (self.vain_trials > 0 || pace.interval > LATE * SLOWEST_LIMITER)
            && self.proven_limit.is_none_or(|limit| limit < HELPED * pace.interval)
    }

    fn age(&mut self, pace: Pace) {
        self.steady_for += pace.length;
        self.held.iter_mut().for_each(|(_, left)| *left -= pace.length);
        self.held.take_if(|(interval, left)| *left <= 0.0 || pace.interval < HELPED * *interval);
        let setbacks = &mut self.setbacks[self.level.tier as usize];
        setbacks.gpu_then = setbacks.gpu_then.or(pace.gpu);
        if self.has_settled()
            && let Some(below) = self.risen_from.take()
        {
            self.setbacks[below.tier as usize].count = 0;
        }
    }

    /// The next level down, if this one is too slow.
    fn lower(&self, pace: Pace, budget: f32, limits: &Limits) -> Option<Level> {
        if pace.gpu.is_some_and(|gpu| gpu / BOUND_LOAD + limits.vsync_wait < pace.interval) {
            return None;
        }
        let Level { tier, percent } = self.level;
        let playable = budget.max(PLAYABLE);
        let exceeds = |time: f32| pace.gpu.map_or(pace.interval > LATE * time, |gpu| gpu > FULL_LOAD * time);
        // Without timestamps a step must be large, or vsync could hide that it helped.
        let fitted = |time: f32| pace.gpu.map_or(MIN_RENDER_SCALE, |gpu| self.percent_for(gpu, time));
        if self.may_scale(limits) && percent > HALF && exceeds(budget) {
            return Some(Level { tier, percent: fitted(budget).max(HALF) });
        }
        if self.may_go_under_half(limits) && percent > MIN_RENDER_SCALE && exceeds(playable) {
            return Some(Level { tier, percent: fitted(playable) });
        }
        let below = quality::below(tier).filter(|below| limits.tiers.contains(below))?;
        if below == Quality::Low {
            return (exceeds(playable) && pace.interval > LATE * playable).then_some(Level { tier: below, percent });
        }
        let is_hopeless = pace.gpu.is_some_and(|gpu| gpu > HOPELESS_LOAD * budget);
        exceeds(budget).then(|| match is_hopeless {
            true if limits.may_scale => Level { tier: Quality::Medium, percent: fitted(playable).min(percent) },
            true => Level { tier: Quality::Medium, percent },
            false => Level { tier: below, percent },
        })
    }

    fn fall(&mut self, lower: Level, pace: Pace, is_late: bool, limits: &Limits) {
        self.calm_for = 0.0;
        self.slow_for += pace.length;
        let before_rise = if pace.gpu.is_none() { self.risen_from } else { None };
        let lower = before_rise.unwrap_or(lower);
        let changes_tier = lower.tier != self.level.tier;
        if changes_tier && self.slow_for < TIER_DELAY {
            return;
        }
        if changes_tier || before_rise.is_some() {
            let setbacks = &mut self.setbacks[lower.tier as usize];
            *setbacks = Setbacks { count: setbacks.count + 1, gpu_then: None };
            self.risen_from = None;
        }
        if is_late && before_rise.is_none() {
            self.trial.get_or_insert((self.level, pace.interval));
        }
        let mut stopgap = self.level;
        if let Some(gpu) = pace.gpu.filter(|_| limits.may_scale) {
            stopgap.percent = self.percent_for(gpu, limits.budget.max(PLAYABLE)).min(stopgap.percent);
        }
        self.go_to(lower);
        if changes_tier {
            self.stopgap = stopgap;
        }
    }

    /// The next level up, if there is time for it.
    fn higher(&self, pace: Pace, limits: &Limits) -> Option<Level> {
        let Level { tier, percent } = self.level;
        let playable = limits.budget.max(PLAYABLE);
        let budget = if tier == Quality::Low || percent < HALF { playable } else { limits.budget };
        if pace.gpu.is_none() && pace.interval > LATE * budget {
            return None;
        }
        if self.may_scale(limits) && percent < 100 {
            let fitted = pace.gpu.map_or((percent + UNTIMED_SCALE_STEP).min(100), |gpu| {
                self.percent_for(gpu, limits.budget).max(self.percent_for(gpu, playable).min(HALF))
            });
            return (fitted > percent).then_some(Level { tier, percent: fitted });
        }
        let above = quality::above(tier).filter(|above| limits.tiers.contains(above))?;
        let (work, entry) = if tier == Quality::Low { TIER_ABOVE_LOW } else { NEXT_TIER };
        let has_time = pace.gpu.is_none_or(|gpu| gpu * work <= AIMED_LOAD * budget);
        has_time.then_some(Level { tier: above, percent: if limits.may_scale { entry } else { percent } })
    }

    fn rise(&mut self, pace: Pace, limits: &Limits) {
        let Some(higher) = self.higher(pace, limits) else {
            self.calm_for = 0.0;
            return;
        };
        self.calm_for += pace.length;
        let Setbacks { count, gpu_then } = self.setbacks[self.level.tier as usize];
        let is_foreseen = pace.gpu.is_some() && higher.tier == self.level.tier;
        let has_recovered = pace.gpu.zip(gpu_then).is_some_and(|(now, then)| now < RECOVERED * then);
        let delay = if is_foreseen || has_recovered || count == 0 { RISE_DELAY } else { retry_delay(count) };
        if self.calm_for >= delay {
            if !is_foreseen {
                self.risen_from = Some(self.level);
            }
            self.go_to(higher);
        }
    }

    fn go_to(&mut self, level: Level) {
        (self.level, self.stopgap) = (level, level);
        self.window = FrameWindow::default();
        (self.steady_for, self.slow_for, self.calm_for) = (0.0, 0.0, 0.0);
    }

    fn may_scale(&self, limits: &Limits) -> bool {
        limits.may_scale && self.level.tier != Quality::Low
    }

    /// Only where the one tier left to fall to is `low`, or there is none.
    fn may_go_under_half(&self, limits: &Limits) -> bool {
        self.may_scale(limits) && (self.level.tier == Quality::Medium || self.level.tier == *limits.tiers.start())
    }

    /// The scale that would meet `budget` if all of the GPU's time went by the scenery's pixels. Some of it does not,
    /// so a step in either direction falls short and never overshoots.
    fn percent_for(&self, gpu: f32, budget: f32) -> u8 {
        let percent = (f32::from(self.level.percent) * (AIMED_LOAD * budget / gpu).sqrt()).min(100.0) as u8;
        (percent - percent % SCALE_STEP).max(MIN_RENDER_SCALE)
    }
}

fn retry_delay(failures: i32) -> f32 {
    RETRY_DELAY * RETRY_GROWTH.powi(failures - 1)
}
