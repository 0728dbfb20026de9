// Stands in for `shadow.wgsl` in what the lowest tier draws in every frame.

fn key_light_share(world: vec3f, normal: vec3f, pixel: vec2f) -> f32 {
    return 1.0;
}
