//! A lesson: its words over the pit, or its menu beside it.

use std::fmt;

use super::{LESSONS, Lessons};
use crate::{
    profile::settings::Control,
    ui::{
        hud::pit::{PitShowing, draw},
        kit::prelude::*,
        screens::playing::draw::pit::with_menu,
    },
};

impl Lessons {
    pub fn draw(&self, canvas: &mut Canvas) {
        let (lesson, showing) = (self.lesson(), PitShowing::with_camera(canvas, self.session.view()));
        if let Some((heading, menu)) = &self.menu {
            return with_menu(canvas, showing, Some((heading, &menu.list, "")));
        }
        let words = paragraph(fmt::from_fn(|out| {
            lesson.text.split("{}").enumerate().try_for_each(|(index, part)| {
                let keys = lesson.keys.get(index).map_or(Line::new(), |controls| canvas.pit_keys_for(controls));
                write!(out, "{part}{keys}")
            })
        }));
        let heading = match self.verdict {
            Some((true, _)) => text!("WELL DONE!"),
            Some((false, _)) => text!("NOT QUITE. TRY AGAIN"),
            None => text!("{}/{} {}", self.index + 1, LESSONS.len(), lesson.heading),
        };
        let mut rect = canvas.area;
        let footer = rect.take_bottom(ROW + MARGIN);
        let hint = if self.verdict.is_none() { self.target } else { None };
        let prompt = Some((heading.as_str(), words.as_str()));
        let room = draw(canvas, PitShowing { rect, is_played: true, hint, prompt, title: "LESSONS", ..showing });
        let key = match canvas.shared.buttons.is_using_pad {
            true => canvas.pit_keys_for(&[Control::Pause]),
            false => MENU_KEYS.name(canvas, Nav::Back),
        };
        let skip = canvas.caption(footer, &text!("{key} TO SKIP"), Pen::MUTED);
        canvas.hotspot(skip, Target::Pause);
        canvas.notice_room = room;
    }
}
