//! The cubes of play. Every frame uploads them all into one instance buffer, and each draw takes a range of it.

use wgpu::{ShaderStages, TextureFormat, TextureUsages, util::DeviceExt};

use crate::render::{
    context::{Context, RenderDescriptor, RenderPipeline},
    picture::{Bitmap, Cube, Picture},
    recorder::{CUBE_OUTLINE, Pass},
    resources::{Layout, texture_descriptor},
    shader::shader,
    upload::{InstanceBuffer, Upload},
};

/// A [`Cube`] as `lib/cube_outline.wgsl` takes it.
pub const CUBE_INSTANCE: (usize, &[wgpu::VertexAttribute]) =
    (size_of::<Cube>(), &wgpu::vertex_attr_array![0 => Float32x3, 1 => Uint16x2, 2 => Unorm8x4, 3 => Snorm8x4]);

pub struct Cubes {
    opaque: RenderPipeline,
    translucent: RenderPipeline,
    /// Both are `None` in the tier where play has neither shadow nor reflection.
    depth: Option<RenderPipeline>,
    reflected: Option<RenderPipeline>,
    blocks: wgpu::BindGroup,
    /// Those in the world, then the interface's, then the translucent ones.
    instances: InstanceBuffer<Cube>,
    world_end: u32,
    opaque_end: u32,
}

impl Cubes {
    pub fn new(cx: &Context, blocks: &Bitmap) -> Self {
        let tiles = wgpu::BindingType::Texture {
            sample_type: cx.tier.colours(),
            view_dimension: wgpu::TextureViewDimension::D2Array,
            multisampled: false,
        };
        let layout = Layout::new(cx.device(), "blocks", &[(ShaderStages::FRAGMENT, tiles)]);
        let opaque = RenderDescriptor {
            defines: cx.tier.dynamic_defines(),
            groups: [Some(&layout), Some(&cx.shadow_layout), None],
            instance: Some(CUBE_INSTANCE),
            ..RenderDescriptor::new(shader!("cubes"), "vs_cube", "fs_cube", cx.tier.final_target())
        };
        let depth = RenderDescriptor { groups: [None; 3], ..opaque.depth_only("vs_cube_depth") };
        let reflected = RenderDescriptor { target: cx.tier.lit_target(), ..opaque };
        Self {
            opaque: cx.render_pipeline("cubes", opaque),
            translucent: cx.render_pipeline("translucent cubes", opaque.blended()),
            depth: cx.tier.accumulates.then(|| cx.render_pipeline("cubes' depth", depth)),
            reflected: cx.tier.accumulates.then(|| cx.render_pipeline("reflected cubes", reflected)),
            blocks: layout.bind_textures([&block_tiles(cx, blocks)]),
            instances: InstanceBuffer::new(cx.device(), "cubes"),
            world_end: 0,
            opaque_end: 0,
        }
    }

    pub fn prepare(&mut self, upload: &mut Upload, picture: &Picture) {
        upload.instances(&mut self.instances, &[&picture.cubes, &picture.interface_cubes, &picture.translucent_cubes]);
        self.world_end = picture.cubes.len() as u32;
        self.opaque_end = self.world_end + picture.interface_cubes.len() as u32;
    }

    /// The buffer, and how many at its start are in the world.
    pub fn in_world(&self) -> (&InstanceBuffer<Cube>, u32) {
        (&self.instances, self.world_end)
    }

    pub fn draw_opaque(&self, pass: &mut Pass) {
        pass.bind(1, &self.blocks);
        pass.draw_instances(&self.opaque, CUBE_OUTLINE, &self.instances, 0..self.opaque_end);
    }

    pub fn draw_translucent(&self, pass: &mut Pass) {
        pass.bind(1, &self.blocks);
        pass.draw_instances(&self.translucent, CUBE_OUTLINE, &self.instances, self.opaque_end..self.instances.len);
    }

    pub fn draw_reflected(&self, pass: &mut Pass) {
        if let Some(reflected) = &self.reflected {
            pass.bind(1, &self.blocks);
            pass.draw_instances(reflected, CUBE_OUTLINE, &self.instances, 0..self.world_end);
        }
    }

    pub fn draw_depth(&self, pass: &mut Pass) {
        if let Some(depth) = &self.depth {
            pass.draw_instances(depth, CUBE_OUTLINE, &self.instances, 0..self.world_end);
        }
    }
}

/// An array with a layer for each tile, so that neither filtering nor mipmaps mix two of them.
fn block_tiles(cx: &Context, blocks: &Bitmap) -> wgpu::TextureView {
    let [width, side] = blocks.size;
    let levels = side.ilog2() + 1;
    // Not sRGB: the image holds amounts of shade, not colours.
    let mut descriptor =
        texture_descriptor("blocks", [side; 2], TextureFormat::Rgba8Unorm, TextureUsages::TEXTURE_BINDING);
    descriptor.size.depth_or_array_layers = width / side;
    descriptor.mip_level_count = levels;
    let texels: Vec<u8> =
        (0..width / side).flat_map(|tile| (0..levels).flat_map(move |level| mipmap(blocks, tile, level))).collect();
    let order = wgpu::util::TextureDataOrder::LayerMajor;
    cx.device().create_texture_with_data(&cx.gpu.queue, &descriptor, order, &texels).create_view(&Default::default())
}

/// Each texel is the mean of those under it in the full tile.
fn mipmap(blocks: &Bitmap, tile: u32, level: u32) -> impl Iterator<Item = u8> {
    let [width, full] = blocks.size;
    let side = full >> level;
    let under = move |at: u32| at * full / side..(at + 1) * full / side;
    (0..4 * side * side).map(move |byte| {
        let (columns, rows) = (under(byte / 4 % side), under(byte / 4 / side));
        let count = columns.len() * rows.len();
        let texels = rows.flat_map(|row| columns.clone().map(move |column| row * width + tile * full + column));
        (texels.map(|texel| usize::from(blocks.bytes[(4 * texel + byte % 4) as usize])).sum::<usize>() / count) as u8
    })
}

#[cfg(test)]
#[test]
fn a_mipmap_is_the_mean_of_its_own_tile() {
    let bytes = (0..16).flat_map(|texel: u8| [if texel % 8 < 4 { texel } else { 200 }; 4]).collect();
    let blocks = Bitmap { size: [8, 2], bytes };
    assert_eq!(Vec::from_iter(mipmap(&blocks, 1, 0).step_by(4)), [2, 3, 10, 11]);
    assert_eq!(Vec::from_iter(mipmap(&blocks, 1, 1)), [6; 4]);
}
