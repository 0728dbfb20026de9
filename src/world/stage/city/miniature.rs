//! The city on the journey's map.

use super::*;

const GROUND: Ground = Ground {
    strata: [0x2c2c48, 0x3c3858, 0x4a4c66, 0x30304c],
    vein: CYAN,
    road: Paint::wet(0x282a40),
    surface: |at| {
        let is_street = (at + 1.0).rem_euclid(Vec2::splat(7.0)).min_element() < 1.4;
        if is_street { Paint::wet(0x23263a) } else { CONCRETE.shaded(0.9 + 0.25 * hash(at.extend(0.0))) }
    },
};

pub fn isle() -> Isle {
    let mut isle = Isle::new(&GROUND);
    let towers = [
        (-19.5, -3.0, vec3(11.0, 20.0, 10.0)),
        (-17.0, -9.0, vec3(12.0, 34.0, 12.0)),
        (-4.5, -9.5, vec3(13.0, 42.0, 13.0)),
        (-3.5, -2.5, vec3(14.0, 16.0, 10.0)),
        (1.5, -8.5, vec3(14.0, 52.0, 13.0)),
        (3.0, -2.0, vec3(12.0, 25.0, 10.0)),
        (7.0, -10.0, vec3(12.0, 36.0, 12.0)),
        (20.0, -1.5, vec3(10.0, 15.0, 9.0)),
    ];
    for (x, z, size) in towers {
        // A tower's look follows from where its foot is.
        let foot = vec3(x, 0.0, z) * 4.0;
        let room = size * vec3(1.0, 1.3, 1.0) + 10.0;
        isle.copy(plot(x, z, 0.34), [foot, room], 0.75, |grid| towers::tower(grid, foot, size, 1.0));
    }
    isle.copy(plot(-11.0, -4.0, 0.3), [landmarks::PAGODA, vec3(38.0, 52.0, 38.0)], 0.75, landmarks::pagoda);
    let foot = landmarks::HUB.with_y(QUAY);
    isle.copy(plot(13.5, -5.0, 0.29), [foot, vec3(46.0, 52.0, 14.0)], 0.75, |grid| {
        landmarks::wheel_stand(grid);
        landmarks::wheel(grid, landmarks::HUB);
    });
    isle.copy(plot(-6.0, 3.0, 0.3), [landmarks::GATE, vec3(16.0, 14.0, 4.0)], 0.5, landmarks::gate);
    isle
}
