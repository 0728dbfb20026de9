//! From the times of single frames to the figures that are published.

use std::time::Duration;

use serde::Serialize;

use crate::render::{GpuTimes, picture::Bitmap};

#[derive(Clone, Serialize)]
pub struct Measured {
    /// In the game, the mean over the frames.
    pub cubes: u64,
    pub frames: usize,
    pub frame_ms_p25: f64,
    pub frame_ms_p50: f64,
    pub frame_ms_p75: f64,
    pub frame_ms_p99: f64,
    pub cpu_ms_p50: f64,
    pub gpu_ms_p50: Option<f64>,
    /// Each pass's name and median.
    pub gpu_pass_ms_p50: Vec<(&'static str, f64)>,
    pub cubes_per_second: u64,
    /// For the city: from the list of cubes to the model on the GPU.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prepare_ms: Option<f64>,
}

impl Measured {
    pub fn of(samples: &[Sample], gpu_times: Option<GpuTimes>) -> Self {
        let [frame_ms_p25, frame_ms_p50, frame_ms_p75, frame_ms_p99] =
            percentiles(samples.iter().map(|sample| sample.frame_ms), [25, 50, 75, 99]);
        let [cpu_ms_p50] = percentiles(samples.iter().map(|sample| sample.cpu_ms), [50]);
        let cubes = samples.iter().map(|sample| u64::from(sample.cubes)).sum::<u64>() / samples.len() as u64;
        Self {
            cubes,
            frames: samples.len(),
            frame_ms_p25,
            frame_ms_p50,
            frame_ms_p75,
            frame_ms_p99,
            cpu_ms_p50,
            gpu_ms_p50: gpu_times.as_ref().map(|times| times.frame_ms),
            gpu_pass_ms_p50: gpu_times.map_or(Vec::new(), |times| times.passes),
            prepare_ms: None,
            cubes_per_second: (cubes as f64 * 1000.0 / frame_ms_p50) as u64,
        }
    }
}

pub fn median_times(times: &[GpuTimes]) -> Option<GpuTimes> {
    let median = |ms: &dyn Fn(&GpuTimes) -> f64| percentiles(times.iter().map(ms), [50])[0];
    let passes = times.first()?.passes.iter().map(|&(name, _)| (name, median(&|frame| frame.pass_ms(name)))).collect();
    Some(GpuTimes { frame_ms: median(&|frame| frame.frame_ms), passes })
}

pub struct Sample {
    pub frame_ms: f64,
    pub cpu_ms: f64,
    pub cubes: u32,
}

pub fn in_ms(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1000.0
}

/// Each rounded to a tenth of a microsecond.
pub fn percentiles<const N: usize>(values: impl Iterator<Item = f64>, percents: [usize; N]) -> [f64; N] {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    percents.map(|percent| (values[values.len() * percent / 100] * 1e4).round() / 1e4)
}

/// A frame that failed is all of one colour, or nearly.
pub fn is_blank(picture: &Bitmap) -> bool {
    let pixels = picture.bytes.chunks_exact(3);
    pixels.clone().filter(|rgb| !picture.bytes.starts_with(rgb)).count() * 200 < pixels.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_of_one_colour_is_no_picture() {
        let picture = |bytes| Bitmap { size: [10, 10], bytes };
        assert!(is_blank(&picture(vec![0; 300])));
        assert!(is_blank(&picture(vec![255; 300])));
        assert!(!is_blank(&picture([vec![0; 270], vec![231; 30]].concat())));
    }

    #[test]
    fn percentiles_are_taken_from_the_sorted_times() {
        assert_eq!(percentiles((1..=100).rev().map(f64::from), [25, 50, 99]), [26.0, 51.0, 100.0]);
    }
}
