//! The pit in the city: a light well through a shrine on top of a tower, high over the streets.

use super::*;
use crate::world::stage::shaft::*;

pub const PLAN: Plan =
    Plan { floor: FLOOR, haze: 0.007, crown, lining, post, terrace, coat: |spot| spot.paint, below, drift };

const FLOOR: Vec3 = vec3(0.0, 36.0, 30.0);
const VERMILION: Paint = Paint::lacquer(0xd03424);
const GILT: Paint = Paint::luminous(0xe8a838);
const GLAZE: Paint = Paint::lacquer(0x247088);
const PAPER: Paint = Paint::lit(0xf0a050);
const CHERRY: Paint = Paint::luminous(0xe060a0);

fn planks(at: Vec3, width: f32) -> Paint {
    let plank = hash(vec3(at.x / (6.0 * width) + 9.0 * hash(Vec3::Z * at.z / width), 0.0, at.z / width));
    ramp(&[0x584870, 0x68547c, 0x786088].map(Paint::gloss), plank)
}

fn lantern(grid: &mut Grid, middle: Vec3, radius: f32, paint: Paint) {
    grid.egg(middle, vec3(1.0, 1.2, 1.0) * radius, paint);
    grid.cylinder(middle + Vec3::Y * radius * 1.1, radius * 0.4, 0.0, IRON);
}

fn parasol(grid: &mut Grid, foot: Vec3, radius: f32, paints: [Paint; 2]) {
    grid.rod(foot, foot + Vec3::Y * 1.6 * radius, 0.0, IRON);
    for step in 0..4 {
        let (lift, radius) = (1.3 * radius + step as f32 * grid.cube, radius * (1.0 - 0.26 * step as f32));
        disc(grid, foot + Vec3::Y * lift, radius, 0.0, |turn, _| Some(paints[(turn * 12.0) as usize % 2]));
    }
}

fn cherry(grid: &mut Grid, foot: Vec3, height: f32) {
    let (mut dice, fork) = (Dice::at(foot), foot + Vec3::Y * 0.5 * height);
    grid.stand(foot, vec3(0.4, 0.15, 0.4) * height, CONCRETE);
    grid.rod(foot, fork, 0.05 * height, IRON);
    for way in around(6).map(|way| way * 0.36).chain([Vec3::Y * 0.2]) {
        let end = fork + (way + Vec3::Y * 0.22 + dice.within(Vec3::splat(0.08))) * height;
        grid.rod(fork, end, 0.0, IRON);
        grid.lump(end, vec3(0.2, 0.12, 0.2) * height, CHERRY.shaded(dice.pick(&[0.6, 0.8, 1.0])));
    }
}

