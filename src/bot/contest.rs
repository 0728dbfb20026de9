//! Games between our bot and another program, on equal terms and without a clock in the rules.
//!
//! Both get the same pieces and garbage gaps, think during the same interval, and then lock a piece each. Only then
//! do the attacks cross. Neither is told of waiting garbage, because the protocol cannot say it.

use std::{
    thread,
    time::{Duration, Instant},
};

use super::{
    route,
    search::{Budget, Effort, Search},
    situation::Situation,
    tbp::{Fault, Remote, StartError},
};
use crate::game::{Event, Game, Goal, MAX_PREVIEWS, Setup};

/// A game that both survive for this many pieces each is a draw.
const MOST_PIECES: u32 = 2000;

#[derive(Debug)]
pub enum Verdict {
    Win,
    Loss,
    Draw,
    /// A win, with the reason.
    Forfeit(Fault),
}

/// One game. Each pair is ours and then the opponent's.
pub struct Report {
    pub verdict: Verdict,
    pub pieces: u32,
    pub attack: [u32; 2],
    /// From being told the position to answering, summed over the moves.
    pub thought: [Duration; 2],
}

pub struct Contest {
    command: String,
    think: Duration,
    /// `None` after a forfeit, until the program is started again.
    remote: Option<Remote>,
    name: Option<String>,
    search: Search,
}

impl Contest {
    /// Fails only if the program cannot be started at all.
    pub fn new(command: &str, think: Duration) -> Result<Self, StartError> {
        let remote = Some(Remote::start(command)?);
        Ok(Self { command: command.to_owned(), think, remote, name: None, search: Search::default() })
    }

    /// Readies the opponent for a game, starting it again after a forfeit, and returns its name.
    pub fn summon(&mut self) -> Result<&str, Fault> {
        let mut remote = self.remote.take().map_or_else(|| Remote::start(&self.command), Ok)?;
        let name = self.name.take().map_or_else(|| remote.shake_hands(), Ok)?;
        self.remote = Some(remote);
        Ok(self.name.insert(name))
    }

    /// Plays one game, after [`Self::summon`]. Nothing is carried over from the games before.
    pub fn play(&mut self, seed: u64) -> Report {
        let mut setup = Setup::new(Goal::Endless);
        setup.start.seed = seed;
        let mut games = [(); 2].map(|()| Game::new(&setup, setup.home_seat()));
        let mut thought = [Duration::ZERO; 2];
        let verdict = loop {
            match games.each_ref().map(blind_situation) {
                [Some(_), None] => break Verdict::Win,
                [None, Some(_)] => break Verdict::Loss,
                [Some(ours), Some(theirs)] if games[0].stats().pieces < MOST_PIECES => {
                    if let Err(cause) = self.play_turn(&mut games, [ours, theirs], &mut thought) {
                        (self.remote, self.name) = (None, None);
                        break Verdict::Forfeit(cause);
                    }
                }
                _ => break Verdict::Draw,
            }
        };
        self.remote.iter_mut().for_each(Remote::stop);
        Report { verdict, pieces: games[0].stats().pieces, attack: games.map(|game| game.stats().attack), thought }
    }

    fn play_turn(
        &mut self,
        games: &mut [Game; 2],
        [ours, theirs]: [Situation; 2],
        thought: &mut [Duration; 2],
    ) -> Result<(), Fault> {
        let remote = self.remote.as_mut().expect("the opponent was summoned");
        let began = Instant::now();
        let effort = Effort::flawless(Budget::Until(began + self.think));
        let ((our_move, our_time), (their_move, their_time)) = thread::scope(|scope| {
            // Ours takes the new thread, so that it can never hold up the telling of the opponent.
            let thinking = scope.spawn(|| (self.search.choose(&ours, effort, || false), began.elapsed()));
            let reply = (remote.choose(&theirs, self.think), began.elapsed());
            (thinking.join().expect("the search does not panic"), reply)
        });
        let moves = [our_move.expect("a piece in play can always be dropped"), their_move?];
        *thought = [thought[0] + our_time, thought[1] + their_time];

        let sent = [0, 1].map(|player| {
            route::play(&mut games[player], moves[player]);
            games[player].take_events().map(|event| if let Event::Locked(lock) = event { lock.sent } else { 0 }).sum()
        });
        games[0].receive_garbage(sent[1], None);
        games[1].receive_garbage(sent[0], None);
        Ok(())
    }
}

impl Drop for Contest {
    fn drop(&mut self) {
        if let Some(remote) = self.remote.take() {
            remote.quit();
        }
    }
}

fn blind_situation(game: &Game) -> Option<Situation> {
    Situation::of(game, MAX_PREVIEWS).map(|situation| Situation { waiting_rows: 0, ..situation })
}
