//! The GPU's own measure of a frame: its time pass by pass, and what it drew.

mod draws;
mod stream;

use std::cell::RefCell;

use arrayvec::ArrayVec;
pub use draws::{DrawCounter, Drawn};
pub use stream::FrameTimer;

use super::{Gpu, GpuError, resources::buffer};

/// Culling has two for each of its phases, and the rest of `ultra` about thirty.
const MAX_PASSES: usize = 96;
const BYTES: usize = 2 * MAX_PASSES * wgpu::QUERY_SIZE as usize;

pub struct GpuTimer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readback: wgpu::Buffer,
    passes: RefCell<ArrayVec<&'static str, MAX_PASSES>>,
}

pub struct GpuTimes {
    /// From the start of the first pass to the end of the last.
    pub frame_ms: f64,
    /// In order. Passes of one name, like the bloom's, are summed.
    pub passes: Vec<(&'static str, f64)>,
}

impl GpuTimer {
    /// `None` if the adapter has no timestamp queries.
    pub fn new(gpu: &Gpu) -> Option<Self> {
        let label = "timestamps";
        gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: gpu.device.create_query_set(&wgpu::QuerySetDescriptor {
                label: Some(label),
                ty: wgpu::QueryType::Timestamp,
                count: 2 * MAX_PASSES as u32,
            }),
            resolved: buffer(
                &gpu.device,
                label,
                BYTES,
                wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC,
            ),
            readback: buffer(&gpu.device, label, BYTES, wgpu::BufferUsages::MAP_READ),
            passes: RefCell::default(),
        })
    }

    pub(super) fn begin_frame(&self) {
        self.passes.borrow_mut().clear();
    }

    /// The queries, and the indices for the start and the end of the next pass.
    pub(super) fn next_pass(&self, name: &'static str) -> (&wgpu::QuerySet, Option<u32>, Option<u32>) {
        let mut passes = self.passes.borrow_mut();
        let start = 2 * passes.len() as u32;
        passes.push(name);
        (&self.queries, Some(start), Some(start + 1))
    }

    /// Waits for the last timed frame. `None` if the driver's stamps make no sense.
    pub fn read(&self, gpu: &Gpu) -> Result<Option<GpuTimes>, GpuError> {
        gpu.wait(None)?;
        self.resolve(gpu);
        gpu.wait(None)?;
        self.read_resolved(gpu)
    }

    /// The same, once [`Self::resolve`] has been carried out. It waits for nothing.
    pub fn read_resolved(&self, gpu: &Gpu) -> Result<Option<GpuTimes>, GpuError> {
        let names = self.passes.borrow();
        let stamps = read_finished(gpu, &self.readback, names.len())?;
        Ok(GpuTimes::from_stamps(&names, &stamps, f64::from(gpu.queue.get_timestamp_period()) / 1e6))
    }

    /// Copies the stamps to `readback`. The frame must be over: on Apple's GPUs they are wrong before that.
    pub fn resolve(&self, gpu: &Gpu) {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.resolve_query_set(&self.queries, 0..2 * self.passes.borrow().len() as u32, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readback, 0, BYTES as u64);
        gpu.queue.submit([encoder.finish()]);
    }
}

/// The first `count` values in a buffer that the GPU has finished with. It does not wait for later frames.
fn read_finished<T: bytemuck::Pod>(gpu: &Gpu, buffer: &wgpu::Buffer, count: usize) -> Result<Vec<T>, GpuError> {
    gpu.read_after(wgpu::PollType::Poll, buffer, |bytes| bytemuck::pod_collect_to_vec(&bytes[..count * size_of::<T>()]))
}

impl GpuTimes {
    /// 0 for a pass that the frame did not have.
    pub fn pass_ms(&self, name: &str) -> f64 {
        self.passes.iter().find(|(other, _)| *other == name).map_or(0.0, |&(_, ms)| ms)
    }

    pub(super) fn from_stamps(names: &[&'static str], stamps: &[[u64; 2]], tick_ms: f64) -> Option<Self> {
        let mut passes = Vec::<(&str, f64)>::new();
        for (&name, ticks) in names.iter().zip(pass_ticks(stamps)?) {
            let ms = ticks as f64 * tick_ms;
            match passes.iter_mut().find(|(other, _)| *other == name) {
                Some((_, sum)) => *sum += ms,
                None => passes.push((name, ms)),
            }
        }
        let last_end = stamps.iter().map(|&[_, end]| end).max()?;
        Some(Self { frame_ms: (last_end - stamps[0][0]) as f64 * tick_ms, passes })
    }
}

/// The length of each pass, from its start and end. `None` if the stamps make no sense.
fn pass_ticks(stamps: &[[u64; 2]]) -> Option<impl Iterator<Item = u64>> {
    let [first, _] = *stamps.first()?;
    // Metal gives one of these for a sample that it missed.
    let is_missing = stamps.as_flattened().iter().any(|&stamp| stamp == 0 || stamp == u64::MAX);
    if is_missing || stamps.iter().all(|&[_, end]| end <= first) {
        return None;
    }
    // A GPU may start a pass before the last has ended. The overlap counts for the earlier, so the parts add up.
    Some(stamps.iter().scan(first, |reached, &[start, end]| {
        let ticks = end.saturating_sub(start.max(*reached));
        *reached = end.max(*reached);
        Some(ticks)
    }))
}

#[cfg(test)]
#[test]
fn a_frame_with_a_missed_sample_has_no_time() {
    let frame_ms = |stamps: [[u64; 2]; 2]| GpuTimes::from_stamps(&["a", "b"], &stamps, 1.0).map(|times| times.frame_ms);
    let frames = [[[10, 20], [20, 30]], [[0, 20], [20, 30]], [[10, 20], [20, u64::MAX]], [[10, 0], [20, 30]]];
    assert_eq!(frames.map(frame_ms), [Some(20.0), None, None, None]);
}
