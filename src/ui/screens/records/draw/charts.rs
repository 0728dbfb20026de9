//! The charts of a player's progress, which RECORDS and the result show.

use crate::{
    profile::modes::Measure,
    rules::well::{Piece, Stats},
    ui::{
        kit::prelude::*,
        screens::records::{Matches, Progress},
    },
    world::palette::piece_colour,
};

const CHART_WIDTH: i32 = letters(26);
const MAX_CHART_HEIGHT: i32 = 124;
/// What the page needs for all but its charts.
const FRAME_HEIGHT: i32 = 9 * LINE;
/// What a game is set against.
const COMPARED: Colour = Colour::hex(0x6f9cff);
/// More days than this are a line without dots.
const MAX_DOTS: usize = 45;

type Draw<'a> = &'a dyn Fn(&mut Canvas, Rect);

/// What adds a chart to a column, in a height at which `count` of them fit on the page.
fn chart_among(page: &Column, count: i32) -> impl Fn(&mut Column, Draw) + use<> {
    let rows = if page.width > 2 * CHART_WIDTH { 2 } else { count };
    let height = ((page.area.h - FRAME_HEIGHT) / rows).min(MAX_CHART_HEIGHT);
    move |column, draw| {
        column.want(CHART_WIDTH);
        column.flexible(MIN_CHART_HEIGHT, height - GAP, draw);
        column.gap();
    }
}

/// All three charts: one above two or, where the page is narrow, one above the other.
pub fn all(page: &mut Column, progress: &Progress) {
    let chart = chart_among(page, 3);
    let [latest, record] = &progress.splits_ms;
    chart(page, &|canvas, room| by_day(canvas, progress, room));
    page.side_by_side(
        |left| chart(left, &|canvas, room| splits(canvas, [("LATEST", latest), ("RECORD", record)], room)),
        |right| chart(right, &|canvas, room| faults(canvas, progress, room)),
    );
}

/// APM, APP and VS by day, and the opponents: two above two or, where the page is narrow, one above the other.
pub fn of_matches(page: &mut Column, matches: &Matches) {
    let cell = chart_among(page, 4);
    let chart = |column: &mut Column, title: &str, hundredths: fn(&Stats) -> u64| {
        cell(column, &|canvas, room| attack_by_day(canvas, matches, title, hundredths, room));
    };
    page.side_by_side(|left| chart(left, "APM BY DAY", Stats::apm), |right| chart(right, "APP BY DAY", Stats::app));
    page.side_by_side(
        |left| chart(left, "VS BY DAY", Stats::vs),
        |right| cell(right, &|canvas, room| opponents(canvas, matches, room)),
    );
}

fn attack_by_day(canvas: &mut Canvas, matches: &Matches, title: &str, hundredths: fn(&Stats) -> u64, rect: Rect) {
    let (Some(first), Some(last)) = (matches.days.first(), matches.days.last()) else { return };
    let points = matches.days.iter().map(|(day, stats)| [*day as f32, hundredths(stats) as f32 / 100.0]);
    let y = Axis::up_to(points.clone().map(|[_, figure]| figure).fold(0.1, f32::max), Unit::Number);
    let plot = canvas.chart(rect, Chart { title, legend: &[], x: Axis::days(first.0, last.0), y });
    plot.line(canvas, points.clone(), ACCENT);
    if matches.days.len() <= MAX_DOTS {
        points.for_each(|point| plot.dot(canvas, point, ACCENT));
    }
}

fn opponents(canvas: &mut Canvas, matches: &Matches, mut rect: Rect) {
    canvas.pair(rect.take_top(LINE), "OPPONENTS", "WON-LOST", [Colour::WHITE, MUTED]);
    for opponent in matches.opponents.iter().take((rect.h / LINE) as usize) {
        let (name, score) = (capitals(&opponent.name), text!("{}-{}", opponent.wins, opponent.losses));
        let name = cut(&name, rect.w - Pen::SMALL.width(&score) - GLYPH);
        canvas.pair(rect.take_top(LINE), name, &score, [MUTED, ACCENT]);
    }
}

