//! What a pass is made with: the device, the tier, the bind group layouts that passes share, and pipelines.
//!
//! Building pipelines is the slow part of starting. So a pass only orders them, and they are built later, several at a
//! time, or else by the first draw that needs one.

use std::{
    cell::RefCell,
    sync::{Arc, LazyLock},
    thread,
};

use arrayvec::ArrayVec;
use wgpu::{SamplerBindingType, ShaderStages};

use super::{
    Gpu,
    resources::{self, Layout},
    shader::{Shader, ShaderEdits, ShaderError, Source},
    targets::Target,
    tier::Tier,
};

/// Something that is made when it is first used, by whichever thread comes first.
type Deferred<T> = Arc<LazyLock<T, Box<dyn FnOnce() -> T + Send>>>;
/// With its topology, by which its triangles are counted.
pub type RenderPipeline = (Deferred<wgpu::RenderPipeline>, wgpu::PrimitiveTopology);
pub type ComputePipeline = Deferred<wgpu::ComputePipeline>;

type Build = Box<dyn FnOnce() + Send>;
type Defines = ArrayVec<&'static str, 4>;

/// The parts of a [`wgpu::RenderPipelineDescriptor`] in which our pipelines differ. None has a mesh: every vertex
/// shader makes up its corners from `vertex_index`.
#[derive(Clone, Copy)]
pub struct RenderDescriptor<'a> {
    pub shader: Shader,
    pub defines: &'static [&'static str],
    pub vertex: &'static str,
    /// Ignored if the target has no colour.
    pub fragment: &'static str,
    /// Groups 1 to 3.
    pub groups: [Option<&'a Layout>; 3],
    /// The stride and the attributes.
    pub instance: Option<(usize, &'static [wgpu::VertexAttribute])>,
    pub topology: wgpu::PrimitiveTopology,
    pub cull_mode: Option<wgpu::Face>,
    pub target: Target,
    pub blend: Option<wgpu::BlendState>,
    pub writes_depth: bool,
    pub compare: wgpu::CompareFunction,
}

impl RenderDescriptor<'_> {
    /// An opaque triangle strip.
    pub fn new(shader: Shader, vertex: &'static str, fragment: &'static str, target: Target) -> Self {
        Self {
            shader,
            defines: &[],
            vertex,
            fragment,
            groups: [None; 3],
            instance: None,
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            cull_mode: None,
            target,
            blend: None,
            writes_depth: true,
            compare: wgpu::CompareFunction::Less,
        }
    }

    /// The same with premultiplied alpha, over what is there.
    pub fn blended(self) -> Self {
        Self { blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING), ..self.on_far_plane() }
    }

    /// The same without writing depth. Equal depths pass, so it may lie on the far plane.
    pub fn on_far_plane(self) -> Self {
        Self { writes_depth: false, compare: wgpu::CompareFunction::LessEqual, ..self }
    }

    /// The same shapes for a shadow map.
    pub fn depth_only(self, vertex: &'static str) -> Self {
        Self { vertex, groups: [self.groups[0], None, None], target: Target::SHADOW_MAP, ..self }
    }
}

pub struct Context {
    pub gpu: Gpu,
    pub tier: Tier,
    /// Group 0 of every pipeline: the view's and the scenery's uniforms, and the noise. Group 1 is each pass's own.
    pub frame_layout: Layout,
    /// Group 2 of what is lit.
    pub shadow_layout: Layout,
    /// Group 3 of what reads the G-buffer.
    pub gbuffer_layout: Layout,
    /// One texture of colours.
    pub image_layout: Layout,
    edits: ShaderEdits,
    modules: RefCell<Vec<(Shader, Defines, Deferred<wgpu::ShaderModule>)>>,
    /// For each pipeline that was ordered, what builds it, until that has been run.
    orders: RefCell<Vec<Option<Build>>>,
}

