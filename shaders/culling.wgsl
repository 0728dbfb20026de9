// Hi-Z occlusion culling, front to back. culling.rs splits what is in view into phases by distance, and for each:
//
// 1. `build_pyramid` sums up the depth that the nearer phases have left.
// 2. `cull` tests the phase's clusters against that, then their patches, and lists those that pass in an index buffer.
//    A small patch must also win one of its pixels in the depth buffer itself.
// 3. The list is drawn, and hides things in the next phase.

#import lib/patches

// culling.rs has these four too. The pyramid has two levels: square cells of pixels, and square blocks of cells.
const CELL_PX = 16u;
const BLOCK_CELLS = 4u;
// A workgroup builds a square of this many cells a side.
const TILE_CELLS = 8u;
// It culls this many clusters, a thread each. Then a thread takes a run of the patches of those that passed.
const WORKGROUP_CLUSTERS = 32u;
const RUN_PATCHES = 8u;
const CLUSTER_PATCHES = 32u;
const WORKGROUP_THREADS = WORKGROUP_CLUSTERS * CLUSTER_PATCHES / RUN_PATCHES;
// What covers more cells than this is tested against blocks, and what covers more blocks than this is simply drawn.
const MAX_CELLS_TESTED = 64u;
const MAX_BLOCKS_TESTED = 256u;
// A patch whose box has up to this many pixels is tested at each of them.
const MAX_PIXELS_TESTED = 32.0;
// Room for rounding. A rasteriser may snap corners to a sixteenth of a pixel.
const SNAP_PX = 0.07;
const DEPTH_MARGIN = 1e-6;

// `CullJob` in culling.rs: one model's share of one phase.
struct CullJob {
    world_from_model: mat4x4f,
    // In the model's space.
    eye: vec3f,
    phase: u32,
    first_cluster: u32,
    clusters: u32,
    first_index: u32,
}

// `Cluster` in picture/model.rs.
struct Cluster {
    low: vec3f,
    first_patch: u32,
    high: vec3f,
    // The number of patches is in the lowest byte.
    shape: u32,
}

// The arguments of `draw_indexed_indirect`.
struct Draw {
    index_count: atomic<u32>,
    rest: array<u32, 4>,
}

@group(2) @binding(0) var<uniform> job: CullJob;
// Those that are in view, nearest first.
@group(2) @binding(1) var<storage> clusters: array<Cluster>;
@group(2) @binding(2) var<storage, read_write> draws: array<Draw>;
@group(2) @binding(3) var<storage, read_write> indices: array<u32>;
@group(3) @binding(0) var depths: texture_2d<f32>;
// Each entry is 1 less the furthest depth in its square. So a cleared pyramid hides nothing.
@group(3) @binding(1) var<storage> pyramid: array<f32>;
// `build_pyramid` has this in its place.
@group(3) @binding(1) var<storage, read_write> new_pyramid: array<f32>;

var<workgroup> tile: array<f32, TILE_CELLS * TILE_CELLS>;
// Each is its first patch, above a byte with their number.
var<workgroup> runs: array<u32, WORKGROUP_THREADS>;
var<workgroup> run_count: atomic<u32>;

// In whole tiles.
fn pyramid_cells() -> vec2u {
    const TILE_PX = TILE_CELLS * CELL_PX;
    return (vec2u(view.size_px) + TILE_PX - 1u) / TILE_PX * TILE_CELLS;
}

// The blocks follow the cells, in rows of the same length.
fn pyramid_index(square: vec2u, is_block: bool) -> u32 {
    let size = pyramid_cells();
    return (select(0u, size.y, is_block) + square.y) * size.x + square.x;
}

// Of eight pixels in a row.
fn furthest_depth(first: vec2u, last: vec2u) -> f32 {
    let a = min(first.x + vec4u(0u, 1u, 2u, 3u), last.xxxx);
    let b = min(first.x + vec4u(4u, 5u, 6u, 7u), last.xxxx);
    let y = min(first.y, last.y);
    let pairs = max(
        vec4f(depth_at(a.x, y), depth_at(a.y, y), depth_at(a.z, y), depth_at(a.w, y)),
        vec4f(depth_at(b.x, y), depth_at(b.y, y), depth_at(b.z, y), depth_at(b.w, y)),
    );
    return max(max_component(pairs.xyz), pairs.w);
}

fn depth_at(x: u32, y: u32) -> f32 {
    return textureLoad(depths, vec2u(x, y), 0).r;
}

