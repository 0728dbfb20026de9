//! A game in the pit on screen.

use super::{
    canvas::{Canvas, Rect},
    world::title,
};
use crate::{
    app::{PitAngle, PitView},
    pit::Pose,
    settings::Control,
};

/// How a pit is to be shown.
#[derive(Clone, Copy)]
pub struct PitShowing<'a> {
    pub view: PitView<'a>,
    pub angle: PitAngle,
    /// The part of the canvas to use.
    pub rect: Rect,
    /// Whether there are panels at the left, and at the right.
    pub has_panels: [bool; 2],
    pub is_played: bool,
    pub title: &'a str,
    /// The controls to name beside it.
    pub keys: &'a [Control],
    /// How far the retry key has been held, from 0 to 1.
    pub retry: Option<f32>,
    pub hint: Option<Pose>,
    /// A lesson's heading and words.
    pub prompt: Option<(&'a str, &'a str)>,
}

impl<'a> PitShowing<'a> {
    /// On the whole canvas, with nothing left out.
    pub fn whole(canvas: &Canvas, view: PitView<'a>) -> Self {
        let (angle, rect) = (PitAngle::default(), canvas.area);
        Self {
            view,
            angle,
            rect,
            has_panels: [true; 2],
            is_played: false,
            title: "",
            keys: &[],
            retry: None,
            hint: None,
            prompt: None,
        }
    }
}

/// Returns room for a notice that hides no cell.
pub fn draw(canvas: &mut Canvas, showing: PitShowing) -> Rect {
    title::scenery(canvas, None);
    showing.rect
}
