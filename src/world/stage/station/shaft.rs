//! The pit at the station: a cargo silo on a mast, moored over a mining base on a small moon.

use super::*;
use crate::world::stage::shaft::*;

pub const PLAN: Plan =
    Plan { floor: FLOOR, haze: 0.016, crown, lining, post, terrace, coat: |spot| plated(spot, 0.5), below, drift };

const FLOOR: Vec3 = vec3(0.0, 28.0, 16.0);
const REGOLITH: Paint = Paint::matte(0x8884a8);

fn hazard(at: Vec3, width: f32) -> Paint {
    if (at.x + at.z + at.y).rem_euclid(2.0 * width) < width { ORANGE } else { FRAME.shaded(0.5) }
}

fn cargo(grid: &mut Grid, foot: Vec3, size: f32, paint: Paint) {
    grid.stand(foot, Vec3::splat(size), paint);
    let strap = size + 2.0 * grid.cube;
    grid.stand(foot, vec3(strap, size + grid.cube, size / 4.0), FRAME);
    grid.dot(foot + Vec3::Y * (size + grid.cube / 2.0), BLUE);
}

/// It lies flat between two corners, in cells of `cell` each way.
fn solar_panel(grid: &mut Grid, corner: Vec3, opposite: Vec3, cell: f32) {
    let cube = grid.cube;
    grid.fill(corner, opposite, |at| {
        let within = (at - corner).xz().abs();
        let is_rib = (within % cell).min_element() < cube;
        Some(if is_rib { Paint::gloss(0xc89848) } else { ramp(&[CELLS, Paint::lit(0x1c48b0)], hash(at / cell)) })
    });
}

fn dish(grid: &mut Grid, foot: Vec3, radius: f32) {
    let (middle, aim, cube) = (foot + Vec3::Y * radius, vec3(0.35, 0.8, 0.45).normalize(), grid.cube);
    grid.turned(foot, radius, FRAME, |up| radius * (0.4 - 0.25 * up));
    grid.fill(middle - 1.2 * radius, middle + 1.2 * radius, |at| {
        let (along, out) = ((at - middle).dot(aim), (at - middle).reject_from(aim).length() / radius);
        let is_shell = out < 1.0 && (along - 0.35 * radius * out * out).abs() < 0.9 * cube;
        is_shell.then_some(if out > 0.85 { ORANGE } else { HULL.shaded(0.99) })
    });
    grid.rod(middle, middle + aim * radius, 0.0, FRAME);
    grid.ball(middle + aim * radius, 0.14 * radius, BEACON);
}

