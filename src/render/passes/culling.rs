//! GPU occlusion culling of large models, in phases from front to back.
//!
//! Each phase is tested against the depth that the nearer ones have left, and becomes an indirect draw. Nothing is kept
//! from the frame before, so a cut costs no more than a still camera, and no patch that shows is ever dropped.

mod candidates;

use std::{
    ops::Range,
    sync::{Arc, Weak},
};

use bytemuck::{Pod, Zeroable};
use candidates::{Candidates, Costs, MAX_PHASES, ModelView, Phasing};
use glam::{Mat4, Vec3};
use wgpu::{BindingResource, BufferUsages, ShaderStages, TextureView, util::DrawIndexedIndirectArgs};

use crate::render::{
    context::{ComputePipeline, Context},
    model_store::{Batch, ModelStore, Visible},
    picture::{Camera, Cluster, Model},
    recorder::{LISTED_QUAD, Recorder},
    resources::{DYNAMIC_UNIFORM, Layout, OFFSET_ALIGNMENT, READ_STORAGE, UNFILTERED_TEXTURE, WRITE_STORAGE, buffer},
    shader::{Shader, shader},
    uniforms::ViewId,
    upload::Upload,
};

const SHADER: Shader = shader!("culling");

// As in the shader.
const CELL_PX: u32 = 16;
const BLOCK_CELLS: u32 = 4;
const TILE_CELLS: u32 = 8;
const WORKGROUP_CLUSTERS: u32 = 32;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct CullJob {
    world_from_model: Mat4,
    eye: Vec3,
    phase: u32,
    first_cluster: u32,
    clusters: u32,
    first_index: u32,
    _padding: u32,
}

pub struct Culling {
    build_pyramid: ComputePipeline,
    cull: ComputePipeline,
    model_layout: Layout,
    /// For building it, and for reading it.
    pyramid_layouts: [Layout; 2],
    pyramid: Pyramid,
    models: Vec<CulledModel>,
    phasing: Phasing,
    /// How many this frame has: at least one.
    pub phases: usize,
}

/// The hierarchical depth buffer.
struct Pyramid {
    squares: wgpu::Buffer,
    building: wgpu::BindGroup,
    reading: wgpu::BindGroup,
    size_px: [u32; 2],
}

struct CulledModel {
    model: Weak<Model>,
    candidates: Candidates,
    /// One for each phase, at an offset of its own.
    jobs: wgpu::Buffer,
    clusters: wgpu::Buffer,
    visible: Visible,
    binding: wgpu::BindGroup,
    /// Its place in the store, in a frame that culls it.
    batch: Option<usize>,
    eye: Vec3,
    workgroups: [u32; MAX_PHASES],
}

impl Culling {
    /// The phases are to be drawn into `depth`, with [`ViewId::Scenery`].
    pub fn new(cx: &Context, store: &ModelStore, depth: &TextureView) -> Self {
        let layout = |label, bindings: &[wgpu::BindingType]| {
            let bindings = Vec::from_iter(bindings.iter().map(|&binding| (ShaderStages::COMPUTE, binding)));
            Layout::new(cx.device(), label, &bindings)
        };
        let model_layout = layout("culled model", &[DYNAMIC_UNIFORM, READ_STORAGE, WRITE_STORAGE, WRITE_STORAGE]);
        let pyramid_layouts =
            [WRITE_STORAGE, READ_STORAGE].map(|access| layout("pyramid", &[UNFILTERED_TEXTURE, access]));
        Self {
            build_pyramid: cx.compute_pipeline(SHADER, "build_pyramid", [None, None, Some(&pyramid_layouts[0])]),
            cull: cx.compute_pipeline(SHADER, "cull", [store.layout(), &model_layout, &pyramid_layouts[1]].map(Some)),
            pyramid: Pyramid::new(cx.device(), &pyramid_layouts, depth),
            model_layout,
            pyramid_layouts,
            models: Vec::new(),
            phasing: if cx.gpu.quirks.sets_up_slowly { Phasing::FINE } else { Phasing::USUAL },
            phases: 1,
        }
    }

    pub fn set_depth(&mut self, cx: &Context, depth: &TextureView) {
        self.pyramid = Pyramid::new(cx.device(), &self.pyramid_layouts, depth);
    }

    /// Picks the batches to cull, plans the phases, and tells each batch where its visible patches will be.
    pub fn prepare(&mut self, upload: &mut Upload, store: &mut ModelStore, camera: Option<Camera>) {
        self.models.retain(|culled| culled.model.strong_count() > 0);
        self.models.iter_mut().for_each(|culled| culled.batch = None);
        let mut costs = Costs::NONE;
        for (index, batch) in store.batches.iter().enumerate() {
            let (Some(camera), true) = (camera, batch.is_lone_and_large()) else { continue };
            let view = ModelView::new(camera, batch.first.world_from_model, self.pyramid.size_px);
            let culled = self.find_or_add(upload.device, &batch.first.model);
            // A model has room for one result, so a second placement of it is drawn whole.
            if culled.batch.is_none() {
                (culled.batch, culled.eye) = (Some(index), view.eye);
                culled.candidates.gather(&batch.first.model, &view, &mut costs);
            }
        }
        let phases = costs.phases(self.phasing, self.pyramid.size_px);
        self.phases = phases.len();
        for culled in &mut self.models {
            if let Some(batch) = culled.batch {
                culled.upload(upload, &mut store.batches[batch], &phases);
            }
        }
    }

    fn find_or_add(&mut self, device: &wgpu::Device, model: &Arc<Model>) -> &mut CulledModel {
        let known = self.models.iter().position(|culled| culled.model.as_ptr() == Arc::as_ptr(model));
        let index = known.unwrap_or_else(|| {
            self.models.push(CulledModel::new(device, &self.model_layout, model));
            self.models.len() - 1
        });
        &mut self.models[index]
    }

