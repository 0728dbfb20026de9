//! HOLD and NEXT.

use super::Showing;
use crate::{
    rules::well::{Game, Piece},
    ui::kit::prelude::*,
    world::preview,
};

/// The width of HOLD and of NEXT, except in a match.
pub const BOX_WIDTH: i32 = 52;
const PADDING: i32 = 3;
const CAPTION: i32 = LINE + PADDING;
const BORDER: i32 = 1;

/// At the top of `room`, as wide as that is. Returns the height that it took.
pub fn hold(canvas: &mut Canvas, showing: Showing, game: &Game, room: Rect) -> i32 {
    if !game.rules().has_hold {
        return 0;
    }
    let held = if showing.is_hidden { None } else { game.held() };
    draw(canvas, "HOLD", room, [1, 1], game, held.as_slice(), game.can_hold())
}

/// A column of as many as the player chose or, where the rules fix their number, a row twice as wide as `room`.
pub fn next(canvas: &mut Canvas, showing: Showing, game: &Game, room: Rect, may_widen: bool) -> i32 {
    let count = game.rules().previews(canvas.shared.settings.video.previews.into());
    let pieces = &game.previews()[..if showing.is_hidden { 0 } else { count.min(game.previews().len()) }];
    let is_row = may_widen && game.rules().fixed_previews.is_some();
    let (room, grid) = if is_row { (Rect { w: 2 * room.w, ..room }, [count, 1]) } else { (room, [1, count]) };
    draw(canvas, "NEXT", room, grid.map(|slots| slots as i32), game, pieces, true)
}

pub fn draw(
    canvas: &mut Canvas,
    caption: &str,
    room: Rect,
    [columns, rows]: [i32; 2],
    game: &Game,
    pieces: &[Piece],
    is_available: bool,
) -> i32 {
    let width = (room.w - 2 * BORDER) / columns;
    let height = (width * 3 / 5).min((room.h - CAPTION - PADDING) / rows);
    let mut panel = Rect { h: CAPTION + rows * height + PADDING, ..room };
    canvas.preview_panel(panel, BORDER);
    let caption = if Pen::SMALL.width(caption) + GAP > room.w { &caption[..1] } else { caption };
    canvas.text(panel.take_top(CAPTION).take_bottom(LINE), caption, Pen::MUTED.centred());
    for (index, &piece) in (0..).zip(pieces) {
        let slot =
            Rect::new(panel.x + BORDER + index % columns * width, panel.y + index / columns * height, width, height);
        preview::piece(canvas, slot.inset(1, 0), piece, game.rules(), is_available);
    }
    CAPTION + panel.h
}
