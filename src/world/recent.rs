//! What has lately happened in the wells, and when. Every effect on screen is a function of this and the time.

use std::collections::VecDeque;

use crate::rules::well::{Arena, Event, Fault, Game, Goal, Lock, MAX_SEATS, Placement};

/// More than can still be moving at ten pieces a second in each of two wells.
const CAPACITY: usize = 64;
/// From this height on, the frame glows and the music tenses.
const DANGER_ROWS: usize = 15;

pub struct Recent {
    /// The arena's tick, but it runs on after the game has ended.
    pub now: u32,
    /// Each seat's latest lock, if it was a finesse fault.
    faults: [Option<(Placement, Fault)>; MAX_SEATS],
    events: VecDeque<(u32, usize, Event)>,
}

impl Recent {
    /// No effect lasts longer, so playing this much before a tick rebuilds all that shows on it.
    pub const MEMORY_MS: u32 = 5000;

    pub fn starting_at(now: u32) -> Self {
        Self { now, faults: [None, None], events: VecDeque::with_capacity(CAPACITY) }
    }

    /// The same events, as long ago on a clock that reads `now`.
    pub fn moved_to(mut self, now: u32) -> Self {
        self.events.iter_mut().for_each(|(tick, ..)| *tick = now.saturating_sub(self.now - *tick));
        Self { now, ..self }
    }

    pub fn note(&mut self, seat: usize, event: Event) {
        match &event {
            Event::Shifted | Event::Turned(_) | Event::Held => return,
            Event::Locked(lock) => self.faults[seat] = lock.fault.clone().map(|fault| (lock.placement, fault)),
            _ => {}
        }
        if self.events.len() == CAPACITY {
            self.events.pop_front();
        }
        self.events.push_back((self.now, seat, event));
    }
}

/// A game and its recent past, as seen from one seat: all that is needed to draw it or to sound it.
#[derive(Clone, Copy)]
pub struct GameView<'a> {
    pub arena: &'a Arena,
    pub recent: &'a Recent,
    pub seat: usize,
}

impl<'a> GameView<'a> {
    /// From the seat of the player at this machine.
    pub fn new(arena: &'a Arena, recent: &'a Recent) -> Self {
        Self { arena, recent, seat: arena.setup().home_seat() }
    }

    pub fn game(self) -> &'a Game {
        &self.arena.games()[self.seat]
    }

    /// This seat's events, newest first, each with its tick.
    pub fn events(self) -> impl Iterator<Item = (u32, &'a Event)> + Clone {
        let newest_first = self.recent.events.iter().rev();
        newest_first.filter(move |(_, seat, _)| *seat == self.seat).map(|(tick, _, event)| (*tick, event))
    }

    /// How long ago the newest event that `is_it` picks happened.
    pub fn age(self, is_it: impl Fn(&Event) -> bool) -> Option<u32> {
        self.events().find(|(_, event)| is_it(event)).map(|(tick, _)| self.recent.now - tick)
    }

    /// Newest first, each with its age.
    pub fn locks(self) -> impl Iterator<Item = (u32, &'a Lock)> + Clone {
        self.events().filter_map(move |(tick, event)| match event {
            Event::Locked(lock) => Some((self.recent.now - tick, lock)),
            _ => None,
        })
    }

    pub fn clears(self) -> impl Iterator<Item = (u32, &'a Lock)> + Clone {
        self.locks().filter(|(_, lock)| lock.clear.lines > 0)
    }

    /// How long ago the game ended, unless that was long ago.
    pub fn ended_ms(self) -> Option<u32> {
        self.age(|event| matches!(event, Event::Ended(_)))
    }

    /// The latest lock, if it was a finesse fault.
    pub fn fault(self) -> Option<&'a (Placement, Fault)> {
        self.recent.faults[self.seat].as_ref()
    }

    /// From 0 when the stack and the garbage waiting under it are safely low, to 1 just under the place of new pieces.
    pub fn danger(self) -> f32 {
        let game = self.game();
        if game.ending().is_some() || game.goal() == Goal::Practice {
            return 0.0;
        }
        let rows = game.board().height() + game.waiting_garbage() as usize;
        ((rows + 1).saturating_sub(DANGER_ROWS + game.rules().headroom()) as f32 / 4.0).min(1.0)
    }
}
