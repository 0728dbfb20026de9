//! The things that a key or a pad button can be bound to, and the buttons that they start with.

use crate::{
    game::Action,
    input::{Key, PadButton},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Play(Action),
    Retry,
    Pause,
    Camera,
    Undo,
    Redo,
    Hint,
    CopyDiagram,
    PasteDiagram,
    SlowerGravity,
    FasterGravity,
    Mute,
}

impl Control {
    /// In menu order, the eight that move the piece first.
    pub const ALL: [Self; 19] = [
        Self::Play(Action::Left),
        Self::Play(Action::Right),
        Self::Play(Action::SoftDrop),
        Self::Play(Action::HardDrop),
        Self::Play(Action::Clockwise),
        Self::Play(Action::CounterClockwise),
        Self::Play(Action::HalfTurn),
        Self::Play(Action::Hold),
        Self::Retry,
        Self::Pause,
        Self::Camera,
        Self::Undo,
        Self::Redo,
        Self::Hint,
        Self::CopyDiagram,
        Self::PasteDiagram,
        Self::SlowerGravity,
        Self::FasterGravity,
        Self::Mute,
    ];

    /// The key in `settings.toml`.
    pub fn name(self) -> &'static str {
        self.row().0
    }

    pub fn label(self) -> &'static str {
        self.row().1
    }

    pub(super) fn index(self) -> usize {
        Self::ALL.iter().position(|&other| other == self).expect("every control is in ALL")
    }

    pub(super) fn default_keys(self, layout: Layout) -> &'static [Key] {
        use Key::*;
        // In the order of `ALL`. Neither player has Shift, or a key that pauses, retries, mutes or moves the camera.
        const LEFT: &[Key] = &[KeyA, KeyD, KeyS, KeyW, KeyG, KeyF, KeyT, KeyQ];
        const RIGHT: &[Key] = &[ArrowLeft, ArrowRight, ArrowDown, ArrowUp, Period, Comma, KeyL, Slash];
        let only = |keys: &'static [Key]| keys.get(self.index()..=self.index()).unwrap_or_default();
        match layout {
            Layout::Solo => self.row().2,
            Layout::VersusLeft => only(LEFT),
            Layout::VersusRight => only(RIGHT),
        }
    }

    pub(super) fn default_pad_buttons(self) -> &'static [PadButton] {
        self.row().3
    }

    fn row(self) -> (&'static str, &'static str, &'static [Key], &'static [PadButton]) {
        use {Key::*, PadButton as Pad};
        match self {
            Self::Play(Action::Left) => ("left", "MOVE LEFT", &[ArrowLeft], &[Pad::Left]),
            Self::Play(Action::Right) => ("right", "MOVE RIGHT", &[ArrowRight], &[Pad::Right]),
            Self::Play(Action::SoftDrop) => ("soft_drop", "SOFT DROP", &[ArrowDown], &[Pad::Down]),
            Self::Play(Action::HardDrop) => ("hard_drop", "HARD DROP", &[Space], &[Pad::Up]),
            Self::Play(Action::Clockwise) => ("clockwise", "TURN RIGHT", &[ArrowUp, KeyX], &[Pad::East]),
            Self::Play(Action::CounterClockwise) => ("counter_clockwise", "TURN LEFT", &[KeyZ], &[Pad::South]),
            Self::Play(Action::HalfTurn) => ("half_turn", "HALF TURN", &[KeyA], &[Pad::North]),
            Self::Play(Action::Hold) => {
                ("hold", "HOLD", &[KeyC, ShiftLeft, ShiftRight], &[Pad::LeftBumper, Pad::RightBumper])
            }
            Self::Retry => ("retry", "RETRY", &[KeyR], &[Pad::Select]),
            Self::Pause => ("pause", "PAUSE", &[KeyP], &[Pad::Start]),
            Self::Camera => ("camera", "CAMERA", &[KeyV], &[]),
            Self::Undo => ("undo", "UNDO", &[KeyU, Backspace], &[Pad::LeftTrigger]),
            Self::Redo => ("redo", "REDO", &[KeyI], &[Pad::RightTrigger]),
            Self::Hint => ("hint", "HINT", &[KeyH], &[Pad::West]),
            Self::CopyDiagram => ("copy_diagram", "COPY FUMEN", &[F5], &[]),
            Self::PasteDiagram => ("paste_diagram", "PASTE FUMEN", &[F6], &[]),
            Self::SlowerGravity => ("slower_gravity", "SLOWER", &[Minus], &[Pad::LeftStick]),
            Self::FasterGravity => ("faster_gravity", "FASTER", &[Equal], &[Pad::RightStick]),
            Self::Mute => ("mute", "MUTE", &[KeyM], &[]),
        }
    }
}

/// Whose keys these are. The Versus layouts are for two people on one keyboard; pads always use Solo's buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Solo,
    VersusLeft,
    VersusRight,
}

impl Layout {
    pub const ALL: [Self; 3] = [Self::Solo, Self::VersusLeft, Self::VersusRight];

    pub fn controls(self) -> &'static [Control] {
        if self == Self::Solo { &Control::ALL } else { &Control::ALL[..Action::ALL.len()] }
    }

    /// The layouts that are in use at the same time as this one, itself included.
    pub(super) fn sharing(self) -> &'static [Self] {
        if self == Self::Solo { &[Self::Solo] } else { &[Self::VersusLeft, Self::VersusRight] }
    }
}
