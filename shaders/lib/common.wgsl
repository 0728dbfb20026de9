// What nearly every shader needs: the pass's camera and lights, and the way from linear light to the display.

// `ViewUniform` in uniforms.rs.
struct View {
    clip_from_world: mat4x4f,
    // That of the frame before, but with this frame's jitter.
    previous_clip_from_world: mat4x4f,
    // From clip space's x, y and 1 to a direction from the eye, of any length.
    ray_from_clip: mat4x4f,
    shadow_from_world: mat4x4f,
    // A point if w is 1. If w is 0 the view is parallel, and this is the way to the eye, made very long.
    eye: vec4f,
    size_px: vec2f,
    // The pixels that one unit covers where clip-space w is 1.
    focal_px: f32,
    // 1 while the water's reflection is drawn, and otherwise 0.
    is_mirrored: f32,
    key_direction: vec3f,
    // Half the width of the shadow map, in the world.
    shadow_radius: f32,
    key_colour: vec3f,
    // The target's value for the white of text.
    white: f32,
    fill_direction: vec3f,
    // How many times as bright as `white` the display can go.
    headroom: f32,
    fill_colour: vec3f,
    // Of the filter in `lib/shadow.wgsl`.
    shadow_taps: f32,
    ambient_above: vec3f,
    // Its pixels to one of the final target's.
    scale: f32,
    ambient_below: vec3f,
    // The rest is `Moment` in timeline.rs, and 0 in what is not accumulated.
    frame: f32,
    jitter_px: vec2f,
    history_frames: f32,
    rejection: f32,
    light_frames: f32,
}

@group(0) @binding(0) var<uniform> view: View;

// Overrides are folded when a pipeline is built, so it pays nothing for what it lacks.

// Whether the pipeline draws into the final target, and not into the float scene.
override IS_FINAL: bool = false;
// For the rare window that offers no sRGB format, where the hardware will not encode for us.
override ENCODE_SRGB: bool = false;

const TAU = 6.2831853;
const DISPLAY_GAMMA = 2.2;
// The share of the display's range that tone mapping leaves alone.
const TONEMAP_KNEE = 0.8;
// Light above this begins to whiten, and is half white at `GLARE_START + GLARE_HALF`.
const GLARE_START = 1.3;
const GLARE_HALF = 7.0;
// Lines and stars are one pixel wide in a picture of this height, and grow with a taller one.
const REFERENCE_HEIGHT_PX = 720.0;

fn min_component(v: vec3f) -> f32 {
    return min(v.x, min(v.y, v.z));
}

fn max_component(v: vec3f) -> f32 {
    return max(v.x, max(v.y, v.z));
}

// A cubic that stays within two 8-bit steps of the sRGB curve above its darkest tenth, without the cost of pow.
fn linear_from_srgb(c: vec3f) -> vec3f {
    return c * (c * (c * 0.3053 + 0.6822) + 0.0125);
}

fn premultiply(srgba: vec4f) -> vec4f {
    return vec4f(linear_from_srgb(srgba.rgb) * srgba.a, srgba.a);
}

// Bends whatever is brighter than the knee into the rest of the display's range. The three channels are scaled
// together, so no hue shifts: orange does not become yellow. Only what is far too bright whitens.
fn tonemap(light: vec3f) -> vec3f {
    const SHOULDER = 1.0 - TONEMAP_KNEE;
    let brightest = max(max_component(light) / view.headroom, 1e-6);
    let excess = max(brightest - TONEMAP_KNEE, 0.0);
    let shown = min(brightest, TONEMAP_KNEE) + SHOULDER * excess / (excess + SHOULDER);
    let glare = max(brightest - GLARE_START, 0.0);
    return mix(light * (shown / brightest), vec3f(shown * view.headroom), glare / (glare + GLARE_HALF));
}

fn encode_output(linear: vec3f) -> vec3f {
    if ENCODE_SRGB {
        return pow(max(linear, vec3f(0.0)), vec3f(1.0 / DISPLAY_GAMMA));
    }
    return linear;
}

// Linear light as this pipeline's target wants it: tone mapped for the final one, and as it is for the float scene.
fn for_target(light: vec3f) -> vec3f {
    if IS_FINAL {
        return encode_output(tonemap(light) * view.white);
    }
    return light;
}

// The corners of a quad from (0, 0) to (1, 1), in the order of a triangle strip.
fn quad_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u));
}

// The same for the six vertices of a triangle list. Each hexadecimal digit, lowest first, is a corner.
fn listed_quad_corner(vertex: u32) -> vec2f {
    return quad_corner((0x312210u >> (4u * vertex)) & 3u);
}

// The corners of one triangle that covers the target.
fn fullscreen_corner(vertex: u32) -> vec2f {
    return quad_corner(vertex) * 4.0 - 1.0;
}

fn uv_from_ndc(ndc: vec2f) -> vec2f {
    return ndc * vec2f(0.5, -0.5) + 0.5;
}

// The direction of the line of sight through a pixel.
fn view_ray(pixel: vec2f) -> vec3f {
    return normalize((view.ray_from_clip * vec4f(pixel / view.size_px * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0)).xyz);
}

// From 0 to 1, and unlike its neighbours: Jimenez's interleaved gradient noise.
fn dither(pixel: vec2f) -> f32 {
    return fract(52.982918 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
}

// The same, stepped by the golden ratio in each frame, so that accumulation smooths it away.
fn changing_dither(pixel: vec2f) -> f32 {
    return fract(dither(pixel) + view.frame * 0.618034);
}
