//! A forge in the crater of a volcano: basalt over a lake of lava, a giant smith, and a furnace with its gears.

mod crucible;
mod miniature;
mod shaft;
mod works;

use super::prelude::*;

const LAKE: f32 = -16.0;
const PEAK: Vec3 = vec3(-178.0, 128.0, -480.0);

const BASALT: Paint = Paint::matte(0x403a44);
const IRON: Paint = Paint::metal(0x605c6c);
const BRASS: Paint = Paint::gloss(0xf09838);
/// Stands for lava until the coat gives it its crust.
const LAVA: Paint = Paint::molten(0xff5a10);
const FIRE: Paint = Paint::neon(0xe87808);
const HEAT: [Paint; 4] =
    [Paint::molten(0x901800), Paint::molten(0xe04000), Paint::molten(0xff7808), Paint::molten(0xffb020)];

pub const GENERATOR: Generator =
    Generator { accents: [0xff9a30, 0xffe080], build, shaft: shaft::PLAN, isle: miniature::isle };

fn build(grain: Grain) -> Set {
    let mut set = Set::new(look(), hearth(grain.near), &crucible::DESIGN);
    set.add(crater(grain.middle));
    set.add(cliffs(grain.far));
    set.add(volcano(grain.horizon));
    works::machines(&mut set, grain.middle);
    for brazier in [vec3(-20.0, 5.0, 2.0), vec3(19.0, 5.0, 1.0)] {
        set.lamp(brazier, 16.0, light(0xff8838, 2.0));
    }
    set.lamp(works::ANVIL + vec3(-6.0, 3.0, 8.0), 36.0, light(0xffa050, 1.5));
    set.lamp(vec3(64.0, 2.0, -70.0), 48.0, light(0xffa050, 0.6));
    set.weather = weather();
    set.finale = finale();
    set
}

fn look() -> Look {
    Look {
        lighting: Lighting {
            key: Light { direction: vec3(0.35, 0.8, 0.45), colour: light(0x88b8ff, 1.5) },
            fill: Light { direction: vec3(0.0, -0.5, 0.7), colour: light(0xff6a20, 0.14) },
            above: light(0x304880, 0.4),
            below: light(0xff4810, 0.3),
        },
        shadow_centre: vec3(0.0, 0.0, -70.0),
        haze: Haze {
            start: 130.0,
            density: 0.0013,
            mist_colour: light(0xe0400c, 0.2),
            mist_density: 0.0018,
            mist_height: LAKE,
            mist_depth: 12.0,
        },
        sky: Sky {
            zenith: light(0x0c0a1c, 1.0),
            horizon: light(0x8a200e, 1.0),
            nadir: light(0x400c04, 1.0),
            horizon_width: 0.1,
            sun: Sun { direction: PEAK, glow: light(0xff5a14, 0.45), glow_radius: 0.09, ..Sun::default() },
            clouds: Clouds {
                cover: 0.6,
                lit: light(0xb03810, 0.6),
                shaded: light(0x1a0c14, 1.0),
                drift: 0.03,
                nebula: 0.0,
            },
            ..Sky::default()
        },
        exposure: 0.7,
        spill: 0.85,
        bloom: 0.6,
        ..Look::default()
    }
}

fn weather() -> Vec<Emitter> {
    let embers = Emitter {
        centre: vec3(0.0, LAKE + 8.0, -55.0),
        half_size: vec3(100.0, 8.0, 48.0),
        life: 9.0,
        velocity: vec3(1.2, 4.5, 0.0),
        scatter: 1.5,
        sway: 1.6,
        size: [0.24, 0.08],
        streak: 0.04,
        colours: [Colour::hex(0xffb040), Colour::hex(0xff3008)],
        glow: 2.0,
        count: 700,
        ..Emitter::default()
    };
    let eruption = Emitter {
        centre: PEAK - Vec3::Y * 6.0,
        half_size: vec3(8.0, 0.0, 8.0),
        life: 6.0,
        velocity: Vec3::Y * 24.0,
        scatter: 13.0,
        acceleration: Vec3::NEG_Y * 9.0,
        size: [1.8, 0.8],
        streak: 0.15,
        count: 260,
        ..embers
    };
    let splash = Emitter {
        centre: works::POUR.with_y(LAKE + 5.0),
        half_size: Vec3::ONE,
        life: 1.6,
        velocity: Vec3::Y * 8.0,
        scatter: 8.0,
        acceleration: Vec3::NEG_Y * 14.0,
        sway: 0.0,
        count: 160,
        ..embers
    };
    let smoke = Emitter {
        centre: PEAK,
        half_size: Vec3::splat(8.0),
        life: 16.0,
        velocity: vec3(-3.0, 6.0, 0.0),
        scatter: 2.5,
        size: [25.0, 80.0],
        colours: [Colour::hex(0xa03414).faded(0.5), Colour::hex(0x180c12).faded(0.4)],
        count: 40,
        sprite: Sprite::PUFF,
        ..Emitter::default()
    };
    let sparks = Emitter { centre: works::ANVIL, count: 260, scatter: 22.0, births: Births::burst(0.1), ..splash };
    vec![smoke, eruption, splash, sparks, embers]
}

