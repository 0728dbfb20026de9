//! The keys that were pressed, beside the fewest.

use super::FAULT;
use crate::{
    rules::well::Turn,
    search::review::{Note, Stroke},
    text::counted,
    ui::kit::prelude::*,
};

/// The most lines of keys under their two headings.
const MAX_LINES: usize = 7;

/// Beside the reason for a costly placement, the heading may have to do.
pub fn contents(card: &mut Column, note: &Note) {
    let (heading, colour) = match note.faults {
        0 => (text!("NO KEY WASTED"), Colour::WHITE),
        faults => (text!("{} TOO MANY", counted(faults, "KEY")), FAULT),
    };
    card.line(&heading, Pen::SMALL.coloured(colour));
    if note.faults > 0 || !note.is_costly {
        lists_if_room(card, note);
    }
}

pub fn lists_if_room(card: &mut Column, note: &Note) {
    let runs = |strokes: &[Stroke]| strokes.chunk_by(|a, b| a == b).count();
    let height = (1 + runs(&note.keys).max(runs(&note.fewest_keys)).clamp(1, MAX_LINES) as i32) * LINE;
    card.flexible(0, height, |canvas, room| {
        if room.h >= 2 * LINE {
            lists(canvas, note, room);
        }
    });
}

fn lists(canvas: &mut Canvas, note: &Note, mut rect: Rect) {
    let left = rect.take_left(rect.w / 2);
    for (name, strokes, mut column) in [("PRESSED", &note.keys, left), ("FEWEST", &note.fewest_keys, rect)] {
        canvas.text(column.take_top(LINE), &text!("{name} {}", strokes.len()), Pen::MUTED);
        if strokes.is_empty() {
            canvas.text(column.take_top(LINE), "JUST DROP", Pen::SMALL);
        }
        let mut left_over = strokes.len();
        for run in strokes.chunk_by(|a, b| a == b) {
            if column.h < 2 * LINE && run.len() < left_over {
                canvas.text(column.take_top(LINE), &text!("{left_over} MORE"), Pen::MUTED);
                break;
            }
            let times = if run.len() > 1 { text!(" X{}", run.len().min(99)) } else { Line::new() };
            canvas.text(column.take_top(LINE), &text!("{}{times}", name_of(run[0])), Pen::SMALL);
            left_over -= run.len();
        }
    }
}

fn name_of(stroke: Stroke) -> &'static str {
    match stroke {
        Stroke::Tap(..0) => "TAP ←",
        Stroke::Tap(_) => "TAP →",
        Stroke::Slide(..0) => "SLIDE ←",
        Stroke::Slide(_) => "SLIDE →",
        Stroke::Turn(Turn::Clockwise) => "TURN▶",
        Stroke::Turn(Turn::CounterClockwise) => "◀TURN",
        Stroke::Turn(Turn::Half) => "HALF",
        Stroke::SoftDrop => "SOFT",
    }
}
