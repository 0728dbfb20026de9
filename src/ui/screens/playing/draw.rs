//! A game in play, and its pause menu.

pub mod pit;

use crate::ui::{
    hud::{self, Showing},
    kit::prelude::*,
    screens::{Playing, playing::Pause},
};

/// The width of the pause menu, which the game makes way for.
const PAUSE_WIDTH: i32 = letters(29);
const PAUSE_BUTTON: [i32; 2] = [16, 14];
const PAUSE_BARS: [i32; 2] = [6, 7];
const PAUSE_BAR_WIDTH: i32 = 2;

impl Playing {
    pub fn draw(&self, canvas: &mut Canvas) {
        let is_hidden = self.is_hidden(canvas.is_running);
        let showing =
            Showing { playing: Some(self), is_hidden, ..Showing::whole(canvas, self.mode, self.session.view()) };
        if let Some(pause) = &self.pause {
            return paused(canvas, showing, pause);
        }
        canvas.notice_room = hud::draw(canvas, showing);
        pause_button(canvas);
    }
}

/// Two bars in the top right corner, for the mouse.
pub fn pause_button(canvas: &mut Canvas) {
    let corner = { canvas.area }.take_right(PAUSE_BUTTON[0]).take_top(PAUSE_BUTTON[1]);
    canvas.hotspot(corner, Target::Pause);
    canvas.fill(corner.inset(MARGIN, MARGIN), GLASS);
    let mut bars = corner.centred(PAUSE_BARS[0], PAUSE_BARS[1]);
    for bar in bars.take_sides(PAUSE_BAR_WIDTH) {
        canvas.fill(bar, MUTED);
    }
}

/// The menu is beside the well if there is room, so that the game can be looked at. Dragging clears everything away.
fn paused(canvas: &mut Canvas, showing: Showing, Pause { menu, orbit, note }: &Pause) {
    let mut room = canvas.area;
    // A well is about half as wide as it is high.
    let margin = (room.w - room.h / 2) / 2;
    let fits_beside = showing.view.arena.games().len() == 1 && margin >= PAUSE_WIDTH - GLYPH;
    let is_turned = orbit.is_dragging || orbit.angles != [0.0; 2];
    canvas.orbit = orbit.angles;
    hud::draw(canvas, Showing { has_panels: [!is_turned && !fits_beside, !is_turned], ..showing });
    if orbit.is_dragging || !canvas.is_on_top {
        return;
    }
    if fits_beside {
        room.w = margin;
    } else {
        canvas.veil(veils::PAUSE);
    }
    pause_menu(canvas, room, "PAUSED", &menu.list, note);
}

fn pause_menu(canvas: &mut Canvas, room: Rect, heading: &str, list: &List, note: &str) {
    let room = room.capped(canvas.safe_area().bottom() - room.y);
    Panel::PAGE.show(canvas, room, |page| {
        page.heading(heading, Pen::LARGE);
        page.menu(list);
        page.rule();
        if !note.is_empty() {
            page.paragraph(note, Pen::SMALL.centred());
            page.gap();
        }
        page.line("DRAG TO LOOK AROUND", Pen::MUTED.centred());
    });
}
