//! The summary: each habit with its cost and its moments, and advice on the selected one.

use super::{COSTLY, FAULT, strokes};
use crate::{
    search::habits::{Habit, Kind},
    ui::{
        kit::prelude::*,
        screens::{
            ReviewPage,
            review::{
                summary::{Command, KEYS},
                words,
            },
        },
    },
};

/// What a row's name stands in from its left, for the selector.
const INDENT: i32 = GLYPH + GAP;
const METER_HEIGHT: i32 = 3;
/// Squeezed, and with its meter and margins.
const HABIT_HEIGHT: [i32; 2] = [3 * LINE, 3 * LINE + METER_HEIGHT + 4 * GAP];

pub fn contents(card: &mut Column, page: &ReviewPage) {
    let summary = &page.summary;
    if !card.is_portrait() {
        card.line("SUMMARY", Pen::LARGE.centred());
    }
    card.line("THE HABITS THAT COST MOST", Pen::MUTED.centred());
    card.rule();
    let Some(selected) = summary.habit() else {
        let words = match page.review().notes.len() {
            _ if !page.is_done() => "THE BOT IS STILL THINKING.",
            0 => "NO PIECE WAS PLACED.",
            _ => "NONE. NO PLACEMENT WAS COSTLY, AND NO KEY WAS WASTED.",
        };
        return card.paragraph(words, Pen::MUTED.centred());
    };
    let count = summary.habits.len() as i32;
    card.flexible(count * HABIT_HEIGHT[0], count * HABIT_HEIGHT[1], |canvas, mut room| {
        let height = room.h / count;
        for (row, habit) in summary.habits.iter().enumerate() {
            self::habit(canvas, page, row, habit, room.take_top(height));
        }
    });
    card.rule();
    card.long_text(words::habit(selected.kind)[1], Pen::SMALL, None);
    if page.shows_keys()
        && let Some(note) = page.note()
    {
        card.flexible(0, GAP, |_, _| ());
        strokes::lists_if_room(card, note);
    }
}

fn habit(canvas: &mut Canvas, page: &ReviewPage, row: usize, habit: &Habit, mut room: Rect) {
    let (summary, notes) = (&page.summary, &page.review().notes);
    let is_selected = row == summary.row;
    let colour = if habit.kind == Kind::WastedKeys { FAULT } else { COSTLY };
    canvas.hotspot(room, Target::Row(row));
    if is_selected {
        canvas.selection_bar(room);
    }
    room = room.inset(0, (room.h - HABIT_HEIGHT[0]) / 4);
    let selector = room.take_left(INDENT);
    let mut heading = room.take_top(LINE);
    if is_selected {
        canvas.text(Rect { h: LINE, ..selector }, "▶", Pen::ACCENT);
        let drill = KEYS.hint(canvas, Command::Drill);
        if Pen::SMALL.width(words::habit(habit.kind)[0]) + Pen::SMALL.width(&drill.words) < heading.w {
            canvas.hint(heading.take_right(Pen::SMALL.width(&drill.words)), drill, Pen::SMALL);
        }
    }
    canvas.text(heading, words::habit(habit.kind)[0], if is_selected { Pen::ACCENT } else { Pen::SMALL });
    let cost = match habit.kind {
        Kind::WastedKeys => words::count(habit.moments.iter().map(|&index| notes[index].faults).sum(), "KEY"),
        Kind::Placing(_) => text!("{:.1} LINES", habit.cost),
    };
    let pieces = words::count(habit.moments.len() as u32, "PIECE");
    canvas.pair(room.take_top(LINE), &cost, &pieces, [colour, MUTED]);
    if room.h > ROW + METER_HEIGHT {
        canvas.meter(room.take_top(METER_HEIGHT), habit.cost / summary.habits[0].cost, colour);
    }
    moments(canvas, row, habit, is_selected.then_some(summary.moment), room);
}

/// The numbers of the pieces, a page at a time, so that they do not move under the pointer.
fn moments(canvas: &mut Canvas, row: usize, habit: &Habit, selected: Option<usize>, room: Rect) {
    let mut strip = Rect { y: room.bottom() - LINE, h: LINE, ..room };
    let pitch = letters(2).max(Pen::SMALL.width(&text!("{}", habit.moments[habit.moments.len() - 1] + 1))) + GLYPH;
    let (fitting, at) = (((strip.w - GLYPH) / pitch) as usize, selected.unwrap_or(0));
    let first = at - at % fitting;
    if habit.moments.len() > fitting {
        let next = if first + fitting < habit.moments.len() { first + fitting } else { 0 };
        let arrow = strip.take_right(GLYPH);
        if selected.is_some() {
            canvas.hotspot(arrow, Target::Arrow(row, next as i32 - at as i32));
        }
        canvas.text(arrow, "→", Pen::MUTED);
    }
    for (moment, index) in habit.moments.iter().enumerate().skip(first).take(fitting) {
        let (chip, number) = (strip.take_left(pitch), text!("{}", index + 1));
        let face = Rect { w: pitch - MARGIN, ..chip };
        canvas.hotspot(chip, Target::Moment(row, moment));
        if selected == Some(moment) {
            canvas.highlighted(face, &number);
        } else {
            canvas.fill(face, FAINT);
            canvas.text(face, &number, Pen::SMALL.centred());
        }
    }
}
