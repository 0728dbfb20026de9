//! Islands afloat over a sea of cloud at dawn, with a windmill on one and a castle on another.

mod arch;
mod buildings;
mod fliers;
mod land;
mod miniature;
mod shaft;

use land::{BLOSSOM, LEAF, island, meadow, pine, tree, waterfall};

use super::prelude::*;

const CLOUD_SEA: f32 = -52.0;
const MILL: Vec3 = vec3(-54.0, 4.0, -78.0);
const CASTLE: Vec3 = vec3(74.0, 4.0, -122.0);
const LANTERN: Paint = Paint::neon(0xffb858);
const CLOUD: Paint = Paint::luminous(0xc088b0);

pub const GENERATOR: Generator =
    Generator { accents: [0xffc870, 0xff8ab8], build, shaft: shaft::PLAN, isle: miniature::isle };

fn build(grain: Grain) -> Set {
    let mut set = Set::new(look(), garden(grain.near), &arch::DESIGN);
    set.add(mill_island(grain.middle));
    set.add(castle_island(grain.middle));
    set.add(archipelago(grain.far));
    set.add(cloud_sea(grain.far * 1.5, [40.0, -300.0]));
    set.add(cloud_sea(grain.horizon * 2.0, [-296.0, -900.0]));
    buildings::sails(&mut set, grain.middle);
    fliers::add(&mut set);
    set.lamp(vec3(-19.0, 3.5, -1.5), 10.0, light(0xffb058, 2.5));
    set.weather = weather();
    set.finale = finale();
    set
}

fn look() -> Look {
    Look {
        lighting: Lighting {
            key: Light { direction: vec3(-0.8, 0.38, 0.3), colour: light(0xffb070, 2.0) },
            fill: Light { direction: vec3(0.3, 0.2, 0.9), colour: light(0x9a80e0, 0.22) },
            above: light(0x5878e8, 0.36),
            below: light(0xd87898, 0.3),
        },
        shadow_centre: vec3(0.0, -10.0, -90.0),
        shadow_radius: 190.0,
        haze: Haze {
            start: 90.0,
            density: 0.0017,
            mist_colour: light(0xc87098, 0.6),
            mist_density: 0.002,
            mist_height: CLOUD_SEA,
            mist_depth: 12.0,
        },
        sky: Sky {
            zenith: light(0x143084, 1.0),
            horizon: light(0xe8788a, 0.8),
            nadir: light(0x584898, 1.0),
            horizon_width: 0.085,
            sun: Sun {
                direction: vec3(-0.3, -0.035, -1.0),
                radius: 0.035,
                colour: light(0xffe0a0, 3.0),
                glow: light(0xffa040, 0.7),
                glow_radius: 0.12,
            },
            stars: 0.08,
            clouds: Clouds {
                cover: 0.35,
                lit: light(0xffa080, 0.8),
                shaded: light(0x5a4890, 1.0),
                drift: 0.01,
                nebula: 0.0,
            },
            rays: light(0xffb070, 0.07),
            ..Sky::default()
        },
        exposure: 0.68,
        spill: 0.7,
        bloom: 0.85,
        ..Look::default()
    }
}

fn weather() -> Vec<Emitter> {
    let petals = Emitter {
        centre: vec3(-10.0, 14.0, -30.0),
        half_size: vec3(65.0, 20.0, 22.0),
        life: 9.0,
        velocity: vec3(2.6, -1.1, 0.0),
        scatter: 0.7,
        sway: 1.2,
        size: [0.17; 2],
        colours: [Colour::hex(0xffb0d0), Colour::hex(0xff88b0)],
        count: 400,
        ..Emitter::default()
    };
    let spray = [MILL + vec3(11.0, 0.0, 14.0), CASTLE + vec3(-14.0, 0.0, 24.0)].map(|lip| Emitter {
        centre: lip - Vec3::Y * 6.0,
        half_size: vec3(1.6, 5.0, 0.6),
        life: 3.2,
        velocity: vec3(0.0, -6.0, 0.6),
        scatter: 0.8,
        acceleration: Vec3::NEG_Y * 4.0,
        size: [0.35, 0.6],
        streak: 0.08,
        colours: [Colour::hex(0xe0f4ff).faded(0.8), Colour::hex(0xc0c8ff).faded(0.0)],
        count: 220,
        ..Emitter::default()
    });
    let smoke = Emitter {
        centre: MILL + vec3(-14.0, 10.0, 5.0),
        life: 6.0,
        velocity: vec3(0.7, 1.5, 0.0),
        sway: 0.4,
        size: [0.8, 3.0],
        colours: [Colour::WHITE.faded(0.2), CLOUD.colour.faded(0.0)],
        count: 20,
        sprite: Sprite::PUFF,
        ..Emitter::default()
    };
    spray.into_iter().chain([smoke, petals]).collect()
}

