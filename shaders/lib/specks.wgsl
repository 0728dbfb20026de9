// The image that `specks.wgsl` rasterises: a word of depth for each pixel, and then a word of paint for each.

struct Speck {
    colour: vec3f,
    // The cosine of the light on the face that shows.
    facing: f32,
    glow: f32,
}

// Inverted, so that the nearest is the greatest and a cleared buffer is empty.
fn depth_key(depth: f32) -> u32 {
    return ~bitcast<u32>(depth);
}

fn depth_from_key(key: u32) -> f32 {
    return bitcast<f32>(~key);
}

fn depth_index(pixel: vec2f) -> u32 {
    return u32(pixel.y) * u32(view.size_px.x) + u32(pixel.x);
}

fn paint_index(pixel: vec2f) -> u32 {
    return depth_index(pixel) + u32(view.size_px.x) * u32(view.size_px.y);
}

// Seven bits for each of red, green, blue and `facing`, and four for the glow.
fn packed_paint(srgb: u32, glow: u32, facing: f32) -> u32 {
    let colour = (vec3u(srgb) >> vec3u(1u, 9u, 17u)) & vec3u(127u);
    return colour.r | (colour.g << 7u) | (colour.b << 14u) | (u32(facing * 127.0 + 0.5) << 21u) | ((glow >> 4u) << 28u);
}

fn unpacked_paint(paint: u32) -> Speck {
    let parts = vec4f((vec4u(paint) >> vec4u(0u, 7u, 14u, 21u)) & vec4u(127u)) / 127.0;
    return Speck(linear_from_srgb(parts.rgb), parts.a, f32(paint >> 28u) / 15.0);
}