impl Context {
    pub fn new(gpu: &Gpu, tier: Tier, edits: ShaderEdits) -> Self {
        let fragment = ShaderStages::FRAGMENT;
        let mut frame = vec![
            (tier.any_stage(), resources::DYNAMIC_UNIFORM),
            (ShaderStages::VERTEX_FRAGMENT, resources::DYNAMIC_UNIFORM),
        ];
        let mut shadow = vec![(fragment, resources::UNFILTERED_TEXTURE)];
        if tier.has_samplers {
            let sampler = wgpu::BindingType::Sampler(SamplerBindingType::Filtering);
            let view_dimension = wgpu::TextureViewDimension::D3;
            let noise = wgpu::BindingType::Texture { sample_type: tier.colours(), view_dimension, multisampled: false };
            frame.extend([sampler, noise, sampler].map(|binding| (fragment, binding)));
            shadow.push((fragment, resources::texture_2d(wgpu::TextureSampleType::Depth)));
            shadow.push((fragment, wgpu::BindingType::Sampler(SamplerBindingType::Comparison)));
        }
        let image = resources::texture_2d(tier.colours());
        let mut gbuffer = vec![(fragment, resources::WORD_TEXTURE)];
        gbuffer.extend(tier.accumulates.then_some((fragment, resources::UNFILTERED_TEXTURE)));
        Self {
            gpu: gpu.clone(),
            tier,
            frame_layout: Layout::new(&gpu.device, "frame", &frame),
            shadow_layout: Layout::new(&gpu.device, "shadow map", &shadow),
            image_layout: Layout::new(&gpu.device, "image", &[(fragment, image)]),
            gbuffer_layout: Layout::new(&gpu.device, "G-buffer", &gbuffer),
            edits,
            modules: RefCell::default(),
            orders: RefCell::default(),
        }
    }

    pub fn device(&self) -> &wgpu::Device {
        &self.gpu.device
    }

