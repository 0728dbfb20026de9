//! A reef: a sandy valley between walls of coral, with a wreck on one side and a drowned temple on the other.

mod coral;
mod creatures;
mod miniature;
mod pillars;
mod ruins;
mod shaft;

use super::prelude::*;

const SAND: Paint = Paint::matte(0x98c0b8);
const ROCK: Paint = Paint::matte(0x3a5068);
const GLOW: Paint = Paint::neon(0x30ffd8);

pub const GENERATOR: Generator =
    Generator { accents: [0x30ffd8, 0xff6a9a], build, shaft: shaft::PLAN, isle: miniature::isle };

fn build(grain: Grain) -> Set {
    let mut set = Set::new(look(), shelf(grain.near), &pillars::DESIGN);
    set.add(valley(grain.middle));
    set.add(slopes(grain.far));
    set.add(pinnacles(grain.horizon));
    ruins::wreck(&mut set, grain.middle);
    set.lamp(vec3(17.5, 3.5, 2.5), 9.0, light(0xffb040, 1.8));
    set.lamp(ruins::WRECK + vec3(8.0, 8.0, 20.0), 38.0, light(0xffc080, 2.0));
    set.lamp(ruins::TEMPLE + vec3(0.0, 9.0, 4.0), 30.0, light(0x30ffd8, 3.0));
    creatures::add(&mut set);
    creatures::sardines(&mut set, grain.swarm);
    set.weather = weather();
    set.finale = finale();
    set
}

fn look() -> Look {
    Look {
        lighting: Lighting {
            key: Light { direction: vec3(-0.25, 0.8, 0.5), colour: light(0xe0fff0, 1.3) },
            fill: Light { direction: vec3(0.4, 0.1, 0.9), colour: light(0x4080ff, 0.16) },
            above: light(0x2c9cd0, 0.36),
            below: light(0x104070, 0.3),
        },
        shadow_centre: vec3(0.0, 0.0, -70.0),
        caustics: 0.6,
        haze: Haze {
            start: 60.0,
            density: 0.0062,
            mist_colour: light(0x04285c, 1.0),
            mist_density: 0.003,
            mist_height: -22.0,
            mist_depth: 12.0,
        },
        sky: Sky {
            zenith: light(0x0a6c9c, 1.0),
            horizon: light(0x043878, 1.0),
            nadir: light(0x02102e, 1.0),
            horizon_width: 0.3,
            sun: Sun {
                direction: vec3(-0.3, 0.36, -1.0),
                glow: light(0x48e8e0, 0.4),
                glow_radius: 0.2,
                ..Sun::default()
            },
            rays: light(0x60e8e0, 0.14),
            ..Sky::default()
        },
        exposure: 0.72,
        spill: 1.8,
        bloom: 1.0,
        ..Look::default()
    }
}

fn weather() -> Vec<Emitter> {
    let motes = Emitter {
        centre: vec3(0.0, 8.0, -45.0),
        half_size: vec3(90.0, 30.0, 40.0),
        life: 9.0,
        velocity: vec3(0.5, -0.2, 0.0),
        sway: 1.0,
        size: [0.12; 2],
        colours: [Colour::hex(0xa0fff0).faded(0.6); 2],
        glow: 0.9,
        count: 900,
        ..Emitter::default()
    };
    let vents = [vec3(-26.0, -4.0, -12.0), vec3(19.0, 1.0, 1.0), vec3(-44.0, -6.0, -70.0), vec3(36.0, -16.0, -60.0)];
    let bubbles = (0..).zip(vents).map(|(seed, centre)| Emitter {
        centre,
        half_size: Vec3::splat(0.4),
        life: 10.0,
        velocity: Vec3::Y * 3.6,
        scatter: 0.3,
        sway: 0.6,
        size: [0.15, 0.6],
        count: 20,
        seed,
        sprite: Sprite::BUBBLE,
        ..motes
    });
    bubbles.chain([motes]).collect()
}

