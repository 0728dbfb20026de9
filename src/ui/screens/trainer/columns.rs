//! The trainer's screens, and what they share.

use crate::{
    profile::input::{Key, PadButton},
    ui::{
        Target,
        kit::{
            canvas::{Canvas, LIGHT_MARGIN, LINE, Pen, Rect, page_rect, text, wrap},
            menu::SMALL_ROW,
        },
        screens::trainer::Still,
    },
    world::{
        camera::Angle,
        palette::ACCENT,
        well::{self, Well},
    },
};

pub const GAP: i32 = 4;

/// A menu and a panel on either side of a well or, in portrait, beside and under it.
pub struct Columns {
    pub menu: Rect,
    pub well: Rect,
    pub side: Rect,
}

impl Columns {
    pub fn of(canvas: &Canvas) -> Self {
        if canvas.is_portrait() {
            let mut block = page_rect(canvas, 420, 720);
            let side = block.take_bottom((block.h * 3 / 10).max(142));
            block.take_bottom(GAP);
            let menu = block.take_right((block.w - block.h / 2).clamp(144, 184));
            return Self { menu, well: block.inset(2, 0), side };
        }
        let width = ((canvas.area.w - canvas.area.h / 2) / 2 - 2 * GAP).clamp(156, 216);
        let mut well = page_rect(canvas, canvas.area.h / 2 + 2 * (width + GAP), canvas.area.h);
        let height = well.h.min(336);
        let [menu, side] = [well.take_left(width), well.take_right(width)].map(|it| it.centred(width, height));
        Self { menu, well: well.inset(GAP, 0), side }
    }

    /// Aims the camera, and draws the stage and the well.
    pub fn still<'a>(&self, canvas: &mut Canvas, still: &'a Still, angle: Angle) -> Well<'a> {
        canvas.aim(angle, well::bounds(0.0), self.well);
        let (theme, well) = (canvas.draw_menu_stage(None), Well::new(still.view(), 0.0));
        well.draw(canvas, theme, false);
        well
    }
}

/// A light panel with a heading and `rows` under it, off the top of `column`. Returns the room for the rows.
pub fn menu_panel(canvas: &mut Canvas, column: &mut Rect, heading: &str, rows: usize) -> Rect {
    let height = (2 * LIGHT_MARGIN + LINE + 7 + rows as i32 * SMALL_ROW).min(column.h);
    let mut inside = canvas.light_panel(column.take_top(height));
    column.take_top(GAP);
    canvas.text(inside.take_top(LINE), heading, Pen::SMALL.centred());
    canvas.rule(inside.take_top(7));
    inside
}

/// Text of any length. If it does not fit, `part` says which piece of it to show, or is `None` where there is no key
/// for more.
pub fn long_text(canvas: &mut Canvas, mut rect: Rect, text: &str, pen: Pen, part: Option<usize>) {
    let (count, room) = (wrap(text, rect.w).count(), (rect.h / LINE).max(0) as usize);
    let fitting = if count > room { room.saturating_sub(1) } else { count };
    let parts = count.div_ceil(fitting.max(1)).max(1);
    let shown = part.unwrap_or(0) % parts;
    for line in wrap(text, rect.w).skip(shown * fitting).take(fitting) {
        canvas.text(rect.take_top(LINE), line, pen);
    }
    if count > room && fitting > 0 {
        let (strip, key) = (rect.take_bottom(LINE), canvas.fixed_key(Key::Tab, PadButton::West));
        if part.is_some() {
            canvas.hotspot(strip, Target::More(0));
            canvas.text(strip, &text!("{key} MORE {}/{parts}", shown + 1), Pen::SMALL.right().coloured(ACCENT));
        } else {
            canvas.text(strip, "...", pen);
        }
    }
}

/// The start of a name that someone else chose, as much as fits in `width`.
pub fn cut(name: &str, width: i32) -> &str {
    let end = name.char_indices().nth((width / Pen::SMALL.width("M")).max(0) as usize);
    end.map_or(name, |(end, _)| &name[..end])
}
