//! Getting a frame's instances to the GPU.
//!
//! `Queue::write_buffer` makes a new staging buffer on every call. A belt maps the same few again and again, so a
//! steady frame creates no GPU object.

use std::{marker::PhantomData, ops::Range};

use bytemuck::Pod;
use wgpu::util::StagingBelt;

use super::{Gpu, views::Views};
use crate::picture::{Cube, Picture, Quad, Sheet};

/// Enough for every screen of the game, so that only the benchmark ever grows a buffer.
const INITIAL_INSTANCES: usize = 4096;
const BELT_CHUNK_BYTES: u64 = 256 * 1024;

/// The most cubes that one instance buffer can hold on this device.
pub fn max_cubes(gpu: &Gpu) -> u64 {
    // Several drivers report more than a vertex fetch can address.
    gpu.device.limits().max_buffer_size.min(i32::MAX as u64) / size_of::<Cube>() as u64
}

/// Where each kind of cube lies in the one instance buffer.
#[derive(Default)]
pub struct CubeRanges {
    pub world: Range<u32>,
    /// The world's cubes and the interface's.
    pub opaque: Range<u32>,
    pub translucent: Range<u32>,
}

pub struct Uploads {
    belt: StagingBelt,
    pub cubes: InstanceBuffer<Cube>,
    pub cube_ranges: CubeRanges,
    pub sheets: InstanceBuffer<Sheet>,
    pub quads: InstanceBuffer<Quad>,
}

impl Uploads {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            belt: StagingBelt::new(device.clone(), BELT_CHUNK_BYTES),
            cubes: InstanceBuffer::new(device, "cubes", INITIAL_INSTANCES),
            cube_ranges: CubeRanges::default(),
            sheets: InstanceBuffer::new(device, "sheets", INITIAL_INSTANCES),
            quads: InstanceBuffer::new(device, "quads", INITIAL_INSTANCES),
        }
    }

    pub fn write(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        view_buffer: &wgpu::Buffer,
        views: &Views,
        picture: &Picture,
        keep_cubes: bool,
    ) {
        let mut staging = Staging { device, belt: &mut self.belt, encoder };
        staging.copy(view_buffer, &[views]);
        staging.fill(&mut self.sheets, &[&picture.backdrop, &picture.sheets]);
        staging.fill(&mut self.quads, &[&picture.quads]);
        if !keep_cubes {
            staging.fill(&mut self.cubes, &[&picture.cubes, &picture.interface_cubes, &picture.translucent_cubes]);
            let world = picture.cubes.len() as u32;
            let opaque = world + picture.interface_cubes.len() as u32;
            let translucent = opaque..opaque + picture.translucent_cubes.len() as u32;
            self.cube_ranges = CubeRanges { world: 0..world, opaque: 0..opaque, translucent };
        }
        self.belt.finish_and_recall_on_submit(encoder);
    }
}

pub struct InstanceBuffer<T> {
    buffer: wgpu::Buffer,
    label: &'static str,
    instance: PhantomData<T>,
}

impl<T> InstanceBuffer<T> {
    fn new(device: &wgpu::Device, label: &'static str, capacity: usize) -> Self {
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: (capacity * size_of::<T>()) as u64,
            usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self { buffer, label, instance: PhantomData }
    }

    pub fn slice(&self, instances: Range<u32>) -> wgpu::BufferSlice<'_> {
        let stride = size_of::<T>() as u64;
        self.buffer.slice(u64::from(instances.start) * stride..u64::from(instances.end) * stride)
    }
}

struct Staging<'a> {
    device: &'a wgpu::Device,
    belt: &'a mut StagingBelt,
    encoder: &'a mut wgpu::CommandEncoder,
}

impl Staging<'_> {
    fn fill<T: Pod>(&mut self, target: &mut InstanceBuffer<T>, parts: &[&[T]]) {
        let count: usize = parts.iter().map(|part| part.len()).sum();
        if (count * size_of::<T>()) as u64 > target.buffer.size() {
            *target = InstanceBuffer::new(self.device, target.label, count);
        }
        self.copy(&target.buffer, parts);
    }

    /// Writes the parts one after another from the start of `target`.
    fn copy<T: Pod>(&mut self, target: &wgpu::Buffer, parts: &[&[T]]) {
        let Some(size) = wgpu::BufferSize::new(parts.iter().map(|part| size_of_val(*part) as u64).sum()) else {
            return;
        };
        let mut mapped = self.belt.write_buffer(self.encoder, target, 0, size);
        let mut offset = 0;
        for part in parts {
            let bytes = bytemuck::cast_slice(part);
            mapped.slice(offset..offset + bytes.len()).copy_from_slice(bytes);
            offset += bytes.len();
        }
    }
}
