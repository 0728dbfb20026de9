//! Shafts of light: the sun, the key light and the lamps as the air scatters them, where nothing is in their way.

use wgpu::{BindingResource, CompareFunction, LoadOp, ShaderStages};

use crate::render::{
    context::{Context, RenderDescriptor, RenderPipeline},
    recorder::{Attachments, FULLSCREEN_TRIANGLE, Pass, Recorder},
    resources::{Layout, READ_STORAGE, texture_2d},
    shader::{Shader, shader},
    targets::{GBuffer, Image, ShadowMap},
    uniforms::ViewId,
};

const SHADER: Shader = shader!("shafts");

pub struct Shafts {
    scatter: RenderPipeline,
    add: RenderPipeline,
    add_layout: Layout,
    volume: wgpu::BindGroup,
    scattered: Image,
    add_inputs: wgpu::BindGroup,
}

impl Shafts {
    pub fn new(cx: &Context, volume: &wgpu::Buffer, size: [u32; 2]) -> Self {
        let bindings = [READ_STORAGE, texture_2d(cx.tier.colours())].map(|binding| (ShaderStages::FRAGMENT, binding));
        let scatter_layout = Layout::new(cx.device(), "scatter", &bindings[..1]);
        let add_layout = Layout::new(cx.device(), "add shafts", &bindings);
        let scatter = RenderDescriptor {
            groups: [Some(&scatter_layout), Some(&cx.shadow_layout), Some(&cx.gbuffer_layout)],
            ..RenderDescriptor::new(SHADER, "vs_shafts", "fs_scatter", cx.tier.image_target()).blended()
        };
        let add = RenderDescriptor {
            groups: [Some(&add_layout), None, Some(&cx.gbuffer_layout)],
            compare: CompareFunction::Always,
            ..RenderDescriptor::new(SHADER, "vs_shafts", "fs_add_shafts", cx.tier.lit_target()).blended()
        };
        let (scattered, add_inputs) = image(cx, &add_layout, volume, size);
        Self {
            scatter: cx.render_pipeline("scatter", scatter),
            add: cx.render_pipeline("add shafts", add),
            volume: scatter_layout.bind([volume.as_entire_binding()]),
            add_layout,
            scattered,
            add_inputs,
        }
    }

    pub fn resize(&mut self, cx: &Context, volume: &wgpu::Buffer, size: [u32; 2]) {
        (self.scattered, self.add_inputs) = image(cx, &self.add_layout, volume, size);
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
        pass.bind(1, &self.add_inputs);
        pass.draw(&self.add, FULLSCREEN_TRIANGLE);
    }
}

fn image(cx: &Context, layout: &Layout, volume: &wgpu::Buffer, size: [u32; 2]) -> (Image, wgpu::BindGroup) {
    let image = Image::new(cx, "scattered light", size, cx.tier.scene_format);
    let inputs = layout.bind([volume.as_entire_binding(), BindingResource::TextureView(&image.view)]);
    (image, inputs)
}
