//! The pit in 3D: the shaft and all that is in it. Its space is the pit's own grid, with z upward.

pub mod effects;
pub mod eye;
pub mod glass;
pub mod pieces;
pub mod pointer;
pub mod shaft;
pub mod stack;

pub use effects::Effects;
pub use eye::Eye;
pub use pointer::Pointer;

use super::{PitView, Viewport};
use crate::{
    render::picture::Colour,
    rules::pit::{Layer, Pose, Size, bit},
};

/// Sheets are blended in the order of drawing, so this goes from the back to the front. `hint` is where the piece
/// should go.
pub fn draw(
    viewport: &mut Viewport,
    view: PitView,
    eye: &Eye,
    effects: &Effects,
    landing: Option<&Landing>,
    hint: Option<Pose>,
    theme: Colour,
) {
    shaft::draw(viewport, eye, view, effects, theme);
    effects.draw_behind(viewport, eye);
    stack::draw(viewport, eye, view.pit.stack(), effects);
    effects.draw_among(viewport, eye);
    pieces::draw(viewport, eye, view, landing, hint);
}

/// What would come of dropping the piece now.
pub struct Landing {
    pub pose: Pose,
    /// For each layer: the cells that it would fill, and those that it would shut in.
    pub fills: [Layer; Size::MAX_HEIGHT],
    pub covers: [Layer; Size::MAX_HEIGHT],
    pub clears: u32,
}

impl Landing {
    /// `None` without a piece, or for a player who has switched the ghost off.
    pub fn of(viewport: &Viewport, view: PitView) -> Option<Self> {
        let (pose, mut stack) = (view.pit.ghost().filter(|_| viewport.appearance.ghost)?, *view.pit.stack());
        Some(Self {
            pose,
            fills: layers_of(pose),
            covers: stack.covered_by(pose),
            clears: stack.lock(pose).count_ones(),
        })
    }

    pub fn holes(&self) -> u32 {
        self.covers.iter().map(|layer| layer.count_ones()).sum()
    }
}

pub fn layers_of(pose: Pose) -> [Layer; Size::MAX_HEIGHT] {
    let mut layers = [0; Size::MAX_HEIGHT];
    pose.cells().for_each(|[x, y, z]| layers[z as usize] |= bit(x, y));
    layers
}
