//! High dynamic range output: the surface that it takes, and how bright that surface can go.

use wgpu::{SurfaceColorSpace, SurfaceColorSpaces, TextureFormat};

use crate::render::HdrRange;

/// Linear, with sRGB's primaries and no ceiling, so the renderer's last pass needs no other encoding.
pub const SURFACE: (TextureFormat, SurfaceColorSpace) =
    (TextureFormat::Rgba16Float, SurfaceColorSpace::ExtendedSrgbLinear);

/// What 1 stands for in that space on Windows, the one system that reports nits.
const NITS_A_UNIT: f32 = 80.0;
/// The peak as a multiple of white, for a system that does not say. Even an HDR display of 400 nits has this much.
const ASSUMED_HEADROOM: f32 = 2.0;
/// The greatest such multiple that is used. Displays claim more than they can hold, and more would dazzle.
const MAX_HEADROOM: f32 = 8.0;

pub fn is_offered(capabilities: &wgpu::SurfaceCapabilities) -> bool {
    capabilities.color_spaces(SURFACE.0).contains(SurfaceColorSpaces::EXTENDED_SRGB_LINEAR)
}

pub fn range(display: &wgpu::DisplayHdrInfo) -> HdrRange {
    let white_nits = display.luminance.and_then(|luminance| luminance.sdr_white_nits);
    let white = white_nits.filter(|nits| (NITS_A_UNIT..10_000.0).contains(nits)).map_or(1.0, |nits| nits / NITS_A_UNIT);
    HdrRange { white, peak: white * display.tone_map_headroom().unwrap_or(ASSUMED_HEADROOM).clamp(1.0, MAX_HEADROOM) }
}

#[cfg(test)]
mod tests {
    use wgpu::{DisplayCoarseRange, DisplayHdrInfo, DisplayHeadroom, DisplayLuminance};

    use super::*;

    #[test]
    fn white_and_peak_follow_what_each_system_reports() {
        let windows = |sdr_white_nits, is_on| DisplayHdrInfo {
            luminance: Some(DisplayLuminance { max_nits: Some(600.0), sdr_white_nits, ..Default::default() }),
            coarse: Some(DisplayCoarseRange { high_dynamic_range: Some(is_on), ..Default::default() }),
            ..Default::default()
        };
        let mac = |current| DisplayHdrInfo {
            headroom: Some(DisplayHeadroom { current, ..Default::default() }),
            ..Default::default()
        };
        let displays = [
            windows(Some(240.0), true),
            windows(Some(80.0), false),
            windows(Some(0.0), true),
            mac(Some(16.0)),
            mac(None),
        ];
        let ranges = displays.map(|display| range(&display)).map(|range| [range.white, range.peak]);
        assert_eq!(ranges, [[3.0, 7.5], [1.0, 1.0], [1.0, 2.0], [1.0, 8.0], [1.0, 2.0]]);
    }
}
