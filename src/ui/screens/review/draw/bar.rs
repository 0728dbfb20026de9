//! The timeline with its marks, and the review's buttons.

use super::{COSTLY, FAULT};
use crate::{
    profile::input::{Key, PadButton},
    ui::{
        Target,
        kit::canvas::{Canvas, Pen, Rect, WIDE, text},
        screens::{
            ReviewPage,
            review::{Filter, ReviewCommand},
        },
    },
    world::palette::{ACCENT, FAINT, MUTED},
};

const ROW: i32 = 13;
const TIMELINE: i32 = 21;
/// A loss of this many lines has the tallest mark.
const TALLEST_LOSS: f32 = 6.0;

fn is_wide(canvas: &Canvas) -> bool {
    canvas.area.w >= WIDE + 4
}

pub fn height(canvas: &Canvas) -> i32 {
    12 + TIMELINE + ROW * if is_wide(canvas) { 2 } else { 4 }
}

pub fn draw(canvas: &mut Canvas, page: &ReviewPage, rect: Rect) {
    let (mut inside, is_wide) = (canvas.panel(rect, 3), is_wide(canvas));
    timeline(canvas, page, inside.take_top(TIMELINE));
    let mut halves = || {
        let mut row = inside.take_top(ROW);
        if is_wide { [row.take_left(row.w / 2 - 6), row.inset(6, 0)] } else { [row, inside.take_top(ROW)] }
    };
    let ([counts, mut choices], [mut moves, mut exits]) = (halves(), halves());
    summary(canvas, page, counts);

    let command = Target::Review;
    let filter = ["ALL MARKS", "COSTLY", "FAULTS"][page.filter as usize];
    canvas.button(choices.take_left(104), &text!("↑↓ {filter}"), command(ReviewCommand::Filter(1)));
    if page.setup.seats.len() > 1 {
        let label = text!("{} OTHER", canvas.fixed_key(Key::Tab, PadButton::Start));
        canvas.button(choices.take_right(Pen::SMALL.width(&label)), &label, command(ReviewCommand::OtherSeat));
    }
    canvas.button(moves.take_right(10), "→", command(ReviewCommand::Step(1)));
    canvas.text(moves.take_right(43), "PIECE", Pen::SMALL.coloured(MUTED));
    canvas.button(moves.take_right(11), "←", command(ReviewCommand::Step(-1)));
    let next = text!("{} NEXT MARK", canvas.fixed_key(Key::Space, PadButton::South));
    canvas.button(moves, &next, command(ReviewCommand::Mark(1)));
    let back = text!("{} BACK", canvas.fixed_key(Key::Escape, PadButton::East));
    canvas.button(exits.take_right(Pen::SMALL.width(&back)), &back, Target::Back);
    if page.can_retry() {
        let retry = text!("{} RETRY HERE", canvas.fixed_key(Key::KeyR, PadButton::North));
        canvas.button(exits, &retry, command(ReviewCommand::Retry));
    }
}

/// It is the key to the timeline too.
fn summary(canvas: &mut Canvas, page: &ReviewPage, mut row: Rect) {
    let review = page.review();
    let count = |filter: Filter| review.notes.iter().filter(|note| filter.passes(note)).count();
    let costly = match page.is_done() {
        true => text!("{} COSTLY", count(Filter::Costly)),
        false => text!("BOT {}%", 100 * review.judged / review.notes.len().max(1)),
    };
    canvas.text(row.take_left(Pen::SMALL.width(&costly).max(64) + 12), &costly, Pen::SMALL.coloured(COSTLY));
    canvas.text(row, &text!("{} FAULTY", count(Filter::Faults)), Pen::SMALL.coloured(FAULT));
}

/// Costly placements stand on the track, by their loss, and faults hang from it.
fn timeline(canvas: &mut Canvas, page: &ReviewPage, rect: Rect) {
    let (review, track) = (page.review(), Rect { y: rect.y + 11, h: 2, ..rect });
    let x_of = |ms: u32| rect.x + (i64::from(rect.w - 2) * i64::from(ms) / i64::from(page.length_ms().max(1))) as i32;
    canvas.hotspot(rect, Target::Seek(0.0));
    canvas.fill(track, FAINT);
    if let Some(latest) = review.notes[..review.judged].last() {
        canvas.fill(Rect { w: x_of(latest.at_ms) - rect.x + 2, ..track }, MUTED.dimmed(0.7));
    }
    let shade = |filter| if [Filter::All, filter].contains(&page.filter) { 1.0 } else { 0.35 };
    // In a long game many pieces share a pixel.
    for notes in review.notes.chunk_by(|a, b| x_of(a.at_ms) == x_of(b.at_ms)) {
        let x = x_of(notes[0].at_ms);
        if let Some(loss) = notes.iter().filter(|note| note.is_costly).map(|note| note.loss()).reduce(f32::max) {
            let h = 3 + (7.0 * (loss / TALLEST_LOSS).min(1.0)) as i32;
            canvas.fill(Rect::new(x, track.y - h, 2, h), COSTLY.dimmed(shade(Filter::Costly)));
        }
        if let Some(faults @ 1..) = notes.iter().map(|note| note.faults).max() {
            canvas.fill(Rect::new(x, track.bottom(), 2, 1 + faults.min(5) as i32), FAULT.dimmed(shade(Filter::Faults)));
        }
    }
    if let Some(note) = page.note() {
        canvas.frame(Rect::new(x_of(note.at_ms) - 2, rect.y - 1, 6, rect.h), 1, ACCENT);
    }
}
