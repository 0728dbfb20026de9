//! The city's well: a gate of red lacquer under a tiled roof, hung with lanterns.

use super::*;

const VERMILION: Paint = Paint::lacquer(0xd83018);
const BLACK: Paint = Paint::wet(0x1c1828);
const GOLD: Paint = Paint::lacquer(0xf0b038);
const TILE: Paint = Paint::lacquer(0x1c7078);
const GRANITE: Paint = Paint::wet(0x8480a0);
const PAPER: Paint = Paint::neon(0xff8838);

pub const DESIGN: Design = Design {
    walls,
    back,
    stuff: IRON,
    rail: |along| if along < 0.25 { VERMILION.shaded(0.7) } else { VERMILION },
    corner: GOLD,
    cap,
    coat,
    lamp: Lamp { position: vec3(8.5, 3.0, 3.0), reach: 13.0, colour: vec3(2.2, 1.0, 0.4) },
};

/// Rows of waves, as on a painted screen.
fn back(at: Vec2) -> Paint {
    let ring = |row: f32| vec2((at.x + 1.25 * row).rem_euclid(2.5) - 1.25, at.y - 1.25 * row + 0.25).length();
    let row = (at.y / 1.25).floor();
    let radius = if ring(row) < 1.4 { ring(row) } else { ring(row + 1.0) };
    Paint::soft(0x201e34).shaded(if (radius * 2.0).fract() < 0.4 { 1.14 } else { 0.94 })
}

fn coat(Spot { at, paint, luck, .. }: Spot) -> Paint {
    match paint {
        VERMILION => paint.shaded(0.88 + 0.12 * noise(at * vec3(3.0, 0.3, 3.0))),
        GRANITE => paint.shaded(brick(at.xy(), vec2(2.0, 4.0)).map_or(0.6, |stone| 0.8 + 0.2 * stone + 0.1 * luck)),
        _ => paint,
    }
}

fn walls(grid: &mut Grid, span: Span) {
    let (wall, eave) = (span.wall(), span.pick(7.0, 10.0));
    grid.block(vec3(0.0, DECK_Y, -3.0), vec3(wall + 0.75, -0.5, 2.0), GRANITE);
    grid.block(vec3(0.0, -0.5, -2.5), vec3(wall + 0.5, 0.0, 1.5), GRANITE);
    grid.block(vec3(0.0, 0.0, -2.0), vec3(wall + 0.25, FLOOR_Y, 1.0), VERMILION);
    for x in [0.5, 2.0, 3.5] {
        grid.block(vec3(x, 0.0, 0.75), vec3(x + 0.5, 0.25, 1.25), GOLD);
    }

    grid.block(vec3(5.0, FLOOR_Y, -1.75), vec3(wall, LINTEL_Y, 0.5), VERMILION);
    grid.block(vec3(5.5, FLOOR_Y, 0.5), vec3(wall - 0.25, LINTEL_Y, 0.75), VERMILION);
    for (y, height) in [(FLOOR_Y, 2.25), (RIM_Y - 0.5, 1.0)] {
        grid.block(vec3(5.0, y, -2.0), vec3(wall + 0.25, y + height, 1.0), BLACK);
        grid.block(vec3(5.0, y + height, -2.0), vec3(wall + 0.25, y + height + 0.25, 1.0), GOLD);
        grid.block(vec3(5.0, y - 0.25, -2.0), vec3(wall + 0.25, y, 1.0), GOLD);
        grid.stand(vec3(wall / 2.0 + 2.75, y + height / 2.0 - 0.25, 1.0), Vec3::splat(0.5), GOLD);
    }
    // The brackets under the roof step outwards.
    for step in 0..span.pick(2, 4) {
        let (out, y) = (0.5 * step as f32, LINTEL_Y - span.pick(1.0, 2.0) + 0.5 * step as f32);
        grid.block(vec3(5.0, y, -2.0), vec3(wall + 0.25 + out, y + 0.25, 1.0), VERMILION);
        grid.block(vec3(wall - 0.25 + out, y + 0.25, -2.0), vec3(wall + 0.25 + out, y + 0.5, 1.0), GOLD);
    }
    grid.block(vec3(0.0, LINTEL_Y, -1.5), vec3(eave - 1.0, LINTEL_Y + 0.75, 0.75), VERMILION);
    roof(grid, vec3(eave, LINTEL_Y + 0.5, -0.5), 1.75, 5);
    if span == Span::Wide {
        lantern(grid, vec3(eave - 0.5, LINTEL_Y - 0.75, 0.75), 0.75);
        stone_lantern(grid, vec3(8.75, DECK_Y, -1.5));
    }
    grid.mirror();

    grid.block(vec3(-1.25, LINTEL_Y, 1.0), vec3(1.25, LINTEL_Y + 1.75, 1.5), GOLD);
    let crest = ["kkkkkkkk", "kcccccck", "kcccccck", "kkkcckkk", "kkkcckkk"];
    grid.sprite(vec3(-1.0, LINTEL_Y + 0.25, 1.5), Vec3::splat(0.25), &crest, &[('k', BLACK), ('c', CYAN)]);
    if span == Span::Wide {
        sign(grid, vec3(-6.75, 10.0, 0.75), PINK);
        sign(grid, vec3(5.5, 6.0, 0.75), CYAN);
    }
}

