//! The sky and the sea. Neither has any data but the scenery's uniforms.

use crate::render::{
    context::{Context, RenderDescriptor, RenderPipeline},
    picture::Scenery,
    recorder::{FULLSCREEN_TRIANGLE, Pass, QUAD},
    shader::shader,
};

pub struct Sky {
    sky: RenderPipeline,
    sea: RenderPipeline,
}

impl Sky {
    pub fn new(cx: &Context) -> Self {
        let sea = RenderDescriptor {
            groups: [None, Some(&cx.shadow_layout), Some(&cx.image_layout)],
            ..RenderDescriptor::new(shader!("sky"), "vs_sea", "fs_sea", cx.tier.scene_target())
        };
        let sky = RenderDescriptor { vertex: "vs_sky", fragment: "fs_sky", writes_depth: false, ..sea };
        Self { sky: cx.render_pipeline("sky", sky), sea: cx.render_pipeline("sea", sea) }
    }

    /// After everything opaque, so that only the pixels that show it are shaded.
    pub fn draw(&self, pass: &mut Pass) {
        pass.draw(&self.sky, FULLSCREEN_TRIANGLE);
    }

    pub fn draw_sea(&self, pass: &mut Pass, scenery: &Scenery) {
        if scenery.look.water.sea > 0.0 {
            pass.draw(&self.sea, QUAD);
        }
    }
}
