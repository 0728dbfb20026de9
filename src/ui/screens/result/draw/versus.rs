//! The result of a match: the score, every round's figures for both seats, and a chart of one round's pressure.

use crate::{
    render::picture::Colour,
    rules::{
        replay::Pressure,
        well::{Finish, Round, Stats, VISIBLE_ROWS},
    },
    ui::{
        Target,
        hud::{self, Showing},
        kit::{
            canvas::{Canvas, LINE, Line, Pen, Rect, text},
            chart::{self, Axis, Chart, Unit},
            font::GLYPH,
            menu::SMALL_ROW,
        },
        labels::{self, MATCH_FIGURES},
        screens::ResultPage,
        sharing::draw as sharing,
    },
    world::palette::{ACCENT, DANGER, FAINT, MUTED},
};

const WIDTH: i32 = 416;
/// The left seat's and the right one's.
const COLOURS: [Colour; 2] = [ACCENT, Colour::hex(0x58c8ff)];
const FIGURE_WIDTH: i32 = 39;
const FIGURES_WIDTH: i32 = FIGURE_WIDTH * MATCH_FIGURES.len() as i32;
const MENU_WIDTH: i32 = 128;
const CHART_POINTS: usize = 150;

type Count = fn(&Stats) -> u32;
/// Shown as far as there is room.
const COUNTS: [(&str, Count); 6] = [
    ("ATTACK", |stats| stats.attack),
    ("DUG", |stats| stats.garbage_cleared),
    ("PIECES", |stats| stats.pieces),
    ("SPINS", |stats| stats.spins),
    ("TETRISES", |stats| stats.clears[3]),
    ("COMBO", |stats| stats.best_combo),
];

/// The two seats as they stood on screen, the left one first.
struct Sides {
    seats: [usize; 2],
    names: [Line; 2],
}

/// First the ending alone. Then the wells lose their panels and make way for the page, which may have a `status` in
/// place of its terms.
pub fn draw(canvas: &mut Canvas, result: &ResultPage, status: Option<(&str, Colour)>) {
    let (view, slid) = (result.session.view(), super::slid(canvas, result.age_ms));
    if slid == 0.0 {
        hud::draw(canvas, Showing::whole(canvas, result.record.mode, view));
    } else if !hud::versus::make_way(canvas, view, WIDTH, slid) {
        canvas.veil(0.6 * slid);
    }
    if result.age_ms < ResultPage::DELAY_MS.into() { canvas.redraw_in(0) } else { page(canvas, result, status) }
}

fn page(canvas: &mut Canvas, result: &ResultPage, status: Option<(&str, Colour)>) {
    let (view, menu) = (result.session.view(), &result.menu);
    let seats = [view.seat, 1 - view.seat];
    let sides = Sides { seats, names: seats.map(|seat| labels::seat_name(view.arena.setup(), seat)) };
    let panel = crate::ui::kit::canvas::page_rect(canvas, WIDTH, if canvas.is_portrait() { 490 } else { 356 });
    let mut page = canvas.page(panel, &heading(result));
    let (title, badge) = (labels::match_terms(view.arena.setup()), super::badge(result));
    let title = if Pen::SMALL.width(&title) + Pen::SMALL.width(&badge) < page.w { title.as_str() } else { "" };
    match status {
        Some((words, colour)) => canvas.text(page.take_top(LINE), words, Pen::SMALL.centred().coloured(colour)),
        None if badge.is_empty() => canvas.text(page.take_top(LINE), title, Pen::SMALL.centred().coloured(MUTED)),
        None => canvas.pair(page.take_top(LINE), title, &badge, [MUTED, ACCENT]),
    }
    score(canvas, &sides, seats.map(|seat| view.arena.wins()[seat]), page.take_top(24));

    sharing::row(
        canvas,
        page.take_bottom(LINE + 3).take_bottom(LINE),
        &sharing::buttons(canvas)[..2 + usize::from(!result.record.mode.is_for_two())],
    );
    let (menu_height, is_wide) = (menu.rows.len() as i32 * SMALL_ROW, is_wide(page));
    let (mut beside, chart) = if is_wide {
        // The chart has what a short match's table leaves.
        let spare = page.h - (result.record.details.rounds.len() as i32 + 7) * LINE;
        let wanted = (menu_height + SMALL_ROW).max(page.h * 2 / 5).max(spare);
        let mut bottom = page.take_bottom(wanted.min(page.h - 5 * LINE));
        (bottom.take_left(MENU_WIDTH), bottom.take_right(bottom.w - 8))
    } else {
        let rows = page.take_bottom(menu_height + SMALL_ROW + 4);
        (rows.centred(MENU_WIDTH, rows.h), page.take_bottom((page.h / 3).max(chart::LEAST_HEIGHT + 2 * LINE)))
    };
    canvas.rule(page.take_bottom(7));
    let chooser = beside.take_top(SMALL_ROW);
    if result.pressure.len() > 1 {
        canvas.choice(chooser, &text!("ROUND {}", result.round + 1), false, |step| Target::Choice(result.round, step));
    }
    for (index, strip) in
        canvas.scroll(beside.take_bottom(menu_height.min(beside.h)), SMALL_ROW, menu.rows.len(), menu.list.anchor)
    {
        canvas.row(&menu.list, index, strip, Pen::SMALL);
    }
    table(canvas, result, &sides, page);
    pressure(canvas, &sides, result.pressure.get(result.round).map_or(&[], Vec::as_slice), chart);
}

