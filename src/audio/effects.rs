//! Plays effects. Different kinds overlap; a repeat of one kind takes over from the last, so nothing piles up.

mod recipes;

use std::mem::{Discriminant, discriminant};

use super::fader::Fader;
use super::voice::Voice;
use super::{Frame, Sound};

/// Repeats closer than this would fuse into a buzz, so they are dropped.
const SHORTEST_REPEAT_S: f32 = 0.025;
/// Room for every kind of effect at once.
const MAX_VOICES: usize = 256;

pub struct Effects {
    rate_hz: f32,
    voices: Vec<(Discriminant<Sound>, Voice)>,
    fader: Fader,
}

impl Effects {
    pub fn new(rate_hz: f32) -> Self {
        Self { rate_hz, voices: Vec::with_capacity(MAX_VOICES), fader: Fader::silent(rate_hz) }
    }

    pub fn set_volume(&mut self, percent: u8) {
        self.fader.move_to(percent);
    }

    pub fn play(&mut self, sound: Sound) {
        if self.voices.is_empty() {
            self.fader.arrive();
        }
        let kind = discriminant(&sound);
        let too_soon = self.voices.iter().any(|(other, voice)| *other == kind && voice.age_s() < SHORTEST_REPEAT_S);
        if too_soon || self.fader.is_silent() {
            return;
        }
        for (_, voice) in self.voices.iter_mut().filter(|(other, _)| *other == kind) {
            voice.cut();
        }
        let room = MAX_VOICES - self.voices.len();
        let notes = recipes::notes(sound).into_iter().take(room);
        self.voices.extend(notes.map(|note| (kind, Voice::new(note, self.rate_hz))));
    }

    pub fn next_frame(&mut self) -> Frame {
        let mut frame = [0.0; 2];
        self.voices.retain_mut(|(_, voice)| {
            voice.add_next_to(&mut frame);
            !voice.is_finished()
        });
        let gain = self.fader.advance();
        [frame[0] * gain, frame[1] * gain]
    }

    pub fn is_silent(&self) -> bool {
        self.voices.is_empty()
    }

    pub fn forget(&mut self) {
        self.voices.clear();
    }
}
