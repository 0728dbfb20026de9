//! The result of a match: the score, and the summary or else every round's figures with a chart of one's pressure.

use arrayvec::ArrayVec;

use crate::{
    rules::{
        replay::Pressure,
        well::{Finish, Round, Stats, VISIBLE_ROWS},
    },
    ui::{
        hud::{self, Showing},
        kit::prelude::*,
        labels::MATCH_FIGURES,
        screens::{ResultPage, journey::medals},
        sharing,
    },
};

const WIDTH: i32 = letters(52);
/// The left seat's and the right one's.
const COLOURS: [Colour; 2] = [ACCENT, Colour::hex(0x58c8ff)];
const FIGURE_WIDTH: i32 = 39;
const FIGURES_WIDTH: i32 = FIGURE_WIDTH * MATCH_FIGURES.len() as i32;
/// For a round's number and its time.
const ROUND_WIDTH: i32 = letters(8);
/// For the arrow at its winner.
const MARK_WIDTH: i32 = GLYPH + 2;
/// Between the two seats' scores.
const DASH_WIDTH: i32 = letters(4);
const MENU_WIDTH: i32 = letters(15);
const CHART_WIDTH: i32 = letters(29);
const CHART_HEIGHT: i32 = 120;
const COUNT_WIDTH: i32 = letters(6);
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
    let view = result.session.view();
    let slid = result.slid(canvas);
    if slid == 0.0 {
        hud::draw(canvas, Showing::whole(canvas, result.record.mode, view));
    } else if !hud::versus::make_way(canvas, view, WIDTH, slid) {
        canvas.veil(veils::RESULT * slid);
    }
    if result.age_ms < ResultPage::DELAY_MS.into() { canvas.redraw_in(0) } else { page(canvas, result, status) }
}

fn page(canvas: &mut Canvas, result: &ResultPage, status: Option<(&str, Colour)>) {
    let view = result.session.view();
    let seats = [view.seat, 1 - view.seat];
    let sides = Sides { seats, names: seats.map(|seat| labels::seat_name(view.arena.setup(), seat)) };
    let terms = labels::match_terms(view.arena.setup());
    let badge = result.badge();
    let room = canvas.safe_area();
    Panel::PAGE.wide(WIDTH).show(canvas, room, |page| {
        page.heading(&heading(result), Pen::LARGE);
        let terms = if Pen::SMALL.width(&terms) + Pen::SMALL.width(&badge) < page.width { terms.as_str() } else { "" };
        match status {
            Some((words, colour)) => page.line(words, Pen::SMALL.centred().coloured(colour)),
            None if badge.is_empty() => page.line(terms, Pen::MUTED.centred()),
            None => page.pair(terms, &badge, [MUTED, ACCENT]),
        }
        if let Some((medal, time)) = result.award.and_then(|award| award.medal.zip(award.headline())) {
            page.line(
                &text!("{} IN {time}", medals::name(medal)),
                Pen::LARGE.centred().coloured(medals::colour(medal)),
            );
        }
        let wins = seats.map(|seat| view.arena.wins()[seat]);
        page.strip(Pen::LARGE.line_height() + GAP, |canvas, strip| score(canvas, &sides, wins, strip));
        if page.shared.settings.play.result_figures {
            in_figures(page, result, &sides);
        } else {
            super::summary(page, &result.summary);
            page.rule();
            page.centred(|column| column.menu(&result.menu.list));
        }
        page.gap();
        let shares = sharing::hints(page, result.offers_challenge);
        let hints: ArrayVec<_, 4> = [result.flip_hint(page)].into_iter().chain(shares).collect();
        page.hints(&hints, Pen::MUTED);
    });
}

fn in_figures(page: &mut Column, result: &ResultPage, sides: &Sides) {
    table(page, result, sides);
    page.rule();
    page.side_by_side(
        |left| {
            let samples = result.pressure.get(result.round).map_or(&[][..], Vec::as_slice);
            left.want(CHART_WIDTH);
            left.flexible(MIN_CHART_HEIGHT + LINE, CHART_HEIGHT, |canvas, room| pressure(canvas, sides, samples, room));
        },
        |right| right.centred(|column| menu(column, result)),
    );
}

fn menu(column: &mut Column, result: &ResultPage) {
    column.want(MENU_WIDTH);
    column.strip(ROW, |canvas, strip| {
        if result.pressure.len() > 1 {
            canvas
                .choice(strip, &text!("ROUND {}", result.round + 1), false, |step| Target::Choice(result.round, step));
        }
    });
    column.menu(&result.menu.list);
}

