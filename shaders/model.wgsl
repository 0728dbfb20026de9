// Models: one rectangle for many cubes' faces, which the fragment stage tells apart by looking each one up.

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

@group(1) @binding(1) var faces: texture_2d<u32>;
@group(1) @binding(2) var<uniform> materials: array<Material, 256>;

// Where a corner of one patch lies on the side of another, rounding would open cracks. So each is a little too large.
const OVERLAP_PX = 0.008;
// As in picture/model/bake.rs.
const MOST_SPILL = 2.0;

// The rows of the matrix from the model to the world.
struct Placement {
    @location(0) x: vec4f,
    @location(1) y: vec4f,
    @location(2) z: vec4f,
    @location(3) glow: f32,
}

fn placed(placement: Placement, point: vec4f) -> vec3f {
    return point * mat3x4f(placement.x, placement.y, placement.z);
}

struct Corner {
    clip: vec4f,
    world: vec3f,
    // In faces, from the patch's corner.
    within: vec2f,
}

// Patch n has the vertices from 6n. Those that face down their axis run the other way round, to stay anticlockwise.
fn patch_corner(vertex: u32, rectangle: Rectangle, placement: Placement) -> Corner {
    let listed = listed_quad_corner(vertex % 6u);
    let corner = select(listed, listed.yx, least(rectangle.normal) < 0.0);
    let across = placed(placement, vec4f(rectangle.across, 0.0));
    let up = placed(placement, vec4f(rectangle.up, 0.0));
    let size = corner * vec2f(rectangle.size);
    let exact = placed(placement, vec4f(rectangle.corner + rectangle.across * size.x + rectangle.up * size.y, 1.0));
    let faces_per_px = abs((view.clip_from_world * vec4f(exact, 1.0)).w) / (view.focal_px * length(across));
    let overlap = (corner * 2.0 - 1.0) * OVERLAP_PX * faces_per_px;
    let world = exact + across * overlap.x + up * overlap.y;
    return Corner(view.clip_from_world * vec4f(world, 1.0), world, size + overlap);
}

@vertex
fn place_depth(@builtin(vertex_index) vertex: u32, placement: Placement) -> @builtin(position) vec4f {
    return patch_corner(vertex, load_patch(vertex / 6u), placement).clip;
}

// `extent` is the patch's width, its height and its first face.
fn face_index(extent: vec3u, face: vec2f) -> u32 {
    let inside = min(vec2u(max(face, vec2f(0.0))), extent.xy - 1u);
    return extent.z + inside.y * extent.x + inside.x;
}

fn colour_of(paint: u32) -> vec3f {
    return linear_from_srgb(vec3f((vec3u(paint) >> vec3u(0u, 8u, 16u)) & vec3u(255u)) / 255.0);
}

struct Detailed {
    // The prepass must arrive at exactly the same depth.
    @builtin(position) @invariant clip: vec4f,
    @location(0) world: vec3f,
    @location(1) within: vec2f,
    @location(2) @interpolate(flat, either) extent: vec3u,
    @location(3) @interpolate(flat, either) across: vec3f,
    @location(4) @interpolate(flat, either) up: vec3f,
    // The normal, and the placement's glow.
    @location(5) @interpolate(flat, either) normal: vec4f,
}

@vertex
fn place_detailed(@builtin(vertex_index) vertex: u32, placement: Placement) -> Detailed {
    let rectangle = load_patch(vertex / 6u);
    let corner = patch_corner(vertex, rectangle, placement);
    return Detailed(
        corner.clip,
        corner.world,
        corner.within,
        vec3u(rectangle.size, rectangle.first_face),
        placed(placement, vec4f(rectangle.across, 0.0)),
        placed(placement, vec4f(rectangle.up, 0.0)),
        vec4f(normalize(placed(placement, vec4f(rectangle.normal, 0.0))), placement.glow),
    );
}

// A pass that has a colour target needs a fragment stage even to draw depth alone.
@fragment
fn nothing() -> @location(0) vec4f {
    return vec4f(0.0);
}

