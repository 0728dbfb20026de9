//! The numbers beside a well.

use arrayvec::ArrayVec;

use super::Showing;
use crate::{
    render::picture::Colour,
    rules::well::{Game, Goal, Speed, Stats},
    ui::{
        kit::canvas::{Canvas, LIGHT_MARGIN, LINE, Line, Pen, Rect, text},
        labels,
    },
    world::palette::{ACCENT, MUTED},
};

const LARGE_FIGURE: i32 = LINE + 19;
pub const TOTALS_HEIGHT: i32 = 2 * LIGHT_MARGIN + 3 * LARGE_FIGURE;

/// SCORE, LEVEL and LINES, off the top of the column.
pub fn totals(canvas: &mut Canvas, game: &Game, column: &mut Rect) {
    let figures = [("SCORE", game.stats().score), ("LEVEL", game.level().into()), ("LINES", game.stats().lines.into())];
    let mut inside = canvas.light_panel(column.take_top(TOTALS_HEIGHT));
    for (name, value) in figures {
        canvas.text(inside.take_top(LINE), name, Pen::SMALL.coloured(MUTED));
        canvas.text(inside.take_top(LARGE_FIGURE - LINE), &text!("{value}"), Pen::LARGE.right());
    }
}

/// The figures that matter in the game's mode, off the top of the column.
pub fn of_mode(canvas: &mut Canvas, showing: Showing, column: &mut Rect) {
    let game = showing.view.game();
    let (mode, goal, stats) = (showing.mode, game.goal(), game.stats());
    let (is_timed, is_practice) = (mode.is_timed(), goal == Goal::Practice);
    let shown_ms = goal.time_left_ms(stats).unwrap_or(stats.time_ms);
    if canvas.is_running && game.ending().is_none() && !is_practice {
        canvas.redraw_in(if is_timed { 0 } else { u64::from(1000 - stats.time_ms % 1000) });
    }

    let mut rows = ArrayVec::<(&str, Line, Colour), 8>::new();
    let mut add = |name, value| rows.push((name, value, Colour::WHITE));
    match game.speed() {
        Speed::Chosen(gravity) => add("GRAVITY", text!("{gravity}")),
        _ if !is_timed => add("TIME", labels::clock(shown_ms, 0)),
        _ => {}
    }
    if let Some(left) = goal.lines_left(stats) {
        add("TO GO", text!("{left}"));
    }
    if is_practice {
        add("PIECES", text!("{}", stats.pieces));
    } else {
        add("PPS", labels::pieces_a_second(stats));
    }
    if is_timed {
        add("KPP", labels::keys_a_piece(stats));
    }
    if is_timed || is_practice {
        add("FAULTS", text!("{}", stats.faults));
    }
    let split_name = text!("AT {}", 10 * stats.splits_ms.len());
    if is_timed && matches!(goal, Goal::Lines(_)) {
        let split = stats.splits_ms.last().map(|&ms| (split_name.as_str(), labels::clock(ms, 1)));
        let (name, value) = split.unwrap_or(("SPLIT", text!("--")));
        add(name, value);
        if let Some(best) = canvas.shared.records.best(mode).first().filter(|_| showing.playing.is_some()) {
            rows.push(match behind_ms(stats, &best.stats.splits_ms) {
                // Until the first split there is nothing to compare, only a time to beat.
                0 if stats.splits_ms.is_empty() => ("BEST", labels::clock(best.stats.time_ms, 1), Colour::WHITE),
                ms => ("BEST", text!("{:+.2}", ms as f64 / 1000.0), if ms <= 0 { ACCENT } else { Colour::WHITE }),
            });
        }
    }

    if let Some(figure) = showing.playing.and_then(|playing| labels::to_beat(playing.challenge?, 1)) {
        rows.retain(|(name, ..)| *name != "BEST");
        rows.push((if figure.len() > 7 { "" } else { "BEAT" }, text!("{figure:.12}"), ACCENT));
    }

    let heading = if is_timed { LARGE_FIGURE } else { LINE };
    let mut inside = canvas.light_panel(column.take_top(2 * LIGHT_MARGIN + heading + rows.len() as i32 * LINE));
    let mut heading = inside.take_top(heading);
    canvas.text(heading.take_top(LINE), mode.entry.label, Pen::SMALL.coloured(ACCENT));
    if is_timed {
        // As many decimals as fit in large letters, or all three in small ones.
        let fitting = (0..=3)
            .rev()
            .map(|decimals| labels::clock(shown_ms, decimals))
            .find(|clock| Pen::LARGE.width(clock) <= heading.w);
        canvas.text(heading, &fitting.unwrap_or_else(|| labels::clock(shown_ms, 3)), Pen::LARGE.right());
    }
    for (name, value, colour) in rows {
        canvas.pair(inside.take_top(LINE), name, &value, [MUTED, colour]);
    }
}

/// How much later than the best game this one reached its last split, and more once the next split is overdue.
fn behind_ms(stats: &Stats, best_splits_ms: &[u32]) -> i64 {
    let gap = |ms: u32, split: usize| best_splits_ms.get(split).map(|&best_ms| i64::from(ms) - i64::from(best_ms));
    let reached = stats.splits_ms.len();
    let at_last_split = stats.splits_ms.last().and_then(|&ms| gap(ms, reached - 1)).unwrap_or(0);
    at_last_split.max(gap(stats.time_ms, reached).unwrap_or(i64::MIN))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gap_to_the_best_holds_between_splits_and_grows_once_the_next_is_overdue() {
        let at = |time_ms, splits: &[u32]| {
            behind_ms(
                &Stats { time_ms, splits_ms: splits.iter().copied().collect(), ..Stats::default() },
                &[10_000, 20_000],
            )
        };
        assert_eq!([at(4000, &[]), at(10_500, &[]), at(15_000, &[9000]), at(20_250, &[9000])], [0, 500, -1000, 250]);
    }
}
