//! The notice that lies over any screen.

use super::{BAR_WIDTH, Canvas, GAP, LINE, Panel, Pen, Rect, wrap};

impl Canvas<'_> {
    /// Gives a notice, if there is one, a strip of its own off the bottom of `room`. Returns whether there is.
    pub fn make_room_for_notice(&mut self, room: &mut Rect) -> bool {
        let Some((text, _)) = self.shared.notices.showing() else { return false };
        let [_, height] = Panel::BAR.size(self, *room, |panel| panel.paragraph(text, Pen::ACCENT));
        self.notice_room = room.take_bottom(height);
        room.take_bottom(GAP);
        true
    }

    /// Draws it at the bottom of its room. One that is too long for that is shown a part at a time.
    pub fn draw_notice(&mut self) {
        let Some((text, shown_ms)) = self.shared.notices.showing() else { return };
        let mut room = self.notice_room;
        let lines = wrap(text, room.w.min(BAR_WIDTH) - 2 * Panel::BAR.margin);
        let count = lines.clone().count().max(1);
        let fitting = (((room.h - 2 * Panel::BAR.margin) / LINE).max(1) as usize).min(count);
        let part_ms = (shown_ms.end - shown_ms.start).div_ceil(count.div_ceil(fitting) as u64);
        let age_ms = self.shared.now_ms - shown_ms.start;
        self.redraw_in(part_ms - age_ms % part_ms);
        let height = fitting as i32 * LINE + 2 * Panel::BAR.margin;
        Panel::BAR.fill(self, room.take_bottom(height).at_most(BAR_WIDTH, height), |panel| {
            let part = lines.clone().skip((age_ms / part_ms) as usize * fitting).take(fitting);
            part.for_each(|line| panel.line(line, Pen::ACCENT));
        });
    }
}
