//! CHALLENGE: the code, and under it what it holds or what is wrong with it.

use super::{ChallengePage, KEYS, Paste};
use crate::{profile::challenge::Challenge, ui::kit::prelude::*};

const WIDTH: i32 = letters(40);
const ABOUT: &str = "PASTE OR TYPE A FRIEND'S CODE, AND YOU GET THEIR PIECES AND THEIR RESULT TO BEAT. YOUR OWN CODES ARE ON EVERY RESULT.";
/// The height under the code, which stays the same while that is typed.
const READING_HEIGHT: i32 = 7 * LINE;

impl ChallengePage {
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.page("CHALLENGE", |page| {
            page.want(WIDTH);
            page.text_field(&self.code, true, "BEAT-");
            page.strip(READING_HEIGHT, |canvas, room| match self.reading {
                Some(Ok(challenge)) => terms(canvas, challenge, room),
                Some(Err(error)) => say(canvas, &paragraph(format_args!("{error}.")), Pen::ACCENT, room),
                None => say(canvas, ABOUT, Pen::MUTED, room),
            });
            page.rule();
            page.hints(&[self.next_step(page), MENU_KEYS.hint(page, Nav::Back)], Pen::SMALL);
        });
    }

    fn next_step(&self, canvas: &Canvas) -> Hint {
        let paste = KEYS.hint(canvas, Paste);
        match self.reading {
            Some(Ok(_)) => MENU_KEYS.hint_saying(canvas, Nav::Choose, "PLAYS"),
            _ if canvas.shared.buttons.is_using_pad => paste,
            _ => Hint { words: text!("{}-V PASTES", if cfg!(target_os = "macos") { "CMD" } else { "CTRL" }), ..paste },
        }
    }
}

fn say(canvas: &mut Canvas, words: &str, pen: Pen, room: Rect) {
    canvas.paragraph(room.at_most(room.w, height_of(words, room.w)), words, pen.centred());
}

fn terms(canvas: &mut Canvas, challenge: Challenge, mut room: Rect) {
    canvas.text(room.take_top(ROW), &labels::mode_title(challenge.mode), Pen::SMALL.centred());
    if let Some(best) = canvas.shared.records.best(challenge.mode).first() {
        canvas.text(room.take_bottom(ROW), &text!("YOUR BEST IS {}", labels::headline(best)), Pen::MUTED.centred());
    }
    let (words, figure, colour) = match labels::to_beat(challenge, labels::MAX_DECIMALS) {
        Some(figure) => ("TO BEAT", figure, ACCENT),
        None => ("NO RESULT TO BEAT, BUT THE", text!("SAME PIECES"), Colour::WHITE),
    };
    let mut middle = room.centred(room.w, ROW + Pen::HEADLINE.line_height());
    canvas.text(middle.take_top(ROW), words, Pen::MUTED.centred());
    canvas.text(middle, &figure, Pen::HEADLINE.coloured(colour));
}
