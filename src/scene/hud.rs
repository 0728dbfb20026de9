//! A game on screen: its wells, and the panels beside them.

mod callouts;
mod figures;
mod guide;
mod solo;
mod versus;

use super::{
    canvas::{Canvas, Rect},
    palette,
    world::progress,
};
use crate::{
    app::{Play, Stage},
    game::Event,
    picture::Colour,
};

const THEME_FADE_MS: u32 = 1200;

/// How a game is to be shown.
#[derive(Clone, Copy)]
pub struct Showing<'a> {
    pub stage: Stage<'a>,
    /// `None` in a replay.
    pub play: Option<&'a Play>,
    /// The part of the canvas to use.
    pub rect: Rect,
    /// Leaves out the stack and the previews.
    pub is_hidden: bool,
    /// Whether there are panels at the left, and at the right.
    pub has_panels: [bool; 2],
}

/// Returns the room left of the well.
pub fn draw(canvas: &mut Canvas, showing: Showing) -> Rect {
    if showing.stage.arena.games().len() > 1 { versus::draw(canvas, showing) } else { solo::draw(canvas, showing) }
}

/// The colour behind a game. It fades from the last level's.
pub fn theme(canvas: &mut Canvas, stage: Stage) -> Colour {
    let game = &stage.arena.games()[0];
    if !game.mode().levels_up() {
        return palette::theme([1, 1, 2, 3, 7, 5, 4][game.mode().index()] + stage.arena.round());
    }
    let done =
        stage.recent.age(0, |event| *event == Event::LevelUp).map_or(1.0, |age_ms| progress(age_ms, THEME_FADE_MS));
    if done < 1.0 && canvas.app.is_running() {
        canvas.redraw_in(0);
    }
    palette::theme(game.level() - 1).mixed(palette::theme(game.level()), done)
}
