//! A diagram: one page in a well, and beside it the page's number, quiz, flags and comment.

use crate::{
    render::picture::Colour,
    rules::well::{Cell, Piece, WIDTH},
    ui::{
        Target,
        kit::{
            canvas::{Canvas, LIGHT_MARGIN, LINE, Pen, Rect, height_of, text},
            font::GLYPH,
            menu::SMALL_ROW,
        },
        screens::{
            DiagramPage,
            trainer::columns::{Columns, long_text, menu_panel},
        },
    },
    world::palette::{self, ACCENT, MUTED},
};

impl DiagramPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        let mut columns = Columns::of(canvas);
        let well = columns.still(canvas, &self.picture, canvas.chosen_angle());
        if let Some(piece) = self.pages[self.index].piece {
            well.ring(canvas, &piece.cells(), Colour::WHITE);
        }
        let (list, rows) = (&self.menu.list, self.menu.rows.len());
        let inside = menu_panel(canvas, &mut columns.menu, "DIAGRAM", rows);
        for (index, strip) in canvas.scroll(inside, SMALL_ROW, rows, list.anchor) {
            canvas.row(list, index, strip, Pen::SMALL);
        }
        side(canvas, self, columns.side);
        canvas.notice_room = columns.menu;
    }
}

fn side(canvas: &mut Canvas, diagram: &DiagramPage, mut room: Rect) {
    let (page, count) = (&diagram.pages[diagram.index], diagram.pages.len());
    let has_garbage = page.garbage != [Cell::Empty; WIDTH];
    let flags = [(!page.lock, "NO LOCK "), (page.rise, "RISE "), (page.mirror, "MIRROR")];
    let flags = flags.iter().filter(|flag| flag.0).fold(text!(""), |line, flag| text!("{line}{}", flag.1));
    let facts = 2 * i32::from(diagram.quiz.is_some()) + i32::from(has_garbage) + i32::from(!flags.is_empty());
    let comment = height_of(&diagram.comment, room.w - 2 * LIGHT_MARGIN);
    let height = 2 * LIGHT_MARGIN + SMALL_ROW + LINE + facts * LINE + 7 * comment.signum() + comment;
    let mut inside = canvas.light_panel(room.take_top(height.min(room.h)));

    let number = text!("{}{}/{count}", if count < 1000 { "PAGE " } else { "" }, diagram.index + 1);
    canvas.choice(inside.take_top(SMALL_ROW), &number, count > 1, |step| Target::Choice(0, step));
    let bar = inside.take_top(LINE);
    canvas.hotspot(bar, Target::Seek(0.0));
    canvas.slider(bar, diagram.index as f32 / (count - 1).max(1) as f32, ACCENT);
    if let Some(quiz) = &diagram.quiz {
        pieces(canvas, inside.take_top(LINE), "HOLD", quiz.hold.as_slice());
        pieces(canvas, inside.take_top(LINE), "NEXT", &quiz.queue);
    }
    if has_garbage {
        let mut strip = inside.take_top(LINE);
        for &cell in page.garbage.iter().rev() {
            let square = strip.take_right(GLYPH).centred(GLYPH - 1, GLYPH - 1);
            let opacity = if cell == Cell::Empty { 0.1 } else { 1.0 };
            canvas.fill(square, palette::look(cell, canvas.appearance).0.faded(opacity));
        }
        canvas.text(strip, "GARBAGE", Pen::SMALL.coloured(MUTED));
    }
    if !flags.is_empty() {
        long_text(canvas, inside.take_top(LINE), &flags, Pen::SMALL.coloured(MUTED), None);
    }
    if comment > 0 {
        canvas.rule(inside.take_top(7));
        long_text(canvas, inside, &diagram.comment, Pen::SMALL, Some(diagram.comment_part));
    }
}

/// As many as fit, each letter in its piece's colour.
fn pieces(canvas: &mut Canvas, mut strip: Rect, name: &str, pieces: &[Piece]) {
    canvas.text(strip.take_left(5 * GLYPH), name, Pen::SMALL.coloured(MUTED));
    for &piece in pieces.iter().take((strip.w / GLYPH) as usize) {
        let colour = palette::piece_colour(piece, canvas.appearance).mixed(Colour::WHITE, 0.15);
        canvas.text(strip.take_left(GLYPH), &text!("{}", piece.letter()), Pen::SMALL.coloured(colour));
    }
}
