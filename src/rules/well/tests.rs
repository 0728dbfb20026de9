//! The rules, case by case. Boards are drawn from the top down, and moves are written as in `sim`.

mod classic;
mod finesse;
mod handling;
mod league;
mod locking;
mod modes;
mod properties;
mod rule_sets;
mod scoring;
mod turning;
mod versus;

use super::*;
use crate::profile::modes::Mode;

const ENDLESS: Mode = Mode::marathon(1, true);

impl Setup {
    /// With these pieces and no others.
    pub fn dealing(&self, pieces: &[Piece]) -> Self {
        Self { start: Start { queue: pieces.into(), queue_is_all: true, ..self.start.clone() }, ..self.clone() }
    }
}

/// An arena, and all that it has reported.
struct Table {
    arena: Arena,
    events: Vec<Event>,
}

impl Table {
    fn new(setup: Setup) -> Self {
        Self { arena: Arena::new(setup), events: Vec::new() }
    }

    fn dealing(setup: Setup, queue: &str) -> Self {
        let pieces: Vec<_> = queue.chars().map(|letter| Piece::from_letter(letter).unwrap()).collect();
        Self::new(setup.dealing(&pieces))
    }

    /// A bare key is a tap, `sonic` a fall to the floor, and `KEY*N` is N taps.
    fn play(&mut self, moves: &str) -> &mut Self {
        self.play_as(0, moves)
    }

    fn play_as(&mut self, player: usize, moves: &str) -> &mut Self {
        const KEYS: [&str; 8] = ["left", "right", "soft", "hard", "cw", "ccw", "flip", "hold"];
        let key = |name| Action::ALL[KEYS.iter().position(|&key| key == name).unwrap()];
        for word in moves.split_whitespace() {
            if let Some(ticks) = word.strip_prefix("wait:") {
                self.arena.advance_to(self.arena.tick() + ticks.parse::<u32>().unwrap());
            } else if let Some(name) = word.strip_prefix('+') {
                self.arena.apply(player, Input::Press(key(name)));
            } else if let Some(name) = word.strip_prefix('-') {
                self.arena.apply(player, Input::Release(key(name)));
            } else {
                let (name, taps) =
                    if word == "sonic" { ("soft", "40") } else { word.split_once('*').unwrap_or((word, "1")) };
                for _ in 0..taps.parse().unwrap() {
                    self.arena.apply(player, Input::Press(key(name)));
                    self.arena.apply(player, Input::Release(key(name)));
                }
            }
        }
        self.events.extend(self.arena.take_events().map(|(_, event)| event));
        self
    }

    fn send(&mut self, input: Input) -> &mut Self {
        self.arena.apply(0, input);
        self.play("")
    }

    fn game(&self) -> &Game {
        &self.arena.games()[0]
    }

    fn board(&self) -> Vec<String> {
        self.game().board().to_text()
    }

    fn cells(&self) -> [(i8, i8); 4] {
        self.game().active().unwrap().sorted_cells()
    }

    /// The leftmost column of the falling piece.
    fn column(&self) -> i8 {
        self.cells().into_iter().map(|(x, _)| x).min().unwrap()
    }

    /// The lowest row of the falling piece.
    fn row(&self) -> i8 {
        self.cells()[0].1
    }

    fn pieces(&self) -> u32 {
        self.game().stats().pieces
    }

    fn last_lock(&self) -> &Lock {
        let mut locks =
            self.events.iter().filter_map(|event| if let Event::Locked(lock) = event { Some(lock) } else { None });
        locks.next_back().unwrap()
    }
}

fn setup(mode: Mode, rows: &[&str]) -> Setup {
    mode.setup(1).on(Board::from_text(rows).unwrap())
}

fn guideline(rows: &[&str], queue: &str) -> Table {
    Table::dealing(setup(ENDLESS, rows), queue)
}

fn handled(handling: Handling, queue: &str) -> Table {
    Table::dealing(setup(ENDLESS, &[]).handled(handling), queue)
}
