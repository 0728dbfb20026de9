//! What each quality means, and which of them an adapter can run.

use std::fmt;

use wgpu::{TextureFormat, TextureFormatFeatureFlags as Flags, TextureUsages};

use super::{Backend, Gpu, Style, targets::DEPTH_FORMAT};
use crate::settings::Quality;

const FLOAT_FORMAT: TextureFormat = TextureFormat::Rgba16Float;

/// How a frame gets to the final target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// Straight there, with no surface detail. This is the benchmark's.
    Plain,
    /// The still scenery goes through the float scene once and is kept. All else goes straight there.
    Still,
    /// Everything goes through the float scene, in every frame.
    Float,
}

/// A [`Style`] as one adapter will draw it.
#[derive(Clone, Copy, Debug)]
pub struct Tier {
    pub route: Route,
    pub final_format: TextureFormat,
    pub scene_format: TextureFormat,
    pub samples: u32,
    pub culls: bool,
    pub shadow_taps: u32,
    /// The sides of the shadow maps of play and of the scenery.
    pub shadow_sides: [u32; 2],
    /// How many times smaller the reflection is drawn.
    pub mirror_divisor: u32,
}

impl Tier {
    pub fn of(gpu: &Gpu, style: Style) -> Self {
        let (quality, _) = gpu.tier_for(style.quality);
        let route = match quality {
            _ if !style.surface_detail => Route::Plain,
            Quality::Low => Route::Still,
            _ => Route::Float,
        };
        let (shadow_taps, shadow_sides, mirror_divisor) = match quality {
            _ if route == Route::Plain => (0, [1, 1], 1),
            Quality::Low => (4, [1, 2048], 3),
            Quality::Medium => (6, [1024, 2048], 3),
            Quality::High => (10, [2048, 4096], 2),
            Quality::Ultra => (16, [2048, 4096], 2),
        };
        let scene_format = if has_float_target(gpu) { FLOAT_FORMAT } else { TextureFormat::Rgba8UnormSrgb };
        let multisamples = route == Route::Float && can_multisample(gpu, scene_format);
        if route == Route::Float && !multisamples {
            log::warn!("{gpu} has no multisampling, so edges will not be smoothed");
        }
        Self {
            route,
            final_format: style.format,
            scene_format,
            samples: if multisamples { 4 } else { 1 },
            culls: (route == Route::Plain || quality >= Quality::High) && gpu.tier_for(Quality::High).1.is_none(),
            shadow_taps,
            shadow_sides: shadow_sides.map(|side| side.min(gpu.max_side())),
            mirror_divisor,
        }
    }

    pub fn has_samplers(self) -> bool {
        self.route == Route::Float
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
        if wanted == Quality::Low {
            return (wanted, None);
        }
        let lacking = self.shortfall.get_or_init(|| shortfall(self)).filter(|lack| lack.best_quality() < wanted);
        (lacking.map_or(wanted, Shortfall::best_quality), lacking)
    }
}

fn shortfall(gpu: &Gpu) -> Option<Shortfall> {
    let has_compute = gpu.device.limits().max_compute_invocations_per_workgroup > 0;
    if gpu.backend == Backend::Dx12 && !compiles_samplers(gpu) {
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

/// No limit or flag tells that an HLSL compiler rejects naga's sampler heap, as Wine's does. Only trying does.
pub(super) fn compiles_samplers(gpu: &Gpu) -> bool {
    let scopes =
        [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal].map(|kind| gpu.device.push_error_scope(kind));
    let module = &gpu.device.create_shader_module(wgpu::include_wgsl!("../../shaders/probe.wgsl"));
    _ = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("probe"),
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers: &[] },
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(TextureFormat::Rgba8Unorm.into())],
        }),
        multiview_mask: None,
        cache: None,
    });
    scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).count() == 0
}