/// Whether both seats' figures fit side by side.
fn is_wide(page: Rect) -> bool {
    page.w >= 2 * FIGURES_WIDTH + 8 * GLYPH
}

fn heading(ResultPage { session, record, .. }: &ResultPage) -> Line {
    let arena = session.view().arena;
    match (arena.winner(), record.finish) {
        (None, _) => text!("NO RESULT"),
        (_, Finish::Won) if !session.has_two_people() => text!("{}", record.mode.entry.cheer),
        (Some(seat), _) => text!("{:.12} WINS!", labels::seat_name(arena.setup(), seat)),
    }
}

fn score(canvas: &mut Canvas, sides: &Sides, wins: [u8; 2], mut rect: Rect) {
    let width = (rect.w - 4 * GLYPH) / 2;
    let halves = [rect.take_left(width), rect.take_right(width)];
    canvas.text(rect, "-", Pen::LARGE.centred().coloured(MUTED));
    for (side, mut half) in halves.into_iter().enumerate() {
        let (pen, number) = (Pen::LARGE.coloured(COLOURS[side]), text!("{}", wins[side]));
        let pen = if side == 0 { pen.right() } else { pen };
        let width = pen.width(&number) + 12;
        canvas.text(if side == 0 { half.take_right(width) } else { half.take_left(width) }, &number, pen);
        let letters = (half.w / GLYPH) as usize;
        canvas.text(half, &text!("{:.letters$}", sides.names[side]), Pen { size: 1, ..pen });
    }
}

/// As many rounds around the chosen one as fit, and under them the whole match.
fn table(canvas: &mut Canvas, result: &ResultPage, sides: &Sides, mut rect: Rect) {
    let (rounds, arena) = (&result.record.details.rounds, result.session.view().arena);
    let (totals, is_wide) = (sides.seats.map(|seat| arena.totals(seat)), is_wide(rect));
    let (height, has_total) = (if is_wide { LINE } else { 2 * LINE + 2 }, rounds.len() > 1);
    let (_, places) = cells(rect.take_top(LINE), is_wide);
    for place in &places[..1 + usize::from(is_wide)] {
        figures(canvas, Rect { h: LINE, ..*place }, MATCH_FIGURES, MUTED);
    }
    let fitting = ((rect.h - 3) / height - i32::from(has_total)).clamp(1, rounds.len().max(1) as i32) as usize;
    let first = result.round.saturating_sub(fitting / 2).min(rounds.len().saturating_sub(fitting));
    for (index, Round { winner, stats }) in rounds.iter().enumerate().skip(first).take(fitting) {
        let strip = rect.take_top(height);
        canvas.hotspot(strip, Target::Choice(index, 0));
        if index == result.round && has_total {
            canvas.fill(strip.inset(-2, 0), FAINT.dimmed(0.7));
        }
        let winner = winner.map(|winner| usize::from(winner != sides.seats[0]));
        row(canvas, sides, strip, &text!("{}", index + 1), sides.seats.map(|seat| &stats[seat]), winner);
    }
    if has_total {
        canvas.rule(rect.take_top(3));
        row(canvas, sides, rect.take_top(height), "ALL", totals.each_ref(), None);
    }
    if is_wide {
        counts(canvas, &totals, rect);
    }
}

/// A row's label, and the places of the two seats' figures: at its sides, or else one above the other.
fn cells(mut strip: Rect, is_wide: bool) -> (Rect, [Rect; 2]) {
    let mut last = strip.take_right(FIGURES_WIDTH);
    let first = if is_wide { strip.take_left(FIGURES_WIDTH) } else { last.take_top(last.h / 2) };
    (strip, [first, last])
}

