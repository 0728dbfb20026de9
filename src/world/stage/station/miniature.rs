//! The station on the journey's map.

use super::*;

const GROUND: Ground = Ground {
    strata: [0x484458, 0x6a6278, 0x585068, 0x3c3850],
    vein: BLUE,
    road: FRAME,
    surface: |at| match cracks(at / 6.0) {
        (_, crater) if (0.2..0.28).contains(&crater.distance(at / 6.0)) => Paint::matte(0x9890a8),
        (_, crater) if crater.distance(at / 6.0) < 0.2 => Paint::matte(0x504860),
        _ => Paint::matte(0x78708c).shaded(1.0 + 0.15 * hills(at * 0.3)),
    },
};

pub fn isle() -> Isle {
    let mut isle = Isle::new(&GROUND);
    let lean = Pose::at(vec3(12.5, 9.5, -6.0)).sized(0.15).yawed(-0.35).rolled(-0.45);
    isle.put(ring::wheel(1.5), lean);
    isle.put(ring::spindle(1.5), lean);
    for (x, z, half_length) in [(-16.0, -3.0, 13.0), (-2.5, -3.0, 10.0)] {
        isle.copy(plot(x, z, 0.4), [Vec3::ZERO, vec3(30.0, 36.0, 16.0)], 0.5, |grid| {
            for side in [-1.0, 1.0] {
                truss(grid, Vec3::X * 5.0 * side, vec3(5.0 * side, 3.0, 0.0), 1.0);
                solar_wing(grid, vec3(5.5 * side, 9.0, -2.0), 1.5 * half_length);
            }
            module(grid, Vec3::Y * 6.5, half_length, 4.0);
        });
    }
    isle.put(craft::shuttle(), Pose::at(vec3(-8.5, 14.0, -6.0)).sized(0.7).yawed(-0.3).spun(0.4).rolled(0.5));
    for (x, z) in [(-12.5, 2.5), (12.5, 2.5), (6.0, -0.5), (21.5, 0.5)] {
        isle.copy(plot(x, z, 1.0), [Vec3::ZERO, Vec3::splat(4.0)], 0.25, |grid| {
            grid.turned(Vec3::ZERO, 2.25, HULL, |up| 0.7 - 0.5 * up);
            grid.ball(Vec3::Y * 2.5, 0.45, BEACON);
        });
    }
    isle
}
