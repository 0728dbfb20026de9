//! Getting a frame's uniforms and instances to the GPU.
//!
//! `Queue::write_buffer` makes a new staging buffer on every call. A belt maps the same few again and again, so a
//! steady frame creates no GPU object.

use std::{marker::PhantomData, ops::Range};

use bytemuck::Pod;
use wgpu::util::StagingBelt;

use super::{Gpu, resources::buffer};
use crate::render::picture::Cube;

/// Enough for every screen of the game, so that only the benchmark ever grows a buffer.
const INITIAL_INSTANCES: usize = 8192;
pub const BELT_CHUNK_BYTES: u64 = 512 * 1024;

/// The most cubes that one instance buffer can hold on this device.
pub fn max_cubes(gpu: &Gpu) -> u64 {
    // Several drivers report more than a vertex fetch can address.
    gpu.device.limits().max_buffer_size.min(i32::MAX as u64) / size_of::<Cube>() as u64
}

pub struct InstanceBuffer<T> {
    pub buffer: wgpu::Buffer,
    /// How many it was last filled with.
    pub len: u32,
    label: &'static str,
    instance: PhantomData<T>,
}

impl<T> InstanceBuffer<T> {
    pub fn new(device: &wgpu::Device, label: &'static str) -> Self {
        Self::with_capacity(device, label, INITIAL_INSTANCES)
    }

    fn with_capacity(device: &wgpu::Device, label: &'static str, capacity: usize) -> Self {
        let mut usage = wgpu::BufferUsages::VERTEX;
        // A compute shader may read the cubes too.
        usage.set(wgpu::BufferUsages::STORAGE, device.limits().max_storage_buffers_per_shader_stage > 0);
        let buffer = buffer(device, label, capacity * size_of::<T>(), usage);
        Self { buffer, len: 0, label, instance: PhantomData }
    }

    pub fn slice(&self, instances: Range<u32>) -> wgpu::BufferSlice<'_> {
        let stride = size_of::<T>() as u64;
        self.buffer.slice(u64::from(instances.start) * stride..u64::from(instances.end) * stride)
    }
}

/// The copies that a frame's commands begin with.
pub struct Upload<'a> {
    pub device: &'a wgpu::Device,
    pub belt: &'a mut StagingBelt,
    pub encoder: &'a mut wgpu::CommandEncoder,
}

impl Upload<'_> {
    /// Fills `target` with the parts, one after another, and grows it if need be.
    pub fn instances<T: Pod>(&mut self, target: &mut InstanceBuffer<T>, parts: &[&[T]]) {
        let count: usize = parts.iter().map(|part| part.len()).sum();
        if (count * size_of::<T>()) as u64 > target.buffer.size() {
            *target = InstanceBuffer::with_capacity(self.device, target.label, count);
        }
        target.len = count as u32;
        let Some(mut mapped) = self.stage(&target.buffer, count * size_of::<T>()) else { return };
        let mut offset = 0;
        for part in parts {
            let bytes = bytemuck::cast_slice(part);
            mapped.slice(offset..offset + bytes.len()).copy_from_slice(bytes);
            offset += bytes.len();
        }
    }

    /// Writes them at the start of `target`.
    pub fn bytes(&mut self, target: &wgpu::Buffer, bytes: &[u8]) {
        if let Some(mut mapped) = self.stage(target, bytes.len()) {
            mapped.copy_from_slice(bytes);
        }
    }

    /// Memory that will be copied to the start of `target`. `None` if there is nothing to copy, or if the device is
    /// lost or out of memory, where `StagingBelt::write_buffer` would panic. [`Gpu::fault`] then tells.
    fn stage(&mut self, target: &wgpu::Buffer, bytes: usize) -> Option<wgpu::BufferViewMut> {
        let size = wgpu::BufferSize::new(bytes as u64)?;
        let staged = self.belt.allocate(size, wgpu::BufferSize::new(wgpu::COPY_BUFFER_ALIGNMENT)?);
        let mapped = staged.get_mapped_range_mut().ok()?;
        self.encoder.copy_buffer_to_buffer(staged.buffer(), staged.offset(), target, 0, size.get());
        Some(mapped)
    }
}

#[cfg(test)]
#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn an_upload_to_a_lost_device_is_a_fault_and_no_panic() {
    let gpu = Gpu::offscreen(&super::AdapterChoice::default()).unwrap();
    let mut instances = InstanceBuffer::<u32>::new(&gpu.device, "test");
    gpu.device.destroy();
    let belt = &mut StagingBelt::new(gpu.device.clone(), BELT_CHUNK_BYTES);
    let encoder = &mut gpu.device.create_command_encoder(&Default::default());
    let mut upload = Upload { device: &gpu.device, belt, encoder };
    upload.instances(&mut instances, &[&[1, 2, 3]]);
    upload.bytes(&instances.buffer, &[0; 16]);
    assert!(gpu.wait(None).is_err());
}