/// A gale of blossom and gold, from both sides at once.
fn finale() -> Vec<Emitter> {
    let gust = |side: f32, rgb: u32, glow: f32| Emitter {
        centre: vec3(side * 44.0, -4.0, -18.0),
        half_size: vec3(8.0, 8.0, 10.0),
        life: 3.0,
        velocity: vec3(-side * 30.0, 30.0, 0.0),
        scatter: 17.0,
        drag: 1.1,
        acceleration: Vec3::NEG_Y * 2.0,
        sway: 1.5,
        size: [0.2, 0.13],
        streak: 0.02,
        colours: [Colour::hex(rgb); 2],
        glow,
        births: Births::burst(0.9),
        count: 480,
        seed: rgb + side as u32,
        ..bursts::sparks()
    };
    [-1.0, 1.0].into_iter().flat_map(|side| [gust(side, 0xff90c0, 0.0), gust(side, 0xffb830, 1.8)]).collect()
}

/// A paved lawn, with a cherry tree at one end and a stone lantern at the other.
fn garden(cube: f32) -> Figure {
    let mut grid = Grid::new(vec3(-31.0, -22.0, -14.0), vec3(31.0, 14.0, 8.0), cube);
    island(&mut grid, vec3(0.0, -0.25, -1.0), vec3(25.0, 14.0, 4.8), 0.0);
    grid.fill(vec3(-17.0, -0.5, -1.75), vec3(17.0, 0.0, 1.75), |at| {
        let (gap, stone) = cracks(at.xz() / 1.6);
        (gap > 0.14).then(|| ramp(&[0x77708a, 0x8a8098, 0x9a90a0].map(Paint::matte), hash(stone.extend(0.0))))
    });
    tree(&mut grid, vec3(21.0, -0.5, -2.0), 6.0, BLOSSOM);
    buildings::lantern(&mut grid, vec3(-20.5, -0.25, -1.0));
    grid.lump(vec3(-22.5, 0.0, -1.5), vec3(1.5, 1.2, 1.3), LEAF);
    let mut dice = Dice::new(2);
    for _ in 0..420 {
        let at = dice.within(vec3(26.0, 0.0, 9.0));
        let (height, bloom) = (dice.between(0.2, 0.7), dice.pick(&[0xffe070, 0xff88b0, 0xf0f0ff, 0x6aa848, 0x6aa848]));
        if let Some(foot) = grid.ground(at.x, at.z).filter(|foot| foot.y < 0.0 && (at.z < -2.5 || at.x.abs() > 17.0)) {
            grid.stand(foot, vec3(0.25, height, 0.25), LEAF);
            grid.dot(foot + Vec3::Y * height, Paint::matte(bloom));
        }
    }
    grid.coated(meadow)
}

/// Plants trees at offsets from the middle of an island. Those with no ground under them are left out.
fn grove(grid: &mut Grid, middle: Vec3, offsets: &[[f32; 2]], height: f32) {
    for &[x, z] in offsets {
        let Some(foot) = grid.ground(middle.x + x, middle.z + z) else { continue };
        let mut dice = Dice::at(vec3(x, 0.0, z));
        let height = height * dice.between(0.75, 1.2);
        match dice.pick(&[None, None, Some(LEAF), Some(BLOSSOM), Some(BLOSSOM)]) {
            Some(crown) => tree(grid, foot, height, crown),
            None => pine(grid, foot, height * 1.3),
        }
    }
}

fn mill_island(cube: f32) -> Figure {
    let mut grid = Grid::new(MILL - vec3(62.0, 56.0, 40.0), MILL + vec3(38.0, 36.0, 32.0), cube);
    island(&mut grid, MILL, vec3(21.0, 27.0, 16.0), 1.5);
    let (neighbour, step) = (MILL + vec3(-42.0, 8.0, -8.0), MILL + vec3(28.0, -20.0, 14.0));
    island(&mut grid, neighbour, vec3(14.0, 20.0, 12.0), 1.5);
    island(&mut grid, step, vec3(6.0, 9.0, 6.0), 0.5);
    waterfall(&mut grid, MILL + vec3(11.0, 0.0, 4.0), 1.6, 52.0);
    grove(&mut grid, MILL, &[[-9.0, -8.0], [15.0, -4.0], [-17.0, -2.0], [9.0, -10.0], [-7.0, 10.0]], 8.0);
    grove(&mut grid, neighbour, &[[0.0, 0.0], [-7.0, 3.0], [5.0, -5.0], [-3.0, -7.0]], 10.0);
    grove(&mut grid, step, &[[0.0, 0.0]], 6.0);
    buildings::windmill(&mut grid);
    buildings::cottage(&mut grid, MILL + vec3(-12.0, 0.5, 5.0));
    buildings::rope_bridge(&mut grid, MILL + vec3(-19.0, 0.5, 0.0), neighbour + vec3(11.0, 0.0, 2.0));
    grid.coated(meadow)
}

