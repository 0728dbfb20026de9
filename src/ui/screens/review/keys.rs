//! The review's keys.

use super::Command;
use crate::{
    profile::input::{Key, PadButton},
    ui::kit::Keys,
};

pub const KEYS: Keys<Command> = Keys(&[
    (
        Command::Mark(1),
        "NEXT MARK",
        &[Key::Space, Key::Enter, Key::NumpadEnter, Key::KeyN, Key::PageDown],
        &[PadButton::South, PadButton::RightBumper],
    ),
    (Command::Mark(-1), "", &[Key::Backspace, Key::Delete, Key::PageUp], &[PadButton::West, PadButton::LeftBumper]),
    (Command::Piece(-1), "", &[Key::ArrowLeft], &[PadButton::Left]),
    (Command::Piece(1), "", &[Key::ArrowRight], &[PadButton::Right]),
    (Command::Step(-1), "", &[Key::ArrowUp], &[PadButton::Up]),
    (Command::Step(1), "", &[Key::ArrowDown], &[PadButton::Down]),
    (Command::First, "", &[Key::Home], &[]),
    (Command::Last, "", &[Key::End], &[]),
    (Command::Filter, "", &[Key::KeyF], &[PadButton::LeftTrigger]),
    (Command::Summary, "SUMMARY", &[Key::KeyS], &[PadButton::RightTrigger]),
    (Command::OtherSeat, "OTHER", &[Key::Tab], &[PadButton::Start]),
    (Command::Retry, "RETRY HERE", &[Key::KeyR, Key::KeyT], &[PadButton::North]),
    (Command::Copy, "COPY FUMEN", &[Key::KeyC], &[PadButton::Select]),
    (Command::Back, "BACK", &[Key::Escape], &[PadButton::East]),
]);
