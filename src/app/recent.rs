//! What has lately happened in the wells, and when. Every effect on screen is a function of this and the time.

use std::collections::VecDeque;

use crate::game::{Arena, Event, Fault, Game, Placement};

/// More than can still be moving at ten pieces a second in each of two wells.
const CAPACITY: usize = 64;
/// From this height on, the frame glows and the music tenses.
const DANGER_ROWS: usize = 15;

/// An arena together with its recent past: all that is needed to draw it.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub arena: &'a Arena,
    pub recent: &'a Recent,
}

pub struct Recent {
    /// The arena's tick, but it runs on after the game has ended.
    pub now: u32,
    /// The first player's latest lock, if it was a finesse fault.
    pub fault: Option<(Placement, Fault)>,
    events: VecDeque<(u32, usize, Event)>,
}

impl Recent {
    /// No effect lasts longer, so playing this much before a tick rebuilds all that shows on it.
    pub const MEMORY_MS: u32 = 5000;

    pub fn starting_at(now: u32) -> Self {
        Self { now, fault: None, events: VecDeque::with_capacity(CAPACITY) }
    }

    pub fn note(&mut self, player: usize, event: Event) {
        match &event {
            Event::Shifted | Event::Turned(_) | Event::Held => return,
            Event::Locked(lock) if player == 0 => self.fault = lock.fault.clone().map(|fault| (lock.placement, fault)),
            _ => {}
        }
        if self.events.len() == CAPACITY {
            self.events.pop_front();
        }
        self.events.push_back((self.now, player, event));
    }

    /// One player's events, newest first, each with its tick.
    pub fn of(&self, player: usize) -> impl Iterator<Item = (u32, &Event)> {
        self.events.iter().rev().filter(move |(_, whose, _)| *whose == player).map(|(tick, _, event)| (*tick, event))
    }

    /// How long ago the newest event that `is_it` picks happened.
    pub fn age(&self, player: usize, is_it: impl Fn(&Event) -> bool) -> Option<u32> {
        self.of(player).find(|(_, event)| is_it(event)).map(|(tick, _)| self.now - tick)
    }
}

impl Stage<'_> {
    /// From 0 when the stack and the garbage waiting under it are safely low, to 1 at the rim.
    pub fn danger(game: &Game) -> f32 {
        if game.ending().is_some() || game.mode().is_zen() {
            return 0.0;
        }
        let rows = game.board().height() + game.waiting_garbage() as usize;
        ((rows + 1).saturating_sub(DANGER_ROWS) as f32 / 4.0).min(1.0)
    }
}
