//! Versus across a network: invitation codes, the protocol between two games, and its transport.
//!
//! [`Duel`] is the whole protocol, as a state machine without sockets or clocks. [`Link`] carries its messages, and is
//! the only part that depends on the feature `online`. Neither knows of screens. `docs/online.md` has the design.

mod cause;
pub mod code;
mod duel;
pub mod link;
pub mod message;
mod offset;
pub mod pulse;
pub mod relay;
mod round;
mod score;
#[cfg(test)]
pub mod tests;
mod track;

pub use cause::Cause;
pub use code::Invitation;
pub use duel::{Duel, MAX_NAME_LETTERS, Tally};
pub use link::{CLOSE_TIMEOUT, IS_BUILT_IN, Reach, Relay, Report, Request, Route};
pub use message::{Message, Terms};
pub use pulse::SILENCE_TIMEOUT_MS;
pub use relay::host_of as relay_host;

/// Of the protocol. Games of different versions refuse each other.
pub const VERSION: u8 = 2;
/// The host's seat. The guest has the other.
const HOST: usize = 0;
