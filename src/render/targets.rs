//! The textures that are drawn into on the way to the final one. They are made again when its size changes.

use wgpu::TextureUsages;

use super::{
    Style,
    bindings::{Bindings, bind_image},
};
use crate::settings::Quality;

pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// Fixed, so that the glow spreads over the same share of the picture at every size.
const BLOOM_ROWS: u32 = 180;

pub struct Targets {
    pub size: [u32; 2],
    pub depth: wgpu::TextureView,
    pub multisampled: Option<wgpu::TextureView>,
    pub polish: Option<PolishTargets>,
}

/// What only the high tier needs.
pub struct PolishTargets {
    pub scene: Readable,
    /// At half size, which costs less and blurs the reflection a little.
    pub mirror: Readable,
    pub mirror_depth: wgpu::TextureView,
    pub bloom: [Readable; 2],
}

/// A texture that one pass draws and a later one reads.
pub struct Readable {
    pub view: wgpu::TextureView,
    pub binding: wgpu::BindGroup,
}

impl Targets {
    pub fn new(device: &wgpu::Device, bindings: &Bindings, style: Style, samples: u32, size: [u32; 2]) -> Self {
        let attachment = |label, size, format, sample_count, usage| {
            let descriptor = texture_descriptor(label, size, format, usage | TextureUsages::RENDER_ATTACHMENT);
            device
                .create_texture(&wgpu::TextureDescriptor { sample_count, ..descriptor })
                .create_view(&Default::default())
        };
        let readable = |label, size| {
            let view = attachment(label, size, style.format, 1, TextureUsages::TEXTURE_BINDING);
            Readable { binding: bind_image(device, label, &bindings.image_layout, &view), view }
        };
        let half = size.map(|side| side.div_ceil(2));
        let small = size.map(|side| (side * BLOOM_ROWS).div_ceil(size[1].max(BLOOM_ROWS)));
        let unread = TextureUsages::empty();
        Self {
            size,
            depth: attachment("depth", size, DEPTH_FORMAT, samples, unread),
            multisampled: (samples > 1).then(|| attachment("multisampled", size, style.format, samples, unread)),
            polish: (style.quality >= Quality::High).then(|| PolishTargets {
                scene: readable("scene", size),
                mirror: readable("mirror", half),
                mirror_depth: attachment("mirror depth", half, DEPTH_FORMAT, 1, unread),
                bloom: [readable("bloom ping", small), readable("bloom pong", small)],
            }),
        }
    }
}

pub fn texture_descriptor(
    label: &str,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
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
