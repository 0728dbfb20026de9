//! Sums frames up in short groups, so that no single one decides anything. Times are in seconds.

use arrayvec::ArrayVec;

/// A group ends once it is this long and has this many GPU times.
const TIMED: (f32, usize) = (0.25, 3);
/// Failing that, once it is this long and has this many frames. Intervals are the noisier measure.
const UNTIMED: (f32, usize) = (1.0, 12);
/// Frames that were queued before a change of level, and say nothing of the new one.
const QUEUED_FRAMES: u32 = 3;
const MAX_SAMPLES: usize = 256;

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// From the frame before, with any wait for the display or the CPU.
    pub interval: f32,
    /// The GPU's own time for a recent frame, if one has come in.
    pub gpu: Option<f32>,
}

/// How a group of frames went.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub length: f32,
    /// The upper quartile, since under vsync a GPU that is a little slow misses only some frames.
    pub interval: f32,
    /// The median.
    pub gpu: Option<f32>,
}

#[derive(Default)]
pub struct FrameWindow {
    skipped: u32,
    length: f32,
    intervals: ArrayVec<f32, MAX_SAMPLES>,
    gpu_times: ArrayVec<f32, MAX_SAMPLES>,
}

impl FrameWindow {
    pub fn add(&mut self, frame: Frame) -> Option<Pace> {
        if self.skipped < QUEUED_FRAMES {
            self.skipped += 1;
            return None;
        }
        self.length += frame.interval;
        let _ = self.intervals.try_push(frame.interval);
        let _ = frame.gpu.map(|time| self.gpu_times.try_push(time));
        let reaches = |(length, count), samples: &[f32]| self.length >= length && samples.len() >= count;
        if !reaches(TIMED, &self.gpu_times) && !reaches(UNTIMED, &self.intervals) {
            return None;
        }
        let pace = Pace {
            length: self.length,
            interval: quartile(&mut self.intervals, 3)?,
            gpu: quartile(&mut self.gpu_times, 2),
        };
        *self = Self { skipped: QUEUED_FRAMES, ..Self::default() };
        Some(pace)
    }
}

fn quartile(samples: &mut [f32], which: usize) -> Option<f32> {
    samples.sort_unstable_by(f32::total_cmp);
    samples.get(samples.len().checked_sub(1)? * which / 4).copied()
}
