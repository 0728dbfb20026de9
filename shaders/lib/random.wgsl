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
