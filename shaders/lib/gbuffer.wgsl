// The G-buffer: all that lighting must know of the nearest surface at each pixel, in four words.
//
// | Word | Bits |
// |---|---|
// | x | Albedo 3 x 8, emission 8. All are square roots, which spends the bits on what is dark |
// | y | Spill 3 x 6, sky visibility 6, creases 8 |
// | z | Normal 2 x 10, gloss 4, mirror 4, metal 4 |
// | w | The distance from the eye, as a float. It is 0 where only the sky shows |

#import lib/common

// The most that can be stored. picture/model/bake.rs has the same spill.
const MAX_EMISSION = 16.0;
const MAX_SPILL = 2.0;
// An even number of steps, so that a normal along an axis is stored exactly.
const NORMAL_STEPS = 1022.0;

struct Surface {
    world: vec3f,
    normal: vec3f,
    albedo: vec3f,
    // It gives off its albedo times this.
    emission: f32,
    // The light that reaches it from other surfaces.
    spill: vec3f,
    // Ambient occlusion at two scales, each 1 in the open: the share of the sky that it sees, and that of its creases.
    sky_visibility: f32,
    crease_ao: f32,
    gloss: f32,
    metal: f32,
    mirror: f32,
}

fn matte_surface(world: vec3f, normal: vec3f, albedo: vec3f, emission: f32) -> Surface {
    return Surface(world, normal, albedo, emission, vec3f(0.0), 1.0, 1.0, 0.0, 0.0, 0.0);
}

// Four values from 0 to 1, each rounded to one of its `steps` and put at its bit.
fn pack_fields(values: vec4f, steps: vec4f, first_bits: vec4u) -> u32 {
    // Adding 2^23 rounds, and leaves the whole number in a float's lowest bits.
    let fields = (bitcast<vec4u>(saturate(values) * steps + 8388608.0) & vec4u(0xffffu)) << first_bits;
    return fields.x | fields.y | fields.z | fields.w;
}

fn unpack_fields(word: u32, masks: vec4u, first_bits: vec4u) -> vec4f {
    return vec4f((vec4u(word) >> first_bits) & masks) / vec4f(masks);
}

// Octahedral encoding: the sphere is flattened to an octahedron, and its lower half folded out into a square's corners.
fn fold(point: vec2f) -> vec2f {
    return (1.0 - abs(point.yx)) * select(vec2f(-1.0), vec2f(1.0), point >= vec2f(0.0));
}

fn encode_normal(normal: vec3f) -> vec2f {
    let point = normal.xz / dot(abs(normal), vec3f(1.0));
    return select(fold(point), point, normal.y >= 0.0) * 0.5 + 0.5;
}

// From the lowest twenty bits.
fn decode_normal(word: u32) -> vec3f {
    let point = vec2f((vec2u(word) >> vec2u(0u, 10u)) & vec2u(1023u)) / (NORMAL_STEPS / 2.0) - 1.0;
    let height = 1.0 - abs(point.x) - abs(point.y);
    return normalize(vec3f(select(fold(point), point, height >= 0.0), height).xzy);
}

// In pixels, between two points of clip space. Both have this frame's jitter, so what stands still has no motion at all.
fn screen_motion(now: vec4f, before: vec4f) -> vec2f {
    let motion = (before.xy / max(before.w, 1e-3) - now.xy / now.w) * vec2f(0.5, -0.5) * view.size_px;
    // A frame without history has none before it.
    return clamp(motion, -view.size_px, view.size_px) * min(view.history_frames, 1.0);
}

// What a pass that fills the G-buffer writes.
struct Packed {
    @location(0) surface: vec4u,
#ifdef ACCUMULATES
    // In pixels, to where this point was in the frame before.
    @location(1) motion: vec2f,
#endif
}

// `displacement` leads to where the point was in the frame before.
fn pack_surface(surface: Surface, displacement: vec3f) -> Packed {
    var packed: Packed;
    packed.surface = vec4u(
        pack_fields(sqrt(vec4f(surface.albedo, surface.emission / MAX_EMISSION)), vec4f(255.0), vec4u(0u, 8u, 16u, 24u)),
        pack_fields(vec4f(sqrt(surface.spill / MAX_SPILL), surface.sky_visibility), vec4f(63.0), vec4u(0u, 6u, 12u, 18u))
            | pack_fields(vec4f(surface.crease_ao), vec4f(255.0, 0.0, 0.0, 0.0), vec4u(24u)),
        pack_fields(vec4f(encode_normal(surface.normal), surface.gloss, surface.mirror), vec4f(vec2f(NORMAL_STEPS), 15.0, 15.0), vec4u(0u, 10u, 20u, 24u))
            | pack_fields(vec4f(surface.metal), vec4f(15.0, 0.0, 0.0, 0.0), vec4u(28u)),
        bitcast<u32>(distance(surface.world, view.eye.xyz)),
    );
#ifdef ACCUMULATES
    let now = view.clip_from_world * vec4f(surface.world, 1.0);
    packed.motion = screen_motion(now, view.previous_clip_from_world * vec4f(surface.world + displacement, 1.0));
#endif
    return packed;
}

@group(3) @binding(0) var surfaces: texture_2d<u32>;
#ifdef ACCUMULATES
@group(3) @binding(1) var motions: texture_2d<f32>;
#endif

// One pixel in this many each way is traced from. sizes.rs has the same.
fn traced_stride() -> f32 {
    return max(ceil((min(view.size_px.x, view.size_px.y) - 0.5) / 720.0), 2.0);
}

// How far away the scenery is at a pixel of this view, which may be larger than the G-buffer. 0 is the sky.
fn scenery_range(pixel: vec2f) -> f32 {
    return bitcast<f32>(textureLoad(surfaces, vec2u(pixel * (vec2f(textureDimensions(surfaces)) / view.size_px)), 0).w);
}

// What is drawn after the scenery has no depth buffer of it to test against.
fn is_behind_scenery(pixel: vec2f, range: f32) -> bool {
    let nearest = scenery_range(pixel);
    // With some room, for what lies on the ground.
    return nearest > 0.0 && range > nearest * 1.004;
}

// `pixel` is its middle.
fn load_surface(pixel: vec2f) -> Surface {
    let words = textureLoad(surfaces, vec2u(pixel), 0);
    let colour = unpack_fields(words.x, vec4u(255u), vec4u(0u, 8u, 16u, 24u));
    let baked = unpack_fields(words.y, vec4u(63u), vec4u(0u, 6u, 12u, 18u));
    let material = unpack_fields(words.z, vec4u(15u), vec4u(20u, 24u, 28u, 28u));
    return Surface(
        view.eye.xyz + view_ray(pixel) * bitcast<f32>(words.w),
        decode_normal(words.z),
        colour.rgb * colour.rgb,
        colour.a * colour.a * MAX_EMISSION,
        baked.rgb * baked.rgb * MAX_SPILL,
        baked.a,
        f32(words.y >> 24u) / 255.0,
        material.x,
        material.z,
        material.y,
    );
}
