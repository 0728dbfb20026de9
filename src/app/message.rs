//! What goes into the app and what comes out.

use super::ViewerCommand;
use crate::{
    audio::Sound,
    input::{Button, Key},
    replay::{Playback, Replay},
    store::GameRecord,
};

#[derive(Debug)]
pub enum Event {
    /// `pad` is 0 for a key.
    Button {
        button: Button,
        pad: u8,
        down: bool,
    },
    PadConnected(u8),
    PadDisconnected(u8),
    Focus(bool),
    /// The player cannot see the game, as when the window is hidden or the device was lost.
    Interrupted,
    /// What the keyboard layout prints on a key.
    KeyLabel(Key, char),
    Hover(Option<Target>),
    Click(Target),
    /// Positive is down.
    Scroll(i32),
    /// A drag over nothing in particular, in window heights. `None` ends it.
    Drag(Option<[f32; 2]>),
    Pasted(String),
    Watch(Box<Playback>),
    Notice(String),
    /// `logical_size` is left out when it is not the player's choice, as when maximised.
    Window {
        logical_size: Option<[u32; 2]>,
        fullscreen: bool,
    },
}

impl Event {
    pub fn key(key: Key, down: bool) -> Self {
        Self::Button { button: Button::Key(key), pad: 0, down }
    }

    pub(super) fn is_from_player(&self) -> bool {
        matches!(self, Self::Button { .. } | Self::Hover(_) | Self::Click(_) | Self::Scroll(_) | Self::Focus(_))
    }
}

/// Something on screen that the mouse can work.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// A row of the top screen's menu.
    Row(usize),
    /// The arrow beside a row's value, and its direction.
    Arrow(usize, i32),
    /// A place along a row's slider, from 0 to 1.
    Slider(usize, f32),
    /// A place along the replay, from 0 to 1.
    Seek(f32),
    Viewer(ViewerCommand),
    /// Does what Esc does.
    Back,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Sound(Sound),
    SaveSettings,
    SaveGame(Box<(Replay, GameRecord)>),
    /// The game that was being kept for CONTINUE ended before a piece was placed.
    DiscardGame,
    /// Answered with [`Event::Watch`] or [`Event::Notice`].
    LoadReplay(Box<GameRecord>),
    Copy(String),
    /// Answered with [`Event::Pasted`] or [`Event::Notice`].
    Paste,
    Quit,
}
