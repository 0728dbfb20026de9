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
        let Some(size) = wgpu::BufferSize::new((count * size_of::<T>()) as u64) else { return };
        let mut mapped = self.belt.write_buffer(self.encoder, &target.buffer, 0, size);
        let mut offset = 0;
        for part in parts {
            let bytes = bytemuck::cast_slice(part);
            mapped.slice(offset..offset + bytes.len()).copy_from_slice(bytes);
            offset += bytes.len();
        }
    }

    /// Writes them at the start of `target`.
    pub fn bytes(&mut self, target: &wgpu::Buffer, bytes: &[u8]) {
        if let Some(size) = wgpu::BufferSize::new(bytes.len() as u64) {
            self.belt.write_buffer(self.encoder, target, 0, size).copy_from_slice(bytes);
        }
    }
}
