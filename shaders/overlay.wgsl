// Text and panels: rectangles of whole pixels, each showing a rectangle of the glyph atlas.

#import lib/common

@group(1) @binding(0) var atlas: texture_2d<f32>;

// `Quad` in picture.rs.
struct Quad {
    // Left, top, width and height.
    @location(0) pixels: vec4i,
    @location(1) texels: vec4u,
    @location(2) colour: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat, either) colour: vec4f,
}

@vertex
fn vs_overlay(@builtin(vertex_index) vertex: u32, quad: Quad) -> Varyings {
    let corner = quad_corner(vertex);
    let pixel = vec2f(quad.pixels.xy) + vec2f(quad.pixels.zw) * corner;
    let clip = vec4f((pixel / view.size_px * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
    let colour = vec4f(encode_output(linear_from_srgb(quad.colour.rgb) * view.white), 1.0) * quad.colour.a;
    return Varyings(clip, vec2f(quad.texels.xy) + vec2f(quad.texels.zw) * corner, colour);
}

// Nothing is filtered, so the font's pixels stay square.
@fragment
fn fs_overlay(in: Varyings) -> @location(0) vec4f {
    return in.colour * textureLoad(atlas, vec2i(in.texel), 0).r;
}
