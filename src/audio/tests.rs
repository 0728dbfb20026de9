//! Measures the samples that the mixer produces.

mod stages;

use std::f32::consts::TAU;

use super::music::tempo_bpm;
use super::oscillator::{Oscillator, Wave};
use super::pieces::Piece;
use super::score::{self, Instrument, STEPS_PER_BAR, pitch};
use super::voice::{Note, Patch, Voice};
use super::{Frame, Mix, Mixer, Music, Sound};
use crate::audio::Tune;

const RATE_HZ: u32 = 48_000;
const FRAMES_PER_MS: usize = 48;
const CALM: Music = Music::Playing { level: 1, danger: false };
const FRANTIC: Music = Music::Playing { level: u8::MAX, danger: true };

#[rustfmt::skip]
const EVERY_SOUND: [Sound; 26] = {
    use Sound::*;
    [
        Move, Turn, Hold, HardDrop, Lock, Clear(4), Clear(3), Clear(2), Clear(1), Spin, Combo(1), PerfectClear, LevelUp,
        Danger, Garbage, Fault, Rewind, Countdown, Go, GameOver, Win, NewBest, MenuMove, MenuChoose, MenuBack, MenuRefuse,
    ]
};

fn loud(music: Music) -> Mix {
    Mix { music_percent: 100, effects_percent: 100, music }
}

fn mixer(music: Music) -> Mixer {
    let mut mixer = Mixer::new(RATE_HZ);
    mixer.set_mix(loud(music));
    mixer
}

fn render(mixer: &mut Mixer, duration_ms: usize) -> Vec<Frame> {
    let mut frames = vec![[0.0; 2]; duration_ms * mixer.rate_hz() as usize / 1000];
    mixer.fill(&mut frames);
    frames
}

/// An effect alone, up to the millisecond in which the mixer says it is over.
fn effect(sound: Sound) -> Vec<Frame> {
    let mut mixer = mixer(Music::Stopped);
    mixer.play(sound);
    let mut frames = Vec::new();
    while !mixer.is_silent() {
        frames.extend(render(&mut mixer, 1));
        assert!(frames.len() < 2000 * FRAMES_PER_MS, "{sound:?} lasts over two seconds");
    }
    frames
}

