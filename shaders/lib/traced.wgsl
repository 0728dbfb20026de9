// Traced light as `trace.wgsl` leaves it, at half the scenery's size or less, and the bilateral filter that reads it.

#import lib/gbuffer

// How far apart two ranges may be on one surface: a share of the range, and so many texels of the surface's slope.
const RANGE_TOLERANCE = vec2f(0.01, 2.5);
// What even the furthest tap counts for, so that a thin thing finds its own light among its neighbours'.
const MIN_TAP_WEIGHT = 0.01;

struct Traced {
    // What arrives from other surfaces, and in w the share of rays that reached the sky.
    indirect: vec4f,
    // The share of the lamps' light that arrives.
    lamp_visibility: f32,
    // How many frames it is the mean of.
    frames: f32,
}

// With the surface that it was traced from.
fn pack_traced(traced: Traced, normal: vec3f, range: f32) -> vec4u {
    let frames = u32(traced.frames * 16.0 + 0.5) << 20u;
    return vec4u(
        pack2x16float(traced.indirect.rg),
        pack2x16float(traced.indirect.ba),
        pack2x16float(vec2f(traced.lamp_visibility, range)),
        pack_fields(encode_normal(normal).xyxy, vec4f(vec2f(NORMAL_STEPS), 0.0, 0.0), vec4u(0u, 10u, 0u, 0u)) | frames,
    );
}

// The mean of those of nine texels round a pixel of the scenery that lie on the same surface, under a tent of `radius`
// texels. If none does, its `frames` is 0.
fn gather_traced(source: texture_2d<u32>, pixel: vec2f, radius: f32, surface: Surface) -> Traced {
    let range = distance(surface.world, view.eye.xyz);
    let facing = max(dot(surface.normal, view.eye.xyz - surface.world) / range, 0.05);
    let tolerance = range * (RANGE_TOLERANCE.x + RANGE_TOLERANCE.y * traced_stride() / (view.focal_px * facing));
    // A texel is traced from the first of its pixels.
    let centre = (pixel - 0.5) / traced_stride();
    let last = vec2f(textureDimensions(source)) - 1.0;
    var indirect = vec4f(0.0);
    // The lamps' visibility, the frames and the weight.
    var rest = vec3f(0.0);
    for (var tap = 0u; tap < 9u; tap++) {
        let texel = floor(centre + 0.5) + vec2f(f32(tap % 3u), f32(tap / 3u)) - 1.0;
        let words = textureLoad(source, vec2u(clamp(texel, vec2f(0.0), last)), 0);
        let lamp_and_range = unpack2x16float(words.z);
        let tent = saturate(1.0 - abs(texel - centre) / radius);
        let likeness = saturate(4.0 * dot(decode_normal(words.w), surface.normal) - 3.0)
            * saturate(1.0 - abs(lamp_and_range.y - range) / tolerance);
        let weight = (tent.x * tent.y + MIN_TAP_WEIGHT) * likeness;
        indirect += weight * vec4f(unpack2x16float(words.x), unpack2x16float(words.y));
        rest += weight * vec3f(lamp_and_range.x, f32(words.w >> 20u) / 16.0, 1.0);
    }
    let total = max(rest.z, 1e-6);
    return Traced(indirect / total, rest.x / total, rest.y / max(rest.z, 0.1 * MIN_TAP_WEIGHT));
}
