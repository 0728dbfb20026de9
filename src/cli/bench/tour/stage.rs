//! One timed flight through one stage, and its figures.

use serde::Serialize;

use super::{chart::round_up, queue::Frame};
use crate::{
    cli::bench::figures::{Measured, median_times, rounded},
    world::Place,
};

/// With fewer frames there is no 1% low, and in less time a card's clocks have not settled.
const MIN_FRAMES: usize = 100;
const MIN_MS: f64 = 5000.0;
/// A CPU that takes more of a frame than this may hold the GPU up, unless timestamps show that to be this busy.
const MAX_CPU_SHARE: f64 = 1.0 / 3.0;
const BUSY_GPU_SHARE: f64 = 0.9;
/// A GPU that is less busy than this waits for the CPU, if only for a thread of the driver's.
const IDLE_GPU_SHARE: f64 = 0.5;
const HISTOGRAM_BINS: usize = 40;

pub struct Stage {
    pub place: Place,
    /// There is at least one.
    pub frames: Vec<Frame>,
    pub measured: Measured,
    pub fps_mean: f64,
    pub fps_low_1: Option<f64>,
    pub fps_low_0_1: Option<f64>,
    pub video_memory_mib: Option<u64>,
}

/// Of frame times, from 0. The last bin also counts all that lie beyond it.
#[derive(Serialize)]
pub struct Histogram {
    pub bin_ms: f64,
    pub counts: Vec<usize>,
}

impl Stage {
    pub fn new(place: Place, frames: Vec<Frame>, video_memory_mib: Option<u64>) -> Self {
        let mut slowest_first: Vec<_> = frames.iter().map(|frame| frame.sample.frame_ms).collect();
        slowest_first.sort_by(|a, b| b.total_cmp(a));
        let rate = |times: &[f64]| rounded(1000.0 * times.len() as f64 / times.iter().sum::<f64>());
        let low = |one_in: usize| (frames.len() >= one_in).then(|| rate(&slowest_first[..frames.len() / one_in]));
        let samples: Vec<_> = frames.iter().map(|frame| frame.sample).collect();
        let gpu_times: Vec<_> = frames.iter().filter_map(|frame| frame.gpu.as_ref()).collect();
        Self {
            place,
            measured: Measured::of(&samples, median_times(&gpu_times)),
            fps_mean: rate(&slowest_first),
            fps_low_1: low(100),
            fps_low_0_1: low(1000),
            video_memory_mib,
            frames,
        }
    }

    /// The mean rate and the two lows.
    pub fn rates(&self) -> [Option<f64>; 3] {
        [Some(self.fps_mean), self.fps_low_1, self.fps_low_0_1]
    }

    pub fn total_ms(&self) -> f64 {
        self.frames.iter().map(|frame| frame.sample.frame_ms).sum()
    }

    /// How many frames have a GPU time that can be believed.
    pub fn gpu_frames(&self) -> usize {
        self.frames.iter().filter(|frame| frame.gpu.is_some()).count()
    }

    pub fn is_too_short(&self) -> bool {
        self.frames.len() < MIN_FRAMES || self.total_ms() < MIN_MS
    }

    /// The CPU's share alone cannot tell, since a driver may wait for the GPU within a submission.
    pub fn is_cpu_limited(&self) -> bool {
        let cpu_ms: f64 = self.frames.iter().map(|frame| frame.sample.cpu_ms).sum();
        let timed = self.frames.iter().filter_map(|frame| Some((frame.gpu.as_ref()?.frame_ms, frame.sample.frame_ms)));
        let (busy_ms, timed_ms) = timed.fold((0.0, 0.0), |sums, (busy, whole)| (sums.0 + busy, sums.1 + whole));
        let is_cpu_busy = cpu_ms > MAX_CPU_SHARE * self.total_ms();
        is_cpu_busy && busy_ms <= BUSY_GPU_SHARE * timed_ms || busy_ms < IDLE_GPU_SHARE * timed_ms
    }

    /// A round number of milliseconds, a little beyond nearly all frames.
    pub fn usual_range_ms(&self) -> f64 {
        round_up(1.1 * self.measured.frame_ms_p99)
    }

    pub fn histogram(&self, range_ms: f64) -> Histogram {
        let (bin_ms, mut counts) = (range_ms / HISTOGRAM_BINS as f64, vec![0; HISTOGRAM_BINS]);
        for frame in &self.frames {
            counts[((frame.sample.frame_ms / bin_ms) as usize).min(HISTOGRAM_BINS - 1)] += 1;
        }
        Histogram { bin_ms, counts }
    }
}
