//! Shafts of light: the sun, the key light and the lamps as the air scatters them, where nothing is in their way.

use wgpu::{CompareFunction, LoadOp, ShaderStages};

use crate::render::{
    context::{Context, RenderDescriptor, RenderPipeline},
    recorder::{Attachments, FULLSCREEN_TRIANGLE, Pass, Recorder},
    resources::{Layout, READ_STORAGE},
    shader::{Shader, shader},
    targets::{GBuffer, Image, ShadowMap},
    uniforms::ViewId,
};

const SHADER: Shader = shader!("shafts");

pub struct Shafts {
    scatter: RenderPipeline,
    add: RenderPipeline,
    volume: wgpu::BindGroup,
    scattered: Image,
}

impl Shafts {
    pub fn new(cx: &Context, volume: &wgpu::Buffer, size: [u32; 2]) -> Self {
        let layout = Layout::new(cx.device(), "scatter", &[(ShaderStages::FRAGMENT, READ_STORAGE)]);
        let scatter = RenderDescriptor {
            groups: [Some(&layout), Some(&cx.shadow_layout), Some(&cx.gbuffer_layout)],
            ..RenderDescriptor::new(SHADER, "vs_shafts", "fs_scatter", cx.tier.image_target()).blended()
        };
        let add = RenderDescriptor {
            groups: [Some(&cx.image_layout), None, Some(&cx.gbuffer_layout)],
            compare: CompareFunction::Always,
            ..RenderDescriptor::new(SHADER, "vs_shafts", "fs_add_shafts", cx.tier.lit_target()).blended()
        };
        Self {
            scatter: cx.render_pipeline("scatter", scatter),
            add: cx.render_pipeline("add shafts", add),
            volume: layout.bind([volume.as_entire_binding()]),
            scattered: Image::new(cx, "scattered light", size, cx.tier.scene_format),
        }
    }

    pub fn resize(&mut self, cx: &Context, size: [u32; 2]) {
        self.scattered = Image::new(cx, "scattered light", size, cx.tier.scene_format);
    }

    /// Blends this frame's samples into the mean.
    pub fn record(&self, recorder: &mut Recorder, shadow: &ShadowMap, gbuffer: &GBuffer) {
        let attachments = Attachments::colour(&self.scattered.view, LoadOp::Load);
        let mut pass = recorder.render("shafts", ViewId::Scenery, attachments);
        pass.bind(1, &self.volume);
        pass.bind(2, &shadow.binding);
        pass.bind(3, &gbuffer.binding);
        pass.draw(&self.scatter, FULLSCREEN_TRIANGLE);
    }

    /// Adds the mean to the lit scenery.
    pub fn draw(&self, pass: &mut Pass) {
        pass.bind(1, &self.scattered.binding);
        pass.draw(&self.add, FULLSCREEN_TRIANGLE);
    }
}
