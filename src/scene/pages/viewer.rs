//! The replay viewer: the game, with a seek bar, buttons and the keys that are down below it.

use crate::{
    app::{Target, Viewer, ViewerCommand},
    game::Action,
    input::{Key, PadButton},
    picture::Colour,
    scene::{
        canvas::{Canvas, Pen, Rect, text},
        hud::{self, Showing},
        labels,
        palette::{ACCENT, FAINT, MUTED},
    },
};

const BAR_HEIGHT: i32 = 52;

/// In the order of [`Action::ALL`].
const KEY_NAMES: [&str; 8] = ["←", "→", "↓", "DROP", "CW", "CCW", "180", "HOLD"];

pub fn draw(canvas: &mut Canvas, viewer: &Viewer) {
    let (app, stage) = (canvas.app, viewer.stage());
    let mut rect = canvas.area;
    let bar = rect.take_bottom(BAR_HEIGHT + 2).take_top(BAR_HEIGHT);
    let has_panels = [app.orbit == [0.0; 2]; 2];
    hud::draw(canvas, Showing { stage, play: None, rect, is_hidden: false, has_panels });
    let mut inside = canvas.panel(Rect { y: bar.y, ..super::page_rect(canvas, super::WIDE, bar.h) }, 3);

    let (tick, length) = (stage.arena.tick(), viewer.length());
    let mut row = inside.take_top(13);
    let clock = text!("{}/{}", labels::clock(tick, 1), labels::clock(length, 0));
    canvas.text(row.take_right(Pen::SMALL.width(&clock) + 8), &clock, Pen::SMALL.right());
    canvas.hotspot(row, Target::Seek(0.0));
    canvas.slider(row, tick as f32 / length.max(1) as f32, ACCENT);

    let mut row = inside.take_top(14);
    for (action, name) in Action::ALL.into_iter().zip(KEY_NAMES) {
        let cap = row.take_left(Pen::SMALL.width(name) + 8).inset(1, 1);
        let is_down = stage.arena.games()[0].is_down(action);
        canvas.fill(cap, if is_down { ACCENT } else { FAINT.dimmed(0.6) });
        canvas.text(cap, name, Pen::SMALL.centred().coloured(if is_down { Colour::BLACK } else { MUTED }));
    }
    let speed = text!("{}X", viewer.speed());
    button(canvas, row.take_right(12), "↑", ViewerCommand::Speed(1));
    canvas.text(row.take_right(44), &speed, Pen::SMALL.centred().coloured(ACCENT));
    button(canvas, row.take_right(12), "↓", ViewerCommand::Speed(-1));

    let is_wide = inside.w > 400;
    let verb = if viewer.is_paused || tick == length { "PLAY" } else { "PAUSE" };
    let toggle =
        if is_wide { text!("{} {verb}", canvas.fixed_key(Key::Space, PadButton::South)) } else { text!("{verb}") };
    button(canvas, inside.take_left(if is_wide { 104 } else { 52 }), &toggle, ViewerCommand::TogglePause);
    button(canvas, inside.take_left(12), "←", ViewerCommand::Step(-1));
    canvas.text(inside.take_left(44), "PIECE", Pen::SMALL.coloured(MUTED));
    button(canvas, inside.take_left(28), "→", ViewerCommand::Step(1));
    let back = text!("{} BACK", canvas.fixed_key(Key::Escape, PadButton::East));
    let back_rect = inside.take_right(Pen::SMALL.width(&back));
    canvas.hotspot(back_rect, Target::Back);
    canvas.text(back_rect, &back, Pen::SMALL);
    let take_over =
        text!("{} TAKE OVER{}", canvas.fixed_key(Key::KeyT, PadButton::North), if is_wide { " HERE" } else { "" });
    button(canvas, inside, &take_over, ViewerCommand::TakeOver);
}

fn button(canvas: &mut Canvas, rect: Rect, label: &str, command: ViewerCommand) {
    canvas.hotspot(rect, Target::Viewer(command));
    canvas.text(rect, label, Pen::SMALL);
}
