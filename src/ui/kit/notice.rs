//! The notice that lies over any screen.
//!
//! Its usual place is the bottom of the window. A screen that has a panel there is laid out again, above it.

use super::{BAR_WIDTH, Canvas, Edge, GAP, LINE, MARGIN, Panel, Pen, Rect, wrap};

/// The most lines that it has in its usual place.
const MAX_LINES: i32 = 3;
const PANEL: Panel = Panel::CARD;

pub(super) fn usual_room(area: Rect) -> Rect {
    area.inset(MARGIN, MARGIN).take_bottom(MAX_LINES * LINE + 2 * PANEL.margin)
}

/// Its place at the bottom of `room`, and all its lines, of which there may be more than fit.
fn lay_out(text: &str, mut room: Rect) -> (Rect, impl Iterator<Item = &str> + Clone) {
    let margins = 2 * PANEL.margin;
    let lines = wrap(text, room.w.min(BAR_WIDTH) - margins);
    let fitting = ((room.h - margins) / LINE).min(lines.clone().count() as i32).max(1);
    let height = fitting * LINE + margins;
    (room.take_bottom(height).centred(Pen::SMALL.widest(lines.clone()) + margins, height), lines)
}

impl Canvas<'_> {
    fn notice_place(&self, room: Rect) -> Option<Rect> {
        self.shared.notices.showing().map(|(text, _)| lay_out(text, room).0)
    }

    /// Notes that a notice must not cover this.
    pub(super) fn keep_clear(&mut self, rect: Rect) {
        let Some(place) = self.notice_place(usual_room(self.area)) else { return };
        self.is_notice_crowded |= rect.bottom() > place.y && rect.x < place.right() && place.x < rect.right();
    }

    /// Whether what has been drawn must be drawn again, after [`Self::make_way_for_notice`].
    pub fn is_in_way_of_notice(&self) -> bool {
        self.is_notice_crowded && self.notice_strip == 0 && self.notice_room == usual_room(self.area)
    }

    /// Takes the notice's usual place off the safe area.
    pub fn make_way_for_notice(&mut self) {
        self.notice_strip = self.notice_place(usual_room(self.area)).map_or(0, |place| place.h + GAP);
    }

    /// Gives a notice, if there is one, a strip of its own off the bottom of `room`. Returns whether there is.
    pub fn make_room_for_notice(&mut self, room: &mut Rect) -> bool {
        let Some(place) = self.notice_place(*room) else { return false };
        self.notice_room = room.dock(Edge::Bottom, place.h, GAP);
        true
    }

    /// Draws it at the bottom of its room. One that is too long for that is shown a part at a time.
    pub fn draw_notice(&mut self) {
        let Some((text, shown_ms)) = self.shared.notices.showing() else { return };
        let (place, lines) = lay_out(text, self.notice_room);
        let fitting = ((place.h - 2 * PANEL.margin) / LINE) as usize;
        let part_ms = (shown_ms.end - shown_ms.start).div_ceil(lines.clone().count().max(1).div_ceil(fitting) as u64);
        let age_ms = self.shared.now_ms - shown_ms.start;
        self.redraw_in(part_ms - age_ms % part_ms);
        // It may lie on a panel of the game's, whose words must not show through.
        self.is_veiled = true;
        PANEL.fill(self, place, |panel| {
            let part = lines.clone().skip((age_ms / part_ms) as usize * fitting).take(fitting);
            part.for_each(|line| panel.line(line, Pen::ACCENT));
        });
    }
}
