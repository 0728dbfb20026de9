//! Games between our bot and another program, turn by turn and without gravity.
//!
//! Both get the same pieces and garbage gaps, think during the same interval, and then lock a piece each. Only then
//! do the attacks cross. The protocol cannot tell of waiting garbage, so ours is not told either, except under
//! rules in which garbage travels in order to be answered.

use std::{thread, time::Duration};

use crate::{
    desktop::{
        tbp::{Fault, Remote, StartError},
        workers::clock,
    },
    rules::well::{Event, Game, Goal, MAX_PREVIEWS, Parts, RuleSet, Setup},
    search::bot::{Budget, Effort, Move, Search, Situation, route, situation},
};

/// A game that both survive for this many pieces each is a draw.
const MAX_PIECES: u32 = 2000;
/// What a turn adds to the round's clock: two pieces a second, at which a program plays in Versus too.
const TURN_MS: u32 = 500;

#[derive(Debug)]
pub enum Verdict {
    Win,
    Loss,
    Draw,
    /// A win: once the game was under way, the opponent suggested no move that can be played.
    Resigned,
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
    rules: &'static RuleSet,
    /// `None` after a forfeit, until the program is started again.
    remote: Option<Remote>,
    name: Option<String>,
    search: Search,
}

impl Contest {
    /// Fails only if the program cannot be started at all.
    pub fn new(command: &str, think: Duration, rules: &'static RuleSet) -> Result<Self, StartError> {
        let remote = Some(Remote::start(command)?);
        Ok(Self { command: command.to_owned(), think, rules, remote, name: None, search: Search::default() })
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
        let mut setup = Setup { rules: self.rules, ..Setup::new(Goal::Endless) };
        setup.start.seed = seed;
        let mut games = [(); 2].map(|()| Game::new(&setup, setup.home_seat()));
        let mut thought = [Duration::ZERO; 2];
        let verdict = loop {
            games.iter_mut().for_each(|game| game.skip_time(TURN_MS));
            match situations(&games) {
                [Some(_), None] => break Verdict::Win,
                [None, Some(_)] => break Verdict::Loss,
                [Some(ours), Some(theirs)] if games[0].stats().pieces < MAX_PIECES => {
                    match self.play_turn(&mut games, [ours, theirs], &mut thought) {
                        Ok(()) => {}
                        Err(fault) if fault.is_resignation() && games[1].stats().pieces > 0 => break Verdict::Resigned,
                        Err(cause) => {
                            (self.remote, self.name) = (None, None);
                            break Verdict::Forfeit(cause);
                        }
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
        let began = clock();
        let effort = Effort::flawless(Budget::Until(began + self.think, clock));
        let ((our_move, our_time), (their_move, their_time)) = thread::scope(|scope| {
            // Ours takes the new thread, so that it can never hold up the telling of the opponent.
            let thinking = scope.spawn(|| (self.search.choose(&ours, effort, || false), clock() - began));
            let reply = (remote.choose(&theirs, self.think), clock() - began);
            (thinking.join().expect("the search does not panic"), reply)
        });
        let moves = [our_move.expect("a piece in play can always be dropped"), their_move?];
        *thought = [thought[0] + our_time, thought[1] + their_time];

        play_moves(games, moves);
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

/// What each side is told: ours, and then the opponent's.
fn situations(games: &[Game; 2]) -> [Option<Situation>; 2] {
    let [ours, theirs] = games.each_ref().map(|game| Situation::of(game, MAX_PREVIEWS));
    let blind = |situation| Situation { waiting_rows: 0, ..situation };
    let ours = ours.map(|ours| match ours.rules.delivery.travel_ms {
        0 => blind(ours),
        _ => Situation { rival_rows: Some(situation::rows_filled(&games[1])), ..ours },
    });
    [ours, theirs.map(blind)]
}

fn play_moves(games: &mut [Game; 2], moves: [Move; 2]) {
    let sent = [0, 1].map(|side| {
        route::play(&mut games[side], moves[side]);
        games[side].take_events().find_map(|event| if let Event::Locked(lock) = event { Some(lock.sent) } else { None })
    });
    for (game, sent) in games.iter_mut().rev().zip(sent) {
        sent.into_iter().flat_map(Parts::attacks).for_each(|rows| game.receive_garbage(rows, None));
    }
}
