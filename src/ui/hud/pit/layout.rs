//! Where the pit and its panels go. The pit has a room of its own, so that no panel can hide a cell from any angle.

use super::{PitShowing, panels};
use crate::ui::kit::prelude::*;

const BANNER_HEIGHT: i32 = 20;
const VERDICT_HEIGHT: i32 = ROW;
/// The most that the panels stand off from the pit, as a share of its height, so that its surroundings show.
const AIR: [i32; 2] = [1, 4];

/// A panel that is left out has no rectangle.
#[derive(Default)]
pub struct Layout {
    pub pit: Rect,
    /// Over the pit for the names of clears, and under it for what a drop would do.
    pub banner: Option<Rect>,
    pub verdict: Option<Rect>,
    pub figures: Option<Rect>,
    /// In a column they keep to the bottom of it.
    pub keys: Option<Rect>,
    pub turns: Option<Rect>,
    pub next: Option<Rect>,
    pub layers: Option<Rect>,
    pub notice: Rect,
}

impl Layout {
    pub fn of(canvas: &mut Canvas, showing: PitShowing, rect: Rect) -> Self {
        let mut layout = Self::default();
        let is_bare = showing.has_panels == [false; 2];
        if is_bare && showing.rect != canvas.area {
            return Self { pit: rect.inset(GAP, rect.h / 16), notice: rect, ..layout };
        }
        let panel = panels::measure(canvas, showing, rect);
        let mut middle = if canvas.is_portrait() {
            layout.stacked(showing, rect, panel)
        } else {
            layout.beside(showing, rect, panel)
        };
        // The words keep close to the pit where it is narrower than its room is high.
        middle = middle.at_most(middle.w, middle.w * 3 / 2);
        layout.banner = showing.prompt.is_none().then(|| middle.take_top(BANNER_HEIGHT));
        layout.verdict = Some(middle.take_bottom(VERDICT_HEIGHT));
        // The pit stays where it is when its panels go, and so does the lowest tier's image of the stage.
        Self { pit: middle, ..if is_bare { Self { notice: rect, ..Self::default() } } else { layout } }
    }

    /// Two columns of one width, with what the left hand does at the left. Returns the room between them.
    fn beside(&mut self, showing: PitShowing, rect: Rect, [width, height]: [i32; 2]) -> Rect {
        let side = rect.h - BANNER_HEIGHT - VERDICT_HEIGHT;
        let width = width.min((rect.w - side) / 2 - GAP).max(panels::TURNS_SIZE[0]);
        let mut block = rect.at_most(side + 2 * (width + side * AIR[0] / AIR[1]), rect.h);
        let [mut left, mut right] = [block.take_left(width), block.take_right(width)].map(|mut column| {
            // The corner is for the pause button.
            column.take_top(if showing.prompt.is_none() { BANNER_HEIGHT } else { 0 });
            column
        });
        self.notice = Rect { w: left.right() - rect.x, ..rect };
        if showing.has_panels[0] {
            self.figures = showing.prompt.is_none().then(|| take(&mut left, height));
            self.turns = showing.is_played.then(|| left.take_bottom(panels::TURNS_SIZE[1]));
            left.take_bottom(GAP);
            self.keys = Some(left);
        }
        if showing.has_panels[1] {
            self.next = showing.prompt.is_none().then(|| take(&mut right, height));
            self.layers = Some(right.take_bottom(right.h.min(panels::layers_height(showing.view.pit.setup().size()))));
        }
        block.inset(GAP, 0)
    }

    /// Three columns of one width, with the figures above the pit and the help below it. Returns the room between.
    fn stacked(&mut self, showing: PitShowing, mut rect: Rect, [width, height]: [i32; 2]) -> Rect {
        let width = width.min((rect.w - 2 * GAP) / 3).max(panels::TURNS_SIZE[0]);
        let across = |strip: Rect| strip.at_most(3 * width + 2 * GAP, strip.h);
        if showing.prompt.is_none() {
            let mut strip = across(rect.take_top(ROW + height).take_bottom(height));
            self.figures = Some(strip.take_left(width));
            self.next = Some(strip.take_right(width));
            self.keys = Some(strip.inset(GAP, 0));
            rect.take_top(GAP);
        }
        self.notice = rect.take_bottom(panels::TURNS_SIZE[1]);
        let mut strip = across(self.notice);
        self.turns = showing.is_played.then(|| strip.take_left(width + GAP).take_left(width));
        self.layers = Some(strip.at_most(2 * width + GAP, strip.h));
        rect
    }
}

fn take(column: &mut Rect, height: i32) -> Rect {
    column.take_top(height + GAP).take_top(height)
}
