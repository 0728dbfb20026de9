//! GPU occlusion culling of large models, which leaves an index buffer and an indirect draw for each.
//!
//! The occluders are the patches that were visible in the last frame, drawn with this frame's camera. They are real
//! surfaces where they really are, so the camera may have moved by any amount.

use std::sync::{Arc, Weak};

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3};
use wgpu::{BindingResource, BufferUsages, ShaderStages, TextureUsages};

use crate::render::{
    Gpu,
    context::{ComputePipeline, Context, RenderPipeline},
    model_store::{ModelStore, Patches, Visible},
    picture::{Camera, Model},
    recorder::{Attachments, LISTED_QUAD, Recorder},
    resources::{self, Layout, READ_STORAGE, UNFILTERED_TEXTURE, UNIFORM, WRITE_STORAGE},
    shader::{Shader, shader},
    targets::{DEPTH_FORMAT, Target},
    uniforms::ViewId,
    upload::Upload,
};

const SHADER: Shader = shader!("culling");

// As in the shader.
const CELL_PX: u32 = 8;
const LEVELS: usize = 8;
const BUCKETS: u64 = 32;
const PYRAMID_WORKGROUP_SIDE: u32 = 8;
const WORKGROUP_CLUSTERS: usize = 64;
// The parts of `Results` there.
const DRAW_BYTES: u64 = 32;
const BUCKETS_BYTES: u64 = 4 * BUCKETS;
const VERDICT_BYTES: usize = 12;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct CullJob {
    clip_from_model: Mat4,
    eye: Vec3,
    clusters: u32,
    size_px: Vec2,
    occludes: f32,
    _padding: f32,
}

/// When culling goes beyond facing and the view, to what other things hide.
#[derive(Clone, Copy)]
pub struct Occlusion {
    /// Of all the models together.
    pub min_patches: u64,
    /// How many times smaller than the picture the occluders are drawn.
    pub divisor: u32,
}

pub struct Culling {
    occluders: RenderPipeline,
    build_pyramid: ComputePipeline,
    cull: ComputePipeline,
    compact: ComputePipeline,
    model_layout: Layout,
    pyramid_layouts: PyramidLayouts,
    pyramid: Pyramid,
    models: Vec<CulledModel>,
    gpu: Gpu,
    occlusion: Occlusion,
    /// Whether this frame has enough patches for that.
    occludes: bool,
}

struct PyramidLayouts {
    building: Layout,
    reading: Layout,
}

/// The hierarchical depth buffer, and the depth that it is built from.
struct Pyramid {
    depth: wgpu::TextureView,
    cells: wgpu::Buffer,
    building: wgpu::BindGroup,
    reading: wgpu::BindGroup,
    workgroups: [u32; 2],
}

/// The buffers for one model. Until it is first culled they hold an empty draw.
struct CulledModel {
    model: Weak<Model>,
    job: wgpu::Buffer,
    visible: Visible,
    binding: wgpu::BindGroup,
    workgroups: u32,
    /// The model's own binding, in a frame that culls it.
    patches: Option<wgpu::BindGroup>,
}

impl Culling {
    pub fn new(cx: &Context, store: &ModelStore, occlusion: Occlusion, size: [u32; 2]) -> Self {
        let compute = |binding| (ShaderStages::COMPUTE, binding);
        let model_layout = Layout::new(
            cx.device(),
            "culled model",
            &[UNIFORM, READ_STORAGE, WRITE_STORAGE, WRITE_STORAGE].map(compute),
        );
        let pyramid_layouts = PyramidLayouts {
            building: Layout::new(cx.device(), "new pyramid", &[UNFILTERED_TEXTURE, WRITE_STORAGE].map(compute)),
            reading: Layout::new(cx.device(), "pyramid", &[compute(READ_STORAGE)]),
        };
        let groups = [store.layout(), &model_layout, &pyramid_layouts.reading].map(Some);
        Self {
            occluders: cx.render_pipeline("occluders", store.descriptor(SHADER, "vs_occluder", "", Target::DEPTH_ONLY)),
            build_pyramid: cx.compute_pipeline(SHADER, "build_pyramid", [Some(&pyramid_layouts.building), None, None]),
            cull: cx.compute_pipeline(SHADER, "cull", groups),
            compact: cx.compute_pipeline(SHADER, "compact", groups),
            pyramid: Pyramid::new(cx.device(), &pyramid_layouts, size.map(|side| side.div_ceil(occlusion.divisor))),
            model_layout,
            pyramid_layouts,
            models: Vec::new(),
            gpu: cx.gpu.clone(),
            occlusion,
            occludes: false,
        }
    }

    pub fn resize(&mut self, cx: &Context, size: [u32; 2]) {
        let size = size.map(|side| side.div_ceil(self.occlusion.divisor));
        self.pyramid = Pyramid::new(cx.device(), &self.pyramid_layouts, size);
    }

