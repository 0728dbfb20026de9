//! HOW TO PLAY: the keys and points, the players' words, and the pit.

mod draw;

use super::{Confirm, Go, Page};
use crate::{
    audio::Sound,
    profile::settings::Layout,
    ui::{Event, Nav, Shared, Target, menu::wrapped},
};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Leaf {
    #[default]
    Keys,
    Words,
    Pit,
}

#[derive(Default)]
pub struct HelpPage {
    pub age_ms: u64,
    pub leaf: Leaf,
    /// Opened from a pause it simply goes back there, since returning to the main page would cost the game.
    asks_before_leaving: bool,
}

impl HelpPage {
    pub fn about(layout: Layout) -> Self {
        Self { leaf: if layout == Layout::Pit { Leaf::Pit } else { Leaf::Keys }, ..Self::default() }
    }

    pub fn from_main_page() -> Self {
        Self { asks_before_leaving: true, ..Self::default() }
    }
}

impl Page for HelpPage {
    fn title(&self) -> &'static str {
        "How to play"
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        match (event, event.press().and_then(|press| press.nav())) {
            (Event::Elapsed(ms), _) => self.age_ms += ms,
            (Event::Answer(true), _) => return Go::Main,
            (_, Some(Nav::Back)) => {
                shared.sound(Sound::MenuBack);
                return if self.asks_before_leaving { Confirm::ask("QUIT READING AND") } else { Go::Back };
            }
            (&Event::Click(Target::Choice(_, step)), _) | (_, Some(Nav::Adjust(step))) => {
                let leaves = [Leaf::Keys, Leaf::Words, Leaf::Pit];
                self.leaf = leaves[wrapped(self.leaf as usize, step, leaves.len())];
                shared.sound(Sound::MenuMove);
            }
            _ => shared.use_anywhere(event.press().and_then(|press| shared.control(press))),
        }
        Go::Stay
    }
}