/// A hatch in a plated deck, with solar wings on one side and a dish on the other.
fn crown(grid: &mut Grid) {
    const DECK: f32 = 1.375;
    ring(grid, [0.0, DECK], [-1.0, KERB.y], |Round { out, along }, at| {
        let is_chamfered = out + along - HALF > 2.0 * DECK - 0.75 || out > DECK + 0.5 * (at.y + 0.25).min(0.0);
        let is_seam = (along + 0.5) % 1.0 < 0.0625;
        match out {
            _ if is_chamfered => None,
            _ if at.y < 0.0 => Some(if at.y > -0.25 && along % 0.5 < 0.25 && out > 1.25 { CABIN } else { FRAME }),
            ..0.0625 => Some(FRAME),
            _ if out < KERB.x => Some(hazard(at.with_y(0.0), 0.25)),
            _ if at.y > LEDGE.y => None,
            0.4375..0.5 if !is_seam => Some(BLUE),
            _ if !(0.5625..=DECK - 0.125).contains(&out) => Some(FRAME),
            _ if is_seam => (at.y < 0.0625).then_some(FRAME),
            0.75..1.125 if (1.625..2.375).contains(&along) && along % 0.125 < 0.0625 => Some(FRAME.shaded(0.5)),
            _ => Some(HULL.shaded(0.62 + 0.16 * hash(at.with_y(0.0) + 0.5))),
        }
    });
    for foot in in_each_corner(vec3(HALF + 0.3125, 0.0, HALF + 0.3125)) {
        grid.stand(foot, vec3(0.625, 0.375, 0.625), FRAME);
        grid.ball(foot + Vec3::Y * 0.42, 0.16, BEACON);
    }
    grid.rod(vec3(-3.8, -0.4, -0.4375), vec3(-5.7, -0.4, -0.4375), 0.08, HULL);
    for side in [-1.0, 1.0] {
        let root = vec3(-4.25, -0.4375, 0.1875 * side - 0.4375);
        solar_panel(grid, root, root + vec3(-1.3125, 0.0625, 0.8125 * side), 0.25);
    }
    cargo(grid, vec3(-3.4375, LEDGE.y, -0.75), 0.375, ORANGE);
    cargo(grid, vec3(-3.375, LEDGE.y, 0.125), 0.375, CELLS);
    grid.cylinder(vec3(3.9, -0.25, -0.85), 0.5, 0.25, FRAME);
    dish(grid, vec3(3.9, 0.0, -0.85), 0.55);

    let astronaut =
        ["..www..", ".wgggw.", ".wgggw.", "w.www..", "wwwowww", "..www.w", "..www..", ".ww.w..", ".w..w..", ".f..f.."];
    let suit = [('w', Paint::soft(0xf0f0f8)), ('g', Paint::lit(0xe8a030)), ('o', BLUE), ('f', FRAME)];
    inlay(grid, vec3(4.625, 0.25, -0.4375), vec3(0.0625, 0.1875, 0.0625), &astronaut, &suit);
    grid.cable(vec3(3.7, 0.15, 0.3), vec3(4.8, 0.25, -0.1), 0.2, ORANGE);
    for (x, height) in [(-0.9, 1.5), (-0.5, 1.0), (1.0, 0.7)] {
        grid.rod(vec3(x, 0.0, -3.6), vec3(x, height, -3.6), 0.0, HULL);
        grid.ball(vec3(x, height, -3.6), 0.08, BEACON);
    }
}

/// Padded plates, some with a vent or a pilot light.
fn lining(Panel { at, within, luck }: Panel) -> Paint {
    let plate = Paint::matte(0x3c4464).shaded(0.85 + 0.3 * luck);
    match within.abs() {
        corner if corner.element_sum() > 0.7 => plate.shaded(0.55),
        middle if luck > 0.7 && middle.max_element() < 0.25 && at.y.rem_euclid(0.125) < 0.0625 => plate.shaded(0.55),
        _ if luck < 0.25 && (within - vec2(0.19, -0.28)).abs().cmplt(vec2(0.1, 0.04)).all() => {
            Paint::luminous(0x2878c0)
        }
        _ => plate,
    }
}

/// A girder with a strip of light, and tanks strapped behind it.
fn post(grid: &mut Grid) {
    grid.fill(vec3(0.0, -STOREY, -0.75), vec3(0.75, 0.0, 0.0), |at| {
        Some(match at.y.rem_euclid(3.0) {
            ..0.5 => hazard(at, 0.25),
            0.75..2.75 if (0.25..0.375).contains(&at.x.max(-at.z)) => BLUE,
            _ => FRAME,
        })
    });
    for foot in [-STOREY, -STOREY / 2.0].into_iter().flat_map(|y| [vec3(1.25, y, -0.5), vec3(0.5, y, -1.25)]) {
        grid.rod(foot, foot + Vec3::Y * 3.0, 0.15, FRAME);
        grid.rod(foot + Vec3::Y * 0.75, foot + Vec3::Y * 2.25, 0.5, HULL);
        grid.cylinder(foot + Vec3::Y * 1.875, 0.56, 0.25, ORANGE);
    }
}

