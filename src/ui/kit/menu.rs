//! The parts that menus are made of: rows with a selector, scrolling, values with arrows, and sliders.

use super::{Canvas, Column, GAP, GLYPH, LINE, MARGIN, Pen, Rect, letters};
use crate::{
    render::picture::Colour,
    ui::{List, Target},
    world::palette::{ACCENT, FAINT, MUTED},
};

/// The height of a row, unless it is squeezed.
pub const ROW: i32 = LINE + 3;
const SELECTION: Colour = Colour::hex(0x23263a);
/// A menu of this many rows never scrolls.
const MIN_ROWS: usize = 5;
const SELECTOR_WIDTH: i32 = GLYPH + 4;
const ARROW_WIDTH: i32 = GLYPH + 2;
const TRACK_HEIGHT: i32 = 3;
const KNOB: [i32; 2] = [3, 7];

/// A row that has been drawn, for its screen to add to.
pub struct MenuRow {
    pub index: usize,
    /// All of it after the selector, the label included.
    pub room: Rect,
    pub colour: Colour,
    pub is_selected: bool,
}

/// The width of a value of this many letters between its arrows.
pub const fn choice_width(count: i32) -> i32 {
    letters(count) + 2 * ARROW_WIDTH
}

impl Column<'_, '_> {
    /// A list's rows, which are in small text in every menu. Where room is short they close up, and then scroll.
    pub fn menu(&mut self, list: &List) {
        self.menu_with(list, |_, _| ());
    }

    /// The same, with more on each row than its label.
    pub fn menu_with(&mut self, list: &List, add: impl Fn(&mut Canvas, MenuRow)) {
        self.grouped_menu(list, |_| "", add);
    }

    /// The same, with a heading wherever a row's `group` differs from the last. A group with no name has a rule.
    ///
    /// A row that leaves the page stays in sight while the others scroll, so that the mouse always has a way out.
    pub fn grouped_menu(
        &mut self,
        list: &List,
        group: impl Fn(usize) -> &'static str,
        add: impl Fn(&mut Canvas, MenuRow),
    ) {
        // Each line is a row's index, and whether it is the heading before that row.
        let lines = (0..list.labels.len()).flat_map(|index| {
            let begins_group = group(index) != index.checked_sub(1).map_or("", &group);
            begins_group.then_some((index, true)).into_iter().chain([(index, false)])
        });
        let count = lines.clone().count();
        self.want(SELECTOR_WIDTH + Pen::SMALL.widest(&list.labels) + GAP);
        self.flexible(count.min(MIN_ROWS) as i32 * LINE, count as i32 * ROW, |canvas, mut room| {
            let anchor = lines.clone().position(|line| line == (list.anchor, false)).unwrap_or(0);
            let pitch = (room.h / count as i32).max(LINE);
            let is_pinned = count as i32 * pitch > room.h && list.has_exit;
            let pinned = is_pinned.then(|| (count - 1, room.take_bottom(pitch)));
            for (number, strip) in canvas.scroll(room, pitch, count - usize::from(is_pinned), anchor).chain(pinned) {
                match lines.clone().nth(number) {
                    Some((index, false)) => {
                        let row = canvas.row(list, index, strip);
                        add(canvas, row);
                    }
                    Some((index, _)) if !group(index).is_empty() => {
                        canvas.text(strip, group(index), Pen::SMALL.coloured(MUTED.dimmed(0.8)));
                    }
                    _ => canvas.rule(strip),
                }
            }
        });
    }

    /// A value between two arrows, in the middle of a row of its own.
    pub fn choice(&mut self, value: &str, max_letters: i32, is_selected: bool, target: impl Fn(i32) -> Target) {
        let width = choice_width(max_letters);
        self.want(width);
        self.strip(ROW, |canvas, strip| canvas.choice(strip.at_most(width, ROW), value, is_selected, target));
    }

    /// The help at the foot of a page, under a rule. Feedback on the last change takes its place.
    pub fn footnote(&mut self, help: &str, feedback: Option<&str>, max_letters: i32) {
        self.rule();
        self.note(feedback.unwrap_or(help), max_letters, if feedback.is_some() { Pen::ACCENT } else { Pen::MUTED });
    }
}

