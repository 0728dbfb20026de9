//! The pit among the islands: a wishing well through a garden, on an island of its own above the clouds.

use super::*;
use crate::world::stage::shaft::*;

pub const PLAN: Plan = Plan { floor: FLOOR, haze: 0.006, crown, lining, post, terrace, coat, below, drift };

const FLOOR: Vec3 = vec3(0.0, 28.0, 20.0);
const TURF: Paint = Paint::matte(0x70b84c);
const EARTH: Paint = Paint::matte(0x845440);
const ASHLAR: Paint = Paint::matte(0xb0a4b4);
const SHINGLE: Paint = Paint::matte(0xc84838);
const WOOD: Paint = Paint::matte(0x8a5838);
const BROOK: Paint = Paint::luminous(0x3888d0);

fn coat(spot: Spot) -> Paint {
    let Spot { at, paint, luck, .. } = spot;
    match paint {
        TURF => ramp(&[0x58a044, 0x70b84c, 0x98c850].map(Paint::matte), 0.4 + 0.5 * noise(at * 1.6) + 0.2 * luck),
        EARTH => ramp(
            &[0x5c4860, 0x845440, 0x6a5064, 0x9c7058].map(Paint::matte),
            0.5 + 0.6 * noise(at * vec3(0.3, 2.5, 0.3)),
        ),
        ASHLAR if noise(at * 2.4) + 0.3 * luck > 0.7 => LEAF,
        BROOK => BROOK.mixed(Paint::luminous(0xc8e8f8), noise(at * vec3(7.0, 1.5, 7.0))),
        _ => meadow(Spot { at: at * 5.0, ..spot }),
    }
}

/// Turf on earth that hangs in spurs. `inland` is how far a place is from the edge, and `top` its height.
fn land(grid: &mut Grid, spur: f32, inland: impl Fn(Vec2) -> f32, top: impl Fn(Vec2) -> f32) {
    let cube = grid.cube;
    grid.stratum(EARTH, |at| {
        let middle = (inland(at) > cube).then(|| cracks(at / spur).1 * spur)?;
        Some([top(at) - 4.0 * cube - inland(middle).max(0.0) * (0.8 + 0.6 * hash(middle.extend(0.0) * 9.0)), top(at)])
    });
    grid.stratum(TURF, |at| {
        let fringe = if inland(at) < 1.5 * cube { 12.0 * hash((at / cube).extend(0.0)).powi(5) } else { 0.0 };
        (inland(at) > 0.0).then(|| [top(at) - (2.0 + fringe) * cube, top(at)])
    });
}

/// Scatters flowers within `reach` of the middle, wherever `bed` gives a height.
fn flowers(grid: &mut Grid, reach: f32, tries: u32, bed: impl Fn(Vec2) -> Option<f32>) {
    let (mut dice, cube) = (Dice::new(2), grid.cube);
    for _ in 0..tries {
        let (at, stalk) = (grid.snap(dice.within(vec3(reach, 0.0, reach))) + cube / 2.0, dice.between(1.0, 3.0) * cube);
        let (petals, is_bloom) = (dice.pick(&[0xff70a0, 0xf0f0ff, 0x9880ff, 0xff5848]), dice.chance(0.3));
        let Some(foot) = bed(at.xz()).map(|y| at.with_y(y)) else { continue };
        grid.rod(foot, foot + Vec3::Y * stalk, 0.0, LEAF);
        if is_bloom {
            around(4).for_each(|way| grid.dot(foot + Vec3::Y * stalk + way * cube, Paint::luminous(petals)));
            grid.dot(foot + Vec3::Y * stalk, Paint::luminous(0xffd850));
        }
    }
}

fn lamp(grid: &mut Grid, foot: Vec3, size: f32) {
    let courses = [
        (0.5, 0.125, ASHLAR),
        (0.25, 0.375, ASHLAR),
        (0.5, 0.25, LANTERN),
        (0.375, 0.0625, SHINGLE),
        (0.25, 0.125, SHINGLE),
    ];
    grid.pile(foot, courses.map(|(width, height, paint)| (width * size, height * size, paint)));
}

