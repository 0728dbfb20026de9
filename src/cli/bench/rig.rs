//! How a case is timed. Every frame is a function of its number.

use std::{
    collections::VecDeque,
    sync::Arc,
    time::{Duration, Instant},
};

use super::{
    Case, Landscape, Subject,
    figures::{Measured, Sample, believed, in_ms, is_blank, median_times, percentiles},
};
use crate::{
    render::{
        DrawCounter, Drawn, FrameCounts, Gpu, GpuError, GpuTimer, GpuTimes, Measuring, Offscreen, Quality, Renderer,
        Style,
        picture::{Bitmap, Model, TooLarge},
    },
    ui::{headless::Showcase, scene::Scene},
    world::{Wall, voxels::StageChoice},
};

const WARM_UP_FRAMES: u32 = 5;
const WARM_UP: Duration = Duration::from_secs(1);
const LEAST_TIME: Duration = Duration::from_secs(3);
const FEWEST_FRAMES: u32 = 6;
const LONGEST_ROUND: Duration = Duration::from_secs(10);
/// Timestamp queries cost time themselves, so they get frames of their own, for this long.
const GPU_TIMING: Duration = Duration::from_millis(400);
pub const SHOW_INTERVAL: Duration = Duration::from_millis(33);
const GAME_FRAMES: u32 = (Showcase::LENGTH_MS * 60 / 1000) as u32;

#[derive(Debug, thiserror::Error)]
pub enum BenchError {
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error("the scene cannot be prepared, since {0}; give fewer --cubes")]
    Landscape(#[from] TooLarge),
    #[error("`{0}` drew no picture, so its times mean nothing; try a larger --size, more --cubes or another --backend")]
    Blank(String),
    #[error("the window was closed before the benchmark had finished")]
    Closed,
}

#[derive(Clone, Copy)]
pub enum Length {
    Frames(u32),
    Timed,
}

/// One case, ready to draw.
pub struct Rig<'a> {
    gpu: &'a Gpu,
    case: Case,
    pub scene: Scene,
    showcase: Showcase,
    landscape: Option<Arc<Model>>,
    prepare_ms: Option<f64>,
    pub renderer: Renderer,
    target: Offscreen,
    /// The number of the next frame.
    frame: u32,
    /// How far the number goes up from one frame to the next.
    stride: u32,
}

impl<'a> Rig<'a> {
    pub fn new(gpu: &'a Gpu, case: Case) -> Result<Self, BenchError> {
        let mut scene = Scene::new();
        let (quality, surface_detail) =
            if let Subject::Game(quality) = case.subject { (quality, true) } else { (Quality::Low, false) };
        let format = if surface_detail { Offscreen::FORMAT } else { Offscreen::flat_format(gpu) };
        let target = Offscreen::viewed_as(gpu, case.size, format)?;
        let renderer = Renderer::new(gpu, &scene.art(), Style { format, quality, surface_detail }, case.size);
        renderer.build_pipelines();
        scene.stages.build_and_wait(quality);
        let showcase = Showcase::new();
        let mut rig = Self {
            gpu,
            case,
            scene,
            showcase,
            landscape: None,
            prepare_ms: None,
            renderer,
            target,
            frame: 0,
            stride: 1,
        };
        if let Subject::Landscape(landscape) = case.subject {
            let voxels = landscape.voxels();
            let start = Instant::now();
            rig.landscape = Some(Arc::new(Model::prepare_unlit(voxels.iter().copied())?));
            rig.build(0, case.size);
            gpu.queue.submit([rig.renderer.upload(&rig.scene.picture, false).finish()]);
            gpu.wait(None)?;
            rig.prepare_ms = Some(percentiles([in_ms(start.elapsed())].into_iter(), [50])[0]);
        }
        Ok(rig)
    }

    pub fn choose_stage(&mut self, stage: StageChoice) {
        self.scene.stages.choose(stage);
    }

    /// Computes, uploads and submits the next frame.
    pub fn submit(&mut self, how: Measuring) -> FrameCounts {
        let keep_cubes = matches!(self.case.subject, Subject::StaticWall(_)) && self.frame > 0;
        self.build(self.frame, self.case.size);
        self.frame += self.stride;
        self.renderer.draw(&self.scene.picture, &self.target.view, Measuring { keep_cubes, ..how })
    }

    pub fn build(&mut self, frame: u32, size: [u32; 2]) {
        match self.case.subject {
            Subject::Game(_) => {
                self.showcase.advance(u64::from(frame % GAME_FRAMES) * 1000 / 60);
                self.scene.build(&self.showcase.app, None, size);
            }
            Subject::StaticWall(cubes) if frame > 0 => self.scene.picture.camera = Wall::new(cubes).camera(frame, size),
            Subject::Wall(cubes) | Subject::StaticWall(cubes) => {
                Wall::new(cubes).build(frame, size, &mut self.scene.picture)
            }
            Subject::Landscape(landscape) => {
                self.landscape.iter().for_each(|model| landscape.build(model, frame, size, &mut self.scene.picture))
            }
        }
    }

    /// Starts the stretch of play again when it has run out. This is kept out of the timed part.
    pub fn rewind(&mut self) {
        if matches!(self.case.subject, Subject::Game(_)) && self.frame.is_multiple_of(GAME_FRAMES) {
            self.showcase = Showcase::new();
        }
    }

    /// The latest frame's scene again, laid out for a window.
    pub fn rebuilt_for(&mut self, size: [u32; 2]) -> (Style, &Scene) {
        self.build(self.frame.saturating_sub(self.stride), size);
        (self.renderer.style(), &self.scene)
    }