/// The figures of the side that won are in its colour, and marked.
fn row(canvas: &mut Canvas, sides: &Sides, strip: Rect, name: &str, stats: [&Stats; 2], winner: Option<usize>) {
    let is_wide = is_wide(strip);
    let ((mut label, places), colour_of) =
        (cells(strip, is_wide), |side| if winner == Some(side) { COLOURS[side] } else { Colour::WHITE });
    for side in 0..2 {
        figures(canvas, places[side], labels::match_figures(stats[side]).each_ref().map(Line::as_str), colour_of(side));
    }
    if is_wide {
        let ends = [label.take_left(GLYPH + 2), label.take_right(GLYPH + 2)];
        if let Some(side) = winner {
            canvas.text(ends[side], ["◀", "▶"][side], Pen::SMALL.centred().coloured(COLOURS[side]));
        }
        let clock = labels::clock(stats[0].time_ms, 0);
        let fits = Pen::SMALL.width(name) + Pen::SMALL.width(&clock) <= label.w;
        return canvas.pair(label, name, if fits { &clock } else { "" }, [Colour::WHITE, MUTED]);
    }
    canvas.text(label.take_left(3 * GLYPH), name, Pen::SMALL);
    for (side, place) in places.into_iter().enumerate() {
        let (mut line, pen) = (Rect { y: place.y, h: place.h, ..label }, Pen::SMALL.coloured(colour_of(side)));
        canvas.text(line.take_left(GLYPH + 2), if winner == Some(side) { "▶" } else { "" }, pen);
        let (name, letters) = (sides.names[side].as_str(), (line.w / GLYPH).max(0) as usize);
        // Cut short, two people's names would be the same.
        let name = name
            .strip_prefix("PLAYER ")
            .filter(|_| letters < 8)
            .map_or(text!("{name:.letters$}"), |number| text!("P{number:.2}"));
        canvas.text(line, &name, if winner == Some(side) { pen } else { pen.coloured(MUTED) });
    }
}

fn figures(canvas: &mut Canvas, mut rect: Rect, figures: [&str; 4], colour: Colour) {
    for figure in figures {
        canvas.text(rect.take_left(FIGURE_WIDTH).inset(3, 0), figure, Pen::SMALL.right().coloured(colour));
    }
}

/// In two columns.
fn counts(canvas: &mut Canvas, totals: &[Stats; 2], mut rect: Rect) {
    rect.take_top(4);
    for pair in COUNTS.chunks(2).take((rect.h / LINE).max(0) as usize) {
        let mut line = rect.take_top(LINE);
        let places = [line.take_left(rect.w / 2 - 12), line.take_right(rect.w / 2 - 12)];
        for (&(name, count), mut place) in pair.iter().zip(places) {
            for side in [1, 0] {
                let number = text!("{}", count(&totals[side]).min(99_999));
                canvas.text(place.take_right(48), &number, Pen::SMALL.right().coloured(COLOURS[side]));
            }
            canvas.text(place, name, Pen::SMALL.coloured(MUTED));
        }
    }
}

/// A line for each stack with the garbage that waits under it, and columns for that garbage alone.
fn pressure(canvas: &mut Canvas, sides: &Sides, samples: &[Pressure], rect: Rect) {
    let seconds = |sample: &Pressure| sample.time_ms as f32 / 1000.0;
    let (length_s, rim) = (samples.last().map_or(0.0, seconds), VISIBLE_ROWS as f32);
    let names = sides.names.map(|name| text!("{name:.8}"));
    let legend = [(names[0].as_str(), COLOURS[0]), (names[1].as_str(), COLOURS[1])];
    let (x, y) = (Axis::time(0.0, length_s), Axis::up_to(rim, Unit::Number));
    let plot = canvas.chart(rect, Chart { title: "PRESSURE, IN ROWS", legend: &legend, x, y });
    plot.line(canvas, [[0.0, rim], [length_s.max(1.0), rim]], DANGER.dimmed(0.7));
    // Where several samples share a point, the worst of them is the one that matters.
    let chunks = samples.chunks(samples.len().div_ceil(CHART_POINTS).max(1));
    let peak =
        |chunk: &[Pressure], rows: &dyn Fn(&Pressure) -> u8| f32::from(chunk.iter().map(rows).max().unwrap_or(0));
    for (seat, colour) in sides.seats.into_iter().zip(COLOURS) {
        for chunk in chunks.clone() {
            let span = [seconds(&chunk[0]), seconds(&chunk[0]) + length_s / chunks.len() as f32];
            plot.column(canvas, span, peak(chunk, &|sample| sample.waiting[seat]), colour.faded(0.3));
        }
    }
    for (seat, colour) in sides.seats.into_iter().zip(COLOURS).rev() {
        let filled = |sample: &Pressure| sample.stack[seat].saturating_add(sample.waiting[seat]);
        plot.line(canvas, chunks.clone().map(|chunk| [seconds(&chunk[chunk.len() - 1]), peak(chunk, &filled)]), colour);
    }
}
