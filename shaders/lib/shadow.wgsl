// Percentage-closer soft shadows: sharp where they touch what casts them, and softer the further they fall.

// Bound as plain floats, since GL cannot load from a depth texture.
@group(2) @binding(0) var shadow_map: texture_2d<f32>;

// The tangent of the key light's apparent radius.
const LIGHT_SIZE = 0.025;
const WIDEST_PENUMBRA_TEXELS = 12.0;
const BLOCKER_TAPS = 4u;
// The map's depth, in radii. uniforms.rs has the same.
const SHADOW_DEPTH = 4.0;

// Turning a point by the golden angle again and again covers a disc evenly.
fn next_on_spiral(way: vec2f) -> vec2f {
    return mat2x2f(-0.7373688, 0.6754903, -0.6754903, -0.7373688) * way;
}

// How much of the key light reaches a point on a surface, from 0 to 1.
fn key_light_share(world: vec3f, normal: vec3f, pixel: vec2f) -> f32 {
    let side = f32(textureDimensions(shadow_map).x);
    let texel = 2.0 * view.shadow_radius / side;
    let light = (view.shadow_from_world * vec4f(world + normal * 1.5 * texel, 1.0)).xyz;
    let uv = light.xy * vec2f(0.5, -0.5) + 0.5;
    // Each tap is compared with the depth that the surface's own plane has there, so a wide filter needs no wide bias.
    let tilt = (view.shadow_from_world * vec4f(normal, 0.0)).xyz * view.shadow_radius;
    let slope = tilt.xy * vec2f(2.0, -2.0) / (SHADOW_DEPTH * max(-tilt.z * SHADOW_DEPTH, 0.1));
    let angle = TAU * dither(pixel);
    var way = vec2f(cos(angle), sin(angle));

    // The mean distance of whatever hides the light decides the width of the penumbra.
    var gaps = vec2f(0.0);
    for (var tap = 0u; tap < BLOCKER_TAPS; tap++) {
        let offset = way * (f32(tap) / f32(BLOCKER_TAPS) * WIDEST_PENUMBRA_TEXELS / side);
        let nearest = textureLoad(shadow_map, vec2u(clamp((uv + offset) * side, vec2f(0.0), vec2f(side - 1.0))), 0).r;
        let gap = light.z + dot(offset, slope) - nearest;
        gaps += vec2f(gap, 1.0) * step(0.0, gap);
        way = next_on_spiral(way);
    }
    let gap = gaps.x / max(gaps.y, 1.0) * SHADOW_DEPTH * view.shadow_radius;
    let penumbra = clamp(gap * LIGHT_SIZE / texel, 1.0, WIDEST_PENUMBRA_TEXELS) / side;

    let outside = smoothstep(0.85, 1.0, greatest(abs(light * vec3f(1.0, 1.0, 2.0) - vec3f(0.0, 0.0, 1.0))));
    var reached = 0.0;
    // One tap does beyond the map, and in a reflection, which ripples blur more than a few taps could.
    let taps = select(f32(SHADOW_TAPS), 1.0, max(view.is_mirrored, outside) >= 1.0);
    for (var tap = 0.5; tap < taps; tap += 1.0) {
        let offset = way * sqrt(tap / taps) * penumbra;
        reached += filtered_shadow(shadow_map, uv + offset, light.z + dot(offset, slope));
        way = next_on_spiral(way);
    }
    return mix(reached / taps, 1.0, outside);
}
