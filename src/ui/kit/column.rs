//! Things stacked one under another, and sized by what they are.
//!
//! A column's contents are a closure, which is run to measure them and then again to draw them. So layout needs no
//! tree of widgets, and allocates nothing.

use std::ops::Deref;

use super::{Canvas, GAP, GLYPH, Hint, LINE, Line, Pen, Rect, height_of, letters, text, wrap};
use crate::{
    render::picture::Colour,
    world::palette::{FAINT, MUTED},
};

/// The height of a rule, with the space round it.
pub const RULE: i32 = 7;
/// The space between things that stand side by side.
pub(super) const GUTTER: i32 = letters(2);

/// The room that some contents ask for.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub width: i32,
    /// The height with everything squeezed, and the optional things left out.
    pub min_height: i32,
    /// What the things that can be squeezed would like on top of that.
    stretch: i32,
    /// The same two for the optional things, which show all together or not at all.
    optional_height: i32,
    optional_stretch: i32,
}

impl Extent {
    /// The height that the contents take if there is this much.
    pub fn height_within(self, limit: i32) -> i32 {
        let needed = self.min_height + self.stretch;
        let in_full = needed + self.optional_height;
        limit.min(if in_full <= limit { in_full + self.optional_stretch } else { needed })
    }
}

/// What a panel's contents are added to, from the top down. It dereferences to its canvas for reading, and only a
/// closure that has been given a strip can draw.
pub struct Column<'c, 'a> {
    canvas: &'c mut Canvas<'a>,
    /// The room that is left. `None` while measuring.
    room: Option<Rect>,
    pub width: i32,
    /// What the contents have asked for so far.
    extent: Extent,
    /// Height that is still to be handed out, from the top down, to things that can stretch.
    spare: i32,
    /// The same for optional things. Negative if they are left out.
    optional_spare: i32,
}

impl<'a> Deref for Column<'_, 'a> {
    type Target = Canvas<'a>;

    fn deref(&self) -> &Canvas<'a> {
        self.canvas
    }
}

impl Canvas<'_> {
    pub(super) fn measure(&mut self, width: i32, contents: &dyn Fn(&mut Column)) -> Extent {
        let extent = Extent::default();
        let mut column = Column { canvas: self, room: None, width, extent, spare: 0, optional_spare: -1 };
        contents(&mut column);
        column.extent
    }

    /// Draws contents that have been measured at this room's width.
    pub(super) fn lay_out(&mut self, room: Rect, measured: Extent, contents: &dyn Fn(&mut Column)) {
        let spare = (room.h - measured.min_height).max(0);
        let optional_spare = spare - measured.stretch - measured.optional_height;
        let extent = Extent::default();
        contents(&mut Column { canvas: self, room: Some(room), width: room.w, extent, spare, optional_spare });
    }
}

impl Column<'_, '_> {
    /// Asks for the column to be at least this wide.
    pub fn want(&mut self, width: i32) {
        self.extent.width = self.extent.width.max(width);
    }

    fn draw_next(&mut self, height: i32, draw: impl FnOnce(&mut Canvas, Rect)) {
        match &mut self.room {
            Some(room) if room.h >= height => draw(self.canvas, room.take_top(height)),
            Some(_) => super::canvas::note_cut_short("the end of a column"),
            None => {}
        }
    }

    /// A strip of this height, for anything at all.
    pub fn strip(&mut self, height: i32, draw: impl FnOnce(&mut Canvas, Rect)) {
        self.flexible(height, height, draw);
    }

    /// A strip that is squeezed where room is short, as far as `min`.
    pub fn flexible(&mut self, min: i32, max: i32, draw: impl FnOnce(&mut Canvas, Rect)) {
        let stretch = (max - min).max(0);
        let given = stretch.min(self.spare);
        self.extent.min_height += min;
        self.extent.stretch += stretch;
        self.spare -= given;
        self.draw_next(min + given, draw);
    }

    /// A strip that stays empty unless all of it fits.
    pub fn if_room(&mut self, height: i32, draw: impl FnOnce(&mut Canvas, Rect)) {
        self.flexible(0, height, |canvas, strip| {
            if strip.h == height {
                draw(canvas, strip);
            }
        });
    }

