//! The ways in from outside: what the command line opens, and what pasted text or a dropped file leads to.

use super::{
    App, Effect, Event, Screen, Shared,
    screens::{ChallengePage, CustomPage, Go, JoinPage, Playing, TrainerPage},
};
use crate::{
    online::Invitation,
    profile::{challenge::Challenge, custom::CustomGame, modes::Mode, settings::Control},
    rules::well::Start,
    search::trainer::{DrillFile, Import},
};

#[derive(Debug)]
pub enum Entrance {
    Game(Mode),
    /// A game from a position of someone's choosing, and what its diagram says of it.
    Position(Mode, Box<Start>, String),
    /// Its list, or what is to be opened in it.
    Trainer(Option<Import>),
    /// A code that may be a bad one, to be looked at before its game starts.
    Challenge(String),
    /// Likewise. Nothing is contacted until the player has seen what would be.
    Invitation(String),
    /// It is shown, and saved only if the player says so.
    Custom(Box<CustomGame>),
}

impl Entrance {
    /// A diagram that has nothing more to show than a position starts `zen`.
    pub fn of_import(import: Import, zen: Mode) -> Self {
        match import.plain_start() {
            Some((start, comment)) => Self::Position(zen, start.into(), comment.into()),
            None => Self::Trainer(Some(import)),
        }
    }

    /// The player is told what is wrong with text that leads nowhere.
    pub(super) fn pasted(text: &str, shared: &mut Shared) -> Option<Self> {
        if CustomGame::is_one(text) {
            let game = CustomGame::read_draft(text, "PASTED")
                .map_err(|cause| shared.notify(format!("That game cannot be opened: {cause}.")));
            return Some(Self::Custom(game.ok()?.into()));
        }
        // A drill's notes may mention a code.
        let is_drill = DrillFile::is_one(text);
        if !is_drill && Challenge::is_code(text) {
            return Some(Self::Challenge(text.into()));
        } else if !is_drill && Invitation::is_meant(text) {
            return Some(Self::Invitation(text.into()));
        }
        let import = Import::read(text).map_err(|error| shared.notify(error)).ok()?;
        Some(Self::of_import(import, shared.settings.play.chosen(Mode::ZEN)))
    }

    /// Asks for the clipboard when told to, and follows what it holds. For a screen that has no game to keep.
    pub(super) fn by_pasting(event: &Event, shared: &mut Shared) -> Option<Go> {
        if event.press().is_some_and(|press| shared.control(press) == Some(Control::PasteDiagram)) {
            shared.effects.push(Effect::Paste);
        }
        let Event::Pasted(text) = event else { return None };
        Some(Self::pasted(text, shared)?.follow(shared))
    }

    pub(super) fn follow(self, shared: &mut Shared) -> Go {
        match self {
            Self::Game(mode) => Playing::start(shared, mode),
            Self::Position(mode, start, comment) => {
                if !comment.is_empty() {
                    shared.notify(crate::text::one_line(&comment));
                }
                Playing::start_from(shared, mode, *start)
            }
            Self::Challenge(code) => Go::Open(ChallengePage::new(&code).into()),
            Self::Invitation(code) => Go::Open(JoinPage::holding(&code).into()),
            Self::Custom(game) => Go::Open(CustomPage::new(Some(*game), shared).into()),
            Self::Trainer(None) => Go::Open(TrainerPage::new(shared).into()),
            Self::Trainer(Some(import)) => Go::Open(TrainerPage::import(import, shared)),
        }
    }
}

impl App {
    /// Whatever was running is paused.
    pub fn enter(&mut self, entrance: Entrance) {
        self.screens.pop_if(|screen| matches!(screen, Screen::Trainer(_) | Screen::Diagram(_)));
        // There is one open custom game, so there must be one page for it.
        let custom = self.screens.iter().position(|screen| matches!(screen, Screen::Custom(_)));
        if let (Some(place), Entrance::Custom(_)) = (custom, &entrance) {
            self.uncover(place - 1);
        }
        self.send(&Event::Interrupted);
        let go = entrance.follow(&mut self.shared);
        self.go(go);
    }
}
