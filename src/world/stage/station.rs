//! A ring station over a blue planet, seen from a landing pad on its dock.

mod airlock;
mod craft;
mod miniature;
mod ring;
mod shaft;

use std::{f32::consts::TAU, sync::Arc};

use super::prelude::*;

const PLANET: Vec3 = vec3(-400.0, -245.0, -860.0);
const PLANET_RADIUS: f32 = 330.0;

const HULL: Paint = Paint::gloss(0xb8c0d4);
const FRAME: Paint = Paint::gloss(0x3c4460);
const ORANGE: Paint = Paint::matte(0xf07828);
const CELLS: Paint = Paint::gloss(0x1c3ca0);
const BLUE: Paint = Paint::neon(0x40b8ff);
const CABIN: Paint = Paint::neon(0xe8c080);
const BEACON: Paint = Paint::neon(0xff4030);

pub const GENERATOR: Generator =
    Generator { accents: [0x60a0ff, 0xc080ff], build, shaft: shaft::PLAN, isle: miniature::isle };

fn build(grain: Grain) -> Set {
    let mut set = Set::new(look(), pad(grain.near), &airlock::DESIGN);
    set.add(dock(grain.middle));
    set.put(&planet(grain.horizon * 1.5), Pose::at(PLANET));
    set.put(&moon(grain.horizon * 1.5), Pose::at(vec3(640.0, 120.0, -700.0)));
    let lean = Pose::at(PLANET).spun(0.33).rolled(-0.27);
    set.swarm = Some((planet_rings(grain.swarm), Box::new(move |seconds| lean.yawed(0.006 * seconds))));
    ring::add(&mut set, grain.far * 0.75);
    craft::add(&mut set, grain);
    set.finale = finale();
    set.weather = vec![Emitter {
        centre: vec3(0.0, 5.0, -70.0),
        half_size: vec3(110.0, 45.0, 55.0),
        life: 8.0,
        velocity: vec3(-1.0, 0.0, 2.5),
        size: [0.12; 2],
        streak: 0.08,
        colours: [Colour::hex(0xa8d0ff).faded(0.6); 2],
        glow: 1.2,
        count: 350,
        ..Emitter::default()
    }];
    set
}

fn look() -> Look {
    Look {
        lighting: Lighting {
            key: Light { direction: vec3(-0.5, 0.75, 0.4), colour: light(0xfff0e0, 1.3) },
            fill: Light { direction: vec3(0.8, 0.1, 0.5), colour: light(0x9050e0, 0.16) },
            above: light(0x30386c, 0.3),
            below: light(0x2878e0, 0.3),
        },
        shadow_centre: vec3(30.0, 0.0, -110.0),
        shadow_radius: 190.0,
        sky: Sky {
            zenith: light(0x04040f, 1.0),
            horizon: light(0x0c0a28, 1.0),
            nadir: light(0x04040f, 1.0),
            horizon_width: 0.3,
            sun: Sun {
                direction: vec3(-0.52, 0.085, -1.0),
                radius: 0.012,
                colour: light(0xfff4e0, 8.0),
                glow: light(0x90b8ff, 0.8),
                glow_radius: 0.06,
            },
            // It lies just behind the planet of cubes, and gives that its air.
            planet: Planet {
                direction: PLANET - EYE,
                radius: (PLANET_RADIUS / PLANET.distance(EYE)).asin(),
                bands: [light(0x2060d0, 1.0); 2],
                atmosphere: light(0x48a0ff, 1.2),
            },
            stars: 0.6,
            clouds: Clouds {
                cover: 0.55,
                lit: light(0x8838c0, 0.4),
                shaded: light(0x0c4890, 0.5),
                drift: 0.002,
                nebula: 1.0,
            },
            ..Sky::default()
        },
        exposure: 0.85,
        spill: 0.9,
        bloom: 0.9,
        ..Look::default()
    }
}

