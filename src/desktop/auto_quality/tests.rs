//! The controller against a made-up machine.

use std::collections::VecDeque;

use super::*;
use crate::render::Quality::{High, Low, Medium, Ultra};

/// How many frames late a GPU time arrives.
const LATENCY: usize = 4;

struct Machine {
    auto: AutoQuality,
    limits: Limits,
    /// Each tier's time at full scale, and the share of it that does not go by the scale.
    tier_ms: [f32; 4],
    fixed_share: f32,
    /// The interval that a limiter or the CPU holds frames to.
    held_ms: f32,
    has_timestamps: bool,
    in_flight: VecDeque<f32>,
    interval_ms: f32,
}

impl Machine {
    /// At 60 Hz, without vsync.
    fn new(tier: Quality, tier_ms: [f32; 4]) -> Self {
        Self {
            auto: AutoQuality::new(Level::full(tier)),
            limits: Limits { tiers: Low..=Ultra, may_scale: true, budget: 1.0 / 60.0, vsync_wait: 0.0 },
            tier_ms,
            fixed_share: 0.1,
            held_ms: 0.0,
            has_timestamps: true,
            in_flight: VecDeque::new(),
            interval_ms: 0.0,
        }
    }

    fn with_vsync(mut self) -> Self {
        self.limits.vsync_wait = self.limits.budget;
        self
    }

    /// Returns every level that was changed to.
    fn run(&mut self, seconds: f32) -> Vec<Level> {
        let (mut elapsed, mut changes, mut frame) = (0.0, Vec::new(), 0);
        while elapsed < f64::from(seconds) {
            let level = self.auto.level();
            let pixels = if level.tier == Low { 1.0 } else { level.scale().powi(2) };
            let share = self.fixed_share + (1.0 - self.fixed_share) * pixels;
            let jitter = [1.0, 0.97, 1.03, 1.01, 0.99][frame % 5];
            let gpu = self.tier_ms[level.tier as usize] * share * jitter / 1000.0;
            let step = self.limits.vsync_wait;
            let shown = if step > 0.0 { (gpu / step).ceil() * step } else { gpu };
            let interval = shown.max(self.held_ms / 1000.0).max(self.limits.budget);
            self.in_flight.push_back(gpu);
            let arrived = if self.in_flight.len() > LATENCY { self.in_flight.pop_front() } else { None };
            self.auto.count(Frame { interval, gpu: arrived.filter(|_| self.has_timestamps) }, &self.limits);
            if self.auto.level() != level {
                changes.push(self.auto.level());
                self.in_flight.clear();
            }
            self.interval_ms = interval * 1000.0;
            elapsed += f64::from(interval);
            frame += 1;
        }
        changes
    }

    fn level(&self) -> (Quality, u8) {
        (self.auto.level().tier, self.auto.level().percent)
    }
}

#[test]
fn the_scale_moves_before_the_tier_and_then_stays() {
    for mut machine in
        [Machine::new(Ultra, [1.0, 8.0, 14.0, 24.0]), Machine::new(Ultra, [1.0, 8.0, 14.0, 24.0]).with_vsync()]
    {
        assert!(machine.run(2.0).iter().all(|level| level.tier == Ultra));
        assert_eq!((machine.level(), machine.run(600.0)), ((Ultra, 70), vec![]));
        assert!(machine.auto.has_settled());
    }
}

#[test]
fn any_card_keeps_up_within_seconds_and_comes_back_when_it_recovers() {
    for (slowness, tier) in [(2.0, Ultra), (3.0, High), (5.0, Medium), (10.0, Medium), (30.0, Low)] {
        for has_vsync in [false, true] {
            let usual = [0.4, 6.0, 12.0, 20.0];
            let machine = Machine::new(Ultra, usual.map(|ms| ms * slowness));
            let mut machine = if has_vsync { machine.with_vsync() } else { machine };
            // The slowest takes 0.6 s for each of its first frames.
            machine.run(if tier == Low { 15.0 } else { 7.0 });
            assert!(machine.interval_ms < 1000.0 / 55.0, "{slowness}: {} ms", machine.interval_ms);
            machine.run(20.0);
            assert_eq!((machine.level().0, machine.run(600.0)), (tier, vec![]), "{slowness}");

            machine.tier_ms = usual.map(|ms| ms / 4.0);
            machine.run(20.0);
            assert_eq!(machine.level(), (Ultra, 100), "{slowness}");
        }
    }
}

