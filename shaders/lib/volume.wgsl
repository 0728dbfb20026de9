// The occupancy volume's layout: a clipmap of bits. Every level is a window of the same number of cells round the
// origin, and each has cells twice as wide as the one before. So a level is both the mipmap of the one within it and
// the only record of what lies further out. One buffer holds all the bits, and after them the colours.

#import lib/common

// voxelise.rs has the same sizes.
const VOLUME_LEVELS = 5;
const FINEST_CELL = 0.5;
const WINDOW_CELLS = vec3i(256, 128, 256);
// Stages lie before the eye and rise above it, so the window is off centre.
const WINDOW_START = vec3i(-128, -48, -192);
// One word holds a brick of 4 x 2 x 4 bits. A cell of colour is 2 x 2 x 2.
const BRICKS = WINDOW_CELLS / vec3i(4, 2, 4);
const COLOUR_CELLS = WINDOW_CELLS / 2;
const FIRST_COLOUR = VOLUME_LEVELS * BRICKS.x * BRICKS.y * BRICKS.z;
// The most that a colour can store.
const MAX_CELL_EMISSION = 6.0;

fn cell_size(level: i32) -> f32 {
    return FINEST_CELL * f32(1 << u32(level));
}

fn is_in_window(cell: vec3i) -> bool {
    return all(bitcast<vec3u>(cell - WINDOW_START) < vec3u(WINDOW_CELLS));
}

// The finest level whose window holds a point. It may be one that does not exist.
fn finest_level(point: vec3f) -> i32 {
    let shares = max(point / vec3f(WINDOW_START), point / vec3f(WINDOW_START + WINDOW_CELLS)) / FINEST_CELL;
    return i32(floor(log2(max(max_component(shares), 0.75)))) + 1;
}

fn brick_index(cell: vec3i, level: i32) -> i32 {
    let brick = (cell - WINDOW_START) >> vec3u(2u, 1u, 2u);
    return ((level * BRICKS.z + brick.z) * BRICKS.y + brick.y) * BRICKS.x + brick.x;
}

fn bit_in_brick(cell: vec3i) -> u32 {
    let within = bitcast<vec3u>(cell) & vec3u(3u, 1u, 3u);
    return 1u << (within.x + 4u * within.y + 8u * within.z);
}

fn colour_index(cell: vec3i, level: i32) -> i32 {
    let coarse = (cell - WINDOW_START) >> vec3u(1u);
    return FIRST_COLOUR + ((level * COLOUR_CELLS.z + coarse.z) * COLOUR_CELLS.y + coarse.y) * COLOUR_CELLS.x + coarse.x;
}

// The lowest 22 bits of a colour: sRGB in 5, 6 and 5, and the root of the emission in 6.
const CELL_STEPS = vec4u(31u, 63u, 31u, 63u);
const CELL_BITS = vec4u(0u, 5u, 11u, 16u);
const CELL_PRIORITY_BIT = 22u;
