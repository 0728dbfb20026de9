//! The main page, and the bot's game behind it when nobody is there.

mod demonstration;
mod draw;

pub use demonstration::Demonstration;

use super::{
    BenchmarkPage, Go, HelpPage, JourneyPage, ModesPage, OnlinePage, Page, Playing, RecordsPage, Screen, SettingsPage,
    TrainerPage,
};
use crate::{
    profile::modes::Mode,
    ui::{
        Effect, Entrance, Event, List, Shared,
        jobs::Delivery,
        menu::{Menu, Request},
    },
};

const DEMONSTRATION_AFTER_MS: u64 = 20_000;

#[derive(Clone, Copy)]
pub enum Row {
    Continue,
    Start,
    Pit,
    /// What it is for, and the screen.
    Open(&'static str, fn(&Shared) -> Screen),
    Quit,
}

pub struct MainPage {
    pub menu: Menu<Row>,
    /// How long it has been on top.
    pub age_ms: u64,
    pub demonstration: Option<Demonstration>,
    /// How many demonstrations have begun.
    turns: usize,
}

impl MainPage {
    pub fn new(shared: &Shared) -> Self {
        Self { menu: Self::menu(shared), age_ms: 0, demonstration: None, turns: 0 }
    }

    fn menu(shared: &Shared) -> Menu<Row> {
        let rows = [
            ("CONTINUE", Row::Continue),
            ("START GAME", Row::Start),
            ("HOW TO PLAY", Row::Open("THE AIM, THE KEYS AND THE POINTS", |_| HelpPage::default().into())),
            ("JOURNEY", Row::Open("FIVE WORLDS, AND A DAILY GAME", |shared| JourneyPage::new(shared).into())),
            ("THE PIT", Row::Pit),
            ("TRAINER", Row::Open("DRILLS, AN EDITOR AND A SOLVER", |shared| TrainerPage::new(shared).into())),
            ("ONLINE", Row::Open("PLAY OR CHALLENGE A FRIEND", |shared| OnlinePage::new(shared).into())),
            ("MODES", Row::Open("SPRINT, VERSUS, ZEN AND MORE", |shared| ModesPage::new(shared).into())),
            ("RECORDS", Row::Open("BEST GAMES AND THEIR REPLAYS", |shared| RecordsPage::new(shared).into())),
            ("SETTINGS", Row::Open("HANDLING, KEYS, VIDEO AND SOUND", |shared| SettingsPage::new(shared).into())),
            ("BENCHMARK", Row::Open("SCORE THIS GRAPHICS CARD", |_| BenchmarkPage::new().into())),
            ("QUIT", Row::Quit),
        ];
        Menu::new(rows.into_iter().skip(shared.suspended.is_empty().into()))
    }

    fn demonstration_due_ms(shared: &Shared) -> Option<u64> {
        let is_allowed = shared.has_focus && !shared.settings.accessibility.reduced_motion;
        is_allowed.then_some(shared.last_input_ms + DEMONSTRATION_AFTER_MS)
    }

    fn demonstrate(&mut self, elapsed_ms: u64, shared: &mut Shared) {
        match self.demonstration.as_mut().filter(|game| !game.has_had_its_turn()) {
            _ if Self::demonstration_due_ms(shared).is_none_or(|due_ms| shared.now_ms < due_ms) => {
                self.demonstration = None;
            }
            Some(game) => game.advance(elapsed_ms, shared),
            None => {
                self.demonstration = Some(Demonstration::for_turn(self.turns, shared));
                self.turns += 1;
            }
        }
    }
}

impl Page for MainPage {
    fn title(&self) -> &'static str {
        ""
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        let elapsed_ms = if let Event::Elapsed(ms) = *event { ms } else { 0 };
        self.age_ms += elapsed_ms;
        self.demonstrate(elapsed_ms, shared);
        if matches!(event, Event::Uncovered) {
            // It always starts again on its first row.
            self.menu = Self::menu(shared);
        }
        if let Some(go) = Entrance::by_pasting(event, shared) {
            return go;
        }
        let Some(Request::Choose(row)) = self.menu.handle(event, shared) else { return Go::Stay };
        match row {
            Row::Continue => Playing::continue_suspended(shared, 0),
            Row::Start => Playing::start(shared, shared.settings.play.last_in_well()),
            Row::Pit if shared.settings.play.pit_taught => {
                Go::Open(ModesPage::on(shared.settings.play.chosen(Mode::PIT), shared).into())
            }
            Row::Pit => Playing::start(shared, Mode::PIT_LESSONS),
            Row::Open(_, screen) => Go::Open(screen(shared)),
            Row::Quit => {
                shared.effects.push(Effect::Quit);
                Go::Stay
            }
        }
    }

    fn list(&self) -> Option<&List> {
        Some(&self.menu.list)
    }

    fn receive(&mut self, delivery: &mut Delivery, _: &mut Shared) -> Go {
        self.demonstration.iter_mut().for_each(|game| game.receive(delivery));
        Go::Stay
    }

    fn is_running(&self) -> bool {
        true
    }

    fn deadline_ms(&self, shared: &Shared) -> Option<u64> {
        if self.demonstration.is_some() { Some(shared.now_ms) } else { Self::demonstration_due_ms(shared) }
    }
}
