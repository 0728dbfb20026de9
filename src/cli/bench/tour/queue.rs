//! Keeps several frames in flight, and measures each as it is finished.
//!
//! A frame's timestamps may be fetched only once it is over. That fetch queues up behind the frames that are then in
//! flight, so they arrive as many frames later again. Nothing here waits for anything but the oldest frame.

use std::{collections::VecDeque, time::Instant};

use crate::{
    cli::bench::figures::{Sample, believed, in_ms},
    render::{DrawCounter, FrameCounts, Gpu, GpuError, GpuTimer, GpuTimes, Measuring},
};

pub struct Frame {
    /// How far into the flight it is, from 0 to 1.
    pub share: f64,
    pub sample: Sample,
    /// `None` without timestamps, or with absurd ones.
    pub gpu: Option<GpuTimes>,
}

struct Instruments {
    timer: Option<GpuTimer>,
    counter: DrawCounter,
}

struct Drawing {
    instruments: Instruments,
    /// `None` for a frame that is not timed.
    share: Option<f64>,
    counts: FrameCounts,
    begun_at: Instant,
    cpu_ms: f64,
    submission: Option<wgpu::SubmissionIndex>,
}

struct Fetching {
    instruments: Instruments,
    /// Its place among the timed frames.
    frame: Option<usize>,
    /// From the start of its work on the CPU until it was finished.
    latency_ms: f64,
}

pub struct FrameQueue<'a> {
    gpu: &'a Gpu,
    depth: usize,
    free: Vec<Instruments>,
    drawing: VecDeque<Drawing>,
    fetching: VecDeque<Fetching>,
    finished_at: Instant,
    /// The timed frames that have been finished.
    pub frames: Vec<Frame>,
}

impl<'a> FrameQueue<'a> {
    pub fn new(gpu: &'a Gpu, depth: usize) -> Self {
        let instruments = |_| Instruments { timer: GpuTimer::new(gpu), counter: DrawCounter::new(gpu) };
        let (free, (drawing, fetching, frames)) = ((0..2 * depth).map(instruments).collect(), Default::default());
        Self { gpu, depth, free, drawing, fetching, finished_at: Instant::now(), frames }
    }

    /// Has `draw` submit a frame, which is timed if it has a `share`. Returns when there is room for another.
    pub fn push(&mut self, share: Option<f64>, draw: impl FnOnce(Measuring) -> FrameCounts) -> Result<(), GpuError> {
        let instruments = self.free.pop().expect("fewer than twice the depth are in use");
        let begun_at = Instant::now();
        let Instruments { timer, counter } = &instruments;
        let counts = draw(Measuring { timer: timer.as_ref(), counter: Some(counter), ..Measuring::default() });
        let cpu_ms = in_ms(begun_at.elapsed());
        // An empty submission, only to get a handle on this point in the queue.
        let submission = self.gpu.queue.submit([]);
        self.drawing.push_back(Drawing { instruments, share, counts, begun_at, cpu_ms, submission });
        if self.drawing.len() == self.depth { self.finish_oldest() } else { Ok(()) }
    }

    /// Waits for all that is in flight.
    pub fn finish(mut self) -> Result<Vec<Frame>, GpuError> {
        while !self.drawing.is_empty() {
            self.finish_oldest()?;
        }
        self.gpu.wait(None)?;
        while !self.fetching.is_empty() {
            self.read_oldest_times()?;
        }
        Ok(self.frames)
    }

    fn finish_oldest(&mut self) -> Result<(), GpuError> {
        let Some(oldest) = self.drawing.pop_front() else { return Ok(()) };
        let Drawing { instruments, share, counts, begun_at, cpu_ms, submission } = oldest;
        self.gpu.wait(submission)?;
        let now = Instant::now();
        let frame_ms = in_ms(now - std::mem::replace(&mut self.finished_at, now));
        if self.fetching.len() == self.depth {
            self.read_oldest_times()?;
        }
        let sample = Sample::new([frame_ms, cpu_ms], counts, instruments.counter.read(self.gpu)?, true);
        // Scenery that had converged was not drawn. It cannot be while the camera moves, but it must never count.
        let frame = share.filter(|_| !counts.is_repeat).map(|share| {
            self.frames.push(Frame { share, sample, gpu: None });
            self.frames.len() - 1
        });
        instruments.timer.iter().for_each(|timer| timer.resolve(self.gpu));
        self.fetching.push_back(Fetching { instruments, frame, latency_ms: in_ms(now - begun_at) });
        Ok(())
    }

    fn read_oldest_times(&mut self) -> Result<(), GpuError> {
        let Some(Fetching { instruments, frame, latency_ms }) = self.fetching.pop_front() else { return Ok(()) };
        if let Some(timer) = &instruments.timer {
            // For untimed frames too, so that the warm-up is the same work.
            let times = timer.read_resolved(self.gpu)?;
            if let Some(frame) = frame.map(|index| &mut self.frames[index]) {
                frame.gpu =
                    times.filter(|times| believed(times.frame_ms, &frame.sample, latency_ms, self.gpu.is_software()));
            }
        }
        self.free.push(instruments);
        Ok(())
    }
}
