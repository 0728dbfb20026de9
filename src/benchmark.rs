//! The render benchmark: its cases, and how one is timed. Every frame is a function of its number.

mod city;
mod machine;
mod parts;
pub mod tour;

use std::{
    collections::VecDeque,
    fmt,
    sync::Arc,
    time::{Duration, Instant},
};

pub use city::City;
pub use machine::{Adapter, Machine};
pub use parts::workloads;
use serde::Serialize;

use crate::{
    app::headless::Showcase,
    picture::{Bitmap, Model, TooLarge},
    render::{FrameCounts, Gpu, GpuError, GpuTimer, GpuTimes, Measuring, Offscreen, Renderer, Style},
    scene::{Scene, Wall},
    settings::Quality,
    voxels::StageChoice,
};

const WARM_UP_FRAMES: u32 = 5;
const WARM_UP: Duration = Duration::from_secs(1);
const LEAST_TIME: Duration = Duration::from_secs(3);
const LEAST_FRAMES: u32 = 10;
/// Timestamp queries cost time themselves, so they get frames of their own, for this long.
const GPU_TIMING: Duration = Duration::from_millis(400);
const SHOW_INTERVAL: Duration = Duration::from_millis(33);
const GAME_FRAMES: u32 = (Showcase::LENGTH_MS * 60 / 1000) as u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Game(Quality),
    Wall(u32),
    /// Uploaded once, so that only the GPU has work to do.
    StaticWall(u32),
    City(City),
}

#[derive(Debug, thiserror::Error)]
pub enum BenchError {
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error("the city cannot be prepared, since {0}; give fewer --cubes")]
    City(#[from] TooLarge),
    #[error("`{0}` drew no picture, so its times mean nothing; try a larger --size or another --backend")]
    Blank(String),
    #[error("the window was closed before the benchmark had finished")]
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    pub subject: Subject,
    pub size: [u32; 2],
    /// Above 1, the next frame is prepared while the GPU is still busy, and a frame's time is the interval between two.
    pub in_flight: usize,
}

impl Case {
    pub fn new(subject: Subject, size: [u32; 2]) -> Self {
        Self { subject, size, in_flight: 1 }
    }

    /// Every case. `quality` keeps the game to one tier.
    pub fn suite(size: [u32; 2], quality: Option<Quality>, gpu: &Gpu) -> Vec<Self> {
        let tiers = [Quality::Low, Quality::Medium, Quality::High, Quality::Ultra]
            .into_iter()
            .filter(|&tier| quality.map_or(gpu.tier_for(tier).0 == tier, |only| only == tier));
        let heaviest = Subject::Game(quality.unwrap_or(gpu.tier_for(Quality::High).0));
        let subjects = tiers
            .map(Subject::Game)
            .chain([200, 1000, 10_000, 100_000, 1_000_000].map(Subject::Wall))
            .chain([100_000, 1_000_000].map(Subject::StaticWall))
            .chain([1_000_000, 10_000_000].map(|cubes| Subject::City(City { cubes, seed: 0 })));
        let other_sizes = [[1280, 720], [1920, 1080], [2560, 1440], [3840, 2160]]
            .into_iter()
            .filter(|&other| other != size && other[0] <= gpu.max_side());
        subjects
            .map(|subject| Self::new(subject, size))
            .chain(other_sizes.map(|size| Self::new(heaviest, size)))
            .chain([heaviest, Subject::Wall(100_000)].map(|subject| Self { subject, size, in_flight: 3 }))
            .collect()
    }
}

/// `--baseline` matches cases by this name.
impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.subject {
            Subject::Game(quality) => write!(out, "game {}", quality.name()),
            Subject::Wall(cubes) => write!(out, "wall {cubes}"),
            Subject::StaticWall(cubes) => write!(out, "static wall {cubes}"),
            Subject::City(City { cubes, seed: 0 }) => write!(out, "city {cubes}"),
            Subject::City(City { cubes, seed }) => write!(out, "city {cubes} seed {seed}"),
        }?;
        write!(out, " {}x{}", self.size[0], self.size[1])?;
        if self.in_flight > 1 { write!(out, " {} in flight", self.in_flight) } else { Ok(()) }
    }
}

