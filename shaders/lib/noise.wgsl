// Value noise: random values on a lattice that repeats, and a smooth blend between them.

#import lib/random

// uniforms/noise.rs has the same, and fills a texture with `lattice_values`.
const LATTICE_SIDE = 64u;
const LATTICE_STEPS = vec3u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);

fn lattice_key(cell: vec3f) -> u32 {
    let steps = bitcast<vec3u>(vec3i(cell)) * LATTICE_STEPS;
    return steps.x + steps.y + steps.z;
}

fn eased_fraction(point: vec3f) -> vec3f {
    let within = fract(point);
    return within * within * (3.0 - 2.0 * within);
}

#ifndef NO_SAMPLERS

@group(0) @binding(3) var lattice: texture_3d<f32>;
@group(0) @binding(4) var repeating: sampler;

// From 0 to 1, with about one hump to the unit. The sampler blends the eight corners, and easing the point smooths that.
fn noise(point: vec3f) -> f32 {
    return textureSampleLevel(lattice, repeating, (floor(point) + eased_fraction(point) + 0.5) / f32(LATTICE_SIDE), 0.0).r;
}

#else

fn lattice_values(keys: vec4u) -> vec4f {
    return vec4f(((keys ^ (keys >> vec4u(15u))) * 0x27d4eb2fu) >> vec4u(24u)) / 255.0;
}

fn noise(point: vec3f) -> f32 {
    let cell = bitcast<vec3u>(vec3i(floor(point)));
    let low = (cell % LATTICE_SIDE) * LATTICE_STEPS;
    let high = ((cell + 1u) % LATTICE_SIDE) * LATTICE_STEPS;
    let keys = vec4u(low.x, high.x, low.x, high.x) + vec4u(low.yy, high.yy);
    let share = eased_fraction(point);
    let square = mix(lattice_values(keys + low.z), lattice_values(keys + high.z), share.z);
    let line = mix(square.xy, square.zw, share.y);
    return mix(line.x, line.y, share.x);
}

#endif

// Fractal Brownian motion: four octaves of noise.
fn fbm(point: vec3f) -> f32 {
    return 0.5 * noise(point) + 0.27 * noise(point * 2.1 + 7.3) + 0.15 * noise(point * 4.3 + 2.9) + 0.08 * noise(point * 9.1);
}