/// Geysers burst from the lake, and the volcano erupts in earnest.
fn finale() -> Vec<Emitter> {
    let geyser = Emitter {
        half_size: Vec3::ONE,
        life: 2.6,
        velocity: Vec3::Y * 46.0,
        scatter: 9.0,
        acceleration: Vec3::NEG_Y * 26.0,
        size: [0.38, 0.18],
        colours: [Colour::hex(0xff9818), Colour::hex(0xff2800)],
        glow: 1.5,
        births: Births::burst(0.8),
        count: 380,
        ..bursts::sparks()
    };
    let vents = [(-34.0, -30.0, 0.0), (37.0, -34.0, 0.0), (-24.0, -56.0, 0.45), (27.0, -52.0, 0.45)];
    let geysers = vents.map(|(x, z, delay)| Emitter { centre: vec3(x, LAKE, z), seconds: -delay, ..geyser });
    let eruption = Emitter { centre: PEAK, scatter: 85.0, size: [3.5, 1.5], streak: 0.15, ..geyser };
    geysers.into_iter().chain([eruption]).collect()
}

/// Level lava grows a crust, which is broken into plates. Rock is lighter on top and in bands.
fn scorched(Spot { at, paint, is_top, luck }: Spot, plate: f32) -> Paint {
    if paint == LAVA && at.y < LAKE {
        let (gap, _) = cracks(at.xz() / plate + 0.3 * noise(at / plate * 1.5));
        // The lake is coolest behind the well.
        let open = smooth(0.1, 0.4, 0.65 * outwards(at.xz())) * (0.5 + 0.6 * hills(at.xz() * 0.025));
        let heat = 0.05 + 0.36 * open - gap;
        if heat > 0.0 { ramp(&HEAT, heat * 3.4) } else { Paint::matte(0x24161a).shaded(1.0 + 0.4 * luck) }
    } else if paint == LAVA {
        ramp(&HEAT, 0.55 + 0.6 * noise(at * vec3(4.0, 0.5, 4.0) / plate))
    } else if paint == BASALT && outwards(at.xz()) > 1.05 && noise(at * vec3(0.7, 0.1, 0.7) / plate).abs() < 0.035 {
        ramp(&HEAT, 0.3 + 0.4 * luck)
    } else if paint == BASALT {
        BASALT.shaded(if is_top { 1.25 } else { 0.9 + 0.3 * noise(at * vec3(2.0, 0.4, 2.0) / plate) })
    } else {
        paint
    }
}

/// An iron floor on basalt columns, with a brazier at each end.
fn hearth(cube: f32) -> Figure {
    let mut grid = Grid::new(vec3(-29.0, LAKE, -12.0), vec3(29.0, 9.0, 7.0), cube);
    grid.terrain(BASALT, |at| {
        let middle = cracks(at / 2.2).1 * 2.2;
        let outwards = ((middle - vec2(0.0, -1.0)) / vec2(25.0, 5.5)).powf(2.0).length();
        let rise = smooth(20.0, 25.0, middle.x.abs()) * 4.0 - 5.0 * smooth(0.6, 1.0, outwards);
        if outwards < 1.0 { (rise - 1.5 * hash(middle.extend(0.0))).min(3.0) - 0.5 } else { -99.0 }
    });
    grid.fill(vec3(-17.0, -1.0, -3.0), vec3(17.0, 0.0, 2.5), |at| {
        let edge = (17.0 - at.x.abs()).min(2.75 - (at.z + 0.25).abs());
        Some(match edge {
            ..0.5 => BRASS.shaded(0.7),
            0.75..1.0 if (at.x + at.z).rem_euclid(2.0) < 1.5 => HEAT[1],
            _ => IRON.shaded(if hash(at.with_y(0.0) / 2.0) < 0.5 { 0.9 } else { 1.1 }),
        })
    });
    for foot in [vec3(-21.0, -3.0, -1.0), vec3(20.0, -3.0, -3.0)] {
        grid.turned(foot, 4.5, IRON, |up| 0.5 + 5.0 * (up - 0.42).powi(2));
        grid.cylinder(foot + Vec3::Y * 4.25, 2.2, 0.5, BRASS);
        let mut dice = Dice::at(foot);
        for way in around(6).chain([Vec3::ZERO]) {
            let height = dice.between(1.0, 2.0) + 1.5 * (1.0 - way.length());
            grid.cone(foot + way + Vec3::Y * 4.75, 0.8, height, HEAT[(height * 1.1) as usize % 4]);
        }
    }
    grid.coated(|spot| scorched(spot, 3.0))
}