    /// A strip that is left out unless there is room for it after all else has stretched.
    pub fn optional(&mut self, min: i32, max: i32, draw: impl FnOnce(&mut Canvas, Rect)) {
        self.extent.optional_height += min;
        self.extent.optional_stretch += max - min;
        if self.optional_spare >= 0 {
            let given = (max - min).min(self.optional_spare);
            self.optional_spare -= given;
            self.draw_next(min + given, draw);
        }
    }

    /// One of `count` alternatives, in room that suits them all, so that nothing moves when another is shown.
    pub fn one_of(&mut self, count: usize, shown: usize, contents: impl Fn(&mut Column, usize)) {
        let mut heights = [0; 2];
        for index in 0..count {
            let extent = self.canvas.measure(self.width, &|column| contents(column, index));
            self.want(extent.width);
            heights = [heights[0].max(extent.min_height), heights[1].max(extent.height_within(i32::MAX))];
        }
        self.flexible(heights[0], heights[1], |canvas, room| nest(canvas, room, &|column| contents(column, shown)));
    }

    /// Contents that are only as wide as they need be, in the middle.
    pub fn centred(&mut self, contents: impl Fn(&mut Column)) {
        let extent = self.canvas.measure(self.width, &contents);
        self.want(extent.width);
        self.flexible(extent.min_height, extent.height_within(i32::MAX), |canvas, room| {
            nest(canvas, room.at_most(extent.width, room.h), &contents);
        });
    }

    /// Two columns that share the width in proportion to their needs or, if it is too small, one under the other.
    pub fn side_by_side(&mut self, left: impl Fn(&mut Column), right: impl Fn(&mut Column)) {
        self.split(None, left, right);
    }

    /// The same with a rule between them, so that a value is not taken for that of the name after it.
    pub fn ruled_side_by_side(&mut self, left: impl Fn(&mut Column), right: impl Fn(&mut Column)) {
        self.split(Some(FAINT), left, right);
    }

    fn split(&mut self, rule: Option<Colour>, left: impl Fn(&mut Column), right: impl Fn(&mut Column)) {
        let [first, second] = [self.canvas.measure(self.width, &left), self.canvas.measure(self.width, &right)];
        let needed = first.width + second.width;
        if needed + GUTTER > self.width {
            left(self);
            return right(self);
        }
        self.want(needed + GUTTER);
        let max = first.height_within(i32::MAX).max(second.height_within(i32::MAX));
        self.flexible(first.min_height.max(second.min_height), max, |canvas, mut room| {
            nest(canvas, room.take_left((room.w - GUTTER) * first.width / needed.max(1)), &left);
            let gutter = room.take_left(GUTTER);
            if let Some(colour) = rule {
                canvas.fill(gutter.centred(1, gutter.h), colour);
            }
            nest(canvas, room, &right);
        });
    }

    /// An optional strip that stays empty.
    pub fn space_if_room(&mut self, height: i32) {
        self.optional(height, height, |_, _| ());
    }

    pub fn gap(&mut self) {
        self.strip(GAP, |_, _| ());
    }

    pub fn rule(&mut self) {
        self.strip(RULE, |canvas, strip| canvas.rule(strip));
    }

    /// A centred line with a rule under it.
    pub fn heading(&mut self, text: &str, pen: Pen) {
        self.line(text, pen.centred());
        self.rule();
    }

    pub fn line(&mut self, text: &str, pen: Pen) {
        self.want(pen.width(text));
        self.strip(pen.line_height(), |canvas, strip| canvas.text(strip, text, pen));
    }

    /// A name at the left and its value at the right.
    pub fn pair(&mut self, name: &str, value: &str, colours: [Colour; 2]) {
        self.want(pair_width(name, value));
        self.strip(LINE, |canvas, strip| canvas.pair(strip, name, value, colours));
    }

    /// A pair in the usual colours.
    pub fn figure(&mut self, name: &str, value: &str) {
        self.pair(name, value, [MUTED, Colour::WHITE]);
    }

    /// A table of figures: in two columns if they fit, the left one first.
    pub fn figures(&mut self, figures: &[(&str, Line)]) {
        let widest = figures.iter().map(|(name, value)| pair_width(name, value)).max().unwrap_or(0);
        let half = |column: &mut Column, half: &[(&str, Line)]| {
            column.want(widest);
            half.iter().for_each(|(name, value)| column.figure(name, value));
        };
        let (first, second) = figures.split_at(figures.len().div_ceil(2));
        self.ruled_side_by_side(|left| half(left, first), |right| half(right, second));
    }

