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
    (Command::Step(-1), "", &[Key::ArrowLeft], &[PadButton::Left]),
    (Command::Step(1), "", &[Key::ArrowRight], &[PadButton::Right]),
    (Command::First, "", &[Key::Home], &[]),
    (Command::Last, "", &[Key::End], &[]),
    (Command::Filter(-1), "", &[Key::ArrowUp], &[PadButton::Up]),
    (Command::Filter(1), "", &[Key::ArrowDown], &[PadButton::Down]),
    (Command::OtherSeat, "OTHER", &[Key::Tab], &[PadButton::Start]),
    (Command::Retry, "RETRY HERE", &[Key::KeyR, Key::KeyT], &[PadButton::North]),
    (Command::Back, "BACK", &[Key::Escape], &[PadButton::East]),
]);