/// The reef breathes out: a curtain of bubbles, and the glowing spawn of its coral.
fn finale() -> Vec<Emitter> {
    let bubbles = Emitter {
        centre: vec3(0.0, -10.0, -24.0),
        half_size: vec3(62.0, 5.0, 12.0),
        life: 2.9,
        velocity: Vec3::Y * 17.0,
        acceleration: Vec3::Y * 4.0,
        sway: 1.0,
        size: [0.4, 1.3],
        streak: 0.0,
        colours: [Colour::hex(0xa0fff0); 2],
        glow: 0.9,
        births: Births::burst(1.0),
        count: 450,
        sprite: Sprite::BUBBLE,
        ..bursts::sparks()
    };
    let colours = [Colour::hex(0xffe060), Colour::hex(0xff50a0)];
    let spawn = Emitter { scatter: 9.0, size: [0.18, 0.08], colours, glow: 3.0, count: 1200, seed: 1, ..bubbles };
    vec![bubbles, Emitter { sprite: Sprite::SQUARE, ..spawn }]
}

/// Sand lies on what is level, and the steep rock between is banded and overgrown.
fn overgrown(Spot { at, paint, is_top, luck }: Spot) -> Paint {
    if paint != ROCK {
        return paint;
    }
    let patch = noise(at * 0.16) + 0.25 * luck;
    match is_top {
        true if at.y < -16.0 + 3.0 * patch => SAND.shaded(0.9 + 0.1 * (at.x * 0.5 + at.z * 0.9 + 5.0 * patch).sin()),
        true => ramp(&[0x7a4890, 0x2c7a78, 0x3a9468, 0x2c7a78, 0xb85878].map(Paint::matte), 0.4 + 0.6 * patch),
        false => ROCK.shaded(1.0 + 0.3 * noise(at * vec3(0.05, 0.8, 0.05))),
    }
}

/// A ledge of rock with the floor of an old temple on it.
fn shelf(cube: f32) -> Figure {
    let mut grid = Grid::new(vec3(-29.0, -20.0, -13.0), vec3(29.0, 16.0, 8.0), cube);
    grid.stratum(ROCK, |at| {
        let outwards = ((at - vec2(0.0, -1.5)) / vec2(25.0, 5.5)).powf(2.0).length() + 0.3 * hills(at * 0.25);
        let mound = smooth(17.0, 23.0, at.x.abs()) * (1.2 + hills(at * 0.4));
        (outwards < 1.0)
            .then_some([-3.0 - 20.0 * smooth(0.7, 0.0, outwards), mound - 0.25 - 1.5 * smooth(0.6, 1.0, outwards)])
    });
    grid.fill(vec3(-17.0, -1.0, -2.0), vec3(17.0, 0.0, 2.0), |at| {
        let (slab, is_joint) = (hash(at.with_y(0.0) / 2.0), at.x.rem_euclid(2.0) < 0.25 || at.z.rem_euclid(2.0) < 0.25);
        let is_there = (slab > 0.2 || at.x.abs() < 16.0) && !(is_joint && at.y > -0.25);
        is_there.then(|| ramp(&[0x48707c, 0x588088, 0x689090].map(Paint::gloss), slab))
    });
    let mut dice = Dice::new(3);
    for _ in 0..70 {
        let at = vec3(0.0, 0.0, -2.0) + dice.within(vec3(26.0, 0.0, 4.0));
        if let Some(foot) = grid.ground(at.x, at.z).filter(|foot| foot.y < 2.5 && (at.z < -3.5 || at.x.abs() > 18.0)) {
            coral::any(&mut grid, foot, 1.0 + 1.4 * smooth(12.0, 22.0, at.x.abs()));
        }
    }
    coral::branching(&mut grid, vec3(-23.0, 0.0, -2.0), 5.5, Paint::matte(0xff5a78));
    coral::tubes(&mut grid, vec3(22.0, 0.0, -4.0), 4.5, Paint::matte(0x9a50e8));
    ruins::chest(&mut grid, vec3(18.5, 0.0, -2.0));
    grid.coated(overgrown)
}

