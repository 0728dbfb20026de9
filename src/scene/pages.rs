//! Chooses what each screen is made of, and lays the notice over it.

mod controls;
mod dialogs;
mod help;
mod main_page;
mod modes;
mod options;
mod records;
mod result;
mod viewer;

use super::{
    canvas::{BORDER, Canvas, LINE, Pen, Rect, wrap},
    hud::{self, Showing},
    palette::ACCENT,
    world::title,
};
use crate::app::{Layer, Play, Screen};

/// The widest that a page may be in portrait.
const NARROW: i32 = 352;
/// And in landscape.
const WIDE: i32 = 464;

pub fn draw(canvas: &mut Canvas) {
    let room_for_notice = layer(canvas, canvas.app.layers().len() - 1).unwrap_or(canvas.area);
    if let Some(text) = canvas.app.notice() {
        let mut room = room_for_notice.inset(3, 3);
        let (width, frame) = (room.w.min(WIDE), 2 * (BORDER + 4));
        let height = (wrap(text, width - frame).count() as i32 * LINE + frame).min(room.h);
        let inside = canvas.panel(room.take_bottom(height).centred(width, height), 4);
        canvas.paragraph(inside, text, Pen::SMALL.coloured(ACCENT));
    }
}

/// Draws one open screen. Where a well must stay in view, returns the room beside it.
fn layer(canvas: &mut Canvas, index: usize) -> Option<Rect> {
    let app = canvas.app;
    let this = app.layers()[index];
    let page = |canvas: &mut Canvas, draw: fn(&mut Canvas, Layer)| {
        title::scenery(canvas, true);
        draw(canvas, this);
    };
    match this.screen {
        Screen::Main => main_page::draw(canvas, this),
        Screen::Help => page(canvas, help::draw),
        Screen::Modes => page(canvas, modes::draw),
        Screen::Records => page(canvas, records::draw),
        Screen::Settings => page(canvas, options::hub),
        Screen::Controls => page(canvas, controls::draw),
        Screen::Options(_) => options::draw(canvas, this),
        Screen::Game => {
            return Some(hud::draw(canvas, showing(canvas, app.play.as_ref()?))).filter(|room| room.w >= 100);
        }
        Screen::Pause => dialogs::pause(canvas, this, app.play.as_ref()?),
        Screen::Confirm(question) => {
            layer(canvas, index - 1);
            dialogs::confirm(canvas, this, question);
        }
        Screen::Result => result::draw(canvas, this, app.play.as_ref()?, app.summary.as_ref()?),
        Screen::Viewer => viewer::draw(canvas, app.viewer.as_ref()?),
    }
    None
}

/// A game on the whole canvas. Against the clock, a pause hides it.
fn showing<'a>(canvas: &Canvas, play: &'a Play) -> Showing<'a> {
    let is_hidden = play.mode().is_timed() && !canvas.app.is_running();
    Showing { stage: play.stage(), play: Some(play), rect: canvas.area, is_hidden, has_panels: [true; 2] }
}

/// A page's rectangle: as wide as it would like if the canvas allows.
fn page_rect(canvas: &Canvas, width: i32, height: i32) -> Rect {
    canvas.area.centred(if canvas.area.w >= WIDE + 8 { width } else { width.min(NARROW) }, height)
}
