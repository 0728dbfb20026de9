//! The islands on the journey's map.

use super::*;

const GROUND: Ground = Ground {
    strata: [0x4c3c58, 0x6a5064, 0x906858, 0x5c4860],
    vein: Paint::lit(0xffc870),
    road: Paint::matte(0xb8a898),
    surface: |at| match hash(at.extend(0.0) * 3.0) {
        0.985.. => Paint::lit(0xffc0e0),
        _ => ramp(&[0x3c8040, 0x52983c, 0x78a844].map(Paint::matte), 0.5 + 0.7 * hills(at * 0.15)),
    },
};

pub fn isle() -> Isle {
    let mut isle = Isle::new(&GROUND);
    isle.copy(plot(12.5, -5.5, 0.36), [CASTLE, vec3(50.0, 60.0, 36.0)], 0.75, buildings::castle);
    let mill = plot(-13.0, -5.0, 0.46);
    isle.copy(mill, [MILL, vec3(16.0, 24.0, 16.0)], 0.5, buildings::windmill);
    isle.put(buildings::sail_wheel(0.5), mill.joint(vec3(0.0, 17.0, 6.0)).spun(0.5).sized(0.85));
    for (x, z) in [(-5.5, -2.0), (0.5, -3.5), (-19.5, -1.0)] {
        isle.copy(plot(x, z, 0.42), [Vec3::ZERO, Vec3::splat(12.0)], 0.5, |grid| buildings::cottage(grid, Vec3::ZERO));
    }
    for (x, z, height) in [(-5.0, -9.0, 9.0), (1.5, -10.0, 7.0), (21.5, 0.0, 5.0), (-19.0, -8.0, 6.0)] {
        let foot = vec3(x, 0.0, z);
        isle.copy(plot(x, z, 1.0), [foot, Vec3::splat(1.5 * height)], 0.25, |grid| {
            tree(grid, foot, height, Paint { finish: Finish::Luminous, ..BLOSSOM.shaded(0.8) });
            pine(grid, foot + vec3(0.45, 0.0, -0.2) * height, 0.8 * height);
        });
    }
    for (x, z) in [(-12.5, 2.5), (12.5, 2.5), (6.0, -0.5)] {
        isle.copy(plot(x, z, 0.45), [Vec3::ZERO, Vec3::splat(7.0)], 0.25, |grid| buildings::lantern(grid, Vec3::ZERO));
    }
    isle.put(fliers::balloon(Paint::luminous(0xe05858)), Pose::at(vec3(-1.5, 15.0, -8.0)).sized(0.5));
    isle
}
