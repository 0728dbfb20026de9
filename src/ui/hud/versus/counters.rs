//! The numbers that a match turns on: the rows that wait, the back-to-back chain and the combo.

use crate::{
    ui::kit::prelude::*,
    world::{attacks::TRAVELLING, well::Well},
};

/// What a plate's border and padding add to its text.
const PLATE: i32 = 5;
/// A column of counters that is this high has its counts in large letters.
const ROOMY_HEIGHT: i32 = 130;
const MAX_ROW_WIDTH: i32 = 172;

/// At the foot of the meter, which is at the left or the right of `room`. Like the meter, ready rows are solid and
/// travelling ones hollow.
pub fn waiting_rows(canvas: &mut Canvas, well: Well, mut room: Rect, meter_is_left: bool) {
    let game = well.game();
    let (ready, travelling) = (game.ready_garbage(), game.waiting_garbage() - game.ready_garbage());
    let size = if room.w > Pen::LARGE.width("99") + PLATE { 2 } else { 1 };
    for (rows, is_ready) in [(ready, true), (travelling, false)] {
        if rows == 0 || game.ending().is_some() {
            continue;
        }
        let number = text!("{}", rows.min(99));
        let pen = Pen { size, ..Pen::SMALL.centred() };
        let mut strip = room.take_bottom(GLYPH * size + PLATE + MARGIN).take_top(GLYPH * size + PLATE);
        let width = pen.width(&number) + PLATE;
        let plate = if meter_is_left { strip.take_left(width) } else { strip.take_right(width) };
        if is_ready {
            canvas.fill(plate, DANGER.dimmed(0.75));
        } else {
            canvas.fill(plate, GLASS);
            canvas.frame(plate, 1, TRAVELLING);
        }
        canvas.text(plate, &number, if is_ready { pen } else { pen.coloured(TRAVELLING) });
    }
}

struct Counter {
    name: &'static str,
    count: Line,
    /// A chain that has stored a surge.
    is_charged: bool,
}

/// The chain and then the combo, each only while it is going.
fn counters(well: Well) -> [Option<Counter>; 2] {
    let (game, chain) = (well.game(), well.game().chain());
    let is_charged = game.rules().attack.surge(chain.difficult_clears) > 0;
    [("B2B", "X", chain.difficult_clears, is_charged), ("COMBO", "", chain.clears_in_a_row, false)].map(
        |(name, times, clears, is_charged)| {
            let count = text!("{times}{}", clears.saturating_sub(1).min(99));
            (clears > 1 && game.ending().is_none()).then_some(Counter { name, count, is_charged })
        },
    )
}

/// Returns the room inside, and the colours of the name and the count.
fn plate(canvas: &mut Canvas, rect: Rect, is_charged: bool) -> (Rect, [Colour; 2]) {
    canvas.fill(rect, if is_charged { ACCENT } else { GLASS });
    canvas.frame(rect, 1, ACCENT);
    (rect.inset(1, 1), if is_charged { [Colour::BLACK; 2] } else { [ACCENT, Colour::WHITE] })
}

/// At the bottom of `room`, where each has a place of its own. Returns the height of those.
pub fn in_a_column(canvas: &mut Canvas, well: Well, mut room: Rect) -> i32 {
    let size = if room.h >= ROOMY_HEIGHT { 2 } else { 1 };
    let height = LINE + GLYPH * size + PLATE + 1;
    for counter in counters(well) {
        let rect = room.take_bottom(height).take_bottom(height - 2);
        let Some(Counter { name, count, is_charged }) = counter else { continue };
        let (mut inside, [name_colour, colour]) = plate(canvas, rect, is_charged);
        let name = if Pen::SMALL.width(name) > inside.w { &name[..3] } else { name };
        canvas.text(inside.take_top(LINE), name, Pen::SMALL.centred().coloured(name_colour));
        canvas.text(inside, &count, Pen { size, ..Pen::SMALL.centred().coloured(colour) });
    }
    2 * height
}

pub fn in_a_row(canvas: &mut Canvas, well: Well, room: Rect) {
    let mut room = room.at_most(MAX_ROW_WIDTH, room.h - MARGIN);
    let places = [room.take_left(room.w / 2 - 2), room.take_right(room.w - 2)];
    for (counter, rect) in counters(well).into_iter().zip(places) {
        let Some(Counter { name, count, is_charged }) = counter else { continue };
        let (inside, colours) = plate(canvas, rect, is_charged);
        canvas.pair(
            inside.inset(if inside.w >= Pen::SMALL.width("COMBO99") + 2 * GLYPH { GAP } else { 1 }, 0),
            name,
            &count,
            colours,
        );
    }
}
