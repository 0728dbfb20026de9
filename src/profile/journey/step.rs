//! A step's file: a few lines of its own, and then a custom game. So the file also opens in CUSTOM.

use std::sync::OnceLock;

use super::{Example, Medals, WORLDS};
use crate::{
    profile::{
        custom::CustomGame,
        modes::{Mode, Series},
        settings::{Control, Layout},
    },
    rules::replay::{AnySetup, Fnv, Replay},
    text::excerpt,
};

const KEYS: [&str; 5] = ["step", "stage", "medals", "tip", "keys"];

pub struct Step {
    /// Records know it by this, so it may never change.
    pub id: String,
    /// The digest of that, for its [`Mode`].
    pub(super) key: u64,
    /// Its place in [`WORLDS`].
    pub world: usize,
    pub medals: Medals,
    /// A step that has one teaches: it shows these words during play, and marks where each piece goes.
    pub tip: String,
    /// Those that the tip is about.
    pub keys: Vec<Control>,
    pub game: CustomGame,
    /// A game that earns its gold.
    pub(super) replay_file: Option<&'static [u8]>,
    example: OnceLock<Example>,
}

impl Step {
    /// The error names the cause and the cure.
    pub fn read(text: &str) -> Result<Self, String> {
        let game = CustomGame::read(text, "STEP")?;
        let mut values = [""; KEYS.len()];
        for line in text.lines().map(str::trim).take_while(|line| !CustomGame::is_one(line)) {
            let Some((key, value)) = line.split_once(':').filter(|_| !line.starts_with('#')) else { continue };
            let place = KEYS.iter().position(|&known| known == key.trim());
            let cure = || format!("\"{}\" is no key of a step; use {}", excerpt(key, 20), KEYS.join(", "));
            values[place.ok_or_else(cure)?] = value.trim();
        }
        let [id, stage, medals, tip, keys] = values;
        if id.is_empty() || !id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')) {
            return Err("step must name it in small letters, digits and hyphens, above the game's first line".into());
        }
        let world = WORLDS.iter().position(|world| world.stage == stage).ok_or_else(|| {
            format!("stage cannot be \"{}\"; use {}", excerpt(stage, 20), WORLDS.map(|world| world.stage).join(", "))
        })?;
        let control = |name: &str| {
            let known = Layout::Solo.controls().iter().copied().find(|control| control.name() == name);
            known.ok_or_else(|| format!("keys has \"{}\"; name controls as the settings do", excerpt(name, 20)))
        };
        Ok(Self {
            id: id.into(),
            key: Fnv::of_bytes(id.bytes()),
            world,
            medals: Medals::read(medals)?,
            tip: tip.into(),
            keys: keys.split_whitespace().map(control).collect::<Result<_, _>>()?,
            game,
            replay_file: None,
            example: OnceLock::new(),
        })
    }

    pub fn mode(&self) -> Mode {
        self.game.mode_in(Series::Journey, self.key)
    }

    pub fn setup(&self) -> AnySetup {
        self.game.setup().expect("a game that has been read can be played")
    }

    pub fn replay(&self) -> Option<Replay> {
        Replay::decode(self.replay_file?).ok()
    }

    pub fn example(&self) -> &Example {
        self.example.get_or_init(|| self.replay().map_or_else(Example::default, |replay| Example::of(&replay)))
    }

    /// Its example, if that is to be marked during play.
    pub fn lesson(&self) -> Option<&Example> {
        (!self.tip.is_empty()).then(|| self.example())
    }
}
