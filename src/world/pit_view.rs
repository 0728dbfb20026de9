//! A game in the pit as it is seen: what has lately happened in it, and from where the player looks.

use std::{collections::VecDeque, f32::consts::FRAC_PI_2};

use crate::rules::pit::{Action, Event, Game, Lock, Pose};

/// More than can still be moving at ten pieces a second.
const CAPACITY: usize = 64;
const MAX_TURNS: usize = 4;
/// With fewer free layers than this, the rim glows and the music tenses.
const SAFE_LAYERS: usize = 4;

/// Every effect in the pit is a function of this and the time.
pub struct PitRecent {
    /// The game's tick, but it runs on after the game has ended.
    pub now: u32,
    events: VecDeque<(u32, Event)>,
    /// Of the piece in play. They are kept apart, since a spinning wheel would crowd out all else.
    turns: VecDeque<(u32, Event)>,
}

impl PitRecent {
    pub fn starting_at(now: u32) -> Self {
        Self { now, events: VecDeque::with_capacity(CAPACITY), turns: VecDeque::with_capacity(MAX_TURNS) }
    }

    pub fn note(&mut self, event: Event) {
        let (list, capacity) = match event {
            Event::Shifted => return,
            Event::Turned { .. } | Event::Blocked => (&mut self.turns, MAX_TURNS),
            _ => {
                self.turns.clear();
                (&mut self.events, CAPACITY)
            }
        };
        if list.len() == capacity {
            list.pop_front();
        }
        list.push_back((self.now, event));
    }
}

/// All that is needed to draw a pit or to sound it.
#[derive(Clone, Copy)]
pub struct PitView<'a> {
    pub pit: &'a Game,
    pub recent: &'a PitRecent,
}

impl PitView<'_> {
    /// Each with its age, and of each kind the newest first.
    pub fn events(self) -> impl Iterator<Item = (u32, Event)> + Clone {
        let PitRecent { now, events, turns } = self.recent;
        turns.iter().rev().chain(events.iter().rev()).map(move |&(tick, event)| (now - tick, event))
    }

    /// How long ago the newest event that `is_it` picks happened.
    pub fn age(self, is_it: impl Fn(Event) -> bool) -> Option<u32> {
        self.events().find(|&(_, event)| is_it(event)).map(|(age_ms, _)| age_ms)
    }

    pub fn locks(self) -> impl Iterator<Item = (u32, Lock)> + Clone {
        self.events().filter_map(|(age_ms, event)| Some((age_ms, event.lock()?)))
    }

    pub fn clears(self) -> impl Iterator<Item = (u32, Lock)> + Clone {
        self.locks().filter(|(_, lock)| lock.cleared != 0)
    }

    /// How long ago the game ended, unless that was long ago.
    pub fn ended_ms(self) -> Option<u32> {
        self.age(|event| matches!(event, Event::Ended(_)))
    }

    /// Those of the piece in play, each with its age and the poses before and after.
    pub fn turns(self) -> impl Iterator<Item = (u32, Pose, Pose)> {
        self.events().filter_map(
            |(age_ms, event)| if let Event::Turned { from, to } = event { Some((age_ms, from, to)) } else { None },
        )
    }

    /// From 0 when the stack is safely low, to 1 when it is about to reach the top.
    pub fn danger(self) -> f32 {
        let stack = self.pit.stack();
        if self.pit.is_over() || self.pit.setup().practice {
            return 0.0;
        }
        let safe = SAFE_LAYERS.min(stack.layers().len() / 2);
        (safe.saturating_sub(stack.layers().len() - stack.height()) as f32 / (safe - 1) as f32).min(1.0)
    }
}

/// Where the eye is. The default looks straight down the shaft, with the far wall at the top of the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PitAngle {
    /// From 0 above the shaft, to 1 in the three-quarter view.
    pub three_quarter: f32,
    /// From -1 to 1: how far the eye leans to the right of the screen, and to its top.
    pub tilt: [f32; 2],
    /// How far it has walked round the shaft, in radians, counter-clockwise seen from above.
    pub yaw: f32,
}

impl PitAngle {
    /// The nearest whole number of quarters of the walk, from 0 to 3.
    pub fn quarter(self) -> usize {
        ((self.yaw / FRAC_PI_2).round() as i32).rem_euclid(4) as usize
    }

    /// How far it is from the nearest whole quarter, in radians.
    pub fn off_square(self) -> f32 {
        let off = self.yaw - (self.yaw / FRAC_PI_2).round() * FRAC_PI_2;
        // Quarters are added up, with their rounding errors.
        if off.abs() < 1e-3 { 0.0 } else { off }
    }

    /// The nearest angle at which the eye stays by itself, and how far it is from that.
    pub fn at_rest(self) -> (Self, f32) {
        let rest =
            Self { three_quarter: self.three_quarter.round(), tilt: [0.0; 2], yaw: self.yaw - self.off_square() };
        let offsets = [self.three_quarter - rest.three_quarter, self.tilt[0], self.tilt[1], self.off_square()];
        (rest, offsets.into_iter().map(f32::abs).fold(0.0, f32::max))
    }

    /// What a key that is named for a direction on the screen does in the pit.
    pub fn to_pit(self, on_screen: Action) -> Action {
        use Action::*;
        let walked =
            |ring: [Action; 4]| Some(ring[(ring.iter().position(|&it| it == on_screen)? + self.quarter()) % 4]);
        walked([Right, Far, Left, Near]).or(walked([TipRight, TipFar, TipLeft, TipNear])).unwrap_or(on_screen)
    }
}
