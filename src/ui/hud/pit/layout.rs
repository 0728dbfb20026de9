//! Where the pit and its panels go. The pit has a room of its own, so that no panel can hide a cell from any angle.

use super::{PitShowing, panels};
use crate::ui::kit::prelude::*;

const BANNER_HEIGHT: i32 = 20;
const VERDICT_HEIGHT: i32 = ROW;
/// Of the pit's height: the most that the panels stand off from it, so that its surroundings show.
const AIR_PERCENT: i32 = 25;
/// Of the pit's width: the most height that it and its words take.
const HEIGHT_PERCENT: i32 = 150;
/// Over and under a pit that stands beside a menu, one part in this many of the room is left free.
const MARGIN_SHARE: i32 = 16;
/// In portrait.
const COLUMNS: i32 = 3;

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
            return Self { pit: rect.inset(GAP, rect.h / MARGIN_SHARE), notice: rect, ..layout };
        }
        let panel = panels::measure(canvas, showing, rect);
        let mut middle = if canvas.is_portrait() {
            layout.stacked(showing, rect, panel)
        } else {
            layout.beside(showing, rect, panel)
        };
        // The words keep close to the pit where it is narrower than its room is high.
        middle = middle.at_most(middle.w, middle.w * HEIGHT_PERCENT / 100);
        layout.banner = showing.prompt.is_none().then(|| middle.take_top(BANNER_HEIGHT));
        layout.verdict = Some(middle.take_bottom(VERDICT_HEIGHT));
        // The pit stays where it is when its panels go, and so does the lowest tier's image of the stage.
        Self { pit: middle, ..if is_bare { Self { notice: rect, ..Self::default() } } else { layout } }
    }

    /// Two columns of one width, with what the left hand does at the left. Returns the room between them.
    fn beside(&mut self, showing: PitShowing, rect: Rect, [width, height]: [i32; 2]) -> Rect {
        let side = rect.h - BANNER_HEIGHT - VERDICT_HEIGHT;
        let width = width.min((rect.w - side) / 2 - GAP).max(panels::TURNS_SIZE[0]);
        let mut block = rect.at_most(side + 2 * (width + side * AIR_PERCENT / 100), rect.h);
        let [mut left, mut right] = block.take_sides(width).map(|mut column| {
            // The corner is for the pause button.
            column.take_top(if showing.prompt.is_none() { BANNER_HEIGHT } else { 0 });
            column
        });
        self.notice = rect.left_of(left.right());
        if showing.has_panels[0] {
            self.figures = showing.prompt.is_none().then(|| left.dock(Edge::Top, height, GAP));
            self.turns = showing.is_played.then(|| left.take_bottom(panels::TURNS_SIZE[1]));
            left.take_bottom(GAP);
            self.keys = Some(left);
        }
        if showing.has_panels[1] {
            self.next = showing.prompt.is_none().then(|| right.dock(Edge::Top, height, GAP));
            self.layers = Some(right.take_bottom(right.h.min(panels::layers_height(showing.view.pit.setup().size()))));
        }
        block.inset(GAP, 0)
    }

    /// Three columns of one width, with the figures above the pit and the help below it. Returns the room between.
    fn stacked(&mut self, showing: PitShowing, mut rect: Rect, [width, height]: [i32; 2]) -> Rect {
        let width = width.min((rect.w + GAP) / COLUMNS - GAP).max(panels::TURNS_SIZE[0]);
        let across = |strip: Rect| strip.at_most(COLUMNS * (width + GAP) - GAP, strip.h);
        if showing.prompt.is_none() {
            let mut strip = across(rect.take_top(ROW + height).take_bottom(height));
            [self.figures, self.next] = strip.take_sides(width).map(Some);
            self.keys = Some(strip.inset(GAP, 0));
            rect.take_top(GAP);
        }
        self.notice = rect.take_bottom(panels::TURNS_SIZE[1]);
        let mut strip = across(self.notice);
        self.turns = showing.is_played.then(|| strip.dock(Edge::Left, width, GAP));
        self.layers = Some(strip.at_most(2 * width + GAP, strip.h));
        rect
    }
}
