//! What moves through the city: flying cars, a train, boats and an advertising blimp.

use super::{landmarks::BRIDGE, *};

pub fn add(set: &mut Set) {
    let mut dice = Dice::new(1);
    for trail in [PINK, CYAN] {
        let car = flying_car(trail);
        for _ in 0..7 {
            let side = if trail == PINK { 1.0 } else { -1.0 };
            let lane = vec3(0.0, dice.between(20.0, 40.0), dice.between(-168.0, -120.0));
            let (phase, pace) = (dice.between(0.0, 1.0), dice.between(0.035, 0.06));
            let reach = Vec3::X * 190.0 * side;
            set.animate(&car, move |seconds| Pose::crossing(lane - reach, lane + reach, phase + pace * seconds));
        }
    }
    let reach = Vec3::X * 170.0;
    set.animate(&train(), move |seconds| Pose::crossing(BRIDGE + reach, BRIDGE - reach, 0.55 + seconds / 16.0));
    let boat = boat();
    for (from, to, phase) in [
        (vec3(120.0, WATER, -54.0), vec3(-120.0, WATER, -44.0), 0.36),
        (vec3(-120.0, WATER, -66.0), vec3(120.0, WATER, -66.0), 0.1),
    ] {
        set.animate(&boat, move |seconds| {
            Pose::crossing(from, to, phase + seconds / 140.0).rolled(0.04 * seconds.sin())
        });
    }
    set.animate(&blimp(), |seconds| {
        Pose::at(vec3(78.0 + 26.0 * (seconds * 0.03).sin(), 62.0 + (seconds * 0.4).sin(), -166.0)).yawed(-0.2)
    });
}

fn flying_car(trail: Paint) -> Figure {
    let mut grid = Grid::centred(vec3(9.0, 2.0, 2.0), 0.5);
    grid.stand(Vec3::ZERO, vec3(4.0, 1.0, 2.0), Paint::gloss(0x7078a8));
    grid.stand(Vec3::Y, vec3(2.0, 0.5, 1.0), WARM);
    grid.stand(vec3(2.25, 0.0, 0.0), vec3(0.5, 0.5, 2.0), Paint::neon(0xfff0d0));
    grid.block(vec3(-8.0, 0.0, 0.0), vec3(-2.0, 0.5, 0.5), trail);
    grid.coated(|spot| spot.paint.shaded(0.3 + 0.7 * smooth(-8.0, -2.0, spot.at.x)))
}

fn train() -> Figure {
    let mut grid = Grid::new(vec3(-24.0, 0.0, -2.0), vec3(24.0, 4.0, 2.0), 0.5);
    for x in (-2..=2).map(|coach| coach as f32 * 9.0) {
        grid.stand(Vec3::X * x, vec3(8.5, 3.0, 3.0), Paint::gloss(0xa8b0d0));
        for window in [-3.0, -1.0, 1.0, 3.0] {
            grid.stand(vec3(x + window, 1.5, 0.0), vec3(1.5, 1.0, 3.0), Paint::neon(0xe8d090));
        }
    }
    grid.finish()
}

fn boat() -> Figure {
    let mut grid = Grid::new(vec3(-6.0, 0.0, -3.0), vec3(6.0, 5.0, 3.0), 0.25);
    grid.egg(Vec3::Y, vec3(5.5, 1.5, 1.9), Paint::gloss(0x4a2c24));
    grid.block(vec3(-6.0, 1.0, -3.0), vec3(6.0, 3.0, 3.0), Paint::AIR);
    grid.stand(Vec3::Y, vec3(5.0, 1.5, 2.0), WARM);
    grid.stand(Vec3::Y * 2.5, vec3(6.5, 0.25, 3.0), Paint::gloss(0x1f4a5a));
    grid.stand(Vec3::Y * 2.75, vec3(5.5, 0.25, 1.5), Paint::gloss(0x1f4a5a));
    for at in [-3.0, -1.0, 1.0, 3.0].into_iter().flat_map(|x| [vec3(x, 1.75, 1.5), vec3(x, 1.75, -1.5)]) {
        grid.stand(at, vec3(0.5, 0.75, 0.5), RED);
    }
    grid.finish()
}

fn blimp() -> Figure {
    let mut grid = Grid::centred(vec3(19.0, 8.0, 8.0), 0.5);
    grid.egg(Vec3::ZERO, vec3(16.0, 5.5, 5.5), Paint::gloss(0x9a9cc8));
    grid.stand(vec3(-14.0, -6.0, 0.0), vec3(4.0, 12.0, 0.5), CONCRETE);
    grid.stand(vec3(1.0, -7.0, 0.0), vec3(7.0, 1.5, 2.0), WARM);
    grid.coated(|spot| {
        let is_screen = spot.at.x.abs() < 9.0 && spot.at.y.abs() < 2.5;
        let wave = (spot.at.y - 1.6 * (spot.at.x * 0.7).sin()).abs();
        if is_screen { ramp(&[CYAN, VIOLET.shaded(0.6), PINK.shaded(0.4)], wave / 2.0) } else { spot.paint }
    })
}
