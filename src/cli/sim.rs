//! `sim`: scripted cases in, one answer each out, with no window.

mod answer;
mod case;
mod error;
mod field;
mod moves;
mod pit;
#[cfg(test)]
mod tests;

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

pub(super) use answer::{Answer, LockAnswer, PieceAnswer};
use case::Case;
use error::CaseError;
use field::Field;
pub(super) use pit::PitAnswer;
use pit::PitCase;

pub(super) use super::output::print_json;
use super::output::{self, Failure, shown};
use crate::{
    rules::well::Arena,
    text::{Line, Lines, is_garbled},
};

/// The longest case. It holds over two million moves.
const MAX_LINE_BYTES: usize = 16 << 20;

#[derive(clap::Args)]
#[command(after_help = r#"Example: echo '{"queue":"OT","moves":"right right hard"}' | tetris3d sim"#)]
pub struct Arguments {
    /// The cases; standard input if left out or -
    file: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    match arguments.file.as_deref().filter(|&path| path != "-") {
        Some(path) => answer_each(open(path)?, path),
        None => answer_each(io::stdin().lock(), Path::new("standard input")),
    }
}

pub enum Played {
    Well(Box<Arena>),
    Pit(Box<crate::rules::pit::Game>),
}

/// The end of the one case in a file, which may be spread over several lines.
pub fn play_case_file(path: &Path) -> Result<Played, Failure> {
    let refuse = |problem: CaseError| Failure::Failed(format!("{}: {problem}", shown(path)));
    let mut text = String::new();
    for line in Lines::new(open(path)?, MAX_LINE_BYTES) {
        match line.map_err(|error| cannot_read(path, &error))? {
            Line::Text(line) if is_garbled(&line) => return Err(refuse(CaseError::NotUtf8)),
            Line::Text(line) if text.len() + line.len() <= MAX_LINE_BYTES => text.extend([&line, "\n"]),
            _ => return Err(refuse(CaseError::TooLong)),
        }
    }
    let fields = Field::whole(&text).and_then(|case| case.members()).map_err(refuse)?;
    if is_pit(&fields) {
        return Ok(Played::Pit(PitCase::parse(&fields).map_err(refuse)?.play().0.into()));
    }
    let case = Case::parse(&fields).map_err(refuse)?;
    let (game, _) = case.play();
    Ok(Played::Well(Arena::around(case.setup, game).into()))
}

fn is_pit(fields: &[Field]) -> bool {
    fields.iter().any(|field| field.key == "rules" && field.is_word("pit"))
}

/// Answers each line as it arrives, so that a program can hold a conversation with it.
fn answer_each(input: impl Read, path: &Path) -> Result<(), Failure> {
    let (mut cases, mut refused) = (0_u64, 0_u64);
    for (line, number) in Lines::new(input, MAX_LINE_BYTES).zip(1_u64..) {
        let answer = match line.map_err(|error| cannot_read(path, &error))? {
            Line::Text(text) if text.is_empty() => continue,
            Line::Text(text) if is_garbled(&text) => Err(CaseError::NotUtf8),
            Line::Text(text) => answer(&text),
            Line::TooLong => Err(CaseError::TooLong),
        };
        cases += 1;
        match answer {
            Ok(answer) => print_json(&answer)?,
            Err(problem) => {
                refused += 1;
                print_json(&serde_json::json!({ "error": format!("line {number}: {problem}") }))?;
            }
        }
    }
    if cases == 0 {
        output::tell(format_args!("{} has no cases; give one JSON object a line", shown(path)));
    }
    match refused {
        0 => Ok(()),
        _ => Err(format!("{refused} of {cases} cases could not be played; see \"error\" in their answers").into()),
    }
}

#[derive(serde::Serialize)]
#[serde(untagged)]
pub(super) enum AnyAnswer {
    Well(Answer),
    Pit(PitAnswer),
}

fn answer(text: &str) -> Result<AnyAnswer, CaseError> {
    let fields = Field::whole(text)?.members()?;
    if is_pit(&fields) {
        let (game, locks) = PitCase::parse(&fields)?.play();
        return Ok(AnyAnswer::Pit(PitAnswer::new(&game, &locks)));
    }
    let (game, locks) = Case::parse(&fields)?.play();
    Ok(AnyAnswer::Well(Answer::new(&game, locks)))
}

fn open(path: &Path) -> Result<File, Failure> {
    File::open(path).map_err(|error| cannot_read(path, &error))
}

pub(super) fn cannot_read(path: &Path, error: &io::Error) -> Failure {
    Failure::Failed(format!("cannot read {}: {error}; check that it names a file you may read", shown(path)))
}