// It stops at the first gap.
fn cell_nearness(cell: vec2u) -> f32 {
    let last = vec2u(view.size_px) - 1u;
    var furthest = 0.0;
    var pixel = 0u;
    loop {
        furthest = max(furthest, furthest_depth(cell * CELL_PX + vec2u(pixel % CELL_PX, pixel / CELL_PX), last));
        continuing {
            pixel += 8u;
            break if pixel == CELL_PX * CELL_PX || furthest == 1.0;
        }
    }
    return 1.0 - furthest;
}

// A cell that is once covered is not read again, since later phases lie behind it. So all of a frame's phases together
// read the depth buffer about once.
@compute @workgroup_size(TILE_CELLS, TILE_CELLS)
fn build_pyramid(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) in_tile: u32) {
    let cell = pyramid_index(id.xy, false);
    var nearness = new_pyramid[cell];
    if nearness == 0.0 {
        nearness = cell_nearness(id.xy);
        new_pyramid[cell] = nearness;
    }
    tile[in_tile] = nearness;
    workgroupBarrier();
    if all(id.xy % BLOCK_CELLS == vec2u(0u)) {
        for (var index = 1u; index < BLOCK_CELLS * BLOCK_CELLS && nearness > 0.0; index++) {
            nearness = min(nearness, tile[in_tile + index / BLOCK_CELLS * TILE_CELLS + index % BLOCK_CELLS]);
        }
        new_pyramid[pyramid_index(id.xy / BLOCK_CELLS, true)] = nearness;
    }
}

// The box round something in normalised device coordinates, without its far side.
struct Footprint {
    low: vec3f,
    high: vec2f,
}

fn project(clip: vec4f) -> vec3f {
    return clip.xyz * (1.0 / clip.w);
}

// Of a rectangle in clip space. One that reaches through the near plane is taken to fill the picture.
fn footprint(corner: vec4f, across: vec4f, up: vec4f) -> Footprint {
    let a = corner + across;
    let b = corner + up;
    let c = a + up;
    if min(min(corner.z, a.z), min(b.z, c.z)) <= 0.0 {
        return Footprint(vec3f(-1.0), vec2f(1.0));
    }
    let ndc = mat4x3f(project(corner), project(a), project(b), project(c));
    return Footprint(min(min(ndc[0], ndc[1]), min(ndc[2], ndc[3])), max(max(ndc[0], ndc[1]), max(ndc[2], ndc[3])).xy);
}

// The first and the last pixel whose centre it may cover, and its nearest depth.
struct PixelBox {
    first: vec2f,
    last: vec2f,
    depth: f32,
}

fn pixel_box(seen: Footprint) -> PixelBox {
    let top_left = uv_from_ndc(vec2f(seen.low.x, seen.high.y)) * view.size_px - 0.5;
    let bottom_right = uv_from_ndc(vec2f(seen.high.x, seen.low.y)) * view.size_px - 0.5;
    let first = max(ceil(top_left - SNAP_PX), vec2f(0.0));
    let last = min(floor(bottom_right + SNAP_PX), view.size_px - 1.0);
    return PixelBox(first, last, seen.low.z);
}

// Whether it is empty, or the pyramid has something nearer all over it.
fn is_hidden(box: PixelBox) -> bool {
    if any(box.first > box.last) {
        return true;
    }
    var first = vec2u(vec2i(box.first)) / CELL_PX;
    var last = vec2u(vec2i(box.last)) / CELL_PX;
    let is_large = area(first, last) > MAX_CELLS_TESTED;
    first = select(first, first / BLOCK_CELLS, is_large);
    last = select(last, last / BLOCK_CELLS, is_large);
    let nearness = max(1.0 - box.depth, 0.0) + DEPTH_MARGIN;
    let width = pyramid_cells().x;
    let end = pyramid_index(last, is_large);
    var index = pyramid_index(first, is_large);
    var row_end = index + last.x - first.x;
    var is_covered = area(first, last) <= MAX_BLOCKS_TESTED;
    loop {
        is_covered &= pyramid[index] > nearness;
        continuing {
            let wraps = index == row_end;
            index += select(1u, width + first.x - last.x, wraps);
            row_end += select(0u, width, wraps);
            break if index > end || !is_covered;
        }
    }
    return is_covered;
}

fn area(first: vec2u, last: vec2u) -> u32 {
    return (last.x - first.x + 1u) * (last.y - first.y + 1u);
}

fn is_box_hidden(clip_from_model: mat4x4f, low: vec3f, size: vec3f) -> bool {
    let corner = clip_from_model * vec4f(low, 1.0);
    let front = footprint(corner, clip_from_model[0] * size.x, clip_from_model[1] * size.y);
    let back = footprint(corner + clip_from_model[2] * size.z, clip_from_model[0] * size.x, clip_from_model[1] * size.y);
    return is_hidden(pixel_box(Footprint(min(front.low, back.low), max(front.high, back.high))));
}

