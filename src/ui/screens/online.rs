//! ONLINE: hosting or joining, and what goes with either. Nothing is opened until one of them is chosen.

pub mod draw;
mod join;
pub mod lobby;

pub use join::JoinPage;
pub use lobby::Lobby;

use super::{ChallengePage, Go, Page};
use crate::{
    audio::Sound,
    online::{self, MAX_NAME_LETTERS},
    profile::{
        challenge::Challenge,
        modes::{FIRST_TO, Mode, ModeOption, RULES},
        settings::{Name, Setting, Settings},
    },
    ui::{
        Event, List, Shared, TextField, Typing,
        menu::{Menu, Request, stepped},
    },
};

/// What a pad can spell.
const NAME_LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ 0123456789";
const ADDRESS_LETTERS: &str = "abcdefghijklmnopqrstuvwxyz.:/-0123456789";

#[derive(Clone, Copy)]
pub enum Row {
    Host,
    Join,
    Challenge,
    Term(&'static ModeOption),
    LocalOnly,
    /// A setting that is typed.
    Text(Setting),
    Back,
}

pub struct OnlinePage {
    pub menu: Menu<Row>,
    /// The text of the selected row, while that is being changed.
    pub field: Option<TextField>,
}

impl OnlinePage {
    pub fn new(shared: &Shared) -> Self {
        let term = |option: &'static ModeOption| (option.label, Row::Term(option));
        let text = |setting: Setting| (setting.label(), Row::Text(setting));
        let menu = Menu::new([
            ("HOST", Row::Host),
            ("JOIN", Row::Join),
            term(&RULES),
            term(&FIRST_TO),
            text(Setting::Nickname),
            (Setting::LocalOnly.label(), Row::LocalOnly),
            text(Setting::Relay),
            ("CHALLENGE", Row::Challenge),
        ])
        .with_back(Row::Back);
        Self { menu: menu.remembered("ONLINE", shared), field: None }
    }

    fn request(settings: &Settings) -> online::Request {
        online::Request::host(settings.online.local_only, &settings.online.relay)
    }

    /// The terms are those that Versus was last given.
    pub fn value_of(option: &ModeOption, settings: &Settings) -> u8 {
        settings.play.chosen(Mode::VERSUS).value(option).unwrap_or(option.default)
    }

    fn adjust(row: Row, step: i32, shared: &mut Shared) {
        shared.change_settings(|settings| match row {
            Row::Term(option) => {
                let values: Vec<_> = option.values().collect();
                settings.play.set(option, stepped(&values, Self::value_of(option, settings), step));
            }
            _ => settings.online.local_only ^= true,
        });
    }

    fn type_into(&mut self, mut field: TextField, event: &Event, shared: &mut Shared) {
        let typing = if matches!(event, Event::Click(_)) { Some(Typing::Done) } else { field.handle(event, shared) };
        match (typing, Name::from(field.text().trim())) {
            (Some(Typing::Done), Ok(text)) => {
                let is_relay = matches!(self.menu.selected(), Row::Text(Setting::Relay));
                shared.change_settings(|it| *if is_relay { &mut it.online.relay } else { &mut it.online.name } = text);
                shared.sound(Sound::MenuChoose);
            }
            (Some(Typing::Cancelled), _) => shared.sound(Sound::MenuBack),
            _ => self.field = Some(field),
        }
    }
}

impl Page for OnlinePage {
    fn title(&self) -> &'static str {
        "Online"
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        if let Some(field) = self.field.take() {
            self.type_into(field, event, shared);
            return Go::Stay;
        }
        if let Event::Pasted(text) = event {
            return Go::Open(if Challenge::is_code(text) {
                ChallengePage::new(text).into()
            } else {
                JoinPage::holding(text).into()
            });
        }
        match self.menu.handle(event, shared) {
            Some(Request::Choose(Row::Host)) => return Lobby::open(Self::request(&shared.settings), shared),
            Some(Request::Choose(Row::Join)) => return Go::Open(JoinPage::holding("").into()),
            Some(Request::Choose(Row::Challenge)) => return Go::Open(ChallengePage::new("").into()),
            Some(Request::Choose(row @ (Row::Term(_) | Row::LocalOnly))) => Self::adjust(row, 1, shared),
            Some(Request::Adjust { row: row @ (Row::Term(_) | Row::LocalOnly), step, repeats: 0 }) => {
                Self::adjust(row, step, shared);
                shared.sound(Sound::MenuMove);
            }
            Some(Request::Choose(Row::Text(setting))) => {
                let online = &shared.settings.online;
                self.field = Some(match setting {
                    Setting::Relay => TextField::new(online.relay.capacity(), ADDRESS_LETTERS).with(&online.relay),
                    _ => TextField::new(MAX_NAME_LETTERS, NAME_LETTERS).with(&online.name),
                });
            }
            Some(Request::Choose(Row::Back) | Request::Back) => return Go::Back,
            _ => {}
        }
        Go::Stay
    }

    fn list(&self) -> Option<&List> {
        self.field.is_none().then_some(&self.menu.list)
    }

    fn deadline_ms(&self, shared: &Shared) -> Option<u64> {
        self.field.as_ref()?.deadline_ms(shared)
    }
}
