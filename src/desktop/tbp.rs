//! The Tetris Bot Protocol, in both directions: JSON messages, one a line, between a front end and a bot.
//!
//! The specification is at <https://github.com/tetris-bot-protocol/tbp-spec>.

mod error;
mod link;
pub mod message;
pub mod position;

mod remote;

pub use error::{BadRequest, Fault, StartError};

pub use remote::Remote;

/// The longest line that is read. The longest real message, a board, has about 3 kB.
pub const MAX_LINE_BYTES: usize = 1 << 20;
