//! Settings whose values are names: of things that only the running game can list, and those that are typed.

use std::{
    fmt::{self, Write},
    sync::Arc,
};

use arrayvec::ArrayString;

use super::Settings;

/// As long as a file's name can be. An empty one leaves the choice to the game.
pub type Name = ArrayString<255>;

const AUTO: &str = "auto";
const SHOWN_LETTERS: usize = 12;

/// What this machine has. It is not saved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Offered {
    pub stages: Arc<[String]>,
    pub adapters: Arc<[String]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    Stages,
    Adapters,
    Nicknames,
    Relays,
}

impl List {
    /// `None` if it is too long.
    pub fn parse(text: &str) -> Option<Name> {
        Name::from(Some(text.trim()).filter(|text| !text.eq_ignore_ascii_case(AUTO)).unwrap_or_default()).ok()
    }

    /// As the file has it.
    pub fn chosen(self, settings: &Settings) -> &str {
        let name = match self {
            Self::Stages => &settings.video.stage,
            Self::Adapters => &settings.video.adapter,
            Self::Nicknames => &settings.online.name,
            Self::Relays => &settings.online.relay,
        };
        if name.is_empty() { AUTO } else { name }
    }

    pub fn choose(self, settings: &mut Settings, name: &str) {
        let field = match self {
            Self::Stages => &mut settings.video.stage,
            Self::Adapters => &mut settings.video.adapter,
            Self::Nicknames => &mut settings.online.name,
            Self::Relays => &mut settings.online.relay,
        };
        *field = Self::parse(name).unwrap_or(*field);
    }

    /// From a name that is not on offer, the steps start at `auto`.
    pub fn step(self, settings: &mut Settings, steps: i32) {
        let offered = match self {
            Self::Stages => Arc::clone(&settings.offered.stages),
            Self::Adapters => Arc::clone(&settings.offered.adapters),
            Self::Nicknames | Self::Relays => return,
        };
        let names: Vec<_> = [AUTO].into_iter().chain(offered.iter().map(String::as_str)).collect();
        let chosen = self.chosen(settings);
        let at = names.iter().position(|&name| name == chosen);
        let at = at.or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(chosen))).unwrap_or(0);
        self.choose(settings, names[(at as i32 + steps).rem_euclid(names.len() as i32) as usize]);
    }

    pub fn allowed(self) -> &'static str {
        match self {
            Self::Stages => "\"auto\", a stage that `tetris3d info` lists, or the path of a .vox file",
            Self::Adapters => "\"auto\", or an adapter's name as `tetris3d info` gives it",
            Self::Nicknames => "\"auto\", or a name, of which 12 letters are shown",
            Self::Relays => "\"auto\" for the public relays, or a web address such as \"https://relay.example.org\"",
        }
    }

    /// Writes the part of the name that tells it from others.
    pub fn show(self, settings: &Settings, out: &mut impl Write) -> fmt::Result {
        const SHARED_WORDS: [&str; 8] =
            ["NVIDIA", "GeForce", "AMD", "Intel", "Mesa", "Microsoft", "Graphics", "Laptop"];
        let name = self.chosen(settings);
        let name = match self {
            Self::Stages => name.rsplit(['/', '\\']).next().unwrap_or(name).trim_end_matches(".vox"),
            Self::Adapters => name.split(" (").next().unwrap_or(name),
            Self::Nicknames | Self::Relays => name,
        };
        let words = name.split_whitespace().map(|word| word.trim_end_matches("(R)").trim_end_matches("(TM)"));
        let is_telling = |word: &&str| self == Self::Stages || !SHARED_WORDS.contains(word) && *word != "GPU";
        let has_telling = words.clone().any(|word| is_telling(&word));
        let letters = words
            .filter(|word| is_telling(word) || !has_telling)
            .flat_map(|word| [' '].into_iter().chain(word.chars()));
        letters.skip(1).flat_map(char::to_uppercase).take(SHOWN_LETTERS).try_for_each(|letter| out.write_char(letter))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::settings::{Page, Setting, edit, read};

    fn shown(setting: Setting, settings: &Settings) -> String {
        fmt::from_fn(|out| setting.write_value(settings, out)).to_string()
    }

    #[test]
    fn a_laptops_adapters_are_stepped_through_and_told_apart() {
        let mut settings = Settings::default();
        let adapters =
            ["NVIDIA GeForce RTX 4070 Laptop GPU", "Intel(R) Iris(R) Xe Graphics (RPL-P)", "Intel(R) Graphics"];
        settings.offered.adapters = adapters.map(String::from).into();
        let stepped = [1, 1, 1, 1, -3].map(|steps| {
            Setting::Adapter.step(&mut settings, steps);
            shown(Setting::Adapter, &settings)
        });
        assert_eq!(stepped, ["RTX 4070", "IRIS XE", "INTEL GRAPHI", "AUTO", "RTX 4070"]);
        assert_eq!(settings.video.adapter.as_str(), adapters[0]);
    }

    #[test]
    fn names_are_remembered_whole_even_if_they_are_not_on_offer() {
        let text = "[video]\nstage = ' C:\\Models\\Zoë \"2\".vox'\nadapter = 'AUTO'\n";
        let before = read(text).settings;
        assert_eq!((shown(Setting::Stage, &before), before.video.adapter.as_str()), ("ZOË \"2\"".into(), ""));
        let mut after = before.clone();
        List::Adapters.choose(&mut after, "Radeon 780M");
        assert_eq!(read(&edit(text, &before, &after).unwrap()).settings, after);
        Page::Video.reset(&mut after);
        assert_eq!(after, Settings::default());
        assert!(read(&format!("video.stage = '{}'", "x".repeat(256))).warnings[0].contains("tetris3d info"));
    }
}