/// A shower of meteors.
fn finale() -> Vec<Emitter> {
    let meteors = Emitter {
        centre: vec3(50.0, 55.0, -70.0),
        half_size: vec3(130.0, 30.0, 35.0),
        life: 1.6,
        velocity: vec3(-75.0, -62.0, 0.0),
        size: [0.35, 0.12],
        streak: 0.2,
        colours: [Colour::hex(0xffe090), Colour::hex(0xff7030)],
        births: Births::burst(2.2),
        count: 220,
        ..bursts::sparks()
    };
    vec![meteors, Emitter { colours: [Colour::WHITE, BLUE.colour], size: [0.25, 0.1], seed: 1, ..meteors }]
}

/// Breaks the hull into plates of slightly different shades.
fn plated(Spot { at, paint, .. }: Spot, plate: f32) -> Paint {
    if paint == HULL || paint == FRAME { paint.shaded(0.78 + 0.28 * hash(at / plate)) } else { paint }
}

fn pad(cube: f32) -> Figure {
    let mut grid = Grid::new(vec3(-26.0, -12.0, -10.0), vec3(26.0, 12.0, 6.0), cube);
    grid.fill(vec3(-24.0, -1.5, -4.0), vec3(24.0, 0.0, 3.0), |at| {
        let (end, side) = (24.0 - at.x.abs(), 3.5 - (at.z + 0.5).abs());
        match end.min(side).min((end + side - 2.0) * 0.7) {
            ..0.0 => None,
            ..0.75 if (at.x + at.z).rem_euclid(2.0) < 1.0 && at.y > -0.5 => Some(ORANGE),
            1.25..1.5 if at.x.rem_euclid(3.0) < 2.0 => Some(BLUE),
            _ => Some(FRAME),
        }
    });
    for x in [-14.0, 14.0] {
        truss(&mut grid, vec3(x, -12.0, -2.0), vec3(x, -1.5, -2.0), 1.5);
    }
    let dish = vec3(-21.0, 3.0, -1.0);
    grid.turned(dish.with_y(0.0), 3.0, FRAME, |up| 0.9 - 0.6 * up);
    let aim = vec3(0.5, 0.65, 0.55).normalize();
    grid.fill(dish - 4.0, dish + 4.0, |at| {
        let (along, out) = ((at - dish).dot(aim), (at - dish).reject_from(aim).length());
        (out < 2.0 && (along - 0.18 * out * out).abs() < 0.22).then_some(if out > 1.7 { ORANGE } else { HULL })
    });
    grid.rod(dish, dish + aim * 1.9, 0.0, FRAME);
    grid.ball(dish + aim * 1.9, 0.3, BEACON);
    for (offset, paint) in [(vec3(0.0, 0.0, 0.0), ORANGE), (vec3(2.5, 0.0, 0.5), HULL), (vec3(1.25, 2.0, 0.0), CELLS)] {
        let foot = vec3(19.5, 0.0, -2.5) + offset;
        grid.stand(foot, Vec3::splat(2.0), paint);
        grid.stand(foot + Vec3::Y * 0.75, vec3(2.25, 0.5, 2.25), FRAME);
        grid.dot(foot + vec3(0.5, 1.1, 1.1), BLUE);
    }
    let astronaut = [".www.", "wgggw", "wgggw", ".www.", "wwoww", "wwwww", "wwwww", ".w.w.", ".w.w.", ".f.f."];
    let suit = [('w', Paint::matte(0xf0f0f8)), ('g', Paint::lit(0xe8a030)), ('o', BLUE), ('f', FRAME)];
    grid.sprite(vec3(16.75, 0.0, -2.75), vec3(0.25, 0.25, 0.75), &astronaut, &suit);
    grid.coated(|spot| plated(spot, 2.0))
}

/// A square lattice girder along one of the axes.
fn truss(grid: &mut Grid, from: Vec3, to: Vec3, half: f32) {
    let way = (to - from).normalize();
    let (across, bays) = (way.yzx().abs() * half, (from.distance(to) / half / 2.0).round());
    let corners = [
        across + way.cross(across),
        way.cross(across) - across,
        -across - way.cross(across),
        across - way.cross(across),
    ];
    for (&corner, &next) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        grid.rod(from + corner, to + corner, 0.0, HULL);
        for bay in 0..bays as u32 {
            let [start, end] = [bay, bay + 1].map(|bay| from.lerp(to, bay as f32 / bays));
            grid.rod(start + corner, end + next, 0.0, FRAME.shaded(1.5));
        }
    }
}

