//! The layout of a game for one: HOLD at the left and NEXT at the right, with the figures under them or, in portrait,
//! under the well.

use glam::{Vec3, vec3};

use super::{
    Showing,
    boxes::{self, BOX_WIDTH},
    callouts, figures,
    guide::Guide,
};
use crate::{
    rules::well::Coach,
    ui::{kit::prelude::*, screens::Playing},
    world::{
        marquee::{self, Announcement},
        stage::{self, Span, StageContext},
        well::{self, Well},
    },
};

/// The width of every panel beside the well.
const PANEL_WIDTH: i32 = letters(12) + 2 * Panel::LIGHT.margin;
const PANEL: Panel = Panel::LIGHT.stretched();
/// The columns start above the rim if they would have less than this.
const MIN_COLUMN_HEIGHT: i32 = 226;
/// In portrait, the strips under the well.
const CALLOUT_HEIGHT: i32 = 22;
const PANELS_HEIGHT: i32 = 106;
/// Side by side there: the figures of the mode, the totals and the guide.
const MAX_PANELS: i32 = 3;
/// The room over the well is one part in this many of the height, and in portrait a box is as much of the width.
const HEADROOM_SHARE: i32 = 200;
const BOX_SHARE: i32 = 7;
/// In cells: the room for the deck under the well, and for the arms that hold the panels.
const DECK_FRONT_Y: f32 = -1.7;
const ARM: f32 = 1.1;

pub fn draw(canvas: &mut Canvas, showing: Showing) -> Rect {
    let Showing { view, mut rect, has_panels, is_hidden, .. } = showing;
    let angle = canvas.chosen_angle();
    let (has_any, is_flat) = (has_panels != [false; 2], angle.distance.is_none());
    let is_stacked = canvas.is_portrait() && has_any;
    let span = if canvas.is_portrait() || is_flat { Span::Narrow } else { Span::Wide };
    let floor_margin = if is_flat { super::floor_margin(rect) } else { 0 };
    let below = rect.take_bottom(if is_stacked { CALLOUT_HEIGHT + PANELS_HEIGHT + GAP } else { floor_margin });
    let side = if is_stacked { box_width(rect) + GAP } else { i32::from(has_any) * PANEL_WIDTH + 2 * GAP };
    let mut room = rect.inset(side, 0);
    room.take_top(rect.h / HEADROOM_SHARE);
    let [mut low, mut high] = well::bounds_of_rows(0.0, well::rows_in_play(view.game()));
    if !is_flat {
        let half_width = span.wall() + if is_stacked { 0.0 } else { ARM };
        low = vec3(-half_width, if is_stacked { well::DECK_Y } else { DECK_FRONT_Y }, low.z);
        let sign_top = well::FLOOR_Y + well::usual_rows(view.game()) as f32 + marquee::HEIGHT;
        high = vec3(half_width, high.y.max(sign_top).max(well::CROWN_Y), high.z);
    }
    canvas.aim(angle, [low, high], room);
    let theme = stage::draw(canvas, StageContext::Game(view));

    let (well, outline) = (Well::new(view, 0.0), canvas.outline_of([low, high.with_y(well::RIM_Y)]));
    well.draw_in(canvas, span, theme, is_hidden);
    if !is_flat && let Some(announcement) = Announcement::of(canvas, well) {
        announcement.draw(canvas, well);
    }
    let room_for_notice = if is_stacked {
        stacked(canvas, showing, well, outline, below)
    } else {
        if has_any {
            beside(canvas, showing, well, span, outline);
        }
        showing.rect.left_of(outline.x).inset(MARGIN, MARGIN)
    };
    let to_try_again = if view.arena.setup().coach == Coach::Retry { view.fault() } else { None };
    let hint = showing.playing.and_then(Playing::hinted).or(to_try_again.map(|(target, _)| *target));
    if !is_hidden && let Some(hint) = hint {
        well.hint(canvas, hint);
    }
    room_for_notice
}

