// From the float scenery to the display: adds the bloom, dithers, and tone maps with the curve in `lib/common.wgsl`.

#import lib/filter
#import lib/scenery

@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var bloom: texture_2d<f32>;

const BLOOM_STRENGTH = 0.95;
// About half a step of 8-bit sRGB either way, which keeps a dark sky from banding.
const DITHER_STRENGTH = 0.008;
// The contrasts at which FXAA begins to smooth an edge, and smooths it fully.
const EDGE_CONTRASTS = vec2f(0.01, 0.06);

// On the far plane and after everything opaque, so that only the pixels that show it are shaded.
@vertex
fn vs_tonemap(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(fullscreen_corner(vertex), 1.0, 1.0);
}

fn display_colour(pixel: vec2f, sharp: vec3f) -> vec4f {
    // The shades keep halos off a well's back too.
    let halo = sample_bilinear(bloom, pixel / view.size_px).rgb * BLOOM_STRENGTH * scenery.bloom * dimming(pixel, FAR_AWAY);
    let light = max(sharp + halo, vec3f(0.0));
    let grain = (dither(pixel) - 0.5) * DITHER_STRENGTH * sqrt(light);
    return vec4f(for_target(max(light + grain, vec3f(0.0))), 1.0);
}

// The source is smaller than the target at a low render scale.
@fragment
fn fs_tonemap(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return display_colour(pixel.xy, sample_bilinear(source, pixel.xy / view.size_px).rgb);
}

// A pixel, compressed to under 1 so that one very bright pixel does not outweigh its neighbours.
fn compressed(pixel: vec2f) -> vec3f {
    let light = textureLoad(source, vec2i(clamp(pixel, vec2f(0.0), view.size_px - 1.0)), 0).rgb;
    return light / (1.0 + max_component(light));
}

// For the cached background, which is not accumulated: blurs each edge along itself, after the idea of Lottes's FXAA.
@fragment
fn fs_tonemap_fxaa(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let own = compressed(pixel.xy);
    let left = compressed(pixel.xy - vec2f(1.0, 0.0));
    let right = compressed(pixel.xy + vec2f(1.0, 0.0));
    let above = compressed(pixel.xy - vec2f(0.0, 1.0));
    let below = compressed(pixel.xy + vec2f(0.0, 1.0));
    let contrast = vec2f(distance(left, own) + distance(right, own), distance(above, own) + distance(below, own));
    // The neighbours along the edge share in the pixel. Where the edge is straight they are like it, and change nothing.
    let is_level = contrast.y > contrast.x;
    let along = select(vec2f(0.0, 2.0), vec2f(2.0, 0.0), is_level);
    let near = select(above + below, left + right, is_level);
    let far = compressed(pixel.xy - along) + compressed(pixel.xy + along);
    let straightness = abs(contrast.x - contrast.y) / (contrast.x + contrast.y + 1e-4);
    let blurred = mix(0.5 * own + 0.125 * (left + right + above + below), 0.4 * own + 0.22 * near + 0.08 * far, straightness);
    let smoothed = mix(own, blurred, smoothstep(EDGE_CONTRASTS.x, EDGE_CONTRASTS.y, max(contrast.x, contrast.y)));
    return display_colour(pixel.xy, smoothed / max(1.0 - max_component(smoothed), 0.01));
}
