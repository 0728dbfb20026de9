//! What can go wrong between two programs. Whatever is quoted from the other is cut short first.

use std::{io, process::ExitStatus, time::Duration};

use super::message::WireMove;
use crate::rules::well::HEIGHT;

/// The opponent's command did not become a running program.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("the opponent's command is empty; name a program")]
    Empty,
    #[error("the opponent's command has a quote that is never closed; close it")]
    OpenQuote,
    #[error("cannot start \"{0}\": {1}; check the path, and put quotes round one that has spaces")]
    NotFound(String, io::Error),
    #[error("cannot start \"{0}\": {1}; check that it is a program that you may run")]
    Refused(String, io::Error),
}

/// What the opponent did to lose the game without topping out.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("could not be started again: {0}")]
    NotRestarted(#[from] StartError),
    #[error("flooded its output: a line is longer than 1 MiB")]
    LongLine,
    #[error("flooded its output with lines such as \"{0}\"")]
    Flood(String),
    #[error("sent an invalid message ({0})")]
    Invalid(String),
    #[error("{}{}", ending(*.status), .last_words.as_ref().map_or(String::new(), |words| format!(", saying \"{words}\"")))]
    Ended { status: Option<ExitStatus>, last_words: Option<String> },
    #[error("hung: no \"{awaited}\" message came within {} s", .timeout.as_secs())]
    Hung { awaited: &'static str, timeout: Duration },
    #[error("refused to play ({0})")]
    Refused(String),
    #[error("suggested no move")]
    NoMove,
    #[error("suggested a move that is out of reach from where these rules bring the piece in ({0})")]
    OutOfReach(WireMove),
    #[error("suggested an impossible move ({0})")]
    Impossible(WireMove),
    #[error("has forfeited {0} games in a row")]
    Repeatedly(u32),
}

impl Fault {
    /// Whether it costs only the game in hand, once that is under way.
    pub fn is_resignation(&self) -> bool {
        matches!(self, Self::NoMove | Self::OutOfReach(_))
    }

    pub fn sentence(&self) -> String {
        format!("the opponent forfeits: it {self}")
    }
}

fn ending(status: Option<ExitStatus>) -> String {
    match status {
        Some(status) if status.success() => "exited too soon".into(),
        Some(status) => format!("crashed ({status})"),
        None => "closed its output".into(),
    }
}

/// A line from a front end that our bot cannot follow.
#[derive(Debug, thiserror::Error)]
pub enum BadRequest {
    #[error("not a message of the Tetris Bot Protocol ({0})")]
    Invalid(String),
    #[error("the board has {0} rows; send {HEIGHT}")]
    TallBoard(usize),
    #[error("there is no game; send start first")]
    NoGame,
    #[error("{0} cannot be played here; send start again")]
    Impossible(WireMove),
}
