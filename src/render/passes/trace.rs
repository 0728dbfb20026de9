//! Traced diffuse light: occlusion, the light of what glows, the lamps' shadows and, at the highest tier, a bounce.

use wgpu::{BindingResource, Color, LoadOp, ShaderStages, TextureFormat, TextureUsages, TextureView};

use crate::render::{
    context::{Context, RenderDescriptor, RenderPipeline},
    recorder::{Attachments, FULLSCREEN_TRIANGLE, Recorder},
    resources::{Layout, READ_STORAGE, WORD_TEXTURE, texture},
    shader::shader,
    targets::{GBuffer, Target},
    uniforms::ViewId,
};

/// `lib/traced.wgsl` packs it.
const FORMAT: TextureFormat = TextureFormat::Rgba32Uint;

pub struct Trace {
    pipeline: RenderPipeline,
    layout: Layout,
    inputs: wgpu::BindGroup,
    pub output: TextureView,
    previous: TextureView,
}

impl Trace {
    pub fn new(cx: &Context, volume: &wgpu::Buffer, size: [u32; 2]) -> Self {
        let bindings = [READ_STORAGE, WORD_TEXTURE].map(|binding| (ShaderStages::FRAGMENT, binding));
        let layout = Layout::new(cx.device(), "trace", &bindings);
        let descriptor = RenderDescriptor {
            defines: if cx.tier.bounces { &["BOUNCES"] } else { &[] },
            groups: [Some(&layout), None, Some(&cx.gbuffer_layout)],
            ..RenderDescriptor::new(shader!("trace"), "vs_trace", "fs_trace", Target::image(FORMAT))
        };
        Self::sized(cx, cx.render_pipeline("trace", descriptor), layout, volume, size)
    }

    pub fn resize(&mut self, cx: &Context, volume: &wgpu::Buffer, size: [u32; 2]) {
        *self = Self::sized(cx, self.pipeline.clone(), self.layout.clone(), volume, size);
    }

    fn sized(cx: &Context, pipeline: RenderPipeline, layout: Layout, volume: &wgpu::Buffer, size: [u32; 2]) -> Self {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let [output, previous] = [(); 2].map(|()| texture(cx.device(), "traced light", size, FORMAT, usage, 1));
        let inputs = layout.bind([volume.as_entire_binding(), BindingResource::TextureView(&previous)]);
        Self { pipeline, layout, inputs, output, previous }
    }

    pub fn record(&self, recorder: &mut Recorder, gbuffer: &GBuffer) {
        let attachments = Attachments::colour(&self.output, LoadOp::Clear(Color::TRANSPARENT));
        let mut pass = recorder.render("tracing", ViewId::Scenery, attachments);
        pass.bind(1, &self.inputs);
        pass.bind(3, &gbuffer.binding);
        pass.draw(&self.pipeline, FULLSCREEN_TRIANGLE);
        drop(pass);
        recorder.copy(&self.output, &self.previous);
    }
}
