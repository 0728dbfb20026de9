//! The GPU's own measure of a frame, from the start of its first pass to the end of its last.

use super::Gpu;

const BYTES: u64 = 2 * wgpu::QUERY_SIZE as u64;

pub struct GpuTimer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readback: wgpu::Buffer,
}

impl GpuTimer {
    /// `None` if the adapter has no timestamp queries.
    pub fn new(gpu: &Gpu) -> Option<Self> {
        let label = Some("timestamps");
        gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: gpu.device.create_query_set(&wgpu::QuerySetDescriptor {
                label,
                ty: wgpu::QueryType::Timestamp,
                count: 2,
            }),
            resolved: gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label,
                size: BYTES,
                usage: wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC,
                mapped_at_creation: false,
            }),
            readback: gpu.readback_buffer("timestamps", BYTES),
        })
    }

    pub(super) fn writes(&self, is_first: bool, is_last: bool) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        (is_first || is_last).then_some(wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: is_first.then_some(0),
            end_of_pass_write_index: is_last.then_some(1),
        })
    }

    pub(super) fn resolve(&self, encoder: &mut wgpu::CommandEncoder) {
        encoder.resolve_query_set(&self.queries, 0..2, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readback, 0, BYTES);
    }

    /// Waits for the last timed frame. `None` if the driver's stamps make no sense.
    pub fn read_ms(&self, gpu: &Gpu) -> Result<Option<f64>, String> {
        let [start, end]: [u64; 2] = gpu.read(&self.readback, bytemuck::pod_read_unaligned)?;
        Ok((end > start).then(|| (end - start) as f64 * f64::from(gpu.queue.get_timestamp_period()) / 1e6))
    }
}
