//! Particles: one instance and one draw for each emitter, with six vertices a particle.

use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState};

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

/// The float scene's alpha marks the layer of play, which a particle is not.
const OVER_KEEPING_ALPHA: BlendState = BlendState {
    color: BlendComponent::OVER,
    alpha: BlendComponent {
        src_factor: BlendFactor::Zero,
        dst_factor: BlendFactor::One,
        operation: BlendOperation::Add,
    },
};

pub struct Particles {
    pipeline: RenderPipeline,
    emitters: InstanceBuffer<Emitter>,
}

impl Particles {
    pub fn new(cx: &Context) -> Self {
        let descriptor = RenderDescriptor {
            defines: cx.tier.dynamic_defines(),
            groups: [None, Some(&cx.shadow_layout), Some(&cx.dynamic_layout)],
            instance: Some((size_of::<Emitter>(), ATTRIBUTES)),
            topology: wgpu::PrimitiveTopology::TriangleList,
            blend: Some(OVER_KEEPING_ALPHA),
            writes_depth: false,
            ..RenderDescriptor::new(shader!("particles"), "vs_particle", "fs_particle", cx.tier.dynamic_target())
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
