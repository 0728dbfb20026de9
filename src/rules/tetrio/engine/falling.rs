//! The piece in play: shifts, turns, gravity and lock delay.

use super::{Engine, Reading};
use crate::rules::well::{Action, Board, Cue, Kicks, Piece, Placement, Rotation, Spin, Turn, VISIBLE_ROWS};

/// Of the top of the piece's box, which starts just above a row so that it steps down almost at once.
const SPAWN_HEIGHT: f64 = 22.04;
/// Heights are kept to millionths, and are never whole.
const GRAIN: f64 = 1e-6;
const GRAINS_A_ROW: f64 = 1e6;
/// A kicked piece starts this far below the top of its row.
const KICK_SAG: f64 = 0.1;
const INSTANT_ROWS_A_FRAME: f64 = 400.0;
/// A soft drop falls at least this times its factor in each step, however short that is.
const MIN_SOFT_DROP_ROWS: f64 = 0.05;
/// How far a piece that has no resets left is pulled down.
const FORCED_ROWS: f64 = 20.0;
/// After this many turns more than there are resets, each further one adds [`STALL_ROWS_A_FRAME`] to gravity.
const SPARE_TURNS: u32 = 15;
const STALL_ROWS_A_FRAME: f64 = 0.5;
const MAX_RESETS_COUNTED: u32 = 31;
const MAX_TURNS_COUNTED: u32 = 63;
const SAFE_STEPS: u8 = 7;
const HARD_DROP_POINTS: u32 = 2;

pub struct Falling {
    /// Its `y` follows `height`.
    pub placement: Placement,
    height: f64,
    pub spin: Spin,
    /// Whether its last shift met an obstacle.
    pub is_blocked: bool,
    lowest: f64,
    rested_frames: f64,
    /// These two count since it reached its lowest row.
    resets: u32,
    recent_turns: u32,
    turns: u32,
    must_lock: bool,
}

impl Falling {
    pub fn new(piece: Piece, lift: u8) -> Self {
        let height = (0..lift).fold(SPAWN_HEIGHT, |height, _| height + 1.0);
        let upright = Placement { piece, rotation: Rotation::North, x: if piece == Piece::O { 4 } else { 3 }, y: 0 };
        Self {
            placement: at_height(upright, height),
            height,
            spin: Spin::None,
            is_blocked: false,
            lowest: height.floor(),
            rested_frames: 0.0,
            resets: 0,
            recent_turns: 0,
            turns: 0,
            must_lock: false,
        }
    }

    /// Falls by at most a row. A piece that has something under it does not fall at all.
    fn sink(&mut self, board: &Board, rows: f64) -> bool {
        let height = (GRAINS_A_ROW * (self.height - rows)).round() / GRAINS_A_ROW;
        let height = if height.fract() == 0.0 { height - GRAIN } else { height };
        let placement = at_height(self.placement, height);
        if !board.fits(placement) || !board.fits(self.placement.moved(0, -1)) {
            return false;
        }
        (self.placement, self.height, self.spin) = (placement, height, Spin::None);
        if height < self.lowest {
            (self.lowest, self.resets, self.recent_turns) = (height.floor(), 0, 0);
        }
        true
    }

    fn is_out_of_resets(&self, resets: Option<u32>) -> bool {
        resets.is_some_and(|resets| self.resets >= resets)
    }

    fn spend_reset(&mut self) {
        self.resets = (self.resets + 1).min(MAX_RESETS_COUNTED);
    }

    fn restart_lock_delay(&mut self, resets: Option<u32>) {
        if !self.is_out_of_resets(resets) {
            self.rested_frames = 0.0;
        }
    }
}

fn at_height(placement: Placement, height: f64) -> Placement {
    Placement { y: (height.floor() as i8).saturating_sub(placement.piece.box_size() - 1), ..placement }
}

