//! What each quality means, and which of them an adapter can run.

use std::fmt;

use wgpu::{ShaderStages, TextureFormat, TextureFormatFeatureFlags as Flags, TextureSampleType, TextureUsages};

use super::{
    Gpu, Style,
    targets::{DEPTH_FORMAT, Target},
};

const FLOAT_FORMAT: TextureFormat = TextureFormat::Rgba16Float;

/// How much the renderer does for a picture. `docs/rendering.md` has the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    Low,
    Medium,
    High,
    Ultra,
}

impl Quality {
    pub fn name(self) -> &'static str {
        ["low", "medium", "high", "ultra"][self as usize]
    }
}

/// A [`Style`] as one adapter will draw it.
#[derive(Clone, Copy, Debug)]
pub struct Tier {
    /// Whether the scenery is drawn once and kept, and all else goes straight to the final target. Otherwise
    /// everything goes through the float scene, in every frame.
    pub caches_background: bool,
    pub final_format: TextureFormat,
    pub scene_format: TextureFormat,
    pub samples: u32,
    pub has_samplers: bool,
    /// For culling and the compute rasteriser.
    pub uses_compute: bool,
    pub shadow_taps: u32,
    /// The sides of the shadow maps of play and of the scenery.
    pub shadow_sides: [u32; 2],
    /// How many times smaller the reflection is drawn.
    pub mirror_divisor: u32,
}

impl Tier {
    pub fn of(gpu: &Gpu, style: Style) -> Self {
        let (quality, _) = gpu.tier_for(style.quality);
        let (shadow_taps, shadow_sides, mirror_divisor) = match quality {
            Quality::Low => (4, [1, 2048], 3),
            Quality::Medium => (6, [1024, 2048], 3),
            Quality::High => (10, [2048, 4096], 2),
            Quality::Ultra => (16, [2048, 4096], 2),
        };
        let scene_format = if has_float_target(gpu) { FLOAT_FORMAT } else { TextureFormat::Rgba8UnormSrgb };
        let wants_multisampling = style.surface_detail && quality > Quality::Low;
        let multisamples = wants_multisampling && can_multisample(gpu, scene_format);
        if wants_multisampling && !multisamples {
            log::warn!("{gpu} has no multisampling, so edges will not be smoothed");
        }
        let wants_compute = !style.surface_detail || quality >= Quality::High;
        let avoids_samplers = gpu.quirks.rejects_samplers || gpu.quirks.filters_slowly && quality == Quality::Low;
        Self {
            caches_background: style.surface_detail && quality == Quality::Low,
            final_format: style.format,
            scene_format,
            samples: if multisamples { 4 } else { 1 },
            has_samplers: !avoids_samplers,
            uses_compute: wants_compute && gpu.shortfall.is_none(),
            shadow_taps,
            shadow_sides: shadow_sides.map(|side| side.min(gpu.max_side())),
            mirror_divisor,
        }
    }

    /// The float scene, or its reflection.
    pub fn scene_target(self) -> Target {
        Target { format: Some(self.scene_format), samples: self.samples, has_depth: true, is_final: false }
    }

    /// What is shown, with a depth buffer.
    pub fn final_target(self) -> Target {
        Target { format: Some(self.final_format), samples: 1, has_depth: true, is_final: true }
    }

    /// The target of what is drawn afresh in every frame.
    pub fn dynamic_target(self) -> Target {
        if self.caches_background { self.final_target() } else { self.scene_target() }
    }

    /// The defines for the same.
    pub fn dynamic_defines(self) -> &'static [&'static str] {
        if self.caches_background { &["OVER_CACHE", "NO_SHADOWS"] } else { &[] }
    }

    /// The values of the `override` constants in `lib/common.wgsl`.
    pub fn overrides(self, target: Target) -> [(&'static str, f64); 3] {
        [
            ("IS_FINAL", target.is_final.into()),
            ("ENCODE_SRGB", self.encodes_srgb().into()),
            ("SHADOW_TAPS", self.shadow_taps.into()),
        ]
    }

    /// How a texture of colours is bound.
    pub fn colours(self) -> TextureSampleType {
        TextureSampleType::Float { filterable: self.has_samplers }
    }

    /// An adapter without compute shaders refuses a binding that is visible to them.
    pub fn any_stage(self) -> ShaderStages {
        let drawing = ShaderStages::VERTEX_FRAGMENT;
        if self.uses_compute { drawing | ShaderStages::COMPUTE } else { drawing }
    }

    /// Whether the shaders must apply the sRGB curve themselves. A float target is linear.
    pub fn encodes_srgb(self) -> bool {
        !self.final_format.has_srgb_suffix() && self.final_format != FLOAT_FORMAT
    }
}

/// Why an adapter gets a lower tier than was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    Samplers,
    FloatTargets,
    Compute,
}

impl Shortfall {
    pub(super) fn best_quality(self) -> Quality {
        if self == Self::Compute { Quality::Medium } else { Quality::Low }
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Samplers => "this adapter cannot compile samplers, so the quality is low",
            Self::FloatTargets => "this adapter has no float targets, so the quality is low",
            Self::Compute => "this adapter has no compute shaders, so the quality is medium",
        })
    }
}

impl Gpu {
    /// The best quality up to `wanted` that this adapter can run, and what it lacks if that is a lower one.
    pub fn tier_for(&self, wanted: Quality) -> (Quality, Option<Shortfall>) {
        let lacking = self.shortfall.filter(|lack| lack.best_quality() < wanted);
        (lacking.map_or(wanted, Shortfall::best_quality), lacking)
    }
}

pub(super) fn shortfall(gpu: &Gpu) -> Option<Shortfall> {
    let has_compute = gpu.device.limits().max_compute_invocations_per_workgroup > 0;
    if gpu.quirks.rejects_samplers {
        Some(Shortfall::Samplers)
    } else if !has_float_target(gpu) {
        Some(Shortfall::FloatTargets)
    } else {
        (!has_compute).then_some(Shortfall::Compute)
    }
}

fn has_float_target(gpu: &Gpu) -> bool {
    let features = gpu.adapter.get_texture_format_features(FLOAT_FORMAT);
    features.allowed_usages.contains(TextureUsages::RENDER_ATTACHMENT)
        && features.flags.contains(Flags::FILTERABLE | Flags::BLENDABLE)
}

fn can_multisample(gpu: &Gpu, format: TextureFormat) -> bool {
    let flags = |format| gpu.adapter.get_texture_format_features(format).flags;
    flags(format).contains(Flags::MULTISAMPLE_RESOLVE)
        && [format, DEPTH_FORMAT].into_iter().all(|format| flags(format).sample_count_supported(4))
}
