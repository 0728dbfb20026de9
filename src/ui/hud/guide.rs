//! A panel of words, each with its key: the legend of the basic keys, the keys of Zen, of the pit and of a drill, and the advice of
//! the coach and the hint.

use arrayvec::ArrayVec;

use super::Showing;
use crate::{
    profile::{
        input::Key,
        settings::{Control, MovesUsed},
    },
    rules::well::{Action, Coach, Goal, Step, Turn},
    ui::{kit::prelude::*, screens::Playing},
};

/// The height of a row. It is less than that of other lines, since there is little room beside a well.
const PITCH: i32 = LINE - 1;
const SPACE_SIGN: [i32; 2] = [letters(2), 5];
const STROKE: i32 = 2;

const LEGEND: [Control; 7] = [
    Control::Play(Action::Left),
    Control::Play(Action::Right),
    Control::Play(Action::Clockwise),
    Control::Play(Action::SoftDrop),
    Control::Play(Action::HardDrop),
    Control::Play(Action::Hold),
    Control::Pause,
];

const ZEN: [Control; 7] = [
    Control::Undo,
    Control::Redo,
    Control::Hint,
    Control::SlowerGravity,
    Control::FasterGravity,
    Control::CopyDiagram,
    Control::PasteDiagram,
];

#[derive(Default)]
pub struct Guide {
    heading: Line,
    /// A sentence over the rows.
    pub tip: &'static str,
    /// Words, their key, and what a click on them does.
    rows: ArrayVec<(&'static str, Line, Option<Target>), 8>,
    /// A bit for each row whose key is still to be tried.
    untried: u8,
}

impl Guide {
    pub fn of_rows(rows: impl IntoIterator<Item = (&'static str, Line, Option<Target>)>) -> Self {
        Self { rows: rows.into_iter().collect(), ..Self::default() }
    }

    fn of_controls(canvas: &Canvas, heading: Line, rows: impl IntoIterator<Item = (&'static str, Control)>) -> Self {
        let rows = rows.into_iter().map(|(words, control)| (words, canvas.keys_for(control, 0), None));
        Self { heading, ..Self::of_rows(rows) }
    }

    /// Advice if there is any, or else the keys if they are worth showing.
    pub fn of_game(canvas: &Canvas, showing: Showing) -> Option<Self> {
        let (view, game) = (showing.view, showing.view.game());
        let hold = Control::Play(Action::Hold);
        let hint = showing.playing.and_then(Playing::hinted);
        let must_hold = hint.zip(game.active()).is_some_and(|(hint, active)| hint.piece != active.piece);
        if let Some(step) = showing.playing.and_then(Playing::step).filter(|step| step.lesson().is_some()) {
            let keys = if must_hold { &[hold] } else { &step.keys[..] };
            let rows = keys.iter().map(|&control| (if must_hold { "HOLD FIRST" } else { control.label() }, control));
            return Some(Self {
                tip: &step.tip,
                untried: must_hold.into(),
                ..Self::of_controls(canvas, Line::new(), rows)
            });
        }
        if must_hold {
            return Some(Self::of_controls(canvas, text!("HINT"), [("HOLD FIRST", hold)]));
        }
        if view.arena.setup().coach != Coach::Off
            && let Some((_, fault)) = view.fault()
        {
            return Some(Self::of_path(canvas, text!("{} TOO MANY", fault.extra_presses), &fault.shortest));
        }
        let playing = showing.playing?;
        let useful = |controls: [Control; 7]| controls.into_iter().filter(|&it| it != hold || game.rules().has_hold);
        let listing = |controls| Self::of_controls(canvas, Line::new(), useful(controls).map(|it| (it.label(), it)));
        if game.goal() == Goal::Practice {
            return Some(listing(ZEN));
        }
        let (play, is_on_pad) = (&canvas.shared.settings.play, canvas.shared.buttons.is_using_pad);
        let untried = |used: MovesUsed| {
            let is_untried = |control| match control {
                Control::Play(action) => {
                    !used.has(action, is_on_pad) && canvas.keys_for(control, 0).as_str() != labels::UNBOUND
                }
                _ => false,
            };
            useful(LEGEND).enumerate().map(|(row, control)| u8::from(is_untried(control)) << row).sum::<u8>()
        };
        let is_needed = !play.played_before && untried(playing.moves_used_before) != 0;
        is_needed.then(|| Self { untried: untried(play.moves_used), ..listing(LEGEND) })
    }

    /// The presses that bring a piece to its place.
    pub fn of_path(canvas: &Canvas, heading: Line, keys: &[Step]) -> Self {
        let plain = |action| (Control::Play(action).label(), Control::Play(action));
        let direction = |dx| Control::Play(if dx < 0 { Action::Left } else { Action::Right });
        let steps = keys.iter().map(|&step| match step {
            Step::Tap(dx) => ("TAP", direction(dx)),
            Step::Slide(dx) => ("TO WALL", direction(dx)),
            Step::Turn(Turn::Clockwise) => plain(Action::Clockwise),
            Step::Turn(_) => plain(Action::CounterClockwise),
        });
        Self::of_controls(canvas, heading, steps)
    }

    /// That of its widest row, with the key's name in full.
    pub fn width(&self) -> i32 {
        self.rows.iter().map(|(words, key, _)| row_width(words, Pen::SMALL.width(key))).max().unwrap_or(0)
    }

    /// A row that is too wide has a sign for SPACE, or else takes two lines. Those for which there is no room are left out.
    pub fn contents(&self, panel: &mut Column) {
        if !self.heading.is_empty() {
            panel.if_room(PITCH, |canvas, strip| canvas.text(strip, &self.heading, Pen::ACCENT));
        }
        panel.want(self.width());
        if !self.tip.is_empty() {
            let tip = paragraph(self.tip);
            panel.if_room(height_of(&tip, panel.width) + GAP, |canvas, room| canvas.paragraph(room, &tip, Pen::ACCENT));
        }
        for (row, &(words, key, target)) in self.rows.iter().enumerate() {
            let pen = if self.untried >> row & 1 != 0 { Pen::ACCENT } else { Pen::MUTED };
            let fits = |key_width| row_width(words, key_width) <= panel.width;
            let has_name = fits(Pen::SMALL.width(&key));
            let has_sign = !has_name && key.as_str() == Key::Space.us_label() && fits(SPACE_SIGN[0]);
            panel.if_room(if has_name || has_sign { PITCH } else { 2 * PITCH }, |canvas, mut strip| {
                if let Some(target) = target {
                    canvas.hotspot(strip, target);
                }
                canvas.text(Rect { h: PITCH, ..strip }, words, pen);
                if has_sign {
                    space_sign(canvas, strip);
                } else {
                    canvas.text(strip.take_bottom(PITCH), &key, Pen::SMALL.right());
                }
            });
        }
    }

    /// Draws it across the top or the bottom of `room` and cuts it off, unless hardly any of it would fit.
    pub fn dock(&self, canvas: &mut Canvas, room: &mut Rect, edge: Edge) {
        if !self.rows.is_empty() && room.h >= 2 * (PITCH + Panel::LIGHT.margin) {
            Panel::LIGHT.stretched().dock(canvas, room, edge, |panel| self.contents(panel));
        }
    }
}

fn row_width(words: &str, key_width: i32) -> i32 {
    Pen::SMALL.width(words) + GLYPH + key_width
}

/// The usual sign for the space bar, which the font lacks, at the right of a row.
fn space_sign(canvas: &mut Canvas, mut row: Rect) {
    let [width, height] = SPACE_SIGN;
    // As a letter does, it leaves its last row and column empty.
    let mut sign =
        row.take_right(width).centred(width, GLYPH).take_top(GLYPH - 1).take_left(width - 1).take_bottom(height);
    for stroke in [Edge::Left, Edge::Right, Edge::Bottom].map(|edge| sign.take(edge, STROKE)) {
        canvas.fill(stroke, Colour::WHITE);
    }
}
