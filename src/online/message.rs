//! What the two games say to each other. They go by their place here, so any change is a new [`super::VERSION`].

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

use crate::rules::well::{Action, Handling, Input, RuleSet, SeatName, VERSUS_RULES};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Message {
    /// The first from each side. Only the host's has terms.
    Hello {
        name: SeatName,
        terms: Option<Terms>,
    },
    /// The sender would like a match, and will play it with this handling.
    Ready(Handling),
    /// From the host, once both are ready. A proposal follows.
    Start {
        seed: u64,
    },
    /// From the host: the next round's countdown is to begin when the guest's clock reads this.
    Propose {
        at_ms: u32,
    },
    /// From the guest, to each proposal: whether it came in time.
    Answer {
        is_agreed: bool,
    },
    /// Something acted on the sender's well, at this tick of the sender's round.
    Act {
        tick: u32,
        act: Act,
    },
    /// Nothing more will act on the sender's well before this tick. `check` sums up the well as it stands.
    Reached {
        tick: u32,
        check: u32,
    },
    /// The round is decided, and this is the hash of the match so far.
    Verdict {
        hash: u64,
    },
    Ping,
    /// Answers the oldest ping that has no answer yet, with the time since the sender's hello.
    Pong {
        clock_ms: u32,
    },
    /// The sender goes, and has cut the round in play at this tick.
    Leave {
        tick: u32,
    },
    /// The sender does not believe what it was told, and goes.
    Objection,
}

/// All that can act on a well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Act {
    Press(Action),
    Release(Action),
    /// An attack of this many rows has arrived.
    Garbage(u8),
}

impl From<Act> for Input {
    fn from(act: Act) -> Self {
        match act {
            Act::Press(action) => Self::Press(action),
            Act::Release(action) => Self::Release(action),
            Act::Garbage(rows) => Self::Garbage { rows, gap: None },
        }
    }
}

/// What the host has chosen for both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub rules: ArrayString<16>,
    revision: u8,
    /// The rounds that win a match.
    pub wins: u8,
    /// If the host wants just so many matches. In such a series a drawn round is not played again.
    pub series: Option<u32>,
}

impl Terms {
    pub fn new(rules: &RuleSet, wins: u8, series: Option<u32>) -> Self {
        Self {
            rules: rules.name.try_into().expect("rule sets have short names"),
            revision: rules.revision,
            wins,
            series,
        }
    }

    /// `None` for rules that this version does not offer.
    pub fn rules(&self) -> Option<&'static RuleSet> {
        RuleSet::find(&self.rules, self.revision).filter(|rules| VERSUS_RULES.contains(rules))
    }
}
