//! What shaders read besides their instances. Group 0 is the view, group 1 an image, and group 2 the shadow map.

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
    pub shadow_layout: wgpu::BindGroupLayout,
    pub images: Images,
    pub view_buffer: wgpu::Buffer,
    pub view: wgpu::BindGroup,
    pub blocks: wgpu::BindGroup,
    pub atlas: wgpu::BindGroup,
    pub shadow_map: wgpu::TextureView,
    pub shadow: wgpu::BindGroup,
}

/// Binds any texture with a smooth sampler.
pub struct Images {
    pub layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
}

impl Images {
    pub fn bind(&self, device: &wgpu::Device, label: &str, view: &wgpu::TextureView) -> wgpu::BindGroup {
        bind_texture(device, label, &self.layout, view, &self.sampler)
    }

    fn upload(&self, gpu: &Gpu, label: &str, format: wgpu::TextureFormat, bitmap: &Bitmap) -> wgpu::BindGroup {
        let descriptor = texture_descriptor(label, bitmap.size, format, wgpu::TextureUsages::TEXTURE_BINDING);
        let texture = gpu.device.create_texture_with_data(&gpu.queue, &descriptor, Default::default(), &bitmap.bytes);
        self.bind(&gpu.device, label, &texture.create_view(&Default::default()))
    }
}

impl Bindings {
    pub fn new(gpu: &Gpu, art: &Art, quality: Quality) -> Self {
        let device = &gpu.device;
        let (view_layout, view_buffer, view) = view_binding(device);

        let colour = wgpu::TextureSampleType::Float { filterable: true };
        let layout = texture_layout(device, "image", colour, wgpu::SamplerBindingType::Filtering);
        let images = Images { layout, sampler: smooth_sampler(device, "image", None) };

        let depth = wgpu::TextureSampleType::Depth;
        let shadow_layout = texture_layout(device, "shadow", depth, wgpu::SamplerBindingType::Comparison);
        // Without shadows the shaders never read the map, but the layout still wants one.
        let side = if quality >= Quality::Medium { SHADOW_MAP_SIDE } else { 1 };
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let descriptor = texture_descriptor("shadow map", [side; 2], DEPTH_FORMAT, usage);
        let shadow_map = device.create_texture(&descriptor).create_view(&Default::default());
        let comparing = smooth_sampler(device, "shadow", Some(wgpu::CompareFunction::LessEqual));

        Self {
            // Not sRGB: the block image holds amounts of shade, not colours.
            blocks: images.upload(gpu, "blocks", wgpu::TextureFormat::Rgba8Unorm, &art.blocks),
            atlas: images.upload(gpu, "glyph atlas", wgpu::TextureFormat::R8Unorm, &art.atlas),
            shadow: bind_texture(device, "shadow", &shadow_layout, &shadow_map, &comparing),
            view_layout,
            shadow_layout,
            images,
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

fn texture_layout(
    device: &wgpu::Device,
    label: &str,
    sample_type: wgpu::TextureSampleType,
    sampler: wgpu::SamplerBindingType,
) -> wgpu::BindGroupLayout {
    let entry =
        |binding, ty| wgpu::BindGroupLayoutEntry { binding, visibility: wgpu::ShaderStages::FRAGMENT, ty, count: None };
    let view_dimension = wgpu::TextureViewDimension::D2;
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some(label),
        entries: &[
            entry(0, wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false }),
            entry(1, wgpu::BindingType::Sampler(sampler)),
        ],
    })
}

fn smooth_sampler(device: &wgpu::Device, label: &str, compare: Option<wgpu::CompareFunction>) -> wgpu::Sampler {
    device.create_sampler(&wgpu::SamplerDescriptor {
        label: Some(label),
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        compare,
        ..Default::default()
    })
}

fn bind_texture(
    device: &wgpu::Device,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    view: &wgpu::TextureView,
    sampler: &wgpu::Sampler,
) -> wgpu::BindGroup {
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some(label),
        layout,
        entries: &[
            wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(view) },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(sampler) },
        ],
    })
}
