//! A game on screen: its wells, and the panels beside them.

mod boxes;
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
    app::{GameView, screens::Playing},
    game::Event,
    picture::Colour,
};

const THEME_FADE_MS: u32 = 1200;

/// How a game is to be shown.
#[derive(Clone, Copy)]
pub struct Showing<'a> {
    pub view: GameView<'a>,
    /// `None` unless someone is playing it.
    pub playing: Option<&'a Playing>,
    /// The part of the canvas to use.
    pub rect: Rect,
    /// Leaves out the stack and the previews.
    pub is_hidden: bool,
    /// Whether there are panels at the left, and at the right.
    pub has_panels: [bool; 2],
}

impl<'a> Showing<'a> {
    /// On the whole canvas, with nothing left out.
    pub fn whole(canvas: &Canvas, view: GameView<'a>) -> Self {
        Self { view, playing: None, rect: canvas.area, is_hidden: false, has_panels: [true; 2] }
    }
}

/// Returns room for a notice that hides no cell.
pub fn draw(canvas: &mut Canvas, showing: Showing) -> Rect {
    if showing.view.arena.games().len() > 1 { versus::draw(canvas, showing) } else { solo::draw(canvas, showing) }
}

/// The colour behind a game. It fades from the last level's.
pub fn theme(canvas: &mut Canvas, view: GameView) -> Colour {
    let game = view.game();
    if !game.mode().levels_up() {
        return palette::theme([1, 1, 2, 3, 7, 5, 4][game.mode().index()] + view.arena.round());
    }
    let done = view.age(|event| *event == Event::LevelUp).map_or(1.0, |age_ms| progress(age_ms, THEME_FADE_MS));
    if done < 1.0 && canvas.is_running {
        canvas.redraw_in(0);
    }
    palette::theme(game.level() - 1).mixed(palette::theme(game.level()), done)
}
