//! Everything that decides a game before its first key. Replays store it under the names that it has here.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{MAX_LEVEL, Piece, Set, Size, Stack};
use crate::rules::{Objective, well::Handling};

const REVISION: u8 = 1;

/// The usual pit for each set. The first is the default.
pub const PRESETS: [(Size, Set); 3] =
    [(Size::known(5, 5, 12), Set::Flat), (Size::known(3, 3, 10), Set::Basic), (Size::known(5, 5, 10), Set::Extended)];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// Of the rules. A change to how a game plays takes a new one, and keeps the old for its replays.
    pub revision: u8,
    /// The pit, and what is in it at the start.
    pub stack: Stack,
    pub set: Set,
    pub level: u8,
    pub seed: u64,
    /// Dealt before the seed's pieces. The first is the one in play.
    pub queue: Vec<Piece>,
    /// Whether play stops when those run out.
    pub queue_is_all: bool,
    /// There is no gravity, locks can be taken back, and a pit that fills up is emptied.
    pub practice: bool,
    pub handling: Handling,
    /// Ticks before GO, in which keys charge but nothing moves.
    pub countdown_ms: u16,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub objective: Option<Objective>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("revision {0} of the pit's rules is not known here; update the game")]
    Revision(u8),
    #[error("the pit has no level {0}; its levels are 0 to {MAX_LEVEL}")]
    Level(u8),
    #[error("a {size} pit with the {set} set does not deal {piece}; it deals {}", names(*.set, *.size))]
    NotDealt { piece: Piece, size: Size, set: Set },
}

fn names(set: Set, size: Size) -> String {
    set.pieces(size).map(Piece::name).collect::<Vec<_>>().join(" ")
}

impl Setup {
    /// An empty pit at level 0.
    pub fn new(size: Size, set: Set) -> Self {
        Self {
            revision: REVISION,
            stack: Stack::new(size),
            set,
            level: 0,
            seed: 0,
            queue: Vec::new(),
            queue_is_all: false,
            practice: false,
            handling: Handling::default(),
            countdown_ms: 0,
            objective: None,
        }
    }

    pub fn size(&self) -> Size {
        self.stack.size()
    }

    /// For a setup that came from outside.
    pub fn check(&self) -> Result<(), SetupError> {
        let (size, set) = (self.size(), self.set);
        let dealt: Vec<_> = set.pieces(size).collect();
        match self.queue.iter().find(|piece| !dealt.contains(piece)) {
            _ if self.revision != REVISION => Err(SetupError::Revision(self.revision)),
            _ if self.level > MAX_LEVEL => Err(SetupError::Level(self.level)),
            Some(&piece) => Err(SetupError::NotDealt { piece, size, set }),
            None => Ok(()),
        }
    }
}

macro_rules! stored_as_text {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'a> Deserialize<'a> for $type {
            fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

stored_as_text!(Size, Set, Piece);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredStack {
    size: Size,
    layers: Vec<String>,
}

impl Serialize for Stack {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredStack { size: self.size(), layers: self.to_text() }.serialize(serializer)
    }
}

impl<'a> Deserialize<'a> for Stack {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredStack { size, layers } = StoredStack::deserialize(deserializer)?;
        Self::from_text(size, &layers).map_err(D::Error::custom)
    }
}
