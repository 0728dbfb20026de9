//! A chiptune synthesiser: effects and music, mixed into a buffer. It knows nothing of devices or clocks.

mod effects;
mod fader;
mod limiter;
mod mixer;
mod music;
mod oscillator;
mod pieces;
mod score;
#[cfg(test)]
mod tests;
mod voice;

pub use mixer::Mixer;

/// A left and a right sample.
pub type Frame = [f32; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Move,
    Turn,
    Hold,
    HardDrop,
    Lock,
    /// With the number of lines, 1 to 4.
    Clear(u8),
    Spin,
    /// With the length of the combo, from 1. Longer is higher.
    Combo(u16),
    PerfectClear,
    LevelUp,
    Danger,
    Garbage,
    Fault,
    Rewind,
    Countdown,
    Go,
    GameOver,
    Win,
    NewBest,
    MenuMove,
    MenuChoose,
    MenuBack,
    MenuRefuse,
}

/// What should be heard from now on. The default is silence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mix {
    pub music_percent: u8,
    pub effects_percent: u8,
    pub music: Music,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Music {
    /// Silent, and back at the first bar.
    #[default]
    Stopped,
    /// Silent, keeping the place.
    Paused,
    /// Quicker at higher levels, and tense while the stack is near the top.
    Playing { level: u8, danger: bool },
}

/// The pieces of music: one for each stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tune {
    #[default]
    City,
    Reef,
    Forge,
    Islands,
    Station,
}

impl Tune {
    pub const ALL: [Self; 5] = [Self::City, Self::Reef, Self::Forge, Self::Islands, Self::Station];
}