// Whether a rectangle in clip space covers the centre of a pixel that has nothing nearer. Along a rough skyline hardly a
// cell of the pyramid is covered, and a patch that is seen edge on may slip between the centres in its box.
fn wins_a_pixel(box: PixelBox, corner: vec4f, across: vec4f, up: vec4f) -> bool {
    // The plane through the eye and each side. With the x, y and 1 of a point on screen, it gives an edge function.
    let left = cross(up.xyw, corner.xyw);
    let bottom = cross(corner.xyw, across.xyw);
    let horizon = cross(across.xyw, up.xyw);
    let edges = transpose(mat4x3f(left, bottom, horizon - left, horizon - bottom)) * sign(dot(horizon, corner.xyw));
    let per_column = edges[0] * (2.0 / view.size_px.x);
    let per_row = edges[1] * (-2.0 / view.size_px.y);
    let slack = SNAP_PX * (abs(per_column) + abs(per_row));
    let at_first_centre = edges * vec3f(-1.0, 1.0, 1.0) + 0.5 * (per_column + per_row) + slack;

    var pixel = box.first;
    var wins = false;
    loop {
        let inside = at_first_centre + per_column * pixel.x + per_row * pixel.y;
        let is_nearer = box.depth <= textureLoad(depths, vec2i(pixel), 0).r + DEPTH_MARGIN;
        wins = is_nearer && all(inside >= vec4f(0.0));
        continuing {
            pixel = select(pixel + vec2f(1.0, 0.0), vec2f(box.first.x, pixel.y + 1.0), pixel.x >= box.last.x);
            break if wins || pixel.y > box.last.y;
        }
    }
    return wins;
}

fn is_patch_hidden(clip_from_model: mat4x4f, rectangle: Rectangle) -> bool {
    let corner = clip_from_model * vec4f(rectangle.corner, 1.0);
    let across = clip_from_model * vec4f(rectangle.across * f32(rectangle.size.x), 0.0);
    let up = clip_from_model * vec4f(rectangle.up * f32(rectangle.size.y), 0.0);
    let box = pixel_box(footprint(corner, across, up));
    if dot(job.eye - rectangle.corner, rectangle.normal) <= 0.0 || is_hidden(box) {
        return true;
    }
    // Before the first phase is drawn, the depth buffer is that of the frame before.
    let size = box.last - box.first + 1.0;
    return job.phase > 0u && size.x * size.y <= MAX_PIXELS_TESTED && !wins_a_pixel(box, corner, across, up);
}

// Appends those that show to the phase's draw.
fn cull_patches(clip_from_model: mat4x4f, first_patch: u32, count: u32) {
    var visible = 0u;
    for (var index = 0u; index < count; index++) {
        visible |= u32(!is_patch_hidden(clip_from_model, load_patch(first_patch + index))) << index;
    }
    if visible == 0u {
        return;
    }
    var at = job.first_index + atomicAdd(&draws[job.phase].index_count, 6u * countOneBits(visible));
    for (; visible != 0u; visible &= visible - 1u) {
        // Vertices 3 and 4 repeat 2 and 1. Naming those again lets the GPU shade four and not six.
        let first = 6u * (first_patch + firstTrailingBit(visible));
        indices[at] = first;
        indices[at + 1u] = first + 1u;
        indices[at + 2u] = first + 2u;
        indices[at + 3u] = first + 2u;
        indices[at + 4u] = first + 1u;
        indices[at + 5u] = first + 5u;
        at += 6u;
    }
}

// Most clusters fail. The rest share out their patches, so that no thread idles while its neighbour tests 32.
@compute @workgroup_size(WORKGROUP_THREADS)
fn cull(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let index = workgroup.x * WORKGROUP_CLUSTERS + thread;
    let clip_from_model = view.clip_from_world * job.world_from_model;
    let cluster = clusters[job.first_cluster + min(index, job.clusters - 1u)];
    if thread < WORKGROUP_CLUSTERS && index < job.clusters && !is_box_hidden(clip_from_model, cluster.low, cluster.high - cluster.low) {
        let patches = cluster.shape & 0xffu;
        for (var taken = 0u; taken < patches; taken += RUN_PATCHES) {
            runs[atomicAdd(&run_count, 1u)] = ((cluster.first_patch + taken) << 8u) | min(patches - taken, RUN_PATCHES);
        }
    }
    workgroupBarrier();
    // Workgroup memory starts as zeros, so a thread that is left over has a run of none.
    cull_patches(clip_from_model, runs[thread] >> 8u, runs[thread] & 0xffu);
}
