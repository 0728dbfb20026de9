//! The scenery's cubes that belong to no model.

use super::cubes::CUBE_INSTANCE;
use crate::render::{
    context::{Context, RenderDescriptor, RenderPipeline},
    picture::{Cube, Scenery},
    recorder::{CUBE_OUTLINE, Pass},
    shader::shader,
    upload::{InstanceBuffer, Upload},
};

pub struct LooseCubes {
    pipeline: RenderPipeline,
    /// `None` in the tier where only models cast shadows.
    depth: Option<RenderPipeline>,
    instances: InstanceBuffer<Cube>,
}

impl LooseCubes {
    pub fn new(cx: &Context) -> Self {
        let shader = shader!("loose_cubes");
        let shaded = RenderDescriptor {
            defines: cx.tier.dynamic_defines(),
            groups: [None, Some(&cx.shadow_layout), Some(&cx.gbuffer_layout)],
            instance: Some(CUBE_INSTANCE),
            ..RenderDescriptor::new(shader, "vs_loose_cube", "fs_loose_cube", cx.tier.final_target())
        };
        let depth = shaded.depth_only("vs_loose_cube_depth");
        Self {
            pipeline: cx.render_pipeline("loose cubes", shaded),
            depth: cx.tier.accumulates.then(|| cx.render_pipeline("loose cubes' depth", depth)),
            instances: InstanceBuffer::new(cx.device(), "loose cubes"),
        }
    }

    pub fn prepare(&mut self, upload: &mut Upload, scenery: &Scenery) {
        upload.instances(&mut self.instances, &[&scenery.cubes]);
    }

    pub fn draw(&self, pass: &mut Pass) {
        pass.draw_instances(&self.pipeline, CUBE_OUTLINE, &self.instances, 0..self.instances.len);
    }

    pub fn draw_depth(&self, pass: &mut Pass) {
        if let Some(depth) = &self.depth {
            pass.draw_instances(depth, CUBE_OUTLINE, &self.instances, 0..self.instances.len);
        }
    }
}
