//! A diagram: one page in a well, and beside it the page's number, quiz, flags and comment.

use super::DiagramPage;
use crate::{
    rules::well::{Cell, Piece, WIDTH},
    ui::{
        kit::prelude::*,
        screens::trainer::{LONG_TEXT_KEYS, More, columns::Columns},
    },
    world::palette,
};

impl DiagramPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        let mut columns = Columns::of(canvas);
        let well = columns.still(canvas, &self.picture, canvas.chosen_angle());
        if let Some(piece) = self.pages[self.index].piece {
            well.ring(canvas, &piece.cells(), Colour::WHITE);
        }
        Panel::LIGHT.stack(canvas, &mut columns.menu, |panel| {
            panel.heading("DIAGRAM", Pen::SMALL);
            panel.menu(&self.menu.list);
        });
        Panel::LIGHT.stack(canvas, &mut columns.side, |panel| self.about_page(panel));
    }

    fn about_page(&self, panel: &mut Column) {
        let (page, count) = (&self.pages[self.index], self.pages.len());
        let number = text!("{}{}/{count}", if count < 1000 { "PAGE " } else { "" }, self.index + 1);
        panel.strip(ROW, |canvas, strip| canvas.choice(strip, &number, count > 1, |step| Target::Choice(0, step)));
        panel.strip(LINE, |canvas, strip| canvas.seek_bar(strip, self.index as f32 / (count - 1).max(1) as f32));
        if let Some(quiz) = &self.quiz {
            panel.strip(LINE, |canvas, strip| pieces(canvas, strip, "HOLD ", quiz.hold.as_slice()));
            panel.strip(LINE, |canvas, strip| pieces(canvas, strip, "NEXT ", &quiz.queue));
        }
        if page.garbage != [Cell::Empty; WIDTH] {
            panel.strip(LINE, |canvas, strip| garbage(canvas, strip, page.garbage));
        }
        let flags = [(!page.lock, "NO LOCK "), (page.rise, "RISE "), (page.mirror, "MIRROR")];
        let flags = flags.iter().filter(|flag| flag.0).fold(text!(""), |line, flag| text!("{line}{}", flag.1));
        panel.paragraph(&flags, Pen::MUTED);
        if !self.comment.trim().is_empty() {
            panel.rule();
            panel.long_text(&self.comment, Pen::SMALL, Some((LONG_TEXT_KEYS.hint(panel, More), self.comment_part)));
        }
    }
}

/// As many as fit, each letter in its piece's colour.
fn pieces(canvas: &mut Canvas, mut strip: Rect, name: &str, pieces: &[Piece]) {
    canvas.text(strip.take_left(Pen::SMALL.width(name)), name, Pen::MUTED);
    for &piece in pieces.iter().take(letters_in(strip.w)) {
        let colour = palette::piece_colour(piece, canvas.appearance).mixed(Colour::WHITE, 0.15);
        canvas.text(strip.take_left(GLYPH), &text!("{}", piece.letter()), Pen::SMALL.coloured(colour));
    }
}

fn garbage(canvas: &mut Canvas, mut strip: Rect, cells: [Cell; WIDTH]) {
    for cell in cells.into_iter().rev() {
        let square = strip.take_right(GLYPH).centred(GLYPH - 1, GLYPH - 1);
        let opacity = if cell == Cell::Empty { 0.1 } else { 1.0 };
        canvas.fill(square, palette::look(cell, canvas.appearance).0.faded(opacity));
    }
    canvas.text(strip, "GARBAGE", Pen::MUTED);
}
