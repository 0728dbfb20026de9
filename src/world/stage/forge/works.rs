//! What was built in the crater: the stone smith at his anvil, and the furnace with its machines.

use std::f32::consts::TAU;

use super::*;

pub const STONE: Paint = Paint::matte(0x6c6272);
/// Where the smith stands, waist deep in the lake.
pub const SMITH: Vec3 = vec3(-65.0, LAKE, -96.0);
/// The middle of the anvil's face.
pub const ANVIL: Vec3 = vec3(-35.0, -3.0, -71.0);
pub const FURNACE: Vec3 = vec3(66.0, LAKE, -100.0);
/// The lip from which the furnace pours.
pub const POUR: Vec3 = vec3(36.0, 1.0, -74.0);

pub fn smith(grid: &mut Grid) {
    let at = |x: f32, y: f32, z: f32| SMITH + vec3(x, y, z);
    grid.stand(SMITH, vec3(20.0, 16.0, 13.0), STONE.shaded(0.8));
    grid.egg(at(0.0, 25.0, 0.0), vec3(13.5, 14.0, 9.0), STONE);
    grid.stand(at(0.0, 11.0, 0.0), vec3(22.0, 3.5, 16.0), IRON);
    grid.stand(at(0.0, 10.0, 8.0), vec3(6.0, 5.5, 2.0), BRASS);
    grid.stand(at(0.0, 11.5, 8.5), vec3(3.0, 2.5, 2.0), FIRE);
    for x in [-8.0, -4.0, 0.0, 4.0, 8.0] {
        grid.stand(at(x, 2.0, 7.0), vec3(3.0, 9.0, 1.0), IRON);
        grid.stand(at(x, 2.0, 7.0), vec3(3.0, 1.0, 2.0), BRASS);
    }
    for side in [-1.0, 1.0] {
        for (plate, paint) in [(0.0, BRASS), (1.0, IRON)] {
            grid.egg(at(side * 14.0, 32.5 + plate * 1.2, 0.0), vec3(7.0 - plate * 0.5, 4.5, 7.0 - plate * 0.5), paint);
        }
        grid.sweep(Paint::matte(0xd8c8a8), |along| {
            (at(side * (5.5 + 7.0 * (along * 2.0).sin()), 45.0 + 9.0 * along * along, 2.0), 2.1 - 1.8 * along)
        });
    }
    // One fist is on his hip. The other arm swings the hammer, and is a figure of its own.
    grid.rod(at(-15.0, 31.0, 0.0), at(-21.0, 21.0, 2.0), 4.0, STONE);
    grid.rod(at(-21.0, 21.0, 2.0), at(-14.0, 16.0, 7.0), 3.5, STONE);
    grid.stand(at(-12.0, 12.5, 8.0), Vec3::splat(6.0), IRON);

    grid.stand(at(0.0, 35.0, 2.0), vec3(11.0, 10.0, 11.0), STONE.shaded(1.15));
    grid.turned(at(0.0, 44.0, 2.0), 6.5, IRON, |up| 7.0 * (1.0 - up * up).sqrt());
    grid.stand(at(0.0, 43.0, 2.0), vec3(13.0, 2.0, 13.0), BRASS);
    grid.stand(at(0.0, 39.0, 8.0), vec3(2.0, 10.0, 2.0), BRASS);
    for side in [-1.0, 1.0] {
        grid.stand(at(side * 3.0, 41.0, 7.5), vec3(3.0, 1.5, 1.0), Paint::neon(0xffc850));
        grid.rod(at(side, 38.5, 9.0), at(side * 6.5, 35.5, 9.0), 1.2, Paint::matte(0xb8502c));
    }
    for strand in (-3..=3).map(|strand| strand as f32) {
        let braid = |along: f32| {
            at(strand * (1.7 - 0.6 * along), 37.0 - along * (19.0 - 2.6 * strand.abs()), 8.0 + 2.5 * along.sqrt())
        };
        let paint = if strand % 2.0 == 0.0 { Paint::matte(0xa04424) } else { Paint::molten(0xc04410) };
        grid.sweep(paint, |along| (braid(along), 1.5 - 0.6 * along));
        grid.ball(braid(0.85), 1.3, BRASS);
    }

    grid.cylinder(ANVIL.with_y(LAKE), 8.0, 4.0, BASALT);
    for (y, size) in [(-9.0, vec3(12.0, 2.0, 8.0)), (-7.0, vec3(6.0, 4.0, 4.0)), (-3.5, vec3(15.0, 3.0, 7.0))] {
        grid.stand(ANVIL + Vec3::Y * y, size, IRON);
    }
    grid.sweep(IRON, |along| (ANVIL + vec3(7.0 + 7.0 * along, -2.2 + along, 0.0), 1.8 - 1.5 * along));
    grid.stand(ANVIL - Vec3::Y * 0.5, vec3(10.0, 1.0, 2.0), Paint::neon(0xffb040));
}

