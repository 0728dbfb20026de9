//! What there is to say about one piece: the queue, the keys beside the fewest, and the bot's verdict.

use super::{COSTLY, FAULT};
use crate::{
    rules::well::{Piece, Rotation, Turn},
    search::{
        bot::{Aim, Flaw, Verdict},
        review::{Note, Stroke},
    },
    ui::{kit::prelude::*, screens::ReviewPage},
    world::palette,
};

/// The most lines of keys under their two headings, where room is short and where it is not.
const KEY_LINES: [usize; 2] = [4, 7];
const VERDICT_LINES: i32 = 3;
/// A loss of fewer lines than this is not worth a name.
const SLIGHT_LOSS: f32 = 0.3;
const CELL: i32 = 4;
const SLOT: i32 = 4 * CELL + 2;

/// The lines that the longer list of keys would like.
pub fn key_lines(note: &Note) -> usize {
    let runs = |strokes: &[Stroke]| strokes.chunk_by(|a, b| a == b).count();
    runs(&note.keys).max(runs(&note.fewest_keys)).max(1)
}

pub fn contents(card: &mut Column, page: &ReviewPage, key_lines: usize) {
    let Some(note) = page.note() else {
        return card
            .line(if page.is_done() { "NO PIECE WAS PLACED" } else { "READING THE GAME" }, Pen::MUTED.centred());
    };
    let number = text!("PIECE {}/{}", page.index() + 1, page.review().notes.len());
    card.pair(&number, &labels::clock(note.at_ms, 1), [ACCENT, MUTED]);
    card.strip(ROW, |canvas, row| queue(canvas, note, page.setup.rules_in_play().has_hold, row));
    card.rule();
    card.strip(VERDICT_LINES * LINE, |canvas, room| verdict(canvas, note, room));
    card.rule();
    let [min, max] = KEY_LINES.map(|lines| (2 + lines.min(key_lines) as i32) * LINE);
    card.flexible(min, max, |canvas, room| keys(canvas, note, room));
}

fn queue(canvas: &mut Canvas, note: &Note, has_hold: bool, mut row: Rect) {
    if has_hold {
        canvas.text(row.take_left(Pen::SMALL.width("HOLD") + GAP), "HOLD", Pen::MUTED);
        let slot = row.take_left(SLOT + GAP);
        note.held.into_iter().for_each(|piece| small_piece(canvas, slot, piece));
    }
    canvas.text(row.take_left(Pen::SMALL.width("QUEUE") + GAP), "QUEUE", Pen::MUTED);
    note.queue.iter().for_each(|&piece| small_piece(canvas, row.take_left(SLOT), piece));
}

fn small_piece(canvas: &mut Canvas, slot: Rect, piece: Piece) {
    let (size, colour) = (i32::from(piece.box_size()), palette::piece_colour(piece, canvas.appearance));
    let corner = slot.centred(size * CELL, if piece == Piece::I { 3 * CELL } else { 2 * CELL });
    for (x, y) in piece.shape(Rotation::North).map(|(x, y)| (i32::from(x), size - 1 - i32::from(y))) {
        canvas.fill(Rect::new(corner.x + x * CELL, corner.y + y * CELL, CELL - 1, CELL - 1), colour);
    }
}

fn verdict(canvas: &mut Canvas, note: &Note, mut rect: Rect) {
    let Some(Verdict { best, loss, flaw: Some(flaw) }) = note.verdict else {
        let words = if note.verdict.is_some() { "THE BOT AGREES" } else { "THE BOT IS THINKING" };
        return canvas.text(rect.take_top(LINE), words, Pen::SMALL);
    };
    let heading = if loss < SLIGHT_LOSS { text!("ABOUT AS GOOD") } else { words_for(flaw) };
    let unit = if note.aim == Aim::Attack { "OF ATTACK" } else { "TO CLEAR" };
    let does = if best.piece == note.queue[0] { "PLAYS" } else { "HOLDS, FOR" };
    canvas.text(
        rect.take_top(LINE),
        &heading,
        Pen::SMALL.coloured(if note.is_costly { COSTLY } else { Colour::WHITE }),
    );
    for line in
        [text!("COSTS {:.1} LINES {unit}", loss.clamp(0.1, 99.9)), text!("THE BOT {does} THE {}", best.piece.letter())]
    {
        canvas.text(rect.take_top(LINE), &line, Pen::MUTED);
    }
}

fn words_for(flaw: Flaw) -> Line {
    match flaw {
        Flaw::MissedSpin => text!("MISSES A SPIN"),
        Flaw::MissedTetris => text!("MISSES A TETRIS"),
        Flaw::Holes(1) => text!("LEAVES A HOLE"),
        Flaw::Holes(holes) => text!("LEAVES {holes} HOLES"),
        Flaw::BrokenBackToBack => text!("BREAKS BACK TO BACK"),
        Flaw::MissedClear => text!("MISSES A CLEAR"),
        Flaw::BuriedHole => text!("BURIES A HOLE DEEPER"),
        Flaw::Shaft => text!("MAKES A SHAFT FOR AN I"),
        Flaw::Height => text!("STACKS TOO HIGH"),
        Flaw::Roughness => text!("LEAVES A ROUGHER STACK"),
        Flaw::Queue => text!("SUITS THE QUEUE LESS"),
    }
}

fn keys(canvas: &mut Canvas, note: &Note, mut rect: Rect) {
    let (heading, colour) = match note.faults {
        0 => (text!("NO FAULT"), Colour::WHITE),
        1 => (text!("1 KEY TOO MANY"), FAULT),
        faults => (text!("{faults} KEYS TOO MANY"), FAULT),
    };
    canvas.text(rect.take_top(LINE), &heading, Pen::SMALL.coloured(colour));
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
