//! The Tetris Bot Protocol, in both directions: JSON messages, one a line, between a front end and a bot.
//!
//! The specification is at <https://github.com/tetris-bot-protocol/tbp-spec>.

mod leash;
mod lines;
mod link;
mod message;
mod position;
mod process;
mod remote;
mod server;

pub use lines::read_line;
pub(super) use process::Process;
pub(super) use remote::Remote;
pub use server::{Response, Server};
