//! A line of text that is being typed.

use super::{Canvas, Column, GLYPH, Pen, ROW, Rect};
use crate::{
    ui::TextField,
    world::palette::{ACCENT, FAINT, MUTED},
};

impl Column<'_, '_> {
    /// A field on a row of its own, with a gap under it.
    pub fn text_field(&mut self, field: &TextField, has_focus: bool, placeholder: &str) {
        self.strip(ROW, |canvas, strip| canvas.text_field(strip, field, has_focus, placeholder));
        self.gap();
    }
}

impl Canvas<'_> {
    /// Shows as much as fits: around the cursor while it has the keys, and otherwise from the start.
    pub fn text_field(&mut self, rect: Rect, field: &TextField, has_focus: bool, placeholder: &str) {
        self.fill(rect, FAINT.dimmed(if has_focus { 0.9 } else { 0.5 }));
        let inside = rect.inset(2, 0);
        let columns = (inside.w / GLYPH).max(1) as usize;
        let first = if has_focus { (field.cursor() + 1).saturating_sub(columns) } else { 0 };
        let (text, pen) = match field.text() {
            "" => (placeholder, Pen::SMALL.coloured(MUTED.dimmed(0.7))),
            text => (text, Pen::SMALL),
        };
        let byte_at = |index| text.char_indices().nth(index).map_or(text.len(), |(byte, _)| byte);
        self.text(inside, &text[byte_at(first)..byte_at(first + columns)], pen);
        if has_focus {
            let x = inside.x + (field.cursor() - first) as i32 * GLYPH;
            self.fill(Rect::new(x, rect.y + (rect.h + GLYPH) / 2, GLYPH - 1, 1), ACCENT);
        }
    }
}
