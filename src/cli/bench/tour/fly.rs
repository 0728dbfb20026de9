//! Flies the tour. Each stage is built, has its picture taken, is warmed up and is timed.

use std::time::{Duration, Instant};

use super::{
    Plan, Tour,
    page::thumbnail,
    queue::{Frame, FrameQueue},
    stage::Stage,
};
use crate::{
    cli::{
        bench::{
            BenchError,
            figures::{in_ms, is_blank},
            rig::SHOW_INTERVAL,
        },
        machine::Adapter,
    },
    desktop::unix_seconds,
    profile::benchmark::Progress,
    render::{Gpu, Measuring, Offscreen, Renderer, Style, picture::Bitmap},
    ui::flight::Flight,
    world::Place,
};

const STAGES: u32 = Place::ALL.len() as u32;
const FRAMES_IN_FLIGHT: usize = 3;
const WARM_UP_MS: f64 = 3000.0;
/// Before the first stage the card was idle, and its clocks have furthest to go.
const FIRST_WARM_UP_MS: f64 = 8000.0;
/// With `--frames`, which is for quick looks.
const BRIEF_WARM_UP_MS: f64 = 300.0;
/// A card gets up to this long a stage to draw the frames that a 0.1% low needs.
const LONGEST_STAGE_MS: f64 = 30_000.0;
const WANTED_FRAMES: f64 = 1000.0;
/// Frames that are slower gain nothing from a queue or a warm-up, and either would take minutes.
const SLOW_FRAME_MS: f64 = 1000.0;
/// Where in the flight each stage's picture is taken.
const PICTURE_SHARES: [f64; STAGES as usize] = [0.06, 0.38, 0.4, 0.68, 0.8];
/// A picture converges for up to this long, after a first frame that uploads the stage and may compile shaders.
const PICTURE_MS: f64 = 2000.0;
const PICTURE_WIDTH: u32 = 960;
/// In software, a first frame that takes longer than this is not followed by a second.
const VERY_SLOW_FRAME_MS: f64 = 10_000.0;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(500);

