//! REVIEW: the player's placement and the bot's in two wells, a panel about the piece, and the marked timeline.

mod bar;
mod panel;

use glam::Vec3;

use crate::{
    render::picture::Cube,
    rules::well::{Cell, Placement},
    ui::{kit::prelude::*, screens::ReviewPage},
    world::{
        camera::Angle,
        palette::{self, tile},
        stage::{self, StageContext},
        well::{self, CELL_EDGE, Well},
    },
};

/// The two kinds of mark differ in lightness and in place too.
const FAULT: Colour = Colour::hex(0x7fd0ff);
const COSTLY: Colour = Colour::hex(0xff5a4a);
/// From the middle of the floor to the middle of each well.
const WELL_X: f32 = well::PITCH / 2.0;
const PANEL_WIDTH: i32 = letters(28);
const PANEL: Panel = Panel::CARD.wide(PANEL_WIDTH);
const MIN_PANEL_HEIGHT: i32 = 14 * LINE;
const CAPTION_HEIGHT: i32 = GLYPH + 1 + 2 * Panel::LIGHT.margin;

impl ReviewPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        let mut room = canvas.safe_area();
        Panel::BAR.as_strip_of(room.h / 5).dock(canvas, &mut room, Edge::Bottom, |bar| bar::contents(bar, self));
        // The two wells together are about square.
        room = room.at_most(room.h + PANEL_WIDTH, room.h);
        let edge = canvas.edge(Edge::Right, Edge::Bottom);
        // It has the room for the most keys, so that neither its top nor the wells move from piece to piece.
        let limit = if canvas.is_portrait() { (room.h * 2 / 5).max(MIN_PANEL_HEIGHT) } else { room.h };
        let [w, h] = PANEL.size(canvas, Rect { h: limit, ..room }, |card| panel::contents(card, self, usize::MAX));
        let mut place = room.take(edge, if canvas.is_portrait() { h } else { w }).centred(w, h);
        room.take(edge, GAP);
        PANEL.stack(canvas, &mut place, |card| panel::contents(card, self, self.note().map_or(0, panel::key_lines)));
        wells(canvas, self, room.inset(GAP, 0));
    }
}

fn wells(canvas: &mut Canvas, page: &ReviewPage, mut room: Rect) {
    room.take_bottom(CAPTION_HEIGHT + GAP);
    let angle = canvas.chosen_angle();
    let angle = Angle { yaw: 0.0, distance: angle.distance.map(|distance| distance * 1.4), ..angle };
    let note = page.note();
    let (played, best) = (note.map(|note| note.placement), note.and_then(|note| Some(note.verdict?.best)));
    let tops = played.into_iter().chain(best).map(|placement| placement.sorted_cells()[3].1 as usize + 1);
    let rows = tops.fold(well::rows_in_play(page.view().game()), usize::max);
    canvas.aim_at_wells(angle, [well::bounds(-WELL_X)[0], well::bounds_of_rows(WELL_X, rows)[1]], room);
    let theme = stage::draw(canvas, StageContext::Game(page.view()));
    for (x, name, placement) in
        [(-WELL_X, labels::seat_name(&page.setup, page.seat), played), (WELL_X, text!("BOT"), best)]
    {
        let (well, first) = (Well::new(page.view(), x), canvas.picture.cubes.len());
        well.draw(canvas, theme, false);
        for cube in canvas.picture.cubes[first..].iter_mut() {
            cube.colour = cube.colour.mixed(palette::STEEL, 0.35).dimmed(0.6);
        }
        placement.into_iter().for_each(|placement| piece(canvas, well, placement));
        let outline = canvas.outline_of(well::bounds(x));
        let caption = Rect { y: outline.bottom() + 1, h: CAPTION_HEIGHT, ..outline }.inset(GAP, 0);
        let inside = Panel::LIGHT.frame(canvas, caption);
        canvas.text(inside, cut(&name, inside.w), Pen::ACCENT.centred());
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
