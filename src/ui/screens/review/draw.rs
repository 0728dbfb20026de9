//! REVIEW: the player's placement and the bot's in two wells, a panel about the piece, and the marked timeline.

mod bar;
mod panel;

use glam::Vec3;

use crate::{
    render::picture::{Colour, Cube},
    rules::well::{Cell, Placement},
    ui::{
        kit::canvas::{Canvas, Pen, Rect, text},
        labels,
        screens::ReviewPage,
    },
    world::{
        camera::Angle,
        palette::{self, ACCENT, tile},
        stage::{self, StageContext},
        well::{self, CELL_EDGE, Well},
    },
};

/// The two kinds of mark differ in lightness and in place too.
const FAULT: Colour = Colour::hex(0x7fd0ff);
const COSTLY: Colour = Colour::hex(0xff5a4a);
/// From the middle of the floor to the middle of each well.
const WELL_X: f32 = 6.2;
const PANEL_WIDTH: i32 = 224;
const CAPTION: i32 = 17;
const GAP: i32 = 4;

impl ReviewPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        let mut room = canvas.area.inset(2, 2);
        let bar = room.take_bottom(bar::height(canvas));
        room.take_bottom(GAP);
        let panel = if canvas.is_portrait() {
            let height = (room.h * 2 / 5).clamp(panel::HEIGHTS[0], panel::HEIGHTS[1]);
            room.take_bottom(height).centred(bar.w.min(PANEL_WIDTH + 40), height)
        } else {
            // The two wells together are about square.
            room = room.centred(room.w.min(room.h + PANEL_WIDTH), room.h);
            room.take_right(PANEL_WIDTH).centred(PANEL_WIDTH, panel::HEIGHTS[1])
        };
        wells(canvas, self, room.inset(GAP, 0));
        panel::draw(canvas, self, panel);
        bar::draw(canvas, self, bar.centred(bar.w.min(crate::ui::kit::canvas::WIDE), bar.h));
    }
}

fn wells(canvas: &mut Canvas, page: &ReviewPage, mut room: Rect) {
    room.take_bottom(CAPTION + GAP);
    let angle = canvas.chosen_angle();
    let angle = Angle { yaw: 0.0, distance: angle.distance.map(|distance| distance * 1.4), ..angle };
    let note = page.note();
    let (played, best) = (note.map(|note| note.placement), note.and_then(|note| Some(note.verdict?.best)));
    let tops = played.into_iter().chain(best).map(|placement| placement.sorted_cells()[3].1 as usize + 1);
    let rows = tops.fold(well::rows_in_play(page.view().game()), usize::max);
    canvas.aim(angle, [well::bounds(-WELL_X)[0], well::bounds_of_rows(WELL_X, rows)[1]], room);
    let theme = stage::draw(canvas, StageContext::Game(page.view()));
    for (x, name, placement) in
        [(-WELL_X, labels::seat_name(&page.setup, page.seat), played), (WELL_X, text!("BOT"), best)]
    {
        let (well, first) = (Well::new(page.view(), x), canvas.picture.cubes.len());
        well.draw(canvas, theme, false);
        for cube in canvas.picture.cubes[first..].iter_mut().filter(|cube| cube.tile != tile::FRAME) {
            cube.colour = cube.colour.mixed(palette::STEEL, 0.35).dimmed(0.6);
        }
        placement.into_iter().for_each(|placement| piece(canvas, well, placement));
        let outline = canvas.outline_of(well::bounds(x));
        let caption = Rect { y: outline.bottom() + 1, h: CAPTION, ..outline }.inset(GAP, 0);
        let inside = canvas.light_panel(caption);
        let letters = (inside.w / 8).max(0) as usize;
        canvas.text(inside, &text!("{name:.letters$}"), Pen::SMALL.centred().coloured(ACCENT));
    }
}

/// Lit, and edged in white, on a stack that has been dimmed.
fn piece(canvas: &mut Canvas, well: Well, placement: Placement) {
    let (colour, face) = palette::look(Cell::Block(placement.piece), canvas.appearance);
    for (x, y) in placement.cells() {
        let centre = well.at(x.into(), y.into());
        canvas.picture.cubes.push(Cube::new(centre, CELL_EDGE, colour, face).glowing(0.6));
        let edge = Cube::new(centre + Vec3::Z * 0.05, 1.0, Colour::WHITE, tile::GHOST);
        canvas.picture.translucent_cubes.push(edge.glowing(0.8));
    }
}
