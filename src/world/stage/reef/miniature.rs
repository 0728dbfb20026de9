//! The reef on the journey's map.

use super::*;

const GROUND: Ground = Ground {
    strata: [0x244058, 0x3a5068, 0x40707c, 0x2c4860],
    vein: GLOW,
    road: Paint::matte(0xd8d0a8),
    surface: |at| match hills(at * 0.11) {
        ..-0.3 => Paint::lit(0x1078a8),
        ..-0.15 => Paint::lit(0x28b0b8),
        height => SAND.shaded(0.7 + 0.1 * (height * 14.0).sin()),
    },
};

pub fn isle() -> Isle {
    let mut isle = Isle::new(&GROUND);
    let foot = ruins::TEMPLE - Vec3::Y * 4.0;
    isle.copy(plot(12.5, -5.5, 0.36), [foot, vec3(40.0, 44.0, 40.0)], 0.75, ruins::temple);
    isle.put(ruins::ship(0.75), plot(-11.0, -5.0, 0.34).yawed(-0.25).spun(0.1));
    isle.copy(plot(-5.5, 2.5, 0.7), [Vec3::ZERO, Vec3::splat(5.0)], 0.25, |grid| ruins::chest(grid, Vec3::ZERO));
    let gardens = [(-20.5, -1.5, 6.0), (-18.0, -9.0, 7.0), (-2.0, -8.5, 9.0), (1.5, -2.5, 6.0), (20.5, -0.5, 5.0)];
    for (x, z, size) in gardens.into_iter().chain([(-12.5, 2.0, 3.0), (12.5, 2.5, 3.0)]) {
        let foot = vec3(x, 0.0, z);
        isle.copy(plot(x, z, 1.0), [foot, Vec3::splat(2.2 * size)], 0.25, |grid| {
            coral::branching(grid, foot, size, Paint::luminous(Dice::at(foot).pick(&coral::COLOURS)));
            around(4).for_each(|way| coral::any(grid, foot + way * size * 0.35, size * 0.45));
        });
    }
    for at in [vec3(-19.0, 11.0, -4.0), vec3(3.5, 13.0, -6.0), vec3(21.0, 9.0, -4.0)] {
        isle.put(creatures::jelly(), Pose::at(at).sized(0.6));
    }
    isle
}
