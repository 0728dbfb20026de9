//! The editor's brush and cursor, worked by mouse, keys or pad.

use super::{Editor, Focus};
use crate::{
    audio::Sound,
    profile::input::{Key, PadButton},
    rules::{
        diagram::ROWS,
        well::{Cell, Piece, WIDTH},
    },
    ui::{
        Event, Nav, Press, Shared, Target,
        kit::Keys,
        menu::{Repeat, wrapped},
    },
};

pub const BRUSHES: [Cell; 8] = {
    use {Cell::Block, Piece::*};
    [Cell::Garbage, Block(I), Block(O), Block(T), Block(S), Block(Z), Block(J), Block(L)]
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Command {
    NextBrush(i32),
    /// By its place in [`BRUSHES`].
    Brush(usize),
}

pub(super) const KEYS: Keys<Command> = Keys(&[
    (Command::NextBrush(1), "COLOUR", &[Key::Tab], &[PadButton::RightBumper]),
    (Command::NextBrush(-1), "", &[], &[PadButton::LeftBumper]),
    (Command::Brush(0), "", &[Key::Digit1], &[]),
    (Command::Brush(1), "", &[Key::Digit2], &[]),
    (Command::Brush(2), "", &[Key::Digit3], &[]),
    (Command::Brush(3), "", &[Key::Digit4], &[]),
    (Command::Brush(4), "", &[Key::Digit5], &[]),
    (Command::Brush(5), "", &[Key::Digit6], &[]),
    (Command::Brush(6), "", &[Key::Digit7], &[]),
    (Command::Brush(7), "", &[Key::Digit8], &[]),
]);

#[derive(Default)]
pub struct Painting {
    /// Into [`BRUSHES`].
    pub brush: usize,
    /// Column and row.
    pub cursor: [usize; 2],
    pub is_pointed_at: bool,
    /// What the stroke in progress puts down, and the button that is held for it unless that is the mouse's.
    stroke: Option<(Cell, Option<Press>)>,
    /// Whether that stroke has changed anything, and so has its step to undo.
    has_changed: bool,
    repeat: Repeat,
}

impl Painting {
    pub(super) fn change_brush(&mut self, step: i32) {
        self.brush = wrapped(self.brush, step, BRUSHES.len());
    }

    pub(super) fn deadline_ms(&self, shared: &Shared) -> Option<u64> {
        self.repeat.due_ms(shared)
    }
}

impl Editor {
    /// Returns whether the event is spent, and not for the menu.
    pub(super) fn paint(&mut self, event: &Event, shared: &mut Shared) -> bool {
        let (painting, has_keys) = (&mut self.painting, matches!(self.focus, Focus::Cells));
        match (event, painting.repeat.press(event, shared).map(|(press, _)| press)) {
            (&Event::Hover(target), _) => {
                painting.is_pointed_at = matches!(target, Some(Target::Cell(_)));
                if let Some(Target::Cell(cell)) = target {
                    painting.cursor = cell;
                }
            }
            (&Event::Click(Target::Cell(cell)), _) => {
                painting.cursor = cell;
                self.begin_stroke(None, false, shared);
            }
            (&Event::Sweep(cell), _) => self.move_cursor(cell, true, shared),
            (&Event::Click(Target::Brush(brush)), _) => painting.brush = brush,
            (Event::Click(_), _) => {
                self.focus = Focus::Menu;
                return false;
            }
            (_, Some(press)) => {
                painting.is_pointed_at = false;
                match KEYS.command(press.button) {
                    Some(Command::NextBrush(step)) => painting.change_brush(step),
                    Some(Command::Brush(brush)) => painting.brush = brush,
                    None if has_keys => self.steer(press, shared),
                    None => {}
                }
            }
            _ => {}
        }
        has_keys
    }

    fn steer(&mut self, press: Press, shared: &mut Shared) {
        let [x, y] = self.painting.cursor;
        let is_drawing = matches!(self.painting.stroke, Some((_, Some(held))) if shared.buttons.is_down(held));
        let moved = |at: usize, step: i32, size: usize| at.saturating_add_signed(step as isize).min(size - 1);
        match press.nav() {
            Some(Nav::Adjust(step)) => self.move_cursor([moved(x, step, WIDTH), y], is_drawing, shared),
            Some(Nav::Move(step)) => self.move_cursor([x, moved(y, -step, ROWS)], is_drawing, shared),
            Some(nav @ (Nav::Choose | Nav::Remove)) => self.begin_stroke(Some(press), nav == Nav::Remove, shared),
            Some(Nav::Back) => {
                self.focus = Focus::Menu;
                shared.sound(Sound::MenuBack);
            }
            Some(Nav::Jump(_)) | None => shared.use_anywhere(shared.control(press)),
        }
    }

    /// A stroke that begins on the brush's own colour rubs out.
    fn begin_stroke(&mut self, held: Option<Press>, rubs_out: bool, shared: &mut Shared) {
        let (cursor @ [x, y], brush) = (self.painting.cursor, BRUSHES[self.painting.brush]);
        let ink = if rubs_out || self.sketch.board.rows()[y][x] == brush { Cell::Empty } else { brush };
        (self.painting.stroke, self.painting.has_changed) = (Some((ink, held)), false);
        self.move_cursor(cursor, true, shared);
    }

    /// A quick pointer skips cells, so the whole line to the new place is drawn.
    fn move_cursor(&mut self, to: [usize; 2], is_drawing: bool, shared: &mut Shared) {
        let from = std::mem::replace(&mut self.painting.cursor, to);
        let (Some((ink, _)), true) = (self.painting.stroke, is_drawing) else { return };
        let (steps, mut board) = (from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1])).max(1), self.sketch.board);
        for step in 0..=steps {
            let [x, y] = [0, 1].map(|axis| (from[axis] * (steps - step) + to[axis] * step + steps / 2) / steps);
            board.set(x, y, ink);
        }
        if board != self.sketch.board {
            let is_new_step = !std::mem::replace(&mut self.painting.has_changed, true);
            self.edit(is_new_step, shared, |sketch| sketch.board = board);
            shared.sound(Sound::Move);
        }
    }
}
