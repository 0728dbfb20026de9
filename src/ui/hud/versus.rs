//! The layout of Versus: two wells, each between its own HOLD and NEXT, and the watched seat's at the left.
//!
//! Garbage is the business of the room between the wells, and a player's own clears are named at the outer side.

mod counters;
mod footer;

use glam::Vec3;

use super::{Showing, boxes, callouts};
use crate::{
    rules::well::Ending,
    ui::kit::prelude::*,
    world::{
        GameView, attacks,
        camera::Angle,
        stage::{self, StageContext},
        well::{self, Well},
    },
};

/// From the middle of the floor to the middle of each well.
pub const WELL_X: f32 = 11.25;
/// The room that a box takes at the outer side of a well, in cells.
const BOX_CELLS: f32 = 5.0;
/// As much of the crowns as is shown, and of the plinths.
const CROWN_Y: f32 = 25.7;
const PLINTH_Y: f32 = -0.6;
const CLOCK_HEIGHT: i32 = 2 * (LINE + Panel::LIGHT.margin);
/// In portrait, the strips under the footers.
const COUNTERS_HEIGHT: i32 = 18;
const CALLOUT_HEIGHT: i32 = 24;
const MAX_CALLOUT_WIDTH: i32 = letters(13);
/// The space between a well and what stands at it.
const CLEARANCE: i32 = 3;
/// The space between what belongs to one seat and what belongs to the other.
const SEAM: i32 = 2;
/// The boxes begin one part in this many down a well, and are at most this much of its height.
const BOX_DROP_SHARE: i32 = 8;
const BOX_HEIGHT_PERCENT: i32 = 45;

/// The left well first.
fn wells(view: GameView, x: f32) -> [Well; 2] {
    [(view.seat, -x), (1 - view.seat, x)].map(|(seat, x)| Well::new(GameView { seat, ..view }, x))
}

/// Frames two wells that stand `x` from the middle, with `margin` cells at their outer sides.
fn aim(canvas: &mut Canvas, view: GameView, x: f32, margin: f32, rect: Rect) {
    let angle = canvas.chosen_angle();
    // Seen from aside, one player's well would be the smaller.
    let angle = Angle { yaw: 0.0, distance: angle.distance.map(|distance| distance * 1.2), ..angle };
    // A piece that is lifted for someone elsewhere is no reason to move this player's well.
    let watched = view.arena.setup().people().chain([view.seat]);
    let rows = watched.map(|seat| well::rows_in_play(&view.arena.games()[seat])).fold(0, usize::max);
    let [mut low, mut high] = [well::bounds(-x)[0], well::bounds_of_rows(x, rows)[1]];
    if angle.distance.is_some() {
        (low.y, high.y) = (PLINTH_Y, high.y.max(CROWN_Y));
    }
    canvas.aim(angle, [low - Vec3::X * margin, high + Vec3::X * margin], rect);
}

fn room_for_wells(canvas: &Canvas, mut rect: Rect) -> Rect {
    let strips = if canvas.is_portrait() { COUNTERS_HEIGHT + CALLOUT_HEIGHT + 2 * CLEARANCE } else { 0 };
    rect.take_bottom(footer::height(canvas) + 2 * CLEARANCE + strips);
    rect
}

pub fn draw(canvas: &mut Canvas, showing: Showing) -> Rect {
    let Showing { view, rect, is_hidden, .. } = showing;
    aim(canvas, view, WELL_X, BOX_CELLS, room_for_wells(canvas, rect));
    let theme = stage::draw(canvas, StageContext::Game(view));

    let wells = wells(view, WELL_X);
    let outlines = wells.map(|well| canvas.outline_of(well::bounds(well.origin.x)));
    for well in wells {
        well.draw(canvas, theme, is_hidden);
    }
    if showing.has_panels != [false; 2] {
        panels(canvas, showing, wells, outlines);
    }
    attacks::draw(canvas, wells);
    rect.below(outlines[0].bottom()).inset(MARGIN, MARGIN)
}

/// The wells alone, on their way to the two sides of a page this wide. They stay put if there is no room for them.
/// Returns whether there is.
pub fn make_way(canvas: &mut Canvas, view: GameView, page_width: i32, progress: f32) -> bool {
    const SMALLEST_CELL: f32 = 7.0;
    const CELLS_A_SIDE: f32 = 14.5;
    const CELLS_HIGH: f32 = 26.0;
    let rect = room_for_wells(canvas, canvas.area);
    let cell = ((rect.w - page_width) as f32 / 2.0 / CELLS_A_SIDE).min(rect.h as f32 / CELLS_HIGH);
    let has_room = cell >= SMALLEST_CELL;
    let share = if has_room { progress } else { 0.0 };
    let x = WELL_X + share * (page_width as f32 / 2.0 / cell.max(1.0) + CELLS_A_SIDE / 2.0 - WELL_X);
    aim(canvas, view, x, BOX_CELLS + share * (1.0 - BOX_CELLS), rect);
    let theme = stage::draw(canvas, StageContext::Game(view));
    wells(view, x).into_iter().for_each(|well| well.draw(canvas, theme, false));
    has_room
}

