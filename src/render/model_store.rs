//! The models that are on the GPU, and the batches in which a frame draws them. `lib/patches.wgsl` reads them.

use std::{
    ops::Range,
    sync::{Arc, OnceLock, Weak},
    thread::{self, JoinHandle},
};

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};
use wgpu::{BindingResource, ShaderStages, TextureFormat, TextureUsages};

use super::{
    Gpu,
    context::{Context, RenderDescriptor, RenderPipeline},
    recorder::{LISTED_QUAD, Pass},
    resources::{Layout, UNIFORM, WORD_TEXTURE, filled_buffer, texture_descriptor},
    shader::Shader,
    targets::Target,
    upload::{InstanceBuffer, Upload},
};
use crate::render::picture::{Model, Placed, Scenery};

/// Lists are folded into rows of this many texels, as `list_texel` in the shader expects.
const ROW_TEXELS: usize = 4096;
/// A model with fewer patches costs less to draw whole than to cull.
const LARGE_PATCHES: usize = 1024;

const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
    0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Float32x4,
];

/// One instance of a model.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Placement {
    rows: [Vec4; 3],
    glow: f32,
    padding: [f32; 3],
    /// Its rows in the frame before.
    previous_rows: [Vec4; 3],
}

/// One draw: a run of placements of one model.
pub struct Batch {
    pub first: Placed,
    pub placements: Range<u32>,
    pub is_moving: bool,
    pub binding: wgpu::BindGroup,
    /// Set by culling, if that looks after this batch.
    pub visible: Option<Visible>,
}

/// The patches that survived culling, as an indexed, indirect draw for each of its phases.
#[derive(Clone)]
pub struct Visible {
    pub indices: wgpu::Buffer,
    pub draws: wgpu::Buffer,
    /// A bit for each phase in which the model has anything in view.
    pub phases: u32,
}

/// Which of each model's patches to draw.
#[derive(Clone, Copy)]
pub enum Patches {
    All,
    /// Those that survived culling, and all of a model that is not culled.
    Visible,
    /// Those of one phase of culling. The first has the models that are not culled.
    Phase(usize),
    /// At least those that face this way.
    Facing(Vec3),
    Part(Part),
}

/// One of `count` equal shares of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    pub index: u32,
    pub count: u32,
}

impl Part {
    pub fn of(self, whole: u32) -> Range<u32> {
        let at = |index: u32| (u64::from(whole) * u64::from(index) / u64::from(self.count)) as u32;
        at(self.index)..at(self.index + 1)
    }
}

struct Resident {
    /// Weak, so that the GPU's copy goes when the last owner lets go.
    model: Weak<Model>,
    binding: Arc<OnceLock<wgpu::BindGroup>>,
    uploading: Option<JoinHandle<()>>,
}

pub struct ModelStore {
    uploader: Uploader,
    draws_moving: bool,
    residents: Vec<Resident>,
    pub batches: Vec<Batch>,
    placements: Vec<Placement>,
    instances: InstanceBuffer<Placement>,
    /// The address of each placement's model and its rows, in the frame before.
    previous: Vec<(usize, [Vec4; 3])>,
}

impl ModelStore {
    pub fn new(cx: &Context) -> Self {
        let (any, colouring) = (cx.tier.any_stage(), cx.tier.any_stage() - ShaderStages::VERTEX);
        let bindings = [(any, WORD_TEXTURE), (colouring, WORD_TEXTURE), (colouring, UNIFORM)];
        Self {
            uploader: Uploader { gpu: cx.gpu.clone(), layout: Layout::new(cx.device(), "model", &bindings) },
            draws_moving: !cx.tier.caches_background,
            residents: Vec::with_capacity(256),
            batches: Vec::with_capacity(1024),
            placements: Vec::with_capacity(2048),
            instances: InstanceBuffer::new(cx.device(), "placements"),
            previous: Vec::with_capacity(2048),
        }
    }

    /// Of a model's patches, faces and materials.
    pub fn layout(&self) -> &Layout {
        &self.uploader.layout
    }

    pub fn placement_buffer(&self) -> &wgpu::Buffer {
        &self.instances.buffer
    }

