//! A screen's table of keys, which both says what a press means and gives the hints that name the keys.

use super::{Canvas, Column, LINE, Line, Pen, ROW, Rect, column::GUTTER, text};
use crate::{
    profile::input::{Button, Key, PadButton},
    ui::{Event, Target},
};

/// Each row has a command, the words of its hint, its keys and its pad buttons. A hint names the first of them.
pub struct Keys<C: 'static>(pub &'static [(C, &'static str, &'static [Key], &'static [PadButton])]);

/// Words that name a key. A click on them presses it.
#[derive(Clone, Copy)]
pub struct Hint {
    pub words: Line,
    /// What a click on the left half does, and on the right.
    pub targets: [Target; 2],
}

impl<C: Copy + PartialEq> Keys<C> {
    pub fn command(&self, button: Button) -> Option<C> {
        let row = self.0.iter().find(|(_, _, keys, pad_buttons)| match button {
            Button::Key(key) => keys.contains(&key),
            Button::Pad(pad_button) => pad_buttons.contains(&pad_button),
        });
        row.map(|&(command, ..)| command)
    }

    /// The command of a press, or of a click on a hint.
    pub fn asked_by(&self, event: &Event) -> Option<C> {
        self.command(event.press()?.button)
    }

    /// A command's words, and its first button: on the device in use, if it has one there.
    fn row(&self, canvas: &Canvas, command: C) -> (&'static str, Button) {
        let &(_, words, keys, pad_buttons) = self.0.iter().find(|row| row.0 == command).expect("the table has it");
        let key = keys.first().copied().map(Button::Key);
        let pad_button = pad_buttons.first().copied().map(Button::Pad);
        let button = if canvas.shared.buttons.is_using_pad { pad_button.or(key) } else { key.or(pad_button) };
        (words, button.expect("every row has a button"))
    }

    /// The button that a command's hint names.
    pub fn button(&self, canvas: &Canvas, command: C) -> Button {
        self.row(canvas, command).1
    }

    /// What is printed on a command's button.
    pub fn name(&self, canvas: &Canvas, command: C) -> Line {
        canvas.button_label(self.button(canvas, command))
    }

    pub fn hint(&self, canvas: &Canvas, command: C) -> Hint {
        self.hint_saying(canvas, command, self.row(canvas, command).0)
    }

    /// A hint whose words depend on the screen's state.
    pub fn hint_saying(&self, canvas: &Canvas, command: C, words: &str) -> Hint {
        let button = self.button(canvas, command);
        Hint { words: text!("{} {words}", canvas.button_label(button)), targets: [Target::Button(button); 2] }
    }

    /// One hint for two opposite commands, such as `← PIECE →`.
    pub fn stepper(&self, canvas: &Canvas, commands: [C; 2], words: &str) -> Hint {
        let [less, more] = commands.map(|command| self.name(canvas, command));
        let targets = commands.map(|command| Target::Button(self.button(canvas, command)));
        Hint { words: text!("{less} {words} {more}"), targets }
    }
}

impl Canvas<'_> {
    pub fn hint(&mut self, rect: Rect, hint: Hint, pen: Pen) {
        self.hotspot(rect, hint.targets[1]);
        self.hotspot(Rect { w: rect.w / 2, ..rect }, hint.targets[0]);
        self.text(rect, &hint.words, pen);
    }
}

impl Column<'_, '_> {
    /// Hints spread across the column, on as many lines as they need. One that is alone on its line is centred.
    pub fn hints(&mut self, mut hints: &[Hint], pen: Pen) {
        let width_of = |hints: &[Hint]| hints.iter().map(|hint| pen.width(&hint.words)).sum::<i32>();
        let with_gutters = |hints: &[Hint]| width_of(hints) + GUTTER * (hints.len() as i32 - 1);
        self.want(with_gutters(hints));
        while !hints.is_empty() {
            let count = (2..=hints.len()).rfind(|&count| with_gutters(&hints[..count]) <= self.width).unwrap_or(1);
            let (line, rest) = hints.split_at(count);
            hints = rest;
            self.flexible(LINE, ROW, |canvas, mut strip| {
                if let [hint] = line {
                    return canvas.hint(strip.at_most(width_of(line), strip.h), *hint, pen);
                }
                let space = (strip.w - width_of(line)) / (count as i32 - 1);
                for &hint in line {
                    canvas.hint(strip.take_left(pen.width(&hint.words)), hint, pen);
                    strip.take_left(space);
                }
            });
        }
    }
}
