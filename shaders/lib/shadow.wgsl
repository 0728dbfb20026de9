// Percentage-closer soft shadows: sharp where they touch what casts them, and softer the further they fall.

#import lib/common
#import lib/filter

#ifdef NO_SHADOWS

fn shadow_factor(world: vec3f, normal: vec3f, pixel: vec2f) -> f32 {
    return 1.0;
}

#else

// The tangent of the key light's apparent radius.
const LIGHT_SIZE = 0.025;
const MAX_PENUMBRA_TEXELS = 12.0;
const BLOCKER_TAPS = 4u;
// How far a point is lifted off its surface before it is looked up, which keeps the surface from shadowing itself.
const NORMAL_OFFSET_TEXELS = 1.5;
// Shadows fade out between this share of the map's radius and its edge.
const SHADOW_FADE_START = 0.85;
// The map's depth, in radii. uniforms.rs has the same.
const SHADOW_DEPTH = 4.0;

// Bound as plain floats, since GL cannot load from a depth texture.
@group(2) @binding(0) var shadow_map: texture_2d<f32>;

#ifndef NO_SAMPLERS
@group(2) @binding(1) var shadow_depths: texture_depth_2d;
@group(2) @binding(2) var shadow_sampler: sampler_comparison;
#endif

// The share of the four nearest texels that `depth` lies in front of.
fn compare_shadow(uv: vec2f, depth: f32) -> f32 {
#ifndef NO_SAMPLERS
    return textureSampleCompareLevel(shadow_depths, shadow_sampler, uv, depth);
#else
    let at = footprint(uv, textureDimensions(shadow_map));
    let reached = step(vec4f(depth), vec4f(
        textureLoad(shadow_map, at.first, 0).r,
        textureLoad(shadow_map, vec2u(at.last.x, at.first.y), 0).r,
        textureLoad(shadow_map, vec2u(at.first.x, at.last.y), 0).r,
        textureLoad(shadow_map, at.last, 0).r,
    ));
    let rows = mix(reached.xz, reached.yw, at.share.x);
    return mix(rows.x, rows.y, at.share.y);
#endif
}

// Whether the key light reaches a point that is on no surface. It does beyond the map.
fn shadow_in_air(world: vec3f) -> f32 {
    let light = (view.shadow_from_world * vec4f(world, 1.0)).xyz;
    return max(compare_shadow(uv_from_ndc(light.xy), light.z), step(1.0, max_component(abs(light))));
}

// Turning a point by the golden angle again and again covers a disc evenly, as a Vogel spiral.
fn turn_by_golden_angle(way: vec2f) -> vec2f {
    return mat2x2f(-0.7373688, 0.6754903, -0.6754903, -0.7373688) * way;
}

// How much of the key light reaches a point on a surface, from 0 to 1.
fn shadow_factor(world: vec3f, normal: vec3f, pixel: vec2f) -> f32 {
    let side = f32(textureDimensions(shadow_map).x);
    let texel = 2.0 * view.shadow_radius / side;
    let light = (view.shadow_from_world * vec4f(world + normal * NORMAL_OFFSET_TEXELS * texel, 1.0)).xyz;
    let uv = uv_from_ndc(light.xy);
    // Receiver-plane bias: each tap is compared with the depth that the surface's own plane has there.
    let tilt = (view.shadow_from_world * vec4f(normal, 0.0)).xyz * view.shadow_radius;
    let slope = tilt.xy * vec2f(2.0, -2.0) / (SHADOW_DEPTH * max(-tilt.z * SHADOW_DEPTH, 0.1));
    let angle = TAU * changing_dither(pixel);
    var way = vec2f(cos(angle), sin(angle));

    // Blocker search: the mean distance of whatever hides the light decides the width of the penumbra.
    var gaps = vec2f(0.0);
    for (var tap = 0u; tap < BLOCKER_TAPS; tap++) {
        let offset = way * (f32(tap) / f32(BLOCKER_TAPS) * MAX_PENUMBRA_TEXELS / side);
        let nearest = textureLoad(shadow_map, vec2u(clamp((uv + offset) * side, vec2f(0.0), vec2f(side - 1.0))), 0).r;
        let gap = light.z + dot(offset, slope) - nearest;
        gaps += vec2f(gap, 1.0) * step(0.0, gap);
        way = turn_by_golden_angle(way);
    }
    let gap = gaps.x / max(gaps.y, 1.0) * SHADOW_DEPTH * view.shadow_radius;
    let penumbra = clamp(gap * LIGHT_SIZE / texel, 1.0, MAX_PENUMBRA_TEXELS) / side;

    let from_middle = max_component(abs(light * vec3f(1.0, 1.0, 2.0) - vec3f(0.0, 0.0, 1.0)));
    let outside = smoothstep(SHADOW_FADE_START, 1.0, from_middle);
    var reached = 0.0;
    // One tap does beyond the map, and in a reflection, which ripples blur more than a few taps could.
    let taps = select(view.shadow_taps, 1.0, max(view.is_mirrored, outside) >= 1.0);
    for (var tap = 0.5; tap < taps; tap += 1.0) {
        let offset = way * sqrt(tap / taps) * penumbra;
        reached += compare_shadow(uv + offset, light.z + dot(offset, slope));
        way = turn_by_golden_angle(way);
    }
    return mix(reached / taps, 1.0, outside);
}

#endif
