//! Short ways to make buffers and textures.

use wgpu::{BufferUsages, TextureFormat, TextureUsages};

/// Zeroed, and ready to be copied into.
pub fn buffer(device: &wgpu::Device, label: &str, bytes: usize, usage: BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size: bytes as u64,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

/// One to draw into.
pub fn texture(
    device: &wgpu::Device,
    label: &str,
    size: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
    sample_count: u32,
) -> wgpu::TextureView {
    let descriptor = texture_descriptor(label, size, format, usage | TextureUsages::RENDER_ATTACHMENT);
    device.create_texture(&wgpu::TextureDescriptor { sample_count, ..descriptor }).create_view(&Default::default())
}

pub fn texture_descriptor(
    label: &str,
    [width, height]: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}
