//! What is asked of the connection to the other game, and what it reports. `desktop` makes the connection itself.

use super::{Cause, Invitation, Message, relay};

pub const IS_BUILT_IN: bool = cfg!(feature = "online");
/// How long it is worth waiting to tell the peer that we have gone. It finds out by itself otherwise.
pub const CLOSE_TIMEOUT: std::time::Duration = std::time::Duration::from_secs(1);

/// Where a host can be met from another network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Relay {
    /// Nowhere: the other player must be on a private network of ours.
    None,
    /// The nearest of those that iroh's makers run.
    Public,
    /// The one at this web address.
    Own(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Host(Relay),
    /// The only relay that a guest contacts is the one that this names. One who `is_local` keeps to private
    /// networks of their own.
    Join {
        invitation: Invitation,
        is_local: bool,
    },
}

impl Request {
    /// `own_relay` is a web address, or empty.
    pub fn host(is_local: bool, own_relay: &str) -> Self {
        Self::Host(match own_relay {
            _ if is_local => Relay::None,
            "" => Relay::Public,
            own => Relay::Own(own.to_owned()),
        })
    }

    pub fn join(invitation: Invitation, is_local: bool) -> Result<Self, Cause> {
        let relay = invitation.relay_for(is_local)?.map(str::to_owned);
        Ok(Self::Join { invitation: Invitation { relay, ..invitation }, is_local })
    }

    pub fn is_host(&self) -> bool {
        matches!(self, Self::Host(_))
    }

    /// Whether it is for a code that should work from other networks.
    pub fn wants_relay(&self) -> bool {
        matches!(self, Self::Host(Relay::Public | Relay::Own(_)))
    }

    /// Whether it would contact a relay that iroh's makers run, and that the player has not set as their own.
    pub fn uses_public_relays(&self) -> bool {
        match self {
            Self::Host(relay) => *relay == Relay::Public,
            Self::Join { invitation, .. } => invitation.relay().is_some_and(relay::is_public),
        }
    }
}

/// From where a code works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "online"), allow(dead_code, reason = "only a real link makes a code"))]
pub enum Reach {
    Anywhere,
    /// From the host's network, until a relay answers.
    AwaitingRelay,
    Network,
    /// LOCAL ONLY, on a machine that is on no private network.
    Machine,
}

/// Which way the messages go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "online"), allow(dead_code, reason = "only a real link has one"))]
pub enum Route {
    Direct,
    Relayed,
}

/// What a link has to tell, in the order in which it can.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "online"), allow(dead_code, reason = "only a real link has most of these to tell"))]
pub enum Report {
    /// The host is waiting. A relay that answers late brings another, and the first code stays as good as it was.
    Inviting(Box<Invitation>, Reach),
    Connected,
    /// At first, and whenever it changes.
    Routed(Route),
    Heard(Message),
    Closed(Cause),
}
