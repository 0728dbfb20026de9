//! Particles: one instance and one draw for each emitter, with six vertices a particle.

use crate::render::{
    context::{Context, RenderDescriptor, RenderPipeline},
    picture::{Emitter, Scenery},
    recorder::{LISTED_QUAD, Pass},
    shader::shader,
    upload::{InstanceBuffer, Upload},
};

const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
    0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Unorm8x4, 6 => Unorm8x4,
    7 => Float32x2, 8 => Uint32x3,
];

pub struct Particles {
    pipeline: RenderPipeline,
    emitters: InstanceBuffer<Emitter>,
}

impl Particles {
    pub fn new(cx: &Context) -> Self {
        // Where there is an image of linear light to draw them into, they bloom with it.
        let target = if cx.tier.accumulates { cx.tier.image_target() } else { cx.tier.final_target() };
        let descriptor = RenderDescriptor {
            groups: [None, None, Some(&cx.gbuffer_layout)],
            instance: Some((size_of::<Emitter>(), ATTRIBUTES)),
            topology: wgpu::PrimitiveTopology::TriangleList,
            ..RenderDescriptor::new(shader!("particles"), "vs_particle", "fs_particle", target).blended()
        };
        Self {
            pipeline: cx.render_pipeline("particles", descriptor),
            emitters: InstanceBuffer::new(cx.device(), "emitters"),
        }
    }

    pub fn prepare(&mut self, upload: &mut Upload, scenery: &Scenery) {
        upload.instances(&mut self.emitters, &[&scenery.emitters]);
    }

    pub fn draw(&self, pass: &mut Pass, scenery: &Scenery) {
        for (index, emitter) in (0..).zip(&scenery.emitters) {
            let vertices = 0..emitter.count.saturating_mul(LISTED_QUAD);
            pass.draw_instances(&self.pipeline, vertices, &self.emitters, index..index + 1);
        }
    }
}
