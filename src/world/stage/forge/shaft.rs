//! The pit in the forge: a casting pit in a stack of basalt, with a runner of molten metal round its mouth.

use super::*;
use crate::world::stage::shaft::*;

pub const PLAN: Plan = Plan { floor: FLOOR, haze: 0.008, crown, lining, post, terrace, coat, below, drift };

const FLOOR: Vec3 = vec3(0.0, 28.0, 24.0);
/// Metals that keep their warmth in the blue of the night.
const BRASS: Paint = Paint::lacquer(0xd08830);
const STEEL: Paint = Paint::lacquer(0x786460);

fn coat(Spot { at, paint, is_top, luck }: Spot) -> Paint {
    match paint {
        LAVA => ramp(&HEAT, 0.5 + 0.45 * noise(at * vec3(4.0, 1.0, 4.0)) + 0.1 * luck),
        BASALT if is_top => BASALT.shaded(1.1 + 0.6 * hash(cracks(at.xz() / 0.55).1.extend(1.0))),
        BASALT => BASALT.shaded(1.1 + 0.3 * noise(at * vec3(3.0, 0.5, 3.0))),
        _ => paint,
    }
}

fn brazier(grid: &mut Grid, foot: Vec3, radius: f32) {
    grid.turned(foot, 1.2 * radius, IRON, |up| radius * (0.45 + 0.55 * up * up));
    let rim = foot + Vec3::Y * 1.2 * radius;
    disc(grid, rim, 1.1 * radius, 0.0, |_, out| Some(if out > 0.8 * radius { BRASS } else { HEAT[0] }));
    let mut dice = Dice::at(foot);
    for way in around(5).chain([Vec3::ZERO]) {
        let height = dice.between(0.6, 1.0) + 0.8 * (1.0 - way.length());
        grid.cone(rim + way * 0.45 * radius, 0.35 * radius, height * radius, HEAT[(height * 2.1) as usize % 4]);
    }
}

fn cog(grid: &mut Grid, foot: Vec3, radius: f32, teeth: f32) {
    disc(grid, foot, radius, 2.0 * grid.cube, |turn, out| match out / radius {
        0.84.. => ((turn * teeth).fract() < 0.5).then_some(BRASS),
        0.62.. => Some(BRASS),
        0.28.. => ((turn * 5.0).fract() < 0.3).then_some(BRASS.shaded(0.7)),
        0.14.. => Some(STEEL),
        _ => Some(FIRE),
    });
    grid.cylinder(foot - Vec3::Y, 0.2 * radius, 1.0, IRON);
}

/// It lies along z, with a blade on it that is still hot.
fn anvil(grid: &mut Grid, foot: Vec3, size: f32) {
    for (y, part) in [(0.0, vec3(0.6, 0.15, 0.8)), (0.15, vec3(0.3, 0.2, 0.4)), (0.35, vec3(0.5, 0.2, 1.0))] {
        grid.stand(foot + Vec3::Y * y * size, part * size, STEEL);
    }
    grid.sweep(STEEL, |along| (foot + vec3(0.0, 0.45, 0.5 + 0.45 * along) * size, (0.14 - 0.12 * along) * size));
    grid.stand(foot + Vec3::Y * 0.55 * size, vec3(0.14, 0.06, 0.8) * size, Paint::neon(0xffb040));
    grid.stand(foot + vec3(0.0, 0.55, -0.3) * size, vec3(0.4, 0.06, 0.08) * size, BRASS);
}

/// Columns of basalt `width` across, with lava in the joints. `top` is asked about the middle of each.
fn causeway(grid: &mut Grid, width: f32, depth: f32, top: impl Fn(Vec2) -> Option<f32>) {
    let cube = grid.cube;
    let column = |at: Vec2| {
        let (gap, middle) = cracks(at / width);
        let top = top(middle * width)?;
        Some((gap * width < 1.2 * cube, [top - depth * (1.0 + hash(middle.extend(2.0))), top]))
    };
    grid.stratum(BASALT, |at| column(at).map(|(is_joint, [low, top])| [low, top - f32::from(is_joint) * 3.0 * cube]));
    grid.stratum(LAVA, |at| {
        let (is_joint, [_, top]) = (noise((at / width * 0.5).extend(0.0)) > -0.1).then(|| column(at))??;
        is_joint.then_some([top - 3.0 * cube, top - 2.0 * cube])
    });
}