pub fn furnace(grid: &mut Grid) {
    let mut floor = FURNACE;
    for (width, height) in [(34.0, 9.0), (27.0, 19.0), (20.0, 13.0)] {
        let half = vec3(width, 0.0, width) / 2.0;
        grid.fill(floor - half, floor + half.with_y(height), |at| {
            let (offset, course) = ((at - floor).abs(), (at.y / 1.5).floor());
            let across = offset.x.min(offset.z);
            let is_slit =
                across % 4.0 < 1.0 && across < width / 2.0 - 2.0 && (height - 6.0..height - 2.5).contains(&offset.y);
            let brick = hash(vec3((at.x + at.z) / 3.0 + course / 2.0, course, 0.0));
            Some(if is_slit { FIRE } else { ramp(&[STONE.shaded(0.7), STONE.shaded(0.85), STONE], brick) })
        });
        floor.y += height;
        grid.stand(floor - Vec3::Y, vec3(width + 2.0, 1.0, width + 2.0), BRASS.shaded(0.8));
        for corner in around(4).map(|way| way + way.cross(Vec3::Y)) {
            grid.stand(floor + corner * width / 2.0 - Vec3::Y * height, vec3(3.0, height + 2.5, 3.0), IRON);
        }
    }
    for (x, height) in [(-5.0, 11.0), (4.5, 17.0)] {
        let foot = floor + Vec3::X * x;
        grid.turned(foot, height, IRON, |up| if (up * height) % 5.0 < 1.0 || up > 0.9 { 3.8 } else { 3.0 });
        grid.cone(foot + Vec3::Y * height, 2.8, 4.0, LAVA);
    }
    let mouth = FURNACE + vec3(0.0, 12.0, 13.5);
    grid.wheel(mouth, [6.5, 8.5], 3.0, |_, _| Some(BRASS));
    grid.wheel(mouth, [0.0, 6.5], 1.0, |_, radius| Some(ramp(&HEAT, 1.15 - radius / 8.0)));
    for x in [-4.0, -2.0, 0.0, 2.0, 4.0] {
        grid.stand(mouth + vec3(x, -6.0, 1.0), vec3(0.5, 12.0, 0.5), IRON);
    }

    // A crucible hangs from a jib, and pours into a mould.
    let (pot, jib) = (POUR + vec3(5.0, -4.0, 0.0), POUR + vec3(5.0, 20.0, 0.0));
    grid.rod(FURNACE + vec3(-8.0, 38.0, 8.0), jib, 1.0, IRON);
    grid.rod(FURNACE + vec3(-11.0, 24.0, 12.0), jib, 0.7, IRON);
    grid.turned(pot - Vec3::Y * 2.0, 6.0, IRON, |up| 2.5 + 2.5 * up.sqrt());
    grid.cylinder(pot + Vec3::Y * 3.0, 5.4, 1.0, BRASS);
    grid.cylinder(pot + Vec3::Y * 3.5, 4.3, 1.0, HEAT[3]);
    for z in [-5.0, 5.0] {
        grid.rod(pot + vec3(0.0, 3.0, z), jib, 0.0, IRON);
    }
    grid.sweep(HEAT[3], |along| (POUR + vec3(0.5 - 2.5 * along.sqrt(), -14.0 * along, 0.0), 0.8));
    grid.cylinder(POUR.with_y(LAKE) - Vec3::X * 2.0, 6.0, 4.0, STONE);
    grid.cylinder(POUR.with_y(LAKE + 3.5) - Vec3::X * 2.0, 4.5, 0.5, HEAT[3]);
}

