// Models: one rectangle for many cubes' faces, which the fragment stage tells apart by looking each one up.

#import lib/patches
#import lib/surface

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

@group(1) @binding(2) var<uniform> materials: array<Material, 256>;

// The light that a face's baked spill stands for at its fullest. picture/model/bake.rs has the same.
const MAX_SPILL = 2.0;
// How dark the deepest crease is.
const CREASE_DARKNESS = 0.85;
// A seam begins this far from the middle of a face, in faces.
const SEAM_START = 0.45;
// The slowest blink of a twinkling cube, and how much faster the fastest is, in radians a second.
const TWINKLE_RATES = vec2f(0.15, 0.9);
// The blotches of a flowing material: how many there are to a unit, and how fast they drift.
const FLOW_SCALE = 0.22;
const FLOW_VELOCITY = vec3f(0.1, 0.3, -0.2);

@vertex
fn vs_model_depth(@builtin(vertex_index) vertex: u32, placement: Placement) -> @builtin(position) vec4f {
    return patch_corner(vertex, load_patch(vertex / 6u), placement).clip;
}

struct Varyings {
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

// The same without `@invariant`, which desktop GLSL forbids on a fragment's position.
struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) within: vec2f,
    @location(2) @interpolate(flat, either) extent: vec3u,
    @location(3) @interpolate(flat, either) across: vec3f,
    @location(4) @interpolate(flat, either) up: vec3f,
    @location(5) @interpolate(flat, either) normal: vec4f,
}

@vertex
fn vs_model(@builtin(vertex_index) vertex: u32, placement: Placement) -> Varyings {
    let rectangle = load_patch(vertex / 6u);
    let corner = patch_corner(vertex, rectangle, placement);
    return Varyings(
        corner.clip,
        corner.world,
        corner.within,
        vec3u(rectangle.size, rectangle.first_face),
        to_world(placement, vec4f(rectangle.across, 0.0)),
        to_world(placement, vec4f(rectangle.up, 0.0)),
        vec4f(normalize(to_world(placement, vec4f(rectangle.normal, 0.0))), placement.glow),
    );
}

// A pass that has a colour target needs a fragment stage even to draw depth alone.
@fragment
fn fs_prepass() -> @location(0) vec4f {
    return vec4f(0.0);
}

// Adds one face to the surface. `seam` is how much of the pixel lies on an edge, and `blotch` drives `flow`.
fn add_face(surface: ptr<function, Surface>, index: u32, on_face: vec2f, weight: f32, glow: f32, seam: f32, blotch: f32) {
    let words = textureLoad(faces, list_texel(index), 0);
    let material = materials[words.x >> 24u];
    let random = random3(index);
    let colour = colour_of(words.x) * (1.0 + material.grain * (random.x * 2.0 - 1.0)) * (1.0 - material.seams * seam);

    let blink = smoothstep(-0.3, 0.3, sin(scenery.seconds * (TWINKLE_RATES.x + TWINKLE_RATES.y * random.y) + TAU * random.z) - 0.35);
    let emission = material.emission * glow * (1.0 - material.twinkle * blink) * mix(1.0, blotch, material.flow);

    let crowding = vec4f((vec4u(words.y) >> vec4u(0u, 2u, 4u, 6u)) & vec4u(3u)) / 3.0;
    let rows = mix(crowding.xz, crowding.yw, on_face.x);
    let baked = vec4f((vec4u(words.y) >> vec4u(8u, 14u, 20u, 26u)) & vec4u(63u)) / 63.0;

    (*surface).albedo += weight * colour;
    (*surface).emitted += weight * colour * emission;
    (*surface).spill += weight * baked.rgb * baked.rgb * MAX_SPILL * glow;
    (*surface).sky_visibility += weight * baked.a;
    (*surface).crease_ao += weight * (1.0 - CREASE_DARKNESS * mix(rows.x, rows.y, on_face.y));
    (*surface).gloss += weight * material.gloss;
    (*surface).metal += weight * material.metal;
    (*surface).mirror += weight * material.mirror;
}

@fragment
fn fs_model(in: Fragment) -> @location(0) vec4f {
    let faces_per_px = clamp(fwidth(in.within), vec2f(1e-4), vec2f(1.0));
    let to_middle = 0.5 - fract(in.within);
    var surface: Surface;
    surface.world = in.world;
    surface.normal = in.normal.xyz;
    surface.middle = in.world + in.across * to_middle.x + in.up * to_middle.y;

    // Seams fade away before they are fine enough to shimmer.
    let seams = saturate((abs(to_middle) - SEAM_START) / faces_per_px + 0.5) * saturate(1.3 - 4.0 * faces_per_px);
    let seam = max(seams.x, seams.y);

    // Multisampling smooths only the patch's own edges. Between its faces, those under the pixel are mixed.
    let drift = noise(surface.middle * FLOW_SCALE + scenery.seconds * FLOW_VELOCITY);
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
    return shade_surface(surface, in.clip.xy);
}
