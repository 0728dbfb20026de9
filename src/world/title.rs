//! The scenery of the menus: the stage, and the title in cubes.

use glam::{Vec2, Vec3};

use super::{
    Dice, Rect, Viewport,
    camera::Angle,
    ease_out,
    palette::{self, ACCENT, tile},
    progress, stage,
    well::CELL_EDGE,
};
use crate::{
    render::picture::{Colour, Cube},
    rules::well::{Cell, Piece},
};

const WORD: [&str; 5] = [
    "ZZZ.LLL.OOO.SS..III.TTT",
    ".Z..L....O..S.S..I..T..",
    ".Z..LL...O..SS...I..TTT",
    ".Z..L....O..S.S..I....T",
    ".Z..LLL..O..S.S.III.TTT",
];
const WORD_MIDDLE: Vec3 = Vec3::new(0.0, 19.4, 0.0);
const FLIGHT_MS: u32 = 700;
const COLUMN_DELAY_MS: u32 = 26;
const ASSEMBLY_MS: u32 = FLIGHT_MS + 38 * COLUMN_DELAY_MS;

/// It follows the word in smaller cubes, and is as deep as it is bold.
const THREE_D: [&str; 7] =
    ["####..####..", "...##.##.##.", "...##.##..##", ".###..##..##", "...##.##..##", "...##.##.##.", "####..####.."];
const THREE_D_CUBE: f32 = 5.0 / 7.0;
const THREE_D_LAYERS: u32 = 2;
const WIDTH: f32 = 33.0;

const BOX: [Vec3; 2] = [Vec3::new(-12.3, -1.0, 0.0), Vec3::new(12.3, 23.5, 0.0)];

/// Sets the camera that the title is composed for.
pub fn aim(viewport: &mut Viewport) {
    viewport.aim(Angle::FRONT, BOX, viewport.area);
}

/// The title, whose cubes fly in from the left letter to the right. Returns where it comes to rest.
pub fn word(viewport: &mut Viewport, age_ms: u64) -> Rect {
    let appearance = viewport.appearance;
    let age_ms = if appearance.reduced_motion { ASSEMBLY_MS } else { age_ms.min(ASSEMBLY_MS.into()) as u32 };
    if age_ms < ASSEMBLY_MS {
        viewport.redraw_in(0);
    }
    let size = (viewport.area.w as f32 / viewport.outline_of(BOX).w as f32 * 22.0 / WIDTH).min(0.88);
    let letters = cells(&WORD).filter_map(|(at, letter)| {
        Some((at.extend(0.0), CELL_EDGE, palette::look(Cell::Block(Piece::from_letter(letter)?), appearance)))
    });
    let three_d =
        cells(&THREE_D).flat_map(|(at, _)| (0..THREE_D_LAYERS).map(move |layer| at.extend(0.3 - layer as f32)));
    let three_d = three_d.map(|at| {
        let colour = if at.z > 0.0 { Colour::WHITE.mixed(ACCENT, 0.9 - at.y / 7.0) } else { Colour::hex(0x801048) };
        (Vec3::X * (WIDTH - 12.0 * THREE_D_CUBE) + at * THREE_D_CUBE, CELL_EDGE * THREE_D_CUBE, (colour, tile::PLAIN))
    });
    for (at, edge, (colour, tile)) in letters.chain(three_d) {
        let mut dice = Dice::keyed([5, (at.x * 2.0) as u32, (at.y * 2.0 - at.z * 20.0 + 20.0) as u32]);
        let done = progress(age_ms.saturating_sub((at.x + at.y) as u32 * COLUMN_DELAY_MS), FLIGHT_MS);
        let home = WORD_MIDDLE + (at - Vec3::new(WIDTH / 2.0, 2.5, 0.0)) * size;
        let left = 1.0 - ease_out(done);
        let from = Vec3::new(dice.between(-9.0, 9.0), dice.between(2.0, 9.0), dice.between(-22.0, 10.0));
        if done > 0.0 {
            let cube = Cube::new(home + from * left, edge * size * (4.0 * done).min(1.0), colour, tile);
            viewport.picture.cubes.push(cube.turned(dice.tumble(5.0 * left)).glowing(0.35));
        }
    }
    let half = Vec3::new(WIDTH / 2.0, 2.5, 0.5) * size;
    stage::shade(viewport, [WORD_MIDDLE - half - 0.6, WORD_MIDDLE + half + 0.6], 0.88);
    viewport.outline_of([WORD_MIDDLE - half, WORD_MIDDLE + half])
}

/// The middles of the filled cells of a drawing, with y up from its last row.
fn cells<'a>(rows: &'a [&str]) -> impl Iterator<Item = (Vec2, char)> + 'a {
    rows.iter().rev().enumerate().flat_map(|(y, row)| {
        let filled = row.chars().enumerate().filter(|(_, letter)| *letter != '.');
        filled.map(move |(x, letter)| (Vec2::new(x as f32, y as f32) + 0.5, letter))
    })
}
