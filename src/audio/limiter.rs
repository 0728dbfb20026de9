//! A look-ahead limiter: it turns the mix down just before a peak, so that nothing ever clips.
//!
//! A frame leaves `LOOK_AHEAD_FRAMES - 1` frames after it enters, scaled by the mean of the gains worked out in
//! between. Each of those had seen the frame's peak, less a little recovery, so the output stays within
//! `CEILING * exp(look-ahead / RECOVERY_S)`: 0.86 at 48 kHz and 0.90 at 8 kHz.

use super::Frame;

const LOOK_AHEAD_FRAMES: usize = 64;
const CEILING: f32 = 0.85;
const RECOVERY_S: f32 = 0.15;

pub struct Limiter {
    frames: [Frame; LOOK_AHEAD_FRAMES],
    gains: [f32; LOOK_AHEAD_FRAMES],
    /// Wide enough to hold the sum exactly, so that it cannot drift.
    gain_sum: f64,
    cursor: usize,
    peak: f32,
    recovery: f32,
}

impl Limiter {
    pub fn new(rate_hz: f32) -> Self {
        Self {
            frames: [[0.0; 2]; LOOK_AHEAD_FRAMES],
            gains: [1.0; LOOK_AHEAD_FRAMES],
            gain_sum: LOOK_AHEAD_FRAMES as f64,
            cursor: 0,
            peak: CEILING,
            recovery: (-(RECOVERY_S * rate_hz).recip()).exp(),
        }
    }

    pub fn process(&mut self, frame: Frame) -> Frame {
        self.peak = (self.peak * self.recovery).max(CEILING).max(frame[0].abs()).max(frame[1].abs());
        let gain = CEILING / self.peak;
        self.gain_sum += f64::from(gain) - f64::from(self.gains[self.cursor]);
        self.gains[self.cursor] = gain;
        self.frames[self.cursor] = frame;
        self.cursor = (self.cursor + 1) % LOOK_AHEAD_FRAMES;

        let mean_gain = self.gain_sum as f32 / LOOK_AHEAD_FRAMES as f32;
        let [left, right] = self.frames[self.cursor];
        [left * mean_gain, right * mean_gain]
    }

    /// Whether everything that went in has come out.
    pub fn is_empty(&self) -> bool {
        self.frames == [[0.0; 2]; LOOK_AHEAD_FRAMES]
    }
}
