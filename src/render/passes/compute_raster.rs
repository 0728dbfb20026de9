//! A compute rasteriser for crowds of cubes that are only a few pixels wide. It leaves the larger ones to the hardware.

use std::sync::{Arc, Weak};

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};
use wgpu::{BindingResource, BufferUsages, ShaderStages};

use super::cubes::CUBE_INSTANCE;
use crate::render::{
    Gpu,
    context::{ComputePipeline, Context, RenderDescriptor, RenderPipeline},
    picture::Cube,
    recorder::{CUBE_OUTLINE, FULLSCREEN_TRIANGLE, Pass, Recorder},
    resources::{Layout, READ_STORAGE, UNIFORM, WRITE_STORAGE, buffer, filled_buffer},
    shader::{Shader, shader},
    uniforms::ViewId,
    upload::{InstanceBuffer, Upload},
};

const SHADER: Shader = shader!("compute_raster");
const WORKGROUP_CUBES: u32 = 128;
/// The arguments of an indirect draw of cubes, with no instances yet.
const EMPTY_DRAW: [u32; 4] = [CUBE_OUTLINE.end, 0, 0, 0];
/// The largest storage buffer that every adapter with compute shaders can bind.
const MAX_BINDING_BYTES: usize = 128 << 20;

/// What to draw.
pub struct Crowd<'a> {
    pub cubes: CubeList<'a>,
    /// It moves their centres only.
    pub world_from_list: Mat4,
    pub to_light: Vec3,
}

