//! The parts that menus are made of: rows with a selector, scrolling, values with arrows, and sliders.

use super::{
    canvas::{Canvas, LINE, Line, Pen, Rect, wrap},
    font::GLYPH,
};
use crate::{
    render::picture::Colour,
    ui::{List, Target},
    world::palette::{ACCENT, FAINT, MUTED},
};

pub const LARGE_ROW: i32 = 22;
pub const SMALL_ROW: i32 = 14;
/// What a page's border, padding and heading take of its height.
pub const PAGE_FRAME: i32 = 49;
/// Two columns of figures need this much.
const TWO_COLUMNS: i32 = 280;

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

    /// Gives a strip of `rect` to each of `count` rows or, if they do not all fit, to those around `anchor`.
    pub fn scroll(
        &mut self,
        mut rect: Rect,
        row_height: i32,
        count: usize,
        anchor: usize,
    ) -> impl Iterator<Item = (usize, Rect)> + use<> {
        let mut shown = 0..count;
        if count as i32 * row_height > rect.h {
            let marks = [rect.take_top(GLYPH), rect.take_bottom(GLYPH)];
            let fitting = (rect.h / row_height).clamp(0, count as i32) as usize;
            let first = anchor.saturating_sub(fitting / 2).min(count - fitting);
            shown = first..first + fitting;
            for (mark, arrow, direction, has_more) in
                [(marks[0], "↑", -1, first > 0), (marks[1], "↓", 1, shown.end < count)]
            {
                if has_more {
                    self.hotspot(mark, Target::More(direction));
                    self.text(mark, arrow, Pen::SMALL.centred().coloured(MUTED));
                }
            }
        }
        shown.map(move |index| (index, rect.take_top(row_height)))
    }

    /// Draws row `index` with the selector if it has it. Returns the room after the selector, and the row's colour.
    pub fn row(&mut self, list: &List, index: usize, mut rect: Rect, pen: Pen) -> (Rect, Colour) {
        self.hotspot(rect, Target::Row(index));
        let colour = if index == list.cursor { ACCENT } else { pen.colour };
        let selector = rect.take_left((GLYPH + 4) * pen.size);
        if index == list.cursor {
            self.text(selector, "▶", pen.coloured(colour));
        }
        self.text(rect, list.labels[index], pen.coloured(colour));
        (rect, colour)
    }

    /// All of a list's rows in large letters, from the top of `rect`.
    pub fn large_menu(&mut self, list: &List, rect: Rect) {
        for (index, strip) in self.scroll(rect, LARGE_ROW, list.labels.len(), list.anchor) {
            self.row(list, index, strip, Pen::LARGE);
        }
    }

    /// A value between two arrows, which `target` names by their direction.
    pub fn choice(&mut self, mut rect: Rect, value: &str, is_selected: bool, target: impl Fn(i32) -> Target) {
        for (arrow, direction, end) in [("◀", -1, rect.take_left(GLYPH + 2)), ("▶", 1, rect.take_right(GLYPH + 2))]
        {
            self.hotspot(end.inset(-2, 0), target(direction));
            self.text(end, arrow, Pen::SMALL.centred().coloured(if is_selected { ACCENT } else { FAINT }));
        }
        self.text(rect, value, Pen::SMALL.centred().coloured(if is_selected { ACCENT } else { Colour::WHITE }));
    }

    /// The choice that a row's Left and Right change.
    pub fn row_choice(&mut self, list: &List, index: usize, rect: Rect, value: &str) {
        self.choice(rect, value, index == list.cursor, |direction| Target::Arrow(index, direction));
    }

    pub fn button(&mut self, rect: Rect, label: &str, target: Target) {
        self.hotspot(rect, target);
        self.text(rect, label, Pen::SMALL);
    }

    /// One that must not draw the eye from the page's own business.
    pub fn aside_button(&mut self, rect: Rect, label: &str, target: Target) {
        self.hotspot(rect, target);
        self.text(rect, label, Pen::SMALL.coloured(MUTED));
    }

    /// A track across the middle of `rect`, filled to `fraction`.
    pub fn slider(&mut self, rect: Rect, fraction: f32, colour: Colour) {
        let track = rect.centred(rect.w, 3);
        let filled = ((rect.w - 3) as f32 * fraction.clamp(0.0, 1.0)).round() as i32;
        self.fill(track, FAINT);
        self.fill(Rect { w: filled, ..track }, colour);
        self.fill(Rect::new(track.x + filled, track.y - 2, 3, 7), colour);
    }

    /// Names and values off the top of a page: in two columns, the left one first, or in one if it is narrow.
    pub fn figures(&mut self, page: &mut Rect, figures: &[(&str, Line)]) {
        let is_split = page.w >= TWO_COLUMNS;
        let rows = figures.len().div_ceil(1 + usize::from(is_split));
        let mut block = page.take_top(rows as i32 * LINE);
        let width = if is_split { block.w / 2 - 10 } else { block.w };
        let mut columns = [block.take_left(width), block.take_right(width)];
        for (index, (name, value)) in figures.iter().enumerate() {
            self.pair(columns[index / rows].take_top(LINE), name, value, [MUTED, Colour::WHITE]);
        }
    }

    /// Cuts room for `letters` of explanation off the bottom of a page. Feedback on the last change takes its place.
    pub fn footnote(&mut self, page: &mut Rect, letters: i32, help: &str, feedback: Option<&str>) {
        let (text, colour) = feedback.map_or((help, MUTED), |feedback| (feedback, ACCENT));
        let lines = (letters * GLYPH / page.w.max(1) + 1).max(wrap(text, page.w).count() as i32);
        let strip = page.take_bottom(lines * LINE);
        self.rule(page.take_bottom(9));
        self.paragraph(strip, text, Pen::SMALL.coloured(colour));
    }
}
