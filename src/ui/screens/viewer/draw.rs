//! The replay viewer: the game, over a bar with its clock, the keys that are down, and the viewer's own.

use arrayvec::ArrayVec;

use super::{Command, KEYS, Viewer};
use crate::{
    profile::challenge::Challenge,
    rules::{pit, well::Action},
    ui::{
        hud::{self, Showing, pit::PitShowing},
        kit::prelude::*,
        sharing,
        watched::Watched,
    },
};

/// In the order of [`Action::ALL`].
const KEY_NAMES: [&str; 8] = ["←", "→", "SOFT", "HARD", "TURN▶", "◀TURN", "HALF", "HOLD"];
/// In the order of [`pit::Action::ALL`].
const PIT_KEY_NAMES: [&str; 13] = ["←", "→", "↓", "↑", "SO", "HA", "S▶", "◀S", "T←", "T→", "T↓", "T↑", "PO"];

impl Viewer {
    pub fn draw(&self, canvas: &mut Canvas) {
        let view = self.view();
        let is_down = Action::ALL.map(|action| view.game().is_down(action));
        let rect = self.bar(canvas, &KEY_NAMES, &is_down, view.arena.games().len() > 1);
        canvas.orbit = self.orbit.angles;
        let has_panels = [canvas.orbit == [0.0; 2]; 2];
        canvas.notice_room = hud::draw(canvas, Showing { rect, has_panels, ..Showing::whole(canvas, self.mode, view) });
    }
}

impl Viewer<pit::Game> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let view = self.view();
        let is_down = pit::Action::ALL.map(|action| view.pit.is_down(canvas.shared.pit_camera.to_pit(action)));
        let rect = self.bar(canvas, &PIT_KEY_NAMES, &is_down, false);
        canvas.notice_room = hud::pit::draw(canvas, PitShowing { rect, ..PitShowing::with_camera(canvas, view) });
    }
}

impl<S: Watched> Viewer<S> {
    /// Draws the bar, and returns the room above it. `key_names` and `is_down` are of the player's keys.
    fn bar(&self, canvas: &mut Canvas, key_names: &[&str], is_down: &[bool], has_two_seats: bool) -> Rect {
        if !self.has_controls {
            return canvas.area;
        }
        let (tick, length) = (self.game().tick(), self.length());
        let clock = text!("{}/{}", labels::clock(tick, 1), labels::clock(length, 0));
        let mut room = canvas.safe_area();
        Panel::BAR.as_strip_of(room.h / 6).dock(canvas, &mut room, Edge::Bottom, |bar| {
            bar.strip(LINE, |canvas, mut row| {
                canvas.text(row.take_right(Pen::SMALL.width(&clock) + GLYPH), &clock, Pen::SMALL.right());
                canvas.seek_bar(row, tick as f32 / length.max(1) as f32);
            });
            if has_two_seats {
                let other_seat = [KEYS.hint(bar, Command::OtherSeat)];
                bar.side_by_side(
                    |left| key_caps(left, key_names, is_down),
                    |right| right.hints(&other_seat, Pen::SMALL),
                );
            } else {
                key_caps(bar, key_names, is_down);
            }
            self.hints(bar);
        });
        Rect { h: room.bottom() + GAP, ..canvas.area }
    }

    /// Words that change are padded, so that the others stay where they are.
    fn hints(&self, bar: &mut Column) {
        let is_still = self.is_paused || self.game().tick() == self.length();
        let speed = text!("{:^5}", text!("{}X", self.speed()));
        let playback = [
            KEYS.hint_saying(bar, Command::TogglePause, if is_still { "PLAY " } else { "PAUSE" }),
            KEYS.stepper(bar, [-1, 1].map(Command::Step), "PIECE"),
            KEYS.stepper(bar, [-1, 1].map(Command::Speed), &speed),
            KEYS.hint(bar, Command::TakeOver),
        ];
        bar.hints(&playback, Pen::SMALL);
        let offers_challenge = Challenge::check(self.mode, &self.playback.replay().setup).is_ok();
        let mut others = ArrayVec::<_, 5>::new();
        others.extend((!self.mode.is_pit()).then(|| KEYS.hint(bar, Command::Review)));
        others.extend(sharing::hints(bar, offers_challenge));
        others.push(KEYS.hint(bar, Command::Back));
        bar.hints(&others, Pen::MUTED);
    }
}

fn key_caps(bar: &mut Column, names: &[&str], is_down: &[bool]) {
    let count = names.len() as i32;
    let lettering: i32 = names.iter().map(|name| Pen::SMALL.width(name)).sum();
    bar.want(lettering + count * GLYPH);
    bar.strip(ROW, |canvas, mut row| {
        let padding = ((row.w - lettering) / count).min(GLYPH);
        for (name, &is_down) in names.iter().zip(is_down) {
            let cap = row.take_left(Pen::SMALL.width(name) + padding - 1).inset(0, 1);
            row.take_left(1);
            canvas.fill(cap, if is_down { ACCENT } else { FAINT.dimmed(0.6) });
            canvas.text(cap, name, Pen::SMALL.centred().coloured(if is_down { Colour::BLACK } else { MUTED }));
        }
    });
}
