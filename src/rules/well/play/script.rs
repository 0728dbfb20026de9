//! A well that follows a script: a game from another program, whose timing is not ours.
//!
//! Keys only show as down, and nothing falls, rises or ends by itself. The board, the queue and the chain are still
//! ours, so the rules can take the game back at any moment.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{Falling, Game};
use crate::rules::well::{Ending, Event, HEIGHT, Lock, Parts, Placement, Rotation, Spin, Tweaks, WIDTH};

/// How far a piece's box can reach past a wall or the floor.
const OVERHANG: i8 = 3;

/// One thing that happens in a scripted well. Positions are `x` and `y` of a [`Placement`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Cue {
    /// To this height.
    Fall(i8),
    /// By a press.
    Shift(i8, i8),
    /// By a direction that is held.
    Repeat(i8, i8),
    /// To a position, this many quarter turns clockwise from the spawn.
    Turn(i8, i8, u8, Spin),
    Hold,
    /// An attack arrives, and waits.
    Attack {
        rows: u8,
        travel_ms: u16,
    },
    /// A waiting row, with its gap in this column, is to rise after the next lock.
    Gap(u8),
    Lock(ScriptedLock),
    /// A level begins. Its gravity, in thousandths of a row a second, is for whoever takes the game over.
    Level {
        level: u16,
        gravity: u32,
    },
    End(Ending),
}

/// The piece drops and locks, and this is what the other program made of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScriptedLock {
    pub is_hard: bool,
    pub spin: Spin,
    /// With those of its drops.
    pub points: u32,
    /// These three are in rows.
    pub attack: u16,
    pub cancelled: u16,
    pub sent: u16,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Script {
    gaps: ArrayVec<u8, HEIGHT>,
}

impl Game {
    pub fn is_scripted(&self) -> bool {
        self.script.is_some()
    }

    /// Does nothing unless the well is scripted, and never puts a piece where it does not fit.
    pub fn follow(&mut self, cue: Cue) {
        let Some(script) = self.script.as_mut().filter(|_| self.ending.is_none()) else { return };
        match cue {
            Cue::Fall(y) => self.put(|at| Placement { y, ..at }, None),
            Cue::Shift(x, y) | Cue::Repeat(x, y) => self.put(|at| Placement { x, y, ..at }, Some(Event::Shifted)),
            Cue::Turn(x, y, quarters, spin) => {
                let rotation = Rotation::ALL[usize::from(quarters) % Rotation::ALL.len()];
                self.put(|at| Placement { x, y, rotation, ..at }, Some(Event::Turned(spin)));
            }
            Cue::Hold => {
                // The other program may allow any number of them.
                self.hold_used = false;
                self.swap_hold();
            }
            Cue::Attack { rows, travel_ms } => {
                self.garbage.enqueue(rows, None, self.stats.time_ms.saturating_add(travel_ms.into()));
            }
            Cue::Gap(gap) => _ = script.gaps.try_push(gap),
            Cue::Lock(lock) => {
                let gaps = script.gaps.take();
                self.lock_as_scripted(lock, &gaps);
            }
            Cue::Level { level, gravity } => {
                self.rules = Tweaks { gravity: Some([gravity, 0]), ..Tweaks::default() }.applied_to(&self.rules);
                if self.scripted_level.replace(level).is_some() {
                    self.events.push(Event::LevelUp);
                }
            }
            Cue::End(ending) => self.end(ending),
        }
    }

    /// From here on the rules play the game, unless it was only waiting for the cue of its end.
    pub fn leave_script(&mut self) {
        if self.script.take().is_none() {
            return;
        }
        if self.goal.lines_left(&self.stats) == Some(0) {
            self.end(Ending::Finished);
        } else if self.falling.is_none() {
            self.end(Ending::BlockOut);
        }
    }

    fn put(&mut self, place: impl Fn(Placement) -> Placement, event: Option<Event>) {
        let Some(falling) = &mut self.falling else { return };
        let to = place(falling.placement);
        let is_near = (-OVERHANG..WIDTH as i8).contains(&to.x) && (-OVERHANG..HEIGHT as i8).contains(&to.y);
        if is_near && self.board.fits(to) {
            let presses = falling.presses;
            *falling = Falling::new(&self.board, to);
            falling.presses = presses;
            if let Some(Event::Turned(spin)) = event {
                falling.spin = spin;
            }
            self.events.extend(event);
        }
    }

    fn lock_as_scripted(&mut self, scripted: ScriptedLock, gaps: &[u8]) {
        let Some(falling) = &mut self.falling else { return };
        let fallen = falling.descend(&self.board, u32::MAX);
        falling.spin = scripted.spin;
        let Some(lock) = self.land(scripted.is_hard.then_some(fallen)) else { return };
        let (attack, received) = (scripted.attack.into(), gaps.len() as u32);
        self.stats.score += u64::from(scripted.points);
        self.stats.count(lock.clear, attack);
        self.garbage.account(u32::from(scripted.cancelled) + received, scripted.sent.into());
        let sent = Parts::whole(scripted.sent.into());
        self.events.push(Event::Locked(Lock { attack, sent, received, ..lock }));
        for &gap in gaps {
            self.board.raise(usize::from(gap) % WIDTH);
        }
        if received > 0 {
            self.events.push(Event::GarbageRose { rows: received as u8 });
        }
        self.bring_next();
    }
}
