//! A small chart of columns.

use super::{
    canvas::{Canvas, LINE, Rect},
    palette::{ACCENT, FAINT, MUTED},
};

impl Canvas<'_> {
    /// Draws `count` columns side by side under a caption. `height` gives each one's share of the full height, and
    /// whether it stands out.
    pub fn chart(&mut self, mut rect: Rect, caption: [&str; 2], count: usize, height: impl Fn(usize) -> (f32, bool)) {
        self.pair(rect.take_top(LINE), caption[0], caption[1], [MUTED, ACCENT]);
        rect.take_top(rect.h / 8);
        self.fill(rect.take_bottom(1), FAINT);
        let pitch = (rect.w as f32 / count.max(1) as f32).min(16.0);
        for column in 0..count {
            let (share, stands_out) = height(column);
            let [left, right] = [column, column + 1].map(|edge| rect.x + (edge as f32 * pitch) as i32);
            let h = ((rect.h - 1) as f32 * share.clamp(0.0, 1.0)).ceil() as i32;
            let colour = if stands_out { ACCENT } else { MUTED.dimmed(0.8) };
            self.fill(Rect::new(left, rect.bottom() - h, right - left - (pitch / 3.0) as i32, h), colour);
        }
    }
}
