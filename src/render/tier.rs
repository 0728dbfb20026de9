//! What each quality means, and which of them an adapter can run.

use std::fmt;

use wgpu::{ShaderStages, TextureFormat, TextureFormatFeatureFlags as Flags, TextureSampleType, TextureUsages};

use super::{
    Gpu, Style,
    targets::{DEPTH_FORMAT, MOTION_FORMAT, SURFACE_FORMAT, Target},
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
    /// Whether the scenery is drawn once and kept.
    pub caches_background: bool,
    /// Whether it is drawn in every frame, at the render scale, and those frames are averaged.
    pub accumulates: bool,
    /// Whether light is traced through a volume, and whether it bounces there.
    pub traces: bool,
    pub bounces: bool,
    pub final_format: TextureFormat,
    pub scene_format: TextureFormat,
    /// Of the final pass.
    pub samples: u32,
    pub has_samplers: bool,
    /// For culling and the compute rasteriser.
    pub uses_compute: bool,
    /// These two are for play, and for the scenery.
    pub shadow_taps: [u32; 2],
    pub shadow_sides: [u32; 2],
    /// How many times smaller the reflection is drawn.
    pub mirror_divisor: u32,
}

impl Tier {
    pub fn of(gpu: &Gpu, style: Style) -> Self {
        let (quality, _) = gpu.tier_for(style.quality);
        let (shadow_taps, shadow_sides, mirror_divisor) = match quality {
            Quality::Low => ([1, 4], [1, 2048], 3),
            Quality::Medium => ([6, 3], [1024, 2048], 3),
            Quality::High => ([10, 4], [2048, 4096], 2),
            Quality::Ultra => ([16, 6], [2048, 4096], 2),
        };
        let scene_format = if has_float_target(gpu) { FLOAT_FORMAT } else { TextureFormat::Rgba8UnormSrgb };
        let accumulates = style.surface_detail && quality > Quality::Low;
        let multisamples = accumulates && can_multisample(gpu, style.format);
        if accumulates && !multisamples {
            log::warn!("{gpu} has no multisampling, so the edges of play will not be smoothed");
        }
        let wants_compute = !style.surface_detail || quality >= Quality::High;
        let avoids_samplers = gpu.quirks.rejects_samplers || gpu.quirks.filters_slowly && quality == Quality::Low;
        Self {
            caches_background: style.surface_detail && quality == Quality::Low,
            accumulates,
            traces: accumulates && quality >= Quality::High,
            bounces: accumulates && quality == Quality::Ultra,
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

    pub fn gbuffer_target(self) -> Target {
        Target {
            motion: self.accumulates.then_some(MOTION_FORMAT),
            depth: Some(DEPTH_FORMAT),
            ..Target::image(SURFACE_FORMAT)
        }
    }

    /// Linear light, with the G-buffer's depth.
    pub fn lit_target(self) -> Target {
        Target { depth: Some(DEPTH_FORMAT), ..self.image_target() }
    }

    /// Linear light alone.
    pub fn image_target(self) -> Target {
        Target::image(self.scene_format)
    }

    /// What is shown, with a depth buffer.
    pub fn final_target(self) -> Target {
        Target { samples: self.samples, depth: Some(DEPTH_FORMAT), is_final: true, ..Target::image(self.final_format) }
    }

    /// The defines of every shader.
    pub fn defines(self) -> impl Iterator<Item = &'static str> {
        [(!self.has_samplers, "NO_SAMPLERS"), (self.accumulates, "ACCUMULATES")]
            .into_iter()
            .filter_map(|(is_defined, name)| is_defined.then_some(name))
    }

    /// Those of what is drawn afresh in every frame at every tier.
    pub fn dynamic_defines(self) -> &'static [&'static str] {
        if self.caches_background { &["OVER_CACHE", "NO_SHADOWS"] } else { &[] }
    }

    /// The values of the `override` constants in `lib/common.wgsl`.
    pub fn overrides(self, target: Target) -> [(&'static str, f64); 2] {
        [("IS_FINAL", target.is_final.into()), ("ENCODE_SRGB", self.encodes_srgb().into())]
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
