//! A game in play, and its pause menu.

pub mod pit;

use crate::{
    ui::{
        List, Target,
        hud::{self, Showing},
        kit::{
            canvas::{Canvas, LINE, Pen, Rect},
            menu::{LARGE_ROW, PAGE_FRAME},
        },
        screens::{Playing, playing::Pause},
    },
    world::palette::MUTED,
};

pub const PAUSE_WIDTH: i32 = 224;

impl Playing {
    pub fn draw(&self, canvas: &mut Canvas) {
        let is_hidden = self.is_hidden(canvas.is_running);
        let showing =
            Showing { playing: Some(self), is_hidden, ..Showing::whole(canvas, self.mode, self.session.view()) };
        if let Some(pause) = &self.pause {
            paused(canvas, showing, pause, canvas.is_on_top);
            return;
        }
        let room = hud::draw(canvas, showing);
        pause_button(canvas);
        canvas.notice_room = room;
    }
}

/// Two bars in the top right corner, for the mouse.
pub fn pause_button(canvas: &mut Canvas) {
    let corner = Rect::new(canvas.area.w - 16, 0, 16, 14);
    canvas.hotspot(corner, Target::Pause);
    let mut bars = corner.centred(6, 7);
    for bar in [bars.take_left(2), bars.take_right(2)] {
        canvas.fill(bar, MUTED);
    }
}

/// The menu is beside the well if there is room, so that the game can be looked at. Dragging clears everything away.
fn paused(canvas: &mut Canvas, showing: Showing, Pause { menu, orbit }: &Pause, is_on_top: bool) {
    let area = canvas.area;
    let fits_beside = showing.view.arena.games().len() == 1 && area.w >= 2 * (PAUSE_WIDTH + 6) + area.h / 2;
    let is_turned = orbit.is_dragging || orbit.angles != [0.0; 2];
    canvas.orbit = orbit.angles;
    hud::draw(canvas, Showing { has_panels: [!is_turned && !fits_beside, !is_turned], ..showing });
    if orbit.is_dragging || !is_on_top {
        return;
    }
    let room = if fits_beside { Rect { w: (area.w - area.h / 2) / 2, ..area } } else { area };
    if !fits_beside {
        canvas.veil(0.7);
    }
    pause_menu(canvas, room, "PAUSED", &menu.list);
}

pub fn pause_menu(canvas: &mut Canvas, room: Rect, heading: &str, list: &List) {
    let height = PAGE_FRAME + list.labels.len() as i32 * LARGE_ROW + LINE + 6;
    let mut page = canvas.page(room.centred(PAUSE_WIDTH, height), heading);
    canvas.text(page.take_bottom(LINE), "DRAG TO LOOK AROUND", Pen::SMALL.centred().coloured(MUTED));
    canvas.large_menu(list, page);
}
