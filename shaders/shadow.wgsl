// Prepended to the shaders whose surfaces receive shadows.

override SHADOWS: bool = false;

@group(2) @binding(0) var shadow_map: texture_depth_2d;
@group(2) @binding(1) var shadow_sampler: sampler_comparison;

// How much of the key light reaches a point, from 0 to 1. The sampler compares four texels and blends the answers.
fn key_light_share(world: vec3f) -> f32 {
    if !SHADOWS {
        return 1.0;
    }
    let light = (view.shadow_from_world * vec4f(world, 1.0)).xyz;
    let lit = textureSampleCompareLevel(shadow_map, shadow_sampler, light.xy * vec2f(0.5, -0.5) + 0.5, light.z);
    return select(lit, 1.0, max(abs(light.x), abs(light.y)) > 1.0 || light.z > 1.0);
}
