//! A person's keys, buttons and mouse as the pit's inputs. They follow the screen, and a replay keeps the pit's own.

use super::PitSession;
use crate::{
    profile::settings::{Control, Layout},
    rules::pit::{Action, Input},
    ui::{Event, Shared, Target, live::LiveGame},
};

/// The most steps that one flick of the wheel takes, which is as many orientations as a piece can have.
const MAX_WHEEL_STEPS: u32 = 24;

#[derive(Default)]
pub struct Mouse {
    /// The column that it is over, once it has been heard from.
    over: Option<Option<[u8; 2]>>,
    /// From when it crosses into a column until a key shifts the piece, so that a nudge of the desk moves nothing.
    has_the_piece: bool,
}

impl Mouse {
    pub fn point(&self) -> Option<Input> {
        let [x, y] = self.over??;
        self.has_the_piece.then_some(Input::Point { x, y })
    }
}

impl LiveGame for PitSession {
    const LAYOUT: Layout = Layout::Pit;

    fn elapse(&mut self, ms: u64, shared: &mut Shared) {
        self.advance(ms, Some(&mut shared.effects));
    }

    fn set_key(&mut self, _: usize, control: Control, down: bool, shared: &mut Shared) {
        let Control::Pit(action) = control else { return };
        let action = shared.pit_camera.to_pit(action);
        self.mouse.has_the_piece &= action.shift().is_none();
        self.apply(Input::Release(action), Some(&mut shared.effects));
        if down {
            self.apply(Input::Press(action), Some(&mut shared.effects));
        }
    }

    fn release_keys(&mut self) {
        self.recorder.release_keys();
    }

    fn deadline_ms(&self, shared: &Shared) -> Option<u64> {
        let quiet_ms = if self.bot.is_some() { 0 } else { self.game().quiet_ms()? };
        Some(shared.now_ms + u64::from(quiet_ms))
    }

    fn follow_mouse(&mut self, event: &Event, shared: &mut Shared) {
        match *event {
            Event::Hover(target) => {
                let column = if let Some(Target::Column(x, y)) = target { Some([x, y]) } else { None };
                if self.mouse.over.replace(column).is_some_and(|before| before != column) && column.is_some() {
                    self.point(shared);
                }
            }
            Event::Click(Target::Column(x, y)) => {
                // A click that brings the window to the front must not drop a piece that was never pointed.
                let drops = self.mouse.has_the_piece;
                self.mouse.over = Some(Some([x, y]));
                self.point(shared);
                if drops {
                    self.tap(Action::HardDrop, Some(&mut shared.effects));
                }
            }
            Event::Scroll(rows) => {
                let action = if rows > 0 { Action::NextOrientation } else { Action::PreviousOrientation };
                (0..rows.unsigned_abs().min(MAX_WHEEL_STEPS)).for_each(|_| self.tap(action, Some(&mut shared.effects)));
            }
            _ => {}
        }
    }
}

impl PitSession {
    fn point(&mut self, shared: &mut Shared) {
        self.mouse.has_the_piece = true;
        if let Some(point) = self.mouse.point() {
            self.apply(point, Some(&mut shared.effects));
        }
    }
}