    /// Of all that this frame places.
    pub fn patch_count(&self) -> u64 {
        self.batches.iter().map(|batch| (batch.placements.len() * batch.first.model.patches.len()) as u64).sum()
    }

    /// For a pipeline that [`Self::draw`] can use.
    pub fn descriptor(
        &self,
        shader: Shader,
        vertex: &'static str,
        fragment: &'static str,
        target: Target,
    ) -> RenderDescriptor<'_> {
        RenderDescriptor {
            groups: [Some(self.layout()), None, None],
            instance: Some((size_of::<Placement>(), ATTRIBUTES)),
            topology: wgpu::PrimitiveTopology::TriangleList,
            cull_mode: Some(wgpu::Face::Back),
            ..RenderDescriptor::new(shader, vertex, fragment, target)
        }
    }

    /// Sorts a frame's placements into batches. A model that was not announced is uploaded here and now.
    pub fn prepare(&mut self, upload: &mut Upload, scenery: &Scenery) {
        self.batches.clear();
        self.placements.clear();
        self.residents.retain(|resident| resident.model.strong_count() > 0);
        scenery.upcoming.iter().for_each(|model| self.upload_soon(model));
        if scenery.camera.is_none() {
            return;
        }
        let moving = if self.draws_moving { &scenery.moving[..] } else { &[] };
        for (list, is_moving) in [(&scenery.still[..], false), (moving, true)] {
            for run in list.chunk_by(|a, b| Arc::ptr_eq(&a.model, &b.model)) {
                let first = run[0].clone();
                let binding = self.upload_now(&first.model).clone();
                let start = self.placements.len() as u32;
                for placed in run {
                    self.placements.push(Placement::new(placed, self.previous.get(self.placements.len())));
                }
                let placements = start..start + run.len() as u32;
                self.batches.push(Batch { first, placements, is_moving, binding, visible: None });
            }
        }
        self.previous.clear();
        let models = scenery.still.iter().chain(moving).map(|placed| Arc::as_ptr(&placed.model).addr());
        self.previous.extend(models.zip(self.placements.iter().map(|placement| placement.rows)));
        upload.instances(&mut self.instances, &[&self.placements]);
    }

    pub fn draw(&self, pass: &mut Pass, pipeline: &RenderPipeline, patches: Patches) {
        for batch in &self.batches {
            let model = &batch.first.model;
            let draw = |pass: &mut Pass, patches: Range<u32>| {
                let vertices = patches.start * LISTED_QUAD..patches.end * LISTED_QUAD;
                pass.draw_instances(pipeline, vertices, &self.instances, batch.placements.clone());
            };
            let draw_phases = |pass: &mut Pass, visible: &Visible, wanted: u32| {
                for phase in (0..u32::BITS).filter(|phase| (visible.phases & wanted) >> phase & 1 == 1) {
                    let placement = self.instances.slice(batch.placements.clone());
                    let offset = u64::from(phase) * size_of::<wgpu::util::DrawIndexedIndirectArgs>() as u64;
                    pass.draw_indirect(pipeline, placement, Some(&visible.indices), visible.draws.slice(offset..));
                }
            };
            pass.bind(1, &batch.binding);
            match (patches, &batch.visible) {
                (Patches::Visible, Some(visible)) => draw_phases(pass, visible, u32::MAX),
                (Patches::Phase(phase), Some(visible)) => draw_phases(pass, visible, 1 << phase),
                (Patches::Phase(1..), None) => {}
                (Patches::Facing(way), _) if batch.is_lone_and_large() => {
                    let way = batch.first.world_from_model.matrix3.transpose() * way;
                    (0..3).for_each(|axis| draw(pass, model.sides[2 * axis + usize::from(way[axis] > 0.0)].clone()));
                }
                (Patches::Part(part), _) => draw(pass, part.of(model.patches.len() as u32)),
                _ => draw(pass, 0..model.patches.len() as u32),
            }
        }
    }

    fn find_or_add(&mut self, model: &Arc<Model>) -> usize {
        self.residents.iter().position(|resident| resident.model.as_ptr() == Arc::as_ptr(model)).unwrap_or_else(|| {
            self.residents.push(Resident { model: Arc::downgrade(model), binding: Arc::default(), uploading: None });
            self.residents.len() - 1
        })
    }

    pub fn upload_now(&mut self, model: &Arc<Model>) -> &wgpu::BindGroup {
        let index = self.find_or_add(model);
        self.residents[index].binding.get_or_init(|| self.uploader.upload(model))
    }

    fn upload_soon(&mut self, model: &Arc<Model>) {
        let index = self.find_or_add(model);
        let resident = &mut self.residents[index];
        let is_due = resident.uploading.is_none() && resident.binding.get().is_none();
        if is_due && !self.uploader.gpu.quirks.is_single_threaded {
            let (uploader, model, binding) = (self.uploader.clone(), Arc::clone(model), Arc::clone(&resident.binding));
            let upload = move || _ = binding.get_or_init(|| uploader.upload(&model));
            resident.uploading = thread::Builder::new().name("upload".into()).spawn(upload).ok();
        }
    }
}

