//! CONTROLS: every action with its keys and pad buttons.

use super::{CAPTURE_KEYS, Cancel, ControlsPage, Row};
use crate::ui::kit::prelude::*;

const WIDTH: i32 = letters(51);
const MAX_HEIGHT: i32 = 28 * ROW;
const PAD_WIDTH: i32 = letters(13);
const NAME_WIDTH: i32 = letters(12);
const HELP_LETTERS: i32 = 72;
/// In the order of `Layout::ALL`.
const LAYOUT_NAMES: [&str; 4] = ["ONE PLAYER", "VERSUS LEFT", "VERSUS RIGHT", "THE PIT"];

impl ControlsPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.draw_title_stage(None);
        // Its top does not follow the length of its list, so that the arrows between layouts stay under the pointer.
        let mut room = canvas.block().at_most(WIDTH, MAX_HEIGHT);
        Panel::PAGE.stack(canvas, &mut room, |page| {
            page.heading("CONTROLS", Pen::LARGE);
            page.menu_with(&self.menu.list, |canvas, row| self.values(canvas, row));
            page.footnote(&self.help(page), self.feedback.as_deref(), HELP_LETTERS);
        });
    }

    fn values(&self, canvas: &mut Canvas, row: MenuRow) {
        let mut room = row.room;
        room.take_left(NAME_WIDTH);
        match self.menu.rows[row.index] {
            Row::Layout => {
                let choice = room.take_left(Pen::SMALL.widest(LAYOUT_NAMES) + choice_width(1));
                canvas.row_choice(&row, choice, LAYOUT_NAMES[self.layout as usize]);
                canvas.text(room, if self.layout.has_pad() { "PAD" } else { "" }, Pen::MUTED.right());
            }
            Row::Binding(_) if row.is_selected && self.capture.is_some() => canvas.highlighted(room, "PRESS IT NOW"),
            Row::Binding(control) => {
                let pen = if row.is_selected { Pen::ACCENT } else { Pen::MUTED };
                if self.layout.has_pad() {
                    let pad = room.take_right(PAD_WIDTH);
                    canvas.text(pad, &canvas.binding(self.layout, control, true, letters_in(pad.w)), pen.right());
                }
                canvas.text(room, &canvas.binding(self.layout, control, false, letters_in(room.w)), pen);
            }
            Row::Reset | Row::Back => {}
        }
    }

    fn help(&self, canvas: &Canvas) -> Line {
        let [add, remove] = [Nav::Choose, Nav::Remove].map(|nav| MENU_KEYS.name(canvas, nav));
        match self.menu.selected() {
            _ if self.capture.is_some() => {
                text!("{}, OR FIVE SECONDS, LEAVES IT AS IT WAS.", CAPTURE_KEYS.name(canvas, Cancel))
            }
            Row::Binding(_) => text!("{add} ADDS A KEY OR BUTTON. {remove} REMOVES THE FIRST."),
            Row::Layout => text!("THE PIT HAS KEYS OF ITS OWN, AND SO HAVE TWO PEOPLE ON ONE KEYBOARD."),
            _ => text!("MENUS ALWAYS USE THE ARROWS, ENTER AND ESC, OR THE D-PAD, (A) AND (B)."),
        }
    }
}