/// A pressurised can that lies from side to side.
fn module(grid: &mut Grid, middle: Vec3, half_length: f32, radius: f32) {
    let reach = vec3(half_length, radius + 1.0, radius + 1.0);
    grid.fill(middle - reach, middle + reach, |at| {
        let (from_end, offset) = (half_length - (at.x - middle.x).abs(), at - middle);
        let is_band = (2.5..3.5).contains(&from_end);
        let is_port = from_end > 4.5 && (0.5..1.5).contains(&offset.y) && offset.x.rem_euclid(2.5) < 1.0;
        let paint = if is_band {
            ORANGE
        } else if is_port {
            CABIN
        } else {
            HULL
        };
        (offset.yz().length() < (radius - 2.0 + from_end).min(radius + 0.5 * f32::from(is_band))).then_some(paint)
    });
}

/// A wing of solar cells, which leans back to face the sun.
fn solar_wing(grid: &mut Grid, root: Vec3, length: f32) {
    let cube = grid.cube;
    grid.rod(root, root + Vec3::Y * length, 0.0, HULL);
    grid.fill(root + vec3(-4.5, 2.0 * length.signum(), -cube), root + vec3(4.5, length, 0.0), |at| {
        let offset = (at - root).abs();
        let is_rib = offset.x > 4.0 || offset.y % 4.0 < 0.5;
        (offset.x > 0.5)
            .then(|| if is_rib { Paint::gloss(0xc89848) } else { ramp(&[CELLS, Paint::lit(0x1c48b0)], hash(at)) })
    });
}

/// An arm of modules and solar wings high on the left, and a control tower low on the right.
fn dock(cube: f32) -> Figure {
    let mut grid = Grid::new(vec3(-190.0, -45.0, -130.0), vec3(170.0, 70.0, -60.0), cube);
    let node = vec3(-68.0, 38.0, -110.0);
    truss(&mut grid, node.with_x(-190.0), node, 1.5);
    for x in [-13.0, -24.0, -62.0, -73.0, -104.0] {
        solar_wing(&mut grid, node + vec3(x, 1.0, 2.0), 21.0);
        solar_wing(&mut grid, node + vec3(x - 10.0, -1.0, 2.0), -17.0);
    }
    module(&mut grid, node + Vec3::X * 13.0, 11.0, 3.5);
    module(&mut grid, node - Vec3::X * 46.0, 10.0, 4.0);
    grid.ball(node, 5.0, HULL);
    grid.cylinder(node, 5.2, 0.5, BLUE);
    grid.rod(node, node + Vec3::Y * 12.0, 0.0, HULL);
    grid.ball(node + Vec3::Y * 12.0, 0.8, BEACON);

    let tower = vec3(44.0, -29.0, -76.0);
    truss(&mut grid, tower + vec3(0.0, 3.0, 0.0), tower + vec3(126.0, 3.0, 0.0), 1.5);
    grid.turned(tower, 11.0, HULL, |up| 2.5 + 4.0 * smooth(0.5, 1.0, up));
    grid.cylinder(tower + Vec3::Y * 11.0, 5.8, 1.5, CABIN.shaded(0.8));
    for way in around(12) {
        grid.stand(tower + way * 5.6 + Vec3::Y * 11.0, vec3(0.5, 1.5, 0.5), FRAME);
    }
    grid.turned(tower + Vec3::Y * 12.5, 2.0, HULL, |up| 6.6 - 4.0 * up);
    grid.rod(tower + Vec3::Y * 14.0, tower + Vec3::Y * 19.0, 0.0, FRAME);
    grid.ball(tower + Vec3::Y * 19.0, 0.6, BEACON);
    for x in [26.0, 62.0] {
        module(&mut grid, tower + vec3(x, 8.0, 0.0), 14.0, 3.5);
    }
    grid.coated(|spot| plated(spot, 2.0))
}

