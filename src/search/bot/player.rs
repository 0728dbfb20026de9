//! A bot at the controls of a game: it asks a mind where each piece goes, and has its hands press the keys.

mod hands;
mod mind;
#[cfg(test)]
mod tests;

use hands::{Hands, Progress};
use mind::Mind;

use super::{
    Rank,
    moves::Move,
    situation::{self, Situation},
};
use crate::rules::well::{Action, Game, Handling, Input, Kicks, MAX_PREVIEWS, SoftDrop};

/// What the bot's side of a game should use. It never holds a direction, so only the soft drop and the kicks matter.
pub const HANDLING: Handling = Handling {
    das_ms: 167,
    arr_ms: 33,
    soft_drop: SoftDrop::Times(Handling::MAX_SOFT_DROP),
    soft_drop_min_rows: 0,
    dcd_ms: 0,
    drop_guard_ms: 0,
    kicks: Kicks::Srs,
    initial_actions: false,
    das_cancel: false,
};

const EXTERNAL_PIECES_PER_SECOND: f32 = 2.0;

pub struct Player {
    mind: Mind,
    previews: usize,
    hands: Hands,
    rival_rows: Option<u8>,
    turn: Option<Turn>,
}

impl std::fmt::Debug for Player {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

/// The business of placing one piece.
struct Turn {
    /// What the mind was asked.
    situation: Situation,
    pieces_placed: u32,
    intent: Intent,
}

#[derive(Clone, Copy)]
enum Intent {
    Thinking,
    Place(Move),
    /// There is nowhere better to go.
    Drop,
}

impl Player {
    /// The opponent of a rank from 1 to 8, thinking on a thread of its own.
    pub fn ranked(rank: u8, seed: u64) -> Self {
        let rank = Rank::numbered(rank);
        Self::new(Mind::threaded(rank, seed), rank.previews, rank.pieces_per_second)
    }

    /// The same opponent thinking inside [`Self::next_input`], so that it presses the same keys on the same ticks
    /// every time.
    pub fn synchronous(rank: u8, seed: u64) -> Self {
        let rank = Rank::numbered(rank);
        Self::new(Mind::inline(rank, seed), rank.previews, rank.pieces_per_second)
    }

    /// Starts a program that speaks the Tetris Bot Protocol, without waiting for it. Dropping the player ends it.
    pub fn external(command: &str) -> Result<Self, super::tbp::StartError> {
        Ok(Self::new(Mind::external(command)?, MAX_PREVIEWS, EXTERNAL_PIECES_PER_SECOND))
    }

    fn new(mind: Mind, previews: usize, pieces_per_second: f32) -> Self {
        Self { mind, previews, hands: Hands::new((1000.0 / pieces_per_second) as u32), rival_rows: None, turn: None }
    }

    /// As skilled as before, but at this many pieces a second in place of its own.
    pub fn paced(self, pieces_per_second: Option<f32>) -> Self {
        match pieces_per_second {
            Some(speed) => Self { hands: Hands::new((1000.0 / speed) as u32), ..self },
            None => self,
        }
    }

    /// Shows it the opponent's well, by which it times its attacks.
    pub fn watch(&mut self, rival: &Game) {
        self.rival_rows = Some(situation::rows_filled(rival));
    }

    pub fn name(&self) -> &str {
        self.mind.name()
    }

    /// False until another program has agreed to play.
    pub fn is_ready(&self) -> bool {
        self.mind.is_ready()
    }

    /// Why another program forfeits.
    pub fn failure(&self) -> Option<&str> {
        self.mind.failure()
    }

    /// Call this on every tick until it returns `None`, applying each input before the next call.
    pub fn next_input(&mut self, game: &Game, tick: u32) -> Option<Input> {
        if let Some(release) = self.hands.release(game, tick) {
            return Some(release);
        }
        if game.active().is_none() {
            self.turn = None;
            return None;
        }
        if game.countdown_ms() > 0 {
            self.hands.begin_piece(tick);
            return None;
        }
        self.keep_up(game, tick);
        let turn = self.turn.as_mut()?;
        if let (Intent::Thinking, Some(answer)) = (turn.intent, self.mind.poll()) {
            turn.intent = answer.map_or(Intent::Drop, Intent::Place);
        }
        let progress = match turn.intent {
            Intent::Thinking => Progress::Waiting,
            Intent::Place(goal) => self.hands.pursue(game, goal, tick),
            Intent::Drop => self.hands.press_when_free(game, Action::HardDrop, tick),
        };
        match progress {
            Progress::Pressed(action) => return Some(Input::Press(action)),
            Progress::Waiting => {}
            // Asking the same question again would only bring the same answer.
            Progress::Lost if turn.situation.is_as_in(game) => turn.intent = Intent::Drop,
            Progress::Lost => self.think(game, tick),
        }
        None
    }

    /// Thinks again if this is a new piece, or the plan was made for a game that has changed.
    fn keep_up(&mut self, game: &Game, tick: u32) {
        let current = self.turn.as_ref().filter(|turn| {
            turn.pieces_placed == game.stats().pieces && turn.situation.board.bits() == game.board().bits()
        });
        match current {
            None => self.hands.begin_piece(tick),
            Some(turn) => {
                let newly_attacked = situation::waiting_rows(game) > turn.situation.waiting_rows;
                if !(newly_attacked && self.mind.sees_garbage() && !self.hands.has_begun()) {
                    return;
                }
            }
        }
        self.think(game, tick);
    }

    fn think(&mut self, game: &Game, tick: u32) {
        self.turn = Situation::of(game, self.previews).map(|situation| {
            let travelling_rows = situation::travelling_rows(game, self.hands.time_left_ms(tick));
            let situation = Situation { travelling_rows, rival_rows: self.rival_rows, ..situation };
            self.mind.ask(situation.clone());
            Turn { situation, pieces_placed: game.stats().pieces, intent: Intent::Thinking }
        });
    }
}
