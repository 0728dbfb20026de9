//! What the city is known by: a pagoda and its gate on the left, a big wheel on the right, and a bridge between.

use std::f32::consts::TAU;

use super::*;

pub const GATE: Vec3 = vec3(-27.0, WATER, -58.0);
pub const PAGODA: Vec3 = vec3(-61.0, QUAY, -88.0);
pub const HUB: Vec3 = vec3(65.0, 17.0, -94.0);
const WHEEL_RADIUS: f32 = 21.0;
const SPOKES: u32 = 16;
/// The middle of the bridge's roadway.
pub const BRIDGE: Vec3 = vec3(0.0, -1.0, -140.0);
const LACQUER: Paint = Paint::gloss(0xc8302c);
const TILES: Paint = Paint::gloss(0x2c7088);

/// Whether a tower may stand here.
pub fn is_vacant(foot: Vec3) -> bool {
    let is_by_wheel = (foot.x - HUB.x).abs() < 28.0 && foot.z > HUB.z - 12.0;
    foot.distance(PAGODA) > 21.0 && !is_by_wheel && (foot.z - BRIDGE.z).abs() > 9.0
}

pub fn pagoda(grid: &mut Grid) {
    grid.stand(PAGODA, vec3(24.0, 2.0, 24.0), CONCRETE);
    grid.stand(PAGODA, vec3(19.0, 4.0, 19.0), CONCRETE.shaded(1.2));
    let mut floor = PAGODA + Vec3::Y * 4.0;
    for half in [6.0, 5.5, 4.5, 4.0, 3.0] {
        grid.fill(floor - vec3(half, 0.0, half), floor + vec3(half, 6.0, half), |at| {
            let offset = (at - floor).abs();
            let is_paper = offset.x.min(offset.z) % 2.0 > 0.5 && offset.x.min(offset.z) < half - 1.0;
            Some(if is_paper && (1.5..4.0).contains(&offset.y) { Paint::neon(0xd88830) } else { LACQUER })
        });
        grid.stand(floor, vec3(2.0 * half + 2.0, 1.0, 2.0 * half + 2.0), LACQUER.shaded(0.7));
        let (eaves, reach) = (floor + Vec3::Y * 4.5, half + 4.0);
        // The roof sags from the walls to the eaves, and turns up again at the corners.
        let roof = |at: Vec2| {
            let offset = (at - floor.xz()).abs() / reach;
            eaves.y + 6.0 * (1.0 - offset.max_element()).powf(1.4) + 1.8 * offset.min_element().powi(4)
        };
        for (reach, paint) in [(reach, Paint::lit(0x20b0b0)), (reach - grid.cube, TILES)] {
            let depth = if paint == TILES { 1.0 } else { grid.cube };
            grid.columns(eaves - reach, eaves + reach, paint, |at| Some([roof(at) - depth, roof(at)]));
        }
        for corner in [vec3(-1.0, 0.0, 1.0), vec3(1.0, 0.0, 1.0), vec3(1.0, 0.0, -1.0), vec3(-1.0, 0.0, -1.0)] {
            grid.stand(eaves + corner * (reach - 0.5) - Vec3::Y, vec3(1.0, 1.5, 1.0), RED);
        }
        floor.y += 7.0;
    }
    grid.turned(floor, 10.0, Paint::lit(0xffc040), |up| if (up * 5.0).fract() < 0.5 { 1.5 - up } else { 0.4 });
    for offset in [vec3(11.0, 2.0, 13.0), vec3(-6.0, 2.0, 14.0), vec3(14.0, 2.0, 1.0)] {
        grid.stand(PAGODA + offset.with_y(0.0), vec3(1.0, 6.0, 1.0), IRON);
        grid.lump(PAGODA + offset + Vec3::Y * 5.0, vec3(4.0, 2.5, 4.0), Paint::matte(0xe870b0));
    }
}

/// It stands in the water before the pagoda.
pub fn gate(grid: &mut Grid) {
    let foot = GATE;
    let lacquer = Paint::luminous(0xd03018);
    for x in [-3.5, 3.5] {
        grid.stand(foot + Vec3::X * x, vec3(1.0, 9.0, 1.0), lacquer);
        grid.stand(foot + Vec3::X * x, vec3(2.0, 1.5, 2.0), IRON);
    }
    grid.stand(foot + Vec3::Y * 6.0, vec3(10.0, 1.0, 0.5), lacquer);
    grid.stand(foot + Vec3::Y * 7.0, vec3(1.0, 1.5, 1.0), AMBER);
    for (lift, paint) in [(8.5, lacquer), (9.5, TILES)] {
        grid.columns(foot - vec3(6.5, 0.0, 1.0), foot + vec3(6.5, 14.0, 1.0), paint, |at| {
            let bottom = foot.y + lift + ((at.x - foot.x) / 6.0).powi(4);
            Some([bottom, bottom + 1.0])
        });
    }
}