#[test]
fn while_a_lower_tier_is_built_the_old_one_goes_under_half_scale_only_to_stay_playable() {
    let stopgap = |ultra_ms, hertz: f32| {
        let mut machine = Machine::new(Ultra, [1.0, 1.0, 1.0, ultra_ms]);
        machine.limits.budget = hertz.recip();
        assert!((0..1000).any(|_| machine.run(0.001).iter().any(|level| level.tier == High)));
        machine.auto.stopgap()
    };
    assert_eq!([stopgap(70.0, 60.0), stopgap(30.0, 144.0)], [35, HALF].map(|percent| Level { tier: Ultra, percent }));
}

#[test]
fn a_limiter_or_a_busy_cpu_costs_nothing() {
    for (ultra_ms, held_ms) in [(3.0, 25.0), (3.0, 200.0), (18.0, 25.0), (24.0, 33.3)] {
        let mut machine = Machine { held_ms, ..Machine::new(Ultra, [1.0, 1.0, 2.0, ultra_ms]) };
        assert_eq!(machine.run(600.0), [], "{ultra_ms} ms behind {held_ms}");
    }
}

/// Both give 30 frames a second from a GPU that takes 20 ms, so only trying tells them apart.
#[test]
fn a_limiter_is_told_from_vsync_by_a_step_that_is_undone() {
    let tier_ms = [1.0, 5.0, 10.0, 20.0];
    let mut limited = Machine { held_ms: 33.3, ..Machine::new(Ultra, tier_ms).with_vsync() };
    assert_eq!(limited.run(50.0), [Level { tier: Ultra, percent: 75 }, Level::full(Ultra)]);
    assert_eq!(Machine::new(Ultra, tier_ms).with_vsync().run(50.0), [Level { tier: Ultra, percent: 75 }]);
}

#[test]
fn without_timestamps_a_step_that_did_not_help_is_undone_and_seldom_tried_again() {
    let mut machine = Machine { has_timestamps: false, held_ms: 25.0, ..Machine::new(Ultra, [1.0; 4]) };
    assert_eq!(machine.run(50.0), [Level { tier: Ultra, percent: HALF }, Level::full(Ultra)]);
    let once = machine.run(50.0);
    assert!(once.iter().map(|level| level.tier).eq([Ultra, High, Medium, Medium, Low, Ultra]), "{once:?}");
    let later = machine.run(1500.0);
    assert_eq!(later, [Level { tier: Ultra, percent: HALF }, Level::full(Ultra)].repeat(2));
}

#[test]
fn without_timestamps_a_tier_goes_even_if_the_scale_makes_no_difference() {
    // At 30 frames a second a limiter is the likelier cause, so the tiers wait for the second trial.
    for (tier_ms, seconds) in [([1.0, 12.0, 60.0, 60.0], 6.0), ([1.0, 12.0, 25.0, 30.0], 70.0)] {
        let mut machine =
            Machine { has_timestamps: false, fixed_share: 1.0, ..Machine::new(Ultra, tier_ms).with_vsync() };
        machine.run(seconds);
        assert_eq!((machine.level().0, machine.run(30.0)), (Medium, vec![]), "{tier_ms:?}");
    }
}

