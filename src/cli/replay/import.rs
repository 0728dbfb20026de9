//! `replay import`: one of our replays for each round of TETR.IO's, and a line of JSON for each player's round.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

use serde::Serialize;

use crate::{
    cli::{
        output::{self, Failure, shown},
        sim::cannot_read,
    },
    desktop::store::{self, whole},
    rules::{
        replay::{EXTENSION, Replay, Simulation},
        tetrio,
        well::{Arena, Board},
    },
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A .ttr or .ttrm file
    file: PathBuf,
    /// The folder to write to, which is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

/// Scripts rely on these keys.
#[derive(Serialize)]
struct Line<'a> {
    round: usize,
    seat: usize,
    name: &'a str,
    pieces: u32,
    lines: u32,
    board: &'a Board,
    file: &'a str,
}

/// Writes every round that can be played, and fails if any cannot.
pub fn run(Arguments { file, out }: &Arguments) -> Result<(), Failure> {
    let refused = |reason: String| Failure::Failed(format!("{}: {reason}", shown(file)));
    let (text, _) = store::read_text(file, tetrio::MAX_BYTES).map_err(|error| match error.kind() {
        // It could be read, but is not text or is too large.
        ErrorKind::InvalidData => refused(error.to_string()),
        ErrorKind::Other => refused(format!("{error}; choose a smaller file")),
        _ => cannot_read(file, &error),
    })?;
    let rounds = tetrio::read(&text).map_err(|error| refused(error.to_string()))?.rounds;
    let (mut refusals, mut printed) = (Vec::new(), Ok(()));
    for (round, replay) in rounds.iter().enumerate() {
        match replay {
            Ok(replay) => {
                let mut name = file.file_stem().unwrap_or_default().to_owned();
                name.push(format!("-{round}.{EXTENSION}"));
                // Another match may have had the same name.
                let path = whole::create(&out.join(name), &replay.encode())
                    .map_err(|error| output::cannot_write(out, &error))?;
                // The files are still written when nobody reads the lines.
                printed = printed.and_then(|()| print(round, replay, &path));
            }
            Err(error) if rounds.len() == 1 => refusals.push(error.to_string()),
            Err(error) => refusals.push(format!("round {round}: {error}")),
        }
    }
    let Some(last) = refusals.pop() else { return printed };
    refusals.iter().for_each(|reason| output::tell(format_args!("{}: {reason}", shown(file))));
    Err(refused(last))
}

/// The figures come from playing our replay, and not from the file.
fn print(round: usize, replay: &Replay, path: &Path) -> Result<(), Failure> {
    let arena = replay.play_on(Arena::start(&replay.setup).expect("imported games are in the flat well"), |_, _| {});
    let file = &path.to_string_lossy();
    arena.games().iter().zip(&arena.setup().seats).enumerate().try_for_each(|(seat, (game, player))| {
        let (name, stats, board) = (player.name.as_str(), game.stats(), game.board());
        output::print_json(&Line { round, seat, name, pieces: stats.pieces, lines: stats.lines, board, file })
    })
}
