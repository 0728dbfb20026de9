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

const WIDTH: i32 = letters(39);
const PANEL: Panel = Panel::CARD.wide(WIDTH);
/// Far enough back and down for the bot's well to fit beside the menu and under the title.
const DEMONSTRATION_AT: Vec3 = Vec3::new(0.0, -6.5, -24.5);

impl MainPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        let area = canvas.area;
        let [width, height] =
            PANEL.size(canvas, area.inset(MARGIN, 0), |panel| panel.menu(&self.menu.list, Pen::LARGE));
        let height = height + 2 * ROW;
        let mut room = match &self.demonstration {
            Some(Demonstration::Pit(session)) => beside_pit(canvas, session.view(), height),
            Some(Demonstration::Well(session)) => under_title(canvas, Some(session.view()), self.age_ms, height),
            None => under_title(canvas, None, self.age_ms, height),
        };
        // A narrow menu has no room for its notes, so that of the selected row takes the hint's place.
        let has_notes = width == WIDTH;
        let hint = match note_on(canvas, *self.menu.selected()) {
            Some((label, summary)) if !has_notes => text!("{label}: {summary}"),
            _ => text!("↑↓ SELECT   {}", MENU_KEYS.hint(canvas, Nav::Choose).words),
        };
        canvas.shadowed_text(room.take_bottom(ROW), &hint, Pen::MUTED.centred());
        PANEL.show(canvas, room.inset(MARGIN, 1), |panel| {
            panel.menu_with(&self.menu.list, Pen::LARGE, |canvas, row| {
                if has_notes && let Some((label, summary)) = note_on(canvas, self.menu.rows[row.index]) {
                    let mut lines = row.room.centred(row.room.w, 2 * (GLYPH + 1));
                    canvas.text(lines.take_top(lines.h / 2), label, Pen::MUTED.right());
                    canvas.text(lines, &summary, Pen::MUTED.right());
                }
            });
        });
    }
}

/// Draws the title, and the bot's well. Returns the room for a menu that would like this height.
fn under_title(canvas: &mut Canvas, demonstration: Option<GameView>, age_ms: u64, height: i32) -> Rect {
    let theme = canvas.draw_title_stage(demonstration);
    let word = title::word(canvas, age_ms);
    if let Some(view) = demonstration {
        // In the middle of the right margin if that is wide enough, and otherwise behind the menu.
        let behind = DEMONSTRATION_AT + Vec3::Y * 21.0;
        let unit = (canvas.lens.to_pixel(behind + Vec3::X).x - canvas.lens.to_pixel(behind).x) / canvas.scale as f32;
        let margin = (canvas.area.w - WIDTH) as f32 / 2.0;
        let x = if margin > 12.5 * unit { (canvas.area.w as f32 - margin) / 2.0 / unit } else { 0.0 };
        Well { view, origin: DEMONSTRATION_AT.with_x(x) }.draw(canvas, theme, false);
    }
    Rect { y: word.bottom(), h: (canvas.area.h - word.bottom()).min(height.max(word.w * 4 / 5)), ..canvas.area }
}

/// The pit takes the camera, so the title is in letters for its turn. Returns the room for the menu.
fn beside_pit(canvas: &mut Canvas, view: PitView, height: i32) -> Rect {
    let title_height = Pen::TITLE.line_height() + GAP;
    let mut room = canvas.area;
    let mut column = match canvas.edge(Edge::Left, Edge::Bottom) {
        Edge::Left => room.take_left(WIDTH + letters(2)).at_most(i32::MAX, height + title_height),
        _ => room.take_bottom((height + title_height).min(room.h * 2 / 3)),
    };
    pit::draw(canvas, PitShowing::in_menu(canvas, view, room));
    canvas.shadowed_text(column.take_top(title_height), "TETRIS 3D", Pen::TITLE);
    column
}

/// Two short lines on what a row leads to.
fn note_on(canvas: &Canvas, row: Row) -> Option<(&'static str, Line)> {
    let (mode, well) = match row {
        Row::Pit => return Some(("THE GAME", text!("IN REAL 3D"))),
        Row::Start => (canvas.shared.settings.play.last(), None),
        Row::Continue => canvas.shared.suspended.first().map(|(mode, replay)| (*mode, replay.setup.well()))?,
        _ => return None,
    };
    Some((mode.entry.label, well.map_or(text!("{}", mode.summary()), |well| labels::summary(mode, well))))
}
