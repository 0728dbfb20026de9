//! The forge on the journey's map.

use super::*;

const GROUND: Ground = Ground {
    strata: [0x2c2430, 0x403a44, 0x50383a, 0x342c38],
    vein: HEAT[2],
    road: Paint::matte(0x6c6272),
    surface: |at| match cracks(at / 3.4 + 0.3 * noise(at.extend(0.0) * 0.4)) {
        (gap @ ..0.075, _) => ramp(&HEAT, 0.8 - 8.0 * gap),
        (_, plate) => BASALT.shaded(0.75 + 0.45 * hash(plate.extend(0.0))),
    },
};

pub fn isle() -> Isle {
    let mut isle = Isle::new(&GROUND);
    isle.copy(plot(-14.0, -4.0, 0.27), [works::SMITH, vec3(80.0, 70.0, 66.0)], 1.0, works::smith);
    isle.copy(plot(15.5, -5.0, 0.26), [works::FURNACE, vec3(76.0, 76.0, 64.0)], 1.0, works::furnace);
    isle.put(cone(), plot(1.0, -6.5, 1.0));
    for (x, z) in [(-12.5, 2.5), (12.5, 2.5), (-21.0, 0.0), (21.5, 0.5), (6.0, -0.5)] {
        isle.copy(plot(x, z, 1.0), [Vec3::ZERO, Vec3::splat(4.0)], 0.25, |grid| {
            grid.turned(Vec3::ZERO, 1.25, IRON, |up| 0.4 + 0.7 * up * up);
            grid.cone(Vec3::Y * 1.25, 0.8, 1.5, FIRE);
        });
    }
    isle
}

/// A volcano, with lava in its gullies.
fn cone() -> Figure {
    const RADIUS: f32 = 8.0;
    const HEIGHT: f32 = 14.0;
    let gullies = |at: Vec2| noise((at.normalize_or_zero() * 3.0).extend(at.length() * 0.12)).abs();
    let mut grid = Grid::new(vec3(-RADIUS, 0.0, -RADIUS), vec3(RADIUS, HEIGHT + 2.0, RADIUS), 1.0 / 3.0);
    grid.stratum(BASALT, |at| {
        let slope = 1.0 - (at.length() - 1.6).abs() / (RADIUS - 1.6);
        (slope > 0.0).then(|| [0.0, HEIGHT * slope.powf(1.35) + 1.5 * slope * gullies(at)])
    });
    grid.cylinder(Vec3::ZERO, 1.4, HEIGHT - 0.3, LAVA);
    grid.coated(|Spot { at, paint, luck, .. }| match at.y / HEIGHT * 0.3 - gullies(at.xz()) {
        _ if paint == LAVA => HEAT[3],
        heat @ 0.0.. => ramp(&HEAT, 0.3 + 2.4 * heat),
        _ => BASALT.shaded(0.8 + 0.4 * luck),
    })
}
