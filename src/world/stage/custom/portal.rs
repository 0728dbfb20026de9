//! The well that goes with a player's model: plain slate, so that it suits any.

use super::*;

const POLISHED: Paint = Paint::wet(0x9098b8);
const LAMP: Paint = Paint::neon(0xffc070);

pub const DESIGN: Design = Design {
    walls,
    back: |at| Paint::soft(0x1c2034).shaded(brick(at, vec2(5.0, 5.0)).map_or(0.8, |slab| 0.95 + 0.1 * slab)),
    stuff: SLATE,
    rail: |_| POLISHED,
    corner: SLATE,
    cap: |grid| grid.stand(Vec3::Y * 0.25, vec3(8.0, 0.25, 1.5), SLATE),
    coat: |spot| spot.paint,
    lamp: Lamp { position: vec3(6.0, LINTEL_Y - 1.5, 2.0), reach: 10.0, colour: vec3(1.6, 0.9, 0.3) },
};

fn walls(grid: &mut Grid, span: Span) {
    let wall = span.wall();
    grid.block(vec3(0.0, DECK_Y, -2.75), vec3(wall + 0.75, -0.25, 1.75), SLATE);
    grid.block(vec3(0.0, -0.25, -2.25), vec3(wall + 0.25, FLOOR_Y, 1.0), POLISHED);
    grid.fill(vec3(5.0, FLOOR_Y, -2.0), vec3(wall, RIM_Y, 0.75), |at| match brick(at.xy(), vec2(99.0, 2.5)) {
        Some(block) => Some(POLISHED.shaded(0.8 + 0.2 * block)),
        None => (at.z < 0.5).then_some(SLATE),
    });
    for (y, out, height, paint) in [(0.0, 0.25, 0.5, SLATE), (0.5, -0.25, 1.0, LAMP), (1.5, 0.25, 0.5, SLATE)] {
        grid.block(vec3(5.0 - out, RIM_Y + y, -1.75 - out), vec3(wall + out, RIM_Y + y + height, 0.5 + out), paint);
    }
    grid.mirror();
}
