//! CONTROLS: every action with its keys and pad buttons.

use crate::{
    profile::input::{Key, PadButton},
    render::picture::Colour,
    ui::{
        kit::{
            canvas::{Canvas, Pen, text},
            font::GLYPH,
        },
        screens::{ControlsPage, controls::Row},
    },
    world::palette::{ACCENT, FAINT, MUTED},
};

const ROW: i32 = 11;
const NAME_WIDTH: i32 = 12 * GLYPH;

impl ControlsPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.draw_title_stage(None);
        let ControlsPage { layout, menu, capture, feedback } = self;
        let mut page = canvas.page(crate::ui::kit::canvas::page_rect(canvas, 408, 336), "CONTROLS");
        let (add, remove) =
            (canvas.fixed_key(Key::Enter, PadButton::South), canvas.fixed_key(Key::Delete, PadButton::West));
        let help = match menu.selected() {
            _ if capture.is_some() => text!("ESC, OR FIVE SECONDS, LEAVES IT AS IT WAS."),
            Row::Binding(_) => text!("{add} ADDS A KEY OR BUTTON. {remove} REMOVES THE FIRST."),
            Row::Layout => text!("THE PIT HAS KEYS OF ITS OWN, AND SO HAVE TWO PEOPLE ON ONE KEYBOARD."),
            _ => text!("MENUS ALWAYS USE THE ARROWS, ENTER AND ESC, OR THE D-PAD, (A) AND (B)."),
        };
        canvas.footnote(&mut page, 72, &help, feedback.as_deref());
        // A narrow page has room only for the device in use.
        let has_both = layout.has_pad() && page.w >= 320;
        let on_pad = layout.has_pad() && !has_both && canvas.shared.buttons.is_using_pad;
        for (index, strip) in canvas.scroll(page, ROW, menu.rows.len(), menu.list.anchor) {
            let is_selected = index == menu.list.cursor;
            if is_selected {
                // Leads the eye across to the pad's column.
                canvas.fill(strip.inset(-2, 0), FAINT.dimmed(0.55));
            }
            let (mut row, colour) = canvas.row(&menu.list, index, strip, Pen::SMALL);
            row.take_left(NAME_WIDTH);
            match menu.rows[index] {
                Row::Layout => {
                    let name = ["ONE PLAYER", "VERSUS LEFT", "VERSUS RIGHT", "THE PIT"][*layout as usize];
                    canvas.row_choice(&menu.list, index, row.take_left(124), name);
                    canvas.text(row, if has_both { "PAD" } else { "" }, Pen::SMALL.right().coloured(MUTED));
                }
                Row::Binding(_) if is_selected && capture.is_some() => {
                    canvas.fill(row, ACCENT);
                    canvas.text(row, "PRESS IT NOW", Pen::SMALL.centred().coloured(Colour::BLACK));
                }
                Row::Binding(control) => {
                    let pen = Pen::SMALL.coloured(if is_selected { colour } else { MUTED });
                    if has_both {
                        let pad = row.take_right(row.w * 3 / 8);
                        canvas.text(
                            pad,
                            &canvas.binding(*layout, control, true, (pad.w / GLYPH) as usize),
                            pen.right(),
                        );
                    }
                    canvas.text(row, &canvas.binding(*layout, control, on_pad, (row.w / GLYPH) as usize), pen);
                }
                Row::Reset | Row::Back => {}
            }
        }
    }
}
