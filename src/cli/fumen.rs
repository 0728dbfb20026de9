//! `fumen`: a diagram's pages as JSON.

use std::{io, path::Path};

use serde::Serialize;

use super::{
    output::{self, Failure},
    sim::cannot_read,
};
use crate::{
    rules::{
        diagram::{self, DiagramError, MAX_TEXT_BYTES, Page},
        well::{Board, Cell, Piece},
    },
    text::{Line, Lines, is_garbled},
};

#[derive(clap::Args)]
#[command(after_help = "Example: tetris3d fumen 'v115@bhzhPeAgH'")]
pub struct Arguments {
    /// A code of version 115 or 110, or a viewer's link; - reads it from standard input
    text: String,
}

#[derive(Serialize)]
struct PageAnswer<'a> {
    board: Board,
    garbage: Option<String>,
    piece: Option<Piece>,
    cells: Option<[(i8, i8); 4]>,
    comment: &'a str,
    lock: bool,
    rise: bool,
    mirror: bool,
    quiz: Option<QuizAnswer>,
}

#[derive(Serialize)]
struct QuizAnswer {
    hold: Option<Piece>,
    queue: String,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    read(&arguments.text)?.iter().try_for_each(|page| output::print_json(&PageAnswer::of(page)))
}

/// The pages of an argument, or for `-` of standard input.
pub fn read(argument: &str) -> Result<Vec<Page>, Failure> {
    if argument != "-" {
        return Ok(diagram::read(argument)?);
    }
    let mut text = String::new();
    for line in Lines::new(io::stdin().lock(), MAX_TEXT_BYTES) {
        match line.map_err(|error| cannot_read(Path::new("standard input"), &error))? {
            Line::Text(line) if is_garbled(&line) => {
                return Err("standard input is not UTF-8 text; save it as UTF-8".into());
            }
            Line::Text(line) if text.len() + line.len() < MAX_TEXT_BYTES => text.extend([&line, "\n"]),
            _ => return Err(DiagramError::TooLong.into()),
        }
    }
    Ok(diagram::read(&text)?)
}

impl<'a> PageAnswer<'a> {
    fn of(page: &'a Page) -> Self {
        let has_garbage = page.garbage.iter().any(|&cell| cell != Cell::Empty);
        Self {
            board: page.board,
            garbage: has_garbage.then(|| page.garbage.iter().map(|cell| cell.letter()).collect()),
            piece: page.piece.map(|placement| placement.piece),
            cells: page.piece.map(|placement| placement.sorted_cells()),
            comment: &page.comment,
            lock: page.lock,
            rise: page.rise,
            mirror: page.mirror,
            quiz: page.quiz().map(|quiz| QuizAnswer {
                hold: quiz.hold,
                queue: quiz.queue.iter().map(|piece| piece.letter()).collect(),
            }),
        }
    }
}
