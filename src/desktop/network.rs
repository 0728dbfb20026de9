//! The connection to the other game. Nothing is opened, and no thread runs, until there is a [`Link`].

#[cfg(feature = "online")]
mod endpoint;
#[cfg(feature = "online")]
mod gate;
#[cfg(feature = "online")]
mod interfaces;
#[cfg(feature = "online")]
mod quic;
#[cfg(feature = "online")]
mod rendezvous;
#[cfg(feature = "online")]
mod window;
#[cfg(feature = "online")]
mod wire;

#[cfg(feature = "online")]
pub use quic::Link;

#[cfg(not(feature = "online"))]
use crate::online::{Cause, Message, Report, Request};

/// In a game that was built without the transport, every link closes at once.
#[cfg(not(feature = "online"))]
pub struct Link;

#[cfg(not(feature = "online"))]
impl Link {
    pub fn open(_: Request, report: impl Fn(Report) + Send + 'static) -> Self {
        let why = "this copy of the game was built without the feature `online`; get one that has it";
        report(Report::Closed(Cause::Unavailable(why.into())));
        Self
    }

    pub fn send(&mut self, _: Message) {}

    pub fn close(self, _: std::time::Duration) {}
}
