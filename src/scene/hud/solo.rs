//! The layout of a game for one: HOLD and the mode's figures at the left, NEXT and the totals at the right.

use super::{Showing, callouts, figures, guide};
use crate::{
    game::{Coach, Game},
    scene::{
        camera::Angle,
        canvas::{BORDER, Canvas, Pen, Rect},
        palette::{FAINT, MUTED},
        world::{
            backdrop, preview,
            well::{self, Well},
        },
    },
};

const WIDEST_PANEL: i32 = 152;
const NARROWEST_PANEL: i32 = 100;
pub const GAP: i32 = 6;
const CAPTION: i32 = 14;

pub fn draw(canvas: &mut Canvas, showing: Showing) -> Rect {
    let Showing { stage, rect, has_panels, is_hidden, .. } = showing;
    let side = if has_panels == [false; 2] { GAP } else { NARROWEST_PANEL + 2 * GAP };
    let mut room = rect.inset(side, 0);
    room.take_top(rect.h / 200);
    room.take_bottom(rect.h / 28);
    canvas.aim(Angle::of(canvas.app.settings.video.camera), well::bounds(0.0), room);
    let theme = super::theme(canvas, stage);
    backdrop::draw(canvas, theme);

    let outline = canvas.outline_of(well::bounds(0.0));
    let margin = (rect.w - outline.w) / 2;
    let width = (margin - 2 * GAP).clamp(NARROWEST_PANEL, WIDEST_PANEL);
    let gap = ((margin - width) / 2).min(2 * GAP + 2);
    // Level with the rim if there is room, and higher if there is not.
    let top = (outline.y + outline.h * 3 / 25).min(rect.bottom() - 292).max(rect.y + GAP);
    let left =
        Rect::new(outline.x - gap - width, top, width, outline.bottom().max(top + 286).min(rect.bottom() - 2) - top);
    let well = Well::new(stage, 0, 0.0);
    if has_panels[0] {
        left_panels(canvas, showing, well, left);
    }
    if has_panels[1] {
        right_panels(canvas, showing, Rect { x: outline.right() + gap, ..left });
    }
    well.draw(canvas, theme, is_hidden);
    if !is_hidden {
        let gives_back = stage.arena.setup().coach == Coach::Retry;
        let to_try_again = stage.recent.fault.as_ref().filter(|_| gives_back).map(|(target, _)| *target);
        if let Some(hint) = showing.play.and_then(|play| play.hint).or(to_try_again) {
            well.hint(canvas, hint);
        }
    }
    Rect { w: outline.x - rect.x, ..rect }
}

fn left_panels(canvas: &mut Canvas, showing: Showing, well: Well, mut column: Rect) {
    let game = well.game();
    if game.rules().has_hold() {
        let width = (column.w + BORDER) / 2;
        let mut panel = column.take_top(CAPTION + box_height(width)).take_right(width);
        preview::panel(canvas, panel, BORDER);
        canvas.text(
            panel.take_top(CAPTION + BORDER + 2).take_bottom(CAPTION),
            "HOLD",
            Pen::SMALL.centred().coloured(MUTED),
        );
        if let Some(piece) = game.held().filter(|_| !showing.is_hidden) {
            preview::piece(canvas, panel.inset(BORDER + 2, 0), piece, game.rules(), game.can_hold());
        }
        column.take_top(GAP);
    }
    figures::of_mode(canvas, showing, &mut column);
    if showing.play.is_some() {
        guide::keys(canvas, game.mode(), &mut column);
    }
    callouts::draw(canvas, showing, well, column);
}

fn box_height(width: i32) -> i32 {
    width * 2 / 3
}

fn right_panels(canvas: &mut Canvas, showing: Showing, mut column: Rect) {
    let game = &showing.stage.arena.games()[0];
    next(canvas, game, showing.is_hidden, &mut column);
    figures::totals(canvas, game, &mut column);
    if showing.stage.arena.setup().coach != Coach::Off {
        guide::coach(canvas, showing.stage, column);
    }
}

/// Two large boxes side by side, and any further previews smaller below.
fn next(canvas: &mut Canvas, game: &Game, is_hidden: bool, column: &mut Rect) {
    let count = game.rules().previews(canvas.app.settings.video.previews.into());
    let width = (column.w + BORDER) / 2;
    let further_height = if count > 2 { column.w / 5 } else { 0 };
    let mut panel = column.take_top(CAPTION + box_height(width) + further_height);
    column.take_top(GAP);
    panel.w = if count == 1 { width } else { panel.w };
    preview::panel(canvas, panel, BORDER);
    canvas.text(
        panel.take_top(CAPTION + BORDER + 2).take_bottom(CAPTION),
        "NEXT",
        Pen::SMALL.centred().coloured(MUTED),
    );
    let mut further = panel.take_bottom(further_height).inset(BORDER, 0);
    if count > 1 {
        canvas.fill(panel.centred(1, panel.h - 14), FAINT);
    }
    if count > 2 {
        canvas.rule(further.take_top(1).inset(4, 0));
        further.take_bottom(BORDER);
    }
    let (mut large, further_width) = (panel.inset(BORDER, 0), further.w / 3);
    let large_width = large.w / count.min(2) as i32;
    for (index, &piece) in game.previews().iter().take(if is_hidden { 0 } else { count }).enumerate() {
        let slot = if index < 2 { large.take_left(large_width) } else { further.take_left(further_width) };
        preview::piece(canvas, slot.inset(2, 1), piece, game.rules(), true);
    }
}
