//! HOW TO PLAY: the aim with the keys and points, the players' words, the pit, and its gauge and maps.

mod draw;

use super::{Go, Page};
use crate::{
    audio::Sound,
    profile::settings::Layout,
    ui::{Event, Nav, Shared, Target, menu::stepped},
};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Leaf {
    #[default]
    Keys,
    Words,
    Pit,
    Gauge,
}

#[derive(Default)]
pub struct HelpPage {
    pub age_ms: u64,
    pub leaf: Leaf,
}

impl HelpPage {
    pub fn about(layout: Layout) -> Self {
        Self { leaf: if layout == Layout::Pit { Leaf::Pit } else { Leaf::Keys }, ..Self::default() }
    }

    fn turn(&mut self, step: i32, shared: &mut Shared) {
        self.leaf = stepped(&[Leaf::Keys, Leaf::Words, Leaf::Pit, Leaf::Gauge], self.leaf, step);
        shared.sound(Sound::MenuMove);
    }
}

impl Page for HelpPage {
    fn title(&self) -> &'static str {
        "How to play"
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        match (event, event.press().and_then(|press| shared.navigate(press))) {
            (Event::Elapsed(ms), _) => self.age_ms += ms,
            (_, Some(Nav::Back)) => return shared.go_back(),
            (&Event::Click(Target::Choice(_, step)), _) | (_, Some(Nav::Adjust(step))) => self.turn(step, shared),
            (_, Some(Nav::Choose)) => self.turn(1, shared),
            (_, Some(Nav::Jump(end))) => self.leaf = if end > 0 { Leaf::Gauge } else { Leaf::Keys },
            _ => {}
        }
        Go::Stay
    }
}
