//! Volume that moves gradually, since a sudden change is heard as a click.

/// The time to cross from silence to full volume.
const TRAVEL_S: f32 = 0.05;

pub struct Fader {
    position: f32,
    target: f32,
    step: f32,
}

impl Fader {
    pub fn silent(rate_hz: f32) -> Self {
        Self { position: 0.0, target: 0.0, step: (TRAVEL_S * rate_hz).recip() }
    }

    pub fn move_to(&mut self, percent: u8) {
        self.target = f32::from(percent.min(100)) / 100.0;
    }

    /// Skips the fade. For use only while nothing is sounding.
    pub fn arrive(&mut self) {
        self.position = self.target;
    }

    pub fn fade_in_again(&mut self) {
        self.position = 0.0;
    }

    pub fn is_silent(&self) -> bool {
        self.position == 0.0 && self.target == 0.0
    }

    /// The gain for the next frame. The square law makes equal steps of the setting sound roughly equal.
    pub fn advance(&mut self) -> f32 {
        self.position = self.target.clamp(self.position - self.step, self.position + self.step);
        self.position * self.position
    }
}

/// An S-curve from 0 to 1, level outside that range.
pub fn smooth_step(progress: f32) -> f32 {
    let progress = progress.clamp(0.0, 1.0);
    progress * progress * (3.0 - 2.0 * progress)
}
