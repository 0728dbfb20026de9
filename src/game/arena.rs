//! Everyone who is playing, on one clock: garbage between wells, the rounds of Versus, undo and the coach.
//!
//! Keyboard, pad, bot and replay all come in through [`Arena::apply`], so a setup and its stamped inputs are the
//! whole of a game.

use std::collections::VecDeque;

use arrayvec::ArrayVec;

use super::{Action, Coach, Ending, Event, Game, Handling, Setup, play::Position};

pub const WINS_NEEDED: u8 = 2;
const RESUME_COUNTDOWN_MS: u16 = 1000;
const INTERMISSION_MS: u16 = 2500;
const UNDO_DEPTH: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Press(Action),
    Release(Action),
    /// Play waits for a second, while keys charge.
    Resume,
    Undo,
    Redo,
    SetHandling(Handling),
    /// Zen's speed.
    SetGravity(u8),
    /// The player gives up the whole match.
    Forfeit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arena {
    setup: Setup,
    tick: u32,
    games: ArrayVec<Game, 2>,
    wins: [u8; 2],
    round: u32,
    locks_by_people: u32,
    /// Time until the next round, once one is decided.
    intermission_ms: Option<u16>,
    history: Option<History>,
    events: Vec<(usize, Event)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct History {
    undo: VecDeque<Position>,
    /// As the piece in play appeared.
    present: Position,
    redo: Vec<Position>,
}

impl Arena {
    pub fn new(setup: Setup) -> Self {
        let games = (0..setup.mode.players()).map(|player| Game::new(&setup, player)).collect();
        Self::with_games(setup, games)
    }

    /// Carries on from a game that was played outside an arena, as a scripted one is.
    pub fn around(setup: Setup, game: Game) -> Self {
        Self::with_games(setup, [game].into_iter().collect())
    }

    fn with_games(setup: Setup, games: ArrayVec<Game, 2>) -> Self {
        let rewinds = setup.mode.is_zen() || setup.coach == Coach::Retry && games.len() == 1;
        let history = rewinds.then(|| History {
            undo: VecDeque::with_capacity(UNDO_DEPTH),
            present: games[0].position(),
            redo: Vec::with_capacity(UNDO_DEPTH),
        });
        let events = Vec::with_capacity(256);
        Self {
            setup,
            tick: 0,
            games,
            wins: [0; 2],
            round: 0,
            locks_by_people: 0,
            intermission_ms: None,
            history,
            events,
        }
    }

    /// Inputs for a player who is not there, or that the mode does not have, do nothing.
    pub fn apply(&mut self, player: usize, input: Input) {
        if self.is_over() || player >= self.games.len() {
            return;
        }
        let game = &mut self.games[player];
        match input {
            Input::Press(action) => game.press(action),
            Input::Release(action) => game.release(action),
            Input::Resume => self.games.iter_mut().for_each(|game| game.start_countdown(RESUME_COUNTDOWN_MS)),
            Input::Undo | Input::Redo => self.travel(input == Input::Redo),
            Input::SetHandling(handling) => game.set_handling(handling),
            Input::SetGravity(level) => game.set_gravity(level),
            Input::Forfeit => self.forfeit(player),
        }
        self.settle();
    }

    /// Runs ticks until the clock reads `tick` or play is over.
    pub fn advance_to(&mut self, tick: u32) {
        while self.tick < tick && !self.is_over() {
            self.tick += 1;
            self.games.iter_mut().for_each(Game::tick);
            match &mut self.intermission_ms {
                Some(0) => self.start_round(),
                Some(ms) => *ms -= 1,
                None => {}
            }
            if self.games.iter().any(Game::has_events) {
                self.settle();
            }
        }
    }

    /// Passes on what the games reported, and acts on it.
    fn settle(&mut self) {
        let mut next = self.events.len();
        loop {
            for (player, game) in self.games.iter_mut().enumerate() {
                self.events.extend(game.take_events().map(|event| (player, event)));
            }
            match self.events.get(next) {
                Some(&(player, Event::Locked(ref lock))) => self.after_lock(player, lock.sent, lock.fault.is_some()),
                Some((_, Event::Ended(_))) => self.decide_round(),
                Some(_) => {}
                None => return,
            }
            next += 1;
        }
    }

    fn after_lock(&mut self, player: usize, sent: u8, faulted: bool) {
        self.locks_by_people += u32::from(player == 0 || self.setup.mode == super::Mode::Versus { rank: 0 });
        if let Some(opponent) = self.games.get_mut(1 - player) {
            opponent.receive_garbage(sent);
        }
        let game = &mut self.games[player];
        let Some(history) = self.history.as_mut().filter(|_| game.ending().is_none()) else { return };
        if faulted && self.setup.coach == Coach::Retry {
            return game.restore(history.present.clone());
        }
        if history.undo.len() == UNDO_DEPTH {
            history.undo.pop_front();
        }
        history.undo.push_back(std::mem::replace(&mut history.present, game.position()));
        history.redo.clear();
    }

    fn travel(&mut self, forward: bool) {
        let Some(history) = self.history.as_mut().filter(|_| self.setup.mode.is_zen()) else { return };
        let Some(position) = (if forward { history.redo.pop() } else { history.undo.pop_back() }) else { return };
        let left = std::mem::replace(&mut history.present, position);
        if forward {
            history.undo.push_back(left);
        } else {
            history.redo.push(left);
        }
        self.games[0].restore(history.present.clone());
    }

    fn decide_round(&mut self) {
        if self.games.len() < 2 || self.intermission_ms.is_some() {
            return;
        }
        // If both fall on the same tick, the round is played again.
        if let Some(winner) = self.games.iter().position(|game| game.ending().is_none()) {
            self.wins[winner] += 1;
            self.games[winner].end(Ending::Finished);
        }
        self.intermission_ms = Some(INTERMISSION_MS);
    }

    fn forfeit(&mut self, player: usize) {
        self.games[player].end(Ending::TopOut);
        if let Some(winner) = self.games.get_mut(1 - player) {
            winner.end(Ending::Finished);
            self.wins[1 - player] = WINS_NEEDED;
        }
    }

    fn start_round(&mut self) {
        self.round += 1;
        self.intermission_ms = None;
        let setup = Setup { seed: self.setup.seed.wrapping_add(self.round.into()), ..self.setup.clone() };
        for (player, game) in self.games.iter_mut().enumerate() {
            let previous = std::mem::replace(game, Game::new(&setup, player));
            game.inherit_keys(&previous);
        }
    }

    /// With the player that each is about, oldest first. Whoever drives the arena must take these, or they pile up.
    pub fn take_events(&mut self) -> std::vec::Drain<'_, (usize, Event)> {
        self.events.drain(..)
    }

    pub fn is_over(&self) -> bool {
        match self.games.as_slice() {
            [game] => game.ending().is_some(),
            _ => self.winner().is_some(),
        }
    }

    /// Who has won the match of Versus.
    pub fn winner(&self) -> Option<usize> {
        self.wins.iter().position(|&wins| wins >= WINS_NEEDED)
    }

    /// Whether the first player reached the goal or won the match.
    pub fn is_won(&self) -> bool {
        match self.games.as_slice() {
            [game] => game.ending() == Some(Ending::Finished),
            _ => self.winner() == Some(0),
        }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Ticks run so far, countdowns included.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    pub fn games(&self) -> &[Game] {
        &self.games
    }

    pub fn wins(&self) -> [u8; 2] {
        self.wins
    }

    /// In every round, and whether or not they were taken back.
    pub fn locks_by_people(&self) -> u32 {
        self.locks_by_people
    }

    /// From 0.
    pub fn round(&self) -> u32 {
        self.round
    }
}
