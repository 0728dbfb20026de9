// Fills the occupancy volume: points are strewn over every surface, closer together than its cells, and each sets a bit.

#import lib/gbuffer
#import lib/patches
#import lib/random
#import lib/volume

// voxelise.rs has the same. This many threads share a patch, row by row.
const PATCH_THREADS = 4u;
// In cells: how far apart points are, and how far they lie under their surface.
const SPACING = 0.7;
const INSET = 0.15;
const MAX_POINTS_A_SIDE = 128.0;
// The emission of a cube of play without glow, and what full glow adds. That is little, since traced light is some frames
// late: what flashes or moves fast should be a lamp as well.
const CUBE_EMISSION = vec2f(0.25, 0.3);

// `VolumeJob` in voxelise.rs.
struct VolumeJob {
    first_placement: u32,
    // Of patches, or of cubes.
    count: u32,
    // 1 for what moves, whose colour goes before that of what stands still.
    priority: u32,
}

// `Placement` in model_store.rs.
struct StoredPlacement {
    rows: mat3x4f,
    glow: f32,
    previous_rows: mat3x4f,
}

// `Cube` in picture.rs. A vec3f would be padded.
struct StoredCube {
    centre: array<f32, 3>,
    shape: u32,
    colour: u32,
    rotation: u32,
}

@group(2) @binding(0) var<uniform> job: VolumeJob;
@group(2) @binding(1) var<storage> placements: array<StoredPlacement>;
@group(2) @binding(2) var<storage> cubes: array<StoredCube>;
@group(2) @binding(3) var<storage, read_write> volume: array<atomic<u32>>;

// Of all the faces in a cell, the one with the highest random `key` gives it its colour. So on average the cells have the
// colours and the light of the faces, and the result does not depend on the order of the threads.
fn occupy(point: vec3f, srgb: u32, emission: f32, key: u32) {
    let finest = finest_level(point);
    var cell = vec3i(floor(point / cell_size(finest)));
    if finest >= VOLUME_LEVELS || !is_in_window(cell) {
        return;
    }
    let fields = vec4f(unpack4x8unorm(srgb).rgb, sqrt(emission / MAX_CELL_EMISSION));
    let priority = (job.priority << 31u) | ((hash(key) >> (CELL_PRIORITY_BIT + 1u)) << CELL_PRIORITY_BIT);
    atomicMax(&volume[colour_index(cell, finest)], priority | pack_fields(fields, vec4f(CELL_STEPS), CELL_BITS));
    for (var level = finest; level < VOLUME_LEVELS; level++) {
        // Whoever set this bit takes it up through the other levels.
        let bit = bit_in_brick(cell);
        if (atomicOr(&volume[brick_index(cell, level)], bit) & bit) != 0u {
            break;
        }
        cell >>= vec3u(1u);
    }
}

// x is the patch, y the thread's first row, and z the placement.
@compute @workgroup_size(128)
fn voxelise_patches(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= job.count {
        return;
    }
    let placement = placements[job.first_placement + id.z];
    let rectangle = load_patch(id.x);
    let size = vec2f(rectangle.size);
    let corner = vec4f(rectangle.corner, 1.0) * placement.rows;
    let across = vec4f(rectangle.across * size.x, 0.0) * placement.rows;
    let up = vec4f(rectangle.up * size.y, 0.0) * placement.rows;
    let inwards = -normalize(vec4f(rectangle.normal, 0.0) * placement.rows);

    let low = corner + min(across, vec3f(0.0)) + min(up, vec3f(0.0));
    let high = corner + max(across, vec3f(0.0)) + max(up, vec3f(0.0));
    let cell = cell_size(finest_level(clamp(vec3f(0.0), low, high)));
    let points = min(ceil(vec2f(length(across), length(up)) / (SPACING * cell)), vec2f(MAX_POINTS_A_SIDE));
    for (var row = f32(id.y) + 0.5; row < points.y; row += f32(PATCH_THREADS)) {
        for (var column = 0.5; column < points.x; column += 1.0) {
            let share = vec2f(column, row) / points;
            let point = corner + across * share.x + up * share.y;
            let face = face_index(vec3u(rectangle.size, rectangle.first_face), share * size);
            let paint = textureLoad(faces, list_texel(face), 0).x;
            let emission = materials[paint >> 24u].emission * placement.glow;
            occupy(point + inwards * INSET * cell_size(finest_level(point)), paint, emission, face);
        }
    }
}

// The cubes of play, as if none were turned.
@compute @workgroup_size(128)
fn voxelise_cubes(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= job.count {
        return;
    }
    let cube = cubes[id.x];
    let centre = vec3f(cube.centre[0], cube.centre[1], cube.centre[2]);
    let edge = f32(cube.shape & 0xffffu) * 0.001;
    let emission = CUBE_EMISSION.x + CUBE_EMISSION.y * f32(cube.shape >> 24u) / 255.0;
    // One that is much smaller than a cell, like a spark, would stand in the volume for far more than it is.
    let points = min(u32(edge / FINEST_CELL + 0.5), 16u);
    for (var index = 0u; index < points * points * points; index++) {
        let share = (vec3f(vec3u(index) / vec3u(1u, points, points * points) % points) + 0.5) / f32(points);
        occupy(centre + (share - 0.5) * edge, cube.colour, emission, cube.colour);
    }
}
