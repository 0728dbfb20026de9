//! What flies between the islands: an airship, balloons, birds and loose rocks.

use super::*;

pub fn add(set: &mut Set) {
    set.animate(&airship(), |seconds| {
        let path = |seconds: f32| {
            let turn = 0.018 * seconds + 0.75;
            vec3(-84.0 * turn.cos(), 55.0 + 0.15 * (0.5 * seconds).sin(), -170.0 + 30.0 * turn.sin())
        };
        Pose::along(path, seconds)
    });
    let balloons = [
        (vec3(33.0, 40.0, -82.0), 0xf05048),
        (vec3(-58.0, -14.0, -130.0), 0x40a8e0),
        (vec3(52.0, -12.0, -170.0), 0xffb030),
    ];
    for (home, colour) in balloons {
        set.animate(&balloon(Paint::soft(colour)), move |seconds| {
            Pose::at(home + vec3(2.0 * (0.07 * seconds).sin(), 1.6 * (0.2 * seconds + home.x).sin(), 0.0))
                .yawed(0.05 * seconds)
        });
    }

    let mut wing = Grid::centred(Vec3::splat(2.0), 0.25);
    wing.block(vec3(-0.25, 0.0, 0.0), vec3(0.5, 0.25, 0.75), Paint::soft(0xffffff));
    wing.block(vec3(-0.25, 0.0, 0.75), vec3(0.0, 0.25, 1.5), Paint::soft(0xffffff));
    let wing = wing.finish();
    for (rank, side) in (-4..=4).flat_map(|rank| [(rank as f32, 0.0), (rank as f32, 1.0)]) {
        let place = vec3(-2.2 * rank.abs(), 0.7 * rank, 2.0 * rank);
        set.animate(&wing, move |seconds| {
            let bird =
                Pose::crossing(vec3(-110.0, 33.0, -60.0), vec3(110.0, 36.0, -46.0), 0.28 + seconds / 45.0).joint(place);
            let lift = 0.3 + 0.6 * (6.0 * seconds + rank).sin();
            bird.rolled(if side == 0.0 { -lift } else { std::f32::consts::PI + lift })
        });
    }

    let mut rock = Grid::centred(Vec3::splat(5.0), 0.5);
    island(&mut rock, Vec3::ZERO, vec3(2.6, 3.0, 2.4), 0.0);
    let rock = rock.coated(meadow);
    for home in [vec3(-24.0, 3.0, -50.0), vec3(-40.0, -14.0, -44.0), vec3(27.0, -6.0, -44.0), vec3(48.0, -8.0, -56.0)] {
        set.animate(&rock, move |seconds| {
            Pose::at(home + Vec3::Y * 0.8 * (0.5 * seconds + home.x).sin()).yawed(home.x)
        });
    }
}

fn airship() -> Figure {
    const CANVAS: Paint = Paint::soft(0xf4e4c8);
    const STRIPE: Paint = Paint::soft(0xd84840);
    let mut grid = Grid::centred(vec3(17.0, 13.0, 7.0), 0.5);
    grid.egg(Vec3::NEG_Y * 8.5, vec3(8.0, 3.0, 2.5), Paint::matte(0x8a5434));
    grid.block(vec3(-9.0, -8.5, -3.0), vec3(9.0, -5.0, 3.0), Paint::AIR);
    grid.stand(vec3(-4.0, -8.5, 0.0), vec3(4.0, 1.5, 3.0), LANTERN);
    for x in [-6.0, 0.0, 6.0] {
        grid.rod(vec3(x, -8.5, 1.5), vec3(x * 1.3, -3.0, 2.5), 0.0, Paint::matte(0x553430));
    }
    grid.stand(vec3(-13.0, -5.0, 0.0), vec3(4.0, 10.0, 0.5), STRIPE);
    grid.stand(vec3(-13.0, 0.0, 0.0), vec3(4.0, 0.5, 10.0), STRIPE);
    grid.egg(Vec3::ZERO, vec3(14.0, 5.0, 5.0), CANVAS);
    grid.coated(|spot| if spot.paint == CANVAS && spot.at.x.rem_euclid(5.0) < 1.5 { STRIPE } else { spot.paint })
}

pub fn balloon(cloth: Paint) -> Figure {
    let mut grid = Grid::centred(vec3(5.0, 9.0, 5.0), 0.5);
    grid.ball(Vec3::ZERO, 4.0, cloth);
    grid.turned(Vec3::NEG_Y * 5.5, 4.0, cloth, |up| 1.0 + 2.7 * up);
    grid.stand(Vec3::NEG_Y * 6.5, Vec3::ONE, LANTERN);
    grid.stand(Vec3::NEG_Y * 8.0, vec3(2.0, 1.5, 2.0), Paint::matte(0x8a5434));
    grid.coated(|spot| {
        let is_pale = spot.paint == cloth && (spot.at.xz().to_angle() * 6.0).sin() > 0.0;
        if is_pale { Paint::soft(0xfff0d8) } else { spot.paint }
    })
}