/// It grazes with its head towards the eye.
fn sheep(grid: &mut Grid, foot: Vec3, size: f32) {
    grid.lump(foot + Vec3::Y * 0.45 * size, vec3(0.36, 0.3, 0.48) * size, Paint::soft(0xfff4f0));
    grid.stand(foot + vec3(0.0, 0.25, 0.55) * size, Vec3::splat(0.3 * size), Paint::matte(0x403040));
    for leg in in_each_corner(vec3(0.18, 0.0, 0.25)) {
        grid.stand(foot + leg * size, vec3(0.1, 0.3, 0.1) * size, Paint::matte(0x403040));
    }
}

fn crown(grid: &mut Grid) {
    const POND: Vec2 = vec2(3.65, -0.6);
    let inland = |at: Vec2| 1.6 + 0.6 * hills(at * 0.6) + 0.7 * smooth(2.0, 0.5, at.y.abs()) - from_mouth(at);
    let top = |at: Vec2| LEDGE.y - 0.25 * (from_mouth(at) - LEDGE.x).max(0.0);
    land(grid, 0.45, inland, top);
    let is_wet = |at: Vec2| {
        let is_brook = at.x > POND.x && (at.y - POND.y - 0.15 * (at.x * 4.0).sin()).abs() < 0.16;
        is_brook || ((at - POND) / vec2(0.5, 0.8)).length() < 1.0 + 0.3 * noise((at * 2.5).extend(0.0))
    };
    grid.stratum(BROOK, |at| {
        let fall = if inland(at) < 0.0 { 1.0 + 2.0 * hash((at * 16.0).extend(0.0)) } else { 0.125 };
        (is_wet(at) && inland(at) > -0.125).then(|| [top(at) - fall, top(at)])
    });
    for pad in [vec3(-0.15, 0.0, -0.35), vec3(0.1, 0.0, 0.4)].map(|pad| pad + vec3(POND.x, LEDGE.y, POND.y)) {
        grid.cylinder(pad, 0.14, 0.0, LEAF);
        grid.dot(pad + Vec3::Y * 0.1, Paint::lit(0xff90c0));
    }
    flowers(grid, 5.5, 1300, |at| (inland(at) > 0.15 && from_mouth(at) > 0.5 && !is_wet(at)).then(|| top(at)));
    ring(grid, [0.0, KERB.x], [0.0, KERB.y], |round, at| {
        let is_joint = (round.along + 0.25) % 0.5 < 0.0625 && round.along < HALF;
        Some(if is_joint && at.y > LEDGE.y { Paint::AIR } else { ASHLAR })
    });
    for foot in in_each_corner(vec3(HALF + 0.3125, LEDGE.y, HALF + 0.3125)) {
        lamp(grid, foot, 1.0);
    }
    tree(grid, vec3(-4.15, -0.1, -0.75), 1.05, BLOSSOM);
    sheep(grid, vec3(-3.35, LEDGE.y, 0.2), 0.55);
    tree(grid, vec3(0.4, 0.0, -3.9), 1.6, BLOSSOM);
    pine(grid, vec3(-3.5, 0.0, -3.6), 1.7);
    pine(grid, vec3(3.7, 0.0, -3.3), 1.3);
}

/// Dressed stone with ivy down it.
fn lining(Panel { at, within, luck }: Panel) -> Paint {
    let is_joint = within.y > 0.0 && (within.y < 0.04 || (0.0..0.0625).contains(&within.x));
    match noise(at * vec3(3.5, 0.8, 1.0)) + 0.4 * hash(at * 8.0) {
        0.7.. => Paint::matte(0x305c3c),
        _ => Paint::matte(0x504868).shaded((0.8 + 0.35 * luck) * if is_joint { 0.7 } else { 1.0 }),
    }
}

/// A pier of stone in a bank of earth, with crystals in it and ivy over it.
fn post(grid: &mut Grid) {
    grid.fill(vec3(0.0, -STOREY, -2.0), vec3(2.0, 0.0, 0.0), |at| {
        let bulge = 0.35 * noise(at * vec3(1.0, 1.4, 1.0)) * smooth(3.0, 2.0, (at.y + 3.0).abs());
        let paint = match noise(at * vec3(2.5, 0.7, 2.5)) {
            0.4.. => LEAF,
            _ if noise(at * 2.2) > 0.72 => Paint::neon(0x58c8e8),
            _ => EARTH,
        };
        (at.xz().length() < 1.5 + bulge).then_some(paint)
    });
    for course in 0..12 {
        let (reach, y) = (if course % 2 == 0 { 0.75 } else { 0.5 }, -0.5 * course as f32);
        grid.block(vec3(0.0, y - 0.5, -reach), vec3(reach, y, 0.0), [ASHLAR, ASHLAR.shaded(0.8)][course % 2]);
    }
}