    pub fn render_pipeline(&self, label: &'static str, descriptor: RenderDescriptor) -> RenderPipeline {
        let RenderDescriptor { vertex, fragment, instance, topology, cull_mode, .. } = descriptor;
        let RenderDescriptor { target, blend, writes_depth, compare, .. } = descriptor;
        let device = self.device().clone();
        let module = self.module(descriptor.shader, descriptor.defines);
        let layout = self.pipeline_layout(label, descriptor.groups);
        let constants = self.tier.overrides(target);
        let pipeline = self.order(move || {
            let compilation_options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
            let instances = instance.map(|(stride, attributes)| {
                let step_mode = wgpu::VertexStepMode::Instance;
                Some(wgpu::VertexBufferLayout { array_stride: stride as u64, step_mode, attributes })
            });
            let formats = [target.format, target.motion].into_iter().flatten();
            let write_mask = wgpu::ColorWrites::ALL;
            let targets =
                &Vec::from_iter(formats.map(|format| Some(wgpu::ColorTargetState { format, blend, write_mask })));
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(label),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some(vertex),
                    compilation_options: compilation_options.clone(),
                    buffers: instances.as_slice(),
                },
                primitive: wgpu::PrimitiveState { topology, cull_mode, ..Default::default() },
                depth_stencil: target.depth.map(|format| wgpu::DepthStencilState {
                    format,
                    depth_write_enabled: Some(writes_depth),
                    depth_compare: Some(compare),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: wgpu::MultisampleState { count: target.samples, ..Default::default() },
                fragment: target.format.map(|_| wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(fragment),
                    compilation_options,
                    targets,
                }),
                multiview_mask: None,
                cache: None,
            })
        });
        (pipeline, topology)
    }

    /// `groups` are 1 to 3.
    pub fn compute_pipeline(
        &self,
        shader: Shader,
        entry: &'static str,
        groups: [Option<&Layout>; 3],
    ) -> ComputePipeline {
        let device = self.device().clone();
        let module = self.module(shader, &[]);
        let layout = self.pipeline_layout(entry, groups);
        self.order(move || {
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(entry),
                layout: Some(&layout),
                module: &module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                cache: None,
            })
        })
    }

    pub fn pipelines_ordered(&self) -> usize {
        self.orders.borrow().len()
    }

    /// Builds the first `count` that were ordered, each on a thread of its own where the backend allows.
    pub fn build_pipelines(&self, count: usize) {
        let mut orders = self.orders.borrow_mut();
        if orders.iter().take(count).all(Option::is_none) {
            return;
        }
        thread::scope(|scope| {
            for build in orders.iter_mut().take(count).filter_map(Option::take) {
                if self.gpu.quirks.is_single_threaded {
                    build();
                } else {
                    // If there is no thread to be had, the first draw builds it.
                    let _ = thread::Builder::new().spawn_scoped(scope, build);
                }
            }
        });
    }

    /// What builds each pipeline that is still to be built, for the caller to run.
    pub fn take_orders(&self) -> Vec<Build> {
        self.orders.borrow_mut().iter_mut().filter_map(Option::take).collect()
    }

    /// Builds every pipeline, and reports a fault in an edited shader instead of leaving it with the device.
    pub fn check_pipelines(&self) -> Result<(), ShaderError> {
        for source in self.sources() {
            source?.check()?;
        }
        // An error scope catches only what its own thread does.
        let build_all = || self.orders.borrow_mut().iter_mut().filter_map(Option::take).for_each(|build| build());
        self.gpu.catch_errors(build_all).map_err(ShaderError::Mismatch)
    }

    /// Of every shader module that was ordered.
    pub fn sources(&self) -> Vec<Result<Source, ShaderError>> {
        let modules = self.modules.borrow();
        modules.iter().map(|(shader, defines, _)| Source::preprocess(*shader, defines, &self.edits)).collect()
    }

    fn order<T: Send + Sync + 'static>(&self, build: impl FnOnce() -> T + Send + 'static) -> Deferred<T> {
        let pipeline: Deferred<T> = Arc::new(LazyLock::new(Box::new(build)));
        let ordered = Arc::clone(&pipeline);
        self.orders.borrow_mut().push(Some(Box::new(move || _ = LazyLock::force(&ordered))));
        pipeline
    }

    fn module(&self, shader: Shader, defines: &[&'static str]) -> Deferred<wgpu::ShaderModule> {
        let defines: Defines = defines.iter().copied().chain(self.tier.defines()).collect();
        let mut modules = self.modules.borrow_mut();
        if let Some((.., module)) = modules.iter().find(|other| other.0.name == shader.name && other.1 == defines) {
            return Arc::clone(module);
        }
        let (device, edits, defined) = (self.device().clone(), self.edits.clone(), defines.clone());
        let module: Deferred<_> = Arc::new(LazyLock::new(Box::new(move || {
            let source = Source::preprocess(shader, &defined, &edits).expect("it was tested, or checked if edited");
            // `scripts/check-platforms` takes the joined text from the log.
            log::trace!(target: "wgsl", "{} {defined:?}\n{}", shader.name, source.text);
            let source = wgpu::ShaderSource::Wgsl(source.text.into());
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(shader.name), source })
        })));
        modules.push((shader, defines, Arc::clone(&module)));
        module
    }

    fn pipeline_layout(&self, label: &str, [first, second, third]: [Option<&Layout>; 3]) -> wgpu::PipelineLayout {
        let groups = [Some(&self.frame_layout), first, second, third].map(|group| group.map(|group| &group.layout));
        self.device().create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(label),
            bind_group_layouts: &groups,
            immediate_size: 0,
        })
    }
}

#[cfg(test)]
impl Context {
    pub fn pipelines_built(&self) -> usize {
        self.orders.borrow().iter().filter(|order| order.is_none()).count()
    }
}
