//! A game in the pit, and its pause.

use crate::{
    profile::settings::Control,
    rules::pit::Action,
    ui::{
        PitSession,
        hud::pit::{PitShowing, draw},
        kit::prelude::*,
        screens::Playing,
    },
};

const GUIDE: [Control; 5] = [
    Control::Pit(Action::HardDrop),
    Control::Pit(Action::NextOrientation),
    Control::Camera,
    Control::Undo,
    Control::Hint,
];
/// The rest are for practice.
const GUIDE_IN_A_GAME: usize = 3;
/// The least room in which the pause menu fits beside a pit that has not moved for it.
const MENU_WIDTH: i32 = letters(22);

impl Playing<PitSession> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let view = self.session.view();
        let keys = if view.pit.setup().practice { &GUIDE[..] } else { &GUIDE[..GUIDE_IN_A_GAME] };
        let retry = self.retry_held_ms.map(|held_ms| held_ms as f32 / Playing::RETRY_HOLD_MS as f32);
        let showing = PitShowing { keys, retry, hint: self.hint.pose, ..PitShowing::with_camera(canvas, view) };
        let to_beat = self.challenge.and_then(|it| labels::to_beat(it, 0)).map(|figure| text!("BEAT {figure:.8}"));
        let showing = PitShowing { title: to_beat.as_deref().unwrap_or(showing.title), ..showing };
        let Some(pause) = &self.pause else {
            let room = draw(canvas, PitShowing { is_played: true, ..showing });
            super::pause_button(canvas);
            canvas.notice_room = room;
            return;
        };
        // A square pit is at most four fifths as wide as the window is high.
        let (size, margin) = (view.pit.setup().size(), (canvas.area.w - canvas.area.h * 4 / 5) / 2);
        let is_clear = pause.orbit.is_dragging || !canvas.is_on_top;
        let room = if is_clear || size.width() == size.depth() && margin >= MENU_WIDTH {
            draw(canvas, PitShowing { has_panels: [false; 2], ..showing });
            Rect { w: margin, ..canvas.area }
        } else {
            beside_menu(canvas, showing)
        };
        if !is_clear {
            super::pause_menu(canvas, room, "PAUSED", &pause.menu.list);
        }
    }
}

/// Draws the pit so as to leave room for a menu, or else behind a veil. Returns that room.
pub fn beside_menu(canvas: &mut Canvas, showing: PitShowing) -> Rect {
    let mut rect = canvas.area;
    if canvas.is_portrait() {
        draw(canvas, PitShowing { has_panels: [false; 2], ..showing });
        canvas.veil(0.7);
        return rect;
    }
    let room = rect.take_left(super::PAUSE_WIDTH + letters(2));
    draw(canvas, PitShowing { rect, has_panels: [false; 2], ..showing });
    room
}
