//! The buffers with which the GPU chooses what of a model to draw. `cull.wgsl` and `reduce.wgsl` do the work.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};
use wgpu::{BindingResource, BufferUsages, TextureUsages, util::DeviceExt};

use super::{
    layouts::{Group, Layouts},
    resources::{buffer, texture},
    targets::DEPTH_FORMAT,
};
use crate::picture::{Camera, Model, Placed};

// As in `lib/pyramid.wgsl` and `cull.wgsl`.
const CELL_PX: u32 = 8;
const LEVELS: usize = 8;
const DRAW_BYTES: u64 = 32;
const SHELF_BYTES: u64 = 32 * 4;
const CHOICE_BYTES: usize = 12;

pub struct Pyramid {
    /// What the last frame chose, as this frame's camera sees it.
    pub occluders: wgpu::TextureView,
    pub cells: wgpu::Buffer,
    pub reduction: wgpu::BindGroup,
    pub binding: wgpu::BindGroup,
    pub workgroups: [u32; 2],
}

impl Pyramid {
    pub fn new(device: &wgpu::Device, layouts: &Layouts, size: [u32; 2]) -> Self {
        let occluders = texture(device, "occluders", size, DEPTH_FORMAT, TextureUsages::TEXTURE_BINDING, 1);
        let [columns, rows] = size.map(|side| side.div_ceil(CELL_PX));
        let cells = buffer(device, "depth pyramid", (columns * rows) as usize * LEVELS * 4, BufferUsages::STORAGE);
        Self {
            reduction: layouts
                .bind(Group::Reduction, [BindingResource::TextureView(&occluders), cells.as_entire_binding()]),
            binding: layouts.bind(Group::Pyramid, [cells.as_entire_binding()]),
            workgroups: [columns, rows].map(|cells| cells.div_ceil(8)),
            occluders,
            cells,
        }
    }
}

/// What was last chosen of one model. Before the first choice it is an empty draw.
pub struct Choice {
    pub placement: wgpu::Buffer,
    /// Begins with the arguments of the indirect draw.
    pub tally: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub binding: wgpu::BindGroup,
    pub workgroups: u32,
}

impl Choice {
    pub fn new(device: &wgpu::Device, layouts: &Layouts, model: &Model) -> Self {
        let placement = buffer(device, "placement", size_of::<CullPlacement>(), BufferUsages::UNIFORM);
        let clusters = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("clusters"),
            contents: bytemuck::cast_slice(&model.clusters),
            usage: BufferUsages::STORAGE,
        });
        let tally_bytes = (DRAW_BYTES + SHELF_BYTES) as usize + CHOICE_BYTES * model.clusters.len();
        let tally = buffer(
            device,
            "tally",
            tally_bytes,
            BufferUsages::STORAGE | BufferUsages::INDIRECT | BufferUsages::COPY_SRC,
        );
        let indices =
            buffer(device, "chosen", model.patches.len() * 6 * 4, BufferUsages::STORAGE | BufferUsages::INDEX);
        let binding =
            layouts.bind(Group::Choice, [&placement, &clusters, &tally, &indices].map(wgpu::Buffer::as_entire_binding));
        Self { placement, tally, indices, binding, workgroups: model.clusters.len().div_ceil(64) as u32 }
    }

    pub fn empty_shelves(&self, encoder: &mut wgpu::CommandEncoder) {
        encoder.clear_buffer(&self.tally, DRAW_BYTES, Some(SHELF_BYTES));
    }
}

/// `Placement` in `cull.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct CullPlacement {
    clip_from_model: Mat4,
    eye: Vec3,
    clusters: u32,
}

impl CullPlacement {
    pub fn new(camera: Camera, placed: &Placed) -> Self {
        Self {
            clip_from_model: camera.clip_from_world * Mat4::from(placed.world_from_model),
            eye: placed.world_from_model.inverse().transform_point3(camera.eye.truncate()),
            clusters: placed.model.clusters.len() as u32,
        }
    }
}
