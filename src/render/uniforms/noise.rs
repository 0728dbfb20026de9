//! The lattice of `lib/noise.wgsl` as a texture. One filtered fetch of it takes the place of some sixty instructions.

use wgpu::{TextureFormat, TextureUsages, util::DeviceExt};

use crate::render::{Gpu, resources::texture_descriptor};

// As in the shader, which works the same values out where it has no sampler.
const SIDE: u32 = 64;
const STEPS: [u32; 3] = [0x9e37_79b1, 0x85eb_ca77, 0xc2b2_ae3d];

pub fn lattice(gpu: &Gpu) -> wgpu::TextureView {
    let mut descriptor = texture_descriptor("noise", [SIDE; 2], TextureFormat::R8Unorm, TextureUsages::TEXTURE_BINDING);
    descriptor.dimension = wgpu::TextureDimension::D3;
    descriptor.size.depth_or_array_layers = SIDE;
    let values = Vec::from_iter((0..SIDE.pow(3)).map(value));
    let texture = gpu.device.create_texture_with_data(&gpu.queue, &descriptor, Default::default(), &values);
    texture.create_view(&Default::default())
}

fn value(index: u32) -> u8 {
    let cell = [index % SIDE, index / SIDE % SIDE, index / SIDE / SIDE];
    let key = (0..3).fold(0_u32, |key, axis| key.wrapping_add(cell[axis].wrapping_mul(STEPS[axis])));
    ((key ^ key >> 15).wrapping_mul(0x27d4_eb2f) >> 24) as u8
}
