//! What bore on a piece in a match: the waiting garbage, the chain, the combo and the other well.

use super::COSTLY;
use crate::{
    rules::well::{Board, Cell, VISIBLE_ROWS, WIDTH},
    search::review::Note,
    ui::{kit::prelude::*, screens::ReviewPage},
    world::palette,
};

/// The side of the other well's cells, where room is short and where it is not.
const CELLS: [i32; 2] = [5, 8];
const MIN_CELL: i32 = 3;
/// A canvas this wide has room for the larger cells.
const WIDE: i32 = 600;
/// The rim, and the two rows in which a match is lost.
const ROWS: i32 = VISIBLE_ROWS as i32 + 2;
const NAME_WIDTH: i32 = letters(7);

fn cell(canvas: &Canvas) -> i32 {
    CELLS[usize::from(canvas.area.w >= WIDE)]
}

pub fn width(canvas: &Canvas) -> i32 {
    NAME_WIDTH.max(cell(canvas) * WIDTH as i32) + 2 * Panel::LIGHT.margin
}

pub fn contents(card: &mut Column, page: &ReviewPage, note: &Note) {
    let chain = note.context.chain;
    for (name, value, colour) in [
        ("GARBAGE", note.context.waiting_rows, COSTLY),
        ("CHAIN", chain.difficult_clears.into(), ACCENT),
        ("COMBO", chain.clears_in_a_row.saturating_sub(1).into(), ACCENT),
    ] {
        let (value, colour) = (text!("{value}"), if value > 0 { colour } else { Colour::WHITE });
        if card.width > NAME_WIDTH {
            card.pair(name, &value, [MUTED, colour]);
        } else {
            card.line(name, Pen::MUTED.centred());
            card.line(&value, Pen::SMALL.centred().coloured(colour));
        }
    }
    if let Some(board) = &note.context.rival {
        card.rule();
        card.line(cut(&labels::seat_name(&page.setup, 1 - page.seat), card.width), Pen::ACCENT.centred());
        card.flexible(ROWS * MIN_CELL, ROWS * cell(card), |canvas, room| small_well(canvas, board, room));
    }
}

fn small_well(canvas: &mut Canvas, board: &Board, room: Rect) {
    let side = room.h / ROWS;
    let well = room.centred(side * WIDTH as i32, side * ROWS);
    let walled = Rect { y: well.bottom() - side * VISIBLE_ROWS as i32, h: side * VISIBLE_ROWS as i32, ..well };
    canvas.fill(walled, FAINT.dimmed(0.5));
    for (y, row) in (1..=ROWS).zip(board.rows()) {
        for (x, &cell) in (0..).zip(row).filter(|(_, cell)| **cell != Cell::Empty) {
            let colour = palette::look(cell, canvas.appearance).0;
            canvas.fill(Rect::new(well.x + x * side, well.bottom() - y * side, side - 1, side - 1), colour);
        }
    }
}
