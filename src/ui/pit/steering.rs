//! A person's keys, buttons and mouse as the pit's inputs. They follow the screen, and a replay keeps the pit's own.

use super::PitSession;
use crate::{
    profile::settings::{Control, Layout},
    rules::pit::{Action, Input},
    ui::{Event, Press, Shared, Target},
};

/// A flick of the wheel must not step through a piece's orientations more often than it has any.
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
        self.over.flatten().filter(|_| self.has_the_piece).map(|[x, y]| Input::Point { x, y })
    }
}

impl PitSession {
    /// Acts on whatever moves the piece or the camera. Returns any other control, and whether it went down.
    pub(in crate::ui) fn steer(&mut self, event: &Event, shared: &mut Shared) -> Option<(Control, bool)> {
        match *event {
            Event::Elapsed(ms) => self.advance(ms, Some(&mut shared.effects)),
            Event::Button { button, pad, down } => return self.button(Press { button, pad }, down, shared),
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
        None
    }

    fn point(&mut self, shared: &mut Shared) {
        self.mouse.has_the_piece = true;
        if let Some(point) = self.mouse.point() {
            self.apply(point, Some(&mut shared.effects));
        }
    }

    fn button(&mut self, press: Press, down: bool, shared: &mut Shared) -> Option<(Control, bool)> {
        let control = shared.control(press)?;
        match control {
            _ if !down && shared.held(Layout::Pit).any(|other| other == control) => {}
            Control::Pit(action) => {
                let action = shared.pit_camera.to_pit(action);
                self.mouse.has_the_piece &= action.shift().is_none();
                // A second key for the same action counts as a new press, though the first is still down.
                self.apply(Input::Release(action), Some(&mut shared.effects));
                if down {
                    self.apply(Input::Press(action), Some(&mut shared.effects));
                }
            }
            Control::Swing if down => {
                // The keys that are down are about to mean other directions.
                self.recorder.release_keys();
                shared.use_anywhere(Some(control));
            }
            Control::Camera | Control::Mute if down => shared.use_anywhere(Some(control)),
            _ => return Some((control, down)),
        }
        None
    }

    /// A key that is down already when a countdown starts counts as held through it.
    pub(in crate::ui) fn press_held_keys(&mut self, shared: &mut Shared) {
        for action in held_keys(shared).collect::<Vec<_>>() {
            self.apply(Input::Press(action), Some(&mut shared.effects));
        }
    }

    pub(in crate::ui) fn has_held_keys(shared: &Shared) -> bool {
        held_keys(shared).next().is_some()
    }
}

/// Only shifts and the soft drop: a pad's buttons that choose in a menu also tip the piece.
fn held_keys(shared: &Shared) -> impl Iterator<Item = Action> {
    shared.held(Layout::Pit).filter_map(|control| match control {
        Control::Pit(action) if action.shift().is_some() || action == Action::SoftDrop => {
            Some(shared.pit_camera.to_pit(action))
        }
        _ => None,
    })
}