// Adds one face to the surface. `seam` is how much of the pixel lies on an edge, and `blotch` drives `flow`.
// It is not given `Detailed`: copying an invariant position makes FXC compile much of the shader as `precise`.
fn add_face(surface: ptr<function, Surface>, index: u32, on_face: vec2f, weight: f32, glow: f32, seam: f32, blotch: f32) {
    let words = textureLoad(faces, list_texel(index), 0);
    let material = materials[words.x >> 24u];
    let chance = chances(index);
    let colour = colour_of(words.x) * (1.0 + material.grain * (chance.x * 2.0 - 1.0)) * (1.0 - material.seams * seam);

    let blink = smoothstep(-0.3, 0.3, sin(scenery.seconds * (0.15 + 0.9 * chance.y) + TAU * chance.z) - 0.35);
    let emission = material.emission * glow * (1.0 - material.twinkle * blink) * mix(1.0, blotch, material.flow);

    let crowding = vec4f((vec4u(words.y) >> vec4u(0u, 2u, 4u, 6u)) & vec4u(3u)) / 3.0;
    let rows = mix(crowding.xz, crowding.yw, on_face.x);
    let baked = vec4f((vec4u(words.y) >> vec4u(8u, 14u, 20u, 26u)) & vec4u(63u)) / 63.0;

    (*surface).albedo += weight * colour;
    (*surface).emitted += weight * colour * emission;
    (*surface).spill += weight * baked.rgb * baked.rgb * MOST_SPILL * glow;
    (*surface).openness += weight * baked.a;
    (*surface).uncreased += weight * (1.0 - 0.85 * mix(rows.x, rows.y, on_face.y));
    (*surface).gloss += weight * material.gloss;
    (*surface).metal += weight * material.metal;
    (*surface).mirror += weight * material.mirror;
}

@fragment
fn detailed(in: Detailed) -> @location(0) vec4f {
    let faces_per_px = clamp(fwidth(in.within), vec2f(1e-4), vec2f(1.0));
    let to_middle = 0.5 - fract(in.within);
    var surface: Surface;
    surface.world = in.world;
    surface.normal = in.normal.xyz;
    surface.middle = in.world + in.across * to_middle.x + in.up * to_middle.y;

    // Seams fade away before they are fine enough to shimmer.
    let seams = saturate((abs(to_middle) - 0.45) / faces_per_px + 0.5) * saturate(1.3 - 4.0 * faces_per_px);
    let seam = max(seams.x, seams.y);

    // Multisampling smooths only the patch's own edges. Between its faces, those under the pixel are mixed.
    let drift = noise(surface.middle * 0.22 + scenery.seconds * vec3f(0.1, 0.3, -0.2));
    let blotch = 0.1 + 2.8 * drift * drift;
    let first = floor(in.within - 0.5);
    let share = saturate((in.within - first - 1.0) / faces_per_px + 0.5);
    for (var corner = 0u; corner < 4u; corner++) {
        let offset = quad_corner(corner);
        let weights = mix(1.0 - share, share, offset);
        if weights.x * weights.y > 0.0 {
            let index = face_index(in.extent, first + offset);
            add_face(&surface, index, saturate(in.within - first - offset), weights.x * weights.y, in.normal.w, seam, blotch);
        }
    }
    return lit(surface, in.clip.xy);
}

// With the surface detail switched off, as the benchmark's city specifies it.
struct Plain {
    @builtin(position) clip: vec4f,
    @location(0) within: vec2f,
    @location(1) @interpolate(flat, either) extent: vec3u,
    @location(2) @interpolate(flat, either) light: f32,
}

@vertex
fn place_plain(@builtin(vertex_index) vertex: u32, placement: Placement) -> Plain {
    let rectangle = load_patch(vertex / 6u);
    let corner = patch_corner(vertex, rectangle, placement);
    let light = plain_light(dot(normalize(placed(placement, vec4f(rectangle.normal, 0.0))), PLAIN_LIGHT));
    return Plain(corner.clip, corner.within, vec3u(rectangle.size, rectangle.first_face), light);
}

@fragment
fn plain(in: Plain) -> @location(0) vec4f {
    let paint = textureLoad(faces, list_texel(face_index(in.extent, in.within)), 0).x;
    return vec4f(encoded(colour_of(paint) * in.light), 1.0);
}
