//! Adds the effects to the music and limits the sum. Once made, it never allocates.

use super::{Frame, Mix, Sound, Tune, effects::Effects, limiter::Limiter, music::Band};

pub struct Mixer {
    rate_hz: u32,
    effects: Effects,
    band: Band,
    limiter: Limiter,
}

impl Mixer {
    pub fn new(rate_hz: u32) -> Self {
        let rate = rate_hz as f32;
        Self { rate_hz, effects: Effects::new(rate), band: Band::new(rate), limiter: Limiter::new(rate) }
    }

    pub fn rate_hz(&self) -> u32 {
        self.rate_hz
    }

    pub fn play(&mut self, sound: Sound) {
        self.effects.play(sound);
    }

    pub fn set_mix(&mut self, mix: Mix) {
        self.effects.set_volume(mix.effects_percent);
        self.band.direct(mix.music, mix.music_percent);
    }

    /// Whose music plays.
    pub fn set_tune(&mut self, tune: Tune) {
        self.band.move_to(tune);
    }

    pub fn fill(&mut self, buffer: &mut [Frame]) {
        for frame in buffer {
            let (effects, music) = (self.effects.next_frame(), self.band.next_frame());
            *frame = self.limiter.process([effects[0] + music[0], effects[1] + music[1]]);
        }
    }

    /// Whether `fill` would give only zeros until the next `play` or `set_mix`.
    pub fn is_silent(&self) -> bool {
        self.effects.is_silent() && self.band.is_silent() && self.limiter.is_empty()
    }

    /// After a break in the output: forgets the effects in progress, and fades the music in where it left off.
    pub fn interrupt(&mut self) {
        self.effects.forget();
        self.band.fade_in_again();
        self.limiter = Limiter::new(self.rate_hz as f32);
    }
}
