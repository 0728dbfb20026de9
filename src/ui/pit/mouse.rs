//! Playing the pit with the mouse: pointing at a column, turning with the wheel and dropping with a click.

use super::PitSession;
use crate::{
    rules::pit::{Action, Input},
    ui::{Effect, Event, Target},
};

/// The most steps that one flick of the wheel takes, which is as many orientations as a piece can have.
const MAX_WHEEL_STEPS: u32 = 24;

#[derive(Default)]
pub struct Mouse {
    /// The column that it is over, once it has been heard from.
    over: Option<Option<[u8; 2]>>,
    /// From when it crosses into a column until a key shifts the piece, so that a nudge of the desk moves nothing.
    pub has_the_piece: bool,
}

impl Mouse {
    pub fn point(&self) -> Option<Input> {
        let [x, y] = self.over??;
        self.has_the_piece.then_some(Input::Point { x, y })
    }
}

impl PitSession {
    pub(super) fn steer_by_mouse(&mut self, event: &Event, effects: &mut Vec<Effect>) {
        let mouse = &mut self.players.mouse;
        match *event {
            Event::Hover(target) => {
                let column = if let Some(Target::Column(x, y)) = target { Some([x, y]) } else { None };
                if mouse.over.replace(column).is_some_and(|before| before != column) && column.is_some() {
                    self.point(effects);
                }
            }
            Event::Click(Target::Column(x, y)) => {
                // A click that brings the window to the front must not drop a piece that was never pointed.
                let drops = mouse.has_the_piece;
                mouse.over = Some(Some([x, y]));
                self.point(effects);
                if drops {
                    self.tap(Action::HardDrop, effects);
                }
            }
            Event::Scroll(rows) => {
                let action = if rows > 0 { Action::NextOrientation } else { Action::PreviousOrientation };
                (0..rows.unsigned_abs().min(MAX_WHEEL_STEPS)).for_each(|_| self.tap(action, effects));
            }
            _ => {}
        }
    }

    fn point(&mut self, effects: &mut Vec<Effect>) {
        self.players.mouse.has_the_piece = true;
        if let Some(point) = self.players.mouse.point() {
            self.apply(0, point, effects);
        }
    }
}