#[derive(Clone, Copy)]
pub enum Length {
    Frames(u32),
    Timed,
}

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
    fn of(samples: &[Sample], gpu_times: Option<GpuTimes>) -> Self {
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

/// One case, ready to draw.
pub struct Rig<'a> {
    gpu: &'a Gpu,
    case: Case,
    scene: Scene,
    showcase: Showcase,
    city: Option<Arc<Model>>,
    prepare_ms: Option<f64>,
    renderer: Renderer,
    target: Offscreen,
    /// The number of the next frame.
    frame: u32,
}

impl<'a> Rig<'a> {
    pub fn new(gpu: &'a Gpu, case: Case) -> Result<Self, BenchError> {
        let (mut scene, target) = (Scene::new(), Offscreen::new(gpu, case.size)?);
        let (quality, surface_detail) =
            if let Subject::Game(quality) = case.subject { (quality, true) } else { (Quality::Low, false) };
        let renderer =
            Renderer::new(gpu, &scene.art(), Style { format: Offscreen::FORMAT, quality, surface_detail }, case.size);
        renderer.prepare_the_rest();
        scene.stages.build_and_wait(quality);
        let showcase = Showcase::new();
        let mut rig = Self { gpu, case, scene, showcase, city: None, prepare_ms: None, renderer, target, frame: 0 };
        if let Subject::City(city) = case.subject {
            let start = Instant::now();
            rig.city = Some(city.prepare()?);
            rig.build(0, case.size);
            gpu.queue.submit([rig.renderer.upload(gpu, &rig.scene.picture, false).finish()]);
            gpu.wait(None)?;
            rig.prepare_ms = Some(percentiles([in_ms(start.elapsed())].into_iter(), [50])[0]);
        }
        Ok(rig)
    }

    pub fn choose_stage(&mut self, stage: StageChoice) {
        self.scene.stages.choose(stage);
    }

    /// Computes, uploads and submits the next frame.
    fn submit(&mut self, timer: Option<&GpuTimer>) -> FrameCounts {
        let keep_cubes = matches!(self.case.subject, Subject::StaticWall(_)) && self.frame > 0;
        self.build(self.frame, self.case.size);
        self.frame += 1;
        self.renderer.draw(self.gpu, &self.scene.picture, &self.target.view, Measuring { timer, keep_cubes })
    }

    fn build(&mut self, frame: u32, size: [u32; 2]) {
        match self.case.subject {
            Subject::Game(_) => {
                self.showcase.advance(u64::from(frame % GAME_FRAMES) * 1000 / 60);
                self.scene.build(&self.showcase.app, None, size);
            }
            Subject::StaticWall(cubes) if frame > 0 => self.scene.picture.camera = Wall::new(cubes).camera(frame, size),
            Subject::Wall(cubes) | Subject::StaticWall(cubes) => {
                Wall::new(cubes).build(frame, size, &mut self.scene.picture)
            }
            Subject::City(city) => {
                self.city.iter().for_each(|model| city.build(model, frame, size, &mut self.scene.picture))
            }
        }
    }

    /// Starts the stretch of play again when it has run out. This is kept out of the timed part.
    fn rewind(&mut self) {
        if matches!(self.case.subject, Subject::Game(_)) && self.frame.is_multiple_of(GAME_FRAMES) {
            self.showcase = Showcase::new();
        }
    }

    /// The latest frame's scene again, laid out for a window.
    pub fn rebuilt_for(&mut self, size: [u32; 2]) -> (Style, &Scene) {
        self.build(self.frame.saturating_sub(1), size);
        (self.renderer.style(), &self.scene)
    }