/// The right half of a roof whose eave ends at `tip`, and curls up there.
fn roof(grid: &mut Grid, tip: Vec3, depth: f32, courses: u32) {
    let curl = |x: f32| 1.1 * depth / 1.75 * (x / tip.x).powi(4);
    for course in 0..courses {
        let (inset, y) = (course as f32 * depth / courses as f32, tip.y + 0.25 * course as f32);
        let corner = vec3(tip.x - 0.6 * inset, y + 2.0, tip.z + depth - inset);
        grid.fill(vec3(0.0, y, tip.z - depth + inset), corner, |at| {
            let paint = match course {
                0 => PINK.shaded(0.8),
                _ if course + 1 == courses => GOLD,
                _ => TILE.shaded(if at.x.rem_euclid(0.75) < 0.25 { 0.6 } else { 1.0 }),
            };
            (0.0..0.25).contains(&(at.y - y - curl(at.x))).then_some(paint)
        });
    }
}

fn lantern(grid: &mut Grid, middle: Vec3, radius: f32) {
    grid.rod(middle, middle + Vec3::Y * 2.0, 0.0, BLACK);
    grid.egg(middle, vec3(radius, 1.15 * radius, radius), PAPER);
    for y in [-radius - 0.25, radius] {
        grid.stand(middle + Vec3::Y * y, vec3(0.75, 0.25, 0.75), BLACK);
    }
    grid.stand(middle - Vec3::Y * (radius + 0.75), vec3(0.25, 0.5, 0.25), GOLD);
}

fn stone_lantern(grid: &mut Grid, foot: Vec3) {
    let tiers = [(1.5, 0.5, GRANITE), (0.5, 1.25, GRANITE), (1.5, 0.25, GRANITE), (1.0, 1.0, PAPER)];
    let hat = [(2.0, 0.25, TILE), (1.5, 0.25, TILE), (1.0, 0.25, TILE), (0.5, 0.5, GOLD)];
    grid.pile(foot, tiers.into_iter().chain(hat));
}

/// A board with three made-up characters in neon.
fn sign(grid: &mut Grid, corner: Vec3, neon: Paint) {
    let characters = [
        ["..#..", "#####", "..#..", ".#.#.", "#...#"],
        ["#####", "#.#.#", "#####", "..#..", ".###."],
        ["#..#.", "#.###", "#..#.", "#..#.", "##.##"],
    ];
    grid.block(corner, corner + vec3(1.25, 5.75, 0.25), BLACK);
    for (index, rows) in characters.iter().enumerate() {
        let at = corner + Vec3::Y * (0.5 + 1.75 * index as f32);
        grid.sprite(at, Vec3::splat(0.25), rows, &[('#', neon.shaded(0.8))]);
    }
}

fn cap(grid: &mut Grid) {
    roof(grid, vec3(5.5, 0.25, 0.0), 1.0, 4);
    grid.block(vec3(0.0, 0.0, -0.5), vec3(4.5, 0.5, 0.25), BLACK);
    grid.mirror();
}
