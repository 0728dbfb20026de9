//! Versus across a network: invitation codes, and the protocol between two games.
//!
//! [`Protocol`] is a state machine without sockets or clocks, and `desktop::network` carries its messages. It knows
//! nothing of screens. `docs/online.md` has the design.

mod cause;
pub mod code;
pub mod heartbeat;
pub mod link;
pub mod message;
mod offset;
mod protocol;
pub mod relay;
mod round;
mod score;
#[cfg(test)]
pub mod tests;
mod track;

pub use cause::Cause;
pub use code::Invitation;
pub use heartbeat::SILENCE_TIMEOUT_MS;
pub use link::{CLOSE_TIMEOUT, IS_BUILT_IN, Reach, Relay, Report, Request, Route};
pub use message::{Message, Terms};
pub use protocol::{MAX_NAME_LETTERS, Protocol, Tally};
pub use relay::host_of as relay_host;

/// Of the protocol. Games of different versions refuse each other.
pub const VERSION: u8 = 2;
/// The host's seat. The guest has the other.
const HOST: usize = 0;
