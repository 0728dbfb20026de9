//! From one piece to the next: locking, clearing, garbage, levels, hold and spawning.

use super::{Engine, Falling};
use crate::rules::{
    tetrio::{
        FRAMES_A_SECOND,
        options::{Initial, our_gravity},
        worth::Clear,
    },
    well::{Action, Cell, Cue, HEIGHT, Piece, ScriptedLock, Turn, VISIBLE_ROWS},
};

/// A level lasts this many lines, times its number and the game's `levelspeed`.
const LINES_A_LEVEL: f64 = 5.0;
/// Keeps a row from taking no time at the highest levels.
const MIN_ROW_BASE_S: f64 = 1e-9;

impl Engine<'_> {
    pub(super) fn lock(&mut self, is_hard: bool) {
        let Some(Falling { placement, spin, is_blocked, .. }) = self.falling.take() else { return };
        let (pieces, options) = (self.pieces(), self.options);
        if self.is_played_out() {
            return;
        }
        let (board, mut dug) = (&mut self.played.board, 0);
        board.place(placement);
        let lines = board.clear_rows(|_, row| dug += u32::from(row.contains(&Cell::Garbage)));
        let clear = Clear { lines, spin, is_perfect: options.allclears && board.height() == 0, has_dug: dug > 0 };
        self.streaks.advance(options, clear);
        // A clear that brings a new level is paid at that level.
        self.count_towards_level(lines);
        let points = self.streaks.points(clear) * f64::from(self.level) + f64::from(self.drop_points);
        let parts = self.streaks.attack(options, self.reading, clear, self.multiplier, &mut self.garbage);
        let attack: u32 = parts.into_iter().map(u32::from).sum();
        let (cancelled, sent) = self.garbage.fight(&parts, pieces);
        if lines == 0 {
            // A lock by gravity comes before the frame's garbage has become ready.
            for gap in self.garbage.rise(f64::from(self.frame) - f64::from(!is_hard), self.garbage_cap) {
                self.played.board.raise(gap);
                self.cue(Cue::Gap(gap as u8));
            }
        }
        self.played.locks.push((placement, lines));
        self.played.lines += u32::from(lines);
        self.played.attack = self.played.attack.saturating_add(attack);
        self.played.garbage_cleared += dug;
        let [attack, cancelled, sent] = [attack, cancelled, sent].map(|rows| rows.try_into().unwrap_or(u16::MAX));
        self.cue(Cue::Lock(ScriptedLock { is_hard, spin, points: points as u32, attack, cancelled, sent }));

        (self.drop_points, self.has_held) = (0, false);
        self.cut_das(is_blocked);
        let next = self.deal();
        self.spawn(next, false);
    }

    fn count_towards_level(&mut self, lines: u8) {
        let options = self.options;
        if !options.levels {
            return;
        }
        self.level_lines += f64::from(lines);
        loop {
            let rising = f64::from(self.level) * options.levelspeed * LINES_A_LEVEL;
            let needed = if options.levelstatic { options.levelstaticspeed } else { rising }.ceil().max(1.0);
            if self.level_lines < needed {
                break;
            }
            (self.level, self.level_lines) = (self.level + 1, self.level_lines - needed);
            self.enter_level();
        }
    }

    pub(super) fn enter_level(&mut self) {
        let (options, steps) = (self.options, self.level - 1);
        let base_s = (options.levelgbase - f64::from(steps) * options.levelgspeed).max(MIN_ROW_BASE_S);
        self.gravity = 1.0 / f64::from(FRAMES_A_SECOND) / base_s.powi(steps as i32);
        let level = self.level.try_into().unwrap_or(u16::MAX);
        self.cue(Cue::Level { level, gravity: our_gravity(self.gravity) });
    }

    pub(super) fn deal(&mut self) -> Piece {
        self.played.dealt += 1;
        self.bags.first(self.played.dealt)[self.played.dealt - 1]
    }

    pub(super) fn hold(&mut self) {
        let is_allowed = self.options.display_hold && (!self.has_held || self.options.infinite_hold);
        let Some(outgoing) = self.falling.take_if(|_| is_allowed) else { return };
        self.has_held = true;
        self.played.holds += 1;
        self.cue(Cue::Hold);
        self.cut_das(outgoing.is_blocked);
        let incoming = self.held.replace(outgoing.placement.piece).unwrap_or_else(|| self.deal());
        self.spawn(incoming, true);
    }

    /// Leaves no piece in play if it is blocked out. After a clear it is lifted until it fits, which is a clutch.
    pub(super) fn spawn(&mut self, piece: Piece, is_from_hold: bool) {
        let handling = &self.options.handling;
        let may_lift = self.options.clutch && self.streaks.has_just_cleared();
        let max_lift = if may_lift { (HEIGHT - VISIBLE_ROWS) as u8 } else { 0 };
        let mut tries = (0..=max_lift).map(|lift| Falling::new(piece, lift));
        self.falling = tries.find(|falling| self.played.board.fits(falling.placement));
        if handling.ihs == Initial::Hold
            && self.keys.is_down(Action::Hold)
            && !is_from_hold
            && self.options.display_hold
        {
            self.played.initial_holds += 1;
            return self.hold();
        }
        let down = Action::ALL.into_iter().filter(|&action| self.keys.is_down(action));
        let quarters: usize = down.filter_map(Action::turn).map(|turn| turn as usize).sum();
        let turn =
            [Turn::Clockwise, Turn::Half, Turn::CounterClockwise].into_iter().find(|&it| it as usize == quarters % 4);
        if let Some(turn) = turn.filter(|_| handling.irs == Initial::Hold) {
            self.turn(turn);
        }
        if self.is_twenty_g() {
            self.drop_points += self.slam() * u32::from(self.keys.is_down(Action::SoftDrop));
        }
        if let Some(placement) = self.placement() {
            self.cue(Cue::Fall(placement.y));
        }
    }
}
