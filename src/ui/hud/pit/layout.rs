//! Where the pit and its panels go. The pit has a room of its own, so that no panel can hide a cell from any angle.

use super::{PitShowing, panels};
use crate::ui::kit::canvas::{Canvas, LIGHT_MARGIN, LINE, Rect, wrap};

const GAP: i32 = 4;
const PANEL_WIDTH: i32 = 112;
const NEXT_HEIGHT: i32 = 62;
const BANNER_HEIGHT: i32 = 20;
const VERDICT_HEIGHT: i32 = 13;
const WIDEST_PROMPT: i32 = 464;

/// A panel that is left out has no rectangle.
#[derive(Default)]
pub struct Layout {
    pub pit: Rect,
    /// Over the pit for the names of clears, and under it for what a drop would do.
    pub banner: Option<Rect>,
    pub verdict: Option<Rect>,
    pub prompt: Option<Rect>,
    pub figures: Option<Rect>,
    pub keys: Option<Rect>,
    pub turns: Option<Rect>,
    pub next: Option<Rect>,
    pub layers: Option<Rect>,
    pub notice: Rect,
}

impl Layout {
    pub fn of(canvas: &Canvas, showing: PitShowing) -> Self {
        let (mut layout, mut rect) = (Self::default(), showing.rect.inset(2, 2));
        if showing.has_panels == [false; 2] {
            return Self { pit: rect.inset(GAP, rect.h / 16), notice: rect, ..layout };
        }
        if let Some((_, text)) = showing.prompt {
            let width = rect.w.min(WIDEST_PROMPT);
            let height = (1 + wrap(text, width - 2 * LIGHT_MARGIN).count() as i32) * LINE + 2 * LIGHT_MARGIN;
            layout.prompt = Some(rect.take_top(height + 2).take_top(height).centred(width, height));
        }
        let mut middle = if canvas.is_portrait() {
            layout.stacked(canvas, showing, rect)
        } else {
            layout.beside(canvas, showing, rect)
        };
        // The words keep close to the pit where it is narrower than its room is high.
        middle = middle.centred(middle.w, middle.h.min(middle.w * 3 / 2));
        layout.banner = showing.prompt.is_none().then(|| middle.take_top(BANNER_HEIGHT));
        layout.verdict = Some(middle.take_bottom(VERDICT_HEIGHT));
        Self { pit: middle, ..layout }
    }

    /// What the left hand does is at the left. Returns the room between the columns.
    fn beside(&mut self, canvas: &Canvas, showing: PitShowing, rect: Rect) -> Rect {
        let size = showing.view.pit.setup().size();
        let mut block =
            rect.centred(rect.w.min(rect.h - BANNER_HEIGHT - VERDICT_HEIGHT + 2 * (PANEL_WIDTH + GAP)), rect.h);
        let [mut left, mut right] = [block.take_left(PANEL_WIDTH), block.take_right(PANEL_WIDTH)].map(|column| {
            // The corner is for the pause button.
            let spare = (rect.h - 250).clamp(0, BANNER_HEIGHT);
            Rect { y: column.y + spare, h: column.h - spare - spare.min(VERDICT_HEIGHT), ..column }
        });
        self.notice = Rect { w: left.right() - rect.x, ..rect };
        if showing.has_panels[0] {
            self.figures = showing.prompt.is_none().then(|| take(&mut left, panels::FIGURES_HEIGHT));
            self.turns = showing.is_played.then(|| left.take_bottom(panels::TURNS_HEIGHT));
            left.take_bottom(GAP);
            self.keys = Some(left.take_bottom(panels::keys_height(canvas, showing, left.w).min(left.h)));
        }
        if showing.has_panels[1] {
            self.next = showing.prompt.is_none().then(|| take(&mut right, NEXT_HEIGHT).take_left(NEXT_HEIGHT));
            self.layers = Some(right.take_bottom(right.h.min(panels::layers_height(size))));
        }
        block.inset(GAP, 0)
    }

    /// The figures above the pit, and the help below it. Returns the room between.
    fn stacked(&mut self, canvas: &Canvas, showing: PitShowing, mut rect: Rect) -> Rect {
        if showing.prompt.is_none() {
            let mut strip = rect.take_top(NEXT_HEIGHT + 14).take_bottom(NEXT_HEIGHT);
            strip = strip.centred(strip.w.min(2 * (PANEL_WIDTH + GAP) + NEXT_HEIGHT + 32), strip.h);
            self.figures = Some(strip.take_left(PANEL_WIDTH));
            self.next = Some(strip.take_right(NEXT_HEIGHT));
            let room = strip.inset(GAP, 0);
            self.keys = Some(Rect { h: panels::keys_height(canvas, showing, room.w).min(room.h), ..room });
        }
        let mut strip = rect.take_bottom(panels::TURNS_HEIGHT);
        self.notice = strip;
        strip = strip.centred(strip.w.min(PANEL_WIDTH + GAP + 208), strip.h);
        self.turns = showing.is_played.then(|| strip.take_left(PANEL_WIDTH + GAP).take_left(PANEL_WIDTH));
        self.layers = Some(strip.centred(strip.w.min(208), strip.h));
        rect
    }
}

fn take(column: &mut Rect, height: i32) -> Rect {
    column.take_top(height + GAP).take_top(height)
}
