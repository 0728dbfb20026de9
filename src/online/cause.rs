//! Why a connection could not be made, or has ended.

use super::{VERSION, heartbeat::SILENCE_TIMEOUT_MS};

/// Each names the cause, and the cure if there is one. None holds text that a peer chose.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(not(feature = "online"), allow(dead_code, reason = "only a real link has most of these to tell"))]
pub enum Cause {
    #[error("that is not an invitation code; ask the host for theirs, which starts with t3d{VERSION}-")]
    NotACode,
    #[error("the code is mistyped or cut short; copy all of it again")]
    DamagedCode,
    #[error("the host's game has version {0} of the protocol and yours has {VERSION}; {who}", who = who_updates(*.0))]
    Version(u32),
    #[error("the host's rules are from a newer version of the game; update yours")]
    UnknownRules,
    #[error("the code does not say where the host is except through a relay; switch off LOCAL ONLY or --local")]
    NeedsRelay,
    #[error("the relay's address is not a plain web address; write it as https://relay.example.org")]
    BadRelay,
    #[error("the code's relay is not a plain web address, and may be in disguise; ask for a new code")]
    DisguisedRelay,
    #[error("the relay has only IPv6, which goes round your VPN and would show your real address; choose another")]
    RelayBesideVpn,
    #[error("the host is not on your network; join the same one, or both switch off LOCAL ONLY or --local")]
    OtherNetwork,
    #[error("this machine has no route to the code's address; check that it is connected")]
    NoRoute,
    #[error("cannot go online: {0}")]
    Unavailable(String),
    #[error(
        "nobody answers at the code's address; check that the host is still waiting, and that no firewall blocks the game"
    )]
    NoAnswer,
    #[error("the host did not accept the code's secret; ask for a new code")]
    WrongSecret,
    #[error("the host is already playing someone else; ask for a new code")]
    Taken,
    #[error("the other player has left")]
    Left,
    #[error("the other player has left in the middle of the match")]
    GaveUp,
    #[error("the other player is gone: nothing has come for {} seconds", SILENCE_TIMEOUT_MS / 1000)]
    Silent,
    #[error("the connection to the other player was lost")]
    Lost,
    #[error("the other player's game has stopped keeping up")]
    Stalled,
    #[error("the connection is too slow or unsteady to start a round; try again on a better one")]
    TooSlow,
    #[error("the other player's game sent {0}, so the match has ended")]
    Impossible(&'static str),
    #[error("the two games differ on what was played, so the match has ended; check that both are the same version")]
    Differs,
    #[error("every game that the host asked for has been played")]
    Done,
    #[error("you have left")]
    Quit,
}

impl Cause {
    /// For a notice.
    pub fn sentence(&self) -> String {
        crate::text::sentence(self)
    }
}

fn who_updates(hosts_version: u32) -> &'static str {
    if hosts_version > u32::from(VERSION) { "you should update" } else { "the host should update" }
}
