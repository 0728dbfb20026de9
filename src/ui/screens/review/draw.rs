//! REVIEW: the player's line and the bot's in two wells, a panel about the piece or the summary, and the timeline.

mod bar;
mod context;
mod habits;
mod panel;
mod strokes;
mod wells;

use crate::ui::{kit::prelude::*, screens::ReviewPage};

/// The two kinds of mark differ in lightness and in place too.
const FAULT: Colour = Colour::hex(0x7fd0ff);
const COSTLY: Colour = Colour::hex(0xff5a4a);
const BETTER: Colour = Colour::hex(0x6cf09a);
const PANEL_WIDTH: i32 = letters(28);
/// The room that is kept for the panel, so that neither its top nor the wells move from piece to piece.
const PANEL_HEIGHT: i32 = 25 * LINE;
const PORTRAIT_PANEL_HEIGHT: i32 = 16 * LINE;

impl ReviewPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        let mut room = canvas.safe_area();
        Panel::BAR.as_strip_of(room.h / 5).dock(canvas, &mut room, Edge::Bottom, |bar| bar::contents(bar, self));
        let context_width = if self.is_match() { context::width(canvas) + GAP } else { 0 };
        let mut place = if canvas.is_portrait() {
            let height = (room.h * 2 / 5).clamp(PORTRAIT_PANEL_HEIGHT, PANEL_HEIGHT);
            room = room.at_most(BAR_WIDTH, room.h);
            room.take_bottom(height)
        } else {
            // The two wells together are about square.
            room = room.at_most(context_width + room.h + PANEL_WIDTH, room.h);
            room.take_right(PANEL_WIDTH).at_most(PANEL_WIDTH, PANEL_HEIGHT)
        };
        room.take(canvas.edge(Edge::Right, Edge::Bottom), GAP);
        let beside = room.take_left(context_width).at_most(context_width, PANEL_HEIGHT);
        if let Some(note) = self.note().filter(|_| self.is_match()) {
            let mut beside = Rect { w: beside.w - GAP, ..beside };
            Panel::LIGHT.stack(canvas, &mut beside, |card| context::contents(card, self, note));
        }
        let contents = if self.is_on_summary { habits::contents } else { panel::contents };
        Panel::CARD.stack(canvas, &mut place, |card| contents(card, self));
        wells::draw(canvas, self, room);
    }
}
