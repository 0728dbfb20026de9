//! The solver's panel in the editor: the odds, the search's progress and the solutions as pictures.

use crate::{
    render::picture::Colour,
    rules::well::{Board, Cell, WIDTH},
    ui::{
        Target,
        kit::canvas::{Canvas, LINE, Pen, Rect, text},
        screens::trainer::{
            columns::long_text,
            editor::{Answer, Editor, Row, Status, Study},
        },
    },
    world::palette::{self, ACCENT, FAINT, MUTED},
};

/// From this width on, the pictures go beside the figures.
const WIDE: i32 = 250;
const FIGURES_WIDTH: i32 = 132;
const PICTURE_WIDTH: i32 = 64;

pub fn draw(canvas: &mut Canvas, editor: &Editor, rect: Rect) {
    let (study, mut inside) = (&editor.study, canvas.light_panel(rect));
    let idle = match &study.status {
        Status::Idle(why) => Some(why.as_str()),
        Status::Off if study.odds.is_none() => Some("The solver is off."),
        _ => None,
    };
    if let Some(why) = idle {
        return long_text(canvas, inside, why, Pen::SMALL, None);
    }
    let is_wide = inside.w >= WIDE;
    let mut figures = if is_wide { inside.take_left(FIGURES_WIDTH) } else { inside };
    let lines = if study.lines > 0 { text!("{}-LINE CLEAR", study.lines) } else { text!("PERFECT CLEAR") };
    canvas.text(figures.take_top(LINE), &lines, Pen::SMALL.centred().coloured(MUTED));
    if let Some(odds) = study.odds {
        let (percent, count) = match (odds.total, odds.solved) {
            (1, 0) => (text!("NO"), text!("WITH THIS QUEUE")),
            (1, _) => (text!("YES"), text!("WITH THIS QUEUE")),
            (total, solved) => (text!("{}", odds.percent()), text!("{solved}/{total}")),
        };
        canvas.text(figures.take_top(20), &percent, Pen::LARGE.centred().coloured(ACCENT));
        canvas.text(figures.take_top(LINE), &count, Pen::SMALL.centred());
    }
    if let Some(Answer { way, odds, .. }) = &study.best {
        let strip = figures.take_top(LINE + 3).take_bottom(LINE);
        let colour = if study.shown == 0 { ACCENT } else { MUTED };
        canvas.hotspot(strip, Target::Solution(0));
        canvas.pair(strip, &text!("BEST: {}", way[0].piece.letter()), &odds.percent(), [colour, Colour::WHITE]);
    }
    let mut rest = if is_wide { inside.inset(2, 0) } else { figures };
    if !is_wide {
        canvas.rule(rest.take_top(7));
    }
    if let Status::Working(what, job) = &study.status {
        canvas.pair(rest.take_top(LINE), what, &text!("{:.0}%", job.fraction() * 100.0), [MUTED, Colour::WHITE]);
        canvas.slider(rest.take_top(LINE), job.fraction(), ACCENT);
        let (strip, switch) = (rest.take_top(LINE + 3), editor.menu.rows.iter().position(|&row| row == Row::Solver));
        canvas.hotspot(strip, Target::Row(switch.expect("the menu has that row")));
        canvas.text(strip, "STOP", Pen::SMALL.centred());
    }
    pictures(canvas, study, &editor.sketch.board, rest);
}

/// The page of them that has the one which is shown, each over the share of the queues that can build it.
fn pictures(canvas: &mut Canvas, study: &Study, stack: &Board, room: Rect) {
    let columns = (room.w / PICTURE_WIDTH).max(1);
    let width = room.w / columns;
    let has_odds = study.odds.is_some_and(|odds| odds.total > 1);
    let caption = if has_odds { LINE } else { 0 };
    let height = ((width - 4) / 10 * study.lines.max(4) as i32 + 4 + caption).min(room.h).max(1);
    let fitting = (columns * (room.h / height).max(1)) as usize;
    let first = study.shown.saturating_sub(1) / fitting * fitting;
    for (place, (index, answer)) in (0..).zip(study.solutions.iter().enumerate().skip(first).take(fitting)) {
        let mut rect = Rect::new(room.x + place % columns * width, room.y + place / columns * height, width, height);
        let is_shown = index + 1 == study.shown;
        canvas.hotspot(rect, Target::Solution(index + 1));
        if has_odds {
            let pen = Pen::SMALL.centred().coloured(if is_shown { ACCENT } else { MUTED });
            canvas.text(rect.take_bottom(caption), &answer.odds.percent(), pen);
        }
        let field = small_board(canvas, rect.inset(2, 2), &answer.picture, stack);
        if is_shown {
            canvas.frame(field.inset(-2, -2), 1, ACCENT);
        }
    }
}

/// As large as fits in the middle of `rect`, with the cells of `stack` dark so that the pieces stand out.
fn small_board(canvas: &mut Canvas, rect: Rect, board: &Board, stack: &Board) -> Rect {
    let rows = board.height().max(1) as i32;
    let side = (rect.w / WIDTH as i32).min(rect.h / rows).max(1);
    let field = rect.centred(side * WIDTH as i32, side * rows);
    for (y, row) in (0..rows).zip(board.rows()) {
        for (x, &cell) in (0..).zip(row).filter(|(_, cell)| **cell != Cell::Empty) {
            let square = Rect::new(field.x + x * side, field.bottom() - (y + 1) * side, side, side);
            let colour = palette::look(cell, canvas.appearance).0;
            canvas.fill(square, if stack.is_blocked(x as i8, y as i8) { FAINT } else { colour });
        }
    }
    field
}
