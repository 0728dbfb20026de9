//! MODES: choosing a mode and its goal.

use super::{Go, Page, Playing};
use crate::{
    app::{
        Event, List, Shared,
        menu::{Menu, Request},
    },
    audio::Sound,
    game::Board,
    settings::Setting,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Row {
    /// An index into [`Mode::DEFAULTS`], and the setting that Left and Right change.
    Mode(usize, Option<Setting>),
    Setting(Setting),
    Back,
}

pub struct ModesPage {
    pub menu: Menu<Row>,
}

impl ModesPage {
    pub fn new(_: &Shared) -> Self {
        let menu = Menu::new([
            ("MARATHON", Row::Mode(0, Some(Setting::MarathonEndless))),
            ("CLASSIC", Row::Mode(1, None)),
            ("SPRINT", Row::Mode(2, Some(Setting::SprintLines))),
            ("ULTRA", Row::Mode(3, None)),
            ("DIG", Row::Mode(4, Some(Setting::DigRows))),
            ("ZEN", Row::Mode(5, Some(Setting::ZenGravity))),
            ("VERSUS", Row::Mode(6, Some(Setting::VersusRank))),
            ("START LEVEL", Row::Setting(Setting::MarathonLevel)),
            ("COACH", Row::Setting(Setting::Coach)),
            ("BACK", Row::Back),
        ]);
        Self { menu }
    }
}

impl Page for ModesPage {
    fn title(&self) -> &'static str {
        "Modes"
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        match self.menu.handle(event, shared) {
            Some(Request::Choose(Row::Mode(index, _))) => {
                return Playing::start(shared, shared.settings.play.mode(index), Board::default());
            }
            Some(Request::Adjust { row: Row::Mode(_, Some(setting)) | Row::Setting(setting), step, repeats: 0 }) => {
                shared.change_settings(|settings| setting.step(settings, step));
                shared.sound(Sound::MenuMove);
            }
            Some(Request::Choose(Row::Back) | Request::Back) => return Go::Back,
            _ => {}
        }
        Go::Stay
    }

    fn list(&self) -> Option<&List> {
        Some(&self.menu.list)
    }
}
