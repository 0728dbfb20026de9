//! What shaders read besides their instances. Group 0 is the view, and groups 1 and 2 are an image each.

use wgpu::util::DeviceExt;

use super::{
    Gpu,
    targets::{DEPTH_FORMAT, texture_descriptor},
    views::{View, Views},
};
use crate::{
    picture::{Art, Bitmap},
    settings::Quality,
};

/// The most that the downlevel limits promise.
const SHADOW_MAP_SIDE: u32 = 2048;

pub struct Bindings {
    pub view_layout: wgpu::BindGroupLayout,
    pub image_layout: wgpu::BindGroupLayout,
    pub view_buffer: wgpu::Buffer,
    pub view: wgpu::BindGroup,
    pub blocks: wgpu::BindGroup,
    pub atlas: wgpu::BindGroup,
    pub shadow_map: wgpu::TextureView,
    pub shadow: wgpu::BindGroup,
}

impl Bindings {
    pub fn new(gpu: &Gpu, art: &Art, quality: Quality) -> Self {
        let device = &gpu.device;
        let (view_layout, view_buffer, view) = view_binding(device);
        let image_layout = image_layout(device);
        let upload = |label, format, bitmap: &Bitmap| {
            let descriptor = texture_descriptor(label, bitmap.size, format, wgpu::TextureUsages::TEXTURE_BINDING);
            let texture = device.create_texture_with_data(&gpu.queue, &descriptor, Default::default(), &bitmap.bytes);
            bind_image(device, label, &image_layout, &texture.create_view(&Default::default()))
        };

        // Without shadows the shaders never read the map, but the layout still wants one.
        let side = if quality >= Quality::Medium { SHADOW_MAP_SIDE } else { 1 };
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let descriptor = texture_descriptor("shadow map", [side; 2], DEPTH_FORMAT, usage);
        let shadow_map = device.create_texture(&descriptor).create_view(&Default::default());

        Self {
            // Not sRGB: the block image holds amounts of shade, not colours.
            blocks: upload("blocks", wgpu::TextureFormat::Rgba8Unorm, &art.blocks),
            atlas: upload("glyph atlas", wgpu::TextureFormat::R8Unorm, &art.atlas),
            shadow: bind_image(device, "shadow map", &image_layout, &shadow_map),
            view_layout,
            image_layout,
            view_buffer,
            view,
            shadow_map,
        }
    }
}

/// One buffer holds all the views, and each pass picks its own with a dynamic offset.
fn view_binding(device: &wgpu::Device) -> (wgpu::BindGroupLayout, wgpu::Buffer, wgpu::BindGroup) {
    let size = wgpu::BufferSize::new(size_of::<View>() as u64);
    let ty = wgpu::BufferBindingType::Uniform;
    let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("view"),
        entries: &[wgpu::BindGroupLayoutEntry {
            binding: 0,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty: wgpu::BindingType::Buffer { ty, has_dynamic_offset: true, min_binding_size: size },
            count: None,
        }],
    });
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("views"),
        size: size_of::<Views>() as u64,
        usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let resource = wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: &buffer, offset: 0, size });
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some("view"),
        layout: &layout,
        entries: &[wgpu::BindGroupEntry { binding: 0, resource }],
    });
    (layout, buffer, group)
}

/// A texture without a sampler: the shaders load texels and filter them themselves. Depth textures fit it too.
fn image_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let ty = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: false },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("image"),
        entries: &[wgpu::BindGroupLayoutEntry {
            binding: 0,
            visibility: wgpu::ShaderStages::FRAGMENT,
            ty,
            count: None,
        }],
    })
}

pub fn bind_image(
    device: &wgpu::Device,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    view: &wgpu::TextureView,
) -> wgpu::BindGroup {
    let entries = &[wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(view) }];
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some(label), layout, entries })
}
