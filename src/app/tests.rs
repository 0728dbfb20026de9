//! A player for tests, who works the app through its events alone.

mod menus;
mod playing;
mod settings;
mod viewer;

use super::*;
use crate::{
    game::{Game, Mode},
    input::PadButton,
};

pub struct Tester {
    pub app: App,
}

impl Tester {
    pub fn new() -> Self {
        Self { app: staged::app(Settings::default(), Records::default(), 1) }
    }

    /// In a game of `mode`, just after GO.
    pub fn playing(mode: Mode) -> Self {
        let mut tester = Self::new();
        tester.app.start(mode, None);
        tester.wait(1500);
        tester
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        self.app.handle(self.app.now_ms, event);
        self
    }

    pub fn wait(&mut self, ms: u64) -> &mut Self {
        let end_ms = self.app.now_ms + ms;
        while self.app.now_ms < end_ms {
            self.app.advance(end_ms.min(self.app.now_ms + 10));
        }
        self
    }

    pub fn down(&mut self, key: Key) -> &mut Self {
        self.send(Event::key(key, true))
    }

    pub fn up(&mut self, key: Key) -> &mut Self {
        self.send(Event::key(key, false))
    }

    pub fn tap(&mut self, keys: &[Key]) -> &mut Self {
        keys.iter().fold(self, |tester, &key| tester.down(key).up(key))
    }

    pub fn pad(&mut self, pad: u8, button: PadButton, down: bool) -> &mut Self {
        self.send(Event::Button { button: Button::Pad(button), pad, down })
    }

    pub fn tap_pad(&mut self, buttons: &[PadButton]) -> &mut Self {
        buttons.iter().fold(self, |tester, &button| tester.pad(0, button, true).pad(0, button, false))
    }

    /// Moves down to a row of the open menu.
    pub fn go_to(&mut self, item: Item) -> &mut Self {
        assert!(self.app.items(self.app.screen()).contains(&item), "{:?} has no {item:?}", self.app.screen());
        while self.app.selected() != Some(item) {
            self.tap(&[Key::ArrowDown]);
        }
        self
    }

    pub fn pick(&mut self, item: Item) -> &mut Self {
        self.go_to(item).tap(&[Key::Enter])
    }

    pub fn open(&mut self, screens: &[Screen]) -> &mut Self {
        screens.iter().fold(self, |tester, &screen| tester.pick(Item::Open(screen)))
    }

    pub fn top_out(&mut self) -> &mut Self {
        while self.app.screen() == Screen::Game {
            self.wait(10).tap(&[Key::Space]);
        }
        self
    }

    pub fn game(&self) -> &Game {
        self.game_of(0)
    }

    pub fn game_of(&self, player: usize) -> &Game {
        &self.app.play.as_ref().expect("a game is in play").stage().arena.games()[player]
    }

    pub fn x(&self) -> i8 {
        self.game().active().unwrap().x
    }

    /// The games saved since this was last asked.
    pub fn saved(&mut self) -> Vec<(Replay, crate::store::GameRecord)> {
        let games = self.app.take_effects().filter_map(|effect| match effect {
            Effect::SaveGame(game) => Some(*game),
            _ => None,
        });
        games.collect()
    }
}
