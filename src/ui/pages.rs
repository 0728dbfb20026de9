//! Chooses what each screen is made of, and lays the notice over it.

mod benchmark;
mod challenge;
mod controls;
mod dialogs;
mod help;
mod main_page;
mod match_result;
mod modes;
mod online;
mod options;
mod pit;
mod playing;
mod records;
mod result;
mod review;
mod sharing;
mod trainer;
mod viewer;

use super::kit::canvas::{BORDER, Canvas, LINE, Pen, Rect, wrap};
use crate::{ui::Screen, world::palette::ACCENT};

/// The widest that a bar across the screen may be.
const WIDE: i32 = 464;

pub fn draw(canvas: &mut Canvas, screens: &[Screen]) {
    let room = screen(canvas, screens, true);
    notice(canvas, room.unwrap_or(canvas.area.inset(3, 3)));
}

/// Draws the last of `screens`. Where a well must stay in view, returns room that is clear of it.
fn screen(canvas: &mut Canvas, screens: &[Screen], is_on_top: bool) -> Option<Rect> {
    let (last, below) = screens.split_last()?;
    match last {
        Screen::Main(page) => main_page::draw(canvas, page),
        Screen::Help(page) => help::draw(before_scenery(canvas), page, is_on_top),
        Screen::Modes(page) => modes::draw(canvas, page),
        Screen::Records(page) => records::draw(before_scenery(canvas), page),
        Screen::Settings(page) => dialogs::settings(before_scenery(canvas), page),
        Screen::Options(page) => options::draw(canvas, page),
        Screen::Benchmark(page) => benchmark::draw(before_scenery(canvas), page),
        Screen::Controls(page) => controls::draw(before_scenery(canvas), page),
        Screen::Playing(page) => return playing::draw(canvas, page, is_on_top),
        Screen::Confirm(page) => {
            screen(canvas, below, false);
            dialogs::confirm(canvas, page, below.iter().any(|screen| matches!(screen, Screen::Review(_))));
        }
        Screen::Result(page) => result::draw(canvas, page),
        Screen::Viewer(page) => viewer::draw(canvas, page),
        Screen::Pit(page) => return pit::game(canvas, page, is_on_top),
        Screen::PitResult(page) => pit::result(canvas, page),
        Screen::PitViewer(page) => pit::replay(canvas, page),
        Screen::Lessons(page) => return pit::lessons(canvas, page),
        Screen::Review(page) => review::draw(canvas, page),
        Screen::Challenge(page) => challenge::draw(before_scenery(canvas), page),
        Screen::Online(page) => online::draw(before_scenery(canvas), page),
        Screen::Join(page) => online::join(before_scenery(canvas), page),
        Screen::Lobby(page) => return online::meeting(canvas, page).filter(|_| is_on_top),
        Screen::Trainer(page) => trainer::list::draw(before_scenery(canvas), page),
        Screen::Drilling(page) => return Some(trainer::drill::draw(canvas, page)),
        Screen::Editor(page) => return Some(trainer::editor::draw(canvas, page)),
        Screen::Diagram(page) => return Some(trainer::diagram::draw(canvas, page)),
    }
    None
}

/// For a page that has no well of its own.
fn before_scenery<'a, 'b>(canvas: &'a mut Canvas<'b>) -> &'a mut Canvas<'b> {
    canvas.draw_title_stage(None);
    canvas
}

/// At the bottom of `room`. One that is too long for it is shown a part at a time.
fn notice(canvas: &mut Canvas, mut room: Rect) {
    const FRAME: i32 = 2 * (BORDER + 2);
    let Some((text, shown_ms)) = canvas.shared.notices.showing() else { return };
    let width = room.w.min(WIDE);
    let lines = wrap(text, width - FRAME);
    let count = lines.clone().count().max(1);
    let fitting = (((room.h - FRAME) / LINE).max(1) as usize).min(count);
    let part_ms = (shown_ms.end - shown_ms.start).div_ceil(count.div_ceil(fitting) as u64);
    let age_ms = canvas.shared.now_ms - shown_ms.start;
    canvas.redraw_in(part_ms - age_ms % part_ms);
    let height = fitting as i32 * LINE + FRAME;
    let mut inside = canvas.panel(room.take_bottom(height).centred(width, height), 2);
    for line in lines.skip((age_ms / part_ms) as usize * fitting).take(fitting) {
        canvas.text(inside.take_top(LINE), line, Pen::SMALL.coloured(ACCENT));
    }
}

/// A page's rectangle: as large as it would like if the canvas allows.
fn page_rect(canvas: &Canvas, width: i32, height: i32) -> Rect {
    canvas.area.centred(width.min(canvas.area.w - 4), height.min(canvas.area.h - 4))
}