/// Whether both seats' figures fit side by side.
fn is_wide(width: i32) -> bool {
    width >= 2 * FIGURES_WIDTH + ROUND_WIDTH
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
    let halves = rect.take_sides((rect.w - DASH_WIDTH) / 2);
    canvas.text(rect, "-", Pen::LARGE.centred().coloured(MUTED));
    for (side, mut half) in halves.into_iter().enumerate() {
        let (pen, number) = (Pen::LARGE.coloured(COLOURS[side]), text!("{}", wins[side]));
        let pen = if side == 0 { pen.right() } else { pen };
        let width = pen.width(&number) + GLYPH + GAP;
        canvas.text(half.take([Edge::Right, Edge::Left][side], width), &number, pen);
        canvas.text(half, cut(&sides.names[side], half.w), Pen { size: 1, ..pen });
    }
}

/// As many rounds around the chosen one as fit, and under them the whole match.
fn table(page: &mut Column, result: &ResultPage, sides: &Sides) {
    let rounds = &result.record.details.rounds;
    let totals = sides.seats.map(|seat| result.session.view().arena.totals(seat));
    let is_wide = is_wide(page.width);
    let pitch = if is_wide { LINE } else { 2 * LINE + MARGIN };
    page.strip(LINE, |canvas, strip| {
        for place in &cells(strip, is_wide).1[..1 + usize::from(is_wide)] {
            figures(canvas, Rect { h: LINE, ..*place }, MATCH_FIGURES, MUTED);
        }
    });
    page.flexible(pitch, rounds.len() as i32 * pitch, |canvas, mut room| {
        let fitting = (room.h / pitch) as usize;
        let first = result.round.saturating_sub(fitting / 2).min(rounds.len().saturating_sub(fitting));
        for (index, Round { winner, stats }) in rounds.iter().enumerate().skip(first).take(fitting) {
            let strip = room.take_top(pitch);
            canvas.hotspot(strip, Target::Choice(index, 0));
            if index == result.round && rounds.len() > 1 {
                canvas.fill(strip.inset(-MARGIN, 0), FAINT.dimmed(0.7));
            }
            let winner = winner.map(|winner| usize::from(winner != sides.seats[0]));
            row(canvas, sides, strip, &text!("{}", index + 1), sides.seats.map(|seat| &stats[seat]), winner);
        }
    });
    if rounds.len() > 1 {
        page.strip(GAP, |canvas, strip| canvas.rule(strip));
        page.strip(pitch, |canvas, strip| row(canvas, sides, strip, "ALL", totals.each_ref(), None));
    }
    if is_wide {
        page.gap();
        COUNTS.chunks(2).for_each(|pair| page.if_room(LINE, |canvas, line| counts(canvas, &totals, pair, line)));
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
    let is_wide = is_wide(strip.w);
    let ((mut label, places), colour_of) =
        (cells(strip, is_wide), |side| if winner == Some(side) { COLOURS[side] } else { Colour::WHITE });
    for side in 0..2 {
        figures(canvas, places[side], labels::match_figures(stats[side]).each_ref().map(Line::as_str), colour_of(side));
    }
    if is_wide {
        let ends = label.take_sides(MARK_WIDTH);
        if let Some(side) = winner {
            canvas.text(ends[side], ["◀", "▶"][side], Pen::SMALL.centred().coloured(COLOURS[side]));
        }
        let clock = labels::clock(stats[0].time_ms, 0);
        let fits = Pen::SMALL.width(name) + Pen::SMALL.width(&clock) <= label.w;
        return canvas.pair(label, name, if fits { &clock } else { "" }, [Colour::WHITE, MUTED]);
    }
    canvas.text(label.take_left(Pen::SMALL.width("ALL")), name, Pen::SMALL);
    for (side, place) in places.into_iter().enumerate() {
        let (mut line, pen) = (Rect { y: place.y, h: place.h, ..label }, Pen::SMALL.coloured(colour_of(side)));
        canvas.text(line.take_left(MARK_WIDTH), if winner == Some(side) { "▶" } else { "" }, pen);
        let name = match sides.names[side].strip_prefix("PLAYER ") {
            // Cut short, two people's names would be the same.
            Some(number) if line.w < pen.width("PLAYER 1") => text!("P{number:.2}"),
            _ => text!("{}", cut(&sides.names[side], line.w)),
        };
        canvas.text(line, &name, if winner == Some(side) { pen } else { pen.coloured(MUTED) });
    }
}

fn figures(canvas: &mut Canvas, mut rect: Rect, figures: [&str; 4], colour: Colour) {
    for figure in figures {
        canvas.text(rect.take_left(FIGURE_WIDTH).inset(MARGIN, 0), figure, Pen::SMALL.right().coloured(colour));
    }
}

/// Two counts side by side, each for both seats.
fn counts(canvas: &mut Canvas, totals: &[Stats; 2], pair: &[(&str, Count)], mut line: Rect) {
    for (&(name, count), mut place) in pair.iter().zip(line.take_sides(line.w / 2 - GLYPH)) {
        for side in [1, 0] {
            let number = text!("{}", count(&totals[side]).min(99_999));
            canvas.text(place.take_right(COUNT_WIDTH), &number, Pen::SMALL.right().coloured(COLOURS[side]));
        }
        canvas.text(place, name, Pen::MUTED);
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
