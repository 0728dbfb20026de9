//! The timeline with its marks, and the review's keys.

use arrayvec::ArrayVec;
use glam::FloatExt;

use super::{COSTLY, FAULT};
use crate::{
    search::{habits::Kind, review::Note},
    ui::{
        kit::prelude::*,
        screens::{
            ReviewPage,
            review::{Command, Filter, keys::KEYS, summary},
        },
    },
};

const TIMELINE_HEIGHT: i32 = 21;
const COUNTS_WIDTH: i32 = letters(24);
/// The thickness of the track, and of a mark on it.
const STROKE: i32 = 2;
/// The heights of the lowest and the tallest mark of a costly placement.
const COSTLY_MARK_HEIGHT: [f32; 2] = [3.0, 10.0];
/// A loss of this many lines has the tallest mark, and this many faults the longest.
const TALLEST_LOSS: f32 = 6.0;
const LONGEST_FAULTS: i32 = 5;

pub fn contents(bar: &mut Column, page: &ReviewPage) {
    bar.strip(TIMELINE_HEIGHT, |canvas, room| timeline(canvas, page, room));
    if page.is_on_summary {
        return summary_keys(bar, page);
    }
    let filter = text!("{:9}", ["ALL MARKS", "COSTLY", "FAULTS"][page.filter as usize]);
    let [next, other, summary, back] =
        [Command::Mark(1), Command::OtherSeat, Command::Summary, Command::Back].map(|it| KEYS.hint(bar, it));
    let mut upper = ArrayVec::<_, 3>::from_iter([KEYS.hint_saying(bar, Command::Filter, &filter)]);
    let mut lower = ArrayVec::<_, 4>::from_iter([next, KEYS.stepper(bar, [-1, 1].map(Command::Piece), "PIECE"), back]);
    upper.extend(page.is_match().then_some(other));
    if bar.is_portrait() {
        upper.push(summary);
    } else {
        lower.insert(2, summary);
    }
    bar.side_by_side(|left| counts(left, page), |right| right.hints(&upper, Pen::SMALL));
    bar.hints(&lower, Pen::SMALL);
}

fn summary_keys(bar: &mut Column, page: &ReviewPage) {
    use summary::{Command, KEYS};
    let upper = [
        KEYS.stepper(bar, [-1, 1].map(Command::Habit), "HABIT"),
        KEYS.stepper(bar, [-1, 1].map(Command::Moment), "MOMENT"),
    ];
    let lower = [Command::Show, Command::Drill, Command::Back].map(|command| KEYS.hint(bar, command));
    if page.summary.habits.is_empty() {
        counts(bar, page);
        return bar.hints(&[KEYS.hint(bar, Command::Back)], Pen::SMALL);
    }
    bar.side_by_side(|left| counts(left, page), |right| right.hints(&upper, Pen::SMALL));
    bar.hints(&lower, Pen::SMALL);
}

/// The number of marks of each kind, in its colour on the timeline.
fn counts(bar: &mut Column, page: &ReviewPage) {
    let review = page.review();
    let count = |filter: Filter| review.notes.iter().filter(|note| filter.passes(note)).count();
    let costly = match page.is_done() {
        true => text!("{} COSTLY", count(Filter::Costly)),
        false => text!("BOT {}%", 100 * review.judged / review.notes.len().max(1)),
    };
    bar.want(COUNTS_WIDTH);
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
    let habit = page.summary.habit().filter(|_| page.is_on_summary).map(|habit| habit.kind);
    let shade = |notes: &[Note], filter| {
        let is_chosen = match habit {
            None => [Filter::All, filter].contains(&page.filter),
            Some(Kind::WastedKeys) => filter == Filter::Faults,
            Some(Kind::Placing(reason)) => {
                filter == Filter::Costly
                    && notes.iter().flat_map(|note| &note.explanation).any(|it| it.reason == reason)
            }
        };
        if is_chosen { 1.0 } else { 0.35 }
    };
    // In a long game many pieces share a pixel.
    for notes in review.notes.chunk_by(|a, b| x_of(a.at_ms) == x_of(b.at_ms)) {
        let x = x_of(notes[0].at_ms);
        if let Some(loss) = notes.iter().filter(|note| note.is_costly).map(|note| note.loss()).reduce(f32::max) {
            let h = COSTLY_MARK_HEIGHT[0].lerp(COSTLY_MARK_HEIGHT[1], (loss / TALLEST_LOSS).min(1.0)) as i32;
            canvas.fill(Rect::new(x, track.y - h, STROKE, h), COSTLY.dimmed(shade(notes, Filter::Costly)));
        }
        if let Some(faults @ 1..) = notes.iter().map(|note| note.faults).max() {
            canvas.fill(
                Rect::new(x, track.bottom(), STROKE, 1 + LONGEST_FAULTS.min(faults as i32)),
                FAULT.dimmed(shade(notes, Filter::Faults)),
            );
        }
    }
    if let Some(note) = page.note() {
        canvas.frame(Rect::new(x_of(note.at_ms), rect.y - 1, STROKE, rect.h).inset(-STROKE, 0), 1, ACCENT);
    }
}
