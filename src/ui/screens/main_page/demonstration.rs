//! The bots' games behind the main page. The flat well and the pit take turns.

use crate::{
    rules::pit::{PRESETS, Setup},
    ui::{PitSession, Session, Shared, jobs::Delivery},
};

/// How long each demonstration lasts. Neither bot would lose for a long time.
const TURN_MS: u32 = 45_000;

pub enum Demonstration {
    Well(Box<Session>),
    Pit(Box<PitSession>),
}

impl Demonstration {
    /// Each turn of the pit shows its next preset.
    pub(super) fn for_turn(turn: usize, shared: &mut Shared) -> Self {
        let seed = shared.random.next_u64();
        if turn.is_multiple_of(2) {
            return Self::Well(Session::demonstration(seed, shared.launch).into());
        }
        let (size, set) = PRESETS[turn / 2 % PRESETS.len()];
        let mut session = PitSession::unsaved_game(Setup { seed, ..Setup::new(size, set) });
        session.hand_to_bot(shared.launch);
        Self::Pit(session.into())
    }

    pub(super) fn advance(&mut self, elapsed_ms: u64, shared: &mut Shared) {
        match self {
            Self::Well(session) => {
                session.advance(elapsed_ms, None);
                session.ask_for_moves(&mut shared.effects);
            }
            Self::Pit(session) => {
                session.advance(elapsed_ms, None);
                session.ask_for_moves(&mut shared.effects);
            }
        }
    }

    pub(super) fn receive(&mut self, delivery: &mut Delivery) {
        match self {
            Self::Well(session) => session.receive(delivery),
            Self::Pit(session) => session.receive(delivery),
        }
    }

    pub(super) fn has_had_its_turn(&self) -> bool {
        match self {
            Self::Well(session) => session.view().arena.is_over() || session.view().arena.tick() >= TURN_MS,
            Self::Pit(session) => session.game().is_over() || session.game().tick() >= TURN_MS,
        }
    }
}
