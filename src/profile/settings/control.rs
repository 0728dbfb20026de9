//! The things that a key or a pad button can be bound to, and the buttons that they start with.

use crate::{
    profile::input::{Key, PadButton},
    rules::{
        pit::{self, Shift},
        well::Action,
    },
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
    /// In the pit. Its directions are the screen's.
    Pit(pit::Action),
    /// Leans the pit's camera towards that side of the screen while it is held.
    Tilt(Shift),
    /// Takes the pit's camera a quarter of the way round.
    Swing,
}

impl Control {
    /// Those of the flat well in menu order, the eight that move the piece first.
    pub const OF_WELL: [Self; 19] = [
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

    pub const OF_PIT: [Self; 26] = [
        Self::Pit(pit::Action::Left),
        Self::Pit(pit::Action::Right),
        Self::Pit(pit::Action::Far),
        Self::Pit(pit::Action::Near),
        Self::Pit(pit::Action::HardDrop),
        Self::Pit(pit::Action::SoftDrop),
        Self::Pit(pit::Action::CounterClockwise),
        Self::Pit(pit::Action::Clockwise),
        Self::Pit(pit::Action::TipLeft),
        Self::Pit(pit::Action::TipRight),
        Self::Pit(pit::Action::TipFar),
        Self::Pit(pit::Action::TipNear),
        Self::Pit(pit::Action::NextOrientation),
        Self::Pit(pit::Action::PreviousOrientation),
        Self::Camera,
        Self::Swing,
        Self::Tilt(Shift::Left),
        Self::Tilt(Shift::Right),
        Self::Tilt(Shift::Far),
        Self::Tilt(Shift::Near),
        Self::Retry,
        Self::Pause,
        Self::Undo,
        Self::Redo,
        Self::Hint,
        Self::Mute,
    ];

    /// Whether a game cannot be played without it.
    pub fn moves_the_piece(self) -> bool {
        matches!(self, Self::Play(_) | Self::Pit(_))
    }

    /// The key in `settings.toml`.
    pub fn name(self) -> &'static str {
        self.row().0
    }

    pub fn label(self) -> &'static str {
        self.row().1
    }

    pub(super) fn default_keys(self, layout: Layout) -> &'static [Key] {
        use Key::*;
        // In the order of `OF_WELL`. Neither player has Shift, or a key that pauses, retries, mutes or moves the camera.
        const LEFT: &[Key] = &[KeyA, KeyD, KeyS, KeyW, KeyG, KeyF, KeyT, KeyQ];
        const RIGHT: &[Key] = &[ArrowLeft, ArrowRight, ArrowDown, ArrowUp, Period, Comma, KeyL, Slash];
        let only = |keys: &'static [Key]| layout.place(self).map_or(&[][..], |place| &keys[place..=place]);
        match (layout, self) {
            // I tilts the camera there.
            (Layout::Pit, Self::Redo) => &[KeyY],
            (Layout::Solo | Layout::Pit, _) => self.row().2,
            (Layout::VersusLeft, _) => only(LEFT),
            (Layout::VersusRight, _) => only(RIGHT),
        }
    }

    pub(super) fn default_pad_buttons(self, layout: Layout) -> &'static [PadButton] {
        match (layout, self) {
            (Layout::Solo, _) | (Layout::Pit, Self::Pit(_) | Self::Tilt(_) | Self::Pause) => self.row().3,
            // Turning takes most of a pad, so the pause menu has the rest.
            (Layout::Pit, Self::Camera) => &[PadButton::RightStick],
            (Layout::Pit, Self::Undo) => &[PadButton::Select],
            _ => &[],
        }
    }

    fn row(self) -> (&'static str, &'static str, &'static [Key], &'static [PadButton]) {
        use {Key::*, PadButton as Pad, pit::Action as Solid};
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
            // One hand shifts. The other has a cross that tips the piece that way, with the spins at its shoulders.
            Self::Pit(Solid::Left) => Self::Play(Action::Left).row(),
            Self::Pit(Solid::Right) => Self::Play(Action::Right).row(),
            Self::Pit(Solid::Far) => ("up", "MOVE UP", &[ArrowUp], &[Pad::Up]),
            Self::Pit(Solid::Near) => ("down", "MOVE DOWN", &[ArrowDown], &[Pad::Down]),
            Self::Pit(Solid::HardDrop) => ("hard_drop", "HARD DROP", &[Space], &[Pad::RightTrigger]),
            Self::Pit(Solid::SoftDrop) => ("soft_drop", "SOFT DROP", &[ShiftLeft, KeyX], &[Pad::LeftStick]),
            Self::Pit(Solid::CounterClockwise) => ("counter_clockwise", "SPIN LEFT", &[KeyQ], &[Pad::LeftBumper]),
            Self::Pit(Solid::Clockwise) => ("clockwise", "SPIN RIGHT", &[KeyE], &[Pad::RightBumper]),
            Self::Pit(Solid::TipLeft) => ("tip_left", "TIP LEFT", &[KeyA], &[Pad::West]),
            Self::Pit(Solid::TipRight) => ("tip_right", "TIP RIGHT", &[KeyD], &[Pad::East]),
            Self::Pit(Solid::TipFar) => ("tip_up", "TIP UP", &[KeyW], &[Pad::North]),
            Self::Pit(Solid::TipNear) => ("tip_down", "TIP DOWN", &[KeyS], &[Pad::South]),
            Self::Pit(Solid::NextOrientation) => ("next_pose", "NEXT POSE", &[KeyF], &[Pad::LeftTrigger]),
            Self::Pit(Solid::PreviousOrientation) => ("last_pose", "LAST POSE", &[KeyG], &[]),
            Self::Tilt(Shift::Left) => ("tilt_left", "TILT LEFT", &[KeyJ], &[Pad::LookLeft]),
            Self::Tilt(Shift::Right) => ("tilt_right", "TILT RIGHT", &[KeyL], &[Pad::LookRight]),
            Self::Tilt(Shift::Far) => ("tilt_up", "TILT UP", &[KeyI], &[Pad::LookUp]),
            Self::Tilt(Shift::Near) => ("tilt_down", "TILT DOWN", &[KeyK], &[Pad::LookDown]),
            Self::Swing => ("swing", "WALK ROUND", &[KeyB], &[]),
        }
    }
}

/// Whose keys these are. The Versus layouts are for two people on one keyboard, whose pads use Solo's buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Solo,
    VersusLeft,
    VersusRight,
    Pit,
}

impl Layout {
    pub const ALL: [Self; 4] = [Self::Solo, Self::VersusLeft, Self::VersusRight, Self::Pit];
    pub(super) const MAX_CONTROLS: usize = Control::OF_PIT.len();

    pub fn controls(self) -> &'static [Control] {
        match self {
            Self::Solo => &Control::OF_WELL,
            Self::VersusLeft | Self::VersusRight => &Control::OF_WELL[..Action::ALL.len()],
            Self::Pit => &Control::OF_PIT,
        }
    }

    /// Among [`Self::controls`].
    pub(super) fn place(self, control: Control) -> Option<usize> {
        self.controls().iter().position(|&other| other == control)
    }

    /// Whether it has pad buttons of its own.
    pub fn has_pad(self) -> bool {
        matches!(self, Self::Solo | Self::Pit)
    }

    /// The layouts that are in use at the same time as this one, itself included.
    pub(super) fn sharing(self) -> &'static [Self] {
        match self {
            Self::Solo => &[Self::Solo],
            Self::VersusLeft | Self::VersusRight => &[Self::VersusLeft, Self::VersusRight],
            Self::Pit => &[Self::Pit],
        }
    }
}
