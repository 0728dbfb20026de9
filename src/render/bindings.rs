//! What shaders read that depends on neither the picture nor its size.

use wgpu::{BindingResource, BufferUsages, FilterMode, TextureFormat, TextureUsages, util::DeviceExt};

use super::{
    Gpu,
    layouts::{Group, Layouts},
    resources::{buffer, texture, texture_descriptor},
    targets::DEPTH_FORMAT,
    tier::Tier,
    uniforms::{SceneryUniform, Uniforms, View},
};
use crate::picture::{Art, Bitmap};

pub struct Bindings {
    pub uniforms: wgpu::Buffer,
    pub frame: wgpu::BindGroup,
    pub blocks: wgpu::BindGroup,
    pub atlas: wgpu::BindGroup,
    pub play_shadow: ShadowMap,
    pub scenery_shadow: ShadowMap,
}

pub struct ShadowMap {
    pub view: wgpu::TextureView,
    pub binding: wgpu::BindGroup,
}

impl Bindings {
    pub fn new(gpu: &Gpu, layouts: &Layouts, art: &Art, tier: Tier) -> Self {
        let device = &gpu.device;
        let sampler = |compare| {
            let (mag_filter, min_filter) = (FilterMode::Linear, FilterMode::Linear);
            let mipmap_filter = wgpu::MipmapFilterMode::Linear;
            let descriptor =
                wgpu::SamplerDescriptor { mag_filter, min_filter, mipmap_filter, compare, ..Default::default() };
            tier.has_samplers().then(|| device.create_sampler(&descriptor))
        };
        let (trilinear, is_nearer) = (sampler(None), sampler(Some(wgpu::CompareFunction::LessEqual)));

        let uniforms = buffer(device, "uniforms", size_of::<Uniforms>(), BufferUsages::UNIFORM);
        let slots = [size_of::<View>(), size_of::<SceneryUniform>()].map(|size| {
            let size = wgpu::BufferSize::new(size as u64);
            BindingResource::Buffer(wgpu::BufferBinding { buffer: &uniforms, offset: 0, size })
        });
        let frame = layouts.bind(Group::Frame, slots.into_iter().chain(trilinear.iter().map(BindingResource::Sampler)));

        let [play_shadow, scenery_shadow] = tier.shadow_sides.map(|side| {
            let view = texture(device, "shadow map", [side; 2], DEPTH_FORMAT, TextureUsages::TEXTURE_BINDING, 1);
            let map = BindingResource::TextureView(&view);
            let compared = is_nearer.iter().flat_map(|sampler| [map.clone(), BindingResource::Sampler(sampler)]);
            ShadowMap { binding: layouts.bind(Group::Shadow, [map.clone()].into_iter().chain(compared)), view }
        });

        let atlas =
            texture_descriptor("glyph atlas", art.atlas.size, TextureFormat::R8Unorm, TextureUsages::TEXTURE_BINDING);
        let atlas = device.create_texture_with_data(&gpu.queue, &atlas, Default::default(), &art.atlas.bytes);
        Self {
            blocks: layouts.bind(Group::Blocks, [BindingResource::TextureView(&block_tiles(gpu, &art.blocks))]),
            atlas: layouts.bind_image(&atlas.create_view(&Default::default())),
            uniforms,
            frame,
            play_shadow,
            scenery_shadow,
        }
    }
}

/// A layer for each tile, so that neither filtering nor mipmaps mix two of them.
fn block_tiles(gpu: &Gpu, blocks: &Bitmap) -> wgpu::TextureView {
    let [width, side] = blocks.size;
    // Not sRGB: the image holds amounts of shade, not colours.
    let mut descriptor =
        texture_descriptor("blocks", [side; 2], TextureFormat::Rgba8Unorm, TextureUsages::TEXTURE_BINDING);
    (descriptor.size.depth_or_array_layers, descriptor.mip_level_count) = (width / side, side.ilog2() + 1);
    let levels = descriptor.mip_level_count;
    let texels: Vec<u8> =
        (0..width / side).flat_map(|tile| (0..levels).flat_map(move |level| mipmap(blocks, tile, level))).collect();
    let order = wgpu::util::TextureDataOrder::LayerMajor;
    gpu.device.create_texture_with_data(&gpu.queue, &descriptor, order, &texels).create_view(&Default::default())
}

/// Each texel is the mean of those under it in the full tile.
pub(super) fn mipmap(blocks: &Bitmap, tile: u32, level: u32) -> impl Iterator<Item = u8> {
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
