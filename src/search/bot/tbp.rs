//! The Tetris Bot Protocol, in both directions: JSON messages, one a line, between a front end and a bot.
//!
//! The specification is at <https://github.com/tetris-bot-protocol/tbp-spec>.

mod error;
mod link;
mod message;
mod position;
mod process;
mod process_group;
mod remote;
mod server;

pub use error::{Fault, StartError};
pub(super) use process::Process;
pub(super) use remote::Remote;
pub use server::{Response, Server};

/// The longest real message, a board, has about 3 kB.
pub const MAX_LINE_BYTES: usize = 1 << 20;
