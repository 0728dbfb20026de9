// Every cube is one instance of six vertices and four triangles, with no mesh behind it.
//
// From any side, the outline of a cube is a hexagon through six of its corners. The vertex stage draws just that.
// The triangles between those corners lie inside the cube, so cubes that do not intersect still sort correctly by
// depth. The fragment stage then follows the line of sight from the triangle back out to the real surface.
//
// "Local" coordinates turn with the cube and run from -1 to 1 across it.

struct Cube {
    @location(0) centre: vec3f,
    // The edge in thousandths of a unit; then the tile in the low byte and the glow in the high one.
    @location(1) shape: vec2u,
    @location(2) colour: vec4f,
    @location(3) rotation: vec4f,
}

const TILE_TEXELS = 10.0;

// One hexadecimal digit a vertex, lowest first. Each set bit is an axis on which that corner is away from the eye.
const OUTLINE_STRIP = 0x642531u;

// `KEY_LIGHT` in picture.rs is the same direction.
const KEY_DIRECTION = vec3f(-0.42, 0.66, 0.62);
const KEY_COLOUR = vec3f(1.2, 1.09, 0.94);
const FILL_DIRECTION = vec3f(0.88, -0.12, 0.46);
const FILL_COLOUR = vec3f(0.11, 0.16, 0.3);
const AMBIENT = vec3f(0.08, 0.09, 0.12);

fn rotate(quaternion: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
}

fn inverted(quaternion: vec4f) -> vec4f {
    return vec4f(-quaternion.xyz, quaternion.w);
}

// Like `sign`, but never 0.
fn side_of(v: vec3f) -> vec3f {
    return select(vec3f(-1.0), vec3f(1.0), v >= vec3f(0.0));
}

struct Corner {
    clip: vec4f,
    local: vec3f,
    local_eye: vec3f,
    rotation: vec4f,
    half_edge: f32,
}

