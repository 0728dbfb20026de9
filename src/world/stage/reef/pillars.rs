//! The reef's well: two columns of the drowned temple, and the coral that has grown up them and met overhead.

use super::*;

const MARBLE: Paint = Paint::wet(0xd8d0b8);
const ROSE: Paint = Paint::lacquer(0xff5878);
const PEACH: Paint = Paint::lacquer(0xff9040);
const PLUM: Paint = Paint::lacquer(0xa050f0);
const NACRE: Paint = Paint::lacquer(0xffc8c0);
const PEARL: Paint = Paint::neon(0xd8fff0);

pub const DESIGN: Design = Design {
    walls,
    back,
    stuff: ROCK,
    rail: |_| MARBLE,
    corner: ROSE,
    cap,
    coat,
    lamp: Lamp { position: vec3(8.0, 22.0, 3.5), reach: 13.0, colour: vec3(1.5, 0.8, 0.8) },
};

fn back(at: Vec2) -> Paint {
    let (gap, slab) = cracks(at / 2.4);
    Paint::soft(0x0c1a22).shaded(if gap < 0.09 { 0.78 } else { 0.92 + 0.16 * hash(slab.extend(0.0) * 7.0) })
}

/// Weed and crusts spread over the marble.
fn coat(Spot { at, paint, is_top, luck }: Spot) -> Paint {
    match paint {
        MARBLE => match noise(at * 0.55) + 0.25 * luck + if is_top { 0.25 } else { 0.0 } {
            0.72.. => Paint::matte(0x38a878),
            0.5.. => Paint::matte(0x78b098),
            _ => paint.shaded(0.85 + 0.15 * luck),
        },
        ROSE | PEACH | PLUM if luck > 0.95 => NACRE,
        ROSE | PEACH | PLUM => paint.shaded(0.78 + 0.22 * noise(at * 2.0)),
        _ => paint,
    }
}

fn walls(grid: &mut Grid, span: Span) {
    let wall = span.wall();
    for (y, out) in [(DECK_Y, 0.75), (-0.5, 0.5), (0.0, 0.25)] {
        grid.fill(vec3(0.0, y, -2.0 - out), vec3(wall + out, y + 0.5, 0.5 + 2.0 * out), |at| {
            let is_carved = y == 0.0 && at.y < 0.25 && at.x.rem_euclid(1.0) < 0.5;
            Some(if is_carved { GLOW.shaded(0.55) } else { MARBLE })
        });
    }
    // Fluted drums, on a base and under a capital.
    grid.fill(vec3(5.0, FLOOR_Y, -1.75), vec3(wall, RIM_Y, 1.0), |at| {
        let is_flute = (at.x - 5.0).rem_euclid(0.5) < 0.25 || brick(vec2(1.0, at.y), vec2(99.0, 3.25)).is_none();
        let face = if at.x < 5.5 || at.x > wall - 0.5 { 0.75 } else { 1.0 };
        (at.z < face - if is_flute { 0.25 } else { 0.0 }).then_some(MARBLE)
    });
    for (y, out) in [(FLOOR_Y, 0.5), (1.0, 0.25), (RIM_Y - 0.5, 0.25), (RIM_Y, 0.5)] {
        grid.block(vec3(5.0, y, -2.0), vec3(wall + out, y + 0.5, 1.0 + out), MARBLE);
    }
    grid.mirror();

    for (side, [vine, bough]) in [(-1.0, [PEACH, ROSE]), (1.0, [ROSE, PLUM])] {
        let at = |x: f32, y: f32, z: f32| vec3(side * x, y, z);
        let (middle, girth) = ((5.0 + wall) / 2.0 + 0.1, (wall - 5.0) / 2.0);
        let winding = |up: f32| {
            let turn = Vec2::from_angle(up * 21.0 + side);
            at(middle + girth * turn.x, RIM_Y * up, 1.3 * turn.y - 0.3)
        };
        grid.sweep(vine, |up| (winding(up), girth * (0.42 + 0.18 * noise(Vec3::X * up * 30.0))));
        for polyp in 0..26 {
            grid.dot(winding(polyp as f32 / 26.0) + Vec3::Z * 0.5 * girth, GLOW);
        }
        // It rises from the capital, and bends over the rows where pieces appear.
        let over = |along: f32| {
            let turn = Vec2::from_angle(along * std::f32::consts::FRAC_PI_2).max(Vec2::ZERO).powf(0.45);
            at(middle * turn.x, RIM_Y + 0.5 + 4.2 * turn.y, -0.4)
        };
        grid.sweep(bough, |along| (over(along), span.pick(0.65, 0.9) - 0.3 * along));
        for (along, size, paint) in [(0.1, 4.2, vine), (0.35, 3.4, bough), (0.62, 2.8, vine), (0.85, 2.0, bough)] {
            coral::branching(grid, over(along) + at(0.3, 0.0, 0.3), size * span.pick(0.55, 1.0), paint);
        }
        if span == Span::Wide {
            coral::tubes(grid, at(8.5, DECK_Y, -1.5), 3.8, bough);
            coral::branching(grid, at(7.75, DECK_Y, 1.0), 4.0, vine);
            grid.rod(at(wall, RIM_Y + 1.0, -0.5), at(wall + 1.75, RIM_Y + 2.0, -0.5), 0.4, bough);
            coral::branching(grid, at(wall + 1.75, RIM_Y + 1.75, -0.5), 4.5, bough);
        }
    }
    scallop(grid, vec3(0.0, LINTEL_Y, 0.75), span.pick(1.6, 2.2));
}

/// An open shell that faces the eye, with a pearl at its hinge.
fn scallop(grid: &mut Grid, hinge: Vec3, radius: f32) {
    grid.wheel(hinge, [0.0, radius], 0.5, |turn, out| {
        let is_rib = (turn * 18.0 + 0.75).fract() < 0.5;
        (turn > 0.5 && out < radius - if is_rib { 0.0 } else { 0.25 }).then_some(if is_rib {
            NACRE
        } else {
            NACRE.mixed(ROSE, 0.6)
        })
    });
    grid.ball(hinge + vec3(0.0, 0.3 * radius, 0.5), 0.27 * radius, PEARL);
}

fn cap(grid: &mut Grid) {
    grid.block(vec3(-5.0, 0.0, -0.75), vec3(5.0, 0.5, 0.75), MARBLE);
    for (x, size, paint) in [(-3.75, 2.4, PEACH), (-2.25, 1.5, PLUM), (3.5, 2.2, ROSE)] {
        coral::branching(grid, vec3(x, 0.25, 0.0), size, paint);
    }
    grid.lump(vec3(1.75, 0.5, 0.25), vec3(0.9, 0.6, 0.6), PEACH);
    scallop(grid, vec3(0.0, 0.5, 0.25), 1.1);
}
