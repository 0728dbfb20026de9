//! The panel under a well: the player's name, the rounds won, and the figures of this one.

use crate::{
    profile::settings::{Control, Layout},
    render::picture::Colour,
    rules::well::Action,
    ui::{
        hud::Showing,
        kit::{
            canvas::{Canvas, LIGHT_MARGIN, LINE, Pen, Rect, text},
            font::GLYPH,
        },
        labels::{self, MATCH_FIGURES},
    },
    world::{
        palette::{ACCENT, FAINT, MUTED},
        well::Well,
    },
};

const HEADING: i32 = LINE + 1;
const FIGURE_LINE: i32 = GLYPH + 2;

/// The figures stand side by side, or in portrait one above the other.
pub fn height(canvas: &Canvas) -> i32 {
    2 * LIGHT_MARGIN + HEADING + FIGURE_LINE * if canvas.is_portrait() { 4 } else { 2 }
}

pub fn draw(canvas: &mut Canvas, showing: Showing, well: Well, rect: Rect) {
    let mut inside = canvas.light_panel(rect.centred(rect.w.min(232), rect.h));
    heading(canvas, well, inside.take_top(HEADING));

    let stats = well.game().stats();
    let has_two_people = showing.playing.is_some_and(|playing| playing.session.has_two_people());
    if has_two_people && well.view.arena.round() == 0 && stats.pieces < 3 && !canvas.shared.buttons.is_using_pad {
        return keys(canvas, well.view.seat, inside);
    }
    let width = inside.w / MATCH_FIGURES.len() as i32;
    for (name, value) in MATCH_FIGURES.into_iter().zip(labels::match_figures(stats)) {
        if canvas.is_portrait() {
            canvas.pair(inside.take_top(FIGURE_LINE), name, &value, [MUTED, Colour::WHITE]);
        } else {
            let mut column = inside.take_left(width);
            canvas.text(column.take_top(FIGURE_LINE), name, Pen::SMALL.centred().coloured(MUTED));
            canvas.text(column, &value, Pen::SMALL.centred());
        }
    }
}

fn heading(canvas: &mut Canvas, well: Well, mut rect: Rect) {
    let (arena, seat, needed) = (well.view.arena, well.view.seat, well.game().goal().wins_needed().min(7));
    let pitch = (rect.w * 2 / 5 / i32::from(needed)).min(11);
    for round in (0..needed).rev() {
        let pip = rect.take_right(pitch).centred(pitch * 3 / 4, 8);
        canvas.fill(pip, if arena.wins()[seat] > round { ACCENT } else { FAINT });
    }
    let (name, letters) = (labels::seat_name(arena.setup(), seat), (rect.w / GLYPH).max(0) as usize);
    canvas.text(rect, &text!("{name:.letters$}"), Pen::SMALL);
}

/// Two people see theirs until they have got going.
fn keys(canvas: &mut Canvas, seat: usize, mut rect: Rect) {
    let layout = [Layout::VersusLeft, Layout::VersusRight][seat];
    let [left, right, soft, hard, turn, back, _, hold] =
        Action::ALL.map(|action| canvas.binding(layout, Control::Play(action), false, 0));
    let keys =
        [("MOVE", text!("{left}{soft}{right}")), ("DROP", hard), ("TURN", text!("{back} {turn}")), ("HOLD", hold)];
    let width = if canvas.is_portrait() { rect.w } else { rect.w / 2 - 8 };
    let mut columns = [rect.take_left(width), rect.take_right(width)];
    for (index, (name, keys)) in keys.into_iter().enumerate() {
        let row = columns[usize::from(index >= 2 && !canvas.is_portrait())].take_top(FIGURE_LINE);
        let letters = (row.w / GLYPH - 5).max(1) as usize;
        canvas.pair(row, name, &text!("{keys:.letters$}"), [MUTED, ACCENT]);
    }
}