fn crown(grid: &mut Grid) {
    const RUNNER: [f32; 2] = [KERB.x + 0.0625, 0.6875];
    causeway(grid, 0.55, 0.9, |middle| {
        let (out, luck) = (from_mouth(middle), hash(middle.extend(0.0) * 9.0));
        let reach = 1.8 + 0.7 * hills(middle * 0.6) + 0.6 * smooth(-2.0, -4.0, middle.x);
        let crag = smooth(-3.5, -3.9, middle.y) * luck * 1.4;
        (out < reach).then_some(LEDGE.y + crag - (out - LEDGE.x).max(0.0) * (0.3 + 0.9 * luck))
    });
    ring(grid, [0.0, RUNNER[1] + 0.125], [-1.0, KERB.y], |Round { out, along }, at| {
        let is_bridge = (along + 0.125) % 2.0 < 0.25;
        Some(match out {
            _ if at.y < 0.0 => IRON,
            ..0.0625 => BRASS,
            0.125..0.25 if (along + 0.0625) % 0.5 < 0.125 => BRASS,
            _ if out < KERB.x => STEEL,
            _ if at.y > LEDGE.y => Paint::AIR,
            _ if is_bridge || !(RUNNER[0]..RUNNER[1]).contains(&out) => IRON,
            _ if at.y > 0.0625 => Paint::AIR,
            _ => LAVA,
        })
    });
    for foot in in_each_corner(vec3(HALF + 0.55, 0.0, HALF + 0.55)) {
        brazier(grid, foot, 0.4);
    }
    anvil(grid, vec3(-3.85, 0.0, -0.6), 1.05);
    for (foot, radius, teeth) in [(vec3(4.4, 0.125, -0.6), 0.85, 14.0), (vec3(3.85, 0.1875, 0.55), 0.5, 9.0)] {
        cog(grid, foot, radius, teeth);
    }
}

/// Riveted plates.
fn lining(Panel { at, within, luck }: Panel) -> Paint {
    let plate = Paint::matte(0x484050).shaded(0.8 + 0.35 * luck);
    match (within.abs() - 0.3125).abs().max_element() {
        ..0.0625 => Paint::gloss(0x986838),
        _ if luck > 0.8 && within.abs().max_element() < 0.2 && at.x % 0.125 < 0.0625 => Paint::luminous(0x882408),
        _ => plate.mixed(Paint::matte(0x582c24), noise(at * vec3(4.0, 1.0, 1.0))),
    }
}

/// A banded pier with a sight glass of molten metal, and basalt behind it.
fn post(grid: &mut Grid) {
    grid.stratum(BASALT, |at| (cracks(at / 0.6).1.length() < 2.7).then_some([-STOREY, 0.0]));
    grid.fill(vec3(0.0, -STOREY, -0.875), vec3(0.875, 0.0, 0.0), |at| {
        Some(match at.y.rem_euclid(2.0) {
            ..0.25 => BRASS,
            0.5..1.75 if (0.375..0.625).contains(&at.x.max(-at.z)) => LAVA,
            _ => STEEL,
        })
    });
}

fn terrace(grid: &mut Grid) {
    causeway(grid, 1.1, 1.6, |middle| {
        let (out, luck) = (from_mouth(middle), hash(middle.extend(0.0) * 9.0));
        let crag = smooth(1.5, 3.0, out) * smooth(0.0, -5.0, middle.y + 0.3 * middle.x) * 2.6 * luck;
        (out < 4.8 + 1.4 * hills(middle * 0.3)).then_some(crag - (out - 2.5).max(0.0) * luck * 0.8)
    });
    ring(grid, [-HALF, 1.5], [-0.5, 0.0], |Round { out, along }, at| {
        Some(match out {
            1.25.. => BRASS.shaded(0.8),
            0.75..1.0 if along % 1.0 > 0.25 => LAVA,
            _ => IRON.shaded(if hash(at.with_y(0.0) + 0.5) < 0.5 { 1.0 } else { 1.25 }),
        })
    });
    brazier(grid, vec3(5.25, -0.25, -1.75), 0.8);
    anvil(grid, vec3(-4.25, -0.25, 4.75), 1.6);
}

/// The near shore of the lake, and the stack that rises from it.
fn below() -> Vec<Figure> {
    let mut grid = Grid::new(vec3(-150.0, LAKE - 0.75, -70.0), vec3(150.0, FLOOR.y - 2.0, 96.0), 0.75);
    let is_bare = |at: Vec2| at.y > 24.0 || outwards(at) > WIDEST;
    grid.stratum(LAVA, |at| is_bare(at).then_some([LAKE - 1.0, LAKE]));
    grid.stratum(BASALT, |at| {
        let middle = cracks(at / 3.6).1 * 3.6;
        let stack = 70.0 * smooth(13.0, 3.0, middle.distance(FLOOR.xz())).powi(2);
        let shore = 30.0 * smooth(50.0, 100.0, middle.x.abs()) + 22.0 * hills(middle * 0.06) - 4.0;
        let height = stack.max(if is_bare(at) { shore } else { 0.0 });
        let top = LAKE + height + 3.0 * hash(middle.extend(0.0));
        (height > 0.5).then_some([if stack > 0.5 { LAKE } else { top - 10.0 }, top])
    });
    vec![grid.coated(|spot| scorched(spot, 6.0))]
}

/// Embers.
fn drift() -> Emitter {
    Emitter {
        centre: Vec3::NEG_Y * 7.0,
        half_size: vec3(12.0, 6.0, 7.0),
        life: 5.0,
        velocity: vec3(0.4, 1.8, 0.0),
        scatter: 0.5,
        sway: 0.5,
        size: [0.07, 0.02],
        streak: 0.04,
        colours: [Colour::hex(0xffb040), Colour::hex(0xff3008)],
        glow: 2.0,
        count: 260,
        ..Emitter::default()
    }
}
