// Texture filtering: by the hardware's samplers, or by hand where `quirks.rs` rules those out.

#ifndef NO_SAMPLERS

@group(0) @binding(2) var trilinear: sampler;

fn sample_bilinear(source: texture_2d<f32>, uv: vec2f) -> vec4f {
    return textureSampleLevel(source, trilinear, uv, 0.0);
}

fn sample_layer(source: texture_2d_array<f32>, layer: u32, uv: vec2f, mip: f32) -> vec4f {
    return textureSampleLevel(source, trilinear, uv, layer, mip);
}

#else

// The four texels around a place, and how far it lies from the first towards the last.
struct Footprint {
    first: vec2u,
    last: vec2u,
    share: vec2f,
}

fn footprint(uv: vec2f, size: vec2u) -> Footprint {
    let limit = vec2f(size) - 1.0;
    let centred = clamp(uv * vec2f(size) - 0.5, vec2f(0.0), limit);
    return Footprint(vec2u(centred), vec2u(min(centred + 1.0, limit)), fract(centred));
}

fn sample_bilinear(source: texture_2d<f32>, uv: vec2f) -> vec4f {
    let at = footprint(uv, textureDimensions(source));
    let upper = mix(textureLoad(source, at.first, 0), textureLoad(source, vec2u(at.last.x, at.first.y), 0), at.share.x);
    let lower = mix(textureLoad(source, vec2u(at.first.x, at.last.y), 0), textureLoad(source, at.last, 0), at.share.x);
    return mix(upper, lower, at.share.y);
}

// Only pixel art is read through this, in every frame, so the nearest texel has to do.
fn sample_layer(source: texture_2d_array<f32>, layer: u32, uv: vec2f, mip: f32) -> vec4f {
    let size = vec2f(textureDimensions(source));
    return textureLoad(source, vec2i(clamp(uv * size, vec2f(0.0), size - 1.0)), layer, 0);
}

#endif