fn peak(frames: &[Frame]) -> f32 {
    assert!(frames.as_flattened().iter().all(|sample| sample.is_finite()));
    frames.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn loudness(frames: &[Frame]) -> f32 {
    (frames.iter().map(|frame| frame[0] * frame[0]).sum::<f32>() / frames.len() as f32).sqrt()
}

fn largest_jump(frames: &[Frame]) -> f32 {
    frames.windows(2).fold(0.0, |jump, pair| (pair[1][0] - pair[0][0]).abs().max(jump))
}

fn difference(first: &[Frame], second: &[Frame]) -> Vec<Frame> {
    first.iter().zip(second).map(|(first, second)| [first[0] - second[0], first[1] - second[1]]).collect()
}

/// The amplitude of one frequency, through a Hann window.
fn strength(frames: &[Frame], frequency_hz: f32) -> f32 {
    let length = frames.len() as f32;
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (index, frame) in frames.iter().enumerate() {
        let sample = frame[0] * (1.0 - (TAU * index as f32 / length).cos());
        let (sine, cosine) = (TAU * frequency_hz * index as f32 / RATE_HZ as f32).sin_cos();
        real += sample * cosine;
        imaginary += sample * sine;
    }
    2.0 * f32::hypot(real, imaginary) / length
}

fn frequency_hz(pitch: u8) -> f32 {
    440.0 * ((f32::from(pitch) - 69.0) / 12.0).exp2()
}

fn strongest_pitch(frames: &[Frame]) -> u8 {
    let strengths = (36..120).map(|pitch| (pitch, strength(frames, frequency_hz(pitch))));
    strengths.max_by(|first, second| first.1.total_cmp(&second.1)).unwrap().0
}

fn tone(wave: Wave, frequency_hz: f32) -> Vec<Frame> {
    let mut oscillator = Oscillator::new(wave);
    (0..4800).map(|_| [oscillator.advance(frequency_hz / RATE_HZ as f32); 2]).collect()
}

#[test]
fn overtones_do_not_fold_back_as_stray_pitches() {
    // Unfiltered, the 15th overtone of 3,100 Hz would appear at 1,500 Hz: 1/15 as strong in a square, 1/225 in a triangle.
    for (wave, unfiltered) in [(Wave::Pulse(0.5), 1.0 / 15.0), (Wave::Saw, 1.0 / 15.0), (Wave::Triangle, 1.0 / 225.0)] {
        let frames = tone(wave, 3100.0);
        let stray = strength(&frames, 1500.0) / strength(&frames, 3100.0);
        assert!(stray < unfiltered / 30.0, "{wave:?}: {stray}");
    }
}

#[test]
fn waves_effects_and_music_are_centred_on_zero() {
    let mean = |frames: &[Frame]| frames.iter().map(|frame| frame[0]).sum::<f32>() / frames.len() as f32;
    for wave in [Wave::Pulse(0.125), Wave::Pulse(0.25), Wave::Pulse(0.5), Wave::Triangle, Wave::Saw, Wave::Noise] {
        assert!(mean(&tone(wave, 2000.0)).abs() < 0.01, "{wave:?}");
    }
    for sound in EVERY_SOUND {
        assert!(mean(&effect(sound)).abs() < 0.002, "{sound:?}: {}", mean(&effect(sound)));
    }
    assert!(mean(&render(&mut mixer(FRANTIC), 5000)).abs() < 0.001);
}

#[test]
fn everything_at_once_never_clips_at_any_rate() {
    for rate_hz in [8000, 44_100, 192_000] {
        let mut mixer = Mixer::new(rate_hz);
        mixer.set_mix(Mix { music_percent: u8::MAX, effects_percent: u8::MAX, music: FRANTIC });
        let mut highest = 0.0;
        for time_ms in 0..1500 {
            if time_ms < 300 {
                for sound in EVERY_SOUND.into_iter().chain([Sound::Clear(u8::MAX), Sound::Combo(u16::MAX)]) {
                    mixer.play(sound);
                }
            }
            highest = peak(&render(&mut mixer, 1)).max(highest);
        }
        assert!((0.8..0.9).contains(&highest), "{highest} at {rate_hz} Hz");
    }
}

#[test]
fn every_effect_is_audible_and_starts_and_ends_gently() {
    for sound in EVERY_SOUND {
        let frames = effect(sound);
        let sounding = |frame: &Frame| frame[0] != 0.0;
        let (first, last) = (frames.iter().position(sounding).unwrap(), frames.iter().rposition(sounding).unwrap());
        assert!(first < 2 * FRAMES_PER_MS, "{sound:?} starts late");
        assert!((0.1..0.8).contains(&peak(&frames)), "{sound:?} peaks at {}", peak(&frames));
        assert!(peak(&frames[first..first + 4]) < 0.005, "{sound:?} starts with a click");
        assert!(peak(&frames[last - 24..=last]) < 0.001, "{sound:?} ends with a click");
    }
}

#[test]
fn a_note_cut_at_any_moment_ends_soon_without_a_click() {
    // A low triangle moves 0.009 a sample, so a step in its envelope would stand out.
    let patch = Patch { sustain: 1.0, ..Patch::pluck(Wave::Triangle, 1.0, 1.0) };
    for cut_frame in (0..60 * FRAMES_PER_MS).step_by(17) {
        let mut voice = Voice::new(Note { patch, pitch: pitch("A2"), delay_s: 0.005, length_s: 0.03 }, RATE_HZ as f32);
        let mut frames = Vec::new();
        while !voice.is_finished() {
            if frames.len() == cut_frame {
                voice.cut();
            }
            voice.add_next_to(frames.push_mut([0.0; 2]));
        }
        assert!(frames.len() <= cut_frame + 7 * FRAMES_PER_MS);
        frames.push([0.0; 2]);
        assert!(largest_jump(&frames) < 0.02, "cut at frame {cut_frame}: {}", largest_jump(&frames));
    }
}

#[test]
fn a_repeat_takes_over_without_a_click_or_a_rise_in_volume() {
    let alone = effect(Sound::Combo(1));
    let mut mixer = mixer(Music::Stopped);
    let mut frames = Vec::new();
    for gap_ms in 30..60 {
        mixer.play(Sound::Combo(1));
        frames.extend(render(&mut mixer, gap_ms));
    }
    assert!(largest_jump(&frames) < 2.0 * largest_jump(&alone));
    assert!(peak(&frames) < 1.8 * peak(&alone));
}

#[test]
fn a_move_every_millisecond_is_a_train_of_single_ticks() {
    let mut mixer = mixer(Music::Stopped);
    let mut levels = Vec::new();
    for _ in 0..500 {
        mixer.play(Sound::Move);
        levels.push(peak(&render(&mut mixer, 1)));
    }
    let single = peak(&effect(Sound::Move));
    assert!(levels.iter().all(|level| *level < 1.2 * single));
    let ticks = levels.windows(2).filter(|pair| pair[0] < single / 2.0 && pair[1] >= single / 2.0).count();
    assert!((15..=21).contains(&ticks), "{ticks} ticks in half a second");
}

#[test]
fn changes_of_volume_pauses_and_stops_fade() {
    let muted = Mix { music_percent: 0, effects_percent: 0, music: CALM };
    for (change, sound) in [(muted, Some(Sound::Go)), (loud(Music::Paused), None), (loud(Music::Stopped), None)] {
        let [mut steady, mut changed] = [mixer(CALM), mixer(CALM)];
        for mixer in [&mut steady, &mut changed] {
            sound.inspect(|sound| mixer.play(*sound));
            render(mixer, 20);
        }
        changed.set_mix(change);
        let (steady, changed) = (render(&mut steady, 100), render(&mut changed, 100));
        for (steady, changed) in steady.iter().zip(&changed).take(2 * FRAMES_PER_MS) {
            assert!((steady[0] - changed[0]).abs() <= 0.03 * steady[0].abs(), "{change:?} is sudden");
        }
        assert!(peak(&changed[48 * FRAMES_PER_MS..]) < 0.002, "{change:?} is cut short");
        assert_eq!(peak(&changed[53 * FRAMES_PER_MS..]), 0.0);
    }
}

#[test]
fn no_two_effects_sound_alike() {
    // A small spectrogram of the first 400 ms, scaled to unit length so that volume does not count.
    let prints = EVERY_SOUND.map(|sound| {
        let mut frames = effect(sound);
        frames.resize(400 * FRAMES_PER_MS, [0.0; 2]);
        let slices = frames.chunks(25 * FRAMES_PER_MS);
        let print: Vec<f32> =
            slices.flat_map(|slice| (40..104).map(|pitch| strength(slice, frequency_hz(pitch)))).collect();
        let length = print.iter().map(|cell| cell * cell).sum::<f32>().sqrt();
        (sound, print.iter().map(|cell| cell / length).collect::<Vec<_>>())
    });
    for (index, (first, first_print)) in prints.iter().enumerate() {
        for (second, second_print) in &prints[..index] {
            let likeness: f32 = first_print.iter().zip(second_print).map(|(first, second)| first * second).sum();
            assert!(likeness < 0.85, "{first:?} and {second:?}: {likeness}");
        }
    }
}

#[test]
fn combos_climb_the_key_and_then_stay_at_the_top() {
    let heard = |length| strongest_pitch(&effect(Sound::Combo(length))[..60 * FRAMES_PER_MS]);
    let pitches: Vec<u8> = (1..=16).map(heard).collect();
    assert_eq!(pitches[..6], ["A4", "C5", "D5", "E5", "G5", "A5"].map(pitch));
    assert!(pitches.is_sorted_by(|lower, higher| lower < higher), "{pitches:?}");
    assert_eq!([heard(0), heard(u16::MAX)], [pitches[0], pitches[15]]);
}

#[test]
fn at_rest_there_is_exact_silence() {
    let no_volume = Mix { music: CALM, ..Mix::default() };
    for mix in [Mix::default(), no_volume, loud(Music::Stopped), loud(Music::Paused)] {
        let mut mixer = mixer(FRANTIC);
        assert!(!mixer.is_silent());
        render(&mut mixer, 100);
        mixer.set_mix(mix);
        render(&mut mixer, 60);
        if mix.effects_percent == 0 {
            mixer.play(Sound::Win);
        }
        assert!(mixer.is_silent(), "{mix:?}");
        assert_eq!(peak(&render(&mut mixer, 100)), 0.0);
    }
}

#[test]
fn the_size_of_the_buffer_makes_no_difference() {
    let [whole, single, odd] = [24_000, 1, 437].map(|buffer_frames| {
        let mut mixer = mixer(FRANTIC);
        mixer.play(Sound::Clear(4));
        let mut frames = vec![[0.0; 2]; 24_000];
        for buffer in frames.chunks_mut(buffer_frames) {
            mixer.set_mix(loud(FRANTIC));
            mixer.fill(buffer);
        }
        frames
    });
    assert!(peak(&whole) > 0.1 && whole == single && whole == odd);
}

#[test]
fn a_pause_keeps_the_tune() {
    let unbroken = render(&mut mixer(CALM), 1000);
    let mut mixer = mixer(CALM);
    render(&mut mixer, 500);
    mixer.set_mix(loud(Music::Paused));
    render(&mut mixer, 300);
    mixer.set_mix(loud(CALM));
    let resumed = render(&mut mixer, 200);
    assert!(peak(&resumed[..2 * FRAMES_PER_MS]) < 0.001, "it fades in");
    // The music ran on for the 50 ms of its fade, give or take a frame.
    let matches = |start| peak(&difference(&resumed[60 * FRAMES_PER_MS..], &unbroken[start..])) < 1e-6;
    assert!((610 * FRAMES_PER_MS - 2..=610 * FRAMES_PER_MS + 2).any(matches));
}

#[test]
fn even_the_briefest_stop_rewinds() {
    let opening = render(&mut mixer(CALM), 300);
    let mut mixer = mixer(CALM);
    render(&mut mixer, 1000);
    mixer.set_mix(loud(Music::Stopped));
    mixer.set_mix(loud(CALM));
    let restarted = render(&mut mixer, 300);
    let matches = |start| peak(&difference(&restarted[start..], &opening[2 * FRAMES_PER_MS..])) < 1e-6;
    assert!((52 * FRAMES_PER_MS - 2..=52 * FRAMES_PER_MS + 2).any(matches));
}

#[test]
fn the_music_quickens_with_the_level_and_in_danger() {
    assert!((1..20).all(|level| tempo_bpm(Tune::City, level, false) < tempo_bpm(Tune::City, level + 1, false)));
    for (level, danger, bpm) in [(1, false, 128.0), (10, false, 150.5), (u8::MAX, false, 175.5), (1, true, 142.0)] {
        // The lead enters on the ninth beat, and its fourth note, three eighths later, is the first A5.
        let frames = render(&mut mixer(Music::Playing { level, danger }), 5000);
        let entry = (9.5 * 60.0 / bpm * RATE_HZ as f32) as usize;
        let top_note = |start: usize| strength(&frames[start..][..40 * FRAMES_PER_MS], frequency_hz(pitch("A5")));
        assert!(top_note(entry) > 3.0 * top_note(entry - 40 * FRAMES_PER_MS), "level {level}");
    }
}

#[test]
fn danger_adds_a_trill() {
    let trill = |danger| {
        let frames = render(&mut mixer(Music::Playing { level: 1, danger }), 80);
        strength(&frames, frequency_hz(pitch("F6")))
    };
    assert!(trill(true) > 4.0 * trill(false), "{} against {}", trill(true), trill(false));
}

#[test]
fn degrees_follow_the_chords_and_short_parts_repeat() {
    let steps = score::parse("order a\r\nsection a\r\nchords Am E\r\nbass 1:4 3:4 .:4 G#2:4\r\n").unwrap();
    let pitches: Vec<u8> = steps.iter().flatten().map(|entry| entry.pitch).collect();
    assert_eq!(pitches, ["A2", "C3", "G#2", "E2", "G#2", "G#2"].map(pitch));
    let steps = score::parse("order a\nsection a\nchords F G\npad 7+9:16").unwrap();
    assert_eq!(
        steps.iter().flatten().map(|entry| entry.pitch).collect::<Vec<_>>(),
        ["E4", "G4", "F4", "A4"].map(pitch)
    );
}

#[test]
fn a_mistake_in_the_score_is_named() {
    for (part, complaint) in [
        ("lead A4:15", "section a: lead `A4:15`: 15 sixteenths, not 16"),
        ("lead A4:16 C5", "17 sixteenths"),
        ("lead H4:16", "cannot play `H4`"),
        ("drums A4:16", "cannot play `A4`"),
        ("bass 1:16 | 1:16", "2 bars of bass do not fit 3 chords"),
        ("tuba 1:16", "no part is called `tuba`"),
    ] {
        let problem = score::parse(&format!("order a\nsection a\nchords Am F C\n{part}")).unwrap_err().to_string();
        assert!(problem.contains(complaint), "{problem}");
    }
}