pub fn bridge(grid: &mut Grid) {
    grid.stand(BRIDGE - Vec3::Y * 1.5, vec3(460.0, 1.5, 6.0), CONCRETE);
    grid.stand(BRIDGE + vec3(0.0, -1.0, 3.25), vec3(460.0, 0.5, 0.5), CYAN.shaded(0.7));
    for x in [-46.0, 46.0] {
        let top = BRIDGE + vec3(x, 30.0, 3.0);
        for z in [0.0, -6.0] {
            grid.block(top + vec3(-1.0, 2.0, z - 0.5), (top + vec3(1.0, 0.0, z + 0.5)).with_y(WATER), CONCRETE);
        }
        grid.block(top + vec3(-0.25, 2.0, 0.5), top + vec3(0.25, -28.0, 1.0), VIOLET);
        for stay in (-3..=3).filter(|&stay| stay != 0).map(|stay| stay as f32) {
            let anchor = BRIDGE + vec3(x + 9.0 * stay, 0.0, 3.0);
            grid.rod(top - Vec3::Y * (10.0 - 2.0 * stay.abs()), anchor, 0.0, Paint::lit(0x5a48a8));
        }
    }
}

pub fn wheel_stand(grid: &mut Grid) {
    for foot in [vec3(-11.0, 0.0, 4.0), vec3(11.0, 0.0, 4.0), vec3(-11.0, 0.0, -4.0), vec3(11.0, 0.0, -4.0)] {
        grid.rod(HUB + Vec3::Z * foot.z / 2.0, (HUB + foot).with_y(QUAY), 0.7, Paint::gloss(0x8a8cb0));
    }
    grid.stand(HUB.with_y(QUAY), vec3(30.0, 2.0, 10.0), IRON);
    grid.stand(HUB.with_y(QUAY + 1.0), vec3(31.0, 0.5, 11.0), PINK.shaded(0.7));
}

pub fn wheel(grid: &mut Grid, hub: Vec3) {
    for (index, way) in around(SPOKES).enumerate() {
        grid.rod(hub, hub + way.xzy() * WHEEL_RADIUS, 0.0, [CYAN, VIOLET][index % 2].shaded(0.6));
    }
    for (radius, paint) in [(WHEEL_RADIUS, PINK), (WHEEL_RADIUS - 3.0, PINK.shaded(0.6)), (8.0, CYAN)] {
        grid.wheel(hub, [radius - 0.7, radius], 1.0, |_, _| Some(paint));
    }
    grid.ball(hub, 2.0, AMBER);
}

pub fn big_wheel(set: &mut Set, cube: f32) {
    const RADIANS_A_SECOND: f32 = 0.06;
    let mut grid = Grid::centred(vec3(WHEEL_RADIUS + 1.0, WHEEL_RADIUS + 1.0, 2.0), cube);
    wheel(&mut grid, Vec3::ZERO);
    set.animate(&grid.finish(), |seconds| Pose::at(HUB).spun(seconds * RADIANS_A_SECOND));

    let mut car = Grid::centred(Vec3::splat(4.0), cube);
    car.stand(Vec3::NEG_Y * 3.0, vec3(2.0, 3.0, 2.0), LACQUER);
    car.stand(Vec3::NEG_Y * 2.0, vec3(2.0, 1.0, 2.0), AMBER);
    car.stand(Vec3::NEG_Y, vec3(3.0, 0.5, 3.0), TILES);
    let car = car.finish();
    for phase in (0..SPOKES).map(|index| TAU * index as f32 / SPOKES as f32) {
        set.animate(&car, move |seconds| {
            Pose::at(HUB + (Vec2::from_angle(phase + seconds * RADIANS_A_SECOND) * WHEEL_RADIUS).extend(1.5))
        });
    }
}

/// A television tower, far off on the right.
pub fn needle(grid: &mut Grid) {
    let foot = vec3(100.0, WATER, -225.0);
    grid.turned(foot, 96.0, Paint::gloss(0x6a6c98), |up| 0.6 + 6.0 * (1.0 - up).powi(3));
    for (height, radius, paint) in [(62.0, 9.0, CYAN), (74.0, 5.0, PINK)] {
        grid.egg(foot + Vec3::Y * height, vec3(radius, radius * 0.45, radius), IRON);
        grid.cylinder(foot + Vec3::Y * height, radius + 0.5, 1.0, paint);
    }
    grid.ball(foot + Vec3::Y * 96.0, 1.0, RED);
}
