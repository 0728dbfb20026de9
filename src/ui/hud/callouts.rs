//! Words that come and go beside a well: the countdown, the names of clears and a new level.

use arrayvec::ArrayVec;

use super::Showing;
use crate::{
    rules::well::{Clear, Event, Game, Lock, Piece, Spin},
    ui::{Session, kit::prelude::*, screens::Playing},
    world::{attacks::TRAVELLING, ease_out, progress, stage, well::Well},
};

/// Room enough for the longest of them in large letters.
pub const HEIGHT: i32 = 96;
const SHOWN_MS: u32 = 1700;
const FADE_MS: u32 = 350;
const SLIDE_MS: u32 = 160;
const GO_MS: u32 = 500;
const SLIDE_DISTANCE: i32 = 10;
const RETRY_WIDTH: i32 = letters(12);
/// A room that is over this many times as wide as high is a strip.
const STRIP_ASPECT: i32 = 4;
/// How much of its room's height the countdown fills, up to the largest size.
const COUNTDOWN_PERCENT: i32 = 75;
const MAX_COUNTDOWN_SIZE: i32 = 6;
/// The countdown stands in these rows of the well if they are empty.
const COUNTDOWN_ROWS: std::ops::Range<i8> = 11..17;

type Words = ArrayVec<(Line, Pen), 10>;

/// Draws in the middle of `room`.
pub fn draw(canvas: &mut Canvas, showing: Showing, well: Well, room: Rect) {
    if !canvas.is_running && showing.playing.is_some() {
        return;
    }
    let view = well.view;
    if view.seat == showing.view.seat
        && let Some(held_ms) = showing.playing.and_then(|playing| playing.retry_held_ms)
    {
        let mut strip = room.at_most(RETRY_WIDTH, 2 * LINE);
        canvas.fill(strip, GLASS);
        canvas.text(strip.take_top(LINE), "RETRY", Pen::SMALL.centred());
        return canvas.slider(strip, held_ms as f32 / Playing::RETRY_HOLD_MS as f32, ACCENT);
    }
    if well.game().countdown_ms() > 0 {
        return countdown(canvas, well, room, showing.is_hidden);
    }
    let mut words = Words::new();
    let mut age_ms = u32::MAX;
    if let Some((lock_ms, lock)) =
        well.view.locks().find(|(_, lock)| lock.clear.lines > 0 || lock.clear.spin != Spin::None)
    {
        age_ms = lock_ms;
        if view.arena.games().len() > 1 {
            words.extend(in_a_match(lock, well.game()));
        } else {
            words.extend(names(lock.clear, lock.placement.piece));
        }
        if view.age(|event| *event == Event::LevelUp) == Some(lock_ms) {
            words.push((text!("LEVEL {}", well.game().level()), Pen::LARGE.coloured(ACCENT)));
            // The other cameras have its name over the well.
            let destination =
                stage::destination(canvas, stage::StageContext::Game(view)).filter(|_| canvas.lens.is_parallel());
            words.extend(destination.map(|(place, _)| (text!("{}", place.title()), Pen::SMALL)));
        }
    }
    if let Some(go_ms) = view.age(|event| *event == Event::Go).filter(|&go_ms| go_ms < GO_MS.min(age_ms)) {
        words = [(text!("GO!"), Pen::HEADLINE)].into_iter().collect();
        age_ms = SHOWN_MS - GO_MS + go_ms;
    }
    if age_ms < SHOWN_MS {
        stack_words(canvas, room, &mut words, age_ms);
    }
}

/// A clear's name, a word or two a line.
fn names(clear: Clear, piece: Piece) -> impl Iterator<Item = (Line, Pen)> {
    let is_difficult = clear.lines >= 4 || clear.spin != Spin::None;
    let pen = Pen::LARGE.coloured(if is_difficult { ACCENT } else { Colour::WHITE });
    let size = ["SINGLE", "DOUBLE", "TRIPLE", "TETRIS"].get(usize::from(clear.lines.min(4)).wrapping_sub(1));
    [
        (clear.back_to_back == 1).then_some((text!("B2B"), Pen::SMALL)),
        (clear.back_to_back > 1).then_some((text!("B2B X{}", clear.back_to_back), Pen::SMALL)),
        (clear.spin == Spin::Mini && piece == Piece::T).then_some((text!("MINI"), Pen { size: 1, ..pen })),
        (clear.spin != Spin::None).then_some((text!("{}-SPIN", piece.letter()), pen)),
        size.map(|size| (text!("{size}"), pen)),
        (clear.combo > 0).then_some((text!("COMBO {}", clear.combo), Pen::SMALL)),
        clear.perfect.then_some((text!("ALL CLEAR"), Pen::LARGE.coloured(ACCENT))),
    ]
    .into_iter()
    .flatten()
}

