//! The commands that open the game's window.

use std::{
    hash::{BuildHasher, RandomState},
    path::Path,
};

use super::{
    flags::{Common, GameFlags},
    output::Failure,
};
use crate::{
    app::Launch,
    game::Mode,
    platform::launch::{self, Options, Start},
    store::{self, Folders},
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Fill the screen
    #[arg(long)]
    pub fullscreen: bool,
    /// Play Versus against this program, which speaks the Tetris Bot Protocol
    #[arg(long, value_name = "CMD")]
    pub opponent: Option<String>,
}

pub fn game(arguments: Arguments, mut game: GameFlags, common: &Common) -> Result<(), Failure> {
    let folders = Folders::locate(common.data_dir.as_deref());
    if arguments.opponent.is_some() && game.fumen.is_none() {
        game.mode.get_or_insert(Mode::Versus { rank: 0 });
    }
    let start = match game.mode.is_some() || game.fumen.is_some() {
        true => game.start(&store::read_settings(&folders).settings)?,
        false => None,
    };
    let start = start.map_or(Start::MainPage, |(mode, board)| Start::Game(mode, board));
    let launch = Launch { seed: game.seed, opponent: arguments.opponent, ..Launch::default() };
    open(start, launch, arguments.fullscreen, folders, common)
}

pub fn replay(file: &Path, fullscreen: bool, common: &Common) -> Result<(), Failure> {
    let start = Start::Replay(super::replay::read(file)?);
    open(start, Launch::default(), fullscreen, Folders::locate(common.data_dir.as_deref()), common)
}

fn open(start: Start, launch: Launch, fullscreen: bool, folders: Folders, common: &Common) -> Result<(), Failure> {
    // The standard library keys its hashers from the system's generator.
    let launch = Launch { entropy: RandomState::new().hash_one(()), ..launch };
    let options =
        Options { start, launch, wanted: common.wanted()?, size: common.size, quality: common.quality, fullscreen };
    Ok(launch::play(options, folders)?)
}
