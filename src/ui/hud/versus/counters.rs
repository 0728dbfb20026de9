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

/// At the foot of the meter, which is at that edge of `room`. Like the meter, ready rows are solid and travelling
/// ones hollow.
pub fn waiting_rows(canvas: &mut Canvas, well: Well, mut room: Rect, meter: Edge) {
    let game = well.game();
    let (ready, travelling) = (game.ready_garbage(), game.waiting_garbage() - game.ready_garbage());
    let pen = if room.w > Pen::LARGE.width("99") + PLATE { Pen::LARGE } else { Pen::SMALL }.centred();
    for (rows, is_ready) in [(ready, true), (travelling, false)] {
        if rows == 0 || game.ending().is_some() {
            continue;
        }
        let number = text!("{}", rows.min(99));
        let mut strip = room.take_bottom(GLYPH * pen.size + PLATE + MARGIN).take_top(GLYPH * pen.size + PLATE);
        let plate = strip.take(meter, pen.width(&number) + PLATE);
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
    let pen = if room.h >= ROOMY_HEIGHT { Pen::LARGE } else { Pen::SMALL }.centred();
    let height = LINE + GLYPH * pen.size + PLATE + 1;
    for counter in counters(well) {
        let rect = room.dock(Edge::Bottom, height - MARGIN, MARGIN);
        let Some(Counter { name, count, is_charged }) = counter else { continue };
        let (mut inside, [name_colour, colour]) = plate(canvas, rect, is_charged);
        let name = if Pen::SMALL.width(name) > inside.w { &name[..3] } else { name };
        canvas.text(inside.take_top(LINE), name, Pen::SMALL.centred().coloured(name_colour));
        canvas.text(inside, &count, pen.coloured(colour));
    }
    2 * height
}

pub fn in_a_row(canvas: &mut Canvas, well: Well, room: Rect) {
    let mut room = room.at_most(MAX_ROW_WIDTH, room.h - MARGIN);
    let places = [room.take_left(room.w / 2 - MARGIN), room.take_right(room.w - MARGIN)];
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