pub fn machines(set: &mut Set, cube: f32) {
    let gears = [
        (vec3(80.0, 17.0, -84.0), 9.0, 1.0),
        (vec3(66.5, 21.5, -88.0), 5.5, -1.0),
        (vec3(49.0, 18.0, -102.0), 10.0, -1.0),
    ];
    for (hub, radius, way) in gears {
        set.animate(&gear(radius, cube), move |seconds| Pose::at(hub).spun(way * seconds * 2.0 / radius));
    }

    let mut arm = Grid::new(vec3(-8.0, -16.0, -6.0), vec3(30.0, 10.0, 6.0), cube);
    arm.rod(Vec3::ZERO, vec3(3.0, -11.0, 0.0), 4.0, STONE);
    arm.rod(vec3(3.0, -11.0, 0.0), vec3(13.0, -11.0, 0.0), 3.4, STONE);
    arm.stand(vec3(14.0, -14.0, 0.0), Vec3::splat(6.0), IRON);
    let arm = arm.finish();
    let mut hammer = Grid::new(vec3(-4.0, -8.0, -5.0), vec3(24.0, 8.0, 5.0), cube);
    hammer.rod(vec3(-3.0, 0.0, 0.0), vec3(12.0, 0.0, 0.0), 1.0, Paint::matte(0x6a4028));
    hammer.stand(vec3(12.0, -6.0, 0.0), vec3(7.0, 12.0, 7.0), IRON.shaded(1.4));
    for y in [-5.0, 4.0] {
        hammer.stand(vec3(12.0, y, 0.0), vec3(8.0, 1.0, 8.0), BRASS);
    }
    hammer.stand(vec3(12.0, -1.5, 0.0), vec3(3.0, 3.0, 8.0), FIRE);
    // It rises slowly and falls fast, once a beat.
    let swing = |seconds: f32| {
        let beat = (seconds / BEAT).fract();
        let lift = smooth(0.1, 0.8, beat) * (1.0 - smooth(0.88, 1.0, beat).powi(2));
        Pose::at(SMITH + vec3(15.0, 30.5, 3.0)).yawed(-1.0).spun(0.85 * lift)
    };
    set.animate(&arm, swing);
    set.animate(&hammer.finish(), move |seconds| swing(seconds).joint(vec3(14.0, -11.0, 0.0)));

    let mut cart = Grid::centred(Vec3::splat(5.0), 1.0);
    cart.stand(Vec3::ZERO, vec3(6.0, 3.0, 4.0), IRON);
    cart.stand(Vec3::Y * 3.0, vec3(4.0, 1.0, 2.0), HEAT[3]);
    let (cart, end) = (cart.finish(), vec3(190.0, 6.0, -157.0));
    for phase in (0..16).map(|index| (index / 4) as f32 * 0.25 + (index % 4) as f32 * 0.02) {
        set.animate(&cart, move |seconds| Pose::crossing(end, end.with_x(-end.x), phase + seconds / 70.0));
    }
}

fn gear(radius: f32, cube: f32) -> Figure {
    let mut grid = Grid::centred(vec3(radius + 1.0, radius + 1.0, 2.0), cube);
    let teeth = (radius * 1.5).round();
    grid.wheel(Vec3::ZERO, [0.0, radius + 1.0], 2.0, |turn, out| {
        let is_spoke = (turn * 3.0 * TAU).sin().abs() * out < 2.6;
        match out - radius {
            -1.0.. => ((turn * teeth).fract() < 0.5).then_some(BRASS),
            -3.0.. => Some(BRASS),
            _ => is_spoke.then_some(BRASS.shaded(0.7)),
        }
    });
    grid.wheel(Vec3::ZERO, [0.0, 2.2], 4.0, |_, out| Some(if out < 1.1 { FIRE } else { IRON }));
    grid.finish()
}
