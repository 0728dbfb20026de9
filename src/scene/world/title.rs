//! The scenery of the menus: the word TETRIS in cubes, heaps of pieces on the floor, and a few in the air.

use glam::{Quat, Vec2, Vec3};

use super::{Scatter, backdrop, ease_out, progress, well::CELL_EDGE};
use crate::{
    game::{Cell, Piece, Rotation},
    picture::{Cube, PackedRotation},
    scene::{
        camera::Angle,
        canvas::{Canvas, Rect},
        palette,
    },
};

const WORD: [&str; 5] = [
    "ZZZ.LLL.OOO.SS..III.TTT",
    ".Z..L....O..S.S..I..T..",
    ".Z..LL...O..SS...I..TTT",
    ".Z..L....O..S.S..I....T",
    ".Z..LLL..O..S.S.III.TTT",
];
const WORD_BOTTOM: f32 = 16.6;
const FLIGHT_MS: u32 = 700;
const COLUMN_DELAY_MS: u32 = 35;
const ASSEMBLY_MS: u32 = FLIGHT_MS + 28 * COLUMN_DELAY_MS;

const HEAPS: [(f32, [&str; 6]); 2] = [
    (-19.5, ["I.......", "IJJ.....", "IJOO....", "IJOOT...", "LSSTTT..", "LLLZZSSZ"]),
    (12.5, [".......L", ".....LLL", "....TOOI", "...TTOOI", ".SSJTZZI", "SSJJJZZI"]),
];

/// Each with where it hangs and how it is turned, as an axis times an angle.
const DRIFTERS: [(Piece, [f32; 3], [f32; 3]); 4] = [
    (Piece::T, [-17.5, 12.5, -4.0], [0.35, 0.55, 0.45]),
    (Piece::S, [18.0, 13.0, -5.0], [0.4, -0.55, -0.5]),
    (Piece::J, [-23.0, 19.0, -18.0], [-0.3, 0.3, -0.8]),
    (Piece::O, [24.0, 19.5, -20.0], [0.4, -0.1, 0.4]),
];

const ANGLE: Angle = Angle { yaw: 0.0, pitch: 0.24, distance: Some(44.0) };
const STAGE: [Vec3; 2] = [Vec3::new(-12.3, -1.5, 0.0), Vec3::new(12.3, 23.0, 0.0)];

/// Aims the camera and draws the floor and sky. `has_props` adds the pieces at the sides.
pub fn scenery(canvas: &mut Canvas, has_props: bool) {
    canvas.aim(ANGLE, STAGE, canvas.area);
    backdrop::draw(canvas, palette::theme(1));
    if !has_props {
        return;
    }
    for (left, rows) in HEAPS {
        for (at, cell) in cells(&rows) {
            push(canvas, Vec3::new(left + at.x, 0.5 + at.y, -4.0), cell, Quat::IDENTITY, 1.0);
        }
    }
    for (piece, centre, turn) in DRIFTERS {
        let rotation = PackedRotation::nearest(Quat::from_scaled_axis(turn.into())).unpacked();
        for (x, y) in piece.shape(Rotation::North) {
            let offset = Vec3::new(f32::from(x) - 1.0, f32::from(y) - 1.5, 0.0);
            push(canvas, Vec3::from(centre) + rotation * offset, Cell::Block(piece), rotation, 1.0);
        }
    }
}

/// The title, whose cubes fly in from the left letter to the right. Returns where it comes to rest.
pub fn word(canvas: &mut Canvas, age_ms: u64) -> Rect {
    let is_instant = canvas.shared.settings.accessibility.reduced_motion;
    let age_ms = if is_instant { ASSEMBLY_MS } else { age_ms.min(ASSEMBLY_MS.into()) as u32 };
    if age_ms < ASSEMBLY_MS {
        canvas.redraw_in(0);
    }
    let half_width = WORD[0].len() as f32 / 2.0;
    // The eye is level with the word, so it leans forwards to show its top.
    let lean = PackedRotation::nearest(Quat::from_rotation_x(0.3)).unpacked();
    for (at, cell) in cells(&WORD) {
        let mut scatter = Scatter::new([5, at.x as u32, at.y as u32]);
        let done = progress(age_ms.saturating_sub((at.x + at.y) as u32 * COLUMN_DELAY_MS), FLIGHT_MS);
        let home = Vec3::Y * (WORD_BOTTOM + 2.5) + lean * Vec3::new(at.x + 0.5 - half_width, at.y - 2.0, 0.0);
        let left = 1.0 - ease_out(done);
        let from = Vec3::new(scatter.between(-9.0, 9.0), scatter.between(2.0, 9.0), scatter.between(-22.0, 10.0));
        if done > 0.0 {
            push(canvas, home + from * left, cell, lean * scatter.tumble(5.0 * left), (4.0 * done).min(1.0));
        }
    }
    canvas.outline_of([Vec3::new(-half_width, WORD_BOTTOM, 0.5), Vec3::new(half_width, WORD_BOTTOM + 5.0, 0.5)])
}

/// The filled cells of a drawing, with y up from its last row.
fn cells<'a>(rows: &'a [&str]) -> impl Iterator<Item = (Vec2, Cell)> + 'a {
    rows.iter().rev().enumerate().flat_map(|(y, row)| {
        let piece_at =
            move |(x, letter)| Some((Vec2::new(x as f32, y as f32), Cell::Block(Piece::from_letter(letter)?)));
        row.chars().enumerate().filter_map(piece_at)
    })
}

fn push(canvas: &mut Canvas, centre: Vec3, cell: Cell, rotation: Quat, size: f32) {
    let (colour, tile) = palette::look(cell, canvas.shared.settings.accessibility);
    canvas.picture.cubes.push(Cube::new(centre, CELL_EDGE * size, colour, tile).turned(rotation));
}