/// The height of the sea bed, in terraces that rise to either side.
fn bed(at: Vec2) -> f32 {
    let outwards = outwards(at) + 0.22 * hills(at * 0.03);
    let rise = smooth(0.45, 1.5, outwards) * (34.0 + 14.0 * hills(at * 0.05));
    let terraced = (rise / 5.0).floor() * 5.0 + 5.0 * smooth(0.6, 1.0, (rise / 5.0).fract());
    -20.0 + terraced + 1.2 * hills(at * 0.09)
}

/// Scatters coral over the ground of a grid, in thickets.
fn garden(grid: &mut Grid, tries: u32, size: f32) {
    let ([low, high], mut dice) = (grid.bounds(), Dice::new(tries.into()));
    for _ in 0..tries {
        let at = (low + high) / 2.0 + dice.within((high - low) / 2.0);
        let (foot, size) = (at.with_y(bed(at.xz()) - 0.5), size * dice.between(0.5, 1.3));
        let thicket = noise(at.with_y(0.0) * 0.06) + smooth(-21.0, -15.0, foot.y);
        if thicket > 0.3 && outwards(at.xz()) < WIDEST && ruins::is_vacant(foot) {
            coral::any(grid, foot, size);
        }
    }
}

fn valley(cube: f32) -> Figure {
    let mut grid = Grid::new(vec3(-190.0, -22.0, -110.0), vec3(190.0, 50.0, 16.0), cube);
    grid.stratum(ROCK, |at| (outwards(at) < WIDEST).then(|| [bed(at) - 9.0, bed(at)]));
    ruins::temple(&mut grid);
    grid.lump(ruins::WRECK + vec3(3.0, -7.0, 0.0), vec3(19.0, 9.0, 11.0), ROCK);
    garden(&mut grid, 1350, 5.4);
    let mut dice = Dice::new(8);
    for grove in [vec3(-66.0, 0.0, -48.0), vec3(66.0, 0.0, -50.0), vec3(-110.0, 0.0, -80.0), vec3(105.0, 0.0, -70.0)] {
        for _ in 0..9 {
            let at = grove + dice.within(vec3(7.0, 0.0, 7.0));
            coral::kelp(&mut grid, at.with_y(bed(at.xz())), dice.between(20.0, 42.0));
        }
    }
    grid.coated(overgrown)
}

fn slopes(cube: f32) -> Figure {
    let mut grid = Grid::new(vec3(-360.0, -23.0, -240.0), vec3(360.0, 70.0, -108.0), cube);
    grid.stratum(ROCK, |at| Some([bed(at) - 9.0, bed(at)]));
    for (foot, span, height) in [(vec3(-82.0, -20.0, -190.0), 36.0, 56.0), (vec3(120.0, -15.0, -220.0), 30.0, 62.0)] {
        grid.sweep(ROCK, |along| {
            let turn = Vec2::from_angle(along * std::f32::consts::PI);
            let at = foot + vec3(turn.x * span, turn.y * height, 0.0);
            (at + 3.0 * noise(at * 0.08), 10.0 - 5.0 * turn.y + 2.5 * noise(at * 0.2))
        });
    }
    garden(&mut grid, 700, 8.0);
    grid.coated(overgrown)
}

/// Stacks of rock, no more than shadows in the blue.
fn pinnacles(cube: f32) -> Figure {
    let mut grid = Grid::new(vec3(-480.0, -24.0, -400.0), vec3(480.0, 110.0, -238.0), cube);
    grid.terrain(ROCK, |at| {
        let stack = smooth(0.15, 0.6, hills(at * 0.022)) * smooth(30.0, 150.0, at.x.abs());
        -20.0 + stack * (75.0 + 25.0 * hills(at * 0.07))
    });
    grid.finish()
}
