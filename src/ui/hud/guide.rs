//! Help beside the well: the keys in a first game and in Zen, and the advice of the coach and the hint.

use arrayvec::ArrayVec;

use super::Showing;
use crate::{
    profile::settings::Control,
    render::picture::Colour,
    rules::well::{Action, Coach, Goal, Step, Turn},
    ui::kit::canvas::{Canvas, LIGHT_MARGIN, Line, Pen, Rect, text},
    world::palette::{ACCENT, MUTED},
};

const ROW: i32 = 10;

const FIRST_GAME: [Control; 7] = [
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

/// Words, each with the control that they are about.
#[derive(Default)]
pub struct Guide {
    heading: Line,
    rows: ArrayVec<(&'static str, Control), 8>,
}

impl Guide {
    pub fn keys(canvas: &Canvas, showing: Showing) -> Option<Self> {
        let game = showing.view.game();
        let controls = match showing.playing? {
            _ if game.goal() == Goal::Practice => ZEN,
            _ if !canvas.shared.settings.play.played_before => FIRST_GAME,
            _ => return None,
        };
        let is_useful = |&control: &Control| control != Control::Play(Action::Hold) || game.rules().has_hold;
        Some(Self {
            rows: controls.into_iter().filter(is_useful).map(|it| (it.label(), it)).collect(),
            ..Self::default()
        })
    }

    /// That the hint is for the other piece or, after a fault, the shortest keys.
    pub fn advice(showing: Showing) -> Option<Self> {
        let hint = showing.playing.and_then(|playing| playing.hint.placement);
        if hint.zip(showing.view.game().active()).is_some_and(|(hint, active)| hint.piece != active.piece) {
            return Some(Self {
                heading: text!("HINT"),
                rows: [("HOLD FIRST", Control::Play(Action::Hold))].into_iter().collect(),
            });
        }
        let (_, fault) = showing.view.fault().filter(|_| showing.view.arena.setup().coach != Coach::Off)?;
        Some(Self::of_keys(text!("{} TOO MANY", fault.extra_presses), &fault.shortest))
    }

    pub fn of_keys(heading: Line, keys: &[Step]) -> Self {
        let plain = |action| (Control::Play(action).label(), Control::Play(action));
        let direction = |dx| Control::Play(if dx < 0 { Action::Left } else { Action::Right });
        let steps = keys.iter().map(|&step| match step {
            Step::Tap(dx) => ("TAP", direction(dx)),
            Step::Slide(dx) => ("TO WALL", direction(dx)),
            Step::Turn(Turn::Clockwise) => plain(Action::Clockwise),
            Step::Turn(_) => plain(Action::CounterClockwise),
        });
        Self { heading, rows: steps.collect() }
    }

    /// Each row's words and key, and how many lines they take.
    fn lines<'a>(&'a self, canvas: &'a Canvas, width: i32) -> impl Iterator<Item = (&'static str, Line, i32)> + 'a {
        self.rows.iter().map(move |&(words, control)| {
            let key = canvas.keys_for(control, 0);
            (words, key, if row_width(words, &key) <= width { 1 } else { 2 })
        })
    }

    /// The width at which no row takes two lines.
    pub fn width(&self, canvas: &Canvas) -> i32 {
        self.rows.iter().map(|&(words, control)| row_width(words, &canvas.keys_for(control, 0))).max().unwrap_or(0)
    }

    pub fn height(&self, canvas: &Canvas, width: i32) -> i32 {
        let lines: i32 = self.lines(canvas, width).map(|(.., lines)| lines).sum();
        (lines + i32::from(!self.heading.is_empty())) * ROW + 2 * LIGHT_MARGIN
    }

    /// Off the top of the column, or as much of it as fits there.
    pub fn draw(&self, canvas: &mut Canvas, column: &mut Rect) {
        let rows: ArrayVec<_, 8> = self.lines(canvas, column.w).collect();
        let mut inside = canvas.light_panel(column.take_top(self.height(canvas, column.w).min(column.h)));
        if !self.heading.is_empty() {
            canvas.text(inside.take_top(ROW), &self.heading, Pen::SMALL.coloured(ACCENT));
        }
        for (words, key, lines) in rows {
            let mut strip = inside.take_top(lines * ROW);
            if inside.h >= 0 {
                canvas.text(Rect { h: ROW, ..strip }, words, Pen::SMALL.coloured(MUTED));
                canvas.text(strip.take_bottom(ROW), &key, Pen::SMALL.right().coloured(Colour::WHITE));
            }
        }
    }
}

fn row_width(words: &str, key: &str) -> i32 {
    Pen::SMALL.width(words) + Pen::SMALL.width(key) + 8 + 2 * LIGHT_MARGIN
}
