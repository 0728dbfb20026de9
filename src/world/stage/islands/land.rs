//! The islands themselves, and what grows on them.

use super::*;

pub const LEAF: Paint = Paint::matte(0x4c9440);
pub const BLOSSOM: Paint = Paint::matte(0xff9cc0);
const ROCK: Paint = Paint::matte(0x86708a);
const SOIL: Paint = Paint::matte(0x7a4c3c);
const GRASS: Paint = Paint::matte(0x62a844);
const BARK: Paint = Paint::matte(0x553430);
const WATER: Paint = Paint::lit(0x3078b8);

/// Turf on a crag that hangs to a point. `size` is its radii, with its depth for y, and `relief` that of its hills.
pub fn island(grid: &mut Grid, middle: Vec3, size: Vec3, relief: f32) {
    let (cube, crag) = (grid.cube, (size.x * 0.14).max(3.0 * grid.cube));
    let inland =
        |at: Vec2| 1.0 - ((at - middle.xz()) / size.xz()).length() + 0.16 * noise((at * 2.5 / size.z).extend(0.0));
    let top = |at: Vec2| middle.y + relief * (hills(at * 0.07) + 2.0 * inland(at).min(0.4) - 0.6);
    let (low, high) = (middle - size * 1.2, middle + size * 1.2);
    grid.columns(low, high, ROCK, |at| {
        let spur = (inland(at) > 0.04).then(|| cracks(at / crag).1 * crag)?;
        let depth = inland(spur).max(0.0).powf(1.15) * (0.75 + 0.4 * hash(spur.extend(0.0)));
        Some([middle.y - 3.0 * cube - size.y * depth, top(at)])
    });
    grid.columns(low, high, SOIL, |at| (inland(at) > 0.02).then(|| [top(at) - 4.0 * cube, top(at)]));
    grid.columns(low, high, GRASS, |at| {
        let fringe = if inland(at) < 0.03 { 9.0 * hash((at / cube).extend(0.0)).powi(5) } else { 0.0 };
        (inland(at) > 0.0).then(|| [top(at) - (1.5 + fringe) * cube, top(at)])
    });
}

/// Strata and glowing crystals in the rock, and light and dark patches in what is green or pink.
pub fn meadow(Spot { at, paint, is_top, luck }: Spot) -> Paint {
    match paint {
        ROCK if noise(at * 0.45) > 0.84 => Paint::neon(0x58c8e8),
        ROCK => ramp(
            &[0x4c3c58, 0x6a5064, 0x906858, 0x5c4860].map(Paint::matte),
            0.5 + 0.6 * noise(at * vec3(0.04, 0.5, 0.04)),
        ),
        GRASS => ramp(&[0x4c9440, 0x62a844, 0x88b848].map(Paint::matte), 0.4 + 0.5 * noise(at * 0.2) + 0.2 * luck),
        BLOSSOM if is_top && luck < 0.4 => Paint::matte(0xffd0e0),
        LEAF | BLOSSOM => paint.shaded(0.8 + 0.3 * luck),
        WATER => WATER.mixed(Paint::lit(0xc8e0f0), noise(at * vec3(2.0, 0.2, 2.0))),
        _ => paint,
    }
}

pub fn tree(grid: &mut Grid, foot: Vec3, height: f32, crown: Paint) {
    let mut dice = Dice::at(foot);
    let fork = foot + (Vec3::Y * 0.45 + dice.within(vec3(0.1, 0.0, 0.1))) * height;
    grid.sweep(BARK, |along| (foot.lerp(fork, along), height * (0.085 - 0.035 * along)));
    for way in around(5).map(|way| way * 0.36 + Vec3::Y * 0.22).chain([Vec3::Y * 0.45]) {
        let end = fork + (way + dice.within(Vec3::splat(0.09))) * height;
        grid.rod(fork, end, height * 0.03, BARK);
        grid.lump(end, vec3(0.26, 0.16, 0.26) * height, crown);
    }
}

pub fn pine(grid: &mut Grid, foot: Vec3, height: f32) {
    grid.rod(foot, foot + Vec3::Y * height * 0.3, height * 0.04, BARK);
    let boughs = |up: f32| height * 0.3 * (1.0 - up) * (1.0 - 0.5 * (up * 4.0).fract());
    grid.turned(foot + Vec3::Y * height * 0.18, height * 0.82, Paint::matte(0x2a6a50), boughs);
}

/// A stream that runs from `spring` towards the eye, and falls off the edge in thinning strands.
pub fn waterfall(grid: &mut Grid, spring: Vec3, half_width: f32, drop: f32) {
    let (cube, mut lip) = (grid.cube, spring);
    while let Some(bank) = grid.ground(lip.x, lip.z).filter(|bank| (bank.y - spring.y).abs() < 8.0) {
        grid.stand(bank - Vec3::Y * cube, vec3(2.0 * half_width, cube, cube), WATER);
        lip = bank + Vec3::Z * cube;
    }
    grid.columns(lip - vec3(half_width, drop, cube), lip + vec3(half_width, 0.0, cube), WATER, |at| {
        Some([lip.y - drop * (0.45 + 0.55 * hash((at / cube).extend(0.0))), lip.y])
    });
}
