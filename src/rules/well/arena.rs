//! Everyone who is playing, on one clock: garbage between wells, the rounds of a match, undo and the coach.
//!
//! Keyboard, pad, bot and replay all come in through [`Arena::apply`], so a setup and its stamped inputs are the
//! whole of a game.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{
    Action, Coach, Cue, Driver, Ending, Event, Game, Goal, Handling, MAX_SEATS, Parts, Piece, SeatName, Setup, Stats,
    play::Position,
};
use crate::rules::history::History;

const INTERMISSION_MS: u16 = 2500;
/// A drawn round is played again, so nothing else limits their number. Later ones still count in the totals.
const ROUNDS_LISTED: usize = 100;

/// Replays store an input under its name here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Input {
    Press(Action),
    Release(Action),
    /// Play waits this many ticks, while keys charge. Scripted wells go back to the rules.
    Resume(u16),
    Undo,
    Redo,
    SetHandling(Handling),
    SetGravity(u8),
    /// An attack from outside the arena. Without a `gap`, the seed chooses one.
    Garbage {
        rows: u8,
        gap: Option<u8>,
    },
    /// The seat gives up the whole match.
    Forfeit,
    /// The round of a match ends without a winner.
    Draw,
    /// Acts only on a scripted well.
    Cue(Cue),
}

/// How a game went for one seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finish {
    /// The goal was reached, the time ran out, or the match was won.
    Won,
    Lost,
    /// It could have gone on.
    Left,
}

/// One round of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// `None` if it was drawn, or not played out.
    pub winner: Option<usize>,
    /// For each seat.
    pub stats: ArrayVec<Stats, MAX_SEATS>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arena {
    setup: Setup,
    tick: u32,
    /// One for each seat.
    games: ArrayVec<Game, MAX_SEATS>,
    wins: [u8; MAX_SEATS],
    round: u32,
    earlier_rounds: Vec<Round>,
    earlier_totals: [Stats; MAX_SEATS],
    locks_by_people: u32,
    /// The home seat's, by piece, in every round and whether or not they were taken back.
    faults_by_piece: [u32; Piece::ALL.len()],
    /// Time until the next round, once one is decided.
    intermission_ms: Option<u16>,
    /// With the position as the piece in play appeared.
    history: Option<(History<Position>, Position)>,
    events: Vec<(usize, Event)>,
}

impl Arena {
    pub fn new(setup: Setup) -> Self {
        let games = (0..setup.seats.len()).map(|seat| Game::new(&setup, seat)).collect();
        Self::with_games(setup, games)
    }

    /// Carries on from a game that was played outside an arena, as a scripted one is.
    pub fn around(setup: Setup, game: Game) -> Self {
        Self::with_games(setup, [game].into_iter().collect())
    }

    fn with_games(setup: Setup, games: ArrayVec<Game, MAX_SEATS>) -> Self {
        let rewinds = setup.goal == Goal::Practice || setup.coach == Coach::Retry;
        let history =
            games.first().filter(|_| rewinds && games.len() == 1).map(|game| (History::new(), game.position()));
        Self {
            setup,
            tick: 0,
            games,
            wins: [0; MAX_SEATS],
            round: 0,
            earlier_rounds: Vec::new(),
            earlier_totals: Default::default(),
            locks_by_people: 0,
            faults_by_piece: Default::default(),
            intermission_ms: None,
            history,
            events: Vec::with_capacity(256),
        }
    }

    /// Inputs for a seat that is not there, or that the setup has no use for, do nothing.
    pub fn apply(&mut self, seat: usize, input: Input) {
        if self.is_over() || seat >= self.games.len() {
            return;
        }
        let game = &mut self.games[seat];
        match input {
            Input::Press(action) => game.press(action),
            Input::Release(action) => game.release(action),
            Input::Resume(ms) => self.games.iter_mut().for_each(|game| {
                game.leave_script();
                game.start_countdown(ms);
            }),
            Input::Undo | Input::Redo => self.travel(seat, input == Input::Redo),
            Input::SetHandling(handling) => game.set_handling(handling),
            Input::SetGravity(level) => game.set_gravity(level),
            Input::Garbage { rows, gap } => game.receive_garbage(rows, gap),
            Input::Cue(cue) => game.follow(cue),
            Input::Forfeit => self.forfeit(seat),
            Input::Draw if self.games.len() > 1 => self.games.iter_mut().for_each(|game| game.end(Ending::TopOut)),
            Input::Draw => {}
        }
        self.settle();
    }

