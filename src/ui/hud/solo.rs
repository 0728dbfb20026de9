//! The layout of a game for one: HOLD at the left and NEXT at the right, with the figures under them or, in portrait,
//! under the well.

use super::{
    Showing,
    boxes::{self, BOX_WIDTH},
    callouts, figures,
    guide::Guide,
};
use crate::{
    rules::well::Coach,
    ui::kit::prelude::*,
    world::{
        stage::{self, StageContext},
        well::{self, Well},
    },
};

const PANEL_WIDTH: i32 = letters(13);
/// The columns reach above the rim and below the floor if they would have less than this.
const MIN_COLUMN_HEIGHT: i32 = 286;
/// In portrait, the strips under the well.
const CALLOUT_HEIGHT: i32 = 22;
const PANELS_HEIGHT: i32 = 106;

pub fn draw(canvas: &mut Canvas, showing: Showing) -> Rect {
    let Showing { view, mut rect, has_panels, is_hidden, .. } = showing;
    let is_stacked = canvas.is_portrait() && has_panels != [false; 2];
    let below =
        rect.take_bottom(if is_stacked { CALLOUT_HEIGHT + PANELS_HEIGHT + GAP } else { super::floor_margin(rect) });
    let side = if is_stacked { BOX_WIDTH + GAP } else { i32::from(has_panels != [false; 2]) * PANEL_WIDTH + 2 * GAP };
    let mut room = rect.inset(side, 0);
    room.take_top(rect.h / 200);
    let framed = well::bounds_of_rows(0.0, well::rows_in_play(view.game()));
    canvas.aim_as_chosen(framed, room);
    let theme = stage::draw(canvas, StageContext::Game(view));

    let (well, outline) = (Well::new(view, 0.0), canvas.outline_of(well::bounds(0.0)));
    let room_for_notice = if is_stacked {
        stacked(canvas, showing, well, outline, below)
    } else {
        beside(canvas, showing, well, outline)
    };
    well.draw(canvas, theme, is_hidden);
    let to_try_again = if view.arena.setup().coach == Coach::Retry { view.fault() } else { None };
    let hint = showing.playing.and_then(|playing| playing.hint.placement).or(to_try_again.map(|(target, _)| *target));
    if !is_hidden && let Some(hint) = hint {
        well.hint(canvas, hint);
    }
    room_for_notice
}

fn beside(canvas: &mut Canvas, showing: Showing, well: Well, outline: Rect) -> Rect {
    let (rect, game) = (showing.rect, well.game());
    let gap = ((outline.x - rect.x - PANEL_WIDTH) / 2).min(2 * GAP);
    // Level with the rim if there is room, and higher if there is not.
    let top = super::rim_of(outline).min(rect.bottom() - MIN_COLUMN_HEIGHT - GAP - MARGIN).max(rect.y + GAP);
    let height = outline.bottom().max(top + MIN_COLUMN_HEIGHT).min(rect.bottom() - MARGIN) - top;
    if showing.has_panels[0] {
        let mut column = Rect::new(outline.x - gap - PANEL_WIDTH, top, PANEL_WIDTH, height);
        let taken = boxes::hold(canvas, showing, game, { column }.take_right(BOX_WIDTH));
        column.take_top(taken + GAP * taken.signum());
        figures::of_mode(canvas, showing, &mut column);
        if let Some(guide) = Guide::of_game(canvas, showing) {
            // It spreads to the left rather than break its rows.
            let mut room = Rect { x: rect.x + GAP, w: column.right() - rect.x - GAP, ..column };
            let [width, _] = Panel::LIGHT.size(canvas, room, |panel| guide.contents(panel));
            room = room.take_right(width.max(column.w));
            guide.dock(canvas, &mut room, Edge::Bottom);
            column.h = room.h;
        }
        callouts::draw(canvas, showing, well, column);
    }
    if showing.has_panels[1] {
        let mut column = Rect::new(outline.right() + gap, top, PANEL_WIDTH, height);
        let room = Rect { w: BOX_WIDTH, h: height - figures::TOTALS_HEIGHT - GAP, ..column };
        column.take_top(boxes::next(canvas, showing, game, room, true) + GAP);
        figures::totals(canvas, game, &mut column);
    }
    Rect { w: outline.x - rect.x, ..rect }.inset(MARGIN, MARGIN)
}

fn stacked(canvas: &mut Canvas, showing: Showing, well: Well, outline: Rect, below: Rect) -> Rect {
    let game = well.game();
    let top = super::rim_of(outline);
    let column = Rect::new(outline.x - MARGIN - BOX_WIDTH, top, BOX_WIDTH, outline.bottom() - top);
    boxes::hold(canvas, showing, game, column);
    boxes::next(canvas, showing, game, Rect { x: outline.right() + MARGIN, ..column }, false);

    let mut below = Rect { y: outline.bottom() + 1, ..below };
    callouts::draw(canvas, showing, well, below.take_top(CALLOUT_HEIGHT));
    let guide = Guide::of_game(canvas, showing);
    let has_room_for_all = guide.is_none() || below.w >= 3 * (PANEL_WIDTH + GAP);
    let count = 2 + i32::from(guide.is_some() && has_room_for_all);
    let mut strip = below.take_top(PANELS_HEIGHT).centred(count * (PANEL_WIDTH + GAP) - GAP, PANELS_HEIGHT);
    let mut place = || strip.take_left(PANEL_WIDTH + GAP).take_left(PANEL_WIDTH);
    if has_room_for_all || showing.mode.is_timed() {
        figures::of_mode(canvas, showing, &mut place());
    }
    if has_room_for_all || !showing.mode.is_timed() {
        figures::totals(canvas, game, &mut place());
    }
    guide.into_iter().for_each(|guide| guide.dock(canvas, &mut place(), Edge::Top));
    Rect { y: outline.bottom(), h: showing.rect.bottom() - outline.bottom(), ..showing.rect }.inset(MARGIN, MARGIN)
}