fn castle_island(cube: f32) -> Figure {
    let mut grid = Grid::new(CASTLE - vec3(54.0, 56.0, 32.0), CASTLE + vec3(42.0, 54.0, 60.0), cube);
    island(&mut grid, CASTLE, vec3(32.0, 40.0, 25.0), 2.0);
    let village = CASTLE + vec3(-38.0, -24.0, 34.0);
    island(&mut grid, village, vec3(11.0, 14.0, 9.0), 0.5);
    waterfall(&mut grid, CASTLE + vec3(-14.0, 0.0, 12.0), 2.2, 54.0);
    let trees = [
        [-25.0, 4.0],
        [-21.0, 12.0],
        [24.0, 8.0],
        [18.0, 16.0],
        [8.0, 20.0],
        [27.0, -3.0],
        [-23.0, -8.0],
        [-5.0, 20.0],
    ];
    grove(&mut grid, CASTLE, &trees, 8.0);
    grove(&mut grid, village, &[[6.0, -1.0], [-7.0, -2.0]], 6.0);
    buildings::castle(&mut grid);
    buildings::cottage(&mut grid, village + vec3(-1.0, 0.0, 1.0));
    grid.coated(meadow)
}

fn archipelago(cube: f32) -> Figure {
    let mut grid = Grid::new(vec3(-380.0, -50.0, -400.0), vec3(380.0, 100.0, -130.0), cube);
    let islands = [
        (vec3(-160.0, 72.0, -230.0), 14.0),
        (vec3(-66.0, -16.0, -190.0), 13.0),
        (vec3(-108.0, 62.0, -300.0), 15.0),
        (vec3(-210.0, 12.0, -180.0), 34.0),
        (vec3(-310.0, 36.0, -300.0), 42.0),
        (vec3(74.0, 60.0, -270.0), 17.0),
        (vec3(96.0, 4.0, -350.0), 28.0),
        (vec3(290.0, 74.0, -350.0), 30.0),
        (vec3(180.0, 14.0, -170.0), 28.0),
        (vec3(290.0, 10.0, -270.0), 44.0),
        (vec3(-14.0, 34.0, -360.0), 24.0),
    ];
    for (middle, radius) in islands {
        island(&mut grid, middle, vec3(1.0, 1.25, 0.8) * radius, radius * 0.12);
        let mut dice = Dice::at(middle);
        let trees: Vec<_> =
            (0..radius as u32 / 3).map(|_| dice.within(Vec3::splat(radius * 0.6)).xz().into()).collect();
        if radius > 25.0 {
            waterfall(&mut grid, middle + vec3(dice.between(-9.0, 9.0), 0.0, 9.0), 2.0, 70.0);
            buildings::turret(&mut grid, middle, 3.5, 20.0);
        }
        grove(&mut grid, middle, &trees, 9.0);
        for _ in 0..3 {
            let at = middle + dice.within(vec3(1.6, 0.3, 0.8) * radius) - Vec3::Y * radius;
            grid.lump(at, vec3(0.6, 0.16, 0.35) * radius, CLOUD);
        }
    }
    grid.coated(meadow)
}

/// Billows between two depths. They tower up far away and to the sides.
fn cloud_sea(cube: f32, [near, far]: [f32; 2]) -> Figure {
    let reach = 1.3 * (34.0 - far);
    let mut grid = Grid::new(vec3(-reach, CLOUD_SEA - 8.0, far), vec3(reach, 60.0, near), cube);
    let billow = |at: Vec2, width: f32| {
        let from_middle = (at / width).distance(cracks(at / width).1);
        width * 0.62 * (1.0 - from_middle * from_middle).max(0.0).sqrt()
    };
    let height = |at: Vec2| {
        let bank = smooth(-350.0, -800.0, at.y) * smooth(0.0, 0.7, hills(at * 0.004)) * 70.0;
        CLOUD_SEA - 36.0 + billow(at, 56.0) + billow(at, 19.0) + 9.0 * hills(at * 0.011) + bank
    };
    let [low, high] = grid.bounds();
    grid.columns(low, high, CLOUD, |at| {
        let top = (outwards(at - Vec2::Y * 80.0) < WIDEST).then(|| height(at))?;
        Some([top - 9.0 * cube, top.max(low.y + cube)])
    });
    // Light goes deep into a cloud, so its shades are painted on and the steps between its cubes stay soft.
    grid.coated(|Spot { at, .. }| {
        let sunward = (height(at.xz() + vec2(3.0, 2.0)) - height(at.xz() - vec2(3.0, 2.0))) / 14.0;

        cloud_shade(0.2 + 0.4 * sunward + (at.y - CLOUD_SEA) / 34.0)
    })
}

/// From 0 deep in a cloud, to 1 on its sunlit top.
fn cloud_shade(share: f32) -> Paint {
    ramp(&[0x383078, 0x504090, 0x7050a0, 0x9864a8, 0xc07ca8, 0xe098a0].map(Paint::luminous), share)
}
