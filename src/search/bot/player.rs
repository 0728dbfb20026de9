//! A bot at the controls of a game: it asks where each piece goes, and has its hands press the keys.

mod hands;
#[cfg(test)]
mod tests;

use super::{
    Rank,
    moves::Move,
    search::{Question, Search},
    situation::{self, Situation},
};
use crate::rules::well::{Action, Game, Handling, Input, Kicks, MAX_PREVIEWS, SoftDrop};
use hands::{Hands, Status};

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

/// Another program places two pieces a second.
const EXTERNAL_PIECE_MS: u32 = 500;

pub struct Player {
    /// Its rank and seed. `None` if another program chooses its moves.
    rank: Option<(Rank, u64)>,
    /// Present if it answers its own questions.
    search: Option<Box<Search>>,
    hands: Hands,
    rival_rows: Option<u8>,
    turn: Option<Turn>,
}

/// What a player wants to know, and of whom.
pub enum Request {
    Search(Question),
    Program(Situation),
}

/// The business of placing one piece.
struct Turn {
    /// What the move is chosen for.
    situation: Situation,
    pieces_placed: u32,
    intent: Intent,
}

#[derive(Clone, Copy)]
enum Intent {
    /// The question has yet to be taken.
    Asking,
    Thinking,
    Place(Move),
    /// There is nowhere better to go.
    Drop,
}

impl Player {
    /// The opponent of a rank from 1 to 8. Its owner passes on each [`Self::take_request`], and brings the answer.
    pub fn ranked(rank: u8, seed: u64) -> Self {
        let rank = Rank::numbered(rank);
        Self { rank: Some((rank, seed)), ..Self::external() }.paced(Some(rank.pieces_per_second))
    }

    /// The same opponent thinking inside [`Self::next_input`], so that it presses the same keys on the same ticks
    /// every time.
    pub fn synchronous(rank: u8, seed: u64) -> Self {
        Self { search: Some(Box::default()), ..Self::ranked(rank, seed) }
    }

    /// The hands of another program.
    pub fn external() -> Self {
        Self { rank: None, search: None, hands: Hands::new(EXTERNAL_PIECE_MS), rival_rows: None, turn: None }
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

    /// Its latest question, once. Any earlier one need no longer be answered.
    pub fn take_request(&mut self) -> Option<Request> {
        let turn = self.turn.as_mut().filter(|turn| matches!(turn.intent, Intent::Asking))?;
        turn.intent = Intent::Thinking;
        Some(match self.rank {
            Some((rank, seed)) => Request::Search(rank.question(turn.situation.clone(), seed)),
            None => Request::Program(turn.situation.clone()),
        })
    }

    /// Takes the answer to the question that was taken last. Without a move, the piece is dropped where it is.
    pub fn answer(&mut self, chosen: Option<Move>) {
        if let Some(Turn { intent: intent @ Intent::Thinking, .. }) = &mut self.turn {
            *intent = chosen.map_or(Intent::Drop, Intent::Place);
        }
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
        let status = match turn.intent {
            Intent::Asking | Intent::Thinking => Status::Waiting,
            Intent::Place(goal) => self.hands.pursue(game, goal, tick),
            Intent::Drop => self.hands.press_when_free(game, Action::HardDrop, tick),
        };
        match status {
            Status::Pressed(action) => return Some(Input::Press(action)),
            Status::Waiting => {}
            // Asking the same question again would only bring the same answer.
            Status::Lost if turn.situation.is_as_in(game) => turn.intent = Intent::Drop,
            Status::Lost => self.think(game, tick),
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
                // The Tetris Bot Protocol has no word for garbage that is waiting.
                if !(newly_attacked && self.rank.is_some() && !self.hands.has_begun()) {
                    return;
                }
            }
        }
        self.think(game, tick);
    }

    fn think(&mut self, game: &Game, tick: u32) {
        let previews = self.rank.map_or(MAX_PREVIEWS, |(rank, _)| rank.previews);
        self.turn = Situation::of(game, previews).map(|situation| {
            let travelling_rows = situation::travelling_rows(game, self.hands.time_left_ms(tick));
            let situation = Situation { travelling_rows, rival_rows: self.rival_rows, ..situation };
            Turn { situation, pieces_placed: game.stats().pieces, intent: Intent::Asking }
        });
        if let Some(mut search) = self.search.take() {
            if let Some(Request::Search(Question { situation, effort })) = self.take_request() {
                self.answer(search.choose(&situation, effort, || false));
            }
            self.search = Some(search);
        }
    }
}
