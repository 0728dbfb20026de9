//! What flies round the station: shuttles, a freighter and drifting rocks.

use super::*;

pub fn add(set: &mut Set, grain: Grain) {
    let shuttle = shuttle();
    let routes = [
        (vec3(-70.0, -10.0, -10.0), vec3(60.0, 16.0, -230.0), 0.2),
        (vec3(90.0, 40.0, -190.0), vec3(-120.0, 26.0, -40.0), 0.2),
        (vec3(30.0, -12.0, -5.0), vec3(80.0, 24.0, -200.0), 0.22),
    ];
    for (from, to, phase) in routes {
        set.animate(&shuttle, move |seconds| {
            Pose::crossing(from, to, phase + seconds / 38.0).rolled(0.25 + 0.2 * (0.4 * seconds + from.x).sin())
        });
    }
    set.animate(&freighter(grain.far), |seconds| {
        Pose::crossing(vec3(-420.0, 98.0, -330.0), vec3(420.0, 116.0, -400.0), 0.6 + seconds / 400.0).rolled(0.25)
    });
    let mut dice = Dice::new(6);
    for radius in [3.0, 5.0] {
        let rock = asteroid(radius, grain.middle);
        for _ in 0..9 {
            let side = dice.pick(&[-1.0, 1.0]);
            let home = vec3(side * 110.0, -20.0 + side * -16.0, -150.0) + dice.within(vec3(70.0, 14.0, 30.0));
            let (spin, size) = (dice.within(Vec3::splat(0.12)), dice.between(0.4, 1.0));
            set.animate(&rock, move |seconds| {
                Pose::at(home).turned(Quat::from_scaled_axis(spin * (seconds + 20.0))).sized(size)
            });
        }
    }
}

pub fn shuttle() -> Figure {
    let mut grid = Grid::centred(vec3(9.0, 3.0, 4.0), 0.25);
    grid.stratum(HULL, |at| (at.x > -3.0 && at.y.abs() < (1.5 - at.x) * 0.8).then_some([-0.5, -0.25]));
    grid.sweep(HULL, |along| (Vec3::X * (6.5 * along - 2.5), 0.95 - 0.6 * along.powi(3)));
    grid.stand(vec3(2.0, 0.5, 0.0), vec3(1.5, 0.5, 1.0), CABIN);
    grid.stand(vec3(-2.25, 0.75, 0.0), vec3(1.5, 1.5, 0.25), ORANGE);
    for z in [-1.25, 1.25] {
        grid.rod(vec3(-3.0, 0.0, z), vec3(-1.0, 0.0, z), 0.5, FRAME);
        grid.sweep(BLUE, |along| (vec3(-3.5 - 4.5 * along, 0.0, z), 0.45 * (1.0 - along)));
    }
    grid.coated(|spot| if spot.at.z.abs() > 2.75 { ORANGE } else { spot.paint })
}

fn freighter(cube: f32) -> Figure {
    let mut grid = Grid::centred(vec3(56.0, 12.0, 8.0), cube);
    grid.stand(Vec3::NEG_Y, vec3(66.0, 2.0, 3.0), FRAME);
    let mut dice = Dice::new(7);
    for at in (-3..4).flat_map(|bay| [-5.0, 1.0].map(|y| vec3(bay as f32 * 7.0, y, 0.0))) {
        grid.stand(at, vec3(6.0, 4.0, 8.0), dice.pick(&[ORANGE, HULL, CELLS, Paint::matte(0xc03848)]));
    }
    grid.egg(Vec3::X * 33.0, vec3(9.0, 4.5, 4.5), HULL);
    grid.stand(vec3(35.0, 1.0, 0.0), vec3(7.0, 1.0, 9.0), CABIN);
    grid.stand(vec3(-31.0, -6.0, 0.0), vec3(9.0, 12.0, 8.0), HULL);
    for y in [-3.0, 3.0] {
        grid.sweep(BLUE, |along| (vec3(-37.0 - 17.0 * along, y, 0.0), 2.2 * (1.0 - along)));
    }
    grid.finish()
}

fn asteroid(radius: f32, cube: f32) -> Figure {
    let mut grid = Grid::centred(Vec3::splat(radius * 1.7), cube);
    grid.lump(Vec3::ZERO, vec3(1.25, 0.85, 1.0) * radius, Paint::matte(0x6a6278));
    let mut dice = Dice::at(Vec3::splat(radius));
    for _ in 0..7 {
        grid.ball(dice.within(Vec3::ONE).normalize() * radius * 1.15, radius * 0.35, Paint::AIR);
    }
    grid.coated(|spot| if noise(spot.at * 0.6).abs() < 0.04 { Paint::neon(0xb060ff) } else { spot.paint })
}
