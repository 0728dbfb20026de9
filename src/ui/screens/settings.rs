//! SETTINGS: the list of its pages.

mod draw;

use super::{ControlsPage, Go, OptionsPage, Page};
use crate::{
    profile::settings,
    ui::{
        Event, List, Shared,
        menu::{Menu, Request},
    },
};

#[derive(Clone, Copy)]
pub enum Row {
    Options(settings::Page),
    Controls,
    Back,
}

pub struct SettingsPage {
    pub menu: Menu<Row>,
}

impl SettingsPage {
    pub fn new(shared: &Shared) -> Self {
        let menu = Menu::new([
            ("HANDLING", Row::Options(settings::Page::Handling)),
            ("P2 HANDLING", Row::Options(settings::Page::SecondHandling)),
            ("CONTROLS", Row::Controls),
            ("VIDEO", Row::Options(settings::Page::Video)),
            ("ACCESSIBILITY", Row::Options(settings::Page::Accessibility)),
            ("SOUND", Row::Options(settings::Page::Sound)),
        ])
        .with_back(Row::Back);
        Self { menu: menu.remembered("SETTINGS", shared) }
    }
}

impl Page for SettingsPage {
    fn title(&self) -> &'static str {
        "Settings"
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        match self.menu.handle(event, shared) {
            Some(Request::Choose(Row::Options(page))) => {
                Go::Open(OptionsPage::new(self.menu.list.labels[self.menu.list.cursor], page, shared).into())
            }
            Some(Request::Choose(Row::Controls)) => Go::Open(ControlsPage::new(shared).into()),
            Some(Request::Choose(Row::Back) | Request::Back) => Go::Back,
            _ => Go::Stay,
        }
    }

    fn list(&self) -> Option<&List> {
        Some(&self.menu.list)
    }
}
