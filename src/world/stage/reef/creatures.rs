//! What swims over the reef.

use std::f32::consts::TAU;

use super::*;

pub fn add(set: &mut Set) {
    whale(set);
    let schools = [
        (vec3(-27.0, 29.0, -46.0), [0xffc828, 0x2040a0], 0.22),
        (vec3(20.0, -3.0, -40.0), [0xff7828, 0xffffff], -0.18),
        (vec3(-26.0, -8.0, -60.0), [0x58c8ff, 0xffe040], 0.15),
    ];
    let mut dice = Dice::new(4);
    for (middle, colours, pace) in schools {
        let fish = fish(colours);
        for _ in 0..16 {
            let (offset, lag) = (dice.within(vec3(2.5, 2.6, 2.5)), dice.between(0.0, 1.5));
            let path = move |seconds: f32| {
                let turn = pace * seconds + lag + 0.6;
                middle + offset + vec3(10.0 * turn.cos(), 1.5 * (2.0 * turn).sin(), 6.0 * turn.sin())
            };
            set.animate(&fish, move |seconds| {
                Pose::along(path, seconds).yawed(0.2 * (6.0 * seconds + 9.0 * lag).sin())
            });
        }
    }
    let jellyfish = [
        (vec3(33.0, 21.0, -18.0), 0.7),
        (vec3(46.0, 12.0, -44.0), 0.8),
        (vec3(27.0, -3.0, -60.0), 0.8),
        (vec3(-38.0, 27.0, -30.0), 0.7),
    ];
    let bell = jelly();
    for (home, size) in jellyfish {
        set.animate(&bell, move |seconds| {
            let beat = seconds * 1.3 + home.x;
            let at = home + vec3((beat * 0.13).sin(), 0.5 * beat.sin() + 1.5 * (beat * 0.17).sin(), 0.0);
            Pose::at(at).spun(0.2 * (beat * 0.21).sin()).sized(size * (1.0 + 0.05 * beat.cos()))
        });
    }
}

/// A tornado of small fish, far off beyond the wreck.
pub fn sardines(set: &mut Set, share: f32) {
    let mut dice = Dice::new(10);
    let fish = (0..(70_000.0 * share) as u32).map(|_| {
        let (up, strand) = (dice.between(0.0, 1.0), dice.pick(&[0.0, 1.0, 2.0]));
        let way = Vec2::from_angle(TAU * (strand / 3.0 + 1.6 * up) + dice.between(-0.6, 0.6) * dice.between(0.0, 1.0));
        let radius = (4.0 + 20.0 * up * up) * dice.between(0.75, 1.1);
        let centre = vec3(way.x * radius, 78.0 * up, way.y * radius) + dice.within(Vec3::ONE);
        let silver = Colour::hex(0x184878).mixed(Colour::hex(0xd0f8ff), dice.between(0.0, 1.0).powi(3));
        Cube::new(centre, 0.16 / share.sqrt(), silver, 0).glowing(0.15)
    });
    set.swarm =
        Some((fish.collect(), Box::new(|seconds| Pose::at(vec3(-48.0, -18.0, -112.0)).spun(0.1).yawed(0.3 * seconds))));
}

fn fish([body, stripe]: [u32; 2]) -> Figure {
    let mut grid = Grid::centred(Vec3::splat(1.5), 0.25);
    let paints = [('#', Paint::lit(body).shaded(0.8)), ('s', Paint::matte(stripe)), ('e', Paint::matte(0x101020))];
    grid.sprite(vec3(-1.0, -0.5, 0.0), Vec3::splat(0.25), &["s..#s#..", "s##s#se#", "s##s#s##", "s..#s#.."], &paints);
    grid.finish()
}

pub fn jelly() -> Figure {
    let mut grid = Grid::new(vec3(-3.0, -8.0, -3.0), Vec3::splat(3.0), 0.25);
    grid.egg(Vec3::ZERO, vec3(2.1, 1.9, 2.1), Paint::lit(0xa040d8));
    grid.block(vec3(-3.0, -3.0, -3.0), vec3(3.0, 0.0, 3.0), Paint::AIR);
    grid.cylinder(Vec3::ZERO, 2.3, 0.25, Paint::neon(0xff70d0));
    for (index, way) in around(7).enumerate() {
        let length = 4.0 + (index % 3) as f32 * 1.6;
        grid.sweep(Paint::luminous(0x9a70f0), |along| {
            (way * (1.4 - 0.5 * along) + vec3(0.35 * (along * 8.0 + index as f32).sin(), -length * along, 0.0), 0.0)
        });
    }
    grid.coated(|spot| if spot.at.y > 0.5 && spot.luck < 0.1 { Paint::neon(0xffb0f0) } else { spot.paint })
}

/// A humpback, in two parts so that its tail can beat.
fn whale(set: &mut Set) {
    const BACK: Paint = Paint::soft(0x7898e8);
    const BELLY: Paint = Paint::luminous(0x90b8d0);
    let hide = |Spot { at, paint, luck, .. }: Spot| match () {
        _ if paint != BACK => paint,
        _ if at.y < -1.5 && at.x > 0.0 => BELLY.shaded(if at.y.rem_euclid(1.0) < 0.5 { 1.0 } else { 0.7 }),
        _ if luck < 0.012 => GLOW.shaded(0.7),
        _ => BACK,
    };
    let mut body = Grid::new(vec3(-6.0, -13.0, -16.0), vec3(30.0, 8.0, 16.0), 0.5);
    body.sweep(BACK, |along| (vec3(23.0 * along, -0.8 * along, 0.0), 4.4 + 7.5 * along * (0.9 - along)));
    for side in [-1.0, 1.0] {
        body.sweep(BELLY, |along| {
            (vec3(14.0 - 8.0 * along * along, -3.0 - 7.5 * along, side * (4.5 + 8.0 * along)), 1.7 - 1.2 * along)
        });
        body.ball(vec3(20.0, -0.5, side * 4.3), 0.6, GLOW);
    }
    body.sweep(BACK, |along| (vec3(3.0 - 3.0 * along, 4.5 + 2.5 * along, 0.0), 1.4 - along));
    let mut tail = Grid::new(vec3(-26.0, -6.0, -10.0), vec3(5.0, 8.0, 10.0), 0.5);
    tail.sweep(BACK, |along| (vec3(-18.0 * along, 2.0 * along * along, 0.0), 4.3 - 3.3 * along));
    for side in [-1.0, 1.0] {
        tail.sweep(BACK, |along| {
            (vec3(-18.0 - 6.0 * along * along, 2.0 + 3.0 * along, side * 8.0 * along), 1.7 - 1.2 * along)
        });
    }
    let path = |seconds: f32| {
        let turn = 0.02 * seconds + 2.2;
        vec3(-78.0 * turn.cos(), 44.0 + 1.0 * (5.0 * turn).sin(), -140.0 + 36.0 * turn.sin())
    };
    let swim = move |seconds: f32| Pose::along(path, seconds).spun(0.03 * (0.9 * seconds).cos());
    set.animate(&body.coated(hide), swim);
    set.animate(&tail.coated(hide), move |seconds| swim(seconds).spun(0.2 * (0.9 * seconds).sin()));
}