fn panels(canvas: &mut Canvas, showing: Showing, wells: [Well; 2], outlines: [Rect; 2]) {
    let (rect, [left, right]) = (showing.rect, outlines);
    let (top, floor) = ((left.y + left.h / BOX_DROP_SHARE).max(rect.y + CLOCK_HEIGHT + 2 * CLEARANCE), left.bottom());
    let meters = wells.map(|well| canvas.outline_of(attacks::meter_bounds(well)));
    let mut gap = Rect::new(meters[0].right(), top, meters[1].x - meters[0].right(), floor - top).inset(MARGIN, 0);
    round_clock(
        canvas,
        showing.view,
        Rect { y: top - CLOCK_HEIGHT - CLEARANCE, h: CLOCK_HEIGHT, ..gap }.inset(-2 * CLEARANCE, 0),
    );

    let inner = [gap.take_left((gap.w - SEAM) / 2), gap.take_right(gap.w - SEAM)];
    let both_wells = Rect::new(left.x, top, right.right() - left.x, floor - top);
    let outer = both_wells.flanks(left.x - rect.x - MARGIN - CLEARANCE, CLEARANCE);
    let width = inner[0].w.min(outer[0].w);
    let box_in = |mut column: Rect, edge| column.take(edge, width).capped(left.h * BOX_HEIGHT_PERCENT / 100);
    let mut taken = 0;
    for (well, [hold, next]) in wells.into_iter().zip([[outer[0], inner[0]], [inner[1], outer[1]]]) {
        taken = boxes::both(canvas, showing, well, [box_in(hold, Edge::Right), box_in(next, Edge::Left)]);
    }

    // Small wells still have footers wide enough to keep their figures apart.
    let half = (right.x - left.x - GAP).max(footer::WIDTH).min(rect.w / 2 - CLEARANCE);
    let middle = Rect { x: (left.right() + right.x) / 2, w: 0, ..rect.below(floor + CLEARANCE) };
    for (side, mut below) in middle.flanks(half, SEAM / 2).into_iter().enumerate() {
        let (well, towards_well) = (wells[side], [Edge::Right, Edge::Left][side]);
        footer::draw(canvas, showing, well, below.take_top(footer::height(canvas)));
        counters::waiting_rows(canvas, well, inner[side], [Edge::Left, Edge::Right][side]);
        let room = if canvas.is_portrait() {
            below.take_top(CLEARANCE);
            counters::in_a_row(canvas, well, below.take_top(COUNTERS_HEIGHT));
            below.take_top(CALLOUT_HEIGHT)
        } else {
            let mut column = { outer[side] }.take(towards_well, outer[side].w.min(MAX_CALLOUT_WIDTH));
            column.take_top(taken + MARGIN);
            let at_the_well = { column }.take(towards_well, width);
            column.take_bottom(counters::in_a_column(canvas, well, at_the_well));
            column
        };
        callouts::draw(canvas, showing, well, room);
        round_result(canvas, well, outlines[side]);
    }
}

/// The round, its clock, and what attacks are multiplied by once it has gone on for long.
fn round_clock(canvas: &mut Canvas, view: GameView, rect: Rect) {
    let (arena, game) = (view.arena, view.game());
    let (clock_ms, needed) = (game.stats().time_ms, game.goal().wins_needed());
    let round = text!("ROUND {}", arena.round() + 1);
    let is_match_point = needed > 1 && game.ending().is_none() && arena.wins().contains(&(needed - 1));
    let fitting = |words: &&str| Pen::SMALL.width(words) <= rect.w - 2 * Panel::LIGHT.margin;
    let words = [if is_match_point { "MATCH POINT" } else { &round }, &round].into_iter().find(fitting).unwrap_or("");
    let colour = if is_match_point { ACCENT } else { MUTED };
    let clock = labels::clock(clock_ms, 0);
    let multiplier = game.rules().attack.multiplier(clock_ms);
    let late = text!("{clock} X{}.{}", multiplier / 1000, multiplier / 100 % 10);
    let is_late = multiplier >= 1100 && fitting(&late.as_str());
    let (clock, clock_colour) = if is_late { (late, ACCENT) } else { (clock, Colour::WHITE) };
    Panel::LIGHT.show(canvas, rect, |panel| {
        if !words.is_empty() {
            panel.line(words, Pen::SMALL.centred().coloured(colour));
        }
        panel.line(&clock, Pen::SMALL.centred().coloured(clock_colour));
    });
}

/// Between rounds nothing is in play, so the word may stand in the well.
fn round_result(canvas: &mut Canvas, well: Well, outline: Rect) {
    if let Some(ending) = well.game().ending() {
        let (word, colour) = if ending == Ending::Finished { ("WIN", ACCENT) } else { ("OUT", Colour::WHITE) };
        Panel::CARD
            .show(canvas, outline.inset(-GLYPH, 0), |panel| panel.line(word, Pen::LARGE.centred().coloured(colour)));
    }
}
