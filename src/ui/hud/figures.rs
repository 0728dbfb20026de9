//! The numbers beside a well.

use arrayvec::ArrayVec;

use super::Showing;
use crate::{
    profile::journey::{Judge, Quest},
    rules::{
        Count, Objective,
        well::{Game, Goal, Speed, Stats},
    },
    ui::{kit::prelude::*, screens::journey::medals},
};

/// SCORE over LEVEL and LINES. Each number stands under its own name, and a rule parts it from the next.
pub fn totals(panel: &mut Column, game: &Game) {
    const HEIGHT: i32 = LINE + Pen::LARGE.line_height() - 2;
    let figure = |canvas: &mut Canvas, mut room: Rect, name: &str, value: u64| {
        canvas.text(room.take_top(LINE - 1), name, Pen::MUTED.centred());
        canvas.text(room, &text!("{value}"), Pen::LARGE.centred());
    };
    panel.strip(HEIGHT, |canvas, strip| figure(canvas, strip, "SCORE", game.stats().score));
    panel.rule();
    panel.strip(HEIGHT, |canvas, mut strip| {
        // The level has two digits and the lines may have three, which then still fit in large letters.
        figure(canvas, strip.take_right(Pen::LARGE.width("999")), "LINES", game.stats().lines.into());
        figure(canvas, strip.take_left(Pen::SMALL.width("LEVEL")), "LEVEL", game.level().into());
    });
}

/// The figures that matter in the game's mode, as the contents of a panel this wide.
pub fn of_mode(canvas: &mut Canvas, showing: Showing, width: i32) -> impl Fn(&mut Column) + use<> {
    let game = showing.view.game();
    let (mode, goal, stats) = (showing.mode, game.goal(), game.stats());
    let medals = Quest::of(mode).map(|quest| quest.step().medals);
    let counts_pieces = medals.is_some_and(|medals| medals.by == Judge::Pieces);
    let (is_timed, is_practice) = (mode.is_timed() && !counts_pieces, goal == Goal::Practice);
    let objective = game.objective().unwrap_or_default();
    let shown_ms = objective.time_left_ms(stats.time_ms).or(goal.time_left_ms(stats)).unwrap_or(stats.time_ms);
    if canvas.is_running && game.ending().is_none() && !is_practice {
        canvas.redraw_in(if is_timed { 0 } else { u64::from(1000 - stats.time_ms % 1000) });
    }

    let split_name = text!("AT {}", 10 * stats.splits_ms.len());
    let mut rows = ArrayVec::<(Line, Line, Colour), 8>::new();
    let mut add = |name: &str, value| rows.push((text!("{name}"), value, Colour::WHITE));
    match game.speed() {
        Speed::Chosen(gravity) => add("GRAVITY", text!("{gravity}")),
        _ if !is_timed => add("TIME", labels::clock(shown_ms, 0)),
        _ => {}
    }
    if let Some(left) = goal.lines_left(stats) {
        add("TO GO", text!("{left}"));
    }
    progress(objective, stats, "LINES").for_each(|(name, value)| add(name, value));
    if is_practice || counts_pieces {
        add("PIECES", text!("{}", stats.pieces));
    } else if medals.is_none() {
        add("PPS", labels::pieces_a_second(stats));
    }
    if is_timed && medals.is_none() {
        add("KPP", labels::keys_a_piece(stats));
    }
    if is_timed && medals.is_none() || is_practice {
        add("FAULTS", text!("{}", stats.faults));
    }
    if is_timed && matches!(goal, Goal::Lines(_)) {
        let split = stats.splits_ms.last().map(|&ms| (split_name.as_str(), labels::clock(ms, 1)));
        let (name, value) = split.unwrap_or(("SPLIT", text!("--")));
        add(name, value);
        if showing.playing.is_some()
            && let Some(best) = canvas.shared.records.best(mode).first()
        {
            rows.push(match behind_ms(stats, &best.stats.splits_ms) {
                // Until the first split there is nothing to compare, only a time to beat.
                0 if stats.splits_ms.is_empty() => (text!("BEST"), labels::clock(best.stats.time_ms, 1), Colour::WHITE),
                ms => {
                    (text!("BEST"), text!("{:+.2}", ms as f64 / 1000.0), if ms <= 0 { ACCENT } else { Colour::WHITE })
                }
            });
        } else if showing.playing.is_some() || showing.result.is_some() {
            // The panel keeps its height when the game ends, since the rails round it are scenery.
            rows.push((Line::new(), Line::new(), Colour::WHITE));
        }
    }

    rows.extend(medals.map(|medals| medals::at_stake(medals, stats)));
    let challenge = showing.playing.map_or_else(|| showing.result?.challenge, |playing| playing.challenge);
    if let Some(figure) = challenge.and_then(|challenge| labels::to_beat(challenge, 1)) {
        rows.retain(|(name, ..)| !matches!(name.as_str(), "BEST" | ""));
        rows.push((
            if Pen::SMALL.width(&figure) + Pen::SMALL.width("BEAT ") > width - 2 * Panel::LIGHT.margin {
                Line::new()
            } else {
                text!("BEAT")
            },
            text!("{figure:.12}"),
            ACCENT,
        ));
    }

    move |panel| {
        panel.line(mode.entry.label, Pen::ACCENT);
        if is_timed {
            panel.strip(Pen::LARGE.line_height(), |canvas, strip| large_clock(canvas, strip, shown_ms));
        }
        rows.iter().for_each(|(name, value, colour)| panel.pair(name, value, [MUTED, *colour]));
    }
}

/// How far a goal has got and the pieces that are left, each as a name and a value that fit in twelve letters. Time is
/// left to the clock.
pub fn progress(
    objective: Objective,
    stats: &Stats,
    lines: &'static str,
) -> impl Iterator<Item = (&'static str, Line)> {
    let goal = objective.target.and_then(|(count, amount)| {
        let name = match count {
            Count::Seconds => return None,
            Count::Lines => lines,
            Count::Score => "SCORE",
            Count::Pieces => "PIECES",
            Count::Garbage => "DUG",
            Count::Spins => "SPINS",
            Count::Combo => "COMBO",
            Count::PerfectClears => "CLEARS",
            Count::Tetrises => "FOURS",
        };
        let done = count.of(stats).min(amount);
        // The form depends on the amount alone, so that it stays the same all game.
        let fits = name.len() + text!(" {amount}/{amount}").len() <= 12;
        Some(if fits { (name, text!("{done}/{amount}")) } else { ("TO GO", text!("{}", amount - done)) })
    });
    goal.into_iter().chain(objective.pieces_left(stats).map(|left| ("PCS LEFT", text!("{left}"))))
}

/// As many decimals as fit in large letters, or all of them in small ones.
fn large_clock(canvas: &mut Canvas, strip: Rect, ms: u32) {
    let mut clocks = (0..=labels::MAX_DECIMALS).rev().map(|decimals| labels::clock(ms, decimals));
    let fitting = clocks.find(|clock| Pen::LARGE.width(clock) <= strip.w);
    canvas.text(strip, &fitting.unwrap_or_else(|| labels::clock(ms, labels::MAX_DECIMALS)), Pen::LARGE.right());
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