    /// Returns the figures and the last timed frame. `show` is called now and then, between frames.
    pub fn measure(
        mut self,
        length: Length,
        mut show: impl FnMut(&mut Self) -> Result<(), BenchError>,
    ) -> Result<(Measured, Bitmap), BenchError> {
        let samples = match length {
            Length::Frames(count) => {
                self.run(|frames, _| frames >= WARM_UP_FRAMES, &mut show)?;
                self.run(|frames, _| frames >= count, &mut show)?
            }
            Length::Timed => self.run_whole_rounds(&mut show)?,
        };
        let last_frame = self.target.read(self.gpu)?;
        if is_blank(&last_frame) {
            return Err(BenchError::Blank(self.case.to_string()));
        }

        Ok((Measured { prepare_ms: self.prepare_ms, ..Measured::of(&samples, self.gpu_times()?) }, last_frame))
    }

    /// A scene that repeats is timed in whole rounds, so that slow and fast machines time the same mix of frames.
    fn run_whole_rounds(
        &mut self,
        show: &mut impl FnMut(&mut Self) -> Result<(), BenchError>,
    ) -> Result<Vec<Sample>, BenchError> {
        let round = match self.case.subject {
            Subject::Game(_) => GAME_FRAMES,
            Subject::Landscape(_) => Landscape::FRAMES_A_TURN,
            Subject::Wall(_) | Subject::StaticWall(_) => 1,
        };
        // The first frame builds the stage, so it counts for nothing.
        self.run(|frames, _| frames > 0, show)?;
        let warm_up = self.run(|_, elapsed| elapsed >= WARM_UP, show)?;
        let quickest_ms =
            warm_up.iter().map(|sample| sample.frame_ms).fold(LONGEST_ROUND.as_secs_f64() * 1e3, f64::min);
        self.stride = stride(round, Duration::from_secs_f64(quickest_ms / 1e3));
        self.frame = self.frame.next_multiple_of(round);
        let frames_a_round = round / self.stride;
        self.run(
            |frames, elapsed| frames >= FEWEST_FRAMES && frames.is_multiple_of(frames_a_round) && elapsed >= LEAST_TIME,
            show,
        )
    }

    fn run(
        &mut self,
        is_done: impl Fn(u32, Duration) -> bool,
        show: &mut impl FnMut(&mut Self) -> Result<(), BenchError>,
    ) -> Result<Vec<Sample>, BenchError> {
        let (mut samples, mut pending) = (Vec::new(), VecDeque::new());
        let (mut elapsed, mut shown_at) = (Duration::ZERO, Duration::ZERO);
        let counters: Vec<_> = (0..self.case.in_flight).map(|_| DrawCounter::new(self.gpu)).collect();
        for counter in counters.iter().cycle() {
            if is_done(samples.len() as u32, elapsed) {
                break;
            }
            self.rewind();
            let start = Instant::now();
            let counts = self.submit(Measuring { counter: Some(counter), ..Measuring::default() });
            let submitted = start.elapsed();
            // An empty submission, only to get a handle on this point in the queue.
            pending.push_back((
                if self.case.in_flight > 1 { self.gpu.queue.submit([]) } else { None },
                counts,
                counter,
            ));
            // The frames that fill the queue wait for nothing, and would flatter the figures.
            let is_full = pending.len() == self.case.in_flight;
            if let Some((submission, counts, counter)) = pending.pop_front_if(|_| is_full) {
                self.gpu.wait(submission)?;
                let finished = start.elapsed();
                let drawn = counter.read(self.gpu)?;
                // The GPU goes on with queued frames while the counts are read, so that time belongs to the interval.
                let taken = if pending.is_empty() { finished } else { start.elapsed() };
                elapsed += taken;
                let has_scenery = self.scene.picture.scenery.camera.is_some();
                samples.push(Sample::new([taken, submitted].map(in_ms), counts, drawn, has_scenery));
            }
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
        for _ in 0..GAME_FRAMES {
            self.rewind();
            let begun = Instant::now();
            let counts = self.submit(Measuring { timer: Some(&timer), ..Measuring::default() });
            let submitted = begun.elapsed();
            self.gpu.wait(None)?;
            let sample = Sample::new([begun.elapsed(), submitted].map(in_ms), counts, Drawn::default(), false);
            let is_believed =
                |times: &GpuTimes| believed(times.frame_ms, &sample, sample.frame_ms, self.gpu.is_software());
            times.extend(timer.read(self.gpu)?.filter(is_believed));
            if start.elapsed() >= GPU_TIMING {
                break;
            }
        }
        Ok(median_times(&Vec::from_iter(&times)))
    }
}

/// The least step through a round that keeps it short enough, or failing that the greatest that still samples it.
fn stride(round: u32, frame: Duration) -> u32 {
    let is_short = |&stride: &u32| round.is_multiple_of(stride) && frame * (round / stride) <= LONGEST_ROUND;
    let greatest = (round / FEWEST_FRAMES).max(1);
    (1..greatest).find(is_short).unwrap_or(greatest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_adapter_takes_even_steps_through_a_round() {
        let strides = [1, 80, 90, 550, 9000].map(|ms| stride(GAME_FRAMES, Duration::from_millis(ms)));
        assert_eq!((strides, stride(1, Duration::from_secs(60))), ([1, 1, 2, 8, 20], 1));
    }
}
