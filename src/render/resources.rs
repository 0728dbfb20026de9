//! Short ways to make buffers, textures and bind groups.

use wgpu::{
    BindingResource, BindingType, BufferBindingType, BufferUsages, ShaderStages, TextureFormat, TextureSampleType,
    TextureUsages,
};

use super::Gpu;

pub const UNIFORM: BindingType = buffer_binding(BufferBindingType::Uniform, false);
pub const DYNAMIC_UNIFORM: BindingType = buffer_binding(BufferBindingType::Uniform, true);
pub const READ_STORAGE: BindingType = buffer_binding(BufferBindingType::Storage { read_only: true }, false);
pub const WRITE_STORAGE: BindingType = buffer_binding(BufferBindingType::Storage { read_only: false }, false);
/// Depth textures fit this too.
pub const UNFILTERED_TEXTURE: BindingType = texture_2d(TextureSampleType::Float { filterable: false });
pub const WORD_TEXTURE: BindingType = texture_2d(TextureSampleType::Uint);
/// The largest alignment that a dynamic offset may need.
pub const OFFSET_ALIGNMENT: usize = 256;

const fn buffer_binding(ty: BufferBindingType, has_dynamic_offset: bool) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None }
}

pub const fn texture_2d(sample_type: TextureSampleType) -> BindingType {
    BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
}

/// A bind group layout whose bindings are numbered in order from 0.
#[derive(Clone)]
pub struct Layout {
    pub layout: wgpu::BindGroupLayout,
    device: wgpu::Device,
    label: &'static str,
}

impl Layout {
    pub fn new(device: &wgpu::Device, label: &'static str, bindings: &[(ShaderStages, BindingType)]) -> Self {
        let entry = |(binding, &(visibility, ty))| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: &Vec<_> = &(0..).zip(bindings).map(entry).collect();
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries });
        Self { layout, device: device.clone(), label }
    }

    pub fn bind<'a>(&self, resources: impl IntoIterator<Item = BindingResource<'a>>) -> wgpu::BindGroup {
        let entries: &Vec<_> =
            &(0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        let descriptor = wgpu::BindGroupDescriptor { label: Some(self.label), layout: &self.layout, entries };
        self.device.create_bind_group(&descriptor)
    }

    pub fn bind_textures<const N: usize>(&self, views: [&wgpu::TextureView; N]) -> wgpu::BindGroup {
        self.bind(views.map(BindingResource::TextureView))
    }
}

/// Zeroed, and ready to be copied into.
pub fn buffer(device: &wgpu::Device, label: &str, bytes: usize, usage: BufferUsages) -> wgpu::Buffer {
    // The benchmark reads back what was drawn.
    let usage = if usage.contains(BufferUsages::INDIRECT) { usage | BufferUsages::COPY_SRC } else { usage };
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size: bytes as u64,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

/// `create_buffer_init` would panic if there were no memory for it. This leaves the fault with the device.
pub fn filled_buffer(gpu: &Gpu, label: &str, bytes: &[u8], usage: BufferUsages) -> wgpu::Buffer {
    let buffer = buffer(&gpu.device, label, bytes.len(), usage);
    gpu.queue.write_buffer(&buffer, 0, bytes);
    buffer
}

/// A texture to draw into.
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
