//! A question over the screen that asked it, which gets `Event::Answer`.

mod draw;

use super::{Go, Page};
use crate::ui::{
    Event, List, Shared,
    menu::{Menu, Request},
};

pub struct Confirm {
    question: Question,
    menu: Menu<bool>,
}

enum Question {
    /// What is to be left, as its first line.
    Leave(&'static str),
    Lose {
        name: String,
        words: &'static str,
    },
}

impl Confirm {
    /// Before leaving a game or another player.
    pub fn ask(leaving: &'static str) -> Go {
        let menu = Menu::new([("YES", true), ("NO", false)]).unasked(true);
        Go::Open(Self { question: Question::Leave(leaving), menu }.into())
    }

    /// Before something of this name is replaced or lost. It opens on NO.
    pub fn before_losing(name: &str, words: &'static str) -> Go {
        let menu = Menu::new([("NO", false), ("YES", true)]);
        Go::Open(Self { question: Question::Lose { name: name.into(), words }, menu }.into())
    }
}

impl Page for Confirm {
    fn title(&self) -> &'static str {
        match self.question {
            Question::Leave(_) => "Return to main?",
            Question::Lose { .. } => "Are you sure?",
        }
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
