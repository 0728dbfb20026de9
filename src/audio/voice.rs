//! One note from start to end: its waveform, pitch bend, envelope and place between the speakers.

use std::f32::consts::TAU;

use super::Frame;
use super::fader::smooth_step;
use super::oscillator::{Oscillator, Wave};

/// Short enough to sound instant, long enough not to click.
const ATTACK_S: f32 = 0.002;
const CUT_S: f32 = 0.006;
const VIBRATO_HZ: f32 = 5.5;
/// Vibrato grows over this time, so that only held notes waver.
const VIBRATO_ONSET_S: f32 = 0.4;

/// An instrument.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub wave: Wave,
    pub gain: f32,
    pub attack_s: f32,
    /// The time constant of the fall from full volume to `sustain`.
    pub decay_s: f32,
    pub sustain: f32,
    /// The fade that follows the note's length.
    pub release_s: f32,
    /// How far above its pitch a note starts, in semitones, and the time constant of its slide home.
    pub bend_semitones: f32,
    pub bend_s: f32,
    pub vibrato_semitones: f32,
    /// Overtones above this are softened.
    pub brightness_hz: f32,
    /// From -1, left, to 1, right.
    pub pan: f32,
}

impl Patch {
    /// A plain sound that dies away with the time constant `decay_s`.
    pub const fn pluck(wave: Wave, gain: f32, decay_s: f32) -> Self {
        Self {
            wave,
            gain,
            attack_s: ATTACK_S,
            decay_s,
            sustain: 0.0,
            release_s: 0.02,
            bend_semitones: 0.0,
            bend_s: 1.0,
            vibrato_semitones: 0.0,
            brightness_hz: 5000.0,
            pan: 0.0,
        }
    }

    pub const fn bent(self, bend_semitones: f32, bend_s: f32) -> Self {
        Self { bend_semitones, bend_s, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Note {
    pub patch: Patch,
    /// In MIDI semitones: 69 is the A at 440 Hz.
    pub pitch: u8,
    pub delay_s: f32,
    pub length_s: f32,
}

pub struct Voice {
    note: Note,
    oscillator: Oscillator,
    frame_s: f32,
    age_frames: u32,
    /// The age at which the voice falls silent, and the length of the fade up to it.
    end_s: f32,
    fade_s: f32,
    home_step: f32,
    decay: Decay,
    bend: Decay,
    softening: f32,
    softened: f32,
}

impl Voice {
    pub fn new(note: Note, rate_hz: f32) -> Self {
        let patch = note.patch;
        Self {
            note,
            oscillator: Oscillator::new(patch.wave),
            frame_s: rate_hz.recip(),
            age_frames: 0,
            end_s: note.delay_s + note.length_s + patch.release_s,
            fade_s: patch.release_s,
            home_step: 440.0 * ((f32::from(note.pitch) - 69.0) / 12.0).exp2() / rate_hz,
            decay: Decay::new(patch.decay_s * rate_hz),
            bend: Decay::new(patch.bend_s * rate_hz),
            softening: 1.0 - (-TAU * patch.brightness_hz / rate_hz).exp(),
            softened: 0.0,
        }
    }

    /// The time since the voice was made, including the note's delay.
    pub fn age_s(&self) -> f32 {
        self.age_frames as f32 * self.frame_s
    }

    pub fn is_finished(&self) -> bool {
        self.age_s() >= self.end_s
    }

    /// Ends the note as soon as that can be done without a click.
    pub fn cut(&mut self) {
        let age_s = self.age_s();
        let left_s = self.end_s - age_s;
        if age_s <= self.note.delay_s {
            self.end_s = age_s;
        } else if left_s > CUT_S {
            // The shorter fade carries on from wherever the present one has reached.
            self.fade_s = CUT_S / (left_s / self.fade_s).min(1.0);
            self.end_s = age_s + CUT_S;
        }
    }

    pub fn add_next_to(&mut self, frame: &mut Frame) {
        let age_s = self.age_s();
        self.age_frames += 1;
        let time_s = age_s - self.note.delay_s;
        if time_s < 0.0 {
            return;
        }
        let patch = &self.note.patch;

        let mut semitones = patch.bend_semitones * self.bend.advance();
        if patch.vibrato_semitones > 0.0 {
            semitones +=
                patch.vibrato_semitones * smooth_step(time_s / VIBRATO_ONSET_S) * (TAU * VIBRATO_HZ * time_s).sin();
        }
        let raw = self.oscillator.advance(self.home_step * (semitones / 12.0).exp2());
        self.softened += self.softening * (raw - self.softened);

        let body = patch.sustain + (1.0 - patch.sustain) * self.decay.advance();
        let envelope = smooth_step(time_s / patch.attack_s) * body * smooth_step((self.end_s - age_s) / self.fade_s);
        let sample = self.softened * envelope * patch.gain;
        frame[0] += sample * (1.0 - patch.pan);
        frame[1] += sample * (1.0 + patch.pan);
    }
}

/// An exponential fall from 1 to 0.
struct Decay {
    level: f32,
    ratio: f32,
}

impl Decay {
    fn new(time_constant_frames: f32) -> Self {
        Self { level: 1.0, ratio: (-time_constant_frames.recip()).exp() }
    }

    fn advance(&mut self) -> f32 {
        // Stopping short keeps clear of subnormal numbers, which are slow on some processors.
        self.level = (self.level * self.ratio).max(1e-9);
        self.level
    }
}
