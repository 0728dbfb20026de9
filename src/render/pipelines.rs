//! Turning recipes into pipelines. That is the slow part of starting, so each is built only once it is wanted, and
//! several at a time.

use std::{sync::OnceLock, thread};

use arrayvec::ArrayVec;

use super::{
    Gpu,
    layouts::{Group, Layouts},
    recipes::{Depth, Output, Pipeline},
    shaders::Shader,
    targets::DEPTH_FORMAT,
    tier::Tier,
};

pub enum Built {
    Render(wgpu::RenderPipeline),
    Compute(wgpu::ComputePipeline),
}

pub struct Pipelines {
    device: wgpu::Device,
    layouts: Layouts,
    tier: Tier,
    uses_threads: bool,
    modules: [OnceLock<wgpu::ShaderModule>; Shader::ALL.len()],
    built: [OnceLock<Built>; Pipeline::ALL.len()],
}

impl Pipelines {
    pub fn new(gpu: &Gpu, layouts: &Layouts, tier: Tier) -> Self {
        Self {
            device: gpu.device.clone(),
            layouts: layouts.clone(),
            tier,
            uses_threads: gpu.suits_threads(),
            modules: Default::default(),
            built: Default::default(),
        }
    }

    pub fn render(&self, pipeline: Pipeline) -> &wgpu::RenderPipeline {
        let Built::Render(built) = self.get(pipeline) else { unreachable!("{pipeline:?} computes") };
        built
    }

    pub fn compute(&self, pipeline: Pipeline) -> &wgpu::ComputePipeline {
        let Built::Compute(built) = self.get(pipeline) else { unreachable!("{pipeline:?} draws") };
        built
    }

    pub fn is_built(&self, pipeline: Pipeline) -> bool {
        self.built[pipeline as usize].get().is_some()
    }

    /// Builds those of the tier's pipelines that are wanted and missing, each on a thread of its own.
    pub fn prepare(&self, is_wanted: impl Fn(Pipeline) -> bool) {
        let is_missing = |&pipeline: &Pipeline| pipeline.is_in(self.tier) && !self.is_built(pipeline);
        let mut missing = Pipeline::ALL.iter().copied().filter(is_missing).filter(|&pipeline| is_wanted(pipeline));
        let Some(first) = missing.next() else { return };
        thread::scope(|scope| {
            for pipeline in missing {
                let build = move || _ = self.get(pipeline);
                if !self.uses_threads || thread::Builder::new().spawn_scoped(scope, build).is_err() {
                    build();
                }
            }
            self.get(first);
        });
    }

    fn get(&self, pipeline: Pipeline) -> &Built {
        self.built[pipeline as usize].get_or_init(|| self.build(pipeline))
    }

    fn module(&self, shader: Shader) -> &wgpu::ShaderModule {
        self.modules[shader as usize].get_or_init(|| {
            self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some(&format!("{shader:?}")),
                source: wgpu::ShaderSource::Wgsl(shader.source(self.tier.has_samplers()).into()),
            })
        })
    }

    fn build(&self, pipeline: Pipeline) -> Built {
        let (recipe, name) = (pipeline.recipe(self.tier), format!("{pipeline:?}"));
        let (module, label, entry_point) = (self.module(recipe.shader), Some(name.as_str()), Some(recipe.vertex));
        let groups = [Some(Group::Frame)].into_iter().chain(recipe.groups);
        let bind_group_layouts: &ArrayVec<_, 4> = &groups.map(|group| Some(self.layouts.get(group?))).collect();
        let layout = wgpu::PipelineLayoutDescriptor { label, bind_group_layouts, immediate_size: 0 };
        let layout = Some(&self.device.create_pipeline_layout(&layout));
        let constants = &recipe.constants(self.tier);
        let compilation_options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let (format, count) = match recipe.output {
            Output::Scene => (Some(self.tier.scene_format), self.tier.samples),
            Output::Bloom => (Some(self.tier.scene_format), 1),
            Output::Final => (Some(self.tier.final_format), 1),
            Output::DepthOnly => (None, 1),
            Output::Buffers => {
                let descriptor = wgpu::ComputePipelineDescriptor {
                    label,
                    layout,
                    module,
                    entry_point,
                    compilation_options,
                    cache: None,
                };
                return Built::Compute(self.device.create_compute_pipeline(&descriptor));
            }
        };
        let instances = recipe.instance.map(|(stride, attributes)| {
            let step_mode = wgpu::VertexStepMode::Instance;
            Some(wgpu::VertexBufferLayout { array_stride: stride as u64, step_mode, attributes })
        });
        let write_mask = if recipe.writes_colour { wgpu::ColorWrites::ALL } else { wgpu::ColorWrites::empty() };
        let targets = &[format.map(|format| wgpu::ColorTargetState { format, blend: recipe.blend, write_mask })];
        Built::Render(self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout,
            vertex: wgpu::VertexState {
                module,
                entry_point,
                compilation_options: compilation_options.clone(),
                buffers: instances.as_slice(),
            },
            primitive: wgpu::PrimitiveState {
                topology: recipe.topology,
                cull_mode: recipe.culls_backs.then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: (recipe.depth != Depth::None).then(|| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(recipe.depth == Depth::TestAndWrite),
                // The sky lies on the far plane itself, and a model at the depth that its prepass left.
                depth_compare: Some(match recipe.depth {
                    Depth::Test => wgpu::CompareFunction::LessEqual,
                    _ => wgpu::CompareFunction::Less,
                }),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count, ..Default::default() },
            fragment: format.map(|_| wgpu::FragmentState {
                module,
                entry_point: Some(recipe.fragment),
                compilation_options,
                targets,
            }),
            multiview_mask: None,
            cache: None,
        }))
    }
}
