//! The parts that menus are made of: rows with a selector, values with arrows, and sliders.

use super::{
    canvas::{Canvas, LINE, Line, Pen, Rect},
    font::GLYPH,
    labels,
    palette::{ACCENT, FAINT, MUTED},
};
use crate::{
    app::{Layer, Target},
    picture::Colour,
};

pub const LARGE_ROW: i32 = 22;
pub const SMALL_ROW: i32 = 14;

impl Canvas<'_> {
    /// A panel with a heading. Returns the room under it.
    pub fn page(&mut self, rect: Rect, heading: &str) -> Rect {
        let mut inside = self.panel(rect, 7);
        self.text(inside.take_top(18), heading, Pen::LARGE.centred());
        self.rule(inside.take_top(11));
        inside
    }

    /// A thin line across the middle of a strip.
    pub fn rule(&mut self, strip: Rect) {
        self.fill(strip.centred(strip.w, 1), FAINT);
    }

    /// Draws row `index` with the selector if it has it. Returns the room after the selector, and the row's colour.
    pub fn row(&mut self, layer: Layer, index: usize, mut rect: Rect, label: &str, pen: Pen) -> (Rect, Colour) {
        self.hotspot(rect, Target::Row(index));
        let colour = if index == layer.cursor { ACCENT } else { pen.colour };
        let selector = rect.take_left((GLYPH + 4) * pen.size);
        if index == layer.cursor {
            self.text(selector, "▶", pen.coloured(colour));
        }
        self.text(rect, label, pen.coloured(colour));
        (rect, colour)
    }

    /// All of a screen's rows in large letters, from the top of `rect`.
    pub fn large_menu(&mut self, layer: Layer, mut rect: Rect) {
        for (index, item) in self.app.items(layer.screen).into_iter().enumerate() {
            self.row(layer, index, rect.take_top(LARGE_ROW), labels::item(item), Pen::LARGE);
        }
    }

    /// A value between two arrows, which show while its row is selected.
    pub fn choice(&mut self, layer: Layer, index: usize, mut rect: Rect, value: &str) {
        let is_selected = index == layer.cursor;
        for (arrow, direction, end) in [("◀", -1, rect.take_left(GLYPH + 2)), ("▶", 1, rect.take_right(GLYPH + 2))]
        {
            self.hotspot(end.inset(-2, 0), Target::Arrow(index, direction));
            self.text(end, arrow, Pen::SMALL.centred().coloured(if is_selected { ACCENT } else { FAINT }));
        }
        self.text(rect, value, Pen::SMALL.centred().coloured(if is_selected { ACCENT } else { Colour::WHITE }));
    }

    /// A track across the middle of `rect`, filled to `fraction`.
    pub fn slider(&mut self, rect: Rect, fraction: f32, colour: Colour) {
        let track = rect.centred(rect.w, 3);
        let filled = ((rect.w - 3) as f32 * fraction.clamp(0.0, 1.0)).round() as i32;
        self.fill(track, FAINT);
        self.fill(Rect { w: filled, ..track }, colour);
        self.fill(Rect::new(track.x + filled, track.y - 2, 3, 7), colour);
    }

    /// Names and values in two columns that fill `block`, the left one first.
    pub fn figures(&mut self, mut block: Rect, figures: &[(&str, Line)]) {
        let rows = figures.len().div_ceil(2);
        let (pitch, width) = (block.h / rows as i32, block.w / 2 - 10);
        let mut columns = [block.take_left(width), block.take_right(width)];
        for (index, (name, value)) in figures.iter().enumerate() {
            self.pair(columns[index / rows].take_top(pitch), name, value, [MUTED, Colour::WHITE]);
        }
    }

    /// Cuts room for `lines` of explanation off the bottom of a page. Feedback on the last change takes its place.
    pub fn footnote(&mut self, page: &mut Rect, lines: i32, help: &str) {
        let strip = page.take_bottom(lines * LINE);
        self.rule(page.take_bottom(9));
        let (text, colour) = self.app.feedback.as_deref().map_or((help, MUTED), |feedback| (feedback, ACCENT));
        self.paragraph(strip, text, Pen::SMALL.coloured(colour));
    }
}
