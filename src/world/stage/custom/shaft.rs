//! The pit beside a player's model: a plain tower of slate, with clipped hedges, that stands in the lake.

use super::*;
use crate::world::stage::shaft::*;

pub const PLAN: Plan = Plan { floor: FLOOR, haze: 0.006, crown, lining, post, terrace, coat, below, drift };

const FLOOR: Vec3 = vec3(0.0, 22.0, 10.0);
const COPING: Paint = Paint::matte(0x9898b8);
const HEDGE: Paint = Paint::matte(0x3c7858);
const FLAME: Paint = Paint::neon(0xffc070);

fn coat(Spot { at, paint, luck, .. }: Spot) -> Paint {
    match paint {
        SLATE => SLATE.shaded(0.9 + 0.4 * hash(at * 2.0)),
        HEDGE => HEDGE.shaded(0.7 + 0.5 * luck),
        _ => paint,
    }
}

fn lamp(grid: &mut Grid, foot: Vec3, size: f32) {
    grid.stand(foot, Vec3::splat(size), COPING);
    grid.stand(foot + Vec3::Y * size, Vec3::splat(size / 2.0), FLAME);
}

fn crown(grid: &mut Grid) {
    ring(grid, [0.0, 1.625], [-1.0, 0.375], |Round { out, along }, at| match out {
        _ if out > 1.625 + 0.5 * at.y.min(0.0) => None,
        _ if out < KERB.x => (at.y < KERB.y).then_some(COPING),
        1.5.. => (at.y < KERB.y).then_some(COPING),
        1.125.. if at.y > LEDGE.y => (along % 1.5 > 0.25).then_some(HEDGE),
        0.4375..0.5 if at.y < LEDGE.y => Some(Paint::lit(0xffc070)),
        _ => (at.y < LEDGE.y).then_some(SLATE),
    });
    for foot in in_each_corner(vec3(HALF + 0.25, 0.0, HALF + 0.25)) {
        lamp(grid, foot, 0.5);
    }
}

fn lining(Panel { luck, .. }: Panel) -> Paint {
    SLATE.shaded(0.7 + 0.3 * luck)
}

fn post(grid: &mut Grid) {
    grid.fill(vec3(0.0, -STOREY, -1.125), vec3(1.125, 0.0, 0.0), |at| {
        Some(match at.y.rem_euclid(3.0) {
            ..0.25 => COPING,
            1.25..2.0 if (0.5..0.625).contains(&at.x.max(-at.z)) => FLAME,
            _ => SLATE,
        })
    });
}

fn terrace(grid: &mut Grid) {
    ring(grid, [-HALF, 4.0], [-1.0, 0.5], |Round { out, along }, at| match out {
        3.75.. => (at.y < 0.125).then_some(COPING),
        3.0.. if at.y > 0.0 => (along % 3.0 > 0.5).then_some(HEDGE),
        _ => (at.y < 0.0).then_some(if (0.0..0.5).contains(&out) { COPING } else { SLATE }),
    });
    for foot in in_each_corner(vec3(6.0, 0.0, 6.0)) {
        lamp(grid, foot, 1.0);
    }
}

/// The tower, and lanterns afloat round it.
fn below() -> Vec<Figure> {
    let mut grid = Grid::new(vec3(-70.0, LAKE, FLOOR.z - 70.0), FLOOR + vec3(70.0, -1.0, 40.0), 0.5);
    grid.cylinder(FLOOR.with_y(LAKE), 4.5, FLOOR.y - LAKE, SLATE);
    let mut dice = Dice::new(1);
    for _ in 0..160 {
        let foot = FLOOR.with_y(LAKE) + dice.within(vec3(68.0, 0.0, 68.0));
        grid.cylinder(foot, 1.4, 0.5, HEDGE);
        if dice.chance(0.5) {
            grid.stand(foot + Vec3::Y * 0.5, Vec3::ONE, FLAME);
        }
    }
    vec![grid.finish()]
}

/// Fireflies.
fn drift() -> Emitter {
    Emitter {
        centre: Vec3::NEG_Y * 5.0,
        half_size: vec3(12.0, 6.0, 7.0),
        life: 7.0,
        velocity: Vec3::Y * 0.2,
        sway: 0.5,
        size: [0.05; 2],
        colours: [Colour::hex(0xffd880); 2],
        glow: 2.5,
        count: 70,
        ..Emitter::default()
    }
}