impl Canvas<'_> {
    /// A thin line across the middle of a strip.
    pub fn rule(&mut self, strip: Rect) {
        self.fill(strip.centred(strip.w, 1), FAINT);
    }

    /// Gives a strip of `rect` to each of `count` rows or, if they do not all fit, to those around `anchor`.
    pub fn scroll(
        &mut self,
        mut rect: Rect,
        row_height: i32,
        count: usize,
        anchor: usize,
    ) -> impl Iterator<Item = (usize, Rect)> + use<> {
        let mut shown = 0..count;
        if count as i32 * row_height > rect.h {
            let marks = [rect.take_top(GLYPH), rect.take_bottom(GLYPH)];
            let fitting = (rect.h / row_height).clamp(0, count as i32) as usize;
            let first = anchor.saturating_sub(fitting / 2).min(count - fitting);
            shown = first..first + fitting;
            for (mark, arrow, direction, has_more) in
                [(marks[0], "↑", -1, first > 0), (marks[1], "↓", 1, shown.end < count)]
            {
                if has_more {
                    self.hotspot(mark, Target::More(direction));
                    self.text(mark, arrow, Pen::MUTED.centred());
                }
            }
        }
        shown.map(move |index| (index, rect.take_top(row_height)))
    }

    /// What lies behind the selected row, and leads the eye across to its value.
    pub fn selection_bar(&mut self, row: Rect) {
        self.fill(row.inset(-MARGIN, 0), SELECTION);
    }

    /// Draws one row's label, and the selector if it has it.
    pub fn row(&mut self, list: &List, index: usize, mut room: Rect) -> MenuRow {
        self.hotspot(room, Target::Row(index));
        let is_selected = index == list.cursor;
        let pen = if is_selected { Pen::ACCENT } else { Pen::SMALL };
        if is_selected {
            self.selection_bar(room);
            self.text(room, "▶", pen);
        }
        room.take_left(SELECTOR_WIDTH);
        self.text(room, list.labels[index], pen);
        MenuRow { index, room, colour: pen.colour, is_selected }
    }

    /// A value between two arrows, which `target` names by their direction.
    pub fn choice(&mut self, mut rect: Rect, value: &str, is_selected: bool, target: impl Fn(i32) -> Target) {
        let [left, right] = rect.take_sides(ARROW_WIDTH);
        for (arrow, direction, end) in [("◀", -1, left), ("▶", 1, right)] {
            self.hotspot(end.inset(-MARGIN, 0), target(direction));
            self.text(end, arrow, Pen::SMALL.centred().coloured(if is_selected { ACCENT } else { FAINT }));
        }
        self.text(rect, value, if is_selected { Pen::ACCENT } else { Pen::SMALL }.centred());
    }

    /// The choice that a row's Left and Right change.
    pub fn row_choice(&mut self, row: &MenuRow, rect: Rect, value: &str) {
        self.choice(rect, value, row.is_selected, |direction| Target::Arrow(row.index, direction));
    }

    /// Black words on the accent colour, for a row that is waiting for input.
    pub fn highlighted(&mut self, rect: Rect, text: &str) {
        self.fill(rect.at_most(rect.w, LINE + 1), ACCENT);
        self.text(rect, text, Pen::SMALL.centred().coloured(Colour::BLACK));
    }

    /// A track across the middle of `rect`, filled to `fraction`.
    pub fn slider(&mut self, rect: Rect, fraction: f32, colour: Colour) {
        let track = rect.centred(rect.w, TRACK_HEIGHT);
        let filled = ((rect.w - KNOB[0]) as f32 * fraction.clamp(0.0, 1.0)).round() as i32;
        self.fill(track, FAINT);
        self.fill(Rect { w: filled, ..track }, colour);
        self.fill(Rect { x: track.x + filled, w: KNOB[0], ..track }.centred(KNOB[0], KNOB[1]), colour);
    }

    /// A slider that the mouse seeks with.
    pub fn seek_bar(&mut self, rect: Rect, fraction: f32) {
        self.hotspot(rect, Target::Seek(0.0));
        self.slider(rect, fraction, ACCENT);
    }

    /// A bar that is filled from the left to `fraction`.
    pub fn meter(&mut self, rect: Rect, fraction: f32, colour: Colour) {
        self.fill(rect, FAINT);
        self.fill(Rect { w: (rect.w as f32 * fraction) as i32, ..rect }, colour);
    }
}