    /// Returns the figures and the last timed frame. `show` is called now and then, between frames.
    pub fn measure(
        mut self,
        length: Length,
        mut show: impl FnMut(&mut Self) -> Result<(), BenchError>,
    ) -> Result<(Measured, Bitmap), BenchError> {
        // Whole rounds of a scene that repeats, so that slow and fast machines time the same mix of frames.
        let round = match (length, self.case.subject) {
            (Length::Timed, Subject::Game(_)) => GAME_FRAMES,
            (Length::Timed, Subject::City(_)) => City::FRAMES_A_TURN,
            _ => 1,
        };
        let (warm_up, least_time, least_frames) = match length {
            Length::Frames(frames) => (Duration::ZERO, Duration::ZERO, frames),
            Length::Timed => (WARM_UP, LEAST_TIME, LEAST_FRAMES),
        };
        self.run(|frames, elapsed| frames >= WARM_UP_FRAMES && elapsed >= warm_up, &mut show)?;
        let is_done =
            |frames: u32, elapsed| frames >= least_frames && frames.is_multiple_of(round) && elapsed >= least_time;
        let samples = self.run(is_done, &mut show)?;
        let last_frame = self.target.read(self.gpu)?;
        if is_blank(&last_frame) {
            return Err(BenchError::Blank(self.case.to_string()));
        }

        Ok((Measured { prepare_ms: self.prepare_ms, ..Measured::of(&samples, self.gpu_times()?) }, last_frame))
    }

    fn run(
        &mut self,
        is_done: impl Fn(u32, Duration) -> bool,
        show: &mut impl FnMut(&mut Self) -> Result<(), BenchError>,
    ) -> Result<Vec<Sample>, BenchError> {
        let (mut samples, mut pending) = (Vec::new(), VecDeque::new());
        let (mut elapsed, mut shown_at) = (Duration::ZERO, Duration::ZERO);
        while !is_done(samples.len() as u32, elapsed) {
            self.rewind();
            let start = Instant::now();
            let cubes = self.submit(None).cubes;
            let submitted = start.elapsed();
            let mut is_counted = true;
            if self.case.in_flight == 1 {
                self.gpu.wait(None)?;
            } else {
                // An empty submission, only to get a handle on this point in the queue.
                pending.push_back(self.gpu.queue.submit([]));
                // The frames that fill the queue wait for nothing, and would flatter the figures.
                is_counted = pending.len() == self.case.in_flight;
                if is_counted {
                    self.gpu.wait(pending.pop_front().flatten())?;
                }
            }
            let taken = start.elapsed();
            elapsed += taken;
            samples.extend(is_counted.then_some(Sample { frame_ms: in_ms(taken), cpu_ms: in_ms(submitted), cubes }));
            if elapsed >= shown_at + SHOW_INTERVAL {
                shown_at = elapsed;
                show(self)?;
            }
        }
        self.gpu.wait(None)?;
        Ok(samples)
    }

    /// The medians over a few further frames.
    fn gpu_times(&mut self) -> Result<Option<GpuTimes>, BenchError> {
        let Some(timer) = GpuTimer::new(self.gpu) else { return Ok(None) };
        let (start, mut times) = (Instant::now(), Vec::new());
        while times.is_empty() || start.elapsed() < GPU_TIMING && times.len() < GAME_FRAMES as usize {
            self.rewind();
            self.submit(Some(&timer));
            let Some(frame) = timer.read(self.gpu)? else { return Ok(None) };
            times.push(frame);
        }
        Ok(median_times(&times))
    }
}

fn median_times(times: &[GpuTimes]) -> Option<GpuTimes> {
    let median = |ms: &dyn Fn(&GpuTimes) -> f64| percentiles(times.iter().map(ms), [50])[0];
    let passes = times.first()?.passes.iter().map(|&(name, _)| (name, median(&|frame| frame.pass_ms(name)))).collect();
    Some(GpuTimes { frame_ms: median(&|frame| frame.frame_ms), passes })
}

struct Sample {
    frame_ms: f64,
    cpu_ms: f64,
    cubes: u32,
}

fn in_ms(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1000.0
}

/// Each rounded to a tenth of a microsecond.
fn percentiles<const N: usize>(values: impl Iterator<Item = f64>, percents: [usize; N]) -> [f64; N] {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    percents.map(|percent| (values[values.len() * percent / 100] * 1e4).round() / 1e4)
}

/// A frame that failed is all of one colour, or nearly.
fn is_blank(picture: &Bitmap) -> bool {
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