fn faults(canvas: &mut Canvas, progress: &Progress, rect: Rect) {
    let Some(faults) = progress.faults else { return nothing_yet(canvas, rect, "NO FAULTS TO CHART") };
    let letter = |slot: usize| text!("{}", Piece::ALL[slot].letter());
    let (x, y) =
        (Axis::slots(faults.len(), &letter), Axis::up_to(faults.into_iter().fold(1.0, f32::max), Unit::Number));
    let plot = canvas.chart(rect, Chart { title: "FAULTS/100 PIECES", legend: &[], x, y });
    for (piece, mean) in Piece::ALL.into_iter().zip(faults) {
        let colour = piece_colour(piece, canvas.appearance);
        plot.column(canvas, [-0.3, 0.3].map(|edge| piece as usize as f32 + edge), mean, colour);
    }
}

fn nothing_yet(canvas: &mut Canvas, rect: Rect, text: &str) {
    canvas.text(rect, text, Pen::MUTED.centred());
}

pub fn by_day(canvas: &mut Canvas, Progress { measure, days, .. }: &Progress, rect: Rect) {
    let (Some(first), Some(last)) = (days.first(), days.last()) else {
        return nothing_yet(canvas, rect, "NOTHING TO CHART YET");
    };
    let (title, unit) = match measure {
        Some(Measure::Score) => ("SCORE BY DAY", Unit::Number),
        Some(Measure::Time | Measure::RoundsLost) => ("TIME BY DAY", Unit::Clock),
        None => ("PPS BY DAY", Unit::Number),
    };
    let figures = days.iter().flat_map(|day| [day.best, day.median]);
    let y = Axis::between(figures.clone().fold(f32::MAX, f32::min), figures.fold(0.0, f32::max), unit);
    let legend = &[("BEST", ACCENT), ("MEDIAN", COMPARED)];
    let plot = canvas.chart(rect, Chart { title, legend, x: Axis::days(first.number, last.number), y });
    for (is_best, colour) in [(false, COMPARED), (true, ACCENT)] {
        let points = days.iter().map(|day| [day.number as f32, if is_best { day.best } else { day.median }]);
        plot.line(canvas, points.clone(), colour);
        if days.len() <= MAX_DOTS {
            points.for_each(|point| plot.dot(canvas, point, colour));
        }
    }
}

/// The seconds that each ten lines took in one game, beside those of another.
pub fn splits(canvas: &mut Canvas, games: [(&str, &[u32]); 2], rect: Rect) {
    let count = games[0].1.len().max(games[1].1.len());
    if count == 0 {
        return nothing_yet(canvas, rect, "NO SPLITS YET");
    }
    let most = games.iter().flat_map(|(_, splits_ms)| seconds(splits_ms)).fold(0.0, f32::max);
    let legend = &[(games[0].0, ACCENT), (games[1].0, COMPARED)];
    let lines = |slot| text!("{}", 10 * (slot + 1));
    let (x, y) = (Axis::slots(count, &lines), Axis::up_to(most, Unit::Number));
    let plot = canvas.chart(rect, Chart { title: "SECONDS/10 LINES", legend, x, y });
    // A few splits must not make slabs of their columns.
    let width = (count as f32 / 16.0).min(0.35);
    for ((_, splits_ms), (side, colour)) in games.into_iter().zip([(-width, ACCENT), (0.0, COMPARED)]) {
        for (slot, seconds) in seconds(splits_ms).enumerate() {
            plot.column(canvas, [0.0, width].map(|edge| slot as f32 + side + edge), seconds, colour);
        }
    }
}

/// From each split to the next.
pub fn seconds(splits_ms: &[u32]) -> impl Iterator<Item = f32> {
    splits_ms.iter().scan(0, |before_ms, &ms| Some(ms.saturating_sub(std::mem::replace(before_ms, ms)) as f32 / 1000.0))
}
