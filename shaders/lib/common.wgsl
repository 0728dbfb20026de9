// Comes first in every shader: the view of the pass, the pipeline's switches, and the way from light to the display.

// `View` in uniforms.rs.
struct View {
    clip_from_world: mat4x4f,
    world_from_clip: mat4x4f,
    shadow_from_world: mat4x4f,
    // A point if w is 1. If w is 0 the view is parallel, and this is the way to the eye, made very long.
    eye: vec4f,
    size_px: vec2f,
    // The pixels that one unit covers where clip-space w is 1.
    focal_px: f32,
    is_mirrored: f32,
    key_direction: vec3f,
    // Half the width of the shadow map, in the world.
    shadow_radius: f32,
    key_colour: vec3f,
    // What the display takes for the white of text, and how many times as bright it can go.
    white: f32,
    fill_direction: vec3f,
    headroom: f32,
    fill_colour: vec3f,
    ambient_above: vec3f,
    ambient_below: vec3f,
}

@group(0) @binding(0) var<uniform> view: View;

// These are folded when a pipeline is built, so it pays nothing for what it lacks.

// It draws into the final target, and not into the float scene.
override IS_FINAL: bool = false;
// For the rare window that offers no sRGB format, where the hardware will not encode for us.
override ENCODE_SRGB: bool = false;
// Of the filter in `lib/shadow.wgsl`.
override SHADOW_TAPS: u32 = 1u;
// It draws scenery over the still image that the lowest tier keeps.
override OVER_STILL: bool = false;

const TAU = 6.2831853;

fn least(v: vec3f) -> f32 {
    return min(v.x, min(v.y, v.z));
}

fn greatest(v: vec3f) -> f32 {
    return max(v.x, max(v.y, v.z));
}

// A cubic that stays within two 8-bit steps of the sRGB curve above its darkest tenth, without the cost of pow.
fn linear_from_srgb(c: vec3f) -> vec3f {
    return c * (c * (c * 0.3053 + 0.6822) + 0.0125);
}

fn premultiplied(srgba: vec4f) -> vec4f {
    return vec4f(linear_from_srgb(srgba.rgb) * srgba.a, srgba.a);
}

// Leaves all but the top fifth of the display's range alone, and bends whatever is brighter into that fifth. The three
// channels are scaled together, so no hue shifts: orange does not become yellow. Only what is far too bright whitens.
fn tone_mapped(light: vec3f) -> vec3f {
    let brightest = max(greatest(light) / view.headroom, 1e-6);
    let excess = max(brightest - 0.8, 0.0);
    let shown = min(brightest, 0.8) + 0.2 * excess / (excess + 0.2);
    let glare = max(brightest - 1.3, 0.0);
    return mix(light * (shown / brightest), vec3f(shown * view.headroom), glare / (glare + 7.0));
}

fn encoded(linear: vec3f) -> vec3f {
    if ENCODE_SRGB {
        return pow(max(linear, vec3f(0.0)), vec3f(1.0 / 2.2));
    }
    return linear;
}

fn for_target(light: vec3f) -> vec3f {
    if IS_FINAL {
        return encoded(tone_mapped(light) * view.white);
    }
    return light;
}

// The corners of a quad from (0, 0) to (1, 1), in the order of a triangle strip.
fn quad_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u));
}

// The same for the six vertices of two separate triangles.
fn listed_quad_corner(vertex: u32) -> vec2f {
    return quad_corner((0x312210u >> (4u * vertex)) & 3u);
}

// The corners of one triangle that covers the target.
fn covering_corner(vertex: u32) -> vec2f {
    return quad_corner(vertex) * 4.0 - 1.0;
}

// The point in the world that a pixel shows at a depth.
fn unprojected(pixel: vec2f, depth: f32) -> vec3f {
    let world = view.world_from_clip * vec4f(pixel / view.size_px * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), depth, 1.0);
    return world.xyz / world.w;
}

// From 0 to 1, and unlike its neighbours: Jimenez's interleaved gradient noise.
fn dither(pixel: vec2f) -> f32 {
    return fract(52.982918 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
}

// The benchmark's scenes have one light, which they specify.
const PLAIN_LIGHT = vec3f(0.39801488, 0.69652603, 0.59702231);

fn plain_light(cosine: f32) -> f32 {
    return 0.25 + 0.75 * saturate(cosine);
}
