//! The pause menu and the questions that Esc asks.

use crate::{
    app::{Layer, Play, Question},
    scene::{
        canvas::{Canvas, LINE, Pen, Rect},
        hud::{self, Showing},
        menu::LARGE_ROW,
        palette::MUTED,
    },
};

const PAUSE_WIDTH: i32 = 224;

/// Beside the well if there is room, so that the game can be looked at. Orbiting clears everything away.
pub fn pause(canvas: &mut Canvas, layer: Layer, play: &Play) {
    let app = canvas.app;
    let fits_beside = play.mode().players() == 1 && canvas.area.w >= 2 * (PAUSE_WIDTH + 6) + canvas.area.h / 2;
    let is_turned = app.is_orbiting || app.orbit != [0.0; 2];
    let has_panels = [!is_turned && !fits_beside, !is_turned];
    hud::draw(canvas, Showing { has_panels, ..super::showing(canvas, play) });
    if app.is_orbiting || app.screen() != layer.screen {
        return;
    }
    let room =
        if fits_beside { Rect { w: (canvas.area.w - canvas.area.h / 2) / 2, ..canvas.area } } else { canvas.area };
    if !fits_beside {
        canvas.veil(0.7);
    }
    let rows = app.items(layer.screen).len() as i32;
    let mut page = canvas.page(room.centred(PAUSE_WIDTH, 49 + rows * LARGE_ROW + LINE + 6), "PAUSED");
    canvas.text(page.take_bottom(LINE), "DRAG TO LOOK AROUND", Pen::SMALL.centred().coloured(MUTED));
    canvas.large_menu(layer, page);
}

pub fn confirm(canvas: &mut Canvas, layer: Layer, question: Question) {
    canvas.veil(0.85);
    let mut inside = canvas.panel(canvas.area.centred(304, 126), 12);
    let first_line = if question == Question::ExitGame { "EXIT GAME AND" } else { "QUIT READING AND" };
    for line in [first_line, "RETURN TO MAIN?"] {
        canvas.text(inside.take_top(20), line, Pen::LARGE.centred());
    }
    canvas.large_menu(layer, inside.take_bottom(2 * LARGE_ROW).centred(96, 2 * LARGE_ROW));
}
