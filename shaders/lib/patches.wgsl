// A model's patches, as picture/model.rs lays them out. They are in a texture because every adapter can read one in
// the vertex stage.

@group(1) @binding(0) var patches: texture_2d<u32>;

// Lists are folded into rows of 4096 texels.
fn list_texel(index: u32) -> vec2u {
    return vec2u(index & 4095u, index >> 12u);
}

// `patch` is a reserved word.
struct Rectangle {
    corner: vec3f,
    // Along its rows and up its columns, one face long.
    across: vec3f,
    up: vec3f,
    normal: vec3f,
    size: vec2u,
    first_face: u32,
}

fn side_normal(side: u32) -> vec3f {
    return select(vec3f(0.0), vec3f(f32(side & 1u) * 2.0 - 1.0), vec3u(side >> 1u) == vec3u(0u, 1u, 2u));
}

fn load_patch(index: u32) -> Rectangle {
    let words = textureLoad(patches, list_texel(index), 0);
    let cube = bitcast<vec3i>(vec3u(words.x << 16u, words.x, words.y << 16u)) >> vec3u(16u);
    let normal = side_normal(words.y >> 16u);
    let size = vec2u(words.z & 0xffffu, words.z >> 16u);
    return Rectangle(vec3f(cube) + max(normal, vec3f(0.0)), abs(normal).zxy, abs(normal).yzx, normal, size, words.w);
}
