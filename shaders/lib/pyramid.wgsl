// The depth pyramid. Each cell holds the furthest depth in a square of pixels, and each level's squares are twice as
// wide. All levels lie in one buffer, laid out like the first. culling.rs has the same constants.

const CELL_PX = 8u;
const LEVELS = 8u;

fn pyramid_size() -> vec2u {
    return (vec2u(view.size_px) + CELL_PX - 1u) / CELL_PX;
}

fn pyramid_index(cell: vec2u, level: u32) -> u32 {
    let size = pyramid_size();
    return (level * size.y + cell.y) * size.x + cell.x;
}
