//! The tour: a fixed flight through every stage while a game plays, and the one score that it gives.

mod chart;
mod page;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

pub use page::page;

use super::{
    Adapter, BenchError,
    figures::{Measured, Sample, in_ms, is_blank, median_times},
    rig::{SHOW_INTERVAL, WARM_UP_FRAMES},
};
use crate::{
    render::{Gpu, GpuTimer, Measuring, Offscreen, Quality, Renderer, Style, picture::Bitmap},
    ui::{headless::Showcase, scene::Scene},
    world::{Place, voxels::StageChoice},
};

/// Scores compare only within one version, so this rises whenever the pictures change.
pub const VERSION: u32 = 2;
const STAGES: u32 = Place::ALL.len() as u32;
const STAGE_MS: u64 = 6000;
/// One for each sixtieth of a second.
const FRAMES: u32 = STAGES * (STAGE_MS * 60 / 1000) as u32;
const FEWEST_FRAMES_A_STAGE: u32 = 8;
const LONGEST_STAGE_MS: f64 = 20_000.0;
/// Timestamps cost time themselves, so they get a few frames of their own: up to seven, in this long.
const GPU_TIMING_MS: f64 = 1000.0;
/// When each stage's picture is taken. The first has the four-line clear.
const PICTURE_MS: [u64; STAGES as usize] = [700, 4300, 3000, 4700, 3600];

#[derive(Clone, Copy)]
pub enum Frames {
    /// Spread evenly over the whole flight.
    Exactly(u32),
    /// One for each sixtieth of a second, or fewer if that would take minutes.
    Usual,
    /// As many as make the flight take about its real time, which suits watching.
    RealTime,
}

