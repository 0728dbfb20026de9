//! The commands that open the game's window.

use std::{
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
};

use super::{
    flags::{Common, GameFlags, ModeFlag},
    output::{Failure, shown, usage},
};
use crate::{
    desktop::{
        launch::{self, Options, Start},
        opening, stages, store,
    },
    profile::{modes::Mode, settings::Settings},
    rules::replay::AnyPlayback,
    ui::{Event, Launch},
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// A replay to watch, or a custom game, a drill, a diagram or a file from TETR.IO to open
    #[arg(conflicts_with_all = ["mode", "fumen", "challenge"])]
    pub file: Option<PathBuf>,
    /// Fill the screen
    #[arg(long)]
    pub fullscreen: bool,
    /// Play Versus against this program, which speaks the Tetris Bot Protocol
    #[arg(long, value_name = "CMD")]
    pub opponent: Option<String>,
}

pub fn game(arguments: Arguments, mut game: GameFlags, common: &Common) -> Result<(), Failure> {
    if let Some(path) = &arguments.file {
        return open(game.seed, arguments.opponent, arguments.fullscreen, common, |_| start_at(path));
    }
    if arguments.opponent.is_some() && game.fumen.is_none() {
        game.mode.get_or_insert(ModeFlag::Game(Mode::VERSUS));
    }
    open(game.seed, arguments.opponent, arguments.fullscreen, common, |settings| {
        Ok(game.entrance(settings)?.map_or(Start::MainPage, Start::At))
    })
}

pub fn replay(file: &Path, fullscreen: bool, common: &Common) -> Result<(), Failure> {
    open(None, None, fullscreen, common, |_| opened(file, !opening::is_tetrio_file(file)))
}

/// The command line has its own words for a replay that cannot be read.
fn opened(file: &Path, is_replay: bool) -> Result<Start, Failure> {
    let event =
        if is_replay { Event::Watch(AnyPlayback::new(super::replay::read(file)?)) } else { opening::read(file)? };
    Ok(Start::File(event.into(), file.into()))
}

fn start_at(file: &Path) -> Result<Start, Failure> {
    if file.extension().is_none() && !file.exists() {
        return usage(format_args!("'{}' is neither a command nor a file; --help lists the commands", shown(file)));
    }
    opened(file, opening::is_replay(file))
}

fn open(
    seed: Option<u64>,
    program: Option<String>,
    fullscreen: bool,
    common: &Common,
    start: impl FnOnce(&Settings) -> Result<Start, Failure>,
) -> Result<(), Failure> {
    let folders = common.folders();
    let reading = store::read_settings(&folders);
    let start = start(&reading.settings)?;
    // The standard library keys its hashers from the system's generator.
    let launch =
        Launch { seed, entropy: RandomState::new().hash_one(()), has_program: program.is_some(), repeatable: false };
    let stage = match &common.stage {
        Some(name) => Some((stages::setting_for(name), common.open_stage(&reading.settings)?)),
        None => None,
    };
    let wanted = common.adapter_choice()?;
    let &Common { size, quality, .. } = common;
    let options = Options { start, launch, program, wanted, size, quality, stage, fullscreen };
    Ok(launch::play(options, folders, reading)?)
}