/// No thread may still be inside the driver when the process ends.
impl Drop for Resident {
    fn drop(&mut self) {
        self.uploading.take().map(JoinHandle::join);
    }
}

impl Batch {
    /// Whether choosing among its patches is both possible and worth it.
    pub fn is_lone_and_large(&self) -> bool {
        self.placements.len() == 1 && self.first.model.patches.len() >= LARGE_PATCHES
    }
}

impl Placement {
    /// It is taken to be the one that had its place in the list in the frame before, if that was of the same model.
    fn new(placed: &Placed, previous: Option<&(usize, [Vec4; 3])>) -> Self {
        let matrix = Mat4::from(placed.world_from_model);
        let rows = [0, 1, 2].map(|row| matrix.row(row));
        let previous_rows = match previous {
            Some(&(model, rows)) if model == Arc::as_ptr(&placed.model).addr() => rows,
            _ => rows,
        };
        Self { rows, glow: placed.glow, padding: [0.0; 3], previous_rows }
    }
}

#[derive(Clone)]
struct Uploader {
    gpu: Gpu,
    layout: Layout,
}

impl Uploader {
    fn upload(&self, model: &Model) -> wgpu::BindGroup {
        let patches = self.list("patches", &model.patches, TextureFormat::Rgba32Uint);
        let faces = self.list("faces", &model.faces, TextureFormat::Rg32Uint);
        let materials = bytemuck::cast_slice(&model.materials);
        let materials = filled_buffer(&self.gpu, "materials", materials, wgpu::BufferUsages::UNIFORM);
        let [patches, faces] = [&patches, &faces].map(BindingResource::TextureView);
        self.layout.bind([patches, faces, materials.as_entire_binding()])
    }

    /// A texture with an item in each texel.
    fn list<T: Pod>(&self, label: &str, items: &[T], format: TextureFormat) -> wgpu::TextureView {
        let mut size = [items.len().min(ROW_TEXELS), items.len().div_ceil(ROW_TEXELS)].map(|side| side.max(1) as u32);
        if self.gpu.quirks.compiles_on_draw {
            size = size.map(u32::next_power_of_two);
        }
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let texture = self.gpu.device.create_texture(&texture_descriptor(label, size, format, usage));
        let (full_rows, last_row) = items.split_at(items.len() / ROW_TEXELS * ROW_TEXELS);
        for (y, part) in [(0, full_rows), ((items.len() / ROW_TEXELS) as u32, last_row)]
            .into_iter()
            .filter(|(_, part)| !part.is_empty())
        {
            let width = part.len().min(ROW_TEXELS);
            self.gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x: 0, y, z: 0 }, ..texture.as_image_copy() },
                bytemuck::cast_slice(part),
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some((width * size_of::<T>()) as u32),
                    ..Default::default()
                },
                wgpu::Extent3d { width: width as u32, height: (part.len() / width) as u32, depth_or_array_layers: 1 },
            );
        }
        texture.create_view(&Default::default())
    }
}

#[cfg(test)]
impl ModelStore {
    pub fn uploaded(&self) -> usize {
        self.residents.iter().filter(|resident| resident.binding.get().is_some()).count()
    }

    pub fn is_uploading(&self) -> bool {
        self.residents.iter().flat_map(|resident| &resident.uploading).any(|thread| !thread.is_finished())
    }
}