/// A lacquered kerb in a roof of glazed tiles, with a tea terrace on one side and a neon sign on the other.
fn crown(grid: &mut Grid) {
    const EAVES: f32 = 1.5;
    ring(grid, [0.0, 1.0], [-1.0, 0.0], |round, at| {
        Some(if at.y > -0.5 || round.along % 0.5 < 0.25 { VERMILION } else { PAPER })
    });
    ring(grid, [KERB.x, EAVES], [-0.5, 0.75], |Round { out, along }, at| {
        let sag = 0.4 * smooth(0.8, EAVES, out) - 0.6 * smooth(HALF + 0.2, HALF + EAVES + 0.3, along);
        let (is_hip, is_rib) = (HALF + out - along < 0.13, (along + 0.0625) % 0.25 < 0.125);
        let top = LEDGE.y - sag + if is_hip { 0.0625 } else { -0.0625 * f32::from(!is_rib) };
        (at.y < top && at.y > top - 0.25).then(|| match () {
            _ if is_hip => GILT,
            _ if out > EAVES - 0.07 => Paint::lit(0x20c8c8),
            _ => GLAZE.shaded(if is_rib { 1.0 } else { 0.6 } * if out % 0.25 < 0.0625 { 0.75 } else { 1.0 }),
        })
    });
    ring(grid, [0.0, KERB.x], [0.0, KERB.y], |Round { out, along }, _| {
        Some(match out {
            _ if along > HALF => GILT,
            0.125..0.25 if (along + 0.125) % 1.0 < 0.25 => GILT,
            ..0.0625 => IRON,
            _ => VERMILION,
        })
    });
    for foot in in_each_corner(vec3(HALF + 0.62, 0.0, 2.0)) {
        grid.stand(foot, vec3(0.125, 0.5, 0.125), IRON);
        lantern(grid, foot + Vec3::Y * 0.55, 0.2, if foot.x * foot.z > 0.0 { RED } else { AMBER });
    }

    let deck = vec3(-4.75, -1.25, 0.0);
    grid.fill(deck - vec3(1.0, 0.125, 1.5), deck + vec3(1.5, 0.0, 1.5), |at| {
        let is_edge = at.x < deck.x - 0.9375 || at.z.abs() > 1.4375;
        Some(if is_edge { PINK.shaded(0.7) } else { planks(at, 0.1875) })
    });
    parasol(grid, deck + vec3(-0.3, 0.0, 0.3), 0.5, [Paint::luminous(0xe84040), Paint::luminous(0xffe0c0)]);
    cherry(grid, deck + vec3(-0.25, 0.0, -0.8), 1.2);
    let cat = ["k.k....", "kkk.kk.", "akakkkk", "kkkkkkk", ".kkkkk.", "......k", "...kkk."];
    let fur = [('k', Paint::luminous(0xc8c0d8)), ('a', AMBER)];
    inlay(grid, vec3(-3.5625, LEDGE.y, -0.5), vec3(0.0625, 0.125, 0.0625), &cat, &fur);

    let sign = vec3(4.5, -0.5, -1.5);
    for z in [0.375, 1.5] {
        grid.block(sign + vec3(-1.0, -0.25, z), sign + vec3(1.0, -0.125, z + 0.125), IRON);
    }
    grid.block(sign - Vec3::Y * 0.125, sign + vec3(0.875, 0.0, 1.875), CYAN.shaded(0.7));
    grid.block(sign + vec3(0.0625, -0.125, 0.0625), sign + vec3(0.8125, 0.0, 1.8125), IRON);
    let letters = ["..p..", "ppppp", "p...p", ".p.p.", "p...p", "", "aaaaa", "..a..", "aaaaa", "a.a.a", "a.a.a"];
    inlay(grid, sign + vec3(0.125, 0.0, 0.25), vec3(0.125, 0.0625, 0.125), &letters, &[('p', PINK), ('a', AMBER)]);

    // A gate, which is seen from the side.
    let gate = vec3(0.0, 0.0, -3.625);
    for x in [-0.8, 0.8] {
        grid.stand(gate + Vec3::X * x, vec3(0.1875, 1.25, 0.1875), Paint::luminous(0xd03018));
    }
    grid.stand(gate + Vec3::Y * 0.875, vec3(2.125, 0.125, 0.125), Paint::luminous(0xd03018));
    grid.stand(gate + Vec3::Y * 0.9375, vec3(0.25, 0.3125, 0.25), AMBER);
    for (lift, paint) in [(1.25, Paint::luminous(0xd03018)), (1.375, GLAZE)] {
        grid.columns(gate - vec3(1.375, 0.0, 0.125), gate + vec3(1.375, 2.0, 0.125), paint, |at| {
            let bottom = lift + 0.18 * (at.x / 1.3).powi(4);
            Some([bottom, bottom + 0.125])
        });
    }
}

/// Dark paper screens in lacquered frames.
fn lining(Panel { within, luck, .. }: Panel) -> Paint {
    match within.abs() {
        edge if edge.max_element() > 0.375 => Paint::matte(0x582838),
        middle if middle.min_element() < 0.0625 => Paint::matte(0x282440),
        _ => Paint::matte(0x444070).shaded(0.85 + 0.3 * luck),
    }
}

/// A corner of the shrine, with lit windows between its columns and a skirt of tiles to each storey.
fn post(grid: &mut Grid) {
    grid.fill(vec3(0.0, -STOREY, -1.25), vec3(1.25, 0.0, 0.0), |at| {
        let (is_column, up) = ([at.x, -at.z].iter().all(|at| !(0.25..1.0).contains(at)), at.y.rem_euclid(3.0));
        let is_bar = up % 0.5 < 0.125 || [at.x, -at.z].iter().any(|at| (0.5..0.625).contains(at));
        Some(match up {
            _ if is_column => VERMILION,
            0.5..2.0 if !is_bar => PAPER,
            _ => VERMILION.shaded(0.45),
        })
    });
    for eaves in [-3.625, -0.625] {
        for (step, paint) in [(0.0, Paint::lit(0x20b0b0)), (1.0, GLAZE), (2.0, GLAZE), (3.0, GLAZE)] {
            let (reach, y) = (1.875 - 0.1875 * step, eaves + 0.125 * step);
            grid.block(vec3(0.0, y, -reach), vec3(reach, y + 0.125, 0.0), paint);
        }
        for at in [vec3(1.625, eaves - 0.4, -0.25), vec3(0.25, eaves - 0.4, -1.625)] {
            lantern(grid, at, 0.25, RED);
        }
    }
}

