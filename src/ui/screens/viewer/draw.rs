//! The replay viewer: the game, with a seek bar, buttons and the keys that are down below it.

use crate::{
    profile::input::{Key, PadButton},
    render::picture::Colour,
    rules::{pit, well::Action},
    ui::{
        Target,
        hud::{self, Showing, pit::PitShowing},
        kit::canvas::{Canvas, Line, Pen, Rect, text},
        labels,
        screens::{Viewer, ViewerCommand, playing::draw::pit::showing as pit_showing, viewer::Watched},
        sharing::draw as sharing,
    },
    world::palette::{ACCENT, FAINT, MUTED},
};

const ROW: i32 = 13;

/// In the order of [`Action::ALL`].
const KEY_NAMES: [&str; 8] = ["←", "→", "SOFT", "HARD", "TURN▶", "◀TURN", "HALF", "HOLD"];

impl Viewer {
    pub fn draw(&self, canvas: &mut Canvas) {
        let (view, (rect, room)) = (self.view(), layout(canvas, self));
        canvas.orbit = self.orbit.angles;
        hud::draw(
            canvas,
            Showing { rect, has_panels: [canvas.orbit == [0.0; 2]; 2], ..Showing::whole(canvas, self.mode, view) },
        );
        if view.arena.games().len() > 1 && self.has_controls {
            let words = text!("{} OTHER SEAT", canvas.fixed_key(Key::Tab, PadButton::West));
            let corner = Rect::new(3, 2, Pen::SMALL.width(&words), ROW - 2);
            canvas.hotspot(corner, Target::Viewer(ViewerCommand::OtherSeat));
            canvas.shadowed_text(corner, &words, Pen::SMALL);
        }
        bar(canvas, self, room, KEY_NAMES.into_iter().zip(Action::ALL.map(|action| view.game().is_down(action))));
    }
}

/// Room for the game, and for the bar below it.
pub fn layout<S: Watched>(canvas: &Canvas, viewer: &Viewer<S>) -> (Rect, Rect) {
    let mut rect = canvas.area;
    if !viewer.has_controls {
        return (rect, Rect::default());
    }
    let height = 12 + ROW * if rect.w >= crate::ui::kit::canvas::WIDE { 4 } else { 6 };
    let bar =
        rect.take_bottom(height + 2).take_top(height).centred(crate::ui::kit::canvas::WIDE.min(rect.w - 4), height);
    (rect, bar)
}

/// `keys` are the player's, each with whether it is down.
pub fn bar<S: Watched>(
    canvas: &mut Canvas,
    viewer: &Viewer<S>,
    rect: Rect,
    keys: impl Iterator<Item = (&'static str, bool)>,
) {
    if !viewer.has_controls {
        return;
    }
    let (mut inside, is_wide) = (canvas.panel(rect, 3), canvas.area.w >= crate::ui::kit::canvas::WIDE);
    let (tick, length) = (viewer.game().tick(), viewer.length());
    let mut row = inside.take_top(ROW);
    let clock = text!("{}/{}", labels::clock(tick, 1), labels::clock(length, 0));
    canvas.text(row.take_right(Pen::SMALL.width(&clock) + 8), &clock, Pen::SMALL.right());
    canvas.hotspot(row, Target::Seek(0.0));
    canvas.slider(row, tick as f32 / length.max(1) as f32, ACCENT);

    let mut caps = inside.take_top(ROW);
    for (name, is_down) in keys {
        let cap = caps.take_left(Pen::SMALL.width(name) + if is_wide { 7 } else { 2 }).inset(0, 1);
        caps.take_left(1);
        canvas.fill(cap, if is_down { ACCENT } else { FAINT.dimmed(0.6) });
        canvas.text(cap, name, Pen::SMALL.centred().coloured(if is_down { Colour::BLACK } else { MUTED }));
    }

    let mut row = inside.take_top(ROW);
    let mut speed = if is_wide { caps.take_right(68) } else { row.take_right(68) };
    canvas.button(speed.take_right(12), "↑", Target::Viewer(ViewerCommand::Speed(1)));
    canvas.button(speed.take_left(12), "↓", Target::Viewer(ViewerCommand::Speed(-1)));
    canvas.text(speed, &text!("{}X", viewer.speed()), Pen::SMALL.centred().coloured(ACCENT));
    let verb = if viewer.is_paused || tick == length { "PLAY" } else { "PAUSE" };
    let toggle = text!("{} {verb}", canvas.fixed_key(Key::Space, PadButton::South));
    canvas.button(row.take_left(100), &toggle, Target::Viewer(ViewerCommand::TogglePause));
    canvas.button(row.take_left(12), "←", Target::Viewer(ViewerCommand::Step(-1)));
    canvas.text(row.take_left(44), "PIECE", Pen::SMALL.coloured(MUTED));
    canvas.button(row.take_left(28), "→", Target::Viewer(ViewerCommand::Step(1)));

    let mut row = if is_wide { row } else { inside.take_top(ROW) };
    let back = text!("{} BACK", canvas.fixed_key(Key::Escape, PadButton::East));
    canvas.button(row.take_right(Pen::SMALL.width(&back)), &back, Target::Back);
    let take_over = text!("{} TAKE OVER HERE", canvas.fixed_key(Key::KeyT, PadButton::North));
    canvas.button(row, &take_over, Target::Viewer(ViewerCommand::TakeOver));

    let review = if viewer.mode.is_pit() {
        Line::new()
    } else {
        text!("{} REVIEW", canvas.fixed_key(Key::KeyR, PadButton::Select))
    };
    let [clip, file, challenge] = sharing::buttons(canvas);
    let buttons = [clip, file, challenge, (review, Target::Viewer(ViewerCommand::Review))];
    for buttons in buttons.chunks(if is_wide { 4 } else { 2 }) {
        sharing::row(canvas, inside.take_top(ROW), buttons);
    }
}

/// The viewer's keys, in the order of [`Action::ALL`].
const PIT_KEY_NAMES: [&str; 13] = ["←", "→", "↓", "↑", "SO", "HA", "S▶", "◀S", "T←", "T→", "T↓", "T↑", "PO"];

impl Viewer<pit::Game> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let (view, (rect, room)) = (self.view(), layout(canvas, self));
        hud::pit::draw(canvas, PitShowing { rect, ..pit_showing(canvas, view) });
        let camera = canvas.shared.pit_camera;
        let keys = PIT_KEY_NAMES
            .into_iter()
            .zip(pit::Action::ALL)
            .map(|(name, action)| (name, view.pit.is_down(camera.to_pit(action))));
        bar(canvas, self, room, keys);
    }
}