/// What a watcher is shown, between two frames.
pub enum Sight<'a> {
    Progress(Progress),
    /// Of a stage that has just been built.
    Picture(&'a Bitmap),
    /// The latest frame, if the plan is to show it.
    Frame(&'a wgpu::TextureView),
}

type Watcher<'a> = &'a mut dyn FnMut(Sight) -> Result<(), BenchError>;

/// Also returns the last frame.
pub fn fly(gpu: &Gpu, plan: Plan, watch: Watcher) -> Result<(Tour, Bitmap), BenchError> {
    let (Plan { quality, size, .. }, started_unix_s) = (plan, unix_seconds());
    let (target, flight) = (Offscreen::new(gpu, size)?, Flight::new(quality, size));
    let style = Style { format: Offscreen::FORMAT, quality, surface_detail: true };
    let renderer = Renderer::new(gpu, &flight.art(), style, size);
    renderer.build_pipelines();
    let now = Instant::now();
    let mut pilot = Pilot { gpu, plan, flight, renderer, target, watch, stages_done: 0, told_at: now, shown_at: now };

    let mut tour = Tour {
        backend: gpu.backend.name(),
        adapter: Adapter::of(&gpu.info),
        plan,
        started_unix_s,
        loops: Vec::new(),
        pictures: Vec::new(),
        is_blank: false,
        cut_short_by: None,
    };
    let mut lone_frame_ms = [0.0; STAGES as usize];
    let mut last_frame = pilot.fly_loop(&mut tour, &mut lone_frame_ms)?;
    // A stress test may well lose the device, and the loops before that are its result.
    while tour.cut_short_by.is_none() && tour.loops.len() < plan.loops.unwrap_or(1) as usize {
        match pilot.fly_loop(&mut tour, &mut lone_frame_ms) {
            Ok(frame) => last_frame = frame,
            Err(error) => tour.cut_short_by = Some(error),
        }
    }
    Ok((tour, last_frame))
}

/// How many frames a stage gets if the plan does not say: those of the flight's own time, or more for the lows' sake.
pub(super) fn frames_for(frame_ms: f64, is_software: bool) -> u32 {
    let flight_ms = f64::from(Flight::LENGTH_MS);
    let longest_ms = if is_software { flight_ms } else { LONGEST_STAGE_MS };
    (WANTED_FRAMES.clamp(flight_ms / frame_ms, longest_ms / frame_ms) as u32).max(1)
}

/// The shares of a stage's flight at which its part of `frames` fall. Every stage gets at least one.
pub(super) fn moments(place: Place, frames: u32) -> impl Iterator<Item = f64> {
    let (frames, stages, stage) = (u64::from(frames.max(STAGES)), u64::from(STAGES), place as u64);
    let first = |stage: u64| (stage * frames).div_ceil(stages);
    (first(stage)..first(stage + 1)).map(move |frame| (frame * stages - stage * frames) as f64 / frames as f64)
}

struct Pilot<'a, 'w> {
    gpu: &'a Gpu,
    plan: Plan,
    flight: Flight,
    renderer: Renderer,
    target: Offscreen,
    watch: Watcher<'w>,
    /// Over all loops.
    stages_done: u32,
    told_at: Instant,
    shown_at: Instant,
}

impl Pilot<'_, '_> {
    /// Adds a loop to the tour, and returns its last frame. The first takes the pictures, and fills `lone_frame_ms`.
    fn fly_loop(&mut self, tour: &mut Tour, lone_frame_ms: &mut [f64]) -> Result<Bitmap, BenchError> {
        let (gpu, is_first, mut stages) = (self.gpu, tour.loops.is_empty(), Vec::new());
        for place in Place::ALL {
            self.tell(0.0, None)?;
            if is_first {
                lone_frame_ms[place as usize] = self.converge(place)?;
                let picture = self.target.read(gpu)?;
                tour.is_blank |= is_blank(&picture);
                let picture = thumbnail(&picture, PICTURE_WIDTH);
                (self.watch)(Sight::Picture(&picture))?;
                tour.pictures.push(picture);
            }
            let mut frames = self.time(place, lone_frame_ms[place as usize])?;
            if !is_first {
                // Hours of these would fill the memory.
                frames.iter_mut().flat_map(|frame| &mut frame.gpu).for_each(|times| times.passes = Vec::new());
            }
            let memory_mib = gpu.device.generate_allocator_report().map(|report| report.total_allocated_bytes >> 20);
            stages.push(Stage::new(place, frames, memory_mib));
            self.stages_done += 1;
        }
        let last_frame = self.target.read(gpu)?;
        tour.is_blank |= is_blank(&last_frame);
        tour.loops.push(stages);
        Ok(last_frame)
    }

    /// Leaves the stage's picture in the target. Returns about how long a frame takes by itself.
    fn converge(&mut self, place: Place) -> Result<f64, BenchError> {
        let picture = self.flight.picture(place, PICTURE_SHARES[place as usize]);
        let mut draw = || {
            let start = Instant::now();
            let counts = self.renderer.draw(picture, &self.target.view, Measuring::default());
            self.gpu.wait(None).map(|()| (in_ms(start.elapsed()), counts.is_unfinished))
        };
        let (first_ms, _) = draw()?;
        if self.gpu.is_software() && first_ms > VERY_SLOW_FRAME_MS {
            return Ok(first_ms);
        }
        let limit_ms = if self.plan.frames.is_some() { BRIEF_WARM_UP_MS } else { PICTURE_MS };
        let (mut total_ms, mut quickest_ms) = (0.0, first_ms);
        loop {
            let (frame_ms, is_unfinished) = draw()?;
            (total_ms, quickest_ms) = (total_ms + frame_ms, quickest_ms.min(frame_ms));
            if !is_unfinished || total_ms > limit_ms {
                return Ok(quickest_ms);
            }
        }
    }

    /// The queue stays full from the warm-up until the last timed frame is finished, so no interval is cut short.
    fn time(&mut self, place: Place, lone_frame_ms: f64) -> Result<Vec<Frame>, BenchError> {
        let depth = if lone_frame_ms > SLOW_FRAME_MS { 1 } else { FRAMES_IN_FLIGHT };
        let mut queue = FrameQueue::new(self.gpu, depth);
        let frame_ms = if depth == 1 { lone_frame_ms } else { self.warm_up(&mut queue, place)? };
        let frames = self.plan.frames.unwrap_or(frames_for(frame_ms, self.gpu.is_software()) * STAGES);
        // So that no timed frame waits for the list to grow.
        queue.frames.reserve(frames.div_ceil(STAGES) as usize);
        let (mut last, mut told) = (0.0, 0);
        for share in moments(place, frames) {
            self.push(&mut queue, place, share, true)?;
            last = share;
            if let latest @ [_, ..] = &queue.frames[told..]
                && self.told_at.elapsed() >= PROGRESS_INTERVAL
            {
                let latest_ms: f64 = latest.iter().map(|frame| frame.sample.frame_ms).sum();
                self.tell(share, Some(1000.0 * latest.len() as f64 / latest_ms))?;
                told = queue.frames.len();
            }
        }
        for beyond in 1..depth {
            self.push(&mut queue, place, last + beyond as f64 / 1000.0, false)?;
        }
        Ok(queue.finish()?)
    }

    /// Flies the whole flight in a set time. Returns the mean time of a frame, as if they had been evenly spread.
    fn warm_up(&mut self, queue: &mut FrameQueue, place: Place) -> Result<f64, BenchError> {
        let length_ms = match (self.plan.frames, self.stages_done) {
            (Some(_), _) => BRIEF_WARM_UP_MS,
            (None, 0) => FIRST_WARM_UP_MS,
            (None, _) => WARM_UP_MS,
        };
        let (start, mut pushed) = (Instant::now(), 0);
        while pushed < FRAMES_IN_FLIGHT || in_ms(start.elapsed()) < length_ms {
            self.push(queue, place, (in_ms(start.elapsed()) / length_ms).min(1.0), false)?;
            pushed += 1;
        }
        Ok(in_ms(start.elapsed()) / (pushed + 1 - FRAMES_IN_FLIGHT) as f64)
    }

    fn push(&mut self, queue: &mut FrameQueue, place: Place, share: f64, is_timed: bool) -> Result<(), BenchError> {
        let Self { flight, renderer, target, .. } = self;
        queue.push(is_timed.then_some(share), |how| renderer.draw(flight.picture(place, share), &target.view, how))?;
        if self.plan.is_shown && self.shown_at.elapsed() >= SHOW_INTERVAL {
            (self.watch)(Sight::Frame(&self.target.view))?;
            self.shown_at = Instant::now();
        }
        Ok(())
    }

    fn tell(&mut self, share: f64, fps: Option<f64>) -> Result<(), BenchError> {
        let done = (self.stages_done as f32 + share as f32) / (STAGES * self.plan.loops.unwrap_or(1)) as f32;
        self.told_at = Instant::now();
        (self.watch)(Sight::Progress(Progress { stage: (self.stages_done % STAGES) as usize, done, fps }))
    }
}
