//! Turning recipes into pipelines. That is the slow part of starting, so each is built only once it is wanted, and
//! several at a time.

use std::{sync::OnceLock, thread};

use super::{
    Backend, Gpu, Style,
    bindings::Bindings,
    recipes::{Depth, Pipeline, Shader},
    targets::DEPTH_FORMAT,
};

pub struct Pipelines {
    device: wgpu::Device,
    /// The view's, and then the image's twice.
    groups: [wgpu::BindGroupLayout; 3],
    style: Style,
    samples: u32,
    /// GL has one context behind a lock, and wgpu panics if a thread waits long for it.
    uses_threads: bool,
    modules: [OnceLock<wgpu::ShaderModule>; Shader::ALL.len()],
    built: [OnceLock<wgpu::RenderPipeline>; Pipeline::ALL.len()],
}

impl Pipelines {
    pub fn new(gpu: &Gpu, bindings: &Bindings, style: Style, samples: u32) -> Self {
        Self {
            device: gpu.device.clone(),
            groups: [&bindings.view_layout, &bindings.image_layout, &bindings.image_layout].map(Clone::clone),
            style,
            samples,
            uses_threads: gpu.backend != Backend::Gl,
            modules: Default::default(),
            built: Default::default(),
        }
    }

    pub fn get(&self, pipeline: Pipeline) -> &wgpu::RenderPipeline {
        self.built[pipeline as usize].get_or_init(|| self.build(pipeline))
    }

    pub fn is_built(&self, pipeline: Pipeline) -> bool {
        self.built[pipeline as usize].get().is_some()
    }

    /// Builds those of the style's pipelines that are wanted and missing, each on a thread of its own.
    pub fn prepare(&self, is_wanted: impl Fn(Pipeline) -> bool) {
        let is_missing = |&pipeline: &Pipeline| self.style.has(pipeline) && !self.is_built(pipeline);
        let mut missing = Pipeline::ALL.into_iter().filter(is_missing).filter(|&pipeline| is_wanted(pipeline));
        let Some(first) = missing.next() else { return };
        thread::scope(|scope| {
            for pipeline in missing {
                let build = move || self.get(pipeline);
                if !self.uses_threads || thread::Builder::new().spawn_scoped(scope, build).is_err() {
                    build();
                }
            }
            self.get(first);
        });
    }

    fn module(&self, shader: Shader) -> &wgpu::ShaderModule {
        self.modules[shader as usize].get_or_init(|| {
            self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some(&format!("{shader:?}")),
                source: wgpu::ShaderSource::Wgsl(shader.source().into()),
            })
        })
    }

    fn build(&self, pipeline: Pipeline) -> wgpu::RenderPipeline {
        let (recipe, name) = (pipeline.recipe(self.style), format!("{pipeline:?}"));
        let (module, label) = (self.module(recipe.shader), Some(name.as_str()));
        let bind_group_layouts = &self.groups.each_ref().map(Some)[..=recipe.images];
        let layout = wgpu::PipelineLayoutDescriptor { label, bind_group_layouts, immediate_size: 0 };
        let constants: Vec<_> = recipe.switches.iter().map(|(name, is_on)| (*name, is_on(self.style).into())).collect();
        let compilation_options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let instances = recipe.instance.map(|(stride, attributes)| {
            let step_mode = wgpu::VertexStepMode::Instance;
            Some(wgpu::VertexBufferLayout { array_stride: stride as u64, step_mode, attributes })
        });
        let blend = recipe.blends.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets = &[Some(wgpu::ColorTargetState { blend, ..self.style.format.into() })];
        let count = if recipe.multisamples { self.samples } else { 1 };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&self.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: recipe.vertex,
                compilation_options: compilation_options.clone(),
                buffers: instances.as_slice(),
            },
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
            depth_stencil: (recipe.depth != Depth::None).then(|| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(recipe.depth == Depth::TestAndWrite),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count, ..Default::default() },
            fragment: recipe.fragment.map(|name| wgpu::FragmentState {
                module,
                entry_point: Some(name),
                compilation_options,
                targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
