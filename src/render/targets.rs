//! The textures that are drawn into on the way to the final one.

use wgpu::{BindingResource, TextureFormat, TextureUsages};

use super::{context::Context, resources::texture};

pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
/// A parallel view spreads its depth evenly, so 16 bits are a small fraction of a shadow's texel.
const SHADOW_FORMAT: TextureFormat = TextureFormat::Depth16Unorm;
/// `lib/gbuffer.wgsl` packs these two.
pub const SURFACE_FORMAT: TextureFormat = TextureFormat::Rgba32Uint;
pub const MOTION_FORMAT: TextureFormat = TextureFormat::Rg16Float;

/// What a pipeline must know of the attachments that it draws into.
#[derive(Clone, Copy)]
pub struct Target {
    /// `None` if there is only depth.
    pub format: Option<TextureFormat>,
    /// The second colour attachment, which only a G-buffer has.
    pub motion: Option<TextureFormat>,
    pub samples: u32,
    pub depth: Option<TextureFormat>,
    /// Whether it holds what is shown, so that shaders must tone map, and not linear light.
    pub is_final: bool,
}

impl Target {
    pub const DEPTH_ONLY: Self =
        Self { format: None, motion: None, samples: 1, depth: Some(DEPTH_FORMAT), is_final: false };
    pub const SHADOW_MAP: Self = Self { depth: Some(SHADOW_FORMAT), ..Self::DEPTH_ONLY };

    /// As a pass over the whole picture has it.
    pub fn image(format: TextureFormat) -> Self {
        Self { format: Some(format), depth: None, ..Self::DEPTH_ONLY }
    }
}

/// A texture that one pass draws and a later one reads.
pub struct Image {
    pub view: wgpu::TextureView,
    pub binding: wgpu::BindGroup,
}

impl Image {
    pub fn new(cx: &Context, label: &str, size: [u32; 2], format: TextureFormat) -> Self {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let view = texture(cx.device(), label, size, format, usage, 1);
        Self { binding: cx.image_layout.bind_textures([&view]), view }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.view.texture().width(), self.view.texture().height()]
    }
}

/// The attachments of the final pass but for its target. None is needed after it, so a tiled GPU keeps them on the
/// chip and gives them no memory at all.
pub struct FinalTarget {
    /// What is drawn into in place of the target, and then resolved into it.
    pub multisampled: Option<wgpu::TextureView>,
    pub depth: wgpu::TextureView,
}

impl FinalTarget {
    pub fn new(cx: &Context, size: [u32; 2]) -> Self {
        let samples = cx.tier.samples;
        let transient =
            |format| texture(cx.device(), "final", size, format, TextureUsages::TRANSIENT_ATTACHMENT, samples);
        Self { multisampled: (samples > 1).then(|| transient(cx.tier.final_format)), depth: transient(DEPTH_FORMAT) }
    }
}

/// The surfaces that the scenery or its reflection shows, and the image that lighting makes of them.
pub struct GBuffer {
    pub surfaces: wgpu::TextureView,
    /// Only accumulation needs it.
    pub motion: Option<wgpu::TextureView>,
    pub depth: wgpu::TextureView,
    /// For group 3.
    pub binding: wgpu::BindGroup,
    pub lit: Image,
}

impl GBuffer {
    pub fn new(cx: &Context, label: &str, size: [u32; 2]) -> Self {
        let readable = |format| texture(cx.device(), label, size, format, TextureUsages::TEXTURE_BINDING, 1);
        let surfaces = readable(SURFACE_FORMAT);
        let for_culling = if cx.tier.uses_compute { TextureUsages::TEXTURE_BINDING } else { TextureUsages::empty() };
        let motion = cx.tier.gbuffer_target().motion.map(readable);
        Self {
            binding: cx.gbuffer_layout.bind([&surfaces].into_iter().chain(&motion).map(BindingResource::TextureView)),
            depth: texture(cx.device(), label, size, DEPTH_FORMAT, for_culling, 1),
            lit: Image::new(cx, label, size, cx.tier.scene_format),
            surfaces,
            motion,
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
        let view = texture(cx.device(), "shadow map", [side; 2], SHADOW_FORMAT, TextureUsages::TEXTURE_BINDING, 1);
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
