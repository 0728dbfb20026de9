//! The timeline with its marks, and the review's keys.

use glam::FloatExt;

use super::{COSTLY, FAULT};
use crate::ui::{
    kit::prelude::*,
    screens::{
        ReviewPage,
        review::{Command, Filter, keys::KEYS},
    },
};

const TIMELINE_HEIGHT: i32 = 21;
const SUMMARY_WIDTH: i32 = letters(24);
/// The thickness of the track, and of a mark on it.
const STROKE: i32 = 2;
/// The heights of the lowest and the tallest mark of a costly placement.
const COSTLY_MARK_HEIGHT: [f32; 2] = [3.0, 10.0];
/// A loss of this many lines has the tallest mark, and this many faults the longest.
const TALLEST_LOSS: f32 = 6.0;
const LONGEST_FAULTS: i32 = 5;

pub fn contents(bar: &mut Column, page: &ReviewPage) {
    bar.strip(TIMELINE_HEIGHT, |canvas, room| timeline(canvas, page, room));
    let filter = text!("{:^9}", ["ALL MARKS", "COSTLY", "FAULTS"][page.filter as usize]);
    let choices = [KEYS.stepper(bar, [-1, 1].map(Command::Filter), &filter), KEYS.hint(bar, Command::OtherSeat)];
    let choices = if page.setup.seats.len() > 1 { &choices } else { &choices[..1] };
    bar.side_by_side(|left| summary(left, page), |right| right.hints(choices, Pen::SMALL));
    let retry = KEYS.hint(bar, Command::Retry);
    // The place of a key that does nothing is kept, so that the others stay where they are.
    let blank = text!("{:1$}", "", retry.words.chars().count());
    let hints = [
        KEYS.hint(bar, Command::Mark(1)),
        KEYS.stepper(bar, [-1, 1].map(Command::Step), "PIECE"),
        if page.can_retry() { retry } else { Hint { words: blank, ..retry } },
        KEYS.hint(bar, Command::Back),
    ];
    bar.hints(&hints, Pen::SMALL);
}

/// The number of marks of each kind, in its colour on the timeline.
fn summary(bar: &mut Column, page: &ReviewPage) {
    let review = page.review();
    let count = |filter: Filter| review.notes.iter().filter(|note| filter.passes(note)).count();
    let costly = match page.is_done() {
        true => text!("{} COSTLY", count(Filter::Costly)),
        false => text!("BOT {}%", 100 * review.judged / review.notes.len().max(1)),
    };
    bar.want(SUMMARY_WIDTH);
    bar.strip(LINE, |canvas, mut row| {
        canvas.text(row.take_left(row.w / 2), &costly, Pen::SMALL.coloured(COSTLY));
        canvas.text(row, &text!("{} FAULTY", count(Filter::Faults)), Pen::SMALL.coloured(FAULT));
    });
}

/// Costly placements stand on the track, by their loss, and faults hang from it.
fn timeline(canvas: &mut Canvas, page: &ReviewPage, rect: Rect) {
    let (review, track) = (page.review(), Rect { y: rect.y + LINE, h: STROKE, ..rect });
    let x_of =
        |ms: u32| rect.x + (i64::from(rect.w - STROKE) * i64::from(ms) / i64::from(page.length_ms().max(1))) as i32;
    canvas.hotspot(rect, Target::Seek(0.0));
    canvas.fill(track, FAINT);
    if let Some(latest) = review.notes[..review.judged].last() {
        canvas.fill(Rect { w: x_of(latest.at_ms) - rect.x + STROKE, ..track }, MUTED.dimmed(0.7));
    }
    let shade = |filter| if [Filter::All, filter].contains(&page.filter) { 1.0 } else { 0.35 };
    // In a long game many pieces share a pixel.
    for notes in review.notes.chunk_by(|a, b| x_of(a.at_ms) == x_of(b.at_ms)) {
        let x = x_of(notes[0].at_ms);
        if let Some(loss) = notes.iter().filter(|note| note.is_costly).map(|note| note.loss()).reduce(f32::max) {
            let h = COSTLY_MARK_HEIGHT[0].lerp(COSTLY_MARK_HEIGHT[1], (loss / TALLEST_LOSS).min(1.0)) as i32;
            canvas.fill(Rect::new(x, track.y - h, STROKE, h), COSTLY.dimmed(shade(Filter::Costly)));
        }
        if let Some(faults @ 1..) = notes.iter().map(|note| note.faults).max() {
            canvas.fill(
                Rect::new(x, track.bottom(), STROKE, 1 + LONGEST_FAULTS.min(faults as i32)),
                FAULT.dimmed(shade(Filter::Faults)),
            );
        }
    }
    if let Some(note) = page.note() {
        canvas.frame(Rect::new(x_of(note.at_ms), rect.y - 1, STROKE, rect.h).inset(-STROKE, 0), 1, ACCENT);
    }
}
