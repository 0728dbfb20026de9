//! Bloom: a chain of ever smaller images of what is bright, blended back up into the first.

use wgpu::{Color, LoadOp};

use crate::render::{
    context::{Context, RenderDescriptor, RenderPipeline},
    recorder::{Attachments, FULLSCREEN_TRIANGLE, Recorder},
    shader::shader,
    targets::Image,
    uniforms::ViewId,
};

/// The last level has about this many rows, so the glow spreads over the same share of every size of picture.
const MIN_ROWS: u32 = 8;

pub struct Bloom {
    prefilter: RenderPipeline,
    downsample: RenderPipeline,
    upsample: RenderPipeline,
    /// The first is half the scene's size, and each other half that of the one before.
    levels: Vec<Image>,
}

impl Bloom {
    pub fn new(cx: &Context, size: [u32; 2]) -> Self {
        let step = |fragment| RenderDescriptor {
            groups: [Some(&cx.image_layout), None, None],
            ..RenderDescriptor::new(shader!("bloom"), "vs_bloom", fragment, cx.tier.scene_target().colour_only())
        };
        Self {
            prefilter: cx.render_pipeline("bloom prefilter", step("fs_prefilter")),
            downsample: cx.render_pipeline("bloom downsample", step("fs_downsample")),
            upsample: cx.render_pipeline("bloom upsample", step("fs_upsample").blended()),
            levels: levels(cx, size),
        }
    }

    pub fn resize(&mut self, cx: &Context, size: [u32; 2]) {
        self.levels = levels(cx, size);
    }

    /// The finished bloom.
    pub fn output(&self) -> &wgpu::TextureView {
        &self.levels[0].view
    }

    pub fn record(&self, recorder: &mut Recorder, scene: &Image) {
        let mut step = |pipeline, from: &Image, to: &Image, load| {
            let mut pass = recorder.render("bloom", ViewId::Scenery, Attachments::colour(&to.view, load));
            pass.bind(1, &from.binding);
            pass.draw(pipeline, FULLSCREEN_TRIANGLE);
        };
        step(&self.prefilter, scene, &self.levels[0], LoadOp::Clear(Color::BLACK));
        for [larger, smaller] in self.levels.array_windows() {
            step(&self.downsample, larger, smaller, LoadOp::Clear(Color::BLACK));
        }
        for [larger, smaller] in self.levels.array_windows().rev() {
            step(&self.upsample, smaller, larger, LoadOp::Load);
        }
    }
}

fn levels(cx: &Context, size: [u32; 2]) -> Vec<Image> {
    let count = (size[1] / MIN_ROWS).max(2).ilog2();
    let level = |level: u32| Image::new(cx, "bloom", size.map(|side| side.div_ceil(1 << level)), cx.tier.scene_format);
    (1..=count).map(level).collect()
}
