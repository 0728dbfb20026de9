// Random numbers that are the same on every GPU, since they come from integers alone.

fn hash(key: u32) -> u32 {
    var bits = (key ^ (key >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return bits ^ (bits >> 16u);
}

// Three numbers from 0 to 1.
fn random3(key: u32) -> vec3f {
    return vec3f((vec3u(hash(key)) >> vec3u(0u, 11u, 22u)) & vec3u(1023u)) / 1024.0;
}

const LATTICE_STEPS = vec3u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);

fn lattice_key(cell: vec3f) -> u32 {
    let steps = bitcast<vec3u>(vec3i(cell)) * LATTICE_STEPS;
    return steps.x + steps.y + steps.z;
}

fn lattice_values(keys: vec4u) -> vec4f {
    return vec4f(((keys ^ (keys >> vec4u(15u))) * 0x27d4eb2fu) >> vec4u(16u)) / 65536.0;
}

// Value noise, from 0 to 1, with about one hump to the unit.
fn noise(point: vec3f) -> f32 {
    let within = fract(point);
    let share = within * within * (3.0 - 2.0 * within);
    let keys = lattice_key(floor(point)) + vec4u(0u, 1u, 0u, 1u) * LATTICE_STEPS.x + vec4u(0u, 0u, 1u, 1u) * LATTICE_STEPS.y;
    let square = mix(lattice_values(keys), lattice_values(keys + LATTICE_STEPS.z), share.z);
    let line = mix(square.xy, square.zw, share.y);
    return mix(line.x, line.y, share.x);
}

// Fractal Brownian motion: four octaves of noise.
fn fbm(point: vec3f) -> f32 {
    return 0.5 * noise(point) + 0.27 * noise(point * 2.1 + 7.3) + 0.15 * noise(point * 4.3 + 2.9) + 0.08 * noise(point * 9.1);
}
