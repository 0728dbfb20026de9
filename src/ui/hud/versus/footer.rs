//! The panel under a well: the player's name, the rounds won, and the figures of this one.

use crate::{
    profile::settings::{Control, Layout},
    rules::well::Action,
    ui::{hud::Showing, kit::prelude::*, labels::MATCH_FIGURES},
    world::well::Well,
};

const HEADING: i32 = LINE + 1;
const FIGURE_LINE: i32 = GLYPH + 2;
/// One for each round that must be won.
const MAX_PIPS: u8 = 7;
/// The most that they take of the heading, and what each fills of its place.
const PIPS_PERCENT: i32 = 40;
const PIP_PERCENT: i32 = 75;
/// Four figures of six letters, each with a space.
const LETTERS: i32 = 28;
pub const WIDTH: i32 = letters(LETTERS) + 2 * Panel::LIGHT.margin;
/// The first column of keys has the longest name.
const FIRST_KEYS_LETTERS: i32 = 15;
/// Two people see their keys until they have placed this many pieces.
const PIECES_WITH_KEYS: u32 = 3;

/// The figures stand side by side, or in portrait one above the other.
pub fn height(canvas: &Canvas) -> i32 {
    let lines = if canvas.is_portrait() { MATCH_FIGURES.len() as i32 } else { 2 };
    2 * Panel::LIGHT.margin + HEADING + FIGURE_LINE * lines
}

pub fn draw(canvas: &mut Canvas, showing: Showing, well: Well, rect: Rect) {
    let mut inside = Panel::LIGHT.frame(canvas, rect.at_most(WIDTH, rect.h));
    heading(canvas, well, inside.take_top(HEADING));

    let stats = well.game().stats();
    let has_two_people = showing.playing.is_some_and(|playing| playing.session.has_two_people());
    if has_two_people
        && well.view.arena.round() == 0
        && stats.pieces < PIECES_WITH_KEYS
        && !canvas.shared.buttons.is_using_pad
    {
        return keys(canvas, well.view.seat, inside);
    }
    let is_upright = inside.h >= MATCH_FIGURES.len() as i32 * FIGURE_LINE;
    let width = inside.w / MATCH_FIGURES.len() as i32;
    for (name, value) in MATCH_FIGURES.into_iter().zip(labels::match_figures(stats)) {
        if is_upright {
            canvas.pair(inside.take_top(FIGURE_LINE), name, &value, [MUTED, Colour::WHITE]);
        } else {
            let mut column = inside.take_left(width);
            canvas.text(column.take_top(FIGURE_LINE), name, Pen::MUTED.centred());
            canvas.text(column, &value, Pen::SMALL.centred());
        }
    }
}

fn heading(canvas: &mut Canvas, well: Well, mut rect: Rect) {
    let (arena, seat, needed) = (well.view.arena, well.view.seat, well.game().goal().wins_needed().min(MAX_PIPS));
    let pitch = (rect.w * PIPS_PERCENT / 100 / i32::from(needed)).min(LINE);
    for round in (0..needed).rev() {
        let pip = rect.take_right(pitch).centred(pitch * PIP_PERCENT / 100, GLYPH);
        canvas.fill(pip, if arena.wins()[seat] > round { ACCENT } else { FAINT });
    }
    canvas.text(rect, cut(&labels::seat_name(arena.setup(), seat), rect.w), Pen::SMALL);
}

/// The keys of one of two people.
fn keys(canvas: &mut Canvas, seat: usize, mut rect: Rect) {
    let layout = [Layout::VersusLeft, Layout::VersusRight][seat];
    let [left, right, soft, hard, turn, back, _, hold] =
        Action::ALL.map(|action| canvas.binding(layout, Control::Play(action), false, 0));
    let keys =
        [("MOVE", text!("{left}{soft}{right}")), ("HARD DROP", hard), ("TURN", text!("{back} {turn}")), ("HOLD", hold)];
    let per_column = (rect.h / FIGURE_LINE) as usize;
    let width = if per_column >= keys.len() { rect.w } else { rect.w * FIRST_KEYS_LETTERS / LETTERS };
    let mut columns = [rect.take_left(width), rect.take_right((rect.w - 2 * GLYPH).max(0))];
    for (index, (name, keys)) in keys.into_iter().enumerate() {
        let row = columns[index / per_column].take_top(FIGURE_LINE);
        canvas.pair(row, name, cut(&keys, row.w - Pen::SMALL.width(name) - GLYPH), [MUTED, ACCENT]);
    }
}
