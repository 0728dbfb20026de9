//! The flat things of play: the back of a well, glows and streaks.

use crate::render::{
    context::{Context, RenderDescriptor, RenderPipeline},
    picture::{Picture, Sheet},
    recorder::{Pass, QUAD},
    shader::shader,
    upload::{InstanceBuffer, Upload},
};

const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
    0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Unorm8x4, 4 => Unorm8x4, 5 => Unorm8x4, 6 => Float32x2,
    7 => Unorm8x4,
];

pub struct Sheets {
    opaque: RenderPipeline,
    blended: RenderPipeline,
    /// Both are `None` in the tier where play has neither shadow nor reflection.
    depth: Option<RenderPipeline>,
    reflected: Option<RenderPipeline>,
    /// The opaque ones, and then the blended.
    instances: InstanceBuffer<Sheet>,
    opaque_end: u32,
}

impl Sheets {
    pub fn new(cx: &Context) -> Self {
        let opaque = RenderDescriptor {
            defines: cx.tier.dynamic_defines(),
            groups: [None, Some(&cx.shadow_layout), None],
            instance: Some((size_of::<Sheet>(), ATTRIBUTES)),
            ..RenderDescriptor::new(shader!("sheets"), "vs_sheet", "fs_sheet", cx.tier.final_target())
        };
        let depth = opaque.depth_only("vs_sheet");
        let reflected = RenderDescriptor { target: cx.tier.lit_target(), ..opaque };
        Self {
            opaque: cx.render_pipeline("opaque sheets", opaque),
            blended: cx.render_pipeline("blended sheets", opaque.blended()),
            depth: cx.tier.accumulates.then(|| cx.render_pipeline("sheets' depth", depth)),
            reflected: cx.tier.accumulates.then(|| cx.render_pipeline("reflected sheets", reflected)),
            instances: InstanceBuffer::new(cx.device(), "sheets"),
            opaque_end: 0,
        }
    }

    pub fn prepare(&mut self, upload: &mut Upload, picture: &Picture) {
        upload.instances(&mut self.instances, &[&picture.backdrop, &picture.sheets]);
        self.opaque_end = picture.backdrop.len() as u32;
    }

    pub fn draw_opaque(&self, pass: &mut Pass) {
        pass.draw_instances(&self.opaque, QUAD, &self.instances, 0..self.opaque_end);
    }

    pub fn draw_blended(&self, pass: &mut Pass) {
        pass.draw_instances(&self.blended, QUAD, &self.instances, self.opaque_end..self.instances.len);
    }

    pub fn draw_reflected(&self, pass: &mut Pass) {
        if let Some(reflected) = &self.reflected {
            pass.draw_instances(reflected, QUAD, &self.instances, 0..self.opaque_end);
        }
    }

    pub fn draw_depth(&self, pass: &mut Pass) {
        if let Some(depth) = &self.depth {
            pass.draw_instances(depth, QUAD, &self.instances, 0..self.opaque_end);
        }
    }
}
