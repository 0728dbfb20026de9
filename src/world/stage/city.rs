//! A neon city in the rain, seen from a pier in its harbour.

mod gate;
mod landmarks;
mod miniature;
mod shaft;
mod towers;
mod traffic;

use super::prelude::*;

const WATER: f32 = -12.0;
const QUAY: f32 = -10.5;
const SHORE: f32 = -72.0;

const PINK: Paint = Paint::neon(0xff2f92);
const CYAN: Paint = Paint::neon(0x18d8ff);
const AMBER: Paint = Paint::neon(0xffa030);
const VIOLET: Paint = Paint::neon(0x9448ff);
const RED: Paint = Paint::neon(0xff3820);
const NEONS: [Paint; 6] = [PINK, CYAN, PINK, CYAN, AMBER, VIOLET];
const WARM: Paint = Paint::lit(0xffbe6a);
const IRON: Paint = Paint::gloss(0x232538);
const CONCRETE: Paint = Paint::matte(0x4a4c66);

pub const GENERATOR: Generator =
    Generator { accents: [0x30b8ff, 0xff2f92], build, shaft: shaft::PLAN, isle: miniature::isle };

fn build(grain: Grain) -> Set {
    let mut set = Set::new(look(), pier(grain.near), &gate::DESIGN);
    set.add(waterfront(grain.middle));
    set.add(downtown(grain.far));
    set.add(skyline(grain.horizon));
    landmarks::big_wheel(&mut set, grain.middle);
    traffic::add(&mut set);
    set.lamp(vec3(-20.0, 3.0, -2.0), 12.0, light(0x80d0ff, 2.5));
    set.lamp(vec3(16.0, 4.0, 4.5), 13.0, light(0xff9050, 2.5));
    set.lamp(vec3(-25.0, -8.0, -50.0), 20.0, light(0xff9040, 2.0));
    set.lamp(landmarks::HUB + Vec3::Z * 14.0, 50.0, light(0xff50a0, 1.2));
    set.weather = weather();
    set.finale = bursts::fireworks([0xffc030, 0xff2f92, 0x18d8ff, 0xffc030]).into();
    set
}

fn look() -> Look {
    let moon = vec3(-0.45, 0.23, -1.0);
    Look {
        lighting: Lighting {
            key: Light { direction: vec3(-0.5, 0.7, 0.45), colour: light(0x80a8ff, 1.0) },
            fill: Light { direction: vec3(0.8, 0.1, 0.4), colour: light(0xff4fa8, 0.12) },
            above: light(0x5560c8, 0.3),
            below: light(0xb03c90, 0.2),
        },
        shadow_centre: vec3(0.0, 0.0, -70.0),
        haze: Haze {
            start: 130.0,
            density: 0.0024,
            mist_colour: light(0xc02c88, 0.25),
            mist_density: 0.0022,
            mist_height: WATER,
            mist_depth: 16.0,
        },
        sky: Sky {
            zenith: light(0x060c30, 1.0),
            horizon: light(0x7428a0, 1.0),
            nadir: light(0x0a0820, 1.0),
            horizon_width: 0.11,
            sun: Sun {
                direction: moon,
                radius: 0.024,
                colour: light(0xd8e4ff, 1.2),
                glow: light(0x2878e8, 0.4),
                glow_radius: 0.2,
            },
            clouds: Clouds {
                cover: 0.5,
                lit: light(0x7a3aa0, 0.6),
                shaded: light(0x141238, 1.0),
                drift: 0.02,
                nebula: 0.0,
            },
            ..Sky::default()
        },
        water: Water { height: WATER, mirror: 1.0, ripple: 0.35, sea: 0.75, sea_colour: light(0x060a1e, 1.0) },
        exposure: 0.72,
        spill: 2.0,
        bloom: 0.9,
        ..Look::default()
    }
}

fn weather() -> Vec<Emitter> {
    let rain = Emitter {
        centre: vec3(10.0, 52.0, -35.0),
        half_size: vec3(100.0, 12.0, 40.0),
        life: 1.5,
        velocity: vec3(-11.0, -58.0, 0.0),
        size: [0.06; 2],
        streak: 0.05,
        colours: [Colour::hex(0x8fb0ff).faded(0.4); 2],
        glow: 0.7,
        count: 5000,
        ..Emitter::default()
    };
    let splashes = Emitter {
        centre: vec3(0.0, 0.1, -0.75),
        half_size: vec3(21.0, 0.0, 3.0),
        life: 0.3,
        velocity: Vec3::Y * 3.0,
        scatter: 1.5,
        acceleration: Vec3::NEG_Y * 20.0,
        size: [0.07, 0.04],
        streak: 0.0,
        count: 260,
        ..rain
    };
    let steam = Emitter {
        centre: vec3(20.0, 5.5, 1.0),
        life: 3.5,
        velocity: vec3(-0.4, 1.3, 0.0),
        sway: 0.4,
        size: [0.5, 2.0],
        colours: [Colour::hex(0xffc8a0).faded(0.12), Colour::hex(0x8070c0).faded(0.0)],
        count: 24,
        sprite: Sprite::PUFF,
        ..Emitter::default()
    };
    vec![steam, rain, splashes]
}

