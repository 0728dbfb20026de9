//! A game in the pit, and its pause.

use crate::{
    rules::pit::Game,
    ui::{
        hud::{
            figures::progress,
            pit::{KEYS, PitShowing, draw, room_at_left},
        },
        kit::prelude::*,
        screens::{Playing, journey::medals},
    },
};

/// The rest of [`KEYS`] are for practice.
const KEYS_IN_A_GAME: usize = 3;
/// The least room in which the pause menu fits beside the pit.
const MENU_WIDTH: i32 = letters(22);

impl Playing<Game> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let view = self.session.view();
        let keys = if view.pit.setup().practice { &KEYS[..] } else { &KEYS[..KEYS_IN_A_GAME] };
        let retry = self.retry_held_ms.map(|held_ms| held_ms as f32 / Playing::RETRY_HOLD_MS as f32);
        let showing = PitShowing { keys, retry, hint: self.hint.pose, ..PitShowing::with_camera(canvas, view) };
        let to_beat = self.challenge.and_then(|it| labels::to_beat(it, 0)).map(|figure| text!("BEAT {figure:.8}"));
        let (step, stats) = (self.step(), view.pit.stats().totals());
        let at_stake =
            step.map(|step| medals::at_stake(step.medals, &stats)).map(|(name, mark, _)| text!("{name} {mark}"));
        let title = to_beat.or(at_stake);
        let lesson = step.and_then(|step| Some((step, step.lesson()?)));
        let prompt = lesson.map(|(step, _)| {
            let (layers, done) =
                view.pit.setup().objective.and_then(|it| progress(it, &stats, "LAYERS").next()).unwrap_or_default();
            (
                capitals(format_args!("{}: {done} {layers}, {} placed", step.game.name, stats.pieces)),
                paragraph(&step.tip),
            )
        });
        let showing = PitShowing {
            title: title.as_deref().unwrap_or(showing.title),
            prompt: prompt.as_ref().map(|(heading, tip)| (heading.as_str(), tip.as_str())),
            hint: showing.hint.or_else(|| lesson?.1.pose(view.pit)),
            ..showing
        };
        let is_hidden = self.is_hidden(canvas.is_running);
        let showing = PitShowing { is_hidden, has_panels: showing.has_panels.map(|has| has && !is_hidden), ..showing };
        let Some(pause) = &self.pause else {
            let room = draw(canvas, PitShowing { is_played: true, ..showing });
            super::pause_button(canvas);
            canvas.notice_room = room;
            return;
        };
        let is_looked_at = pause.orbit.is_dragging || !canvas.is_on_top;
        with_menu(canvas, showing, (!is_looked_at).then_some(("PAUSED", &pause.menu.list, pause.note)));
    }
}

/// Draws the pit without its panels, and a menu with its heading and its note beside it, or over a veil if there is no room.
///
/// The pit does not move for the menu, since the lowest tier would have to draw the stage again.
pub fn with_menu(canvas: &mut Canvas, showing: PitShowing, menu: Option<(&str, &List, &str)>) {
    let showing = PitShowing { has_panels: [false; 2], ..showing };
    let mut room = room_at_left(canvas, showing);
    draw(canvas, showing);
    let Some((heading, list, note)) = menu else { return };
    if room.w < MENU_WIDTH {
        room = canvas.area;
        canvas.veil(veils::PAUSE);
    }
    super::pause_menu(canvas, room, heading, list, note);
}
