//! The main page: the title over the menu, and the bot's game when nobody is there.

use glam::Vec3;

use super::{Demonstration, MainPage, Row};
use crate::{
    ui::{
        hud::pit::{self, PitShowing},
        kit::prelude::*,
    },
    world::{GameView, PitView, title, well::Well},
};

const PANEL: Panel = Panel::PAGE.wide(WIDTH);
const WIDTH: i32 = letters(20);
const HINT_HEIGHT: i32 = ROW + 2 * GAP;
const ROOM_BESIDE_PIT: i32 = WIDTH + letters(6);
/// Of the title's width: the most height that the menu is centred in.
const MENU_PERCENT: i32 = 80;
/// The width that the bot's well needs.
const DEMONSTRATION_CELLS: f32 = 12.5;
/// Far enough back and down for the bot's well to fit beside the menu and under the title.
const DEMONSTRATION_AT: Vec3 = Vec3::new(0.0, -6.5, -24.5);

impl MainPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        let room = canvas.safe_area();
        let height = PANEL.size(canvas, room, |panel| self.contents(panel))[1] + HINT_HEIGHT;
        let room = match &self.demonstration {
            Some(Demonstration::Pit(session)) => beside_pit(canvas, session.view(), room, height),
            Some(Demonstration::Well(session)) => under_title(canvas, Some(session.view()), self.age_ms, room),
            None => under_title(canvas, None, self.age_ms, room),
        };
        let mut room = room.at_most(room.w, height);
        let footer = room.take_bottom(HINT_HEIGHT);
        PANEL.show(canvas, room, |panel| self.contents(panel));
        // A notice takes the hint's place, so that the menu need not move.
        if canvas.shared.notices.showing().is_none() {
            let [up, down] = [-1, 1].map(|step| MENU_KEYS.name(canvas, Nav::Move(step)));
            let words = text!("{up}{down} SELECT   {}", MENU_KEYS.hint(canvas, Nav::Choose).words);
            canvas.caption(footer, &words, Pen::MUTED);
        }
    }

    fn contents(&self, panel: &mut Column) {
        // The pit takes the camera, so the title is in letters for its turn.
        if matches!(self.demonstration, Some(Demonstration::Pit(_))) {
            panel.heading("TETRIS 3D", Pen::LARGE.coloured(ACCENT));
        }
        panel.menu(&self.menu.list);
        panel.rule();
        panel.strip(2 * LINE, |canvas, room| about(canvas, *self.menu.selected(), room));
    }
}

/// Draws the title, and the bot's well. Returns what is left of `room` for the menu.
fn under_title(canvas: &mut Canvas, demonstration: Option<GameView>, age_ms: u64, room: Rect) -> Rect {
    let theme = canvas.draw_title_stage(demonstration);
    let word = title::word(canvas, age_ms);
    if let Some(view) = demonstration {
        // In the middle of the right margin if that is wide enough, and otherwise behind the menu.
        let behind = DEMONSTRATION_AT + Vec3::Y * 21.0;
        let unit = (canvas.lens.to_pixel(behind + Vec3::X).x - canvas.lens.to_pixel(behind).x) / canvas.scale as f32;
        let margin = (canvas.area.w - WIDTH) as f32 / 2.0;
        let x = if margin > DEMONSTRATION_CELLS * unit { (canvas.area.w as f32 - margin) / 2.0 / unit } else { 0.0 };
        Well { view, origin: DEMONSTRATION_AT.with_x(x) }.draw(canvas, theme, false);
    }
    // In a tall window the menu keeps near the title.
    room.below(word.bottom() + GAP).capped(word.w * MENU_PERCENT / 100)
}

/// Returns the part of `room` for a menu of this height.
fn beside_pit(canvas: &mut Canvas, view: PitView, mut room: Rect, height: i32) -> Rect {
    let for_menu = if canvas.is_portrait() { room.take_bottom(height) } else { room.take_left(ROOM_BESIDE_PIT) };
    pit::draw(canvas, PitShowing::in_menu(canvas, view, room));
    for_menu
}

/// Two lines on what a row leads to.
fn about(canvas: &mut Canvas, row: Row, mut room: Rect) {
    let (shared, pen) = (canvas.shared, Pen::MUTED.centred());
    let (mode, well) = match (row, shared.suspended.first()) {
        (Row::Continue, Some((mode, replay))) if let Some(custom) = &replay.origin.custom => {
            canvas.text(room.take_top(LINE), mode.entry.label, pen);
            return canvas.text(room, cut(&capitals(&custom.name), room.w), pen);
        }
        (Row::Continue, Some((mode, replay))) => (*mode, replay.setup.well()),
        (Row::Start | Row::Continue, _) => (shared.settings.play.last_in_well(), None),
        (Row::Pit, _) => return canvas.paragraph(room, "THE GAME IN REAL 3D, DOWN A SHAFT", pen),
        (Row::Open(words, _), _) => return canvas.paragraph(room, words, pen),
        (Row::Quit, _) => return canvas.paragraph(room, "SEE YOU SOON", pen),
    };
    canvas.text(room.take_top(LINE), mode.entry.label, pen);
    canvas.text(room, &well.map_or(text!("{}", mode.summary()), |well| labels::summary(mode, well)), pen);
}
