//! What there is to say about one piece: the queue, the bot's verdict with its line and outcome, and the keys.

use super::{BETTER, COSTLY, strokes};
use crate::{
    rules::well::{Piece, Rotation},
    search::{
        bot::{Aim, Explanation, Reason},
        habits::MAX_COST,
        review::Note,
    },
    ui::{
        kit::prelude::*,
        screens::{
            ReviewPage,
            review::{Command, keys::KEYS, words},
        },
    },
    world::palette,
};

/// A loss of fewer lines than this is not worth a word.
const SLIGHT_LOSS: f32 = 0.3;
const CELL: i32 = 4;
const SLOT: i32 = 4 * CELL + 2;
const MAX_STEP_WIDTH: i32 = 2 * SLOT;
/// Of the table of outcomes.
const FIGURES: usize = 3;
const TABLE_HEIGHT: i32 = (1 + FIGURES as i32) * LINE;
const FIGURE_WIDTH: i32 = letters(6);

pub fn contents(card: &mut Column, page: &ReviewPage) {
    let Some(note) = page.note() else {
        return card
            .line(if page.is_done() { "NO PIECE WAS PLACED" } else { "READING THE GAME" }, Pen::MUTED.centred());
    };
    let number = text!("PIECE {}/{}", page.index() + 1, page.review().notes.len());
    card.pair(&number, &labels::clock(note.at_ms, 1), [ACCENT, MUTED]);
    card.strip(ROW, |canvas, row| queue(canvas, note, page.setup.rules_in_play().has_hold, row));
    card.rule();
    if let Some(name) = note.opener {
        card.paragraph(&text!("OPENER: {name}"), Pen::SMALL.coloured(BETTER));
    }
    match &note.explanation {
        Some(explanation) => explain(card, page, note, explanation),
        None => verdict(card, note, page.is_done()),
    }
    card.rule();
    strokes::contents(card, note);
    card.rule();
    let hints = [Command::Retry, Command::Copy].map(|command| KEYS.hint(card, command));
    card.hints(&hints[usize::from(!page.can_retry())..], Pen::MUTED);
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

/// Of a placement that has no mark.
fn verdict(card: &mut Column, note: &Note, is_done: bool) {
    let Some(verdict) = note.verdict else { return card.line("THE BOT IS THINKING", Pen::SMALL) };
    if verdict.loss == 0.0 {
        return card.line(if note.opener.is_some() { "THIS PIECE KEEPS TO IT" } else { "THE BOT AGREES" }, Pen::SMALL);
    }
    let unmarked = if is_done { "NOT WORTH A MARK" } else { "THE BOT DIFFERS" };
    card.line(if verdict.loss < SLIGHT_LOSS { "ABOUT AS GOOD" } else { unmarked }, Pen::SMALL);
    let does = if verdict.best.piece == note.queue[0] { "PLAYS" } else { "HOLDS, FOR" };
    card.line(&text!("THE BOT {does} THE {}", verdict.best.piece.letter()), Pen::MUTED);
}

fn explain(card: &mut Column, page: &ReviewPage, note: &Note, explanation: &Explanation) {
    let Explanation { reason, bots, own } = explanation;
    card.line(words::heading(*reason, note.verdict.and_then(|verdict| verdict.flaw)), Pen::SMALL.coloured(COSTLY));
    let unit = if note.aim == Aim::Attack { "OF ATTACK" } else { "TO CLEAR" };
    let cost =
        if note.loss() > MAX_COST { text!("OVER {MAX_COST} LINES") } else { text!("{:.1} LINES {unit}", note.loss()) };
    card.line(&text!("COSTS {cost}"), Pen::MUTED);
    card.flexible(0, GAP, |_, _| ());
    let [better, worse] = [bots, own].map(|line| words::outcome(*reason, line.outcome.figure(*reason)));
    let whose = if page.can_retry() { "YOUR" } else { "THEIR" };
    let (pieces, played) = (words::count(bots.steps.len() as u32, "PIECE"), note.placement.piece.letter());
    card.paragraph(
        &paragraph(format_args!("IN {pieces} THE BOT {better}. PLAYING ON FROM {whose} {played} {worse}.")),
        Pen::SMALL,
    );
    card.flexible(ROW, ROW + 2 * GAP, |canvas, row| steps(canvas, explanation, page.step(), row.at_most(row.w, ROW)));
    card.optional(TABLE_HEIGHT, TABLE_HEIGHT, |canvas, room| outcomes(canvas, note.aim, explanation, room));
}

/// The bot's pieces and then the outcome, between the keys that step through them.
fn steps(canvas: &mut Canvas, explanation: &Explanation, shown: usize, row: Rect) {
    let (steps, end_width) = (&explanation.bots.steps, Pen::SMALL.width("END") + 2 * GAP);
    let mut row = row.at_most(steps.len() as i32 * MAX_STEP_WIDTH + end_width + 2 * (GLYPH + GAP), row.h);
    for (step, edge) in [(-1, Edge::Left), (1, Edge::Right)] {
        let button = KEYS.button(canvas, Command::Step(step));
        let hint =
            Hint { words: text!("{}", if step < 0 { "↑" } else { "↓" }), targets: [Target::Button(button); 2] };
        canvas.hint(row.take(edge, GLYPH + GAP), hint, Pen::ACCENT.centred());
    }
    let end = row.take_right(end_width);
    let pitch = row.w / steps.len() as i32;
    for step in 0..=steps.len() {
        let slot = if step < steps.len() { row.take_left(pitch) } else { end };
        canvas.hotspot(slot, Target::Step(step));
        canvas.frame(slot.inset(1, 0), 1, if step == shown { ACCENT } else { FAINT });
        match steps.get(step) {
            Some(step) => small_piece(canvas, slot, step.placement.piece),
            None => canvas.text(slot, "END", Pen::SMALL.centred()),
        }
    }
}

/// The figure that decides, and the two that most matter besides.
fn outcomes(canvas: &mut Canvas, aim: Aim, Explanation { reason, bots, own }: &Explanation, mut room: Rect) {
    let mut row = |name: &str, values: [Line; 2], colours: [Colour; 3]| {
        let mut line = room.take_top(LINE);
        for side in [1, 0] {
            canvas.text(line.take_right(FIGURE_WIDTH), &values[side], Pen::SMALL.right().coloured(colours[side + 1]));
        }
        canvas.text(line, name, Pen::SMALL.coloured(colours[0]));
    };
    row("AT THE END", [text!("PLAYED"), text!("BOT")], [MUTED; 3]);
    let usual = [if aim == Aim::Attack { Reason::Attack } else { Reason::Lines }, Reason::Holes, Reason::Height];
    for figure in [*reason].into_iter().chain(usual.into_iter().filter(|other| other != reason)).take(FIGURES) {
        let colours = if figure == *reason { [Colour::WHITE, COSTLY, BETTER] } else { [MUTED; 3] };
        row(words::figure(figure), [own, bots].map(|line| text!("{}", line.outcome.figure(figure))), colours);
    }
}
