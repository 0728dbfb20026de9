// Prepended to every other shader: the camera of the pass, and colour conversion.

struct View {
    clip_from_world: mat4x4f,
    shadow_from_world: mat4x4f,
    // A point if w is 1. If w is 0 the view is parallel, and this is the way to the eye, made very long.
    eye: vec4f,
    background: vec4f,
    size_px: vec2f,
    // The pixels that one unit covers where clip-space w is 1.
    focal_px: f32,
    // In the floor's mirror, the height at which a reflection has faded away. 0 elsewhere.
    mirror_reach: f32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(1) @binding(0) var image: texture_2d<f32>;

// Set for the rare window that offers no sRGB format, where the hardware will not encode for us.
override ENCODE_SRGB: bool = false;

// A cubic that stays within two 8-bit steps of the sRGB curve above its darkest tenth, without the cost of pow.
fn linear_from_srgb(c: vec3f) -> vec3f {
    return c * (c * (c * 0.3053 + 0.6822) + 0.0125);
}

fn premultiplied(srgba: vec4f) -> vec4f {
    return vec4f(linear_from_srgb(srgba.rgb) * srgba.a, srgba.a);
}

fn for_target(colour: vec4f) -> vec4f {
    if ENCODE_SRGB {
        return vec4f(pow(max(colour.rgb, vec3f(0.0)), vec3f(1.0 / 2.2)), colour.a);
    }
    return colour;
}

// The corners of a quad from (0, 0) to (1, 1), in the order of a triangle strip.
fn quad_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u));
}

// The four texels around a position, which is in texels, and how far it lies from the first towards the last.
struct Neighbours {
    first: vec2i,
    last: vec2i,
    share: vec2f,
}

fn neighbours(position: vec2f, size: vec2u) -> Neighbours {
    let limit = vec2f(size) - 1.0;
    let centred = clamp(position - 0.5, vec2f(0.0), limit);
    return Neighbours(vec2i(centred), vec2i(min(centred + 1.0, limit)), fract(centred));
}

// Bilinear filtering by hand. naga gives DX12 its samplers through a heap that Wine's HLSL compiler cannot read, so
// no shader here uses one.
fn filtered(source: texture_2d<f32>, position: vec2f) -> vec4f {
    let at = neighbours(position, textureDimensions(source));
    let upper = mix(textureLoad(source, at.first, 0), textureLoad(source, vec2i(at.last.x, at.first.y), 0), at.share.x);
    let lower = mix(textureLoad(source, vec2i(at.first.x, at.last.y), 0), textureLoad(source, at.last, 0), at.share.x);
    return mix(upper, lower, at.share.y);
}
