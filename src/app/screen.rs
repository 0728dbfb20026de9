//! The screens, and the rows that each one's menu has.

use arrayvec::ArrayVec;

use super::App;
use crate::{
    game::Mode,
    settings::{Control, Page, Setting},
    store::Finish,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Main,
    Help,
    Modes,
    Records,
    Settings,
    Options(Page),
    Controls,
    Game,
    Pause,
    Confirm(Question),
    Result,
    Viewer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    ExitGame,
    QuitReading,
}

/// An open screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layer {
    pub screen: Screen,
    pub cursor: usize,
    pub opened_ms: u64,
}

impl Layer {
    pub(super) fn new(screen: Screen, opened_ms: u64) -> Self {
        Self { screen, cursor: 0, opened_ms }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Continue,
    Start,
    Open(Screen),
    Quit,
    Resume,
    Retry,
    PlayAgain,
    /// With its rank.
    NextOpponent(u8),
    WatchReplay,
    MainMenu,
    Yes,
    No,
    /// An index into [`Mode::DEFAULTS`].
    Mode(usize),
    Setting(Setting),
    Try,
    Layout,
    Binding(Control),
    Table,
    /// A row of the open table of records.
    Record(usize),
    Reset,
    Back,
}

pub type Items = ArrayVec<Item, 24>;

impl App {
    pub fn items(&self, screen: Screen) -> Items {
        use Item::{Back, Binding, Continue, MainMenu, No, Open, PlayAgain, Quit, Record, Reset, Resume, Retry, Start};
        let mut items = Items::new();
        match screen {
            Screen::Main => {
                items.extend(self.suspended.as_ref().map(|_| Continue));
                items.push(Start);
                items.extend([Screen::Help, Screen::Modes, Screen::Records, Screen::Settings].map(Open));
                items.push(Quit);
            }
            Screen::Modes => {
                items.extend((0..Mode::DEFAULTS.len()).map(Item::Mode));
                items.extend([Setting::MarathonLevel, Setting::Coach].map(Item::Setting));
                items.push(Back);
            }
            Screen::Records => {
                items.push(Item::Table);
                items.extend((0..self.table.rows(&self.records).len()).map(Record));
                items.push(Back);
            }
            Screen::Settings => {
                items.extend([Open(Screen::Options(Page::Handling)), Open(Screen::Controls)]);
                items.extend([Page::Video, Page::Accessibility, Page::Sound].map(Screen::Options).map(Open));
                items.push(Back);
            }
            Screen::Options(page) => {
                items.extend(page.settings().iter().copied().map(Item::Setting));
                items.extend((page == Page::Handling).then_some(Item::Try));
                items.extend([Reset, Back]);
            }
            Screen::Controls => {
                items.push(Item::Layout);
                items.extend(self.layout.controls().iter().copied().map(Binding));
                items.extend([Reset, Back]);
            }
            Screen::Pause => items.extend([Resume, Retry, Open(Screen::Help), Open(Screen::Settings), MainMenu]),
            Screen::Confirm(_) => items.extend([Item::Yes, No]),
            Screen::Result => {
                if let Some((Mode::Versus { rank: rank @ 1..Mode::RANKS }, Finish::Won)) =
                    self.summary.as_ref().map(|summary| (summary.record.mode, summary.record.finish))
                {
                    items.push(Item::NextOpponent(rank + 1));
                }
                items.extend([PlayAgain, MainMenu, Item::WatchReplay]);
            }
            Screen::Help | Screen::Game | Screen::Viewer => {}
        }
        items
    }

    pub fn selected(&self) -> Option<Item> {
        self.items(self.screen()).get(self.top().cursor).copied()
    }

    /// What the window's title adds to the game's name.
    pub fn title(&self) -> Option<&'static str> {
        const MODES: [&str; Mode::DEFAULTS.len()] = ["Marathon", "Classic", "Sprint", "Ultra", "Dig", "Zen", "Versus"];
        Some(match self.screen() {
            Screen::Main => return None,
            Screen::Help => "How to play",
            Screen::Modes => "Modes",
            Screen::Records => "Records",
            Screen::Settings | Screen::Options(_) | Screen::Controls => "Settings",
            Screen::Game => MODES[self.play.as_ref()?.mode().index()],
            Screen::Pause => "Paused",
            Screen::Confirm(_) => "Return to main?",
            Screen::Result => "Result",
            Screen::Viewer => "Replay",
        })
    }
}
