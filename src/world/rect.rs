//! A rectangle of the screen, and ways to cut one up.

use glam::Vec2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Left,
    Right,
    Top,
    Bottom,
}

impl Rect {
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    /// The top left one.
    pub fn corner(self) -> Vec2 {
        Vec2::new(self.x as f32, self.y as f32)
    }

    pub fn size(self) -> Vec2 {
        Vec2::new(self.w as f32, self.h as f32)
    }

    pub fn right(self) -> i32 {
        self.x + self.w
    }

    pub fn bottom(self) -> i32 {
        self.y + self.h
    }

    pub fn inset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)
    }

    pub fn centred(self, w: i32, h: i32) -> Self {
        Self::new(self.x + (self.w - w) / 2, self.y + (self.h - h) / 2, w, h)
    }

    /// The middle of it, no larger than this.
    pub fn at_most(self, w: i32, h: i32) -> Self {
        self.centred(w.min(self.w), h.min(self.h))
    }

    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    /// Cuts a strip off one edge and returns it.
    pub fn take(&mut self, edge: Edge, thickness: i32) -> Self {
        match edge {
            Edge::Left => self.take_left(thickness),
            Edge::Right => self.take_right(thickness),
            Edge::Top => self.take_top(thickness),
            Edge::Bottom => self.take_bottom(thickness),
        }
    }

    pub fn take_top(&mut self, h: i32) -> Self {
        (self.y, self.h) = (self.y + h, self.h - h);
        Self { y: self.y - h, h, ..*self }
    }

    pub fn take_bottom(&mut self, h: i32) -> Self {
        self.h -= h;
        Self { y: self.bottom(), h, ..*self }
    }

    pub fn take_left(&mut self, w: i32) -> Self {
        (self.x, self.w) = (self.x + w, self.w - w);
        Self { x: self.x - w, w, ..*self }
    }

    pub fn take_right(&mut self, w: i32) -> Self {
        self.w -= w;
        Self { x: self.right(), w, ..*self }
    }
}