/// The tower's roof: wet planks inside a rail of lamps.
fn terrace(grid: &mut Grid) {
    const EDGE: f32 = 4.25;
    ring(grid, [-HALF, EDGE], [-1.0, 0.0], |round, at| {
        Some(match round.out {
            0.25..0.375 => CYAN.shaded(0.5),
            ..0.75 => IRON,
            out if out > EDGE - 0.125 && at.y > -0.375 => PINK.shaded(0.7),
            _ => planks(at, 0.375),
        })
    });
    ring(grid, [EDGE - 0.375, EDGE - 0.25], [0.0, 0.75], |round, at| {
        let is_post = (round.along + 0.125) % 1.625 < 0.25;
        if at.y > 0.625 { is_post.then_some(AMBER) } else { (is_post || at.y > 0.5).then_some(VERMILION) }
    });
    cherry(grid, vec3(5.25, 0.0, -4.75), 3.0);
    cherry(grid, vec3(-5.25, 0.0, 4.0), 2.4);
    parasol(grid, vec3(5.25, 0.0, -1.25), 1.0, [Paint::luminous(0xe84040), Paint::luminous(0xffe0c0)]);
    for foot in [vec3(5.5, 0.0, 1.5), vec3(-2.0, 0.0, 5.5)] {
        grid.stand(foot, vec3(0.25, 0.75, 0.25), IRON);
        lantern(grid, foot + Vec3::Y, 0.35, AMBER);
    }
}

/// The tower, and blocks of lower ones between lit streets, as far as the harbour.
fn below() -> Vec<Figure> {
    const BLOCK: f32 = 21.0;
    const WHARF: f32 = -22.5;
    let mut grid = Grid::new(vec3(-136.5, WATER - 1.0, WHARF), vec3(136.5, FLOOR.y - 1.0, 103.5), 0.75);
    let [low, high] = grid.bounds();
    grid.fill(low, high.with_y(QUAY), |at| {
        let from_street = (((at.xz() - FLOOR.xz()) / BLOCK).fract_gl() - 0.5).abs() * BLOCK;
        let (across, luck) = (from_street.min_element(), hash(at.with_y(0.0) / 1.5));
        let is_eastbound = (at.x + at.z - FLOOR.z).rem_euclid(3.0) < 1.5;
        Some(match across {
            ..1.5 if luck < 0.2 && is_eastbound => RED,
            ..1.5 if luck < 0.2 => Paint::neon(0xfff0d0),
            ..1.5 => Paint::luminous(0x583038),
            ..2.25 if from_street.max_element() % 3.75 < 0.75 => AMBER,
            _ => CONCRETE.shaded(0.6),
        })
    });
    for (row, column) in (-2..=3).flat_map(|row| (-6..=6).map(move |column| (row as f32, column as f32))) {
        let foot = (FLOOR + vec3(column, 0.0, row) * BLOCK).with_y(QUAY);
        let mut dice = Dice::at(foot);
        let tallest = 12.0 + 14.0 * smooth(-2.0, 0.0, row);
        let size = vec3(dice.between(10.0, 14.0), tallest * dice.between(0.3, 1.0), dice.between(10.0, 14.0));
        let is_ours = row == 0.0 && column == 0.0;
        towers::tower(&mut grid, foot, if is_ours { vec3(9.0, 100.0, 9.0) } else { size }, 0.9);
    }
    vec![grid.finish()]
}

/// Rain.
fn drift() -> Emitter {
    Emitter {
        centre: vec3(1.0, 5.0, 0.0),
        half_size: vec3(14.0, 2.0, 9.0),
        life: 1.2,
        velocity: vec3(-2.5, -22.0, 0.0),
        size: [0.018; 2],
        streak: 0.05,
        colours: [Colour::hex(0x8fb0ff).faded(0.35); 2],
        glow: 0.7,
        count: 420,
        ..Emitter::default()
    }
}
