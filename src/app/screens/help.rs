//! HOW TO PLAY: the keys and points, and overleaf the players' words.

use super::{Confirm, Go, Page};
use crate::{
    app::{Event, Nav, Shared, Target},
    audio::Sound,
};

#[derive(Default)]
pub struct HelpPage {
    pub age_ms: u64,
    pub is_overleaf: bool,
    /// Opened from a pause it simply goes back there, since returning to the main page would cost the game.
    asks_before_leaving: bool,
}

impl HelpPage {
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
            (Event::Click(Target::Back), _) | (_, Some(Nav::Back)) => {
                shared.sound(Sound::MenuBack);
                return if self.asks_before_leaving { Confirm::ask("QUIT READING AND") } else { Go::Back };
            }
            (Event::Click(Target::Choice(..)), _) | (_, Some(Nav::Adjust(_))) => {
                self.is_overleaf ^= true;
                shared.sound(Sound::MenuMove);
            }
            _ => shared.use_anywhere(event.press().and_then(|press| shared.control(press))),
        }
        Go::Stay
    }
}
