//! What the player has chosen, as plain data, and its text in `settings.toml`.
//!
//! [`Setting`] is the one table of values that the screens, the reader and the writer share. Nothing here opens a
//! file; that is the store's job.

mod bindings;
mod button_lists;
mod control;
mod entries;
mod kind;
mod names;
mod preset;
mod read;
mod setting;
mod table;
#[cfg(test)]
mod tests;
mod write;

pub use bindings::{Bindings, Bound};
pub use control::{Control, Layout};
pub use names::{Name, Place};
pub use read::{Reading, read};
pub use setting::Page;
pub use table::Setting;
pub use write::{edit, to_toml};

use crate::game::{Coach, Handling, Mode};

/// The version of `settings.toml` that this build writes.
const VERSION: i64 = 1;

/// Cloning this does not allocate.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub handling: Handling,
    /// How the screen shows times and takes them when typed. They are always kept in milliseconds.
    pub handling_unit: Unit,
    pub video: Video,
    pub accessibility: Accessibility,
    pub sound: Sound,
    pub play: Play,
    pub bindings: Bindings,
    pub offered: names::Offered,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unit {
    #[default]
    Milliseconds,
    /// Sixtieths of a second.
    Frames,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Video {
    /// `None` chooses by the adapter.
    pub quality: Option<Quality>,
    pub stage: Name,
    pub adapter: Name,
    pub fullscreen: bool,
    pub pacing: Pacing,
    pub hdr: bool,
    pub camera: View,
    pub previews: u8,
    pub ghost: bool,
    pub grid: bool,
    /// In logical pixels.
    pub window_size: [u32; 2],
}

impl Default for Video {
    fn default() -> Self {
        Self {
            quality: None,
            stage: Name::new(),
            adapter: Name::new(),
            fullscreen: false,
            pacing: Pacing::Vsync,
            hdr: false,
            camera: View::Standard,
            previews: 2,
            ghost: true,
            grid: true,
            window_size: [1280, 720],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    Low,
    Medium,
    High,
    Ultra,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pacing {
    Vsync,
    /// At most this many frames a second.
    Cap(u16),
    Unlimited,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Standard,
    Dramatic,
    Flat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Accessibility {
    pub patterns: bool,
    pub colour_blind: bool,
    pub reduced_motion: bool,
    pub no_flashes: bool,
}

/// Volumes are in per cent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sound {
    pub music: u8,
    pub effects: u8,
    pub mute: bool,
}

impl Default for Sound {
    fn default() -> Self {
        Self { music: 60, effects: 80, mute: false }
    }
}

/// What was last chosen for each mode, so that the menus open on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    /// An index into [`Mode::DEFAULTS`].
    pub last_mode: usize,
    pub marathon_level: u8,
    pub marathon_endless: bool,
    pub sprint_lines: u8,
    pub dig_rows: u8,
    pub zen_gravity: u8,
    pub coach: Coach,
    /// 0 is two players.
    pub versus_rank: u8,
    pub played_before: bool,
}

impl Default for Play {
    fn default() -> Self {
        Self {
            last_mode: 0,
            marathon_level: 1,
            marathon_endless: false,
            sprint_lines: 40,
            dig_rows: 10,
            zen_gravity: 1,
            coach: Coach::Off,
            versus_rank: 1,
            played_before: false,
        }
    }
}

impl Play {
    /// The mode at `index` in [`Mode::DEFAULTS`], with the goal that it was last given.
    pub fn mode(&self, index: usize) -> Mode {
        match Mode::DEFAULTS[index] {
            Mode::Marathon { .. } => {
                Mode::Marathon { start_level: self.marathon_level, endless: self.marathon_endless }
            }
            Mode::Sprint { .. } => Mode::Sprint { lines: self.sprint_lines },
            Mode::Dig { .. } => Mode::Dig { rows: self.dig_rows },
            Mode::Zen { .. } => Mode::Zen { gravity: self.zen_gravity },
            Mode::Versus { .. } => Mode::Versus { rank: self.versus_rank },
            mode @ (Mode::Classic | Mode::Ultra) => mode,
        }
    }

    pub fn last(&self) -> Mode {
        self.mode(self.last_mode)
    }

    /// Makes `mode` the last one, and keeps its goal.
    pub fn remember(&mut self, mode: Mode) {
        self.last_mode = mode.index();
        match mode {
            Mode::Marathon { start_level, endless } => {
                (self.marathon_level, self.marathon_endless) = (start_level, endless);
            }
            Mode::Sprint { lines } => self.sprint_lines = lines,
            Mode::Dig { rows } => self.dig_rows = rows,
            Mode::Zen { gravity } => self.zen_gravity = gravity,
            Mode::Versus { rank } => self.versus_rank = rank,
            Mode::Classic | Mode::Ultra => {}
        }
    }
}

/// A name as it is compared: without case, spaces or separators, and in British spelling.
fn fold(name: &str) -> String {
    let kept = name.chars().filter(|&letter| !letter.is_whitespace() && !matches!(letter, '_' | '-' | '\u{feff}'));
    kept.collect::<String>().to_lowercase().replace("color", "colour")
}

/// The candidate that `name` is most likely a slip for, if any is close.
fn nearest<T>(name: &str, candidates: impl IntoIterator<Item = (&'static str, T)>) -> Option<T> {
    let name: String = fold(name).chars().take(64).collect();
    let scored = candidates.into_iter().map(|(other, found)| (strsim::jaro_winkler(&name, &fold(other)), found));
    scored.filter(|(score, _)| *score >= 0.75).min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, found)| found)
}