fn terrace(grid: &mut Grid) {
    let inland = |at: Vec2| 4.6 + 1.4 * hills(at * 0.3) - from_mouth(at);
    land(grid, 1.1, inland, |_| -0.125);
    ring(grid, [-HALF, 2.5], [-0.25, 0.0], |round, at| {
        let (gap, stone) = cracks(at.xz() / 0.8);
        let is_laid = round.out < 0.375 || gap > 0.16 && from_mouth(stone * 0.8) < 1.4;
        is_laid.then(|| ASHLAR.shaded(0.7 + 0.1 * (3.0 * hash(stone.extend(0.0))).floor()))
    });
    flowers(grid, 8.0, 700, |at| (inland(at) > 0.3 && from_mouth(at) > 1.8).then_some(-0.125));
    for (from, to) in [(vec3(-3.0, 0.0, 6.0), vec3(1.5, 0.0, 6.0)), (vec3(6.0, 0.0, 2.5), vec3(6.0, 0.0, -2.0))] {
        grid.rod(from + Vec3::Y * 0.4, to + Vec3::Y * 0.4, 0.0, WOOD);
        (0..5).for_each(|pale| grid.stand(from.lerp(to, pale as f32 / 4.0) - Vec3::Y, vec3(0.25, 1.625, 0.25), WOOD));
    }
    tree(grid, vec3(5.4, -0.25, -4.0), 3.6, BLOSSOM);
    pine(grid, vec3(-5.4, -0.25, 3.0), 3.6);
    lamp(grid, vec3(4.75, -0.125, -0.75), 2.0);
    sheep(grid, vec3(-3.0, -0.125, 4.75), 1.1);
}

/// Lesser islands at every depth, and the clouds under them.
fn below() -> Vec<Figure> {
    let mut grid = Grid::new(FLOOR - vec3(64.0, 72.0, 62.0), FLOOR + vec3(64.0, -3.0, 34.0), 0.5);
    island(&mut grid, FLOOR - Vec3::Y * 3.5, vec3(4.5, 9.0, 4.5), 0.0);
    let islets = [
        (vec3(-33.0, -48.0, -18.0), 6.0),
        (vec3(45.0, -56.0, 10.0), 9.0),
        (vec3(-52.0, -40.0, -14.0), 9.0),
        (vec3(30.0, -30.0, -36.0), 7.0),
        (vec3(-24.0, -44.0, -46.0), 9.0),
        (vec3(2.0, -52.0, 24.0), 7.0),
    ];
    for (offset, radius) in islets {
        let middle = FLOOR + offset;
        island(&mut grid, middle, vec3(1.0, 1.3, 0.9) * radius, 0.6);
        if radius > 8.5 {
            buildings::cottage(&mut grid, middle);
        }
        let trees = [[-0.65, 0.2], [0.6, -0.4], [0.1, 0.65], [-0.3, -0.6]].map(|at| at.map(|share| share * radius));
        grove(&mut grid, middle, &trees, 5.5);
    }
    let mut clouds = Grid::new(vec3(-190.0, CLOUD_SEA - 8.0, 36.0), vec3(190.0, -20.0, 130.0), 2.0);
    let height =
        |at: Vec2| CLOUD_SEA + 12.0 * (0.7 - (at / 19.0).distance(cracks(at / 19.0).1)) + 9.0 * hills(at * 0.02);
    clouds.terrain(CLOUD, |at| height(at).max(CLOUD_SEA - 6.0));

    vec![grid.coated(meadow), clouds.coated(|spot| cloud_shade(0.4 + (spot.at.y - CLOUD_SEA) / 14.0))]
}

/// Petals.
fn drift() -> Emitter {
    Emitter {
        centre: vec3(-3.0, -2.0, 0.0),
        half_size: vec3(11.0, 4.0, 7.0),
        life: 7.0,
        velocity: vec3(0.8, -0.7, 0.0),
        scatter: 0.25,
        sway: 0.4,
        size: [0.06; 2],
        colours: [Colour::hex(0xffb0d0), Colour::hex(0xff88b0)],
        count: 220,
        ..Emitter::default()
    }
}
