//! What every game that a person plays has in common: how keys reach the piece, and which of them stop play.
//!
//! A screen hands each event to [`LiveGame::play`], and is left with a [`Command`] or nothing. What a command means,
//! and what follows from a lock, is for that screen to judge: a game, a drill, a lesson or an online match.

use super::{Event, FIXED_KEYS, Fixed, Press, Shared, Target};
use crate::{
    audio::Sound,
    profile::settings::Control,
    rules::{pit, well::Action},
};

/// What the player wants besides moving the piece. With the first three, every key has been let go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Esc.
    Leave,
    Pause,
    /// The player cannot see the game.
    Interrupted,
    Press(Control),
    Release(Control),
}

pub trait LiveGame {
    /// Lets time pass, with its sounds.
    fn elapse(&mut self, ms: u64, shared: &mut Shared);

    /// Presses or releases a control that moves the piece. A press counts though another key holds it down already.
    fn set_key(&mut self, seat: usize, control: Control, down: bool, shared: &mut Shared);

    fn release_keys(&mut self);

    /// When it next changes by itself. `None` is not until the next key.
    fn deadline_ms(&self, shared: &Shared) -> Option<u64>;

    /// The seat that a button belongs to, and what it is bound to there.
    fn binding(&self, press: Press, shared: &Shared) -> Option<(usize, Control)>;

    fn follow_mouse(&mut self, _: &Event, _: &mut Shared) {}

    /// Acts on whatever moves the piece, the clock or the camera.
    fn play(&mut self, event: &Event, shared: &mut Shared) -> Option<Command> {
        let command = match *event {
            Event::Elapsed(ms) => {
                self.elapse(ms, shared);
                return None;
            }
            Event::Button { button, down: true, .. } if FIXED_KEYS.command(button) == Some(Fixed::Leave) => {
                shared.sound(Sound::MenuBack);
                Command::Leave
            }
            Event::Button { button, pad, down } => self.steer_by(Press { button, pad }, down, shared)?,
            Event::Click(Target::Pause) => Command::Pause,
            Event::Click(Target::Control(control)) => Command::Press(control),
            Event::Copy => Command::Press(Control::CopyDiagram),
            Event::Interrupted => Command::Interrupted,
            _ => {
                self.follow_mouse(event, shared);
                return None;
            }
        };
        match command {
            Command::Leave | Command::Pause | Command::Interrupted => self.release_keys(),
            Command::Press(control @ (Control::Camera | Control::Mute | Control::Swing)) => {
                if control == Control::Swing {
                    // The keys that are down are about to mean other directions.
                    self.release_keys();
                }
                shared.use_anywhere(Some(control));
                return None;
            }
            Command::Press(_) | Command::Release(_) => {}
        }
        Some(command)
    }

    /// Moves the piece if the button is bound to that. A control stays down until the last of its buttons is up.
    fn steer_by(&mut self, press: Press, down: bool, shared: &mut Shared) -> Option<Command> {
        let (seat, control) = self.binding(press, shared)?;
        if !down && self.held_keys(shared).any(|held| held == (seat, control)) {
            return None;
        }
        if control.moves_the_piece() {
            self.set_key(seat, control, down, shared);
            return None;
        }
        Some(match control {
            _ if !down => Command::Release(control),
            Control::Pause => Command::Pause,
            _ => Command::Press(control),
        })
    }

    /// The seat and the control of each button that is down.
    fn held_keys<'a>(&'a self, shared: &'a Shared) -> impl Iterator<Item = (usize, Control)> {
        shared.buttons.down().filter_map(|press| self.binding(press, shared))
    }

    /// Presses those of the controls that are down which `counts` picks, as when a countdown starts.
    fn press_held_keys(&mut self, counts: fn(Control) -> bool, shared: &mut Shared) {
        let held: Vec<_> = self.held_keys(shared).filter(|&(_, control)| counts(control)).collect();
        for (seat, control) in held {
            self.set_key(seat, control, true, shared);
        }
    }
}

/// Whether a key that is down already when a countdown starts counts as held through it. In the pit only shifts and the
/// soft drop do, since a pad's buttons that choose in a menu also tip the piece.
pub fn carries_over(control: Control) -> bool {
    match control {
        Control::Play(action) => action != Action::HardDrop,
        Control::Pit(action) => action.shift().is_some() || action == pit::Action::SoftDrop,
        _ => false,
    }
}

pub fn is_shift(control: Control) -> bool {
    matches!(control, Control::Play(Action::Left | Action::Right))
}
