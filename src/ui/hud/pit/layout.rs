//! Where the pit and its panels go. The pit has a room of its own, so that no panel can hide a cell from any angle.

use super::{PitShowing, panels};
use crate::ui::kit::prelude::*;

const PANEL_WIDTH: i32 = 112;
const NEXT_HEIGHT: i32 = 62;
const BANNER_HEIGHT: i32 = 20;
const VERDICT_HEIGHT: i32 = 13;
/// The columns leave the corner to the pause button if they then have this much.
const MIN_COLUMN_HEIGHT: i32 = 250;
/// The most that these two panels take in portrait.
const KEYS_WIDTH: i32 = letters(18);
const LAYERS_WIDTH: i32 = 208;

/// A panel that is left out has no rectangle.
#[derive(Default)]
pub struct Layout {
    pub pit: Rect,
    /// Over the pit for the names of clears, and under it for what a drop would do.
    pub banner: Option<Rect>,
    pub verdict: Option<Rect>,
    pub figures: Option<Rect>,
    /// Room for them, and the edge of it that they keep to.
    pub keys: Option<(Rect, Edge)>,
    pub turns: Option<Rect>,
    pub next: Option<Rect>,
    pub layers: Option<Rect>,
    pub notice: Rect,
}

impl Layout {
    pub fn of(canvas: &Canvas, showing: PitShowing, rect: Rect) -> Self {
        let mut layout = Self::default();
        if showing.has_panels == [false; 2] {
            return Self { pit: rect.inset(GAP, rect.h / 16), notice: rect, ..layout };
        }
        let mut middle =
            if canvas.is_portrait() { layout.stacked(showing, rect) } else { layout.beside(showing, rect) };
        // The words keep close to the pit where it is narrower than its room is high.
        middle = middle.at_most(middle.w, middle.w * 3 / 2);
        layout.banner = showing.prompt.is_none().then(|| middle.take_top(BANNER_HEIGHT));
        layout.verdict = Some(middle.take_bottom(VERDICT_HEIGHT));
        Self { pit: middle, ..layout }
    }

    /// What the left hand does is at the left. Returns the room between the columns.
    fn beside(&mut self, showing: PitShowing, rect: Rect) -> Rect {
        let size = showing.view.pit.setup().size();
        let mut block =
            rect.centred(rect.w.min(rect.h - BANNER_HEIGHT - VERDICT_HEIGHT + 2 * (PANEL_WIDTH + GAP)), rect.h);
        let [mut left, mut right] = [block.take_left(PANEL_WIDTH), block.take_right(PANEL_WIDTH)].map(|column| {
            // The corner is for the pause button.
            let spare = (rect.h - MIN_COLUMN_HEIGHT).clamp(0, BANNER_HEIGHT);
            Rect { y: column.y + spare, h: column.h - spare - spare.min(VERDICT_HEIGHT), ..column }
        });
        self.notice = Rect { w: left.right() - rect.x, ..rect };
        if showing.has_panels[0] {
            self.figures = showing.prompt.is_none().then(|| take(&mut left, panels::FIGURES_HEIGHT));
            self.turns = showing.is_played.then(|| left.take_bottom(panels::TURNS_HEIGHT));
            left.take_bottom(GAP);
            self.keys = Some((left, Edge::Bottom));
        }
        if showing.has_panels[1] {
            self.next = showing.prompt.is_none().then(|| take(&mut right, NEXT_HEIGHT).take_left(NEXT_HEIGHT));
            self.layers = Some(right.take_bottom(right.h.min(panels::layers_height(size))));
        }
        block.inset(GAP, 0)
    }

    /// The figures above the pit, and the help below it. Returns the room between.
    fn stacked(&mut self, showing: PitShowing, mut rect: Rect) -> Rect {
        if showing.prompt.is_none() {
            let mut strip = rect.take_top(NEXT_HEIGHT + ROW).take_bottom(NEXT_HEIGHT);
            strip = strip.at_most(PANEL_WIDTH + KEYS_WIDTH + NEXT_HEIGHT + 2 * GAP, strip.h);
            self.figures = Some(strip.take_left(PANEL_WIDTH));
            self.next = Some(strip.take_right(NEXT_HEIGHT));
            self.keys = Some((strip.inset(GAP, 0), Edge::Top));
        }
        let mut strip = rect.take_bottom(panels::TURNS_HEIGHT);
        self.notice = strip;
        strip = strip.at_most(PANEL_WIDTH + GAP + LAYERS_WIDTH, strip.h);
        self.turns = showing.is_played.then(|| strip.take_left(PANEL_WIDTH + GAP).take_left(PANEL_WIDTH));
        self.layers = Some(strip.at_most(LAYERS_WIDTH, strip.h));
        rect
    }
}

fn take(column: &mut Rect, height: i32) -> Rect {
    column.take_top(height + GAP).take_top(height)
}
