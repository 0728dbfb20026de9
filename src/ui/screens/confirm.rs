//! The question that Esc asks, over the screen that it would leave.

mod draw;

use super::{Go, Page};
use crate::ui::{
    Event, List, Shared,
    menu::{Menu, Request},
};

pub struct Confirm {
    /// What is to be left, as the question's first line.
    pub leaving: &'static str,
    pub menu: Menu<bool>,
}

impl Confirm {
    pub fn ask(leaving: &'static str) -> Go {
        Go::Open(Self { leaving, menu: Menu::new([("YES", true), ("NO", false)]).unasked(true) }.into())
    }
}

impl Page for Confirm {
    fn title(&self) -> &'static str {
        "Return to main?"
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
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
