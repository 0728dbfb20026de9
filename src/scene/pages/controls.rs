//! CONTROLS: every action with its keys and pad buttons.

use crate::{
    app::{Item, Layer},
    input::{Key, PadButton},
    picture::Colour,
    scene::{
        canvas::{Canvas, Pen, text},
        font::GLYPH,
        labels,
        palette::{ACCENT, FAINT, MUTED},
    },
    settings::Layout,
};

const ROW: i32 = 10;
const NAME_WIDTH: i32 = 13 * GLYPH;

pub fn draw(canvas: &mut Canvas, layer: Layer) {
    let app = canvas.app;
    let mut page = canvas.page(super::page_rect(canvas, 408, 316), "CONTROLS");
    let (add, remove) =
        (canvas.fixed_key(Key::Enter, PadButton::South), canvas.fixed_key(Key::Delete, PadButton::West));
    let help = match app.selected() {
        _ if app.editing.is_capturing() => text!("ESC, OR FIVE SECONDS, LEAVES IT AS IT WAS."),
        Some(Item::Binding(_)) => text!("{add} ADDS A KEY OR BUTTON. {remove} REMOVES THE FIRST."),
        Some(Item::Layout) => text!("TWO PEOPLE ON ONE KEYBOARD HAVE KEYS OF THEIR OWN."),
        _ => text!("MENUS ALWAYS USE THE ARROWS, ENTER AND ESC, OR THE D-PAD, (A) AND (B)."),
    };
    canvas.footnote(&mut page, 2, &help);
    for (index, item) in app.items(layer.screen).into_iter().enumerate() {
        if item == Item::Reset || index == 1 {
            canvas.rule(page.take_top(7));
        }
        let strip = page.take_top(ROW);
        if index == layer.cursor {
            // Leads the eye across to the pad's column.
            canvas.fill(strip.inset(-2, 0), FAINT.dimmed(0.55));
        }
        let (mut row, colour) = canvas.row(layer, index, strip, labels::item(item), Pen::SMALL);
        match item {
            Item::Layout => {
                let name = ["ONE PLAYER", "VERSUS LEFT", "VERSUS RIGHT"][app.layout as usize];
                row.take_left(NAME_WIDTH - 12);
                canvas.choice(layer, index, row.take_left(124), name);
                if app.layout == Layout::Solo {
                    canvas.text(row, "PAD", Pen::SMALL.right().coloured(MUTED));
                }
            }
            Item::Binding(control) => {
                row.take_left(NAME_WIDTH);
                if index == layer.cursor && app.editing.is_capturing() {
                    canvas.fill(row, ACCENT);
                    canvas.text(row, "PRESS A KEY OR BUTTON", Pen::SMALL.centred().coloured(Colour::BLACK));
                    continue;
                }
                let pen = Pen::SMALL.coloured(if index == layer.cursor { colour } else { MUTED });
                let pad = row.take_right(row.w * 3 / 8);
                canvas.text(row, &canvas.binding(app.layout, control, false, (row.w / GLYPH) as usize), pen);
                if app.layout == Layout::Solo {
                    canvas.text(pad, &canvas.binding(app.layout, control, true, (pad.w / GLYPH) as usize), pen.right());
                }
            }
            _ => {}
        }
    }
}
