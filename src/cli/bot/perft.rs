//! `tetris3d perft`.

use crate::{
    cli::output::{self, Failure},
    rules::well::Piece,
    search::bot,
};

/// Each piece multiplies the time by about 25, and seven take seconds, so more than this would take years.
const MAX_PIECES: usize = 12;

#[derive(clap::Args)]
pub struct PerftArguments {
    /// The pieces in order, such as IOLJ. Seven take seconds, and each further one about 25 times as long
    queue: String,
}

pub fn perft(arguments: &PerftArguments) -> Result<(), Failure> {
    output::print(bot::perft(&parse_queue(&arguments.queue).map_err(Failure::Usage)?))
}

fn parse_queue(text: &str) -> Result<Vec<Piece>, String> {
    let letters = text.chars().filter(|&letter| !letter.is_whitespace() && letter != ',');
    let piece =
        |letter| Piece::from_letter(letter).ok_or(format!("{letter:?} is not a piece; use the letters IOTSZJL"));
    let queue = letters.map(piece).collect::<Result<Vec<_>, _>>()?;
    match queue.len() {
        0 => Err("the queue is empty; give its pieces, such as IOLJ".into()),
        1..=MAX_PIECES => Ok(queue),
        pieces => Err(format!("{pieces} pieces would take years to count; give at most {MAX_PIECES}")),
    }
}
