//! From the times of single frames to the figures that are published.

use std::time::Duration;

use serde::Serialize;

use crate::render::{Drawn, FrameCounts, GpuTimes, picture::Bitmap};

/// Those of the three sides that can be seen at once.
const TRIANGLES_A_CUBE: u64 = 6;
/// What a thread's late waking, or a timer's coarse ticks, can explain.
const TIMING_SLACK_MS: f64 = 0.5;
/// It is low, since uploads come before the first timestamp.
const MIN_BUSY_SHARE: f64 = 0.1;

#[derive(Clone, Serialize)]
pub struct Measured {
    /// Hidden or not. In the game, the mean over the frames.
    pub cubes: u64,
    /// These two are medians of what was really drawn.
    pub triangles: u64,
    pub draws: u64,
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
    pub triangles_per_second: u64,
    /// For the city and the canyon: from the list of cubes to the model on the GPU.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prepare_ms: Option<f64>,
}

impl Measured {
    pub fn of(samples: &[Sample], gpu_times: Option<GpuTimes>) -> Self {
        let [frame_ms_p25, frame_ms_p50, frame_ms_p75, frame_ms_p99] =
            percentiles(samples.iter().map(|sample| sample.frame_ms), [25, 50, 75, 99]);
        let [cpu_ms_p50] = percentiles(samples.iter().map(|sample| sample.cpu_ms), [50]);
        let cubes = samples.iter().map(|sample| u64::from(sample.cubes)).sum::<u64>() / samples.len() as u64;
        let median = |count: fn(&Sample) -> u64| percentiles(samples.iter().map(|it| count(it) as f64), [50])[0];
        let triangles = median(|sample| sample.drawn.triangles);
        Self {
            cubes,
            triangles: triangles as u64,
            draws: median(|sample| sample.drawn.draws.into()) as u64,
            frames: samples.len(),
            frame_ms_p25,
            frame_ms_p50,
            frame_ms_p75,
            frame_ms_p99,
            cpu_ms_p50,
            gpu_ms_p50: gpu_times.as_ref().map(|times| times.frame_ms),
            gpu_pass_ms_p50: gpu_times.map_or(Vec::new(), |times| times.passes),
            prepare_ms: None,
            cubes_per_second: (median(|sample| sample.cubes_drawn.into()) * 1000.0 / frame_ms_p50) as u64,
            triangles_per_second: (triangles * 1000.0 / frame_ms_p50) as u64,
        }
    }
}

pub fn median_times(times: &[&GpuTimes]) -> Option<GpuTimes> {
    let median = |ms: &dyn Fn(&GpuTimes) -> f64| percentiles(times.iter().map(|frame| ms(frame)), [50])[0];
    let fullest = times.iter().max_by_key(|frame| frame.passes.len())?;
    let passes = fullest.passes.iter().map(|&(name, _)| (name, median(&|frame| frame.pass_ms(name)))).collect();
    Some(GpuTimes { frame_ms: median(&|frame| frame.frame_ms), passes })
}

/// A GPU cannot have worked on a frame for longer than the frame existed, nor for a small part of the time that it
/// kept the CPU waiting. A software adapter may do its work within the CPU's share.
pub fn believed(gpu_ms: f64, sample: &Sample, latency_ms: f64, is_software: bool) -> bool {
    let waited_ms = sample.frame_ms - if is_software { 0.0 } else { sample.cpu_ms };
    (MIN_BUSY_SHARE * waited_ms - TIMING_SLACK_MS..=1.1 * latency_ms + TIMING_SLACK_MS).contains(&gpu_ms)
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub frame_ms: f64,
    pub cpu_ms: f64,
    /// Hidden or not.
    pub cubes: u32,
    pub cubes_drawn: u32,
    pub drawn: Drawn,
}

impl Sample {
    /// Scenery is drawn as what shows of its surface and not cube by cube, so there the triangles say how much it was.
    pub fn new(
        [frame_ms, cpu_ms]: [f64; 2],
        FrameCounts { cubes, .. }: FrameCounts,
        drawn: Drawn,
        has_scenery: bool,
    ) -> Self {
        let cubes_drawn =
            if has_scenery { (drawn.triangles / TRIANGLES_A_CUBE).min(cubes.into()) as u32 } else { cubes };
        Self { frame_ms, cpu_ms, cubes, cubes_drawn, drawn }
    }
}

pub fn in_ms(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1000.0
}

/// Each rounded to a tenth of a microsecond.
pub fn percentiles<const N: usize>(values: impl Iterator<Item = f64>, percents: [usize; N]) -> [f64; N] {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    percents.map(|percent| rounded(values[values.len() * percent / 100]))
}

pub fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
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
    fn a_gpu_time_is_believed_only_if_it_fits_the_frame_that_the_clock_saw() {
        let frame = |cpu_ms| Sample::new([1398.0, cpu_ms], FrameCounts::default(), Drawn::default(), true);
        let verdicts =
            |cpu_ms, is_software| [8.0, 1300.0, 5000.0].map(|ms| believed(ms, &frame(cpu_ms), 4000.0, is_software));
        assert_eq!([verdicts(1.0, false), verdicts(1397.0, true)], [[false, true, false]; 2]);
        // A card may well idle while the CPU is busy.
        assert_eq!(verdicts(1397.0, false), [true, true, false]);
    }

    #[test]
    fn a_rate_counts_a_walls_every_cube_but_of_scenery_only_what_was_drawn() {
        let (counts, drawn) =
            (FrameCounts { cubes: 1_000_000, ..Default::default() }, Drawn { draws: 1, triangles: 600 });
        let rates = [false, true].map(|has_scenery| {
            let measured = Measured::of(&[Sample::new([10.0, 1.0], counts, drawn, has_scenery)], None);
            [measured.cubes, measured.cubes_per_second, measured.triangles_per_second]
        });
        assert_eq!(rates, [[1_000_000, 100_000_000, 60_000], [1_000_000, 10_000, 60_000]]);
    }

    #[test]
    fn percentiles_are_taken_from_the_sorted_times() {
        assert_eq!(percentiles((1..=100).rev().map(f64::from), [25, 50, 99]), [26.0, 51.0, 100.0]);
    }
}
