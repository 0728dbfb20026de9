//! The flags that several commands share.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::output::{self, Failure, usage};
use crate::{
    desktop::{
        gpu_devices::has_no_gpu,
        stages::{self, StageError},
        store::Folders,
    },
    profile::{challenge::Challenge, modes::Mode, settings::Settings},
    render::{AdapterChoice, Backend, Gpu, Quality},
    rules::{diagram, pit},
    search::trainer::Import,
    ui::Entrance,
    world::voxels::StageChoice,
};

/// The largest width or height for `--size`, which is enough for 8K.
const MAX_SIDE: u32 = 8192;
pub const DEFAULT_SIZE: [u32; 2] = [1280, 720];
pub const QUALITIES: [(&str, Quality); 4] =
    [("low", Quality::Low), ("medium", Quality::Medium), ("high", Quality::High), ("ultra", Quality::Ultra)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Backends {
    Auto,
    One(Backend),
    All,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// The graphics API; `all` is for `bench` and `check`
    #[arg(long, global = true, ignore_case = true, default_value = "auto", value_parser = backends())]
    pub backend: Backends,
    /// Part of an adapter's name, or its number in `info`
    #[arg(long, global = true, value_name = "TEXT")]
    pub adapter: Option<String>,
    /// The size in pixels, such as 1920x1080
    #[arg(long, global = true, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
    /// The tier to draw at, in place of the setting
    #[arg(long, global = true, ignore_case = true, value_parser = one_of(QUALITIES))]
    pub quality: Option<Quality>,
    /// The world behind the well: a name from `info`, or a MagicaVoxel file
    #[arg(long, global = true, value_name = "NAME|FILE.vox")]
    pub stage: Option<PathBuf>,
    /// Keep settings, records and replays in this folder
    #[arg(long, global = true, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
}

impl Common {
    pub fn folders(&self) -> Folders {
        Folders::locate(self.data_dir.as_deref())
    }

    /// The stage that `--stage` names, or else the setting.
    pub fn open_stage(&self, settings: &Settings) -> Result<StageChoice, Failure> {
        let name = self.stage.as_deref().unwrap_or(Path::new(settings.video.stage.as_str()));
        stages::open(name, &self.folders()).or_else(|error| match error {
            _ if self.stage.is_none() => {
                output::warn(error);
                Ok(StageChoice::Auto)
            }
            StageError::Unknown { .. } => usage(error),
            _ => Err(error.into()),
        })
    }

    pub fn adapter_choice(&self) -> Result<AdapterChoice, Failure> {
        let backend = match self.backend {
            Backends::Auto => None,
            Backends::One(backend) => Some(backend),
            Backends::All => return usage("only `bench` and `check` take --backend all; name one, or use auto"),
        };
        Ok(AdapterChoice { backend, adapter: self.adapter.clone(), shunned: None, has_no_gpu: has_no_gpu() })
    }
}

/// The best tier up to `wanted` that the adapter can run. It warns if that is a lower one.
pub fn tier_on(gpu: &Gpu, wanted: Quality) -> Quality {
    let (tier, shortfall) = gpu.tier_for(wanted);
    shortfall.iter().for_each(output::warn);
    tier
}

/// What `--mode` can name.
#[derive(Clone, Copy, PartialEq)]
pub enum ModeFlag {
    Game(Mode),
    Trainer,
}

impl ModeFlag {
    fn named() -> impl Iterator<Item = (&'static str, Self)> {
        Mode::all().map(|mode| (mode.entry.name, Self::Game(mode))).chain([("trainer", Self::Trainer)])
    }
}

#[derive(Default, PartialEq, clap::Args)]
pub struct GameFlags {
    /// Start this mode at once
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(ModeFlag::named()))]
    pub mode: Option<ModeFlag>,
    /// Deal the pieces from this seed in every game
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Open a diagram, or start Zen from it: a fumen code or a viewer's link
    #[arg(long, value_name = "TEXT")]
    pub fumen: Option<String>,
    /// Take up a friend's challenge, by its code
    #[arg(long, value_name = "CODE", conflicts_with_all = ["mode", "seed", "fumen", "pit_size", "pit_set", "pit_level"])]
    pub challenge: Option<Challenge>,
    /// Play in a pit of this width, depth and height, such as 3x3x10 [default: the set's usual one]
    #[arg(long, value_name = "WxDxH")]
    pub pit_size: Option<pit::Size>,
    /// Play in the pit with these pieces: flat, basic or extended
    #[arg(long, value_name = "NAME")]
    pub pit_set: Option<pit::Set>,
    /// Start the pit at this level
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=i64::from(pit::MAX_LEVEL)))]
    pub pit_level: Option<u8>,
}

