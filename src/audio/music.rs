//! Performs the score: the instruments, the tempo, and what is added when the stack nears the top.

use super::fader::Fader;
use super::oscillator::Wave::{Noise, Pulse, Triangle};
use super::score::{self, Entry, Instrument, STEPS_PER_BAR, Step, pitch};
use super::voice::{Note, Patch, Voice};
use super::{Frame, Music};

pub const SCORE: &str = include_str!("../../assets/music.txt");

const FIRST_LEVEL_BPM: f32 = 128.0;
const BPM_PER_LEVEL: f32 = 2.5;
const FASTEST_LEVEL: u8 = 20;
const DANGER_BPM: f32 = 14.0;

/// The share of its written length for which a note is held, so that repeated notes stay apart.
const GATE: f32 = 0.8;
const ECHO_STEPS: f32 = 3.0;
const MAX_VOICES: usize = 48;
/// Keeps the music under the effects when both volumes are set alike.
const BAND_GAIN: f32 = 0.65;

const LEAD: Patch = Patch {
    sustain: 0.6,
    release_s: 0.07,
    vibrato_semitones: 0.22,
    brightness_hz: 4000.0,
    ..Patch::pluck(Pulse(0.25), 0.095, 0.15)
};
const ECHO: Patch = Patch { gain: 0.02, brightness_hz: 1800.0, pan: 0.7, ..LEAD };
const HARMONY: Patch = Patch { wave: Pulse(0.5), gain: 0.042, brightness_hz: 2200.0, pan: -0.4, ..LEAD };
const ARPEGGIO: Patch =
    Patch { release_s: 0.06, brightness_hz: 2800.0, pan: 0.35, ..Patch::pluck(Pulse(0.125), 0.07, 0.08) };
const BASS: Patch = Patch { sustain: 0.7, ..Patch::pluck(Triangle, 0.14, 0.1) };
const KICK: Patch = Patch::pluck(Triangle, 0.22, 0.05).bent(26.0, 0.014);
const TOM: Patch = Patch::pluck(Triangle, 0.16, 0.06).bent(9.0, 0.04);
const SNARE_BODY: Patch = Patch::pluck(Triangle, 0.09, 0.03).bent(7.0, 0.01);
const SNARE: Patch = Patch { brightness_hz: 9000.0, ..Patch::pluck(Noise, 0.1, 0.045) };
const CLOSED_HAT: Patch = Patch { brightness_hz: 14000.0, pan: -0.25, ..Patch::pluck(Noise, 0.045, 0.014) };
const OPEN_HAT: Patch = Patch { gain: 0.035, decay_s: 0.06, ..CLOSED_HAT };
const CRASH: Patch = Patch { gain: 0.05, decay_s: 0.3, release_s: 0.2, pan: 0.2, ..CLOSED_HAT };
const ALARM: Patch = Patch { pan: -0.2, ..Patch::pluck(Pulse(0.125), 0.085, 0.05) };
const THROB: Patch = Patch { brightness_hz: 700.0, ..Patch::pluck(Pulse(0.25), 0.07, 0.05) };

pub fn tempo_bpm(level: u8, danger: bool) -> f32 {
    let levels_gained = f32::from(level.clamp(1, FASTEST_LEVEL) - 1);
    FIRST_LEVEL_BPM + BPM_PER_LEVEL * levels_gained + if danger { DANGER_BPM } else { 0.0 }
}

pub struct Band {
    score: Vec<Step>,
    next_step: usize,
    frames_to_next_step: f32,
    step_s: f32,
    danger: bool,
    /// A stop waits for its fade before it rewinds, even if the music is told to play again meanwhile.
    rewinding: bool,
    wanted_percent: u8,
    fader: Fader,
    voices: Voices,
}

impl Band {
    pub fn new(rate_hz: f32) -> Self {
        Self {
            score: score::parse(SCORE).expect("the built-in score is valid"),
            next_step: 0,
            frames_to_next_step: 0.0,
            step_s: step_s(FIRST_LEVEL_BPM),
            danger: false,
            rewinding: true,
            wanted_percent: 0,
            fader: Fader::silent(rate_hz),
            voices: Voices { rate_hz, sounding: Vec::with_capacity(MAX_VOICES) },
        }
    }

