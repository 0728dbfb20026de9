//! The keys and pad buttons that a player can press, named without reference to any window library.

/// Calls `$with!` with every key: its position as winit and the W3C name it, then its label on a US keyboard.
macro_rules! for_all_keys {
    ($with:ident) => {
        $with! {
            KeyA "A", KeyB "B", KeyC "C", KeyD "D", KeyE "E", KeyF "F", KeyG "G", KeyH "H", KeyI "I", KeyJ "J",
            KeyK "K", KeyL "L", KeyM "M", KeyN "N", KeyO "O", KeyP "P", KeyQ "Q", KeyR "R", KeyS "S", KeyT "T",
            KeyU "U", KeyV "V", KeyW "W", KeyX "X", KeyY "Y", KeyZ "Z",
            Digit0 "0", Digit1 "1", Digit2 "2", Digit3 "3", Digit4 "4", Digit5 "5", Digit6 "6", Digit7 "7",
            Digit8 "8", Digit9 "9",
            Backquote "`", Minus "-", Equal "=", BracketLeft "[", BracketRight "]", Backslash "\\", Semicolon ";",
            Quote "'", Comma ",", Period ".", Slash "/", IntlBackslash "<", IntlRo "RO", IntlYen "YEN",
            ArrowLeft "←", ArrowRight "→", ArrowUp "↑", ArrowDown "↓",
            Space "SPACE", Enter "ENTER", Escape "ESC", Tab "TAB", Backspace "BKSP", CapsLock "CAPS",
            ShiftLeft "SHIFT", ShiftRight "R-SHIFT", ControlLeft "CTRL", ControlRight "R-CTRL", AltLeft "ALT",
            AltRight "R-ALT", SuperLeft "SUPER", SuperRight "R-SUPER", ContextMenu "MENU", Convert "CONV",
            NonConvert "NOCONV", Insert "INS", Delete "DEL", Home "HOME", End "END", PageUp "PGUP", PageDown "PGDN",
            Pause "PAUSE",
            Numpad0 "NUM0", Numpad1 "NUM1", Numpad2 "NUM2", Numpad3 "NUM3", Numpad4 "NUM4", Numpad5 "NUM5",
            Numpad6 "NUM6", Numpad7 "NUM7", Numpad8 "NUM8", Numpad9 "NUM9", NumpadAdd "NUM+", NumpadSubtract "NUM-",
            NumpadMultiply "NUM*", NumpadDivide "NUM/", NumpadDecimal "NUM.", NumpadEnter "NUM-ENT",
            F1 "F1", F2 "F2", F3 "F3", F4 "F4", F5 "F5", F6 "F6", F7 "F7", F8 "F8", F9 "F9", F10 "F10", F11 "F11",
            F12 "F12",
        }
    };
}
pub(crate) use for_all_keys;

macro_rules! define_keys {
    ($($key:ident $label:literal,)*) => {
        /// A key's position on the keyboard, whatever the layout prints on it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Key { $($key,)* }

        impl Key {
            pub const ALL: &[Self] = &[$(Self::$key,)*];

            /// The name in `settings.toml`.
            pub fn name(self) -> &'static str {
                [$(stringify!($key),)*][self as usize]
            }

            pub fn us_label(self) -> &'static str {
                [$($label,)*][self as usize]
            }
        }
    };
}
for_all_keys!(define_keys);

/// A pad's buttons by position. The d-pad and the left stick both give the four directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PadButton {
    Left,
    Right,
    Up,
    Down,
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    LeftStick,
    RightStick,
    Select,
    Start,
    /// The right stick's directions.
    LookLeft,
    LookRight,
    LookUp,
    LookDown,
}

impl PadButton {
    /// Each with its name in `settings.toml` and its label on screen, which follows the Xbox layout.
    pub const ALL: [(Self, &str, &str); 20] = [
        (Self::Left, "PadLeft", "←"),
        (Self::Right, "PadRight", "→"),
        (Self::Up, "PadUp", "↑"),
        (Self::Down, "PadDown", "↓"),
        (Self::South, "PadSouth", "(A)"),
        (Self::East, "PadEast", "(B)"),
        (Self::West, "PadWest", "(X)"),
        (Self::North, "PadNorth", "(Y)"),
        (Self::LeftBumper, "PadLeftBumper", "LB"),
        (Self::RightBumper, "PadRightBumper", "RB"),
        (Self::LeftTrigger, "PadLeftTrigger", "LT"),
        (Self::RightTrigger, "PadRightTrigger", "RT"),
        (Self::LeftStick, "PadLeftStick", "L3"),
        (Self::RightStick, "PadRightStick", "R3"),
        (Self::Select, "PadSelect", "SELECT"),
        (Self::Start, "PadStart", "START"),
        (Self::LookLeft, "PadRightStickLeft", "RS←"),
        (Self::LookRight, "PadRightStickRight", "RS→"),
        (Self::LookUp, "PadRightStickUp", "RS↑"),
        (Self::LookDown, "PadRightStickDown", "RS↓"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn label(self) -> &'static str {
        Self::ALL[self as usize].2
    }
}

/// Anything that can be bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Button {
    Key(Key),
    Pad(PadButton),
}

/// What a pad did. `pad` is the lowest number that was free when it was plugged in, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadEvent {
    Connected {
        pad: u8,
    },
    Button {
        pad: u8,
        button: PadButton,
        down: bool,
    },
    /// Comes after a release for each button that was down.
    Disconnected {
        pad: u8,
    },
}
