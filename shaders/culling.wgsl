// GPU occlusion culling: finds the patches of a model that can be seen, and writes an index buffer of them.
//
// 1. `vs_occluder` draws the depth of what was visible in the last frame.
// 2. `build_pyramid` makes a hierarchical depth buffer (Hi-Z) of that.
// 3. `cull`, with a thread for each cluster, tests it and then its patches. It reserves room for those that pass in
//    one of a few buckets by distance.
// 4. `compact` then knows how full the nearer buckets are, and so where to write: a counting sort, nearest first.

#import lib/patches

// culling.rs has the same three. A cell of the pyramid's first level holds the furthest depth in a square of this many
// pixels a side, and each level's squares are twice as wide.
const CELL_PX = 8u;
const LEVELS = 8u;
const BUCKETS = 32u;
// Buckets grow with distance: this many for each doubling, beyond about `BUCKET_RANGE` cubes.
const BUCKETS_AN_OCTAVE = 4.0;
const BUCKET_RANGE = 8.0;

// `CullJob` in culling.rs.
struct CullJob {
    clip_from_model: mat4x4f,
    eye: vec3f,
    clusters: u32,
    // Of the occluders' depth buffer.
    size_px: vec2f,
    // 0 if there is no pyramid, so that only facing and the view count, and otherwise 1.
    occludes: f32,
}

// `Cluster` in picture/model.rs.
struct Cluster {
    low: vec3f,
    first_patch: u32,
    high: vec3f,
    // The number of patches in the low half, and their side in the high one.
    shape: u32,
}

struct Verdict {
    // A bit for each patch.
    visible: u32,
    bucket: u32,
    place_in_bucket: u32,
}

struct Results {
    // The arguments of the indirect draw.
    draw: array<u32, 8>,
    buckets: array<atomic<u32>, BUCKETS>,
    verdicts: array<Verdict>,
}

@group(2) @binding(0) var<uniform> job: CullJob;
@group(2) @binding(1) var<storage> clusters: array<Cluster>;
@group(2) @binding(2) var<storage, read_write> results: Results;
@group(2) @binding(3) var<storage, read_write> indices: array<u32>;
@group(3) @binding(0) var<storage> pyramid: array<f32>;

// `build_pyramid` has these in place of the model's bindings.
@group(1) @binding(0) var depths: texture_2d<f32>;
@group(1) @binding(1) var<storage, read_write> new_pyramid: array<atomic<u32>>;

@vertex
fn vs_occluder(@builtin(vertex_index) vertex: u32, placement: Placement) -> @builtin(position) vec4f {
    return patch_corner(vertex, load_patch(vertex / 6u), placement).clip;
}

fn pyramid_size(size_px: vec2u) -> vec2u {
    return (size_px + CELL_PX - 1u) / CELL_PX;
}

// All levels lie in one buffer, each laid out like the first.
fn pyramid_index(cell: vec2u, level: u32, size: vec2u) -> u32 {
    return (level * size.y + cell.y) * size.x + cell.x;
}

// One dispatch builds every level. Positive floats sort like their bits, so an atomic maximum of integers carries each
// cell's depth up through them.
@compute @workgroup_size(8, 8)
fn build_pyramid(@builtin(global_invocation_id) id: vec3u) {
    let size = pyramid_size(textureDimensions(depths));
    if any(id.xy >= size) {
        return;
    }
    let last = textureDimensions(depths) - 1u;
    var furthest = 0.0;
    for (var pixel = 0u; pixel < CELL_PX * CELL_PX; pixel++) {
        let at = id.xy * CELL_PX + vec2u(pixel % CELL_PX, pixel / CELL_PX);
        furthest = max(furthest, textureLoad(depths, min(at, last), 0).r);
    }
    let bits = bitcast<u32>(furthest);
    for (var level = 0u; level < LEVELS; level++) {
        // Whoever put a further depth here takes it the rest of the way.
        if atomicMax(&new_pyramid[pyramid_index(id.xy >> vec2u(level), level, size)], bits) >= bits {
            break;
        }
    }
}

