//! The buffers with which a compute shader draws a crowd of tiny cubes. `specks.wgsl` does the work.

use std::sync::{Arc, Weak};

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};
use wgpu::{BufferUsages, util::DeviceExt};

use super::{
    layouts::{Group, Layouts},
    resources::buffer,
    tier::{Route, Tier},
};
use crate::picture::{Cube, Picture};

/// For fewer, going over the whole image costs more than it saves.
const FEWEST_CUBES: usize = 32_768;
const WORKGROUP_CUBES: u32 = 128;
/// `PLAIN_LIGHT` in `lib/common.wgsl`.
const PLAIN_LIGHT: Vec3 = Vec3::new(0.4, 0.7, 0.6);
/// Six vertices, and no instances yet.
pub const EMPTY_DRAW: [u32; 4] = [6, 0, 0, 0];

/// `Job` in `specks.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Job {
    world_from_list: Mat4,
    to_light: Vec3,
    cubes: u32,
}

impl Job {
    /// What a picture has to draw this way: the scenery's swarm, or the cubes of a plain picture if they are many.
    pub fn of(picture: &Picture, tier: Tier, size: [u32; 2]) -> Option<Self> {
        let scenery = &picture.scenery;
        let (world_from_list, to_light, cubes) = match (tier.route, &scenery.swarm) {
            (Route::Plain, _) if picture.cubes.len() >= FEWEST_CUBES && picture.interface_cubes.is_empty() => {
                (Mat4::IDENTITY, PLAIN_LIGHT, picture.cubes.len())
            }
            (Route::Float, Some(swarm)) if scenery.camera.is_some() => {
                (swarm.world_from_swarm.into(), scenery.look.lighting.key.direction, swarm.cubes.len())
            }
            _ => return None,
        };
        let most_bytes = wgpu::Limits::downlevel_defaults().max_storage_buffer_binding_size as usize;
        let fits = (1..=most_bytes).contains(&(cubes * size_of::<Cube>())) && image_bytes(size) <= most_bytes;
        (tier.culls && fits).then(|| Self {
            world_from_list,
            to_light: to_light.normalize_or(Vec3::Y),
            cubes: cubes as u32,
        })
    }

    pub fn workgroups(self) -> u32 {
        self.cubes.div_ceil(WORKGROUP_CUBES)
    }

    fn list_bytes(self) -> usize {
        self.cubes as usize * size_of::<Cube>()
    }
}

fn image_bytes([width, height]: [u32; 2]) -> usize {
    2 * 4 * width as usize * height as usize
}

/// Where a job's cubes come from.
#[derive(Clone, Copy)]
pub enum List<'a> {
    Swarm(&'a Arc<[Cube]>),
    /// The start of the buffer that every frame fills.
    Instances(&'a wgpu::Buffer),
}

pub struct Specks {
    swarm: Option<Weak<[Cube]>>,
    list: wgpu::Buffer,
    pub job: wgpu::Buffer,
    pub large_cubes: wgpu::Buffer,
    pub large_draw: wgpu::Buffer,
    image: wgpu::Buffer,
    pub rasterising: wgpu::BindGroup,
    pub showing: wgpu::BindGroup,
}

impl Specks {
    pub fn is_for(&self, job: Job, list: List, size: [u32; 2]) -> bool {
        let is_same_list = match list {
            List::Swarm(cubes) => self.swarm.as_ref().is_some_and(|own| std::ptr::eq(own.as_ptr(), Arc::as_ptr(cubes))),
            List::Instances(buffer) => self.list == *buffer,
        };
        is_same_list
            && (self.large_cubes.size(), self.image.size()) == (job.list_bytes() as u64, image_bytes(size) as u64)
    }

    pub fn new(device: &wgpu::Device, layouts: &Layouts, job: Job, list: List, size: [u32; 2]) -> Self {
        let (swarm, list) = match list {
            List::Swarm(cubes) => {
                let (contents, usage) = (bytemuck::cast_slice(cubes), BufferUsages::STORAGE);
                let descriptor = wgpu::util::BufferInitDescriptor { label: Some("swarm"), contents, usage };
                (Some(Arc::downgrade(cubes)), device.create_buffer_init(&descriptor))
            }
            List::Instances(buffer) => (None, buffer.clone()),
        };
        let listed =
            wgpu::BufferBinding { buffer: &list, offset: 0, size: wgpu::BufferSize::new(job.list_bytes() as u64) };
        let large_cubes = buffer(device, "large cubes", job.list_bytes(), BufferUsages::STORAGE | BufferUsages::VERTEX);
        let large_draw =
            buffer(device, "large draw", size_of_val(&EMPTY_DRAW), BufferUsages::STORAGE | BufferUsages::INDIRECT);
        let image = buffer(device, "specks", image_bytes(size), BufferUsages::STORAGE);
        let job = buffer(device, "speck job", size_of::<Job>(), BufferUsages::UNIFORM);
        let written = [&large_cubes, &large_draw, &image].map(wgpu::Buffer::as_entire_binding);
        let rasterising = layouts.bind(
            Group::Rasterising,
            [job.as_entire_binding(), wgpu::BindingResource::Buffer(listed)].into_iter().chain(written),
        );
        let showing = layouts.bind(Group::Specks, [image.as_entire_binding()]);
        Self { swarm, list, job, large_cubes, large_draw, image, rasterising, showing }
    }

    /// Paint is read only where there is a depth.
    pub fn clear_depths(&self, encoder: &mut wgpu::CommandEncoder) {
        encoder.clear_buffer(&self.image, 0, Some(self.image.size() / 2));
    }
}
