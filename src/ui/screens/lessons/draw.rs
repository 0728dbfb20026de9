//! A lesson: its words over the pit, or its menu beside it.

use std::fmt::Write;

use arrayvec::ArrayString;

use super::{LESSONS, Lessons};
use crate::{
    profile::input::{Key, PadButton},
    ui::{
        Target,
        hud::pit::{PitShowing, draw},
        kit::canvas::{Canvas, LINE, Line, Pen, text},
        screens::playing::draw::{
            self as playing,
            pit::{beside_menu, keys_of, showing},
        },
    },
    world::palette::MUTED,
};

impl Lessons {
    pub fn draw(&self, canvas: &mut Canvas) {
        let (lesson, showing) = (self.lesson(), showing(canvas, self.session.view()));
        if let Some((heading, menu)) = &self.menu {
            let room = beside_menu(canvas, showing);
            playing::pause_menu(canvas, room, heading, &menu.list);
            return;
        }
        let mut words = ArrayString::<192>::new();
        for (index, part) in lesson.text.split("{}").enumerate() {
            let keys = lesson.keys.get(index).map_or(Line::new(), |controls| keys_of(canvas, controls));
            // What does not fit is left off.
            let _ = write!(words, "{part}{keys}");
        }
        let heading = match self.verdict {
            Some((true, _)) => text!("WELL DONE!"),
            Some((false, _)) => text!("NOT QUITE. TRY AGAIN"),
            None => text!("{}/{} {}", self.index + 1, LESSONS.len(), lesson.heading),
        };
        let mut rect = canvas.area;
        let footer = rect.take_bottom(LINE + 2);
        let hint = self.target.filter(|_| self.verdict.is_none());
        let prompt = Some((heading.as_str(), words.as_str()));
        let room = draw(canvas, PitShowing { rect, is_played: true, hint, prompt, title: "LESSONS", ..showing });
        let skip = text!("{} TO SKIP", canvas.fixed_key(Key::Escape, PadButton::Start));
        let footer = footer.centred(Pen::SMALL.width(&skip) + 2, footer.h);
        canvas.hotspot(footer, Target::Pause);
        canvas.shadowed_text(footer, &skip, Pen::SMALL.coloured(MUTED));
        canvas.notice_room = room;
    }
}
