//! The textures that are drawn into on the way to the final one.

use wgpu::{BindingResource, TextureFormat, TextureUsages};

use super::{context::Context, resources::texture};

pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

/// What a pipeline must know of the attachments that it draws into.
#[derive(Clone, Copy)]
pub struct Target {
    /// `None` if there is only depth.
    pub format: Option<TextureFormat>,
    pub samples: u32,
    pub has_depth: bool,
    /// Whether it holds what is shown, so that shaders must tone map, and not linear light.
    pub is_final: bool,
}

impl Target {
    pub const DEPTH_ONLY: Self = Self { format: None, samples: 1, has_depth: true, is_final: false };

    /// As a pass over the whole picture has it.
    pub fn colour_only(self) -> Self {
        Self { samples: 1, has_depth: false, ..self }
    }
}

/// A texture that one pass draws and a later one reads.
pub struct Image {
    pub view: wgpu::TextureView,
    pub binding: wgpu::BindGroup,
}

impl Image {
    pub fn new(cx: &Context, label: &str, size: [u32; 2], format: TextureFormat) -> Self {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC;
        let view = texture(cx.device(), label, size, format, usage, 1);
        Self { binding: cx.image_layout.bind_textures([&view]), view }
    }
}

/// An attachment that is not needed after its pass. A tiled GPU keeps it on the chip, and gives it no memory at all.
pub fn transient(cx: &Context, label: &str, size: [u32; 2], format: TextureFormat) -> wgpu::TextureView {
    texture(cx.device(), label, size, format, TextureUsages::TRANSIENT_ATTACHMENT, cx.tier.samples)
}

/// The attachments of a pass that draws linear light: the scene, or its reflection.
pub struct SceneTarget {
    pub colour: Image,
    /// What is drawn into in place of `colour`, and then resolved into it.
    pub multisampled: Option<wgpu::TextureView>,
    pub depth: wgpu::TextureView,
    /// Whether the depth outlives its pass, as that of the cached background does.
    pub keeps_depth: bool,
}

impl SceneTarget {
    pub fn new(cx: &Context, label: &str, size: [u32; 2]) -> Self {
        let (format, keeps_depth) = (cx.tier.scene_format, cx.tier.caches_background);
        Self {
            colour: Image::new(cx, label, size, format),
            multisampled: (cx.tier.samples > 1).then(|| transient(cx, label, size, format)),
            depth: if keeps_depth {
                texture(cx.device(), label, size, DEPTH_FORMAT, TextureUsages::TEXTURE_BINDING, 1)
            } else {
                transient(cx, label, size, DEPTH_FORMAT)
            },
            keeps_depth,
        }
    }
}

/// The depth of the world as a key light sees it. `lib/shadow.wgsl` reads it.
pub struct ShadowMap {
    pub view: wgpu::TextureView,
    pub binding: wgpu::BindGroup,
}

impl ShadowMap {
    pub fn new(cx: &Context, side: u32) -> Self {
        let view = texture(cx.device(), "shadow map", [side; 2], DEPTH_FORMAT, TextureUsages::TEXTURE_BINDING, 1);
        let sampler = cx.tier.has_samplers.then(|| {
            cx.device().create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(wgpu::CompareFunction::LessEqual),
                ..Default::default()
            })
        });
        let map = BindingResource::TextureView(&view);
        let compared = sampler.iter().flat_map(|sampler| [map.clone(), BindingResource::Sampler(sampler)]);
        Self { binding: cx.shadow_layout.bind([map.clone()].into_iter().chain(compared)), view }
    }
}