    /// Lists one phase's patches. Those of the phases before it must have been drawn.
    pub fn record(&self, recorder: &mut Recorder, store: &ModelStore, phase: usize) {
        let in_phase = || self.models.iter().filter(|culled| culled.workgroups[phase] > 0);
        let models = || in_phase().filter_map(|culled| Some((culled, &store.batches[culled.batch?])));
        if models().next().is_none() {
            return;
        }
        if phase == 0 {
            recorder.encoder.clear_buffer(&self.pyramid.squares, 0, None);
        }
        let mut pass = recorder.compute("culling", ViewId::Scenery);
        if phase > 0 {
            let [columns, rows] = tiles(self.pyramid.size_px);
            pass.set_pipeline(&self.build_pyramid);
            pass.set_bind_group(3, &self.pyramid.building, &[]);
            pass.dispatch_workgroups(columns, rows, 1);
        }
        pass.set_pipeline(&self.cull);
        pass.set_bind_group(3, &self.pyramid.reading, &[]);
        for (culled, batch) in models() {
            pass.set_bind_group(1, &batch.binding, &[]);
            pass.set_bind_group(2, &culled.binding, &[(phase * OFFSET_ALIGNMENT) as u32]);
            pass.dispatch_workgroups(culled.workgroups[phase], 1, 1);
        }
    }
}

fn tiles(size_px: [u32; 2]) -> [u32; 2] {
    size_px.map(|side| side.div_ceil(TILE_CELLS * CELL_PX))
}

impl Pyramid {
    fn new(device: &wgpu::Device, layouts: &[Layout; 2], depth: &TextureView) -> Self {
        let size_px = [depth.texture().width(), depth.texture().height()];
        let [columns, rows] = tiles(size_px).map(|tiles| tiles * TILE_CELLS);
        let bytes = (columns * (rows + rows / BLOCK_CELLS)) as usize * size_of::<f32>();
        let squares = buffer(device, "depth pyramid", bytes, BufferUsages::STORAGE);
        let bind = |layout: &Layout| layout.bind([BindingResource::TextureView(depth), squares.as_entire_binding()]);
        let [building, reading] = layouts.each_ref().map(bind);
        Self { squares, building, reading, size_px }
    }
}

impl CulledModel {
    fn new(device: &wgpu::Device, layout: &Layout, model: &Arc<Model>) -> Self {
        let storage = |label, bytes, usage| buffer(device, label, bytes, BufferUsages::STORAGE | usage);
        let jobs = buffer(device, "cull jobs", MAX_PHASES * OFFSET_ALIGNMENT, BufferUsages::UNIFORM);
        let clusters = storage("candidates", model.clusters.len() * size_of::<Cluster>(), BufferUsages::empty());
        let draw_bytes = MAX_PHASES * size_of::<DrawIndexedIndirectArgs>();
        let draws = storage("phases", draw_bytes, BufferUsages::INDIRECT);
        let index_bytes = model.patches.len() * LISTED_QUAD as usize * size_of::<u32>();
        let indices = storage("visible", index_bytes, BufferUsages::INDEX);
        let size = wgpu::BufferSize::new(size_of::<CullJob>() as u64);
        let job = BindingResource::Buffer(wgpu::BufferBinding { buffer: &jobs, offset: 0, size });
        let lists = [&clusters, &draws, &indices].map(wgpu::Buffer::as_entire_binding);
        Self {
            model: Arc::downgrade(model),
            candidates: Candidates::with_room_for(model),
            binding: layout.bind([job].into_iter().chain(lists)),
            jobs,
            clusters,
            visible: Visible { indices, draws, phases: 0 },
            batch: None,
            eye: Vec3::ZERO,
            workgroups: [0; MAX_PHASES],
        }
    }

    /// Each phase gets room in the index buffer for all of its candidates, and an empty draw that starts there.
    fn upload(&mut self, upload: &mut Upload, batch: &mut Batch, phases: &[Range<usize>]) {
        let mut jobs = [[0; OFFSET_ALIGNMENT]; MAX_PHASES];
        let mut draws = [DrawIndexedIndirectArgs::default(); MAX_PHASES];
        self.visible.phases = 0;
        for (phase, bins) in phases.iter().enumerate() {
            let [clusters, patches] = self.candidates.within(bins);
            let job = CullJob {
                world_from_model: batch.first.world_from_model.into(),
                eye: self.eye,
                phase: phase as u32,
                first_cluster: clusters.start,
                clusters: clusters.len() as u32,
                first_index: patches.start * LISTED_QUAD,
                _padding: 0,
            };
            jobs[phase][..size_of::<CullJob>()].copy_from_slice(bytemuck::bytes_of(&job));
            (draws[phase].instance_count, draws[phase].first_index) = (1, job.first_index);
            self.workgroups[phase] = job.clusters.div_ceil(WORKGROUP_CLUSTERS);
            self.visible.phases |= u32::from(job.clusters > 0) << phase;
        }
        if self.visible.phases != 0 {
            upload.bytes(&self.jobs, jobs[..phases.len()].as_flattened());
            upload.bytes(&self.visible.draws, bytemuck::cast_slice(&draws));
            upload.bytes(&self.clusters, bytemuck::cast_slice(&self.candidates.clusters));
        }
        batch.visible = Some(self.visible.clone());
    }
}

#[cfg(test)]
#[test]
fn a_job_is_laid_out_as_the_shader_expects() {
    use crate::render::tests::assert_layout;
    assert_layout!(CullJob as "CullJob" in "culling": world_from_model eye phase first_cluster clusters first_index);
}
