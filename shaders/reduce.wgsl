// Builds the whole depth pyramid in one dispatch. Positive floats sort like their bits, so an atomic maximum of
// integers carries each cell's depth up through the levels.

@group(1) @binding(0) var depths: texture_2d<f32>;
@group(1) @binding(1) var<storage, read_write> pyramid: array<atomic<u32>>;

@compute @workgroup_size(8, 8)
fn reduce(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= pyramid_size()) {
        return;
    }
    let last = vec2u(view.size_px) - 1u;
    var furthest = 0.0;
    for (var pixel = 0u; pixel < CELL_PX * CELL_PX; pixel++) {
        let at = id.xy * CELL_PX + vec2u(pixel % CELL_PX, pixel / CELL_PX);
        furthest = max(furthest, textureLoad(depths, min(at, last), 0).r);
    }
    let bits = bitcast<u32>(furthest);
    for (var level = 0u; level < LEVELS; level++) {
        // Whoever put a further depth here takes it the rest of the way.
        if atomicMax(&pyramid[pyramid_index(id.xy >> vec2u(level), level)], bits) >= bits {
            break;
        }
    }
}
