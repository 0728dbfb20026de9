//! A player for tests, who works the app through its events alone.

mod custom;
mod drill_files;
mod imported;
mod journey;
mod live;
mod menus;
pub mod online;
mod pit;
mod playing;
mod review;
mod settings;
mod suspending;
mod trainer;
mod versus;
mod viewer;

use super::{screens::*, *};
use crate::{
    profile::input::PadButton,
    rules::well::{Board, Game, Start},
    world::GameView,
};

pub struct Tester {
    pub app: App,
}

impl App {
    /// Starts a game, on `board` if one is given.
    pub fn start(&mut self, mode: Mode, board: Option<Board>) {
        let position = Start { board: board.unwrap_or_default(), ..Start::default() };
        self.enter(Entrance::Position(mode, position.into(), String::new()));
    }
}

impl Tester {
    pub fn new() -> Self {
        Self { app: headless::app(Settings::default(), Records::default(), 1) }
    }

    /// In a game of `mode`, just after GO.
    pub fn playing(mode: Mode) -> Self {
        let mut tester = Self::new();
        tester.app.start(mode, None);
        tester.wait(1500);
        tester
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        self.app.handle(self.app.shared.now_ms, event);
        self
    }

    pub fn wait(&mut self, ms: u64) -> &mut Self {
        let end_ms = self.app.shared.now_ms + ms;
        while self.app.shared.now_ms < end_ms {
            self.app.advance(end_ms.min(self.app.shared.now_ms + 10));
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

    /// The window's title, which names the screen on top.
    pub fn title(&self) -> &'static str {
        self.app.title().unwrap_or("Main")
    }

    pub fn top_mut(&mut self) -> &mut Screen {
        self.app.screens.last_mut().unwrap()
    }

    pub fn list(&self) -> &List {
        self.app.top().page().list().expect("a menu is open")
    }

    pub fn selected(&self) -> &'static str {
        self.list().labels[self.list().cursor]
    }

    pub fn notice(&self) -> Option<&str> {
        self.app.shared.notices.showing().map(|(text, _)| text)
    }

    /// Moves down to a row of the open menu.
    pub fn go_to(&mut self, label: &str) -> &mut Self {
        assert!(self.list().labels.contains(&label), "{} has no {label}", self.title());
        while self.selected() != label {
            self.tap(&[Key::ArrowDown]);
        }
        self
    }

    pub fn pick(&mut self, label: &str) -> &mut Self {
        self.go_to(label).tap(&[Key::Enter])
    }

    pub fn open(&mut self, labels: &[&str]) -> &mut Self {
        labels.iter().fold(self, |tester, label| tester.pick(label))
    }

    pub fn top_out(&mut self) -> &mut Self {
        while self.app.top().is_game() {
            self.wait(10).tap(&[Key::Space]);
        }
        self
    }

    pub fn view(&self) -> GameView<'_> {
        self.app.playing().expect("a game is in play").session.view()
    }

    pub fn mode(&self) -> Mode {
        self.app.playing().expect("a game is in play").mode
    }

    pub fn game(&self) -> &Game {
        self.view().game()
    }

    pub fn x(&self) -> i8 {
        self.game().active().unwrap().x
    }

    /// Of the program that has been asked for since the effects were last taken.
    pub fn program_ticket(&mut self) -> Option<std::sync::Arc<crate::search::Progress>> {
        self.app.take_effects().find_map(|effect| match effect {
            Effect::StartProgram(start) => Some(start.ticket),
            _ => None,
        })
    }

    /// Answers the request for a program, which must have been made.
    pub fn answer_for_program(&mut self, value: Answer) -> &mut Self {
        let ticket = self.program_ticket().expect("a program was asked for");
        self.send(Event::Done(Ticketed { ticket, value }))
    }

    /// The inputs of the game in play, or else of the demonstration in the pit.
    pub fn played_by_bots(&mut self) -> Vec<crate::rules::replay::AnyInput> {
        let replay = match self.top_mut() {
            Screen::Playing(playing) => playing.session.replay(),
            Screen::Main(page) => match &mut page.demonstration {
                Some(main_page::Demonstration::Pit(session)) => session.recorder.replay(),
                _ => panic!("the pit is not being demonstrated"),
            },
            _ => panic!("no bot is playing"),
        };
        replay.inputs.iter().map(|stamped| stamped.input).collect()
    }

    /// The games saved since this was last asked.
    pub fn saved(&mut self) -> Vec<(Replay, crate::profile::records::GameRecord)> {
        let games = self.app.take_effects().filter_map(|effect| match effect {
            Effect::SaveGame(game) => Some(*game),
            _ => None,
        });
        games.collect()
    }
}