/// A landing pad of eight sides.
fn terrace(grid: &mut Grid) {
    const EDGE: f32 = 4.25;
    ring(grid, [-HALF, EDGE], [-1.0, 0.0], |Round { out, along }, at| {
        match (EDGE - out).min((2.0 * EDGE - out - along) * 0.7) {
            ..0.0 => None,
            ..0.5 if at.y > -0.25 => Some(hazard(at.with_y(0.0), 0.5)),
            0.75..0.875 if along % 1.5 < 1.0 => Some(BLUE),
            _ if (0.25..0.375).contains(&out) => Some(BLUE.shaded(0.6)),
            _ if (0.375..1.25).contains(&out) => Some(HULL),
            _ => Some(FRAME),
        }
    });
    let stack = [(vec3(5.0, 0.0, -1.0), ORANGE), (vec3(5.125, 0.0, -2.375), HULL), (vec3(5.0, 1.125, -1.75), CELLS)];
    for (foot, paint) in stack {
        cargo(grid, foot, 1.0, paint);
    }
    dish(grid, vec3(-4.5, 0.0, 4.25), 1.1);
    for side in [-1.0, 1.0] {
        solar_panel(grid, vec3(-2.5, -0.75, 7.0 * side), vec3(2.625, -0.625, 9.625 * side), 0.5);
        grid.rod(vec3(0.0, -0.9, 6.0 * side), vec3(0.0, -0.9, 9.5 * side), 0.15, HULL);
    }
}

/// The mast, and the moon that it stands on, with the domes and tracks of a base among its craters.
fn below() -> Vec<Figure> {
    const RADIUS: f32 = 105.0;
    const POLE: Vec3 = vec3(FLOOR.x, FLOOR.y - 48.0, FLOOR.z + 8.0);
    let mut grid = Grid::new(POLE - vec3(RADIUS, 90.0, RADIUS), FLOOR + vec3(RADIUS, -1.0, RADIUS + 8.0), 1.0);
    let height = |at: Vec2| {
        let crater = |width: f32| {
            let out = (at / width).distance(cracks(at / width).1) / 0.36;
            0.1 * width * (smooth(0.3, 1.0, out) - 0.3 * smooth(1.0, 1.4, out) - 0.7)
        };
        let dome = (RADIUS * RADIUS - at.distance_squared(POLE.xz())).max(0.0).sqrt();
        POLE.y - RADIUS + dome + crater(26.0) + crater(9.0)
    };
    grid.stratum(REGOLITH, |at| {
        let out = at.distance(POLE.xz()) / RADIUS;
        (out < 0.98).then(|| [height(at) - 2.0 - 7.0 * out.powi(4), height(at)])
    });
    let on_ground = |at: Vec2| vec3(at.x, height(at), at.y);
    for (offset, radius) in
        [(vec2(-42.0, -20.0), 4.5), (vec2(47.0, 10.0), 5.0), (vec2(-52.0, -6.0), 3.5), (vec2(22.0, -30.0), 4.0)]
    {
        let foot = on_ground(FLOOR.xz() + offset);
        grid.sweep(HULL, |along| (on_ground(FLOOR.xz() + offset * along), 0.9));
        grid.ball(foot, radius, HULL);
        grid.cylinder(foot + Vec3::Y * radius * 0.5, radius * 0.92, 0.0, CABIN);
        grid.ball(foot + Vec3::Y * radius, 0.9, BEACON);
        for way in around(14) {
            grid.dot(on_ground(foot.xz() + way.xz() * (radius + 2.5)) + Vec3::Y * 0.5, BLUE);
        }
    }
    truss(&mut grid, FLOOR.with_y(POLE.y - 6.0), FLOOR, 2.25);
    vec![grid.coated(|spot| match spot.paint {
        REGOLITH if noise(spot.at * 0.12).abs() < 0.02 => Paint::lit(0x9050e0),
        REGOLITH => REGOLITH.shaded(0.8 + 0.3 * noise(spot.at * 0.07)),
        _ => plated(spot, 2.0),
    })]
}

/// Specks of ice.
fn drift() -> Emitter {
    Emitter {
        centre: Vec3::NEG_Y * 6.0,
        half_size: vec3(13.0, 7.0, 8.0),
        life: 8.0,
        velocity: vec3(-0.3, 0.0, 0.5),
        size: [0.035; 2],
        colours: [Colour::hex(0xa8d0ff).faded(0.6); 2],
        glow: 1.2,
        count: 160,
        ..Emitter::default()
    }
}