    /// Runs ticks until the clock reads `tick` or play is over.
    pub fn advance_to(&mut self, tick: u32) {
        while self.tick < tick && !self.is_over() {
            if self.intermission_ms.is_none() && self.games.iter().all(Game::is_scripted) {
                // Nothing happens between two cues.
                self.games.iter_mut().for_each(|game| game.skip_time(tick - self.tick));
                self.tick = tick;
                return;
            }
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
            for (seat, game) in self.games.iter_mut().enumerate() {
                self.events.extend(game.take_events().map(|event| (seat, event)));
            }
            match self.events.get(next) {
                Some(&(seat, Event::Locked(ref lock))) => {
                    if let Some(fault) = lock.fault.as_ref().filter(|_| seat == self.setup.home_seat()) {
                        self.faults_by_piece[lock.placement.piece as usize] += fault.extra_presses;
                    }
                    self.after_lock(seat, lock.sent, lock.fault.is_some());
                }
                Some((_, Event::Ended(_))) => self.decide_round(),
                Some(_) => {}
                None => return,
            }
            next += 1;
        }
    }

    fn after_lock(&mut self, seat: usize, sent: Parts, faulted: bool) {
        self.locks_by_people += u32::from(self.setup.seats[seat].driver == Driver::Person);
        let is_local = self.setup.seats.iter().all(|seat| seat.driver != Driver::Remote);
        if let Some(opponent) = self.games.get_mut(1 - seat).filter(|game| is_local && !game.is_scripted()) {
            sent.attacks().for_each(|rows| opponent.receive_garbage(rows, None));
        }
        let game = &mut self.games[seat];
        let Some((history, present)) = self.history.as_mut().filter(|_| game.ending().is_none()) else { return };
        if faulted && self.setup.coach == Coach::Retry {
            return game.restore(present.clone());
        }
        history.push(std::mem::replace(present, game.position()));
    }

    fn travel(&mut self, seat: usize, forward: bool) {
        if self.setup.goal == Goal::Practice
            && let Some((history, present)) = &mut self.history
            && history.travel(present, forward)
        {
            self.games[seat].restore(present.clone());
        }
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

    fn forfeit(&mut self, seat: usize) {
        self.games[seat].end(Ending::TopOut);
        if let Some(winner) = self.games.get_mut(1 - seat) {
            winner.end(Ending::Finished);
            self.wins[1 - seat] = self.setup.goal.wins_needed();
        }
    }

    fn start_round(&mut self) {
        if self.earlier_rounds.len() < ROUNDS_LISTED {
            self.earlier_rounds.push(self.this_round());
        }
        self.round += 1;
        self.intermission_ms = None;
        let mut setup = Setup { is_scripted: false, ..self.setup.clone() };
        setup.start.seed = setup.start.seed.wrapping_add(self.round.into());
        for (seat, game) in self.games.iter_mut().enumerate() {
            self.earlier_totals[seat] = self.earlier_totals[seat].plus(game.stats());
            let previous = std::mem::replace(game, Game::new(&setup, seat));
            game.inherit_keys(&previous);
        }
    }

    /// With the seat that each is about, oldest first. Whoever drives the arena must take these, or they pile up.
    pub fn take_events(&mut self) -> std::vec::Drain<'_, (usize, Event)> {
        self.events.drain(..)
    }

    pub fn is_over(&self) -> bool {
        match self.games.as_slice() {
            [game] => game.ending().is_some(),
            _ => self.winner().is_some(),
        }
    }

    /// Who has won the match.
    pub fn winner(&self) -> Option<usize> {
        self.wins.iter().position(|&wins| wins >= self.setup.goal.wins_needed())
    }

    pub fn finish(&self, seat: usize) -> Finish {
        let is_won = match self.games.as_slice() {
            _ if !self.is_over() => return Finish::Left,
            [game] => game.ending() == Some(Ending::Finished),
            _ => self.winner() == Some(seat),
        };
        if is_won { Finish::Won } else { Finish::Lost }
    }

    /// A seat's figures over all rounds.
    pub fn totals(&self, seat: usize) -> Stats {
        self.earlier_totals[seat].plus(self.games[seat].stats())
    }

    /// From the first to the one in play.
    pub fn rounds(&self) -> impl Iterator<Item = Round> {
        self.earlier_rounds.iter().cloned().chain([self.this_round()])
    }

    fn this_round(&self) -> Round {
        let winner = self.games.iter().position(|game| game.ending() == Some(Ending::Finished));
        Round { winner, stats: self.games.iter().map(|game| game.stats().clone()).collect() }
    }

    pub fn name_seat(&mut self, seat: usize, name: SeatName) {
        self.setup.seats[seat].name = name;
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

    /// For a match across a network, where each well runs on a clock of its own.
    pub fn well_mut(&mut self, seat: usize) -> &mut Game {
        &mut self.games[seat]
    }

    pub fn wins(&self) -> [u8; MAX_SEATS] {
        self.wins
    }

    /// In every round, and whether or not they were taken back.
    pub fn locks_by_people(&self) -> u32 {
        self.locks_by_people
    }

    pub fn faults_by_piece(&self) -> [u32; Piece::ALL.len()] {
        self.faults_by_piece
    }

    /// From 0.
    pub fn round(&self) -> u32 {
        self.round
    }
}