pub enum CubeList<'a> {
    /// Uploaded once, and kept while it is the same.
    Shared(&'a Arc<[Cube]>),
    /// Filled by someone else in every frame.
    Uploaded(&'a InstanceBuffer<Cube>),
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct RasterJob {
    world_from_list: Mat4,
    displacement_from_world: Mat4,
    to_light: Vec3,
    cubes: u32,
}

pub struct ComputeRaster {
    raster_depth: ComputePipeline,
    raster_colour: ComputePipeline,
    resolve: RenderPipeline,
    large_cubes: RenderPipeline,
    gpu: Gpu,
    raster_layout: Layout,
    resolve_layout: Layout,
    buffers: Option<Buffers>,
    /// How many cubes this frame has for it.
    count: u32,
    previous_world_from_list: Option<Mat4>,
}

/// For one list of cubes at one size of picture.
struct Buffers {
    shared: Option<Weak<[Cube]>>,
    cubes: wgpu::Buffer,
    job: wgpu::Buffer,
    large_cubes: wgpu::Buffer,
    large_draw: wgpu::Buffer,
    image: wgpu::Buffer,
    rasterising: wgpu::BindGroup,
    resolving: wgpu::BindGroup,
}

impl ComputeRaster {
    pub fn into_gbuffer(cx: &Context) -> Self {
        let large = RenderDescriptor::new(SHADER, "vs_loose_cube", "fs_large_cube", cx.tier.gbuffer_target());
        Self::new(cx, "fs_resolve_surface", RenderDescriptor { instance: Some(CUBE_INSTANCE), ..large })
    }

    /// `resolve` names the fragment shader that brings in what was rasterised, and `large` draws the rest.
    pub fn new(cx: &Context, resolve: &'static str, large: RenderDescriptor) -> Self {
        let bindings = [UNIFORM, READ_STORAGE, WRITE_STORAGE, WRITE_STORAGE, WRITE_STORAGE];
        let raster_layout =
            Layout::new(cx.device(), "raster", &bindings.map(|binding| (ShaderStages::COMPUTE, binding)));
        let bindings = [UNIFORM, READ_STORAGE].map(|binding| (ShaderStages::FRAGMENT, binding));
        let resolve_layout = Layout::new(cx.device(), "rasterised image", &bindings);
        let groups = [Some(&resolve_layout), None, None];
        let resolve = RenderDescriptor { groups, ..RenderDescriptor::new(SHADER, "vs_resolve", resolve, large.target) };
        Self {
            raster_depth: cx.compute_pipeline(SHADER, "raster_depth", [Some(&raster_layout), None, None]),
            raster_colour: cx.compute_pipeline(SHADER, "raster_colour", [Some(&raster_layout), None, None]),
            resolve: cx.render_pipeline("resolve rasterised cubes", resolve),
            large_cubes: cx.render_pipeline("large cubes", RenderDescriptor { groups, ..large }),
            gpu: cx.gpu.clone(),
            raster_layout,
            resolve_layout,
            buffers: None,
            count: 0,
            previous_world_from_list: None,
        }
    }

    /// A crowd or a picture that is too large for its buffers is left out: see [`Self::is_active`].
    pub fn prepare(&mut self, upload: &mut Upload, crowd: Option<Crowd>, size: [u32; 2]) {
        self.count = 0;
        let previous = self.previous_world_from_list.take();
        let Some(Crowd { cubes, world_from_list, to_light }) = crowd else { return };
        if !(1..=MAX_BINDING_BYTES).contains(&cubes.bytes()) || image_bytes(size) > MAX_BINDING_BYTES {
            return;
        }
        self.count = (cubes.bytes() / size_of::<Cube>()) as u32;
        self.previous_world_from_list = Some(world_from_list);
        self.buffers.take_if(|buffers| !buffers.are_for(&cubes, size));
        let layouts = [&self.raster_layout, &self.resolve_layout];
        let buffers = self.buffers.get_or_insert_with(|| Buffers::new(&self.gpu, layouts, &cubes, size));
        let displacement_from_world =
            (previous.unwrap_or(world_from_list) - world_from_list) * world_from_list.inverse();
        let job = RasterJob {
            world_from_list,
            displacement_from_world,
            to_light: to_light.normalize_or(Vec3::Y),
            cubes: self.count,
        };
        upload.bytes(&buffers.job, bytemuck::bytes_of(&job));
        upload.bytes(&buffers.large_draw, bytemuck::bytes_of(&EMPTY_DRAW));
    }

    /// Whether it draws anything in this frame.
    pub fn is_active(&self) -> bool {
        self.count > 0
    }

    /// Rasterises into its own image.
    pub fn record(&self, recorder: &mut Recorder, view: ViewId) {
        let (Some(buffers), true) = (&self.buffers, self.is_active()) else { return };
        recorder.encoder.clear_buffer(&buffers.image, 0, None);
        let mut pass = recorder.compute("compute raster", view);
        pass.set_bind_group(1, &buffers.rasterising, &[]);
        for step in [&self.raster_depth, &self.raster_colour] {
            pass.set_pipeline(step);
            pass.dispatch_workgroups(self.count.div_ceil(WORKGROUP_CUBES), 1, 1);
        }
    }

    /// Draws the cubes that were too large, and then brings its image into the scene.
    pub fn draw(&self, pass: &mut Pass) {
        let (Some(buffers), true) = (&self.buffers, self.is_active()) else { return };
        pass.bind(1, &buffers.resolving);
        pass.draw_indirect(&self.large_cubes, buffers.large_cubes.slice(..), None, buffers.large_draw.slice(..));
        pass.draw(&self.resolve, FULLSCREEN_TRIANGLE);
    }
}

impl CubeList<'_> {
    fn bytes(&self) -> usize {
        match self {
            Self::Shared(cubes) => cubes.len() * size_of::<Cube>(),
            Self::Uploaded(cubes) => cubes.len as usize * size_of::<Cube>(),
        }
    }
}

/// A word of depth and a word of paint for each pixel.
fn image_bytes([width, height]: [u32; 2]) -> usize {
    2 * size_of::<u32>() * width as usize * height as usize
}

impl Buffers {
    fn new(gpu: &Gpu, [raster, resolve]: [&Layout; 2], list: &CubeList, size: [u32; 2]) -> Self {
        let device = &gpu.device;
        let (shared, cubes) = match list {
            CubeList::Shared(cubes) => (
                Some(Arc::downgrade(cubes)),
                filled_buffer(gpu, "swarm", bytemuck::cast_slice(cubes), BufferUsages::STORAGE),
            ),
            CubeList::Uploaded(cubes) => (None, cubes.buffer.clone()),
        };
        let job = buffer(device, "raster job", size_of::<RasterJob>(), BufferUsages::UNIFORM);
        let large_cubes = buffer(device, "large cubes", list.bytes(), BufferUsages::STORAGE | BufferUsages::VERTEX);
        let large_draw =
            buffer(device, "large draw", size_of_val(&EMPTY_DRAW), BufferUsages::STORAGE | BufferUsages::INDIRECT);
        let image = buffer(device, "rasterised image", image_bytes(size), BufferUsages::STORAGE);
        let listed =
            wgpu::BufferBinding { buffer: &cubes, offset: 0, size: wgpu::BufferSize::new(list.bytes() as u64) };
        let rasterising = raster.bind([
            job.as_entire_binding(),
            BindingResource::Buffer(listed),
            large_cubes.as_entire_binding(),
            large_draw.as_entire_binding(),
            image.as_entire_binding(),
        ]);
        let resolving = resolve.bind([job.as_entire_binding(), image.as_entire_binding()]);
        Self { shared, cubes, job, large_cubes, large_draw, image, rasterising, resolving }
    }

    fn are_for(&self, list: &CubeList, size: [u32; 2]) -> bool {
        let is_same_list = match list {
            CubeList::Shared(cubes) => self.shared.as_ref().is_some_and(|own| own.ptr_eq(&Arc::downgrade(cubes))),
            CubeList::Uploaded(cubes) => self.cubes == cubes.buffer,
        };
        is_same_list && self.large_cubes.size() == list.bytes() as u64 && self.image.size() == image_bytes(size) as u64
    }
}

#[cfg(test)]
#[test]
fn a_job_is_laid_out_as_the_shader_expects() {
    crate::render::tests::assert_layout!(RasterJob as "RasterJob" in "compute_raster": world_from_list displacement_from_world to_light cubes);
}
