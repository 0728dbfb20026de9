//! The part of a well that is drawn with its cells: a strip of light round the opening, the column lines, and plain
//! walls for whenever the stage's own cannot be seen.

use glam::{Vec2, Vec3, vec3};

use super::{BACK_Z, FLOOR_Y, HALF_WIDTH, RIM_Y, Well};
use crate::{
    render::picture::{Colour, Sheet},
    rules::well::{VISIBLE_ROWS, WIDTH},
    world::{
        Viewport,
        effects::Effects,
        palette::{DANGER, NIGHT, STEEL},
    },
};

/// The width of the strip of light. It hides the sides of the outermost cubes, as the wall behind it would.
const STRIP: f32 = 0.2;
const PLAIN_WALL: f32 = 0.5;
const FACE_Z: f32 = 0.51;
const HEIGHT: f32 = VISIBLE_ROWS as f32;

impl Well<'_> {
    /// At an `opacity` below 1 the stage's walls show through them.
    pub(super) fn plain_walls(&self, viewport: &mut Viewport, theme: Colour, opacity: f32) {
        if opacity <= 0.0 {
            return;
        }
        let steel = STEEL.mixed(theme, 0.12);
        let sheet = |corner: Vec3, across, up, colour: Colour| {
            Sheet::new(self.origin + corner, across, up, colour.faded(opacity))
        };
        let (corner, outer) = (vec3(-HALF_WIDTH, FLOOR_Y, BACK_Z), HALF_WIDTH + PLAIN_WALL);
        let (across, up, out) = (Vec3::X * WIDTH as f32, Vec3::Y * HEIGHT, Vec3::Z * (0.5 - BACK_Z));
        let back = sheet(corner, across, up, NIGHT.mixed(theme, 0.07));
        let insides = [
            Sheet { top: NIGHT.dimmed(0.6).faded(opacity), ..back },
            sheet(corner, across, out, steel.dimmed(0.6)),
            sheet(corner, out, up, steel.dimmed(0.4)),
            sheet(corner + across, out, up, steel.dimmed(0.4)),
        ];
        let faces = [
            sheet(vec3(-outer, 0.0, 0.5), Vec3::X * 2.0 * outer, Vec3::Y * FLOOR_Y, steel),
            sheet(vec3(-outer, FLOOR_Y, 0.5), Vec3::X * PLAIN_WALL, up, steel),
            sheet(vec3(HALF_WIDTH, FLOOR_Y, 0.5), Vec3::X * PLAIN_WALL, up, steel),
        ];
        let sheets = if opacity < 1.0 { &mut viewport.picture.sheets } else { &mut viewport.picture.backdrop };
        sheets.extend(insides.into_iter().chain(faces));
    }

    /// One narrow sheet each, which fills far fewer pixels than a ruled sheet over the whole back.
    pub(super) fn column_lines(&self, viewport: &mut Viewport, theme: Colour) {
        const LINE_PX_AT_720: f32 = 2.6;
        let cell_px =
            (viewport.lens.to_pixel(self.at(5.0, 10.0)) - viewport.lens.to_pixel(self.at(4.0, 10.0))).length();
        let width = LINE_PX_AT_720 * (viewport.size_px.y / 720.0).max(1.0) / cell_px.max(4.0);
        let colour = theme.mixed(Colour::WHITE, 0.4).faded(0.04);
        for column in 1..WIDTH {
            let foot = self.origin + vec3(column as f32 - HALF_WIDTH - width / 2.0, FLOOR_Y, BACK_Z + 0.01);
            let line = Sheet::new(foot, Vec3::X * width, Vec3::Y * HEIGHT, colour);
            viewport.picture.sheets.push(Sheet { softness: [255, 0], ..line });
        }
    }

    /// In the stage's colour. It reddens with danger, and answers clears.
    pub(super) fn light_strip(&self, viewport: &mut Viewport, theme: Colour, danger: f32, effects: &Effects) {
        let lit = theme.mixed(Colour::WHITE, 0.15);
        let colours: [Colour; VISIBLE_ROWS] = std::array::from_fn(|row| {
            effects.on_frame(row as f32 + 0.5, lit.mixed(DANGER, danger * (1.0 + row as f32 / HEIGHT)))
        });
        let corner = self.origin + vec3(-HALF_WIDTH - STRIP, FLOOR_Y, FACE_Z);
        let sill = Sheet::new(corner, Vec3::X * (WIDTH as f32 + 2.0 * STRIP), Vec3::NEG_Y * STRIP, colours[0]);
        viewport.picture.backdrop.push(sill);
        let mut foot = corner;
        for run in colours.chunk_by(PartialEq::eq) {
            let (sides, up) = ([foot, foot + Vec3::X * (WIDTH as f32 + STRIP)], Vec3::Y * run.len() as f32);
            viewport.picture.backdrop.extend(sides.map(|foot| Sheet::new(foot, Vec3::X * STRIP, up, run[0])));
            foot += up;
        }
    }

    /// A red glow over the top of the well.
    pub(super) fn warning(&self, viewport: &mut Viewport, danger: f32) {
        if danger > 0.0 {
            let middle = self.origin + vec3(0.0, RIM_Y - 2.0, BACK_Z + 0.02);
            viewport.picture.sheets.push(super::halo(middle, Vec2::new(9.0, 7.0), DANGER.faded(0.13 * danger)));
        }
    }
}
