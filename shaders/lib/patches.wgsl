// A model's patches and faces, as picture/model.rs lays them out. A patch is one rectangle for many cubes' faces. They
// are in textures because every adapter can read one in the vertex stage.

#import lib/common

// `Material` in picture/model.rs.
struct Material {
    emission: f32,
    gloss: f32,
    metal: f32,
    mirror: f32,
    grain: f32,
    seams: f32,
    twinkle: f32,
    flow: f32,
}

@group(1) @binding(0) var patches: texture_2d<u32>;
@group(1) @binding(1) var faces: texture_2d<u32>;
@group(1) @binding(2) var<uniform> materials: array<Material, 256>;

// Where a corner of one patch lies on the side of another, rounding would open cracks. So each is this much too large.
const OVERLAP_PX = 0.008;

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

// The rows of the matrix from the model to the world.
struct Placement {
    @location(0) x: vec4f,
    @location(1) y: vec4f,
    @location(2) z: vec4f,
    @location(3) glow: f32,
}

fn to_world(placement: Placement, point: vec4f) -> vec3f {
    return point * mat3x4f(placement.x, placement.y, placement.z);
}

struct PatchCorner {
    clip: vec4f,
    world: vec3f,
    // In faces, from the patch's corner.
    within: vec2f,
}

// Patch n has the vertices from 6n. Those that face down their axis run the other way round, to stay anticlockwise.
fn patch_corner(vertex: u32, rectangle: Rectangle, placement: Placement) -> PatchCorner {
    let listed = listed_quad_corner(vertex % 6u);
    let corner = select(listed, listed.yx, min_component(rectangle.normal) < 0.0);
    let across = to_world(placement, vec4f(rectangle.across, 0.0));
    let up = to_world(placement, vec4f(rectangle.up, 0.0));
    let size = corner * vec2f(rectangle.size);
    let exact = to_world(placement, vec4f(rectangle.corner + rectangle.across * size.x + rectangle.up * size.y, 1.0));
    let faces_per_px = abs((view.clip_from_world * vec4f(exact, 1.0)).w) / (view.focal_px * length(across));
    let overlap = (corner * 2.0 - 1.0) * OVERLAP_PX * faces_per_px;
    let world = exact + across * overlap.x + up * overlap.y;
    return PatchCorner(view.clip_from_world * vec4f(world, 1.0), world, size + overlap);
}

// `extent` is the patch's width, its height and its first face.
fn face_index(extent: vec3u, face: vec2f) -> u32 {
    let inside = min(vec2u(max(face, vec2f(0.0))), extent.xy - 1u);
    return extent.z + inside.y * extent.x + inside.x;
}

fn srgb_of(paint: u32) -> vec3f {
    return vec3f((vec3u(paint) >> vec3u(0u, 8u, 16u)) & vec3u(255u)) / 255.0;
}