// Whether all of a rectangle of pixels already has something nearer than `depth`.
fn is_occluded(low_px: vec2f, high_px: vec2f, depth: f32) -> bool {
    let limit = job.size_px - 1.0;
    let low = vec2u(clamp(low_px, vec2f(0.0), limit)) / CELL_PX;
    let high = vec2u(clamp(high_px, vec2f(0.0), limit)) / CELL_PX;
    // The level at which it spans at most five cells.
    let span = f32(max(high.x - low.x, high.y - low.y));
    let level = min(u32(log2(max(span * 0.5, 1.0))), LEVELS - 1u);
    let first = low >> vec2u(level);
    let last = high >> vec2u(level);
    for (var y = first.y; y <= last.y; y++) {
        for (var x = first.x; x <= last.x; x++) {
            if pyramid[pyramid_index(vec2u(x, y), level, pyramid_size(vec2u(job.size_px)))] >= depth {
                return false;
            }
        }
    }
    return true;
}

fn may_be_visible(low: vec3f, high: vec3f, normal: vec3f) -> bool {
    // Faces show only to an eye in front of the rearmost of them.
    if dot(job.eye - select(high, low, normal > vec3f(0.0)), normal) <= 0.0 {
        return false;
    }
    var ndc_low = vec3f(1e9);
    var ndc_high = vec3f(-1e9);
    // How far the box reaches inside the left, bottom, right and top planes, and how far it reaches through the near.
    var inside = vec4f(-1.0);
    var nearest = 1.0;
    for (var corner = 0u; corner < 8u; corner++) {
        let is_high = (vec3u(corner) & vec3u(1u, 2u, 4u)) != vec3u(0u);
        let clip = job.clip_from_model * vec4f(select(low, high, is_high), 1.0);
        inside = max(inside, clip.w + vec4f(clip.xy, -clip.xy));
        nearest = min(nearest, clip.z);
        ndc_low = min(ndc_low, clip.xyz / clip.w);
        ndc_high = max(ndc_high, clip.xyz / clip.w);
    }
    if any(inside < vec4f(0.0)) {
        return false;
    }
    if nearest * job.occludes <= 0.0 {
        return true;
    }
    let low_px = uv_from_ndc(vec2f(ndc_low.x, ndc_high.y)) * job.size_px;
    let high_px = uv_from_ndc(vec2f(ndc_high.x, ndc_low.y)) * job.size_px;
    // With room for rounding, so that a patch never hides itself.
    return !is_occluded(low_px - 0.5, high_px + 0.5, ndc_low.z - 1e-6);
}

@compute @workgroup_size(64)
fn cull(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= job.clusters {
        return;
    }
    let cluster = clusters[id.x];
    let normal = side_normal(cluster.shape >> 16u);
    let count = select(0u, cluster.shape & 0xffffu, may_be_visible(cluster.low, cluster.high, normal));
    var visible = 0u;
    for (var index = 0u; index < count; index++) {
        let rectangle = load_patch(cluster.first_patch + index);
        let diagonal = rectangle.across * f32(rectangle.size.x) + rectangle.up * f32(rectangle.size.y);
        visible |= u32(may_be_visible(rectangle.corner, rectangle.corner + diagonal, normal)) << index;
    }
    let range = distance(job.eye, (cluster.low + cluster.high) * 0.5);
    let bucket = min(u32(BUCKETS_AN_OCTAVE * log2(1.0 + range / BUCKET_RANGE)), BUCKETS - 1u);
    var place = 0u;
    if visible != 0u {
        place = atomicAdd(&results.buckets[bucket], countOneBits(visible));
    }
    results.verdicts[id.x] = Verdict(visible, bucket, place);
}

fn patches_before(bucket: u32) -> u32 {
    var sum = 0u;
    for (var nearer = 0u; nearer < bucket; nearer++) {
        sum += atomicLoad(&results.buckets[nearer]);
    }
    return sum;
}

@compute @workgroup_size(64)
fn compact(@builtin(global_invocation_id) id: vec3u) {
    if id.x == 0u {
        results.draw[0] = 6u * patches_before(BUCKETS);
        results.draw[1] = 1u;
    }
    if id.x >= job.clusters || results.verdicts[id.x].visible == 0u {
        return;
    }
    let verdict = results.verdicts[id.x];
    var at = 6u * (patches_before(verdict.bucket) + verdict.place_in_bucket);
    for (var left = verdict.visible; left != 0u; left &= left - 1u) {
        // Vertices 3 and 4 repeat 2 and 1. Naming those again lets the GPU shade four and not six.
        let first = 6u * (clusters[id.x].first_patch + firstTrailingBit(left));
        indices[at] = first;
        indices[at + 1u] = first + 1u;
        indices[at + 2u] = first + 2u;
        indices[at + 3u] = first + 2u;
        indices[at + 4u] = first + 1u;
        indices[at + 5u] = first + 5u;
        at += 6u;
    }
}
