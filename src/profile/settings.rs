//! What the player has chosen, as plain data, and its text in `settings.toml`.
//!
//! [`Setting`] is the one table of values that the screens, the reader and the writer share. Nothing here opens a
//! file; that is the store's job.

mod bindings;
mod button_lists;
mod control;
mod entries;
mod kind;
mod legend;
mod names;
mod preset;
mod read;
mod setting;
mod table;
#[cfg(test)]
mod tests;
mod tetrio;
mod write;

pub use bindings::{Bindings, Bound};
pub use control::{Control, Layout};
pub use legend::MovesUsed;
pub use names::Name;
pub use read::{Reading, read};
pub use setting::Page;
pub use table::Setting;
pub use tetrio::TetrioConfig;
pub use write::{edit, to_toml};

use crate::{
    profile::{
        input::Button,
        modes::{Mode, ModeOption, TABLE},
    },
    rules::{
        replay::MAX_OPTIONS,
        well::{Action, Handling},
    },
    search::bot::Turning,
};

/// The version of `settings.toml` that this build writes.
const VERSION: i64 = 1;
/// In per cent.
pub const MIN_RENDER_SCALE: u8 = 25;

/// Cloning this does not allocate.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub handling: Handling,
    /// For the second of two people at one machine, who shares the first one's until given their own.
    pub second_handling: Handling,
    pub second_has_own: bool,
    /// How the screen shows times and takes them when typed. They are always kept in milliseconds.
    pub handling_unit: Unit,
    pub video: Video,
    pub online: Online,
    pub accessibility: Accessibility,
    pub sound: Sound,
    pub play: Play,
    pub bindings: Bindings,
    pub offered: names::Offered,
}

impl Settings {
    /// The first person's, and the second's.
    pub fn handlings(&self) -> [Handling; 2] {
        [self.handling, if self.second_has_own { self.second_handling } else { self.handling }]
    }

    /// How the first person can turn a piece: by their kicks, and by half turns if their device has a button for one.
    pub fn turning(&self, is_on_pad: bool) -> Turning {
        let half_turn = self.bindings.buttons(Layout::Solo, Control::Play(Action::HalfTurn));
        Turning::for_player(
            &self.handling,
            half_turn.iter().any(|button| matches!(button, Button::Pad(_)) == is_on_pad),
        )
    }

    /// Lets a row of the first person's handling work on the second's.
    fn as_second<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        std::mem::swap(&mut self.handling, &mut self.second_handling);
        let result = work(self);
        std::mem::swap(&mut self.handling, &mut self.second_handling);
        result
    }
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
    pub quality: QualitySetting,
    /// The scenery's width and height, in per cent of the window's. `None` leaves it to the GPU's speed.
    pub render_scale: Option<u8>,
    pub stage: Name,
    pub adapter: Name,
    pub fullscreen: bool,
    pub pacing: Pacing,
    pub hdr: bool,
    pub camera: View,
    /// Whether the pit is seen in the three-quarter view, and not from above.
    pub pit_from_side: bool,
    pub previews: u8,
    pub ghost: bool,
    pub grid: bool,
    /// In logical pixels.
    pub window_size: [u32; 2],
}

impl Default for Video {
    fn default() -> Self {
        Self {
            quality: QualitySetting::Auto,
            render_scale: None,
            stage: Name::new(),
            adapter: Name::new(),
            fullscreen: false,
            pacing: Pacing::Vsync,
            hdr: false,
            camera: View::Standard,
            pit_from_side: false,
            previews: 2,
            ghost: true,
            grid: true,
            window_size: [1280, 720],
        }
    }
}

/// `Auto` leaves it to the adapter's speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QualitySetting {
    Auto,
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

/// An empty name leaves the choice to the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Online {
    pub name: Name,
    pub local_only: bool,
    pub relay: Name,
    /// Whether the player has agreed to the public relays. Until then the game asks before it contacts one.
    pub public_relays: bool,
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
    /// A place in the table of modes.
    last_mode: usize,
    /// Likewise: what START GAME started when the pit was last entered.
    mode_before_pit: usize,
    /// In the order of [`ModeOption::all`].
    options: [u8; TABLE.len() * MAX_OPTIONS],
    /// Hides the key legend, whichever keys have been used. The game leaves it as it finds it.
    pub played_before: bool,
    pub moves_used: MovesUsed,
    /// Whether a result opens on its table of figures, and not on its summary.
    pub result_figures: bool,
    /// Whether the pit's lessons have been finished or skipped.
    pub pit_taught: bool,
    /// Whether the bot shows where it would lay each piece in the pit's practice.
    pub pit_hints: bool,
}

impl Default for Play {
    fn default() -> Self {
        let mut defaults = ModeOption::all().map(|option| option.default);
        let options = std::array::from_fn(|_| defaults.next().unwrap_or(0));
        Self {
            last_mode: 0,
            mode_before_pit: 0,
            options,
            played_before: false,
            moves_used: MovesUsed::default(),
            result_figures: false,
            pit_taught: false,
            pit_hints: false,
        }
    }
}

impl Play {
    /// `mode`, with the options that it was last given.
    pub fn chosen(&self, mode: Mode) -> Mode {
        ModeOption::all().zip(self.options).fold(mode, |mode, (option, value)| mode.with(option, value))
    }

    pub fn last(&self) -> Mode {
        self.chosen(Mode::all().nth(self.last_mode).unwrap_or(Mode::MARATHON))
    }

    /// What START GAME starts: the last mode that was played in the flat well.
    pub fn last_in_well(&self) -> Mode {
        let mut modes = [self.last_mode, self.mode_before_pit].into_iter().filter_map(|place| Mode::all().nth(place));
        self.chosen(modes.find(|mode| !mode.is_pit()).unwrap_or(Mode::MARATHON))
    }

    pub fn set(&mut self, option: &ModeOption, value: u8) {
        if let Some(index) = ModeOption::all().position(|other| other.key == option.key) {
            self.options[index] = value;
        }
    }

    /// Makes `mode` the last one, and keeps its options.
    pub fn remember(&mut self, mode: Mode) {
        if mode.is_pit() && !self.last().is_pit() {
            self.mode_before_pit = self.last_mode;
        }
        self.last_mode = TABLE.iter().position(|entry| entry.name == mode.entry.name).unwrap_or(0);
        self.keep_options(mode);
    }

    pub fn keep_options(&mut self, mode: Mode) {
        mode.options().for_each(|(option, value)| self.set(option, value));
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