impl Frames {
    /// For the whole flight, if a frame takes about `frame_ms`.
    fn count(self, frame_ms: f64) -> u32 {
        let filling = |stage_ms: f64| STAGES * ((stage_ms / frame_ms) as u32).clamp(FEWEST_FRAMES_A_STAGE, 100_000);
        match self {
            Self::Exactly(frames) => frames,
            Self::Usual => filling(LONGEST_STAGE_MS).min(FRAMES),
            Self::RealTime => filling(STAGE_MS as f64),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub quality: Quality,
    pub size: [u32; 2],
    pub frames: Frames,
}

pub struct Stage {
    pub place: Place,
    pub measured: Measured,
    /// Of each frame, in order.
    pub frame_ms: Vec<f64>,
    /// Small enough for the report.
    pub picture: Bitmap,
}

pub struct Tour {
    pub adapter: Adapter,
    pub quality: Quality,
    pub size: [u32; 2],
    pub stages: Vec<Stage>,
    pub last_frame: Bitmap,
}

/// Called between timed frames, at once and then now and again, with the stage and its latest frame.
pub type Watcher<'a> = &'a mut dyn FnMut(Place, &wgpu::TextureView) -> Result<(), BenchError>;

impl Tour {
    pub fn run(gpu: &Gpu, plan: Plan, watch: Watcher) -> Result<Self, BenchError> {
        let (quality, size) = (gpu.tier_for(plan.quality).0, plan.size);
        let (target, scene) = (Offscreen::new(gpu, size)?, Scene::new());
        let renderer =
            Renderer::new(gpu, &scene.art(), Style { format: Offscreen::FORMAT, quality, surface_detail: true }, size);
        renderer.build_pipelines();
        let mut flight = Flight { gpu, size, scene, renderer, target, game: Showcase::new(), watch, shown_at: None };
        let (mut stages, mut last_frame) = (Vec::new(), None);
        for place in Place::ALL {
            let (stage, frame) = flight.through(place, plan.frames)?;
            stages.push(stage);
            last_frame = Some(frame);
        }
        Ok(Self { adapter: Adapter::of(gpu), quality, size, stages, last_frame: last_frame.expect("there are stages") })
    }

    /// 100 times the geometric mean of the stages' frames a second.
    pub fn score(&self) -> f64 {
        let logarithms = self.stages.iter().map(|stage| (1000.0 / stage.measured.frame_ms_p50).ln());
        (1000.0 * (logarithms.sum::<f64>() / self.stages.len() as f64).exp()).round() / 10.0
    }

    /// What a score must be quoted with.
    pub fn conditions(&self) -> String {
        format!("{}, {}x{}, tour {VERSION}", self.quality.name(), self.size[0], self.size[1])
    }
}

/// The times into a stage of its share of `frames`. Every stage gets at least one.
fn moments(place: Place, frames: u32) -> impl Iterator<Item = u64> {
    let (frames, stages, stage) = (u64::from(frames.max(STAGES)), u64::from(STAGES), place as u64);
    let first = |stage: u64| (stage * frames).div_ceil(stages);
    (first(stage)..first(stage + 1)).map(move |frame| frame * stages * STAGE_MS / frames - stage * STAGE_MS)
}

struct Flight<'a> {
    gpu: &'a Gpu,
    size: [u32; 2],
    scene: Scene,
    renderer: Renderer,
    target: Offscreen,
    game: Showcase,
    watch: Watcher<'a>,
    shown_at: Option<Instant>,
}

impl Flight<'_> {
    /// Also returns the last timed frame.
    fn through(&mut self, place: Place, frames: Frames) -> Result<(Stage, Bitmap), BenchError> {
        // A new scene, so that only one stage is in memory.
        self.scene = Scene::new();
        self.scene.stages.choose(StageChoice::Place(place));
        self.scene.stages.build_and_wait(self.renderer.style().quality);
        // The camera moves in these too, or the lowest tier would reuse its last image.
        let warm_up = self.fly(place, (1..=WARM_UP_FRAMES).map(|frame| u64::from(frame) * 100))?;
        let quickest_ms = warm_up.iter().map(|sample| sample.frame_ms).fold(f64::MAX, f64::min);
        let samples = self.fly(place, moments(place, frames.count(quickest_ms)))?;
        let last_frame = self.target.read(self.gpu)?;
        if is_blank(&last_frame) {
            return Err(BenchError::Blank(format!("tour {}", place.name())));
        }
        self.fly(place, [PICTURE_MS[place as usize]])?;
        let picture = page::thumbnail(&self.target.read(self.gpu)?);

        let mut gpu_times = Vec::new();
        if let Some(timer) = GpuTimer::new(self.gpu) {
            self.game = Showcase::new();
            let count = ((GPU_TIMING_MS / quickest_ms) as u64).clamp(1, 7);
            for at_ms in (0..count).map(|frame| (2 * frame + 1) * STAGE_MS / (2 * count)) {
                self.draw(place, at_ms, Some(&timer))?;
                gpu_times.extend(timer.read(self.gpu)?);
            }
        }
        let frame_ms = samples.iter().map(|sample| sample.frame_ms).collect();
        Ok((Stage { place, measured: Measured::of(&samples, median_times(&gpu_times)), frame_ms, picture }, last_frame))
    }

    fn fly(&mut self, place: Place, moments: impl IntoIterator<Item = u64>) -> Result<Vec<Sample>, BenchError> {
        self.game = Showcase::new();
        moments.into_iter().map(|at_ms| self.draw(place, at_ms, None)).collect()
    }

    fn draw(&mut self, place: Place, at_ms: u64, timer: Option<&GpuTimer>) -> Result<Sample, BenchError> {
        // The bot's thinking is no part of a frame.
        self.game.play_on(at_ms);
        self.scene.stages.tour = Some(at_ms as f32 / STAGE_MS as f32);
        let start = Instant::now();
        self.scene.build(&self.game.app, None, self.size);
        let how = Measuring { timer, ..Measuring::default() };
        let cubes = self.renderer.draw(&self.scene.picture, &self.target.view, how).cubes;
        let cpu_ms = in_ms(start.elapsed());
        self.gpu.wait(None)?;
        let sample = Sample { frame_ms: in_ms(start.elapsed()), cpu_ms, cubes };
        if self.shown_at.map_or(Duration::MAX, |at| at.elapsed()) >= SHOW_INTERVAL / 2 {
            self.shown_at = Some(Instant::now());
            (self.watch)(place, &self.target.view)?;
        }
        Ok(sample)
    }
}
