// Prepended to the shaders whose surfaces receive shadows.

override SHADOWS: bool = false;

// Bound as plain floats, since GL cannot load from a depth texture.
@group(2) @binding(0) var shadow_map: texture_2d<f32>;

// How much of the key light reaches a point, from 0 to 1. Four texels are compared, and the answers blended.
fn key_light_share(world: vec3f) -> f32 {
    if !SHADOWS {
        return 1.0;
    }
    let light = (view.shadow_from_world * vec4f(world, 1.0)).xyz;
    let size = textureDimensions(shadow_map);
    let at = neighbours((light.xy * vec2f(0.5, -0.5) + 0.5) * vec2f(size), size);
    let reached = step(vec4f(light.z), vec4f(
        textureLoad(shadow_map, at.first, 0).r,
        textureLoad(shadow_map, vec2i(at.last.x, at.first.y), 0).r,
        textureLoad(shadow_map, vec2i(at.first.x, at.last.y), 0).r,
        textureLoad(shadow_map, at.last, 0).r,
    ));
    let rows = mix(reached.xz, reached.yw, at.share.x);
    let lit = mix(rows.x, rows.y, at.share.y);
    return select(lit, 1.0, max(abs(light.x), abs(light.y)) > 1.0 || light.z > 1.0);
}
