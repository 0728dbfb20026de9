//! Ways to cut up a room, for the screens that stand panels round a picture of their own.

use super::{Edge, Rect};

impl Rect {
    /// Cuts a strip off one edge and returns it, and then a gap. An empty strip leaves no gap.
    pub fn dock(&mut self, edge: Edge, thickness: i32, gap: i32) -> Self {
        let strip = self.take(edge, thickness);
        self.take(edge, if thickness > 0 { gap } else { 0 });
        strip
    }

    /// Cuts a column off the left and one off the right.
    pub fn take_sides(&mut self, width: i32) -> [Self; 2] {
        [self.take_left(width), self.take_right(width)]
    }

    /// A column at the left of it and one at the right, each a gap away.
    pub fn flanks(self, width: i32, gap: i32) -> [Self; 2] {
        self.inset(-gap - width, 0).take_sides(width)
    }

    /// Columns of one width, side by side in its middle.
    pub fn columns(self, count: i32, width: i32, gap: i32) -> impl Iterator<Item = Self> {
        let mut row = self.centred(count * (width + gap) - gap, self.h);
        (0..count).map(move |_| row.dock(Edge::Left, width, gap))
    }

    /// Cells from its top left corner, row by row. They never run out.
    pub fn grid(self, columns: i32, [w, h]: [i32; 2]) -> impl Iterator<Item = Self> {
        (0..).map(move |index| Self::new(self.x + index % columns * w, self.y + index / columns * h, w, h))
    }

    /// Moved sideways until it lies in `room`.
    pub fn kept_within(self, room: Self) -> Self {
        Self { x: self.x.min(room.right() - self.w).max(room.x), ..self }
    }

    /// With its top edge at `y`, and the others where they are.
    pub fn below(self, y: i32) -> Self {
        Self { y, h: self.bottom() - y, ..self }
    }

    /// With its right edge at `x`, and the others where they are.
    pub fn left_of(self, x: i32) -> Self {
        Self { w: x - self.x, ..self }
    }

    /// Its top, no higher than this.
    pub fn capped(self, max_height: i32) -> Self {
        Self { h: self.h.min(max_height), ..self }
    }
}
