// Chooses the patches of a model that can be seen, and writes an index buffer of them, nearest first.
//
// One thread looks after each cluster. `choose` tests it and then its patches, and reserves room for those that pass
// in one of a few shelves by distance. `list` then knows how full the nearer shelves are, and so where to write.

const SHELVES = 32u;

struct Placement {
    clip_from_model: mat4x4f,
    eye: vec3f,
    clusters: u32,
}

struct Cluster {
    low: vec3f,
    first_patch: u32,
    high: vec3f,
    // The number of patches in the low half, and their side in the high one.
    shape: u32,
}

struct Choice {
    // A bit for each patch.
    visible: u32,
    shelf: u32,
    place_on_shelf: u32,
}

struct Tally {
    // The arguments of the indirect draw.
    draw: array<u32, 8>,
    shelves: array<atomic<u32>, SHELVES>,
    choices: array<Choice>,
}

@group(2) @binding(0) var<uniform> placement: Placement;
@group(2) @binding(1) var<storage> clusters: array<Cluster>;
@group(2) @binding(2) var<storage, read_write> tally: Tally;
@group(2) @binding(3) var<storage, read_write> indices: array<u32>;
@group(3) @binding(0) var<storage> pyramid: array<f32>;

// Whether all of a rectangle of pixels already has something nearer than `depth`.
fn is_covered(low_px: vec2f, high_px: vec2f, depth: f32) -> bool {
    let limit = view.size_px - 1.0;
    let low = vec2u(clamp(low_px, vec2f(0.0), limit)) / CELL_PX;
    let high = vec2u(clamp(high_px, vec2f(0.0), limit)) / CELL_PX;
    // The level at which it spans at most five cells.
    let span = f32(max(high.x - low.x, high.y - low.y));
    let level = min(u32(log2(max(span * 0.5, 1.0))), LEVELS - 1u);
    let first = low >> vec2u(level);
    let last = high >> vec2u(level);
    for (var y = first.y; y <= last.y; y++) {
        for (var x = first.x; x <= last.x; x++) {
            if pyramid[pyramid_index(vec2u(x, y), level)] >= depth {
                return false;
            }
        }
    }
    return true;
}

fn may_be_seen(low: vec3f, high: vec3f, normal: vec3f) -> bool {
    // Faces show only to an eye in front of the rearmost of them.
    if dot(placement.eye - select(high, low, normal > vec3f(0.0)), normal) <= 0.0 {
        return false;
    }
    var on_screen = array(vec3f(1e9), vec3f(-1e9));
    // How far the box reaches inside the left, bottom, right and top planes, and how far it reaches through the near.
    var inside = vec4f(-1.0);
    var nearest = 1.0;
    for (var corner = 0u; corner < 8u; corner++) {
        let is_high = (vec3u(corner) & vec3u(1u, 2u, 4u)) != vec3u(0u);
        let clip = placement.clip_from_model * vec4f(select(low, high, is_high), 1.0);
        inside = max(inside, clip.w + vec4f(clip.xy, -clip.xy));
        nearest = min(nearest, clip.z);
        on_screen = array(min(on_screen[0], clip.xyz / clip.w), max(on_screen[1], clip.xyz / clip.w));
    }
    if any(inside < vec4f(0.0)) {
        return false;
    }
    if nearest <= 0.0 {
        return true;
    }
    let low_px = (vec2f(on_screen[0].x, -on_screen[1].y) * 0.5 + 0.5) * view.size_px;
    let high_px = (vec2f(on_screen[1].x, -on_screen[0].y) * 0.5 + 0.5) * view.size_px;
    // With room for rounding, so that a patch never hides itself.
    return !is_covered(low_px - 0.5, high_px + 0.5, on_screen[0].z - 1e-6);
}

@compute @workgroup_size(64)
fn choose(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= placement.clusters {
        return;
    }
    let cluster = clusters[id.x];
    let normal = side_normal(cluster.shape >> 16u);
    let count = select(0u, cluster.shape & 0xffffu, may_be_seen(cluster.low, cluster.high, normal));
    var visible = 0u;
    for (var index = 0u; index < count; index++) {
        let rectangle = load_patch(cluster.first_patch + index);
        let diagonal = rectangle.across * f32(rectangle.size.x) + rectangle.up * f32(rectangle.size.y);
        visible |= u32(may_be_seen(rectangle.corner, rectangle.corner + diagonal, normal)) << index;
    }
    let range = distance(placement.eye, (cluster.low + cluster.high) * 0.5);
    let shelf = min(u32(4.0 * log2(1.0 + range / 8.0)), SHELVES - 1u);
    var place = 0u;
    if visible != 0u {
        place = atomicAdd(&tally.shelves[shelf], countOneBits(visible));
    }
    tally.choices[id.x] = Choice(visible, shelf, place);
}

fn patches_before(shelf: u32) -> u32 {
    var sum = 0u;
    for (var nearer = 0u; nearer < shelf; nearer++) {
        sum += atomicLoad(&tally.shelves[nearer]);
    }
    return sum;
}

@compute @workgroup_size(64)
fn list(@builtin(global_invocation_id) id: vec3u) {
    if id.x == 0u {
        tally.draw[0] = 6u * patches_before(SHELVES);
        tally.draw[1] = 1u;
    }
    if id.x >= placement.clusters || tally.choices[id.x].visible == 0u {
        return;
    }
    let choice = tally.choices[id.x];
    var at = 6u * (patches_before(choice.shelf) + choice.place_on_shelf);
    for (var left = choice.visible; left != 0u; left &= left - 1u) {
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