/// Wet planks on piles, with a lamp and a drinks machine at one end and a noodle stall at the other.
fn pier(cube: f32) -> Figure {
    let mut grid = Grid::new(vec3(-26.0, WATER, -10.0), vec3(26.0, 14.0, 5.0), cube);
    grid.fill(vec3(-23.5, -0.75, -4.0), vec3(23.5, 0.0, 2.5), |at| {
        let plank = hash(vec3(at.x / 4.0 + 9.0 * hash(Vec3::Z * at.z * 2.0), 0.0, at.z * 2.0));
        Some(ramp(&[0x443c5c, 0x504668, 0x5c5078].map(Paint::wet), plank))
    });
    for x in (-6..=6).map(|post| post as f32 * 3.9) {
        for z in [-3.5, 2.0] {
            grid.stand(vec3(x, WATER, z), vec3(1.0, -WATER - 0.5, 1.0), IRON);
        }
        grid.stand(vec3(x, 0.0, -3.75), vec3(0.5, 1.0, 0.5), IRON);
        grid.stand(vec3(x, 1.0, -3.75), vec3(0.5, 0.25, 0.5), CYAN);
        grid.cable(vec3(x, 0.9, -3.75), vec3((x + 3.9).min(23.4), 0.9, -3.75), 0.5, IRON);
    }
    grid.block(vec3(-23.5, -0.5, 2.5), vec3(23.5, -0.25, 2.75), PINK.shaded(0.5));

    let machine = vec3(-21.5, 0.0, -2.0);
    grid.stand(machine, vec3(2.5, 4.5, 2.0), Paint::gloss(0x9c2450));
    let front = [
        "wwwwwwww", "wpwcwawc", "wpwcwawc", "wwwwwwww", "wawpwcwp", "wawpwcwp", "wwwwwwww", "", "......a.", "",
        "kkkkk...",
    ];
    let cans = [('w', Paint::lit(0xa8d8f0)), ('p', PINK), ('c', CYAN), ('a', AMBER), ('k', IRON)];
    grid.sprite(machine + vec3(-1.0, 1.0, 1.0), Vec3::splat(0.25), &front, &cans);
    let cat = ["k.k....", "kkk....", "aka...k", "kkkk..k", ".kkkk.k", ".kkkkk."];
    grid.sprite(
        machine + vec3(-0.75, 4.5, 0.0),
        vec3(0.25, 0.25, 0.5),
        &cat,
        &[('k', Paint::matte(0x8a8498)), ('a', AMBER)],
    );
    grid.stand(vec3(-19.0, 0.0, -2.5), vec3(1.5, 1.5, 1.5), Paint::matte(0x5c4838));

    let stall = vec3(20.25, 0.0, -2.25);
    grid.stand(stall, vec3(5.5, 1.75, 3.0), Paint::matte(0x6a4028));
    grid.stand(stall + vec3(0.0, 1.75, 0.25), vec3(6.0, 0.25, 3.5), Paint::gloss(0xa8743c));
    grid.stand(stall + vec3(0.0, 2.0, -1.25), vec3(5.0, 2.5, 0.25), WARM.shaded(0.75));
    for step in 0..5 {
        let size = vec3(7.5 - step as f32 * 0.5, 0.25, 5.0 - step as f32);
        grid.stand(stall + Vec3::Y * (4.75 + 0.25 * step as f32), size, Paint::gloss(0x28405c));
    }
    for x in [-2.6, 2.6] {
        grid.stand(stall + vec3(x, 2.0, 1.4), vec3(0.25, 2.75, 0.25), IRON);
        grid.egg(stall + vec3(x * 1.2, 3.9, 2.2), vec3(0.5, 0.7, 0.5), RED);
    }
    for x in [-1.75, 0.0, 1.75] {
        grid.stand(stall + vec3(x, 3.75, 1.75), vec3(1.5, 1.0, 0.25), Paint::soft(0xc83040));
        grid.stand(stall + vec3(x, 2.0, 1.0), vec3(0.75, 0.5, 0.75), Paint::gloss(0xe8e0d0));
        grid.stand(stall + vec3(x, 0.0, 2.75), vec3(0.25, 1.0, 0.25), IRON);
        grid.stand(stall + vec3(x, 1.0, 2.75), vec3(0.75, 0.25, 0.75), Paint::soft(0xc83040));
    }
    grid.finish()
}

