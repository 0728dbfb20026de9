// Filtering by the hardware's samplers. `filter_by_hand.wgsl` has the same functions for the tier that uses none.

@group(0) @binding(2) var trilinear: sampler;
@group(2) @binding(1) var shadow_depths: texture_depth_2d;
@group(2) @binding(2) var is_nearer: sampler_comparison;

fn filtered(source: texture_2d<f32>, uv: vec2f) -> vec4f {
    return textureSampleLevel(source, trilinear, uv, 0.0);
}

fn filtered_layer(source: texture_2d_array<f32>, layer: u32, uv: vec2f, mip: f32) -> vec4f {
    return textureSampleLevel(source, trilinear, uv, layer, mip);
}

// The share of the four nearest texels that `depth` lies in front of.
fn filtered_shadow(unused: texture_2d<f32>, uv: vec2f, depth: f32) -> f32 {
    return textureSampleCompareLevel(shadow_depths, is_nearer, uv, depth);
}