impl Engine<'_> {
    /// `None` if there is no limit.
    fn resets(&self) -> Option<u32> {
        (!self.options.infinite_movement).then_some(self.options.lockresets.into())
    }

    /// Whether the piece comes to rest after a spawn and after each cell of a shift.
    pub(super) fn is_twenty_g(&self) -> bool {
        let (handling, rows) = (&self.options.handling, VISIBLE_ROWS as f64);
        let by_gravity = self.gravity > rows && self.options.gravitymay20g;
        if !self.keys.is_down(Action::SoftDrop) {
            return by_gravity;
        }
        (handling.drops_instantly() || self.gravity * handling.sdf > rows) && (handling.may20g || by_gravity)
    }

    /// Returns how many rows it fell.
    pub(super) fn slam(&mut self) -> u32 {
        let Some(falling) = &mut self.falling else { return 0 };
        std::iter::from_fn(|| falling.sink(&self.played.board, 1.0).then_some(1)).sum()
    }

    pub(super) fn placement(&self) -> Option<Placement> {
        self.falling.as_ref().map(|falling| falling.placement)
    }

    /// In the newest direction.
    pub(super) fn shift(&mut self, cells: usize, cue: fn(i8, i8) -> Cue) {
        let (before, resets, dx) = (self.placement(), self.resets(), self.direction.shift().unwrap_or(0));
        for _ in 0..cells {
            let Some(falling) = &mut self.falling else { return };
            falling.is_blocked = !self.played.board.fits(falling.placement.moved(dx, 0));
            if falling.is_blocked {
                break;
            }
            falling.placement.x += dx;
            falling.spend_reset();
            if self.reading == Reading::Plain {
                falling.spin = Spin::None;
            }
            if self.is_twenty_g() {
                self.drop_points += self.slam() * u32::from(self.keys.is_down(Action::SoftDrop));
            }
            self.falling.iter_mut().for_each(|falling| falling.restart_lock_delay(resets));
        }
        if let Some(now) = self.placement().filter(|&now| Some(now) != before) {
            self.cue(cue(now.x, now.y));
        }
    }

    pub(super) fn turn(&mut self, turn: Turn) {
        let (resets, board) = (self.resets(), &self.played.board);
        let (Some(falling), Some(kicks), Some(spins)) = (&mut self.falling, self.options.kicks(), self.options.spins())
        else {
            return;
        };
        let from = falling.placement;
        let offsets = match kicks.offsets(from.piece, from.rotation, turn) {
            offsets if (kicks, from.piece, turn) == (Kicks::Srs, Piece::I, Turn::Half) => &offsets[..1],
            offsets => offsets,
        };
        let turned = Placement { rotation: from.rotation.turned(turn), ..from };
        let Some(kick) = offsets.iter().position(|&(dx, dy)| board.fits(turned.moved(dx, dy))) else { return };
        let (dx, dy) = offsets[kick];
        let to = turned.moved(dx, dy);
        if kick > 0 {
            let is_stalling = resets.is_some_and(|resets| falling.turns > resets + SPARE_TURNS);
            falling.height =
                if is_stalling { falling.height } else { falling.height.ceil() - KICK_SAG } + f64::from(dy);
        }
        // Only the kicks that go two rows down and one across make any T-spin a full one.
        let by_corners = Spin::after_turn(board, to, turn != Turn::Half && dx != 0 && dy == -2).min(spins.cornered_t);
        let if_stuck = if to.piece == Piece::T { spins.stuck_t } else { spins.stuck_other };
        let spin = match () {
            () if board.fits(to.moved(0, -1)) => Spin::None,
            () if board.holds_fast(to) => by_corners.max(if_stuck),
            () => by_corners,
        };
        (falling.placement, falling.spin) = (to, spin);
        falling.turns += 1;
        falling.recent_turns = (falling.recent_turns + 1).min(MAX_TURNS_COUNTED);
        falling.spend_reset();
        falling.restart_lock_delay(resets);
        let was_blocked = falling.is_blocked;
        self.cut_das(was_blocked);
        self.cue(Cue::Turn(to.x, to.y, to.rotation as u8, spin));
    }

    pub(super) fn fall(&mut self, frames: f64) {
        self.safe_steps = self.safe_steps.saturating_sub(1);
        let (resets, handling, board) = (self.resets(), &self.options.handling, &self.played.board);
        let is_soft = self.keys.is_down(Action::SoftDrop);
        let Some(falling) = &mut self.falling else { return };
        let mut rows = match self.gravity * frames {
            rows if !is_soft => rows,
            _ if handling.drops_instantly() => INSTANT_ROWS_A_FRAME * frames,
            rows => (rows * handling.sdf).max(MIN_SOFT_DROP_ROWS * handling.sdf),
        };
        if falling.is_out_of_resets(resets) && !board.fits(falling.placement.moved(0, -1)) {
            (rows, falling.must_lock) = (FORCED_ROWS, true);
        }
        let excess_turns = resets.map_or(0, |resets| falling.recent_turns.saturating_sub(resets + SPARE_TURNS));
        rows += STALL_ROWS_A_FRAME * frames * f64::from(excess_turns);

        let before = falling.placement.y;
        while rows > 0.0 && falling.sink(board, rows.min(1.0)) {
            rows -= rows.min(1.0);
        }
        let has_landed = rows > 0.0;
        if has_landed {
            falling.rested_frames += frames;
        }
        let is_due = falling.rested_frames > self.options.locktime || falling.must_lock;
        let locks = has_landed && (is_due || falling.is_out_of_resets(resets));
        let now = falling.placement.y;
        if now != before {
            self.drop_points += u32::from(is_soft) * u32::from(before.abs_diff(now));
            self.cue(Cue::Fall(now));
        }
        if locks {
            self.safe_steps = if handling.safelock { SAFE_STEPS } else { 0 };
            self.lock(false);
        }
    }

    pub(super) fn hard_drop(&mut self) {
        self.drop_points += HARD_DROP_POINTS * self.slam();
        self.lock(true);
    }
}