/// Whether there is a quay here. The harbour is open in front, and narrows to a river behind the well.
fn is_land(at: Vec2) -> bool {
    at.x.abs() > 36.0 && at.y < SHORE
}

/// The nearest streets: low behind the landmarks, so that those stand against the sky, and tall further out.
fn waterfront(cube: f32) -> Figure {
    let mut grid = Grid::new(vec3(-230.0, WATER - 1.0, -160.0), vec3(230.0, 70.0, -44.0), cube);
    grid.terrain(CONCRETE.shaded(0.7), |at| if is_land(at) && outwards(at) < WIDEST + 0.2 { QUAY } else { -99.0 });
    for side in [-1.0, 1.0] {
        let lamps = (0..14).map(|lamp| 9.0 * lamp as f32).flat_map(|out| [vec2(out, 0.0), vec2(0.0, out)]);
        for foot in lamps.map(|lamp| vec3(side * (37.0 + lamp.x), QUAY, SHORE - 1.0 - lamp.y)) {
            grid.stand(foot, vec3(0.5, 3.0, 0.5), IRON);
            grid.stand(foot + Vec3::Y * 3.0, Vec3::ONE, AMBER);
        }
        for (row, column) in (0..5).flat_map(|row| (0..11).map(move |column| (row as f32, column as f32))) {
            let foot = vec3(side * (47.0 + 17.0 * column), QUAY, SHORE - 11.0 - 17.0 * row);
            let (mut dice, outwards) = (Dice::at(foot), outwards(foot.xz()));
            let tallest = 11.0 + 2.0 * row + 52.0 * smooth(0.9, 1.15, outwards);
            if outwards < WIDEST && landmarks::is_vacant(foot) {
                let size = vec3(dice.between(10.0, 14.0), tallest * dice.between(0.6, 1.0), dice.between(10.0, 14.0));
                towers::tower(&mut grid, foot, size, 0.55);
            }
        }
    }
    landmarks::pagoda(&mut grid);
    landmarks::gate(&mut grid);
    landmarks::bridge(&mut grid);
    landmarks::wheel_stand(&mut grid);
    grid.finish()
}

fn downtown(cube: f32) -> Figure {
    let mut grid = Grid::new(vec3(-480.0, WATER - 1.0, -350.0), vec3(480.0, 150.0, -200.0), cube);
    for (row, column) in (0..4).flat_map(|row| (-14..=14).map(move |column| (row as f32, column as f32))) {
        let mut dice = Dice::at(vec3(column, row, 1.0));
        let foot = vec3(32.0 * column, WATER, -220.0 - 36.0 * row) + dice.within(vec3(8.0, 0.0, 4.0));
        // The towers stand back from the pagoda and the wheel.
        let gap = smooth(0.3, 0.12, (outwards(foot.xz()) - 0.78).abs());
        let tallest = (62.0 + 13.0 * row) * (1.0 - 0.5 * gap);
        let size = vec3(dice.between(14.0, 22.0), tallest * dice.between(0.45, 1.0), dice.between(14.0, 22.0));
        if outwards(foot.xz()) < WIDEST {
            towers::tower(&mut grid, foot, size, if row == 0.0 { 0.3 } else { 0.05 });
        }
    }
    // Giants, whose heads are out of the picture.
    for (x, z, width) in [(-72.0, -215.0, 24.0), (-122.0, -300.0, 22.0), (66.0, -240.0, 26.0), (128.0, -320.0, 24.0)] {
        towers::tower(&mut grid, vec3(x, WATER, z), vec3(width, 30.0 - 0.33 * z, 20.0), 1.0);
    }
    landmarks::needle(&mut grid);
    grid.finish()
}

fn skyline(cube: f32) -> Figure {
    let mut grid = Grid::new(vec3(-800.0, WATER - 2.0, -640.0), vec3(800.0, 160.0, -420.0), cube);
    for (row, column) in (0..3).flat_map(|row| (-15..=15).map(move |column| (row as f32, column as f32))) {
        let mut dice = Dice::at(vec3(column, row, 2.0));
        let foot = vec3(50.0 * column, WATER, -455.0 - 70.0 * row) + dice.within(vec3(16.0, 0.0, 10.0));
        let tallest = 95.0 + 20.0 * row;
        let size = vec3(dice.between(24.0, 40.0), tallest * dice.between(0.45, 1.0), 26.0);
        towers::tower(&mut grid, foot, size, 0.0);
    }
    grid.finish()
}
