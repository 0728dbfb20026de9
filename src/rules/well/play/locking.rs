//! From one piece to the next: locking, clearing, garbage, hold and spawning.

use arrayvec::ArrayVec;

use super::{Falling, Game};
use crate::rules::well::{
    Action, Board, Cell, Clear, Ending, Event, Goal, Lock, Parts, Piece, Placement, Spin, VISIBLE_ROWS, finesse,
};

impl Game {
    pub(super) fn hard_drop(&mut self) {
        let Some(falling) = &mut self.falling else { return };
        let rows = falling.descend(&self.board, u32::MAX);
        self.stats.score += self.rules.points.hard_drop * u64::from(rows);
        self.lock(Some(rows));
    }

    /// Makes the piece part of the stack, and clears rows. What that does to garbage is left to the caller.
    pub(super) fn land(&mut self, hard_drop: Option<u8>) -> Option<Lock> {
        let Falling { placement, spin, presses, .. } = self.falling.take()?;
        let fault = match spin {
            Spin::None => finesse::judge(&self.rules, self.handling.kicks, &self.board, placement, presses),
            _ => None,
        };
        self.stats.faults += fault.as_ref().map_or(0, |fault| fault.extra_presses);

        self.board.place(placement);
        let (mut rows, dug_before) = (ArrayVec::new(), self.stats.garbage_cleared);
        let lines = self.board.clear_rows(|y, row| {
            self.stats.garbage_cleared += u32::from(row.contains(&Cell::Garbage));
            if !rows.is_full() {
                rows.push((y as u8, row));
            }
        });
        let clear = self.chain.advance(&self.rules, lines, spin, self.board.height() == 0);
        let clear = Clear { dug: self.stats.garbage_cleared > dug_before, ..clear };
        self.hold_used = false;
        Some(Lock { placement, hard_drop, clear, rows, attack: 0, sent: Parts::default(), received: 0, fault })
    }

    pub(super) fn lock(&mut self, hard_drop: Option<u8>) {
        let Some(lock) = self.land(hard_drop) else { return };
        let Lock { placement, clear, .. } = lock;
        let (lines, level) = (clear.lines, self.level());
        let parts = self.rules.attack.of(clear, self.stats.time_ms);
        let attack = parts.rows();
        self.stats.score += self.rules.points.of(clear, level);
        self.stats.count(clear, attack);
        let sent = self.garbage.cancel(parts, self.stats.pieces);
        let locked_out = self.rules.has_lock_out && placement.lowest_row() >= VISIBLE_ROWS as i8;
        // A goal or a limit ends the game before the piece can lock out, or garbage can rise. Replays hash the ending.
        let ending = self.decided();
        let rises = lines == 0 && !locked_out && ending.is_none();
        let received = if rises { self.ready_garbage().min(self.rules.delivery.cap) } else { 0 };
        self.events.push(Event::Locked(Lock { attack, sent, received, ..lock }));

        if let Some(ending) = ending {
            return self.end(ending);
        }
        if self.level() > level {
            self.events.push(Event::LevelUp);
        }
        if locked_out {
            self.overflow(Ending::LockOut);
        } else if received > 0 {
            self.raise_garbage(received);
        }
        if self.ending.is_none() {
            self.garbage.receive_backfire(sent, self.stats.time_ms);
            self.feed_garbage();
            self.entry_ms = self.rules.entry_delay_ms + if lines > 0 { self.rules.clear_delay_ms } else { 0 };
            if self.entry_ms == 0 {
                self.bring_next();
            }
        }
    }

    /// How the goal or the objective ends the game after a lock, if either does.
    fn decided(&self) -> Option<Ending> {
        if self.goal.lines_left(&self.stats) == Some(0) {
            return Some(Ending::Finished);
        }
        self.objective?.ending(&self.stats)
    }

    fn raise_garbage(&mut self, rows: u32) {
        let had_room = self.garbage.raise(&mut self.board, rows);
        self.events.push(Event::GarbageRose { rows: rows.min(u8::MAX.into()) as u8 });
        if !had_room {
            self.overflow(Ending::TopOut);
        }
    }

    /// Returns how many rows rose.
    pub(super) fn feed_garbage(&mut self) -> u32 {
        let to_dig = Goal::Dig(self.barrage().dig_rows).rows_due(&self.stats);
        let rows = self.garbage.feed(&mut self.board, self.goal.rows_due(&self.stats).max(to_dig));
        if rows > 0 && (self.stats.pieces > 0 || self.stats.time_ms > 0) {
            self.events.push(Event::GarbageRose { rows: rows as u8 });
        }
        rows
    }

    /// The stack is too high. That ends every game but practice, which starts again on an empty well.
    fn overflow(&mut self, ending: Ending) {
        if self.goal == Goal::Practice {
            self.board = Board::default();
            self.events.push(Event::Swept);
        } else {
            self.end(ending);
        }
    }

    pub(super) fn swap_hold(&mut self) {
        let Some(outgoing) = self.active().filter(|_| self.can_hold()) else { return };
        let incoming = self.hold.replace(outgoing.piece).or_else(|| self.queue.take());
        self.hold_used = true;
        self.events.push(Event::Held);
        self.spawn(incoming);
        self.apply_initial_turn();
    }

    pub(super) fn bring_next(&mut self) {
        let piece = self.queue.take();
        self.spawn(piece);
        self.apply_initial_actions();
    }

    /// Where this piece would come into play now, or `None` if it would be blocked out.
    pub fn entry_of(&self, piece: Piece) -> Option<Placement> {
        self.rules.enter_after(self.chain, piece, |placement| self.board.fits(placement))
    }

    pub(super) fn spawn(&mut self, piece: Option<Piece>) {
        (self.falling, self.entry_ms) = (None, 0);
        // A game with an objective must end, so its last piece comes out of hold by itself.
        let Some(piece) = piece.or_else(|| self.objective.and_then(|_| self.hold.take())) else {
            if let Some(objective) = self.objective {
                self.end(objective.at_limit(Ending::OutOfPieces));
            }
            return;
        };
        if self.entry_of(piece).is_none() && !self.is_scripted() {
            self.overflow(Ending::BlockOut);
        }
        self.falling = self.entry_of(piece).map(|placement| Falling::new(&self.board, placement));
        self.repeat_suspended_ms = self.handling.dcd_ms;
    }

    fn has_initial_actions(&self) -> bool {
        self.handling.initial_actions && !self.is_scripted()
    }

    pub(super) fn apply_initial_actions(&mut self) {
        if self.has_initial_actions() && self.keys.is_down(Action::Hold) && self.can_hold() {
            self.swap_hold();
        } else {
            self.apply_initial_turn();
        }
    }

    /// A held turn comes before the fall, which is what it is for at 20 G.
    fn apply_initial_turn(&mut self) {
        let held = Action::ALL.into_iter().filter(|&action| self.keys.is_down(action)).find_map(Action::turn);
        if let Some(turn) = held.filter(|_| self.has_initial_actions()) {
            self.turn(turn);
        }
        self.settle();
    }
}
