use super::*;
use crate::{
    allocations,
    profile::settings::QualitySetting,
    render::Quality::{High, Low, Medium, Ultra},
};

const SIZE: [u32; 2] = [1280, 720];
const LARGE: [u32; 2] = [3840, 2160];

fn card(name: &str, first_tier: Quality, may_rise: bool) -> Card {
    Card { name: name.into(), first_tier, may_rise, best_tier: Ultra }
}

/// Half a minute in which a frame at full scale takes this long. Returns what there was to remember.
fn play(governor: &mut Governor, video: &Video, full_ms: f32) -> Option<Settled> {
    let (refresh, mut settled) = (Duration::from_secs(1) / 60, None);
    for _ in 0..1800 {
        let share = if governor.level().tier == Low { 0.01 } else { governor.level().scale().powi(2) };
        let gpu = full_ms / 1000.0 * share;
        let frame = Frame { interval: gpu.max(1.0 / 60.0), gpu: Some(gpu) };
        governor.count(frame, video, refresh, Presenting::Replaces);
        settled = governor.take_settled().or(settled);
    }
    settled
}

#[test]
fn a_new_run_starts_where_the_last_settled_on_that_adapter_and_at_that_size() {
    let (video, desktop) = (Video::default(), card("desktop", Ultra, true));
    let mut governor = Governor::new(desktop.clone(), &video, LARGE, Vec::new());
    let settled = play(&mut governor, &video, 30.0).unwrap();
    assert_eq!(settled.level, Level { tier: Ultra, percent: 60 });
    let before = allocations::so_far();
    assert_eq!((play(&mut governor, &video, 30.0), allocations::so_far()), (None, before));

    let mut next = Governor::new(desktop, &video, SIZE, vec![settled.clone()]);
    assert_eq!(next.level(), Level::full(Ultra));
    next.follow(&video, LARGE);
    assert_eq!(next.level(), settled.level);
    next.set_card(card("laptop", Medium, true));
    assert_eq!(next.level(), Level::full(Medium));
}

#[test]
fn what_the_player_fixed_stays_and_is_not_remembered() {
    let video = Video { quality: QualitySetting::High, render_scale: Some(80), ..Video::default() };
    let mut governor = Governor::new(card("desktop", Ultra, true), &video, SIZE, Vec::new());
    for full_ms in [1.0, 100.0] {
        assert_eq!((play(&mut governor, &video, full_ms), governor.level()), (None, Level { tier: High, percent: 80 }));
    }
}

#[test]
fn auto_goes_no_higher_than_the_adapter_or_its_memory_allows() {
    let video = Video::default();
    let stale = Settled { adapter: "software".into(), size: SIZE, level: Level::full(Ultra) };
    let mut software = Governor::new(card("software", Low, false), &video, SIZE, vec![stale]);
    let mut laptop = Governor::new(card("laptop", Medium, true), &video, SIZE, Vec::new());
    laptop.keep_within(High);
    let mut gl = Governor::new(card("gl", Medium, false), &video, SIZE, Vec::new());
    for (governor, tier) in [(&mut software, Low), (&mut gl, Medium), (&mut laptop, High)] {
        play(governor, &video, 0.5);
        assert_eq!(governor.level(), Level::full(tier));
    }
}

#[test]
fn lack_of_memory_lowers_a_fixed_tier_until_the_player_chooses_again() {
    let fixed = |quality| Video { quality, ..Video::default() };
    let mut governor = Governor::new(card("desktop", Ultra, true), &fixed(QualitySetting::Ultra), SIZE, Vec::new());
    governor.keep_within(Medium);
    governor.follow(&fixed(QualitySetting::Ultra), LARGE);
    assert_eq!(governor.level().tier, Medium);
    governor.follow(&fixed(QualitySetting::High), LARGE);
    assert_eq!(governor.level().tier, High);
}

#[test]
fn where_the_tier_cannot_rise_a_fall_lasts_only_for_that_run() {
    let (video, gl) = (Video::default(), card("gl", Medium, false));
    let fallen = Settled { adapter: "gl".into(), size: SIZE, level: Level::full(Low) };
    let mut governor = Governor::new(gl, &video, SIZE, vec![fallen]);
    assert_eq!(governor.level(), Level::full(Medium));
    assert_eq!(play(&mut governor, &video, 30.0).unwrap().level, Level { tier: Medium, percent: 60 });
    for full_ms in [1000.0, 0.5] {
        assert_eq!((play(&mut governor, &video, full_ms), governor.level().tier), (None, Low));
    }
}