    pub fn direct(&mut self, music: Music, percent: u8) {
        self.wanted_percent = 0;
        match music {
            Music::Stopped => self.rewinding = true,
            Music::Paused => {}
            Music::Playing { level, danger } => {
                self.wanted_percent = percent;
                self.step_s = step_s(tempo_bpm(level, danger));
                self.danger = danger;
            }
        }
        self.fader.move_to(if self.rewinding { 0 } else { self.wanted_percent });
    }

    pub fn is_silent(&self) -> bool {
        self.wanted_percent == 0 && self.fader.is_silent()
    }

    pub fn fade_in_again(&mut self) {
        self.fader.fade_in_again();
    }

    pub fn next_frame(&mut self) -> Frame {
        let mut frame = [0.0; 2];
        if self.is_silent() {
            return frame;
        }
        if self.rewinding && self.fader.is_silent() {
            self.rewind();
        }
        if self.frames_to_next_step <= 0.0 {
            self.start_step();
        }
        self.frames_to_next_step -= 1.0;
        self.voices.sounding.retain_mut(|voice| {
            voice.add_next_to(&mut frame);
            !voice.is_finished()
        });
        let gain = BAND_GAIN * self.fader.advance();
        [frame[0] * gain, frame[1] * gain]
    }

    fn rewind(&mut self) {
        self.rewinding = false;
        self.next_step = 0;
        self.frames_to_next_step = 0.0;
        self.voices.sounding.clear();
        // A fade would blunt the first beat.
        self.fader.move_to(self.wanted_percent);
        self.fader.arrive();
    }

    fn start_step(&mut self) {
        for entry in &self.score[self.next_step] {
            self.voices.perform(*entry, self.step_s);
        }
        if self.danger {
            self.voices.add_tension(self.next_step % STEPS_PER_BAR, self.step_s);
        }
        self.next_step = (self.next_step + 1) % self.score.len();
        self.frames_to_next_step += self.step_s * self.voices.rate_hz;
    }
}

fn step_s(tempo_bpm: f32) -> f32 {
    60.0 / tempo_bpm / 4.0
}

struct Voices {
    rate_hz: f32,
    sounding: Vec<Voice>,
}

impl Voices {
    fn perform(&mut self, entry: Entry, step_s: f32) {
        let length_s = f32::from(entry.length_steps) * step_s * GATE;
        match entry.instrument {
            Instrument::Lead => {
                self.start(LEAD, entry.pitch, length_s);
                self.add(Note { patch: ECHO, pitch: entry.pitch, delay_s: ECHO_STEPS * step_s, length_s });
            }
            Instrument::Harmony => self.start(HARMONY, entry.pitch, length_s),
            Instrument::Arpeggio => self.start(ARPEGGIO, entry.pitch, length_s),
            Instrument::Bass => self.start(BASS, entry.pitch, length_s),
            Instrument::Kick => self.start(KICK, pitch("A1"), 0.11),
            Instrument::Snare => {
                self.start(SNARE, pitch("E7"), 0.13);
                self.start(SNARE_BODY, pitch("G3"), 0.08);
            }
            Instrument::ClosedHat => self.start(CLOSED_HAT, pitch("C9"), 0.04),
            Instrument::OpenHat => self.start(OPEN_HAT, pitch("C9"), 0.15),
            Instrument::Tom => self.start(TOM, pitch("D3"), 0.14),
            Instrument::Crash => {
                self.start(CRASH, pitch("G8"), 0.7);
                self.start(KICK, pitch("A1"), 0.11);
            }
        }
    }

    /// A trill on the key's most restless semitone, over a throbbing dominant.
    fn add_tension(&mut self, step_in_bar: usize, step_s: f32) {
        let name = if step_in_bar.is_multiple_of(2) { "F6" } else { "E6" };
        self.start(ALARM, pitch(name), step_s * GATE);
        self.start(THROB, pitch("E2"), step_s * GATE);
    }

    fn start(&mut self, patch: Patch, pitch: u8, length_s: f32) {
        self.add(Note { patch, pitch, delay_s: 0.0, length_s });
    }

    fn add(&mut self, note: Note) {
        if self.sounding.len() < MAX_VOICES {
            self.sounding.push(Voice::new(note, self.rate_hz));
        }
    }
}