#[test]
fn without_timestamps_it_finds_the_scale_by_trying_and_goes_up_again() {
    let mut machine = Machine { has_timestamps: false, ..Machine::new(Ultra, [1.0, 8.0, 14.0, 27.0]).with_vsync() };
    machine.run(30.0);
    assert_eq!(machine.level(), (Ultra, 70));
    assert_eq!((machine.run(1000.0).len(), machine.level()), (4, (Ultra, 70)));
    machine.tier_ms = [1.0; 4];
    machine.run(400.0);
    assert_eq!(machine.level(), (Ultra, 100));
}

#[test]
fn a_fast_panel_is_not_worth_leaving_medium() {
    let at_144_hz = |medium_ms, may_scale| {
        let mut machine = Machine::new(Medium, [1.0, medium_ms, 500.0, 500.0]);
        machine.limits = Limits { budget: 1.0 / 144.0, may_scale, ..machine.limits };
        machine.run(30.0);
        machine.level()
    };
    assert_eq!([9.0, 17.0, 20.0].map(|ms| at_144_hz(ms, false).0), [Medium, Medium, Low]);
    assert_eq!([30.0, 100.0].map(|ms| at_144_hz(ms, true)), [(Medium, HALF), (Medium, MIN_RENDER_SCALE)]);
}

#[test]
fn a_strong_integrated_gpu_rises_as_far_as_it_has_time_for() {
    for (tier_ms, level) in [([0.2, 1.5, 3.0, 5.0], (Ultra, 100)), ([0.5, 4.0, 9.0, 16.0], (High, 100))] {
        let mut machine = Machine::new(Medium, tier_ms).with_vsync();
        machine.run(15.0);
        assert_eq!((machine.level(), machine.run(600.0)), (level, vec![]));
    }
}

#[test]
fn a_tier_that_proved_too_slow_is_tried_ever_more_seldom() {
    let mut machine = Machine::new(Low, [1.0, 200.0, 400.0, 800.0]);
    let tries = |changes: Vec<Level>| changes.iter().filter(|level| level.tier == Low).count();
    assert_eq!([30.0, 1000.0, 3000.0].map(|seconds| tries(machine.run(seconds))), [1, 2, 1]);
}

#[test]
fn a_fixed_tier_only_scales_and_a_fixed_scale_only_changes_tier() {
    let mut fixed_tier = Machine::new(Ultra, [1.0, 10.0, 100.0, 300.0]);
    fixed_tier.limits.tiers = Ultra..=Ultra;
    fixed_tier.run(30.0);
    assert_eq!(fixed_tier.level(), (Ultra, MIN_RENDER_SCALE));
    let mut fixed_scale = Machine::new(Ultra, [1.0, 6.0, 12.0, 24.0]);
    fixed_scale.limits.may_scale = false;
    assert_eq!(fixed_scale.run(30.0), [Level::full(High)]);
    let mut far_too_slow = Machine::new(Ultra, [1.0, 12.0, 24.0, 40.0]);
    far_too_slow.limits.may_scale = false;
    assert_eq!(far_too_slow.run(30.0), [Level::full(Medium)]);
}

#[test]
fn hitches_cost_nothing() {
    let Machine { mut auto, limits, .. } = Machine::new(Ultra, [0.0; 4]);
    for frame in 0..3000 {
        let time = if frame % 30 == 0 { 2.0 } else { 0.004 };
        auto.count(Frame { interval: limits.budget.max(time), gpu: Some(time) }, &limits);
        assert_eq!(auto.level(), Level::full(Ultra));
    }
}

#[test]
fn the_budget_is_the_displays_unless_that_is_very_short_or_there_is_a_cap() {
    let rate = |pacing, hertz| budget(pacing, Duration::from_secs(1) / hertz).as_secs_f32().recip().round();
    let cases = [(Pacing::Vsync, 60), (Pacing::Vsync, 360), (Pacing::Cap(360), 360), (Pacing::Cap(30), 60)];
    assert_eq!(cases.map(|(pacing, hertz)| rate(pacing, hertz)), [60.0, 144.0, 360.0, 30.0]);
}
