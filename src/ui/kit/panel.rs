//! A bordered box that is as large as the [`Column`] in it, and the ways to place one.

use super::{Canvas, Column, Edge, GAP, GLASS, Pen, ROW, Rect, SLATE, column::Extent, letters, veils};
use crate::render::picture::Colour;

/// The widest that a bar across the screen may be.
pub const BAR_WIDTH: i32 = letters(58);
const DIALOG_WIDTH: i32 = letters(42);

/// All panels look alike: a thin white border on dark glass. They differ in their margins and in how they are sized.
#[derive(Clone, Copy)]
pub struct Panel {
    pub border: i32,
    /// The distance from its edge to its contents.
    pub margin: i32,
    /// `None` leaves it to the contents.
    width: Option<i32>,
    strip_height: i32,
}

impl Panel {
    pub const PAGE: Self = Self { border: 1, margin: 8, width: None, strip_height: i32::MAX };
    /// A smaller margin, for beside a page or a picture.
    pub const CARD: Self = Self { margin: 6, ..Self::PAGE };
    /// For a strip along the top or the bottom of the screen.
    pub const BAR: Self = Self::CARD.wide(BAR_WIDTH);
    /// The smallest margin, for beside a well.
    pub const LIGHT: Self = Self { margin: 4, ..Self::PAGE };

    /// Of this width whatever its contents, if there is room.
    pub const fn wide(self, width: i32) -> Self {
        Self { width: Some(width), ..self }
    }

    /// As wide as the room that it is given.
    pub const fn stretched(self) -> Self {
        self.wide(i32::MAX)
    }

    /// Of this width at the side of a picture, and stretched above or below it.
    pub const fn wide_at(self, edge: Edge, width: i32) -> Self {
        if matches!(edge, Edge::Left | Edge::Right) { self.wide(width) } else { self.stretched() }
    }

    /// When docked at the top or the bottom, it squeezes its contents towards this height.
    pub const fn as_strip_of(self, strip_height: i32) -> Self {
        Self { strip_height, ..self }
    }

    /// Its width in `room`, and what its contents then ask for.
    fn measure(self, canvas: &mut Canvas, room: Rect, contents: &dyn Fn(&mut Column)) -> (i32, Extent) {
        let margins = 2 * self.margin;
        let wanted = self.width.unwrap_or_else(|| canvas.measure(room.w - margins, contents).width + margins);
        let width = wanted.min(room.w);
        (width, canvas.measure(width - margins, contents))
    }

    fn height(self, extent: Extent, limit: i32) -> i32 {
        extent.height_within(limit - 2 * self.margin) + 2 * self.margin
    }

    /// The width and height that it would have in `room`.
    pub fn size(self, canvas: &mut Canvas, room: Rect, contents: impl Fn(&mut Column)) -> [i32; 2] {
        let (width, extent) = self.measure(canvas, room, &contents);
        [width, self.height(extent, room.h)]
    }

    /// Whether its contents can be squeezed into `room`.
    pub fn fits(self, canvas: &mut Canvas, room: Rect, contents: impl Fn(&mut Column)) -> bool {
        self.measure(canvas, room, &contents).1.min_height + 2 * self.margin <= room.h
    }

    /// Draws it in the middle of `room`.
    pub fn show(self, canvas: &mut Canvas, room: Rect, contents: impl Fn(&mut Column)) {
        let (width, extent) = self.measure(canvas, room, &contents);
        let inside = self.frame(canvas, room.centred(width, self.height(extent, room.h)));
        canvas.lay_out(inside, extent, &contents);
    }

    /// Draws it against the middle of one edge of `room`, and cuts that strip off with a gap.
    pub fn dock(self, canvas: &mut Canvas, room: &mut Rect, edge: Edge, contents: impl Fn(&mut Column)) {
        let (width, extent) = self.measure(canvas, *room, &contents);
        let is_strip = matches!(edge, Edge::Top | Edge::Bottom);
        let limit = if is_strip { self.strip_height.max(extent.min_height + 2 * self.margin) } else { room.h };
        let height = self.height(extent, limit.min(room.h));
        let rect = room.dock(edge, if is_strip { height } else { width }, GAP).centred(width, height);
        let inside = self.frame(canvas, rect);
        canvas.lay_out(inside, extent, &contents);
    }

    /// Draws it at the top of `room` and as wide, and cuts it off.
    pub fn stack(self, canvas: &mut Canvas, room: &mut Rect, contents: impl Fn(&mut Column)) {
        self.stretched().dock(canvas, room, Edge::Top, contents);
    }

    /// Draws it over the whole of `rect`, however little is on it.
    pub fn fill(self, canvas: &mut Canvas, rect: Rect, contents: impl Fn(&mut Column)) {
        let inside = self.frame(canvas, rect);
        let extent = canvas.measure(inside.w, &contents);
        canvas.lay_out(inside, extent, &contents);
    }

    /// Draws it empty, and returns the room inside.
    pub fn frame(self, canvas: &mut Canvas, rect: Rect) -> Rect {
        canvas.back(rect);
        canvas.frame(rect, self.border, Colour::WHITE);
        rect.inset(self.margin, self.margin)
    }
}

impl Canvas<'_> {
    /// The glass that words stand on.
    fn back(&mut self, rect: Rect) {
        self.keep_clear(rect);
        self.fill(rect, if self.is_veiled { SLATE } else { GLASS });
    }

    /// One line on a backing of its own, in the middle of `room`. Returns the backing's place.
    pub fn caption(&mut self, room: Rect, text: &str, pen: Pen) -> Rect {
        let place = room.at_most(pen.width(text) + 2 * GAP, ROW);
        self.back(place);
        self.text(place, text, pen.centred());
        place
    }

    /// A panel on a veil over all that has been drawn.
    pub fn dialog(&mut self, contents: impl Fn(&mut Column)) {
        self.veil(veils::DIALOG);
        let room = self.safe_area();
        Panel::PAGE.wide(DIALOG_WIDTH).show(self, room, contents);
    }

    /// A whole screen: one panel with a heading, before the menus' stage.
    pub fn page(&mut self, heading: &str, contents: impl Fn(&mut Column)) {
        self.draw_title_stage(None);
        let room = self.safe_area();
        Panel::PAGE.show(self, room, |page| {
            page.heading(heading, Pen::LARGE);
            contents(page);
        });
    }
}
