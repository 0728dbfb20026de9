//! Deferred lighting: one triangle over the G-buffer, which lights each pixel once.

use wgpu::{BindingResource, CompareFunction, ShaderStages, TextureView};

use crate::render::{
    context::{Context, RenderDescriptor, RenderPipeline},
    recorder::{FULLSCREEN_TRIANGLE, Pass},
    resources::{Layout, READ_STORAGE, WORD_TEXTURE, texture_2d},
    shader::shader,
};

pub struct Lighting {
    pipeline: RenderPipeline,
    layout: Layout,
    inputs: Option<wgpu::BindGroup>,
}

/// What traced lighting reads beside the water's reflection.
pub struct TracedInputs<'a> {
    pub volume: &'a wgpu::Buffer,
    pub light: &'a TextureView,
    pub history: &'a TextureView,
}

impl Lighting {
    pub fn new(cx: &Context, is_traced: bool) -> Self {
        let image = texture_2d(cx.tier.colours());
        let bindings = [READ_STORAGE, WORD_TEXTURE, image, image].map(|binding| (ShaderStages::FRAGMENT, binding));
        let layout = Layout::new(cx.device(), "lighting", &bindings[if is_traced { 0 } else { 3 }..]);
        let descriptor = RenderDescriptor {
            defines: if is_traced { &["TRACED"] } else { &[] },
            groups: [Some(&layout), Some(&cx.shadow_layout), Some(&cx.gbuffer_layout)],
            writes_depth: false,
            compare: CompareFunction::Greater,
            ..RenderDescriptor::new(shader!("lighting"), "vs_lighting", "fs_lighting", cx.tier.lit_target())
        };
        Self { pipeline: cx.render_pipeline("lighting", descriptor), layout, inputs: None }
    }

    /// The same pipeline, for other inputs.
    pub fn share(&self) -> Self {
        Self { pipeline: self.pipeline.clone(), layout: self.layout.clone(), inputs: None }
    }

    pub fn set_inputs(&mut self, traced: Option<TracedInputs>, reflection: &TextureView) {
        let traced = traced.into_iter().flat_map(|TracedInputs { volume, light, history }| {
            [volume.as_entire_binding(), BindingResource::TextureView(light), BindingResource::TextureView(history)]
        });
        self.inputs = Some(self.layout.bind(traced.chain([BindingResource::TextureView(reflection)])));
    }

    pub fn draw(&self, pass: &mut Pass) {
        if let Some(inputs) = &self.inputs {
            pass.bind(1, inputs);
            pass.draw(&self.pipeline, FULLSCREEN_TRIANGLE);
        }
    }
}
