//! The occupancy volume that rays are marched through, which `lib/volume.wgsl` lays out.
//!
//! The models that stand still are voxelised only when they change. A frame copies that, and adds all that moves.

use bytemuck::{Pod, Zeroable};
use wgpu::{BindingResource, BufferUsages, ShaderStages};

use super::cubes::Cubes;
use crate::render::{
    context::{ComputePipeline, Context},
    model_store::ModelStore,
    recorder::Recorder,
    resources::{DYNAMIC_UNIFORM, Layout, OFFSET_ALIGNMENT, READ_STORAGE, WRITE_STORAGE, buffer},
    shader::{Shader, shader},
    uniforms::ViewId,
    upload::Upload,
};

const SHADER: Shader = shader!("voxelise");

// As in the shaders.
const LEVELS: usize = 5;
const WINDOW_CELLS: usize = 256 * 128 * 256;
const PATCH_THREADS: u32 = 4;
const WORKGROUP_SIZE: u32 = 128;
/// A bit for each cell, and a word of colour for each eight.
const BYTES: usize = LEVELS * (WINDOW_CELLS / 8 + WINDOW_CELLS / 8 * 4);
/// Batches beyond this many are not traced. The fullest stage has under a hundred.
const MAX_JOBS: usize = 1024;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct VolumeJob {
    first_placement: u32,
    count: u32,
    priority: u32,
}

pub struct Voxelise {
    patches: ComputePipeline,
    cubes: ComputePipeline,
    layout: Layout,
    still_volume: wgpu::Buffer,
    pub volume: wgpu::Buffer,
    /// One for the cubes of play and then one for each batch, each at an offset of its own.
    jobs: wgpu::Buffer,
    job_bytes: Vec<u8>,
    cube_count: u32,
    bindings: Option<Bindings>,
}

struct Bindings {
    /// The placements and the cubes, whose buffers are replaced when they grow.
    sources: [wgpu::Buffer; 2],
    into_still: wgpu::BindGroup,
    into_volume: wgpu::BindGroup,
}

impl Voxelise {
    pub fn new(cx: &Context, store: &ModelStore) -> Self {
        let bindings = [DYNAMIC_UNIFORM, READ_STORAGE, READ_STORAGE, WRITE_STORAGE];
        let layout = Layout::new(cx.device(), "voxelise", &bindings.map(|binding| (ShaderStages::COMPUTE, binding)));
        Self {
            patches: cx.compute_pipeline(SHADER, "voxelise_patches", [Some(store.layout()), Some(&layout), None]),
            cubes: cx.compute_pipeline(SHADER, "voxelise_cubes", [None, Some(&layout), None]),
            layout,
            still_volume: buffer(cx.device(), "still volume", BYTES, BufferUsages::STORAGE | BufferUsages::COPY_SRC),
            volume: buffer(cx.device(), "volume", BYTES, BufferUsages::STORAGE),
            jobs: buffer(cx.device(), "volume jobs", MAX_JOBS * OFFSET_ALIGNMENT, BufferUsages::UNIFORM),
            job_bytes: Vec::with_capacity(MAX_JOBS * OFFSET_ALIGNMENT),
            cube_count: 0,
            bindings: None,
        }
    }

    pub fn prepare(&mut self, upload: &mut Upload, store: &ModelStore, cubes: &Cubes) {
        let (cubes, cube_count) = cubes.in_world();
        self.cube_count = cube_count;
        let for_batches = store.batches.iter().map(|batch| VolumeJob {
            first_placement: batch.placements.start,
            count: batch.first.model.patches.len() as u32,
            priority: batch.is_moving.into(),
        });
        let for_cubes = VolumeJob { first_placement: 0, count: cube_count, priority: 1 };
        self.job_bytes.clear();
        for job in [for_cubes].into_iter().chain(for_batches).take(MAX_JOBS) {
            self.job_bytes.extend(bytemuck::bytes_of(&job));
            self.job_bytes.resize(self.job_bytes.len().next_multiple_of(OFFSET_ALIGNMENT), 0);
        }
        upload.bytes(&self.jobs, &self.job_bytes);

        let sources = [store.placement_buffer(), &cubes.buffer];
        if self.bindings.as_ref().is_none_or(|bindings| bindings.sources.each_ref() != sources) {
            let [into_still, into_volume] = [&self.still_volume, &self.volume].map(|volume| {
                let size = wgpu::BufferSize::new(size_of::<VolumeJob>().next_multiple_of(16) as u64);
                let job = BindingResource::Buffer(wgpu::BufferBinding { buffer: &self.jobs, offset: 0, size });
                let buffers = [sources[0], sources[1], volume].map(wgpu::Buffer::as_entire_binding);
                self.layout.bind([job].into_iter().chain(buffers))
            });
            self.bindings = Some(Bindings { sources: sources.map(wgpu::Buffer::clone), into_still, into_volume });
        }
    }

    pub fn record(&self, recorder: &mut Recorder, store: &ModelStore, has_new_stills: bool) {
        let Some(Bindings { into_still, into_volume, .. }) = &self.bindings else { return };
        if has_new_stills {
            recorder.encoder.clear_buffer(&self.still_volume, 0, None);
            self.add_models(&mut recorder.compute("voxelising", ViewId::Scenery), store, into_still, false);
        }
        recorder.encoder.copy_buffer_to_buffer(&self.still_volume, 0, &self.volume, 0, None);
        let mut pass = recorder.compute("voxelising", ViewId::Scenery);
        pass.set_pipeline(&self.cubes);
        pass.set_bind_group(2, into_volume, &[0]);
        pass.dispatch_workgroups(self.cube_count.div_ceil(WORKGROUP_SIZE), 1, 1);
        self.add_models(&mut pass, store, into_volume, true);
    }

    fn add_models(&self, pass: &mut wgpu::ComputePass, store: &ModelStore, into: &wgpu::BindGroup, moving: bool) {
        pass.set_pipeline(&self.patches);
        for (job, batch) in (1..MAX_JOBS).zip(&store.batches).filter(|(_, batch)| batch.is_moving == moving) {
            pass.set_bind_group(1, &batch.binding, &[]);
            pass.set_bind_group(2, into, &[(job * OFFSET_ALIGNMENT) as u32]);
            let workgroups = (batch.first.model.patches.len() as u32).div_ceil(WORKGROUP_SIZE);
            pass.dispatch_workgroups(workgroups, PATCH_THREADS, batch.placements.len() as u32);
        }
    }
}

#[cfg(test)]
#[test]
fn a_job_is_laid_out_as_the_shader_expects() {
    crate::render::tests::assert_layout!(VolumeJob as "VolumeJob" in "voxelise": first_placement count priority);
}