impl GameFlags {
    /// Takes what is missing here from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            mode: self.mode.or(other.mode),
            seed: self.seed.or(other.seed),
            fumen: self.fumen.or(other.fumen),
            challenge: self.challenge.or(other.challenge),
            pit_size: self.pit_size.or(other.pit_size),
            pit_set: self.pit_set.or(other.pit_set),
            pit_level: self.pit_level.or(other.pit_level),
        }
    }

    /// Where these lead. A mode has the options that the player last gave it.
    pub fn entrance(&self, settings: &Settings) -> Result<Option<Entrance>, Failure> {
        let (pages, zen) = (self.fumen.as_deref().map(diagram::read).transpose()?, settings.play.chosen(Mode::ZEN));
        let has_pit_flags = self.pit_size.is_some() || self.pit_set.is_some() || self.pit_level.is_some();

        Ok(Some(match (self.mode, pages) {
            (Some(ModeFlag::Game(mode)), None) if has_pit_flags => {
                Entrance::Game(self.in_pit(settings.play.chosen(mode))?)
            }
            (None, None) if has_pit_flags => Entrance::Game(self.in_pit(settings.play.chosen(Mode::PIT))?),
            _ if has_pit_flags => {
                return usage("--pit-size, --pit-set and --pit-level are for the pit; leave them out");
            }
            (Some(ModeFlag::Game(mode)), None) => Entrance::Game(settings.play.chosen(mode)),
            (Some(ModeFlag::Game(mode)), Some(pages)) if mode == Mode::ZEN => {
                let start = diagram::start(&pages, diagram::opening_page(&pages))?;
                Entrance::Position(zen, start.into(), String::new())
            }
            (Some(ModeFlag::Game(_)), Some(_)) => {
                return usage("only Zen and the trainer start from a diagram; leave out --mode or --fumen");
            }
            (Some(ModeFlag::Trainer), pages) => Entrance::Trainer(pages.map(Import::Diagram)),
            (None, Some(pages)) => Entrance::of_import(Import::Diagram(pages), zen),
            (None, None) => return Ok(self.challenge.map(|challenge| Entrance::Challenge(challenge.to_string()))),
        }))
    }

    fn in_pit(&self, mode: Mode) -> Result<Mode, Failure> {
        if !mode.is_pit() {
            let name = mode.entry.name;
            return usage(format!(
                "--pit-size, --pit-set and --pit-level are not for {name}; leave them out, or give --mode pit"
            ));
        }
        let mode = self.pit_set.map_or(mode, |set| mode.with_pit_set(set));
        let mode = self.pit_size.map_or(mode, |size| mode.with_pit_size(size));
        Ok(self.pit_level.map_or(mode, |level| mode.with_pit_level(level)))
    }
}

/// Accepts the names in any letter case, and lists them in help and completions.
pub fn one_of<T>(choices: impl IntoIterator<Item = (&'static str, T)>) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    let choices: Vec<_> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).try_map(move |text| {
        choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&text)).map(|&(_, value)| value).ok_or("unknown name")
    })
}

fn backends() -> impl TypedValueParser<Value = Backends> {
    let [vulkan, metal, dx12, gl] = Backend::ALL.map(|backend| (backend.name(), Backends::One(backend)));
    one_of([("auto", Backends::Auto), vulkan, metal, dx12, gl, ("all", Backends::All)])
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| format!("write a width and a height from 1 to {MAX_SIDE}, such as 1280x720"))
}
