//! Performs the score: the drums, the tempo, the way to the next piece, and what is added near the top.

use super::{
    Frame, Music, Tune,
    fader::Fader,
    oscillator::Wave::{Noise, Pulse, Triangle},
    pieces::Piece,
    score::{self, Entry, Instrument, STEPS_PER_BAR, Step, pitch},
    voice::{Note, Patch, Voice},
};

/// As a share of the first level's tempo.
const GAIN_PER_LEVEL: f32 = 2.5 / 128.0;
const FASTEST_LEVEL: u8 = 20;
const DANGER_BPM: f32 = 14.0;

/// The share of its written length for which a note is held, so that repeated notes stay apart.
const GATE: f32 = 0.8;
const ECHO_STEPS: f32 = 3.0;
const MAX_VOICES: usize = 64;
/// Keeps the music under the effects when both volumes are set alike.
const BAND_GAIN: f32 = 0.65;

/// A pad is two voices, this far out of tune either way, so that it shimmers.
const DETUNE_SEMITONES: f32 = 0.07;
/// The half bar over which one piece swells into the next.
const SWELL_STEPS: usize = STEPS_PER_BAR / 2;

const KICK: Patch = Patch::pluck(Triangle, 0.22, 0.05).bent(26.0, 0.014);
const TOM: Patch = Patch::pluck(Triangle, 0.16, 0.06).bent(9.0, 0.04);
const SNARE_BODY: Patch = Patch::pluck(Triangle, 0.09, 0.03).bent(7.0, 0.01);
const SNARE: Patch = Patch { brightness_hz: 9000.0, ..Patch::pluck(Noise, 0.1, 0.045) };
const CLOSED_HAT: Patch = Patch { brightness_hz: 14000.0, pan: -0.25, ..Patch::pluck(Noise, 0.045, 0.014) };
const OPEN_HAT: Patch = Patch { gain: 0.035, decay_s: 0.06, ..CLOSED_HAT };
const CRASH: Patch = Patch { gain: 0.05, decay_s: 0.3, release_s: 0.2, pan: 0.2, ..CLOSED_HAT };
const SWELL: Patch = Patch { sustain: 1.0, release_s: 0.15, ..Patch::pluck(Noise, 0.06, 1.0) }.bent(-30.0, 0.5);
const ALARM: Patch = Patch { pan: -0.2, ..Patch::pluck(Pulse(0.125), 0.085, 0.05) };
const THROB: Patch = Patch { brightness_hz: 700.0, ..Patch::pluck(Pulse(0.25), 0.07, 0.05) };

pub fn tempo_bpm(tune: Tune, level: u8, danger: bool) -> f32 {
    let levels_gained = f32::from(level.clamp(1, FASTEST_LEVEL) - 1);
    Piece::of(tune).first_level_bpm * (1.0 + GAIN_PER_LEVEL * levels_gained) + if danger { DANGER_BPM } else { 0.0 }
}

pub struct Band {
    /// For each of `Tune::ALL`.
    scores: [Vec<Step>; Tune::ALL.len()],
    tune: Tune,
    wanted_tune: Tune,
    /// The swell has begun, and the next bar is the wanted tune's.
    is_leaving: bool,
    next_step: usize,
    frames_to_next_step: f32,
    level: u8,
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
            scores: Tune::ALL.map(|tune| score::parse(Piece::of(tune).score).expect("the built-in scores are valid")),
            tune: Tune::default(),
            wanted_tune: Tune::default(),
            is_leaving: false,
            next_step: 0,
            frames_to_next_step: 0.0,
            level: 1,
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
                (self.level, self.danger) = (level, danger);
            }
        }
        self.fader.move_to(if self.rewinding { 0 } else { self.wanted_percent });
    }

    pub fn move_to(&mut self, tune: Tune) {
        self.wanted_tune = tune;
        // What nobody is hearing need not be led out of.
        self.rewinding |= tune != self.tune && self.is_silent();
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
        (self.tune, self.is_leaving, self.rewinding) = (self.wanted_tune, false, false);
        self.next_step = 0;
        self.frames_to_next_step = 0.0;
        self.voices.sounding.clear();
        // A fade would blunt the first beat.
        self.fader.move_to(self.wanted_percent);
        self.fader.arrive();
    }

    fn start_step(&mut self) {
        let step_in_bar = self.next_step % STEPS_PER_BAR;
        if step_in_bar == 0 && std::mem::take(&mut self.is_leaving) {
            (self.tune, self.next_step) = (self.wanted_tune, 0);
            self.voices.start(CRASH, pitch("G8"), 0.7);
        }
        let step_s = 60.0 / tempo_bpm(self.tune, self.level, self.danger) / 4.0;
        if step_in_bar == STEPS_PER_BAR - SWELL_STEPS && self.wanted_tune != self.tune {
            self.is_leaving = true;
            let length_s = SWELL_STEPS as f32 * step_s;
            self.voices.start(Patch { attack_s: length_s, ..SWELL }, pitch("C8"), length_s);
        }
        let score = &self.scores[self.tune as usize];
        for entry in &score[self.next_step] {
            self.voices.perform(Piece::of(self.tune), *entry, step_s);
        }
        if self.danger {
            self.voices.add_tension(step_in_bar, step_s);
        }
        self.next_step = (self.next_step + 1) % score.len();
        self.frames_to_next_step += step_s * self.voices.rate_hz;
    }
}

struct Voices {
    rate_hz: f32,
    sounding: Vec<Voice>,
}

impl Voices {
    fn perform(&mut self, piece: &Piece, entry: Entry, step_s: f32) {
        let length_s = f32::from(entry.length_steps) * step_s * GATE;
        let mut hit = |patch: Patch, name, length_s| {
            self.start(Patch { gain: patch.gain * piece.drums, ..patch }, pitch(name), length_s);
        };
        match entry.instrument {
            Instrument::Kick => hit(KICK, "A1", 0.11),
            Instrument::Snare => {
                hit(SNARE, "E7", 0.13);
                hit(SNARE_BODY, "G3", 0.08);
            }
            Instrument::ClosedHat => hit(CLOSED_HAT, "C9", 0.04),
            Instrument::OpenHat => hit(OPEN_HAT, "C9", 0.15),
            Instrument::Tom => hit(TOM, "D3", 0.14),
            Instrument::Crash => {
                hit(CRASH, "G8", 0.7);
                hit(KICK, "A1", 0.11);
            }
            Instrument::Accent => piece.accent.iter().for_each(|&(patch, name)| self.start(patch, pitch(name), 0.12)),
            Instrument::Lead => {
                self.start(piece.lead, entry.pitch, length_s);
                let echo = Patch { gain: piece.lead.gain * piece.echo, brightness_hz: 1800.0, pan: 0.7, ..piece.lead };
                self.add(Note { patch: echo, pitch: entry.pitch, delay_s: ECHO_STEPS * step_s, length_s });
            }
            Instrument::Harmony => self.start(piece.harmony, entry.pitch, length_s),
            Instrument::Arpeggio => self.start(piece.arpeggio, entry.pitch, length_s),
            Instrument::Bass => self.start(piece.bass, entry.pitch, length_s),
            Instrument::Pad => {
                for side in [-1.0, 1.0] {
                    let patch = Patch { pan: 0.6 * side, ..piece.pad }.bent(DETUNE_SEMITONES * side, f32::INFINITY);
                    self.start(patch, entry.pitch, length_s);
                }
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
