//! Everything that decides a game before its first key. Replays store these types under the names that they have here.

use arrayvec::{ArrayString, ArrayVec};
use serde::{Deserialize, Serialize};

use super::{Barrage, Board, GUIDELINE, Goal, Handling, Piece, RuleSet, Tweaks};
use crate::rules::Objective;

pub const MAX_SEATS: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    #[serde(with = "super::rules::by_name")]
    pub rules: &'static RuleSet,
    pub goal: Goal,
    pub speed: Speed,
    pub start: Start,
    /// Never empty.
    pub seats: ArrayVec<Seat, MAX_SEATS>,
    pub coach: Coach,
    /// Ticks before GO, in which keys charge but nothing moves.
    pub countdown_ms: u16,
    #[serde(default, skip_serializing_if = "Tweaks::is_none")]
    pub tweaks: Tweaks,
    #[serde(default, skip_serializing_if = "Barrage::is_none")]
    pub barrage: Barrage,
    /// Ends a game for one, besides whatever `goal` does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub objective: Option<Objective>,
    /// Whether the wells follow cues, and not keys and gravity, until play is first resumed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_scripted: bool,
}

impl Setup {
    /// One person in an empty well, under the guideline's rules at level 1.
    pub fn new(goal: Goal) -> Self {
        let seats = [Seat::default()].into_iter().collect();
        let (speed, start, coach) = (Speed::Steady, Start::default(), Coach::Off);
        Self {
            rules: &GUIDELINE,
            goal,
            speed,
            start,
            seats,
            coach,
            countdown_ms: 0,
            tweaks: Tweaks::default(),
            barrage: Barrage::default(),
            objective: None,
            is_scripted: false,
        }
    }

    /// Its rules with their tweaks.
    pub fn rules_in_play(&self) -> RuleSet {
        self.tweaks.applied_to(self.rules)
    }

    pub fn on(self, board: Board) -> Self {
        Self { start: Start { board, ..self.start }, ..self }
    }

    /// With this handling for every person.
    pub fn handled(mut self, handling: Handling) -> Self {
        self.seats.iter_mut().filter(|seat| seat.driver == Driver::Person).for_each(|seat| seat.handling = handling);
        self
    }

    /// The seats of the people at this machine.
    pub fn people(&self) -> impl Iterator<Item = usize> {
        (0..self.seats.len()).filter(|&seat| self.seats[seat].driver == Driver::Person)
    }

    /// Whether the player may take this seat over from a replay.
    pub fn can_take_over(&self, seat: usize) -> bool {
        matches!(self.seats[seat].driver, Driver::Person | Driver::Imported { .. })
    }

    /// The seat that a game is seen from, and that its record is for.
    pub fn home_seat(&self) -> usize {
        self.people().next().unwrap_or(0)
    }
}

/// Where the level, and so the gravity, comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Speed {
    /// Level 1 throughout.
    Steady,
    /// From this level, and up one for every ten lines.
    RisingFrom(u16),
    /// The gravity of this level, or none at 0. The player may change it, so points are those of level 1.
    Chosen(u8),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Start {
    pub seed: u64,
    pub board: Board,
    /// Dealt before the seed's pieces. The first is the one in play.
    pub queue: Vec<Piece>,
    /// Whether play stops when those run out.
    pub queue_is_all: bool,
    pub hold: Option<Piece>,
}

impl Start {
    /// Whether someone chose the position, instead of leaving it to the seed.
    pub fn is_arranged(&self) -> bool {
        *self != Self { seed: self.seed, ..Self::default() }
    }
}

pub type SeatName = ArrayString<32>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seat {
    /// Empty if it has none but its number.
    pub name: SeatName,
    pub driver: Driver,
    pub handling: Handling,
}

/// Who presses a seat's keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Driver {
    #[default]
    Person,
    /// Our own, of this rank.
    Bot(u8),
    /// One that speaks the Tetris Bot Protocol. Its command is never stored, so no file can make the game run one.
    Program,
    /// Someone at another machine. Attacks take time to get there, so in such a game they arrive only as inputs.
    Remote,
    /// Someone who played in another program. Their speed picks the bot that stands in for them.
    Imported { pieces_a_minute: u16 },
}

/// What happens after a finesse fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Coach {
    Off,
    /// The shortest keys are shown.
    Show,
    /// They are shown, and the piece is given back.
    Retry,
}
