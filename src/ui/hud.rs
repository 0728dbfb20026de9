//! A game on screen: its wells, and the panels beside them.

pub mod boxes;
pub mod callouts;
pub mod figures;
pub mod guide;
pub mod pit;
mod solo;
#[cfg(test)]
mod tests;
pub mod versus;

use crate::{
    profile::modes::Mode,
    ui::{
        kit::{Canvas, Rect},
        screens::{Playing, ResultPage},
    },
    world::GameView,
};

/// The height of a well, with its floor and the rows where pieces appear.
const ROWS_IN_OUTLINE: i32 = 25;
const ROWS_ABOVE_RIM: i32 = 3;

/// How a game is to be shown.
#[derive(Clone, Copy)]
pub struct Showing<'a> {
    pub mode: Mode,
    pub view: GameView<'a>,
    /// `None` unless someone is playing it.
    pub playing: Option<&'a Playing>,
    /// The page that follows, if it has just been played.
    pub result: Option<&'a ResultPage>,
    /// The part of the canvas to use.
    pub rect: Rect,
    /// Leaves out the stack and the previews.
    pub is_hidden: bool,
    /// Whether there are panels at the left, and at the right.
    pub has_panels: [bool; 2],
}

impl<'a> Showing<'a> {
    /// On the whole canvas, with nothing left out.
    pub fn whole(canvas: &Canvas, mode: Mode, view: GameView<'a>) -> Self {
        Self { mode, view, playing: None, result: None, rect: canvas.area, is_hidden: false, has_panels: [true; 2] }
    }
}

/// Returns room for a notice that hides no cell.
pub fn draw(canvas: &mut Canvas, showing: Showing) -> Rect {
    if showing.view.arena.games().len() > 1 { versus::draw(canvas, showing) } else { solo::draw(canvas, showing) }
}

/// The height of the rim of a well with this outline, which the panels beside it are level with.
pub fn rim_of(outline: Rect) -> i32 {
    outline.y + outline.h * ROWS_ABOVE_RIM / ROWS_IN_OUTLINE
}

/// The room that shows the floor under a well.
pub fn floor_margin(rect: Rect) -> i32 {
    rect.h / (ROWS_IN_OUTLINE + ROWS_ABOVE_RIM)
}
