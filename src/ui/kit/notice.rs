//! The notice that lies over any screen.

use super::canvas::{BORDER, Canvas, LINE, Pen, WIDE, wrap};
use crate::world::palette::ACCENT;

/// At the bottom of its room. One that is too long for it is shown a part at a time.
pub fn draw(canvas: &mut Canvas) {
    let mut room = canvas.notice_room;
    const FRAME: i32 = 2 * (BORDER + 2);
    let Some((text, shown_ms)) = canvas.shared.notices.showing() else { return };
    let width = room.w.min(WIDE);
    let lines = wrap(text, width - FRAME);
    let count = lines.clone().count().max(1);
    let fitting = (((room.h - FRAME) / LINE).max(1) as usize).min(count);
    let part_ms = (shown_ms.end - shown_ms.start).div_ceil(count.div_ceil(fitting) as u64);
    let age_ms = canvas.shared.now_ms - shown_ms.start;
    canvas.redraw_in(part_ms - age_ms % part_ms);
    let height = fitting as i32 * LINE + FRAME;
    let mut inside = canvas.panel(room.take_bottom(height).centred(width, height), 2);
    for line in lines.skip((age_ms / part_ms) as usize * fitting).take(fitting) {
        canvas.text(inside.take_top(LINE), line, Pen::SMALL.coloured(ACCENT));
    }
}
