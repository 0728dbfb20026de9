//! CHALLENGE: the code, and under it what it holds or what is wrong with it.

use crate::{
    profile::{
        challenge::Challenge,
        input::{Key, PadButton},
    },
    render::picture::Colour,
    ui::{
        Target,
        kit::{
            canvas::{Canvas, LINE, Pen, Rect, text},
            menu::SMALL_ROW,
        },
        labels,
        screens::ChallengePage,
    },
    world::palette::{ACCENT, MUTED},
};

const ABOUT: &str = "PASTE OR TYPE A FRIEND'S CODE, AND YOU GET THEIR PIECES AND THEIR RESULT TO BEAT. YOUR OWN CODES ARE ON EVERY RESULT.";

impl ChallengePage {
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.draw_title_stage(None);
        let mut inside = canvas.page(crate::ui::kit::canvas::page_rect(canvas, 340, 190), "CHALLENGE");
        canvas.text_field(inside.take_top(SMALL_ROW + 2), &self.code, true, "BEAT-");
        let mut keys = inside.take_bottom(LINE);
        canvas.rule(inside.take_bottom(9));
        inside.take_top(8);

        let back = text!("{} BACK", canvas.fixed_key(Key::Escape, PadButton::East));
        canvas.button(keys.take_right(Pen::SMALL.width(&back)), &back, Target::Back);
        if let Some(Ok(challenge)) = self.reading {
            canvas.button(keys, &text!("{} PLAYS", canvas.fixed_key(Key::Enter, PadButton::South)), Target::Row(0));
            return terms(canvas, challenge, inside);
        }
        let paste = match canvas.shared.buttons.is_using_pad {
            true => text!("{} PASTES", PadButton::North.label()),
            false => text!("{}-V PASTES", if cfg!(target_os = "macos") { "CMD" } else { "CTRL" }),
        };
        canvas.button(keys, &paste, Target::Choice(0, 0));
        match self.reading {
            Some(Err(error)) => {
                let mut words = text!("{error}.");
                words.make_ascii_uppercase();
                canvas.paragraph(inside, &words, Pen::SMALL.coloured(ACCENT));
            }
            _ => canvas.paragraph(inside, ABOUT, Pen::SMALL.coloured(MUTED)),
        }
    }
}

fn terms(canvas: &mut Canvas, challenge: Challenge, mut rect: Rect) {
    canvas.text(rect.take_top(SMALL_ROW), &labels::mode_title(challenge.mode), Pen::SMALL.centred());
    let best = canvas.shared.records.best(challenge.mode).first().map(|record| labels::headline(record));
    if let Some(best) = best {
        canvas.text(rect.take_bottom(SMALL_ROW), &text!("YOUR BEST IS {best}"), Pen::SMALL.centred().coloured(MUTED));
    }
    let mut middle = rect.centred(rect.w, 44);
    let (words, figure, colour) = match labels::to_beat(challenge, 3) {
        Some(figure) => ("TO BEAT", figure, ACCENT),
        None => ("NO RESULT TO BEAT, BUT THE", text!("SAME PIECES"), Colour::WHITE),
    };
    canvas.text(middle.take_top(SMALL_ROW), words, Pen::SMALL.centred().coloured(MUTED));
    canvas.text(middle, &figure, Pen { size: 3, ..Pen::LARGE.centred().coloured(colour) });
}
