//! Bloom: a chain of ever smaller images of what is bright, blended back up into the first.

use wgpu::{Color, LoadOp};

use super::cubes::{CUBE_INSTANCE, Cubes};
use crate::render::{
    context::{Context, RenderDescriptor, RenderPipeline},
    recorder::{Attachments, CUBE_OUTLINE, FULLSCREEN_TRIANGLE, Recorder},
    shader::shader,
    targets::Image,
    uniforms::ViewId,
};

/// The last level has about this many rows, so the glow spreads over the same share of every size of picture.
const MIN_ROWS: u32 = 8;

pub struct Bloom {
    prefilter: RenderPipeline,
    /// `None` in the tier whose bloom is cached.
    cube_glow: Option<RenderPipeline>,
    downsample: RenderPipeline,
    upsample: RenderPipeline,
    /// The first is half the scene's size, and each other half that of the one before.
    levels: Vec<Image>,
}

impl Bloom {
    pub fn new(cx: &Context, size: [u32; 2]) -> Self {
        let step = |fragment| RenderDescriptor {
            groups: [Some(&cx.image_layout), None, None],
            ..RenderDescriptor::new(shader!("bloom"), "vs_bloom", fragment, cx.tier.image_target())
        };
        let cube_glow =
            RenderDescriptor { vertex: "vs_cube_glow", instance: Some(CUBE_INSTANCE), ..step("fs_cube_glow") };
        Self {
            cube_glow: cx.tier.accumulates.then(|| cx.render_pipeline("cubes' glow", cube_glow)),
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

    pub fn record(&self, recorder: &mut Recorder, scene: &Image, cubes: &Cubes) {
        let first = Attachments::colour(&self.levels[0].view, LoadOp::Clear(Color::BLACK));
        let mut pass = recorder.render("bloom", ViewId::Play, first);
        pass.bind(1, &scene.binding);
        pass.draw(&self.prefilter, FULLSCREEN_TRIANGLE);
        if let Some(cube_glow) = &self.cube_glow {
            let (instances, count) = cubes.in_world();
            pass.draw_instances(cube_glow, CUBE_OUTLINE, instances, 0..count);
        }
        drop(pass);

        let mut step = |pipeline, from: &Image, to: &Image, load| {
            let mut pass = recorder.render("bloom", ViewId::Scenery, Attachments::colour(&to.view, load));
            pass.bind(1, &from.binding);
            pass.draw(pipeline, FULLSCREEN_TRIANGLE);
        };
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