/// The same in a narrow column, with what it was worth. The chain and the combo have counters of their own.
fn in_a_match(lock: &Lock, game: &Game) -> impl Iterator<Item = (Line, Pen)> {
    let (plain, accent) =
        (Clear { back_to_back: 0, combo: 0, perfect: false, ..lock.clear }, Pen::LARGE.coloured(ACCENT));
    let is_surge = game.rules().attack.surge(lock.clear.ended_chain) > 0;
    let more = [
        lock.clear.perfect.then_some((text!("ALL"), accent)),
        lock.clear.perfect.then_some((text!("CLEAR"), accent)),
        is_surge.then_some((text!("SURGE"), accent)),
        (lock.attack > 0).then_some((text!("+{}", lock.attack.min(999)), Pen::LARGE.coloured(TRAVELLING))),
    ];
    names(plain, lock.placement.piece).chain(more.into_iter().flatten())
}

fn stack_words(canvas: &mut Canvas, room: Rect, words: &mut Words, age_ms: u32) {
    let height = |words: &[(Line, Pen)]| words.iter().map(|&(_, pen)| pen.line_height()).sum::<i32>();
    let is_cramped = height(words) > room.h;
    if is_cramped && room.w > STRIP_ASPECT * room.h {
        // A low strip takes them side by side.
        let line = words.iter().fold(Line::new(), |line, (word, _)| text!("{line} {word}"));
        let colour = words.iter().map(|(_, pen)| pen.colour).find(|&colour| colour == ACCENT).unwrap_or(Colour::WHITE);
        *words = wrap(&line, room.w).map(|part| (text!("{part}"), Pen::SMALL.coloured(colour))).collect();
    }
    for (word, pen) in words.iter_mut() {
        pen.size = if is_cramped || pen.width(word) > room.w { 1 } else { pen.size };
    }
    let opacity = progress(SHOWN_MS - age_ms, FADE_MS);
    let slide = if canvas.appearance.reduced_motion { 1.0 } else { ease_out(progress(age_ms, SLIDE_MS)) };
    let mut block = room.centred(room.w, height(words).min(room.h));
    block.y += ((1.0 - slide) * ((room.h - block.h) / 2).min(SLIDE_DISTANCE) as f32) as i32;
    let width = words.iter().map(|(word, pen)| pen.width(word) + GLYPH).max().unwrap_or(0);
    canvas.fill(block.centred(width.min(block.w), block.h), GLASS.faded(opacity));
    for (word, pen) in words.iter() {
        if block.h >= pen.line_height() {
            canvas.shadowed_text(
                block.take_top(pen.line_height()),
                word,
                pen.centred().coloured(pen.colour.faded(opacity)),
            );
        }
    }
    if canvas.is_running {
        canvas.redraw_in(if slide < 1.0 { 0 } else { (SHOWN_MS - age_ms).saturating_sub(FADE_MS).into() });
    }
}

/// Inside the well, where the player is looking, unless that would hide a cell.
fn countdown(canvas: &mut Canvas, well: Well, beside: Rect, is_hidden: bool) {
    let game = well.game();
    let number = text!("{}", game.countdown_ms().div_ceil(Session::BEAT_MS));
    let in_the_way = game.active().into_iter().chain(game.ghost()).flat_map(|placement| placement.cells());
    let is_clear = (game.board().height() as i8) <= COUNTDOWN_ROWS.start
        && in_the_way.into_iter().all(|(_, y)| !COUNTDOWN_ROWS.contains(&y));
    let rows =
        canvas.outline_of([well.at(0.0, COUNTDOWN_ROWS.start.into()), well.at(9.0, (COUNTDOWN_ROWS.end - 1).into())]);
    let room = if is_clear || is_hidden { rows } else { beside };
    let size = (room.h * COUNTDOWN_PERCENT / 100 / GLYPH).clamp(1, MAX_COUNTDOWN_SIZE);
    canvas.shadowed_text(room, &number, Pen { size, ..Pen::HEADLINE });
}
