//! The sky. It has no data but the scenery's uniforms.

use crate::render::{
    context::{Context, RenderDescriptor, RenderPipeline},
    recorder::{FULLSCREEN_TRIANGLE, Pass},
    shader::shader,
};

pub struct Sky {
    pipeline: RenderPipeline,
}

impl Sky {
    pub fn new(cx: &Context) -> Self {
        let descriptor = RenderDescriptor::new(shader!("sky"), "vs_sky", "fs_sky", cx.tier.lit_target());
        Self { pipeline: cx.render_pipeline("sky", descriptor.on_far_plane()) }
    }

    pub fn draw(&self, pass: &mut Pass) {
        pass.draw(&self.pipeline, FULLSCREEN_TRIANGLE);
    }
}
