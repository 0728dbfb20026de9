//! JOIN: taking a code, and saying what joining with it would contact before that is done.

mod draw;

use std::net::SocketAddr;

use super::Lobby;
use crate::{
    audio::Sound,
    online::{self, Cause, Invitation},
    profile::input::Button,
    ui::{
        Effect, Event, List, Nav, Shared, TextField,
        menu::{Menu, Request},
        screens::{Go, Page},
    },
};

#[derive(Clone, Copy)]
pub enum Row {
    Paste,
    Join,
    Back,
}

pub struct JoinPage {
    pub menu: Menu<Row>,
    pub field: TextField,
    /// What the field holds.
    invitation: Result<Invitation, Cause>,
}

impl JoinPage {
    pub fn holding(text: &str) -> Self {
        let menu = Menu::new([("PASTE", Row::Paste), ("JOIN", Row::Join)]).with_back(Row::Back);
        // The field would run the code and the next line of chat together.
        let code = text.parse::<Invitation>().map_or_else(|_| text.trim().replace('\n', " "), |code| code.to_string());
        let field = TextField::new(Invitation::MAX_LETTERS, "").with(&code);
        let mut page = Self { menu, field, invitation: Err(Cause::NotACode) };
        page.read_field();
        page
    }

    fn read_field(&mut self) {
        self.invitation = self.field.text().parse();
        self.menu.list.cursor = usize::from(self.invitation.is_ok());
    }

    /// The host's addresses and the relay's name that JOIN would contact, or why it cannot be done.
    pub fn contacts(&self, shared: &Shared) -> Result<(&[SocketAddr], Option<&str>), &Cause> {
        let invitation = self.invitation.as_ref()?;
        let relay = invitation.relay_for(shared.settings.online.local_only).map_err(|_| &Cause::NeedsRelay)?;
        Ok((invitation.addresses(), relay.and_then(online::relay_host)))
    }

    fn request(&self, shared: &Shared) -> Result<online::Request, Cause> {
        online::Request::join(self.invitation.clone()?, shared.settings.online.local_only)
    }
}

impl Page for JoinPage {
    fn title(&self) -> &'static str {
        "Join"
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        // The menu has the keys that choose, and the field all others: a letter must not switch the sound off.
        let is_for_menu = match event.press() {
            Some(press) if matches!(press.button, Button::Pad(_)) => true,
            Some(press) => matches!(press.nav_in_text(), Some(Nav::Move(_) | Nav::Choose | Nav::Back)),
            None => !matches!(event, Event::Typed(_)),
        };
        if let Event::Pasted(text) = event {
            *self = Self::holding(text);
        } else if (!is_for_menu || matches!(event, Event::Elapsed(_))) && self.field.handle(event, shared).is_some() {
            self.read_field();
        }
        match is_for_menu.then(|| self.menu.handle(event, shared)).flatten() {
            Some(Request::Choose(Row::Paste)) => shared.effects.push(Effect::Paste),
            Some(Request::Choose(Row::Join)) => match self.request(shared) {
                Ok(request) => return Lobby::open(request, shared),
                Err(_) => shared.sound(Sound::MenuRefuse),
            },
            Some(Request::Choose(Row::Back) | Request::Back) => return Go::Back,
            _ => {}
        }
        Go::Stay
    }

    fn list(&self) -> Option<&List> {
        Some(&self.menu.list)
    }

    fn deadline_ms(&self, shared: &Shared) -> Option<u64> {
        self.field.deadline_ms(shared)
    }
}
