//! The four waveforms, each band-limited and centred on zero.

use std::f32::consts::PI;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wave {
    /// With the share of each cycle spent high: 0.5 is hollow, 0.125 is thin.
    Pulse(f32),
    Triangle,
    Saw,
    /// A broad band of noise around the pitch.
    Noise,
}

pub struct Oscillator {
    wave: Wave,
    /// In cycles, from 0 to 1.
    phase: f32,
    noise_bits: u32,
    band_state: f32,
    low_state: f32,
}

impl Oscillator {
    pub fn new(wave: Wave) -> Self {
        // Starting in the middle of a peak keeps even a short note centred on zero.
        let phase = match wave {
            Wave::Pulse(duty) => duty / 2.0,
            Wave::Saw => 0.5,
            Wave::Triangle | Wave::Noise => 0.0,
        };
        Self { wave, phase, noise_bits: 0x9E37_79B9, band_state: 0.0, low_state: 0.0 }
    }

    /// The next sample. `step` is the frequency divided by the sample rate.
    pub fn advance(&mut self, step: f32) -> f32 {
        // A slow device cannot carry the highest pitches, and the noise filter is unstable from 0.5.
        let step = step.min(0.45);
        let phase = self.phase;
        self.phase = wrap(phase + step);
        match self.wave {
            Wave::Pulse(duty) => {
                let centred = if phase < duty { 2.0 - 2.0 * duty } else { -2.0 * duty };
                centred + round_jump(phase, step) - round_jump(wrap(phase + 1.0 - duty), step)
            }
            Wave::Triangle => {
                let corners = round_corner(phase, step) - round_corner(wrap(phase + 0.5), step);
                1.0 - 4.0 * (phase - 0.5).abs() + 4.0 * step * corners
            }
            Wave::Saw => 1.0 - 2.0 * phase + round_jump(phase, step),
            Wave::Noise => self.noise(step),
        }
    }

    /// Xorshift white noise through a state-variable band-pass filter with a Q of 1.
    fn noise(&mut self, step: f32) -> f32 {
        self.noise_bits ^= self.noise_bits << 13;
        self.noise_bits ^= self.noise_bits >> 17;
        self.noise_bits ^= self.noise_bits << 5;
        let white = self.noise_bits.cast_signed() as f32 / i32::MAX as f32;

        let tuning = (PI * step).tan();
        let band = (self.band_state + tuning * (white - self.low_state)) / (1.0 + tuning * (tuning + 1.0));
        self.band_state = 2.0 * band - self.band_state;
        self.low_state += 2.0 * tuning * band;
        // A narrower band holds less power; this keeps the loudness the same at any pitch and sample rate.
        0.5 * band / step.sqrt()
    }
}

fn wrap(phase: f32) -> f32 {
    if phase >= 1.0 { phase - 1.0 } else { phase }
}

/// PolyBLEP: what to add around a jump of +2 at phase zero so that its overtones do not fold back as stray pitches.
fn round_jump(phase: f32, step: f32) -> f32 {
    let (after, before) = nearness(phase, step);
    before * before - after * after
}

/// PolyBLAMP: the same for a corner, where the slope rises by 2 a sample.
fn round_corner(phase: f32, step: f32) -> f32 {
    let (after, before) = nearness(phase, step);
    (after * after * after + before * before * before) / 3.0
}

/// How closely this sample follows and precedes phase zero: 1 is on it, 0 is a sample or more away.
fn nearness(phase: f32, step: f32) -> (f32, f32) {
    ((1.0 - phase / step).max(0.0), (1.0 - (1.0 - phase) / step).max(0.0))
}
