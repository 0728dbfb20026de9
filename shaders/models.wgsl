// Models into the G-buffer: one rectangle for many cubes' faces, which the fragment stage tells apart by looking each up.

#import lib/gbuffer
#import lib/patches
#import lib/scenery

// How wide a box faces are mixed over. Accumulation adds a filter of its own.
#ifdef ACCUMULATES
const FILTER_PX = 0.5;
#else
const FILTER_PX = 1.0;
#endif
// How dark the deepest crease is.
const CREASE_DARKNESS = 0.85;
// A seam begins this far from the middle of a face, in faces.
const SEAM_START = 0.45;
// The slowest blink of a twinkling cube, and how much faster the fastest is, in radians a second.
const TWINKLE_RATES = vec2f(0.15, 0.9);
// The blotches of a flowing material: how many there are to a unit, and how fast they drift.
const FLOW_SCALE = 0.22;
const FLOW_VELOCITY = vec3f(0.1, 0.3, -0.2);

// For a shadow map, and for the prepass, which must arrive at exactly the depth that `vs_model` does.
@vertex
fn vs_model_depth(@builtin(vertex_index) vertex: u32, placement: Placement) -> @builtin(position) @invariant vec4f {
    return patch_corner(vertex, load_patch(vertex / 6u), placement).clip;
}

// Its rows in the frame before.
struct PreviousPlacement {
    @location(4) x: vec4f,
    @location(5) y: vec4f,
    @location(6) z: vec4f,
}

struct Varyings {
    @builtin(position) @invariant clip: vec4f,
    @location(0) world: vec3f,
    @location(1) displacement: vec3f,
    @location(2) within: vec2f,
    @location(3) @interpolate(flat, either) extent: vec3u,
    // The normal, and the placement's glow.
    @location(4) @interpolate(flat, either) normal: vec4f,
}

// The same without the position, on which desktop GLSL forbids `@invariant` in this stage.
struct Fragment {
    @location(0) world: vec3f,
    @location(1) displacement: vec3f,
    @location(2) within: vec2f,
    @location(3) @interpolate(flat, either) extent: vec3u,
    @location(4) @interpolate(flat, either) normal: vec4f,
}

@vertex
fn vs_model(@builtin(vertex_index) vertex: u32, placement: Placement, previous: PreviousPlacement) -> Varyings {
    let rectangle = load_patch(vertex / 6u);
    let corner = patch_corner(vertex, rectangle, placement);
    let in_model = rectangle.corner + rectangle.across * corner.within.x + rectangle.up * corner.within.y;
    return Varyings(
        corner.clip,
        corner.world,
        vec4f(in_model, 1.0) * mat3x4f(previous.x - placement.x, previous.y - placement.y, previous.z - placement.z),
        corner.within,
        vec3u(rectangle.size, rectangle.first_face),
        vec4f(normalize(to_world(placement, vec4f(rectangle.normal, 0.0))), placement.glow),
    );
}

// Adds one face to the surface. `seam` is how much of the pixel lies on an edge, and `blotch` drives `flow`.
fn add_face(surface: ptr<function, Surface>, index: u32, on_face: vec2f, weight: f32, glow: f32, seam: f32, blotch: f32) {
    let words = textureLoad(faces, list_texel(index), 0);
    let material = materials[words.x >> 24u];
    let random = random3(index);
    let colour = linear_from_srgb(srgb_of(words.x)) * (1.0 + material.grain * (random.x * 2.0 - 1.0)) * (1.0 - material.seams * seam);

    let blink = smoothstep(-0.3, 0.3, sin(scenery.seconds * (TWINKLE_RATES.x + TWINKLE_RATES.y * random.y) + TAU * random.z) - 0.35);
    let emission = material.emission * glow * (1.0 - material.twinkle * blink) * mix(1.0, blotch, material.flow);

    let crowding = vec4f((vec4u(words.y) >> vec4u(0u, 2u, 4u, 6u)) & vec4u(3u)) / 3.0;
    let rows = mix(crowding.xz, crowding.yw, on_face.x);
    let baked = vec4f((vec4u(words.y) >> vec4u(8u, 14u, 20u, 26u)) & vec4u(63u)) / 63.0;

    (*surface).albedo += weight * colour;
    (*surface).emission += weight * max_component(colour) * emission;
    (*surface).spill += weight * baked.rgb * baked.rgb * MAX_SPILL * glow;
    (*surface).sky_visibility += weight * baked.a;
    (*surface).crease_ao += weight * (1.0 - CREASE_DARKNESS * mix(rows.x, rows.y, on_face.y));
    (*surface).gloss += weight * material.gloss;
    (*surface).metal += weight * material.metal;
    (*surface).mirror += weight * material.mirror;
}

@fragment
fn fs_model(in: Fragment) -> Packed {
    let faces_per_px = clamp(fwidth(in.within) * FILTER_PX, vec2f(1e-4), vec2f(1.0));
    let to_middle = 0.5 - fract(in.within);
    var surface: Surface;
    surface.world = in.world;
    surface.normal = in.normal.xyz;

    // Seams fade away before they are fine enough to shimmer.
    let seams = saturate((abs(to_middle) - SEAM_START) / faces_per_px + 0.5) * saturate(1.3 - 4.0 * faces_per_px / FILTER_PX);
    let seam = max(seams.x, seams.y);

    // One value for a whole cell of the world, so that it flows in cubes.
    let drift = noise((floor(in.world - 0.05 * in.normal.xyz) + 0.5) * FLOW_SCALE + scenery.seconds * FLOW_VELOCITY);
    let blotch = 0.1 + 2.8 * drift * drift;

    // The up to four faces under the pixel are mixed, so that a far wall of windows does not shimmer.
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
    // So far it is the light that is given off.
    surface.emission /= max(max_component(surface.albedo), 1e-4);
    return pack_surface(surface, in.displacement);
}
