//! The layout that the editor and a diagram share.

use super::Still;
use crate::{
    ui::kit::prelude::*,
    world::{
        camera::Angle,
        well::{self, Well},
    },
};

/// The least and the most width of the menu and of the panel.
const COLUMN_WIDTH: [i32; 2] = [156, 216];
const MAX_COLUMN_HEIGHT: i32 = 336;
/// The least that the menu and the panel get in portrait.
const MIN_MENU_WIDTH: i32 = letters(18);
const MIN_SIDE_HEIGHT: i32 = 142;

/// A menu and a panel on either side of a well or, in portrait, beside and under it.
pub struct Columns {
    pub menu: Rect,
    well: Rect,
    pub side: Rect,
}

impl Columns {
    pub fn of(canvas: &Canvas) -> Self {
        // A well is about half as wide as it is high.
        if canvas.is_portrait() {
            let mut room = canvas.block();
            let side = room.take_bottom((room.h / 3).max(MIN_SIDE_HEIGHT));
            room.take_bottom(GAP);
            let menu = room.take_right((room.w - room.h / 2).clamp(MIN_MENU_WIDTH, COLUMN_WIDTH[1]));
            return Self { menu, well: room.inset(MARGIN, 0), side };
        }
        let area = canvas.area;
        let width = ((area.w - area.h / 2) / 2 - 2 * GAP).clamp(COLUMN_WIDTH[0], COLUMN_WIDTH[1]);
        let mut room = canvas.safe_area().at_most(area.h / 2 + 2 * (width + GAP), area.h);
        let [menu, side] =
            [room.take_left(width), room.take_right(width)].map(|it| it.at_most(width, MAX_COLUMN_HEIGHT));
        Self { menu, well: room.inset(GAP, 0), side }
    }

    /// Aims the camera, and draws the stage and the well.
    pub fn still<'a>(&self, canvas: &mut Canvas, still: &'a Still, angle: Angle) -> Well<'a> {
        canvas.aim_at_wells(angle, well::bounds(0.0), self.well);
        let (theme, well) = (canvas.draw_menu_stage(None), Well::new(still.view(), 0.0));
        well.draw(canvas, theme, false);
        well
    }
}
