//! Temporal accumulation: the running mean of the scenery's frames, at up to twice their size.

use wgpu::{Color, LoadOp, ShaderStages, TextureView};

use crate::render::{
    context::{Context, RenderDescriptor, RenderPipeline},
    recorder::{Attachments, FULLSCREEN_TRIANGLE, Recorder},
    resources::{Layout, texture_2d},
    shader::shader,
    targets::{GBuffer, Image},
    uniforms::ViewId,
};

pub struct Accumulate {
    pipeline: RenderPipeline,
    layout: Layout,
    inputs: wgpu::BindGroup,
    /// The mean. Others may draw over it, since `history` keeps a copy for the next frame.
    pub output: Image,
    pub history: Image,
}

impl Accumulate {
    pub fn new(cx: &Context, current: &TextureView, size: [u32; 2]) -> Self {
        let layout = Layout::new(cx.device(), "frames", &[(ShaderStages::FRAGMENT, texture_2d(cx.tier.colours())); 2]);
        let descriptor = RenderDescriptor {
            groups: [Some(&layout), None, Some(&cx.gbuffer_layout)],
            ..RenderDescriptor::new(shader!("accumulate"), "vs_accumulate", "fs_accumulate", cx.tier.image_target())
        };
        let [output, history] = images(cx, size);
        Self {
            pipeline: cx.render_pipeline("accumulate", descriptor),
            inputs: layout.bind_textures([current, &history.view]),
            layout,
            output,
            history,
        }
    }

    /// The history is kept if its own size stays the same.
    pub fn resize(&mut self, cx: &Context, current: &TextureView, size: [u32; 2]) {
        if self.history.size() != size {
            [self.output, self.history] = images(cx, size);
        }
        self.inputs = self.layout.bind_textures([current, &self.history.view]);
    }

    pub fn record(&self, recorder: &mut Recorder, gbuffer: &GBuffer) {
        let attachments = Attachments::colour(&self.output.view, LoadOp::Clear(Color::BLACK));
        let mut pass = recorder.render("accumulation", ViewId::AccumulatedScenery, attachments);
        pass.bind(1, &self.inputs);
        pass.bind(3, &gbuffer.binding);
        pass.draw(&self.pipeline, FULLSCREEN_TRIANGLE);
        drop(pass);
        recorder.copy(&self.output.view, &self.history.view);
    }

    /// In place of [`Self::record`], once more frames would add nothing.
    pub fn repeat(&self, recorder: &mut Recorder) {
        recorder.copy(&self.history.view, &self.output.view);
    }
}

fn images(cx: &Context, size: [u32; 2]) -> [Image; 2] {
    ["accumulated", "history"].map(|label| Image::new(cx, label, size, cx.tier.scene_format))
}
