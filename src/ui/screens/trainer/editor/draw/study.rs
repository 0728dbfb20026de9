//! The solver's panel in the editor: the odds, the search's progress, and the solutions or the queues that fail.

use crate::{
    profile::settings::Setting,
    rules::well::{Board, Cell, WIDTH},
    search::bot::Turning,
    ui::{
        kit::prelude::*,
        screens::trainer::editor::{Answer, Editor, Fewest, Listing, Row, Status, Study},
    },
    world::palette,
};

const FIGURES_WIDTH: i32 = letters(15);
const PROGRESS_WIDTH: i32 = letters(14);
const PICTURE_WIDTH: i32 = 64;
/// A picture has room for at least this many rows.
const MIN_ROWS: usize = 4;

pub fn contents(panel: &mut Column, editor: &Editor) {
    match &editor.study.status {
        Status::Idle(why) => panel.long_text(why, Pen::SMALL, None),
        Status::Off if editor.study.odds.is_none() => panel.paragraph("The solver is off.", Pen::SMALL),
        _ => panel.side_by_side(|left| figures(left, &editor.study), |right| findings(right, editor)),
    }
}

fn figures(panel: &mut Column, study: &Study) {
    panel.want(FIGURES_WIDTH);
    let lines = if study.lines > 0 { text!("{}-LINE CLEAR", study.lines) } else { text!("PERFECT CLEAR") };
    panel.line(&lines, Pen::MUTED.centred());
    // Published odds are for plain SRS, so others say what they are for.
    if study.turning != Turning::PLAIN {
        let kicks = text!("{}", std::fmt::from_fn(|out| Setting::Kicks.write_value(&panel.shared.settings, out)));
        panel.line(&text!("{kicks}{}", if study.turning.half_turns { " WITH 180" } else { "" }), Pen::MUTED.centred());
    }
    if let Some(odds) = study.odds {
        let (percent, count) = match (odds.total, odds.solved) {
            (1, 0) => (text!("NO"), text!("WITH THIS QUEUE")),
            (1, _) => (text!("YES"), text!("WITH THIS QUEUE")),
            (total, solved) => (text!("{}", odds.percent()), text!("{solved}/{total}")),
        };
        panel.line(&percent, Pen::LARGE.centred().coloured(ACCENT));
        panel.line(&count, Pen::SMALL.centred());
    }
    if let Some(Answer { way, odds, .. }) = &study.best {
        panel.strip(ROW, |canvas, strip| {
            let colour = if study.shown == 0 { ACCENT } else { MUTED };
            canvas.hotspot(strip, Target::Solution(0));
            canvas.pair(strip, &text!("BEST: {}", way[0].piece.letter()), &odds.percent(), [colour, Colour::WHITE]);
        });
        if study.odds.is_some_and(|all| all.total > odds.total) {
            panel.line(&text!("OF {} WITH {}", odds.total, way[0].piece.letter()), Pen::MUTED.centred());
        }
    }
    panel.gap();
}

/// The search's progress while it runs, and the list of what it has found.
fn findings(panel: &mut Column, editor: &Editor) {
    panel.want(PROGRESS_WIDTH);
    if let Status::Working(what, job) = &editor.study.status {
        let switch = editor.menu.rows.iter().position(|&row| row == Row::Solver).expect("the menu has that row");
        panel.figure(what, &text!("{:.0}%", job.fraction() * 100.0));
        panel.strip(LINE, |canvas, strip| canvas.slider(strip, job.fraction(), ACCENT));
        panel.strip(ROW, |canvas, strip| {
            canvas.hotspot(strip, Target::Row(switch));
            canvas.text(strip, "STOP", Pen::SMALL.centred());
        });
    }
    let study = &editor.study;
    match (study.listing, &study.fewest, study.odds) {
        (Listing::Fewest, Fewest::Found { solutions, is_proven }, _) => {
            panel.figure(if *is_proven { "FEWEST" } else { "UNPROVEN" }, &text!("{}", solutions.len()));
        }
        (Listing::Fewest, Fewest::BeyondBounds, _) => {
            panel.long_text("Too many to list. Narrow the pattern.", Pen::SMALL, None)
        }
        (Listing::Failures, _, Some(odds)) => panel.figure("FAILS", &text!("{}", odds.total - odds.solved)),
        _ => {}
    }
    let min = match study.listing {
        _ if study.entries() == 0 => 0,
        Listing::Common => 3 * LINE,
        Listing::Fewest | Listing::Failures => 2 * LINE,
    };
    panel.flexible(min, panel.area.h, |canvas, room| match study.listing {
        Listing::Failures => failures(canvas, study, room),
        Listing::Common | Listing::Fewest => pictures(canvas, study, &editor.sketch.board, room),
    });
}

/// The page of a grid that has the entry which is shown: each entry's index and place.
fn page(study: &Study, room: Rect, columns: i32, height: i32) -> impl Iterator<Item = (usize, Rect)> {
    let (width, fitting) = (room.w / columns, (columns * (room.h / height).max(1)) as usize);
    let first = study.shown.saturating_sub(1) / fitting * fitting;
    (first..study.entries()).take(fitting).zip(0..).map(move |(index, place)| {
        (index, Rect::new(room.x + place % columns * width, room.y + place / columns * height, width, height))
    })
}

/// A queue that is longer than the panel is wide takes several lines.
fn failures(canvas: &mut Canvas, study: &Study, room: Rect) {
    let Some(first) = study.failures.first() else { return };
    let columns = (room.w / letters(first.len() as i32 + 1)).max(1);
    let letters_a_line = letters_in(room.w).max(1);
    let height = first.len().div_ceil(letters_a_line).max(1) as i32 * LINE;
    for (index, mut rect) in page(study, room, columns, height).filter(|_| height <= room.h) {
        canvas.hotspot(rect, Target::Solution(index + 1));
        let pen = Pen::SMALL.centred().coloured(if index + 1 == study.shown { ACCENT } else { Colour::WHITE });
        let name = &study.failures[index];
        for start in (0..name.len()).step_by(letters_a_line) {
            canvas.text(rect.take_top(LINE), &name[start..name.len().min(start + letters_a_line)], pen);
        }
    }
}

/// Each solution over the share of the queues that can build it.
fn pictures(canvas: &mut Canvas, study: &Study, stack: &Board, room: Rect) {
    let columns = (room.w / PICTURE_WIDTH).max(1);
    let width = room.w / columns;
    let has_odds = study.odds.is_some_and(|odds| odds.total > 1);
    let caption = if has_odds { LINE } else { 0 };
    let height = ((width - GAP) / WIDTH as i32 * study.lines.max(MIN_ROWS) as i32 + GAP + caption).min(room.h).max(1);
    for (index, mut rect) in page(study, room, columns, height) {
        let (answer, is_shown) = (&study.listed()[index], index + 1 == study.shown);
        canvas.hotspot(rect, Target::Solution(index + 1));
        if has_odds {
            let pen = Pen::SMALL.centred().coloured(if is_shown { ACCENT } else { MUTED });
            canvas.text(rect.take_bottom(caption), &answer.odds.percent(), pen);
        }
        let field = small_board(canvas, rect.inset(MARGIN, MARGIN), &answer.picture, stack);
        if is_shown {
            canvas.frame(field.inset(-MARGIN, -MARGIN), 1, ACCENT);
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
