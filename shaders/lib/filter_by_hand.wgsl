// `filter_sampled.wgsl` without samplers, for the lowest tier. That must run, and look the same, wherever anything
// does, and some shader compilers reject the heap through which naga gives DX12 its samplers.

// The four texels around a place, and how far it lies from the first towards the last.
struct Neighbours {
    first: vec2u,
    last: vec2u,
    share: vec2f,
}

fn neighbours(uv: vec2f, size: vec2u) -> Neighbours {
    let limit = vec2f(size) - 1.0;
    let centred = clamp(uv * vec2f(size) - 0.5, vec2f(0.0), limit);
    return Neighbours(vec2u(centred), vec2u(min(centred + 1.0, limit)), fract(centred));
}

fn filtered(source: texture_2d<f32>, uv: vec2f) -> vec4f {
    let at = neighbours(uv, textureDimensions(source));
    let upper = mix(textureLoad(source, at.first, 0), textureLoad(source, vec2u(at.last.x, at.first.y), 0), at.share.x);
    let lower = mix(textureLoad(source, vec2u(at.first.x, at.last.y), 0), textureLoad(source, at.last, 0), at.share.x);
    return mix(upper, lower, at.share.y);
}

// Only pixel art is read through this, in every frame, so the nearest texel has to do.
fn filtered_layer(source: texture_2d_array<f32>, layer: u32, uv: vec2f, mip: f32) -> vec4f {
    let size = vec2f(textureDimensions(source));
    return textureLoad(source, vec2i(clamp(uv * size, vec2f(0.0), size - 1.0)), layer, 0);
}

fn filtered_shadow(depths: texture_2d<f32>, uv: vec2f, depth: f32) -> f32 {
    let at = neighbours(uv, textureDimensions(depths));
    let reached = step(vec4f(depth), vec4f(
        textureLoad(depths, at.first, 0).r,
        textureLoad(depths, vec2u(at.last.x, at.first.y), 0).r,
        textureLoad(depths, vec2u(at.first.x, at.last.y), 0).r,
        textureLoad(depths, at.last, 0).r,
    ));
    let rows = mix(reached.xz, reached.yw, at.share.x);
    return mix(rows.x, rows.y, at.share.y);
}
