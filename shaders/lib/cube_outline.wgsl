// Every cube is one instance of six vertices and four triangles, with no mesh behind it.
//
// From any side, the outline of a cube is a hexagon through six of its corners. The vertex stage draws just that.
// The triangles between those corners lie inside the cube, so cubes that do not intersect still sort correctly by
// depth. The fragment stage then follows the line of sight from the triangle back out to the real surface.
//
// "Local" coordinates turn with the cube and run from -1 to 1 across it.

#import lib/common

// `Cube` in picture.rs.
struct Cube {
    @location(0) centre: vec3f,
    // The edge in thousandths of a unit; then the tile in the low byte and the glow in the high one.
    @location(1) shape: vec2u,
    @location(2) colour: vec4f,
    @location(3) rotation: vec4f,
}

// One hexadecimal digit a vertex, lowest first. Each set bit is an axis on which that corner is away from the eye.
const OUTLINE_STRIP = 0x642531u;

fn rotate(quaternion: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
}

fn conjugate(quaternion: vec4f) -> vec4f {
    return vec4f(-quaternion.xyz, quaternion.w);
}

// Like `sign`, but never 0.
fn side_of(v: vec3f) -> vec3f {
    return select(vec3f(-1.0), vec3f(1.0), v >= vec3f(0.0));
}

struct CubeCorner {
    clip: vec4f,
    local: vec3f,
    local_eye: vec3f,
    rotation: vec4f,
    half_edge: f32,
}

fn outline_corner(vertex: u32, cube: Cube) -> CubeCorner {
    let half_edge = f32(cube.shape.x) * 0.0005;
    let rotation = normalize(cube.rotation);
    let local_eye = rotate(conjugate(rotation), view.eye.xyz - cube.centre * view.eye.w) / half_edge;

    let away = vec3f((vec3u(OUTLINE_STRIP >> (4u * vertex)) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
    // With the eye level with the cube on some axis, fewer than three faces show. A corner on none of those is not
    // on the outline, and the nearest corner takes its place.
    let on_outline = min(dot(1.0 - away, step(vec3f(1.0), abs(local_eye))), 1.0);
    let local = side_of(local_eye) * (1.0 - 2.0 * away * on_outline);
    let clip = view.clip_from_world * vec4f(cube.centre + rotate(rotation, local) * half_edge, 1.0);
    return CubeCorner(clip, local, local_eye, rotation, half_edge);
}

// How deep a point lies under each of the three nearest faces, as a share of the eye's height over that face.
// The line of sight leaves the cube through the face where this is least. A face that is turned away never wins.
fn depth_under_faces(inside: vec3f, local_eye: vec3f) -> vec3f {
    let height = abs(local_eye) - 1.0;
    return select(vec3f(1e6), (1.0 - side_of(local_eye) * inside) / max(height, vec3f(1e-4)), height > vec3f(0.0));
}

struct CubeSurface {
    point: vec3f,
    // 1 on the axis of the face, and 0 on the others.
    axis: vec3f,
}

fn surface_seen(inside: vec3f, local_eye: vec3f) -> CubeSurface {
    let depths = depth_under_faces(inside, local_eye);
    let depth = min_component(depths);
    return CubeSurface(mix(inside, local_eye, depth / (1.0 + depth)), step(depths, vec3f(depth)));
}
