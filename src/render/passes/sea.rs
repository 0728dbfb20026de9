//! The sea. It has no data but the scenery's uniforms.

use crate::render::{
    context::{Context, RenderDescriptor, RenderPipeline},
    picture::Scenery,
    recorder::{Pass, QUAD},
    shader::shader,
};

pub struct Sea {
    pipeline: RenderPipeline,
}

impl Sea {
    pub fn new(cx: &Context) -> Self {
        let descriptor = RenderDescriptor::new(shader!("sea"), "vs_sea", "fs_sea", cx.tier.gbuffer_target());
        Self { pipeline: cx.render_pipeline("sea", descriptor) }
    }

    pub fn draw(&self, pass: &mut Pass, scenery: &Scenery) {
        if scenery.look.water.sea > 0.0 {
            pass.draw(&self.pipeline, QUAD);
        }
    }
}
