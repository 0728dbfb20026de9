//! A game in the pit, and its pause.

use crate::{
    profile::{
        input::PadButton,
        settings::{Control, Layout},
    },
    rules::pit::{Action, Shift},
    ui::{
        PitSession,
        hud::pit::{PitShowing, draw},
        kit::canvas::{Canvas, Line, Rect, text},
        labels,
        screens::Playing,
    },
    world::PitView,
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

pub fn showing<'a>(canvas: &Canvas, view: PitView<'a>) -> PitShowing<'a> {
    let title = if view.pit.setup().practice { "PRACTICE" } else { "PIT" };
    PitShowing { angle: canvas.shared.pit_camera.angle, title, ..PitShowing::whole(canvas, view) }
}

impl Playing<PitSession> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let view = self.session.view();
        let keys = if view.pit.setup().practice { &GUIDE[..] } else { &GUIDE[..GUIDE_IN_A_GAME] };
        let retry = self.retry_held_ms.map(|held_ms| held_ms as f32 / Playing::RETRY_HOLD_MS as f32);
        let showing = PitShowing { keys, retry, hint: self.hint.pose, ..showing(canvas, view) };
        let to_beat = self.challenge.and_then(|it| labels::to_beat(it, 0)).map(|figure| text!("BEAT {figure:.8}"));
        let showing = PitShowing { title: to_beat.as_deref().unwrap_or(showing.title), ..showing };
        let Some(pause) = &self.pause else {
            let room = draw(canvas, PitShowing { is_played: true, ..showing });
            super::pause_button(canvas);
            canvas.notice_room = room;
            return;
        };
        if pause.orbit.is_dragging || !canvas.is_on_top {
            draw(canvas, PitShowing { has_panels: [false; 2], ..showing });
        } else {
            let room = beside_menu(canvas, showing);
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
    let room = rect.take_left(super::PAUSE_WIDTH + 24);
    draw(canvas, PitShowing { rect, has_panels: [false; 2], ..showing });
    room
}

/// The first key of each, on the device in use.
pub fn keys_of(canvas: &Canvas, controls: &[Control]) -> Line {
    let on_pad = canvas.shared.buttons.is_using_pad;
    let key = |control| canvas.binding(Layout::Pit, control, on_pad, 0);
    match controls {
        [Control::Tilt(_), _, ..] if key(Control::Tilt(Shift::Left)) == text!("{}", PadButton::LookLeft.label()) => {
            text!("R-STICK")
        }
        _ => controls.iter().map(|&control| key(control)).reduce(|keys, key| text!("{keys} {key}")).unwrap_or_default(),
    }
}