fn outline_corner(vertex: u32, cube: Cube) -> Corner {
    let half_edge = f32(cube.shape.x) * 0.0005;
    let rotation = normalize(cube.rotation);
    let local_eye = rotate(inverted(rotation), view.eye.xyz - cube.centre * view.eye.w) / half_edge;

    let away = vec3f((vec3u(OUTLINE_STRIP >> (4u * vertex)) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
    // With the eye level with the cube on some axis, fewer than three faces show. A corner on none of those is not
    // on the outline, and the nearest corner takes its place.
    let on_outline = min(dot(1.0 - away, step(vec3f(1.0), abs(local_eye))), 1.0);
    let local = side_of(local_eye) * (1.0 - 2.0 * away * on_outline);
    let clip = view.clip_from_world * vec4f(cube.centre + rotate(rotation, local) * half_edge, 1.0);
    return Corner(clip, local, local_eye, rotation, half_edge);
}

// How deep a point lies under each of the three nearest faces, as a share of the eye's height over that face.
// The line of sight leaves the cube through the face where this is least. A face that is turned away never wins.
fn depth_under_faces(inside: vec3f, local_eye: vec3f) -> vec3f {
    let height = abs(local_eye) - 1.0;
    return select(vec3f(1e6), (1.0 - side_of(local_eye) * inside) / max(height, vec3f(1e-4)), height > vec3f(0.0));
}

fn least(v: vec3f) -> f32 {
    return min(v.x, min(v.y, v.z));
}

struct Detailed {
    @builtin(position) clip: vec4f,
    @location(0) inside: vec3f,
    // The eye, and the pixels that one texel covers.
    @location(1) @interpolate(flat, either) local_eye: vec4f,
    @location(2) @interpolate(flat, either) colour: vec4f,
    @location(3) @interpolate(flat, either) rotation: vec4f,
    // The centre, and half the edge.
    @location(4) @interpolate(flat, either) bounds: vec4f,
    // The tile and the glow.
    @location(5) @interpolate(flat, either) finish: vec2f,
}

@vertex
fn place_detailed(@builtin(vertex_index) vertex: u32, cube: Cube) -> Detailed {
    let corner = outline_corner(vertex, cube);
    let texel_px = view.focal_px * corner.half_edge * (2.0 / TILE_TEXELS) / corner.clip.w;
    return Detailed(
        corner.clip,
        corner.local,
        vec4f(corner.local_eye, texel_px),
        vec4f(linear_from_srgb(cube.colour.rgb), cube.colour.a),
        corner.rotation,
        vec4f(cube.centre, corner.half_edge),
        vec2f(f32(cube.shape.y & 255u), f32(cube.shape.y >> 8u) / 255.0),
    );
}

struct Surface {
    point: vec3f,
    // 1 on the axis of the face, and 0 on the others.
    axis: vec3f,
}

fn surface_seen(inside: vec3f, local_eye: vec3f) -> Surface {
    let depths = depth_under_faces(inside, local_eye);
    let depth = least(depths);
    return Surface(mix(inside, local_eye, depth / (1.0 + depth)), step(depths, vec3f(depth)));
}

// Pixel art at any scale: filters only within one screen pixel of a texel's border.
fn face_texel(surface: Surface, tile: f32, texel_px: f32) -> vec4f {
    let across = mix(surface.point.x, surface.point.z, surface.axis.x);
    let down = mix(-surface.point.y, surface.point.z, surface.axis.y);
    let texel = (vec2f(across, down) * 0.5 + 0.5) * TILE_TEXELS;
    let border = floor(texel + 0.5);
    let sharp = border + clamp((texel - border) * max(texel_px, 1.0), vec2f(-0.5), vec2f(0.5));
    let within_tile = clamp(sharp, vec2f(0.5), vec2f(TILE_TEXELS - 0.5));
    return filtered(image, within_tile + vec2f(tile * TILE_TEXELS, 0.0));
}

// The outermost texel of each face leans half way to the next face, which also hides the step between the two.
fn bevelled_normal(surface: Surface, texel_px: f32) -> vec3f {
    let texels_from_edge = (1.0 - abs(surface.point)) * (TILE_TEXELS / 2.0);
    return normalize(side_of(surface.point) * saturate((1.0 - texels_from_edge) * texel_px + 0.5));
}

@fragment
fn detailed(in: Detailed) -> @location(0) vec4f {
    let surface = surface_seen(in.inside, in.local_eye.xyz);
    let texel = face_texel(surface, in.finish.x, in.local_eye.w);
    let normal = rotate(in.rotation, bevelled_normal(surface, in.local_eye.w));
    let world = in.bounds.xyz + rotate(in.rotation, surface.point) * in.bounds.w;

    // In the block image, mid grey is the cube's own colour; darker shades it and lighter whitens it.
    let tone = texel.r * 2.0 - 1.0;
    let albedo = mix(in.colour.rgb * min(1.0 + tone, 1.0), vec3f(1.0), max(tone, 0.0) * tone);

    let key = KEY_COLOUR * key_light_share(world + normal * 0.06);
    let diffuse = AMBIENT + key * saturate(dot(normal, KEY_DIRECTION)) + FILL_COLOUR * saturate(dot(normal, FILL_DIRECTION));
    var glint = saturate(dot(normal, normalize(KEY_DIRECTION + normalize(view.eye.xyz - world * view.eye.w))));
    // To the power of 32.
    glint *= glint;
    glint *= glint;
    glint *= glint;
    glint *= glint;
    glint *= glint;
    let shine = 0.3 * max(in.colour.r, max(in.colour.g, in.colour.b));
    var colour = mix(albedo * diffuse + key * glint * shine, albedo, in.finish.y);

    if view.mirror_reach > 0.0 {
        colour *= saturate(1.0 - world.y / view.mirror_reach);
    }
    let coverage = in.colour.a * texel.a;
    return vec4f(for_target(vec4f(colour, 1.0)).rgb * coverage, coverage);
}

// The same cube with its surface detail switched off, as the benchmark's wall specifies it. Depth under a face is
// linear and a face has one colour, so both are worked out at the corners.
struct Plain {
    @builtin(position) clip: vec4f,
    @location(0) depths: vec3f,
    @location(1) @interpolate(flat, either) light_on_faces: vec3f,
    @location(2) @interpolate(flat, either) colour: vec3f,
}

@vertex
fn place_plain(@builtin(vertex_index) vertex: u32, cube: Cube) -> Plain {
    let corner = outline_corner(vertex, cube);
    let to_light = rotate(inverted(corner.rotation), normalize(vec3f(0.4, 0.7, 0.6)));
    return Plain(
        corner.clip,
        depth_under_faces(corner.local, corner.local_eye),
        0.25 + 0.75 * saturate(side_of(corner.local_eye) * to_light),
        linear_from_srgb(cube.colour.rgb),
    );
}

@fragment
fn plain(in: Plain) -> @location(0) vec4f {
    let is_seen = in.depths == vec3f(least(in.depths));
    let light = select(select(in.light_on_faces.z, in.light_on_faces.y, is_seen.y), in.light_on_faces.x, is_seen.x);
    return for_target(vec4f(in.colour * light, 1.0));
}
