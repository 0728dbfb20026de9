//! Versus across a network: invitation codes, the protocol between two games, and its transport.
//!
//! [`Duel`] is the whole protocol, as a state machine without sockets or clocks. [`Link`] carries its messages, and is
//! the only part that depends on the feature `online`. Neither knows of screens. `docs/online.md` has the design.

mod cause;
mod code;
mod duel;
mod link;
mod message;
mod pulse;
mod round;
mod score;
#[cfg(test)]
pub mod tests;
mod track;

pub use cause::Cause;
pub use code::Invitation;
pub use duel::{Duel, MOST_NAME_LETTERS, Tally};
pub use link::{COURTESY, IS_BUILT_IN, Link, Relay, Report, Request};
pub use message::{Message, Terms};

/// Of the protocol. Games of different versions refuse each other.
const VERSION: u8 = 1;
/// The host's seat. The guest has the other.
const HOST: usize = 0;