/// Only the half that faces the eye. Towns glow on the night side.
fn planet(cube: f32) -> Figure {
    const DAWN: Vec3 = vec3(-0.2, 0.95, 0.22);
    let land = |way: Vec3| 0.65 * noise(way * 3.3 + 7.0) + 0.25 * noise(way * 8.0) + 0.1 * noise(way * 21.0) - 0.04;
    let cloud = |way: Vec3| noise(way * vec3(5.0, 13.0, 5.0) + noise(way * 6.0)) + 0.35 * noise(way * 26.0) - 0.5;
    let reach = PLANET_RADIUS + 4.0 * cube;
    let mut grid = Grid::new(vec3(-reach, -0.6 * reach, -0.45 * reach), Vec3::splat(reach), cube);
    let [low, high] = grid.bounds();
    let shell = |at: Vec2, radius: f32| (radius * radius - at.length_squared()).max(0.0).sqrt();
    for side in [-1.0_f32, 1.0] {
        grid.columns(low, high, HULL, |at| {
            let [inner, outer] = [PLANET_RADIUS - 3.0 * cube, PLANET_RADIUS].map(|radius| side * shell(at, radius));
            Some([inner.min(outer), inner.max(outer)])
        });
    }
    let to_eye = (EYE - PLANET).normalize();
    grid.coated(|Spot { at, luck, .. }| {
        let (way, height) = (at.normalize(), land(at.normalize()));
        // Cubes have only three faces to catch the sun with, so the ball's roundness is painted on.
        let (day, limb) = (smooth(0.05, 0.95, way.dot(DAWN)), smooth(0.75, 0.3, way.dot(to_eye)));
        let ground = match height {
            _ if cloud(way) > 0.0 => Paint::luminous(0xd8e8ff),
            0.0..0.25 if day < 0.2 && luck < 0.1 + 0.4 * noise(way * 24.0) => return CABIN.shaded(0.5 + 0.4 * luck),
            0.0.. => {
                ramp(&[0xb8b078, 0x48a060, 0x48a060, 0x2c7a58, 0x2c7a58, 0x788068].map(Paint::luminous), height * 2.2)
            }
            _ => ramp(&[0x28a0d0, 0x1858c0, 0x1858c0, 0x1440a0].map(Paint::luminous), -height * 3.5),
        };
        Paint::luminous(0x060c28)
            .mixed(ground, 0.06 + 0.72 * day)
            .mixed(Paint::luminous(0x70c0ff), limb * (0.2 + 0.7 * day))
    })
}

/// Ice in bands round the planet, with gaps between them.
fn planet_rings(share: f32) -> Arc<[Cube]> {
    let mut dice = Dice::new(9);
    let ice = (0..(360_000.0 * share) as u32).filter_map(|_| {
        let (out, way) = (dice.between(0.0, 1.0), Vec2::from_angle(dice.between(0.0, TAU)));
        let band = 0.5 + 0.6 * noise(Vec3::X * out * 7.0) + 0.3 * noise(Vec3::X * out * 31.0);
        let centre = vec3(way.x, 0.0, way.y) * PLANET_RADIUS * (1.25 + 0.42 * out);
        // Dark and glowing, since the glitter of so many sunlit faces would be restless.
        let colour = ramp(&[0x282050, 0x383860, 0x584458, 0x605448].map(Paint::matte), band).colour;
        let edge = (0.5 + 0.9 * dice.between(0.0, 1.0).powi(8)) / share.sqrt();
        let cube = Cube::new(centre, edge, colour, 0).turned(Quat::from_scaled_axis(dice.within(Vec3::splat(2.0))));
        dice.chance(band * 1.3).then_some(cube.glowing(0.7))
    });
    ice.collect()
}

fn moon(cube: f32) -> Figure {
    const RADIUS: f32 = 60.0;
    let (mut grid, mut dice) = (Grid::centred(Vec3::splat(RADIUS + cube), cube), Dice::new(5));
    grid.ball(Vec3::ZERO, RADIUS, Paint::matte(0x8a88a0));
    for _ in 0..40 {
        let width = dice.between(7.0, 18.0);
        grid.ball(dice.within(Vec3::ONE).normalize() * (RADIUS + 0.6 * width), width, Paint::AIR);
    }
    grid.finish()
}
