//! What the SETTINGS screens do with a row of the table: show it, step it and type into it.

use std::fmt::{self, Write};

use super::{
    Setting, Settings, Unit,
    kind::{self, INSTANT, Kind},
    preset, table,
};
use crate::profile::modes::ModeOption;

/// A slider for a time is full from here on, or the values that people use would all sit at its left end.
const SLIDER_MS: u32 = 333;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Handling,
    SecondHandling,
    Video,
    Accessibility,
    Sound,
}

impl Page {
    pub fn settings(self) -> &'static [Setting] {
        match self {
            Self::Handling => table::HANDLING,
            Self::SecondHandling => &table::SECOND_HANDLING,
            Self::Video => table::VIDEO,
            Self::Accessibility => table::ACCESSIBILITY,
            Self::Sound => table::SOUND,
        }
    }

    pub fn reset(self, settings: &mut Settings) {
        let defaults = Settings::default();
        for setting in self.settings() {
            setting.copy(&defaults, settings);
        }
    }
}

impl Setting {
    pub fn label(self) -> &'static str {
        self.row().label
    }

    pub fn help(self) -> &'static str {
        self.row().help
    }

    /// Writes the value as the screen shows it, in at most 12 characters.
    pub fn write_value(self, settings: &Settings, out: &mut impl Write) -> fmt::Result {
        match self.row().kind {
            Kind::Name(list) => list.show(settings, out),
            kind => kind.show(self.get(settings), settings.handling_unit, out),
        }
    }

    /// Moves `direction` steps up, or down if it is negative. Choices wrap and numbers stop at their ends.
    pub fn step(self, settings: &mut Settings, direction: i32) {
        if let Self::OfSecond(first) = self {
            settings.second_has_own = true;
            return settings.as_second(|settings| first.step(settings, direction));
        }
        if let Kind::Name(list) = self.row().kind {
            return list.step(settings, direction);
        }
        let up = direction > 0;
        let value = (0..direction.unsigned_abs()).fold(self.get(settings), |value, _| match self {
            Self::Preset => kind::wrap(value, up, 0..preset::CUSTOM),
            _ => self.row().kind.step(value, up, settings.handling_unit),
        });
        if direction != 0 {
            self.set(settings, value);
        }
    }

    pub fn is_typed(self) -> bool {
        matches!(self.row().kind, Kind::Time | Kind::SoftDrop | Kind::Pacing | Kind::Percent | Kind::RenderScale)
    }

    /// Takes a number in the unit that is shown. The error is ready for the screen.
    pub fn set_typed(self, settings: &mut Settings, text: &str) -> Result<(), &'static str> {
        let (kind, unit) = (self.row().kind, settings.handling_unit);
        let value = kind.parse(text, unit).filter(|_| self.is_typed()).ok_or(match kind {
            Kind::Time if unit == Unit::Frames => "TYPE 0 TO 60 FRAMES",
            Kind::Time => "TYPE 0 TO 1000 WHOLE MILLISECONDS",
            Kind::SoftDrop => "TYPE 1 TO 100; INSTANT IS ONE STEP ABOVE 100",
            Kind::Pacing => "TYPE 30 TO 1000 FRAMES A SECOND",
            Kind::Percent => "TYPE 0 TO 100",
            Kind::RenderScale => "TYPE 25 TO 100; AUTO IS ONE STEP ABOVE 100",
            _ => "CHOOSE WITH LEFT AND RIGHT",
        })?;
        self.set(settings, value);
        settings.second_has_own |= matches!(self, Self::OfSecond(_));
        Ok(())
    }

    /// How full the row's slider is, from 0 to 1, if it has one.
    pub fn fraction(self, settings: &Settings) -> Option<f32> {
        let full = match self.row().kind {
            Kind::Time => SLIDER_MS,
            Kind::SoftDrop => INSTANT,
            Kind::Percent => 100,
            _ => return None,
        };
        Some(self.get(settings).min(full) as f32 / full as f32)
    }

    /// Those that are in the file, in its order.
    pub(super) fn stored() -> impl Iterator<Item = Self> {
        let groups =
            table::GROUPS.iter().map(|&group| if group == table::SECOND { &table::SECOND_HANDLING } else { group });
        let own =
            groups.flatten().copied().filter(|setting| !matches!(setting, Self::Preset | Self::OfSecond(Self::Preset)));
        own.chain((0..ModeOption::all().count()).map(Self::OfMode))
    }

    /// A window can be smaller than the file allows, so a number is brought into its range.
    pub(super) fn get(self, settings: &Settings) -> u32 {
        let value = match self {
            Self::OfMode(index) => settings.play.options[index].into(),
            Self::OfSecond(first) => settings.clone().as_second(|settings| first.get(settings)),
            _ => (self.row().get)(settings),
        };
        if let Kind::Range(min, max) = self.row().kind { value.clamp(min, max) } else { value }
    }

    pub(super) fn copy(self, from: &Settings, to: &mut Settings) {
        match self.row().kind {
            Kind::Name(list) => list.choose(to, list.chosen(from)),
            _ => self.set(to, self.get(from)),
        }
    }

    pub(super) fn differs(self, a: &Settings, b: &Settings) -> bool {
        match self.row().kind {
            Kind::Name(list) => list.chosen(a) != list.chosen(b),
            _ => self.get(a) != self.get(b),
        }
    }

    pub(super) fn set(self, settings: &mut Settings, value: u32) {
        match self {
            Self::OfMode(index) => settings.play.options[index] = value as u8,
            Self::OfSecond(first) => settings.as_second(|settings| first.set(settings, value)),
            _ => (self.row().set)(settings, value),
        }
    }
}
