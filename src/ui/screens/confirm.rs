//! The question that Esc asks, over the screen that it would leave.

mod draw;

use super::{Go, Page};
use crate::ui::{
    Event, List, Shared,
    menu::{Menu, Request, is_late_drop},
};

pub struct Confirm {
    /// What is to be left, as the question's first line.
    pub leaving: &'static str,
    pub menu: Menu<bool>,
    age_ms: u64,
}

impl Confirm {
    pub fn ask(leaving: &'static str) -> Go {
        Go::Open(Self { leaving, menu: Menu::new([("YES", true), ("NO", false)]), age_ms: 0 }.into())
    }
}

impl Page for Confirm {
    fn title(&self) -> &'static str {
        "Return to main?"
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        match *event {
            Event::Elapsed(ms) => self.age_ms += ms,
            _ if is_late_drop(event, self.age_ms, shared) => return Go::Stay,
            _ => {}
        }
        match self.menu.handle(event, shared) {
            Some(Request::Choose(yes)) => return Go::Answer(yes),
            Some(Request::Back) => return Go::Answer(false),
            Some(Request::Adjust { step, repeats: 0, .. }) => self.menu.step(step, shared),
            _ => {}
        }
        Go::Stay
    }

    fn list(&self) -> Option<&List> {
        Some(&self.menu.list)
    }
}