    /// Picks the batches to cull, and tells each where its visible patches will be.
    pub fn prepare(&mut self, upload: &mut Upload, store: &mut ModelStore, camera: Option<Camera>) {
        self.models.retain(|culled| culled.model.strong_count() > 0);
        self.models.iter_mut().for_each(|culled| culled.patches = None);
        let Some(camera) = camera else { return };
        self.occludes = store.patch_count() >= self.occlusion.min_patches;
        let depth = self.pyramid.depth.texture();
        for batch in store.batches.iter_mut().filter(|batch| batch.is_lone_and_large()) {
            let model = &batch.first.model;
            let known = self.models.iter().position(|culled| culled.model.as_ptr() == Arc::as_ptr(model));
            let index = known.unwrap_or_else(|| {
                self.models.push(CulledModel::new(&self.gpu, &self.model_layout, model));
                self.models.len() - 1
            });
            let culled = &mut self.models[index];
            // A model has room for one result, so a second placement of it is drawn whole.
            if culled.patches.is_some() {
                continue;
            }
            let job = CullJob {
                clip_from_model: camera.clip_from_world * Mat4::from(batch.first.world_from_model),
                eye: batch.first.world_from_model.inverse().transform_point3(camera.eye.truncate()),
                clusters: model.clusters.len() as u32,
                size_px: Vec2::new(depth.width() as f32, depth.height() as f32),
                occludes: f32::from(self.occludes),
                _padding: 0.0,
            };
            upload.bytes(&culled.job, bytemuck::bytes_of(&job));
            culled.patches = Some(batch.binding.clone());
            batch.visible = Some(culled.visible.clone());
        }
    }

    pub fn record(&self, recorder: &mut Recorder, store: &ModelStore) {
        let models = || self.models.iter().filter_map(|culled| Some((culled, culled.patches.as_ref()?)));
        if models().next().is_none() {
            return;
        }
        if self.occludes {
            let mut pass = recorder.render("occluders", ViewId::Scenery, Attachments::depth_only(&self.pyramid.depth));
            store.draw(&mut pass, &self.occluders, Patches::Occluders);
            drop(pass);
            recorder.encoder.clear_buffer(&self.pyramid.cells, 0, None);
        }
        for (culled, _) in models() {
            recorder.encoder.clear_buffer(&culled.visible.arguments, DRAW_BYTES, Some(BUCKETS_BYTES));
        }
        let mut pass = recorder.compute("culling", ViewId::Scenery);
        if self.occludes {
            pass.set_pipeline(&self.build_pyramid);
            pass.set_bind_group(1, &self.pyramid.building, &[]);
            pass.dispatch_workgroups(self.pyramid.workgroups[0], self.pyramid.workgroups[1], 1);
        }
        pass.set_bind_group(3, &self.pyramid.reading, &[]);
        for step in [&self.cull, &self.compact] {
            pass.set_pipeline(step);
            for (culled, patches) in models() {
                pass.set_bind_group(1, patches, &[]);
                pass.set_bind_group(2, &culled.binding, &[]);
                pass.dispatch_workgroups(culled.workgroups, 1, 1);
            }
        }
    }
}

impl Pyramid {
    fn new(device: &wgpu::Device, layouts: &PyramidLayouts, size: [u32; 2]) -> Self {
        let depth = resources::texture(device, "occluders", size, DEPTH_FORMAT, TextureUsages::TEXTURE_BINDING, 1);
        let [columns, rows] = size.map(|side| side.div_ceil(CELL_PX));
        let bytes = (columns * rows) as usize * LEVELS * size_of::<f32>();
        let cells = resources::buffer(device, "depth pyramid", bytes, BufferUsages::STORAGE);
        Self {
            building: layouts.building.bind([BindingResource::TextureView(&depth), cells.as_entire_binding()]),
            reading: layouts.reading.bind([cells.as_entire_binding()]),
            workgroups: [columns, rows].map(|cells| cells.div_ceil(PYRAMID_WORKGROUP_SIDE)),
            depth,
            cells,
        }
    }
}

impl CulledModel {
    fn new(gpu: &Gpu, layout: &Layout, model: &Arc<Model>) -> Self {
        let device = &gpu.device;
        let job = resources::buffer(device, "cull job", size_of::<CullJob>(), BufferUsages::UNIFORM);
        let clusters =
            resources::filled_buffer(gpu, "clusters", bytemuck::cast_slice(&model.clusters), BufferUsages::STORAGE);
        let results_bytes = (DRAW_BYTES + BUCKETS_BYTES) as usize + VERDICT_BYTES * model.clusters.len();
        let results_usage = BufferUsages::STORAGE | BufferUsages::INDIRECT | BufferUsages::COPY_SRC;
        let results = resources::buffer(device, "cull results", results_bytes, results_usage);
        let index_bytes = model.patches.len() * LISTED_QUAD as usize * size_of::<u32>();
        let indices = resources::buffer(device, "visible", index_bytes, BufferUsages::STORAGE | BufferUsages::INDEX);
        Self {
            model: Arc::downgrade(model),
            binding: layout.bind([&job, &clusters, &results, &indices].map(wgpu::Buffer::as_entire_binding)),
            job,
            visible: Visible { indices, arguments: results },
            workgroups: model.clusters.len().div_ceil(WORKGROUP_CLUSTERS) as u32,
            patches: None,
        }
    }
}

#[cfg(test)]
#[test]
fn a_job_is_laid_out_as_the_shader_expects() {
    crate::render::tests::assert_layout!(CullJob as "CullJob" in "culling": clip_from_model eye clusters size_px occludes);
}
