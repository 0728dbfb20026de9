//! Text and panels: one instance for each rectangle, textured from the glyph atlas.

use wgpu::{TextureFormat, TextureUsages, util::DeviceExt};

use crate::render::{
    context::{Context, RenderDescriptor, RenderPipeline},
    picture::{Bitmap, Picture, Quad},
    recorder::{Pass, QUAD},
    resources::texture_descriptor,
    shader::shader,
    upload::{InstanceBuffer, Upload},
};

const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![0 => Sint16x4, 1 => Uint16x4, 2 => Unorm8x4];

pub struct Overlay {
    pipeline: RenderPipeline,
    atlas: wgpu::BindGroup,
    quads: InstanceBuffer<Quad>,
}

impl Overlay {
    pub fn new(cx: &Context, atlas: &Bitmap) -> Self {
        let descriptor = RenderDescriptor {
            groups: [Some(&cx.image_layout), None, None],
            instance: Some((size_of::<Quad>(), ATTRIBUTES)),
            ..RenderDescriptor::new(shader!("overlay"), "vs_overlay", "fs_overlay", cx.tier.final_target())
        };
        let texture =
            texture_descriptor("glyph atlas", atlas.size, TextureFormat::R8Unorm, TextureUsages::TEXTURE_BINDING);
        let texture = cx.device().create_texture_with_data(&cx.gpu.queue, &texture, Default::default(), &atlas.bytes);
        Self {
            pipeline: cx.render_pipeline("overlay", descriptor.blended()),
            atlas: cx.image_layout.bind_textures([&texture.create_view(&Default::default())]),
            quads: InstanceBuffer::new(cx.device(), "quads"),
        }
    }

    pub fn prepare(&mut self, upload: &mut Upload, picture: &Picture) {
        upload.instances(&mut self.quads, &[&picture.quads]);
    }

    pub fn draw(&self, pass: &mut Pass) {
        pass.bind(1, &self.atlas);
        pass.draw_instances(&self.pipeline, QUAD, &self.quads, 0..self.quads.len);
    }
}
