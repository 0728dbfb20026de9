//! Tone mapping: from the float scenery and its bloom to what the display can show.

use wgpu::{ShaderStages, TextureView};

use crate::render::{
    context::{Context, RenderDescriptor, RenderPipeline},
    recorder::{FULLSCREEN_TRIANGLE, Pass},
    resources::{Layout, texture_2d},
    shader::shader,
};

pub struct Tonemap {
    pipeline: RenderPipeline,
    layout: Layout,
    inputs: Option<wgpu::BindGroup>,
}

impl Tonemap {
    pub fn new(cx: &Context) -> Self {
        let layout = Layout::new(cx.device(), "tonemap", &[(ShaderStages::FRAGMENT, texture_2d(cx.tier.colours())); 2]);
        // The cached background is not accumulated, so its edges are smoothed here, in a pass of its own.
        let fragment = if cx.tier.caches_background { "fs_tonemap_fxaa" } else { "fs_tonemap" };
        let mut target = cx.tier.final_target();
        target.depth.take_if(|_| cx.tier.caches_background);
        let descriptor = RenderDescriptor {
            groups: [Some(&layout), None, None],
            ..RenderDescriptor::new(shader!("tonemap"), "vs_tonemap", fragment, target).on_far_plane()
        };
        Self { pipeline: cx.render_pipeline("tonemap", descriptor), layout, inputs: None }
    }

    pub fn set_inputs(&mut self, scenery: &TextureView, bloom: &TextureView) {
        self.inputs = Some(self.layout.bind_textures([scenery, bloom]));
    }

    pub fn draw(&self, pass: &mut Pass) {
        if let Some(inputs) = &self.inputs {
            pass.bind(1, inputs);
            pass.draw(&self.pipeline, FULLSCREEN_TRIANGLE);
        }
    }
}
