//! HOLD and NEXT.

use super::Showing;
use crate::{
    rules::well::{Game, Piece},
    ui::kit::prelude::*,
    world::{
        preview,
        stage::{self, Span},
        well::Well,
    },
};

/// The width of HOLD and of NEXT where they stand alone: in portrait and in a drill.
pub const BOX_WIDTH: i32 = 52;
const PADDING: i32 = 3;
const CAPTION: i32 = LINE + PADDING;
const BORDER: i32 = Panel::LIGHT.border;
/// Of its width.
const SLOT_HEIGHT_PERCENT: i32 = 60;
/// In a wide box, a piece is then about as large as in the well.
const MAX_SLOT_HEIGHT: i32 = 29;

/// Where HOLD goes: at the top of `room`, and as wide. It has no height under rules without a hold.
pub fn place_of_hold(game: &Game, room: Rect) -> Rect {
    Rect { h: if game.rules().has_hold { height(room, [1, 1]) } else { 0 }, ..room }
}

/// It has no height under rules without previews.
pub fn place_of_next(canvas: &Canvas, game: &Game, room: Rect) -> Rect {
    let slots = slots(canvas, game, room);
    Rect { h: if slots.contains(&0) { 0 } else { height(room, slots) }, ..room }
}

/// HOLD and NEXT where they stand alone, each at the top of its room and hung from a wall. Returns the height of NEXT.
pub fn both(canvas: &mut Canvas, showing: Showing, well: Well, [for_hold, for_next]: [Rect; 2]) -> i32 {
    const GAUGE: f32 = 0.6;
    let places = [place_of_hold(well.game(), for_hold), place_of_next(canvas, well.game(), for_next)];
    hold(canvas, showing, well.game(), places[0]);
    let height = next(canvas, showing, well.game(), places[1]);
    for (place, wall) in places.into_iter().zip(well.sides(Span::Narrow)).filter(|(place, _)| place.h > 0) {
        stage::mount(canvas, &[place], wall, GAUGE);
    }
    height
}

/// Returns the height that it took.
pub fn hold(canvas: &mut Canvas, showing: Showing, game: &Game, room: Rect) -> i32 {
    if !game.rules().has_hold {
        return 0;
    }
    let held = if showing.is_hidden { None } else { game.held() };
    draw(canvas, "HOLD", room, [1, 1], game, held.as_slice(), game.can_hold())
}

pub fn next(canvas: &mut Canvas, showing: Showing, game: &Game, room: Rect) -> i32 {
    let [columns, rows] = slots(canvas, game, room);
    if columns * rows == 0 {
        return 0;
    }
    let count = if showing.is_hidden { 0 } else { game.previews().len().min((columns * rows) as usize) };
    draw(canvas, "NEXT", room, [columns, rows], game, &game.previews()[..count], true)
}

/// A column of as many as the player chose or, where the rules fix their number and there is room, a row.
fn slots(canvas: &Canvas, game: &Game, room: Rect) -> [i32; 2] {
    let count = game.rules().previews(canvas.shared.settings.video.previews.into()) as i32;
    if game.rules().fixed_previews.is_some() && room.w >= count * BOX_WIDTH { [count, 1] } else { [1, count] }
}

fn slot_size(room: Rect, [columns, rows]: [i32; 2]) -> [i32; 2] {
    let width = (room.w - 2 * BORDER) / columns;
    [width, (width * SLOT_HEIGHT_PERCENT / 100).min(MAX_SLOT_HEIGHT).min((room.h - CAPTION - PADDING) / rows)]
}

fn height(room: Rect, slots: [i32; 2]) -> i32 {
    CAPTION + slots[1] * slot_size(room, slots)[1] + PADDING
}

pub fn draw(
    canvas: &mut Canvas,
    caption: &str,
    room: Rect,
    slots @ [columns, _]: [i32; 2],
    game: &Game,
    pieces: &[Piece],
    is_available: bool,
) -> i32 {
    let mut panel = Rect { h: height(room, slots), ..room };
    canvas.preview_panel(panel, BORDER);
    let caption = if Pen::SMALL.width(caption) + 2 * BORDER >= room.w { &caption[..1] } else { caption };
    canvas.text(panel.take_top(CAPTION).take_bottom(LINE), caption, Pen::MUTED.centred());
    for (slot, &piece) in panel.inset(BORDER, 0).grid(columns, slot_size(room, slots)).zip(pieces) {
        preview::piece(canvas, slot.inset(1, 0), piece, game.rules(), is_available);
    }
    CAPTION + panel.h
}
