//! The models that are on the GPU, and the draws that one frame makes of them.

use std::{
    ops::Range,
    sync::{Arc, OnceLock, Weak},
    thread::{self, JoinHandle},
};

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec4};
use wgpu::{BindingResource, TextureFormat, TextureUsages, util::DeviceExt};

use super::{
    Gpu,
    culling::Choice,
    layouts::{Group, Layouts},
    resources::texture_descriptor,
    tier::{Route, Tier},
};
use crate::picture::{Model, Placed, Scenery};

/// `list_texel` in `lib/patches.wgsl` folds lists at the same width.
const ROW_TEXELS: usize = 4096;
/// A smaller model costs less to draw whole than to choose from.
const LARGE_PATCHES: usize = 1024;

/// `Placement` in `model.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Placement {
    rows: [Vec4; 3],
    glow: f32,
    padding: [f32; 3],
}

/// One draw: a run of placements of one model.
pub struct Batch {
    resident: usize,
    /// Among the scenery's still placements followed by its moving ones.
    pub placements: Range<u32>,
    moves: bool,
    /// A model has room for one choice, so only a lone placement can be culled, and only its first.
    is_culled: bool,
}

pub struct GpuModel {
    pub binding: wgpu::BindGroup,
    pub sides: [Range<u32>; 6],
    pub is_large: bool,
    choice: Option<Choice>,
}

struct Resident {
    /// Weak, so that the GPU's copy goes when the last owner lets go.
    model: Weak<Model>,
    uploaded: Arc<OnceLock<GpuModel>>,
    uploading: Option<JoinHandle<()>>,
}

pub struct Models {
    uploader: Uploader,
    uses_threads: bool,
    draws_moving: bool,
    residents: Vec<Resident>,
    batches: Vec<Batch>,
    pub placements: Vec<Placement>,
}

impl Models {
    pub fn new(gpu: &Gpu, layouts: &Layouts, tier: Tier) -> Self {
        let (device, queue) = (gpu.device.clone(), gpu.queue.clone());
        Self {
            uploader: Uploader { device, queue, layouts: layouts.clone(), culls: tier.culls },
            uses_threads: gpu.suits_threads(),
            draws_moving: tier.route != Route::Still,
            residents: Vec::with_capacity(256),
            batches: Vec::with_capacity(1024),
            placements: Vec::with_capacity(2048),
        }
    }

    /// Sorts a frame's placements into batches. A model that was not announced is uploaded here and now.
    pub fn gather(&mut self, scenery: &Scenery) {
        self.residents.retain(|resident| resident.model.strong_count() > 0);
        self.batches.clear();
        self.placements.clear();
        scenery.upcoming.iter().for_each(|model| self.upload_soon(model));
        if scenery.camera.is_none() {
            return;
        }
        let moving = if self.draws_moving { &scenery.moving[..] } else { &[] };
        for (list, moves) in [(&scenery.still[..], false), (moving, true)] {
            for run in list.chunk_by(|a, b| Arc::ptr_eq(&a.model, &b.model)) {
                let (resident, first) = (self.find_or_add(&run[0].model), self.placements.len() as u32);
                let model = self.residents[resident].uploaded.get_or_init(|| self.uploader.upload(&run[0].model));
                let is_taken = || self.batches.iter().any(|batch| batch.resident == resident && batch.is_culled);
                let is_culled = run.len() == 1 && model.choice.is_some() && !is_taken();
                self.placements.extend(run.iter().map(Placement::from));
                self.batches.push(Batch {
                    resident,
                    placements: first..self.placements.len() as u32,
                    moves,
                    is_culled,
                });
            }
        }
    }

    pub fn batches(&self) -> impl Iterator<Item = (&Batch, &GpuModel, Option<&Choice>)> + Clone {
        self.batches.iter().filter_map(|batch| {
            let model = self.residents[batch.resident].uploaded.get()?;
            Some((batch, model, model.choice.as_ref().filter(|_| batch.is_culled)))
        })
    }

    fn find_or_add(&mut self, model: &Arc<Model>) -> usize {
        self.residents.iter().position(|resident| resident.model.as_ptr() == Arc::as_ptr(model)).unwrap_or_else(|| {
            self.residents.push(Resident { model: Arc::downgrade(model), uploaded: Arc::default(), uploading: None });
            self.residents.len() - 1
        })
    }

    fn upload_soon(&mut self, model: &Arc<Model>) {
        let index = self.find_or_add(model);
        let resident = &mut self.residents[index];
        if self.uses_threads && resident.uploading.is_none() && resident.uploaded.get().is_none() {
            let (uploader, model, uploaded) =
                (self.uploader.clone(), Arc::clone(model), Arc::clone(&resident.uploaded));
            let upload = move || _ = uploaded.get_or_init(|| uploader.upload(&model));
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
    pub fn first<'a>(&self, scenery: &'a Scenery) -> &'a Placed {
        let index = self.placements.start as usize;
        if self.moves { &scenery.moving[index - scenery.still.len()] } else { &scenery.still[index] }
    }
}

impl From<&Placed> for Placement {
    fn from(placed: &Placed) -> Self {
        let matrix = Mat4::from(placed.world_from_model);
        Self { rows: [0, 1, 2].map(|row| matrix.row(row)), glow: placed.glow, padding: [0.0; 3] }
    }
}

#[derive(Clone)]
struct Uploader {
    device: wgpu::Device,
    queue: wgpu::Queue,
    layouts: Layouts,
    culls: bool,
}

impl Uploader {
    fn upload(&self, model: &Model) -> GpuModel {
        let patches = self.list("patches", &model.patches, TextureFormat::Rgba32Uint);
        let faces = self.list("faces", &model.faces, TextureFormat::Rg32Uint);
        let materials = self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("materials"),
            contents: bytemuck::cast_slice(&model.materials),
            usage: wgpu::BufferUsages::UNIFORM,
        });
        let [patches, faces] = [&patches, &faces].map(BindingResource::TextureView);
        let is_large = model.patches.len() >= LARGE_PATCHES;
        GpuModel {
            is_large,
            binding: self.layouts.bind(Group::Model, [patches, faces, materials.as_entire_binding()]),
            sides: model.sides.clone(),
            choice: (self.culls && is_large).then(|| Choice::new(&self.device, &self.layouts, model)),
        }
    }

    /// A texture with an item in each texel.
    fn list<T: Pod>(&self, label: &str, items: &[T], format: TextureFormat) -> wgpu::TextureView {
        // Always powers of two, since a software adapter compiles its shaders afresh for a texture that differs in that.
        let size =
            [items.len().min(ROW_TEXELS), items.len().div_ceil(ROW_TEXELS)].map(|side| side.next_power_of_two() as u32);
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let texture = self.device.create_texture(&texture_descriptor(label, size, format, usage));
        let (full_rows, last_row) = items.split_at(items.len() / ROW_TEXELS * ROW_TEXELS);
        for (y, part) in [(0, full_rows), ((items.len() / ROW_TEXELS) as u32, last_row)]
            .into_iter()
            .filter(|(_, part)| !part.is_empty())
        {
            let width = part.len().min(ROW_TEXELS);
            self.queue.write_texture(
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
impl Models {
    pub fn uploaded(&self) -> usize {
        self.residents.iter().filter(|resident| resident.uploaded.get().is_some()).count()
    }

    pub fn is_uploading(&self) -> bool {
        self.residents.iter().flat_map(|resident| &resident.uploading).any(|thread| !thread.is_finished())
    }
}