/// The lake, and basalt columns that rise from it in steps to either side.
fn crater(cube: f32) -> Figure {
    let mut grid = Grid::new(vec3(-200.0, LAKE - 1.0, -140.0), vec3(200.0, 52.0, 24.0), cube);
    grid.terrain(LAVA, |at| if outwards(at) < WIDEST { LAKE } else { -99.0 });
    let [low, high] = grid.bounds();
    grid.columns(low, high, BASALT, |at| {
        let middle = cracks(at / 3.6).1 * 3.6;
        let outwards = outwards(middle);
        let height = 36.0 * smooth(1.0, 1.9, outwards) + 13.0 * hills(middle * 0.06) - 4.0;
        let top = LAKE + height + 3.0 * hash(middle.extend(0.0));
        (height > 0.0 && outwards < WIDEST).then_some([(top - 16.0).max(low.y), top])
    });
    works::smith(&mut grid);
    works::furnace(&mut grid);
    grid.coated(|spot| scorched(spot, 6.0))
}

/// The crater's wall, with falls of lava down it and a viaduct across.
fn cliffs(cube: f32) -> Figure {
    let mut grid = Grid::new(vec3(-340.0, LAKE - 2.0, -290.0), vec3(340.0, 90.0, -138.0), cube);
    let wall = |at: Vec2| {
        let middle = cracks(at / 8.0).1 * 8.0;
        let inland = smooth(-185.0, -250.0, middle.y + 25.0 * hills(middle * 0.02) - 0.15 * middle.x.abs());
        let height = 30.0 + 45.0 * smooth(70.0, 170.0, (middle.x + 50.0).abs()) + 16.0 * hills(middle * 0.03);
        LAKE - 6.0 + inland * (height + 7.0 * hash(middle.extend(0.0)))
    };
    grid.terrain(LAVA, |_| LAKE);
    let [low, high] = grid.bounds();
    grid.columns(low, high, BASALT, |at| Some(wall(at)).map(|top| [(top - 30.0).max(low.y), top]));
    for x in [-215.0, -140.0, -72.0, 76.0, 128.0, 230.0] {
        grid.columns(low.with_x(x - 12.0), high.with_x(x + 12.0), LAVA, |at| {
            ((at.x - x - 7.0 * noise(vec3(x, 0.0, at.y * 0.04))).abs() < 3.5)
                .then(|| wall(at))
                .map(|top| [top - 18.0, top + 1.0])
        });
    }
    grid.fill(vec3(-200.0, LAKE, -160.0), vec3(200.0, 9.0, -154.0), |at| {
        let arch = vec2(at.x.rem_euclid(22.0) - 11.0, (at.y + 6.0).max(0.0)).length();
        let is_torch = at.y > 6.0 && arch > 15.0 && (at.x + 1.0).rem_euclid(22.0) < 2.0;
        if is_torch { Some(FIRE) } else { (arch > 8.5 && at.y < 6.0).then_some(works::STONE) }
    });
    grid.coated(|spot| scorched(spot, 11.0))
}

fn volcano(cube: f32) -> Figure {
    let mut grid = Grid::new(vec3(-700.0, LAKE - 4.0, -600.0), vec3(700.0, 140.0, -330.0), cube);
    let gullies = |at: Vec2| noise(((at - PEAK.xz()).normalize_or_zero() * 4.5).extend(at.distance(PEAK.xz()) * 0.012));
    grid.stratum(BASALT, |at| {
        let radius = at.distance(PEAK.xz());
        let cone = (PEAK.y + 30.0) * (-(radius - 16.0).abs() / 115.0).exp() - 30.0 + 9.0 * gullies(at).abs();
        let range = smooth(-330.0, -470.0, at.y) * (85.0 - 130.0 * hills(at * 0.008).abs()) - 16.0;
        let top = cone.max(range * smooth(60.0, 260.0, radius));
        Some([top - 14.0, top])
    });
    grid.coated(|spot| {
        let radius = spot.at.xz().distance(PEAK.xz());
        let heat = if radius < 18.0 { 1.0 } else { 1.0 - radius / 240.0 - 6.0 * gullies(spot.at.xz()).abs() };
        if heat > 0.0 { ramp(&HEAT, 0.3 + heat) } else { BASALT.shaded(0.6) }
    })
}