/// Two cabinets hang from the walls. They stay when a pause empties one, so that the scenery does not change.
fn beside(canvas: &mut Canvas, showing: Showing, well: Well, span: Span, outline: Rect) {
    let (rect, game) = (showing.rect, well.game());
    let gap = if canvas.lens.is_parallel() { GAP } else { 0 };
    let cell = canvas.outline_of([Vec3::ZERO, Vec3::Y * well::RIM_Y]).h / well::RIM_Y as i32;
    let rail = (cell / 2).max(GAP);
    let bottom = rect.bottom() - GAP;
    let top = (outline.y + cell / 2).min(bottom - MIN_COLUMN_HEIGHT).max(rect.y + GAP);
    let columns = Rect { y: top, h: bottom - top, ..outline }.flanks(PANEL_WIDTH, gap);
    let [mut left, mut right] = columns.map(|column| column.kept_within(rect.inset(MARGIN, 0)));

    let (of_mode, totals) =
        (figures::of_mode(canvas, showing, PANEL_WIDTH), |panel: &mut Column| figures::totals(panel, game));
    let [mode_height, totals_height] = [PANEL.size(canvas, left, &of_mode)[1], PANEL.size(canvas, right, totals)[1]];
    let hold = boxes::place_of_hold(game, left);
    let next = boxes::place_of_next(canvas, game, Rect { h: right.h - totals_height - 2 * rail, ..right });
    let at_left = [hold.h, mode_height].map(|height| left.dock(Edge::Top, height, rail));
    let at_right = [next.h, totals_height].map(|height| right.dock(Edge::Top, height, rail));
    let [left_wall, right_wall] = well.sides(span);
    stage::mount(canvas, &at_left[usize::from(hold.h == 0)..], left_wall, 1.0);
    stage::mount(canvas, &at_right[usize::from(next.h == 0)..], right_wall, 1.0);

    if showing.has_panels[1] {
        boxes::next(canvas, showing, game, next);
        PANEL.fill(canvas, at_right[1], totals);
    }
    if showing.has_panels[0] {
        boxes::hold(canvas, showing, game, hold);
        PANEL.fill(canvas, at_left[1], &of_mode);
        if let Some(guide) = Guide::of_game(canvas, showing) {
            let fits_right =
                PANEL.size(canvas, rect.centred(PANEL_WIDTH, rect.h), |panel| guide.contents(panel))[1] <= right.h;
            // A lesson's tip must be noticed.
            let edge = if guide.tip.is_empty() { Edge::Bottom } else { Edge::Top };
            guide.dock(canvas, if fits_right || right.h > left.h { &mut right } else { &mut left }, edge);
        }
        let room = if left.h >= right.h.min(callouts::HEIGHT) { left } else { right };
        callouts::draw(canvas, showing, well, room.capped(callouts::HEIGHT));
    }
}

/// In portrait HOLD and NEXT grow with the window, as the well does.
fn box_width(rect: Rect) -> i32 {
    (rect.w / BOX_SHARE).clamp(BOX_WIDTH, PANEL_WIDTH)
}

fn stacked(canvas: &mut Canvas, showing: Showing, well: Well, outline: Rect, below: Rect) -> Rect {
    let width = box_width(showing.rect);
    let clearance = ((outline.x - showing.rect.x - width) / 2).clamp(MARGIN, 2 * GAP);
    boxes::both(canvas, showing, well, outline.below(outline.y + LINE).flanks(width, clearance));

    let mut below = Rect { y: outline.bottom() + 1, ..below };
    callouts::draw(canvas, showing, well, below.take_top(CALLOUT_HEIGHT));
    let guide = Guide::of_game(canvas, showing);
    let has_room_for_all = guide.is_none() || below.w >= MAX_PANELS * (PANEL_WIDTH + GAP);
    let count = MAX_PANELS - i32::from(guide.is_none() || !has_room_for_all);
    let mut places = below.take_top(PANELS_HEIGHT).columns(count, PANEL_WIDTH, GAP);
    let mut place = || places.next().unwrap_or_default();
    let needs_figures = showing.mode.is_timed() || well.game().objective().is_some();
    if has_room_for_all || needs_figures {
        let of_mode = figures::of_mode(canvas, showing, PANEL_WIDTH);
        PANEL.stack(canvas, &mut place(), of_mode);
    }
    if has_room_for_all || !needs_figures {
        PANEL.stack(canvas, &mut place(), |panel| figures::totals(panel, well.game()));
    }
    guide.into_iter().for_each(|guide| guide.dock(canvas, &mut place(), Edge::Top));
    showing.rect.below(outline.bottom()).inset(MARGIN, MARGIN)
}