    /// Small text, wrapped to whatever width the column has.
    pub fn paragraph(&mut self, text: &str, pen: Pen) {
        self.strip(height_of(text, self.width), |canvas, room| canvas.paragraph(room, text, pen));
    }

    /// A paragraph that changes. It keeps room for `max_letters`, so that the page does not jump under the pointer.
    pub fn note(&mut self, text: &str, max_letters: i32, pen: Pen) {
        let reserved = (letters(max_letters) / self.width.max(1) + 1) * LINE;
        self.strip(reserved.max(height_of(text, self.width)), |canvas, room| canvas.paragraph(room, text, pen));
    }

    /// A paragraph that may not fit. `more` is then the key for its next part, and how often that has been pressed.
    /// Without one it is cut short.
    pub fn long_text(&mut self, text: &str, pen: Pen, more: Option<(Hint, usize)>) {
        let height = height_of(text, self.width);
        self.flexible(height.min(2 * LINE), height, |canvas, mut room| {
            if room.h == height {
                return canvas.paragraph(room, text, pen);
            }
            let last_line = room.take_bottom(LINE);
            let fitting = (room.h / LINE) as usize;
            let parts = ((height / LINE) as usize).div_ceil(fitting);
            let part = more.map_or(0, |(_, presses)| presses % parts);
            for line in wrap(text, room.w).skip(part * fitting).take(fitting) {
                canvas.text(room.take_top(LINE), line, pen);
            }
            match more {
                Some((hint, _)) => {
                    let words = text!("{} {}/{parts}", hint.words, part + 1);
                    canvas.hint(last_line, Hint { words, ..hint }, Pen::ACCENT.right());
                }
                None => canvas.text(last_line, "...", pen),
            }
        });
    }
}

fn nest(canvas: &mut Canvas, room: Rect, contents: &dyn Fn(&mut Column)) {
    let extent = canvas.measure(room.w, contents);
    canvas.lay_out(room, extent, contents);
}

fn pair_width(name: &str, value: &str) -> i32 {
    Pen::SMALL.width(name) + GLYPH + Pen::SMALL.width(value)
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;
    use crate::{
        render::picture::Picture,
        ui::{kit::font::Font, tests::Tester},
        world::Stages,
    };

    /// The strips that `contents` are given in a room of this size. They report each to their second argument.
    fn strips([w, h]: [i32; 2], contents: impl Fn(&mut Column, &dyn Fn(&mut Canvas, Rect))) -> Vec<Rect> {
        let (tester, font) = (Tester::new(), Font::rasterise());
        let (mut picture, mut stages, mut hotspots) = (Picture::with_room(), Stages::default(), Vec::new());
        let mut canvas =
            Canvas::new(&tester.app.shared, false, &font, &mut picture, &mut stages, &mut hotspots, [480, 360]);
        let strips = RefCell::new(Vec::new());
        nest(&mut canvas, Rect::new(0, 0, w, h), &|column| {
            contents(column, &|_, strip| strips.borrow_mut().push(strip))
        });
        strips.into_inner()
    }

    #[test]
    fn a_low_column_leaves_out_what_is_optional_before_it_squeezes_the_rest() {
        for (room, expected) in [(200, &[10, 50, 40][..]), (85, &[10, 35, 40]), (79, &[10, 40]), (35, &[10, 25])] {
            let given = strips([100, room], |column, report| {
                column.strip(10, report);
                column.optional(30, 50, report);
                column.flexible(20, 40, report);
            });
            assert_eq!(Vec::from_iter(given.iter().map(|strip| strip.h)), expected);
        }
    }

    #[test]
    fn columns_stand_side_by_side_only_if_both_fit() {
        let second_in = |width| {
            strips([width, 100], |column, report| {
                let half = |half: &mut Column| {
                    half.want(40);
                    half.strip(10, report);
                };
                column.side_by_side(half, half);
            })[1]
        };
        assert_eq!([96, 95].map(second_in), [Rect::new(56, 0, 40, 10), Rect::new(0, 10, 95, 10)]);
    }
}
