//! Tone mapping: from the float scene and its bloom to what the display can show.

use wgpu::{Color, LoadOp, ShaderStages, TextureView};

use crate::render::{
    context::{Context, RenderDescriptor, RenderPipeline},
    recorder::{Attachments, FULLSCREEN_TRIANGLE, Pass, Recorder},
    resources::{Layout, texture_2d},
    shader::shader,
    uniforms::ViewId,
};

pub struct Tonemap {
    pipeline: RenderPipeline,
    layout: Layout,
    inputs: wgpu::BindGroup,
}

impl Tonemap {
    pub fn new(cx: &Context, scene: &TextureView, bloom: &TextureView) -> Self {
        let layout = Layout::new(cx.device(), "tonemap", &[(ShaderStages::FRAGMENT, texture_2d(cx.tier.colours())); 2]);
        // The cached background is not multisampled, so its edges are smoothed here.
        let fragment = if cx.tier.caches_background { "fs_tonemap_fxaa" } else { "fs_tonemap" };
        let descriptor = RenderDescriptor {
            groups: [Some(&layout), None, None],
            ..RenderDescriptor::new(shader!("tonemap"), "vs_tonemap", fragment, cx.tier.final_target().colour_only())
        };
        Self {
            pipeline: cx.render_pipeline("tonemap", descriptor),
            inputs: layout.bind_textures([scene, bloom]),
            layout,
        }
    }

    pub fn set_inputs(&mut self, scene: &TextureView, bloom: &TextureView) {
        self.inputs = self.layout.bind_textures([scene, bloom]);
    }

    /// Returns the pass still open, for what goes over the picture.
    pub fn record<'a>(&self, recorder: &'a mut Recorder, target: &TextureView) -> Pass<'a> {
        let attachments = Attachments::colour(target, LoadOp::Clear(Color::BLACK));
        let mut pass = recorder.render("tone and text", ViewId::Play, attachments);
        pass.bind(1, &self.inputs);
        pass.draw(&self.pipeline, FULLSCREEN_TRIANGLE);
        pass
    }
}
