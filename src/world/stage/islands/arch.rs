//! The islands' well: an arch of old stone between two turrets, with ivy on it and turf on top.

use super::*;

const STONE: Paint = Paint::matte(0xd8c0a8);
const DRESSED: Paint = Paint::matte(0xf0e0c8);
const OAK: Paint = Paint::matte(0xa86c40);
const SHINGLE: Paint = Paint::lacquer(0xc84048);
const IVY: Paint = Paint::matte(0x58a848);
const CRYSTAL: Paint = Paint::neon(0x58c8e8);

pub const DESIGN: Design = Design {
    walls,
    back,
    stuff: Paint::matte(0x6a5064),
    rail: |_| OAK,
    corner: DRESSED,
    cap,
    coat,
    lamp: Lamp { position: vec3(8.5, 3.5, 2.5), reach: 11.0, colour: vec3(2.0, 1.1, 0.4) },
};

fn back(at: Vec2) -> Paint {
    let shade = brick(at - Vec2::Y * FLOOR_Y, vec2(3.25, 2.0)).map_or(0.76, |stone| 0.9 + 0.18 * stone);
    Paint::soft(0x1a1828).shaded(shade)
}

fn coat(spot @ Spot { at, paint, is_top, luck }: Spot) -> Paint {
    match paint {
        STONE | DRESSED if is_top && noise(at * 0.8) > 0.1 => IVY.shaded(0.8 + 0.3 * luck),
        STONE => paint.shaded(brick(at.xy(), vec2(1.75, 1.25)).map_or(0.55, |stone| 0.74 + 0.26 * stone)),
        OAK | IVY | SHINGLE => paint.shaded(0.75 + 0.3 * luck),
        _ => meadow(spot),
    }
}

fn walls(grid: &mut Grid, span: Span) {
    let wall = span.wall();
    for (y, out) in [(DECK_Y, 0.75), (-0.5, 0.5), (0.0, 0.25)] {
        grid.fill(vec3(0.0, y, -2.0 - out), vec3(wall + out, y + 0.5, 0.5 + 2.0 * out), |at| {
            Some(DRESSED.shaded(if (at.x + 4.0 * y).rem_euclid(2.5) < 0.25 { 0.55 } else { 0.8 + 0.2 * y }))
        });
    }
    // Each stone stands out from its joints, and a buttress spreads at the foot.
    grid.fill(vec3(5.0, FLOOR_Y, -2.0), vec3(wall + 1.5, LINTEL_Y + 1.0, 1.0), |at| {
        let proud = brick(at.xy(), vec2(1.75, 1.25)).map_or(0.0, |stone| if stone > 0.7 { 0.5 } else { 0.25 });
        let buttress = span.pick(0.2, 0.5) * ((6.25 - at.y) / 2.5).ceil().max(0.0);
        (at.z < 0.5 + proud && at.x < wall + buttress).then_some(STONE)
    });
    grid.block(vec3(5.0, RIM_Y - 0.25, -2.25), vec3(wall + 0.25, RIM_Y + 0.25, 1.25), DRESSED);
    // The voussoirs fan out from a point far below, so the arch is shallow.
    let (hub, inner) = (vec2(0.0, LINTEL_Y - 16.0), 16.75);
    grid.fill(vec3(0.0, LINTEL_Y - 1.0, -1.75), vec3(wall, LINTEL_Y + 2.5, 1.0), |at| {
        let (out, round) = (at.xy().distance(hub) - inner, (at.xy() - hub).to_angle() * inner);
        match out {
            0.0..1.1 if round.rem_euclid(1.25) < 0.25 => (at.z < 0.75).then_some(DRESSED.shaded(0.55)),
            0.0..1.1 => Some(DRESSED),
            1.1..1.35 => Some(IVY),
            _ => None,
        }
    });
    let turret = vec3(span.pick(6.0, 6.9), LINTEL_Y - span.pick(0.5, 2.25), 0.0);
    let girth = span.pick(0.8, 1.4);
    grid.turned(turret, -1.25, DRESSED, |down| girth * (1.0 - 0.6 * down));
    grid.cylinder(turret, girth, 1.25 * girth, STONE);
    grid.stand(turret + vec3(0.0, 0.3 * girth, girth - 0.2), vec3(0.5, 0.6 * girth, 0.5), LANTERN);
    grid.cone(turret + Vec3::Y * 1.25 * girth, girth * 1.3, 1.9 * girth, SHINGLE);
    if span == Span::Wide {
        grid.rod(vec3(8.0, 4.6, 0.6), vec3(9.1, 4.6, 0.6), 0.0, OAK);
        grid.stand(vec3(9.1, 3.0, 0.6), vec3(0.75, 1.0, 0.75), LANTERN);
        grid.cone(vec3(9.1, 4.0, 0.6), 0.8, 0.5, SHINGLE);
    }
    grid.mirror();

    grid.block(vec3(-0.75, LINTEL_Y + 0.25, -1.0), vec3(0.75, LINTEL_Y + 2.25, 1.25), DRESSED.shaded(0.85));
    grid.egg(vec3(0.0, LINTEL_Y + 1.25, 1.25), vec3(0.5, 0.8, 0.4), CRYSTAL);
    for side in [-1.0, 1.0] {
        let stem = |up: f32| vec3(side * ((5.3 + wall) / 2.0 + 0.5 * (up * 13.0 + side).sin()), up * RIM_Y, 1.0);
        let mut dice = Dice::at(Vec3::X * side);
        for leaf in 0..span.pick(50, 110) {
            let up = if leaf % 2 == 0 { dice.between(0.0, 0.4) } else { dice.between(0.72, 1.0) };
            let paint = if dice.chance(0.2) { BLOSSOM } else { IVY };
            grid.stand(stem(up) + dice.within(vec3(0.4, 0.2, 0.15)), vec3(0.5, 0.25, 0.5), paint);
        }
        grid.lump(vec3(side * 3.2 + 0.5, LINTEL_Y + 1.8, 0.0), vec3(1.3, 0.6, 1.0), BLOSSOM);
        grid.lump(vec3(side * (wall + 1.0), DECK_Y + 0.4, 1.0), vec3(0.9, 0.9, 0.8) * span.pick(0.5, 1.0), LEAF);
    }
}

/// A little roof of shingles, as over a parish notice board.
fn cap(grid: &mut Grid) {
    for course in 0..4 {
        let inset = 0.25 * course as f32;
        grid.stand(Vec3::Y * (0.25 + inset), vec3(10.5 - 2.0 * inset, 0.25, 2.25 - 2.0 * inset), SHINGLE);
    }
    grid.stand(Vec3::ZERO, vec3(9.5, 0.25, 1.5), OAK);
    grid.lump(vec3(-3.5, 1.0, 0.25), vec3(1.1, 0.5, 0.7), IVY);
    grid.lump(vec3(3.75, 1.0, 0.25), vec3(0.8, 0.5, 0.7), BLOSSOM);
}
