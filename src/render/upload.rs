//! Getting a frame's uniforms and instances to the GPU.
//!
//! `Queue::write_buffer` makes a new staging buffer on every call. A belt maps the same few again and again, so a
//! steady frame creates no GPU object.

use std::{marker::PhantomData, ops::Range};

use bytemuck::Pod;
use wgpu::util::StagingBelt;

use super::{
    Gpu,
    culling::CullPlacement,
    layouts::Layouts,
    models::{Models, Placement},
    resources::buffer,
    specks::{EMPTY_DRAW, Job, List, Specks},
    tier::{Route, Tier},
    uniforms::Uniforms,
};
use crate::picture::{Cube, Emitter, Mood, Picture, Quad, Sheet};

/// Enough for every screen of the game, so that only the benchmark ever grows a buffer.
const INITIAL_CUBES: usize = 8192;
const INITIAL_INSTANCES: usize = 4096;
const BELT_CHUNK_BYTES: u64 = 512 * 1024;

/// The most cubes that one instance buffer can hold on this device.
pub fn max_cubes(gpu: &Gpu) -> u64 {
    // Several drivers report more than a vertex fetch can address.
    gpu.device.limits().max_buffer_size.min(i32::MAX as u64) / size_of::<Cube>() as u64
}

/// Where each kind of cube lies in the one instance buffer.
#[derive(Default)]
pub struct CubeRanges {
    /// Those of play that cast shadows.
    pub world: Range<u32>,
    /// Those and the interface's.
    pub opaque: Range<u32>,
    pub translucent: Range<u32>,
    pub scenery: Range<u32>,
}

impl CubeRanges {
    fn of(picture: &Picture) -> Self {
        let world = picture.cubes.len() as u32;
        let opaque = world + picture.interface_cubes.len() as u32;
        let play = opaque + picture.translucent_cubes.len() as u32;
        let scenery = play..play + picture.scenery.cubes.len() as u32;
        Self { world: 0..world, opaque: 0..opaque, translucent: opaque..play, scenery }
    }
}

/// All that decides what a frame uploads.
pub struct FrameData<'a> {
    pub picture: &'a Picture,
    pub mood: Mood,
    pub models: &'a Models,
    pub layouts: &'a Layouts,
    pub uniform_buffer: &'a wgpu::Buffer,
    pub tier: Tier,
    pub size: [u32; 2],
    pub range: super::Range,
    pub keep_cubes: bool,
}

pub struct Uploads {
    belt: StagingBelt,
    pub cubes: InstanceBuffer<Cube>,
    pub cube_ranges: CubeRanges,
    pub sheets: InstanceBuffer<Sheet>,
    pub quads: InstanceBuffer<Quad>,
    pub placements: InstanceBuffer<Placement>,
    pub emitters: InstanceBuffer<Emitter>,
    job: Option<Job>,
    specks: Option<Specks>,
}

impl Uploads {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            belt: StagingBelt::new(device.clone(), BELT_CHUNK_BYTES),
            cubes: InstanceBuffer::new(device, "cubes", INITIAL_CUBES),
            cube_ranges: CubeRanges::default(),
            sheets: InstanceBuffer::new(device, "sheets", INITIAL_INSTANCES),
            quads: InstanceBuffer::new(device, "quads", INITIAL_INSTANCES),
            placements: InstanceBuffer::new(device, "placements", INITIAL_INSTANCES),
            emitters: InstanceBuffer::new(device, "emitters", INITIAL_INSTANCES),
            job: None,
            specks: None,
        }
    }

    /// The specks' job and buffers, in a frame that has any.
    pub fn specks(&self) -> Option<(Job, &Specks)> {
        self.job.zip(self.specks.as_ref())
    }

    pub fn write(&mut self, device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder, frame: FrameData) {
        let FrameData { picture, mood, models, layouts, tier, size, range, keep_cubes, uniform_buffer } = frame;
        let Picture { scenery, cubes, interface_cubes, translucent_cubes, .. } = picture;
        let mut staging = Staging { device, belt: &mut self.belt, encoder };
        staging.copy(uniform_buffer, &[&[Uniforms::of(picture, &mood, tier, size, range)]]);
        staging.fill(&mut self.sheets, &[&picture.backdrop, &picture.sheets]);
        staging.fill(&mut self.quads, &[&picture.quads]);
        staging.fill(&mut self.placements, &[&models.placements]);
        staging.fill(&mut self.emitters, &[&scenery.emitters]);
        if !keep_cubes {
            staging.fill(&mut self.cubes, &[cubes, interface_cubes, translucent_cubes, &scenery.cubes]);
            self.cube_ranges = CubeRanges::of(picture);
        }
        for (batch, _, choice) in models.batches() {
            if let Some((choice, camera)) = choice.zip(scenery.camera) {
                staging.copy(&choice.placement, &[&[CullPlacement::new(camera, batch.first(scenery))]]);
            }
        }
        self.job = Job::of(picture, tier, size);
        if let Some(job) = self.job {
            let swarm = scenery.swarm.as_ref().filter(|_| tier.route == Route::Float);
            let list = swarm.map_or(List::Instances(&self.cubes.buffer), |swarm| List::Swarm(&swarm.cubes));
            self.specks.take_if(|specks| !specks.is_for(job, list, size));
            let specks = self.specks.get_or_insert_with(|| Specks::new(device, layouts, job, list, size));
            staging.copy(&specks.job, &[&[job]]);
            staging.copy(&specks.large_draw, &[&EMPTY_DRAW]);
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
        let mut usage = wgpu::BufferUsages::VERTEX;
        // A compute shader may read the cubes too.
        usage.set(wgpu::BufferUsages::STORAGE, device.limits().max_storage_buffers_per_shader_stage > 0);
        let buffer = buffer(device, label, capacity * size_of::<T>(), usage);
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
