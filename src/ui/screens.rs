//! The screens. Each owns its state, takes events, and says where to go next.

pub mod benchmark;
pub mod challenge;
pub mod config;
pub mod confirm;
pub mod controls;
pub mod custom;
pub mod help;
pub mod journey;
pub mod lessons;
pub mod main_page;
pub mod modes;
pub mod online;
pub mod options;
pub mod playing;
pub mod records;
pub mod result;
pub mod review;
pub mod rounds;
pub mod settings;
pub mod trainer;
pub mod viewer;

pub use self::{
    benchmark::BenchmarkPage,
    challenge::ChallengePage,
    config::ConfigPage,
    confirm::Confirm,
    controls::ControlsPage,
    custom::CustomPage,
    help::HelpPage,
    journey::{DailyPage, JourneyPage},
    lessons::Lessons,
    main_page::MainPage,
    modes::ModesPage,
    online::{JoinPage, Lobby, OnlinePage},
    options::OptionsPage,
    playing::Playing,
    records::RecordsPage,
    result::ResultPage,
    review::ReviewPage,
    rounds::RoundsPage,
    settings::SettingsPage,
    trainer::{DiagramPage, Drilling, Editor, TrainerPage},
    viewer::Viewer,
};
use super::{Event, List, Shared, jobs::Delivery, kit::Canvas};
use crate::{
    audio::Music,
    profile::{modes::Mode, settings::Layout},
    rules::{pit, replay::Replay},
};

/// Where to go after an event.
pub enum Go {
    Stay,
    /// On top of this screen.
    Open(Screen),
    Back,
    /// Back to the screen that asked a question.
    Answer(bool),
    Main,
    /// To a screen that has only the main page under it.
    FromMain(Screen),
    /// From a game that is over to its result.
    Result,
}

/// What the app needs of a screen.
pub trait Page {
    /// What the window's title adds to the game's name.
    fn title(&self) -> &'static str;

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go;

    /// Claims the answer, if it is to one of its jobs. The screen need not be on top, but if it goes anywhere, those
    /// above it close first.
    fn receive(&mut self, _: &mut Delivery, _: &mut Shared) -> Go {
        Go::Stay
    }

    /// That of the game which it shows.
    fn mode(&self) -> Option<Mode> {
        None
    }

    /// Whose keys it goes by.
    fn layout(&self) -> Layout {
        Layout::Solo
    }

    /// Its menu, if that has the keys.
    fn list(&self) -> Option<&List> {
        None
    }

    /// Whether time is passing in its well.
    fn is_running(&self) -> bool {
        false
    }

    /// When it next changes by itself.
    fn deadline_ms(&self, _: &Shared) -> Option<u64> {
        None
    }

    /// `None` is silence.
    fn music(&self, _: &Shared) -> Option<Music> {
        None
    }

    /// Whether the keys that work on every screen should come to this one instead.
    fn wants_every_key(&self) -> bool {
        false
    }

    /// Its game in progress, for the store to keep safe. One in which no piece has been placed is not worth keeping.
    fn unfinished_game(&mut self) -> Option<&Replay> {
        None
    }

    /// Called as it leaves the stack, for whatever reason.
    fn close(&mut self, _: &mut Shared) {}
}

macro_rules! screens {
    ($($variant:ident($page:ty),)*) => {
        pub enum Screen { $($variant(Box<$page>),)* }

        impl Screen {
            pub fn page(&self) -> &dyn Page {
                match self { $(Self::$variant(page) => &**page,)* }
            }

            fn draw(&self, canvas: &mut Canvas) {
                match self { $(Self::$variant(page) => page.draw(canvas),)* }
            }

            pub(super) fn page_mut(&mut self) -> &mut dyn Page {
                match self { $(Self::$variant(page) => &mut **page,)* }
            }
        }

        $(impl From<$page> for Screen {
            fn from(page: $page) -> Self {
                Self::$variant(Box::new(page))
            }
        })*
    };
}

screens! {
    Main(MainPage),
    Help(HelpPage),
    Journey(JourneyPage),
    Daily(DailyPage),
    Modes(ModesPage),
    Custom(CustomPage),
    Records(RecordsPage),
    Settings(SettingsPage),
    Options(OptionsPage),
    Controls(ControlsPage),
    Benchmark(BenchmarkPage),
    Playing(Playing),
    Confirm(Confirm),
    Result(ResultPage),
    Viewer(Viewer),
    Pit(Playing<pit::Game>),
    PitResult(ResultPage<pit::Game>),
    PitViewer(Viewer<pit::Game>),
    Lessons(Lessons),
    Trainer(TrainerPage),
    Drilling(Drilling),
    Editor(Editor),
    Diagram(DiagramPage),
    Review(ReviewPage),
    Challenge(ChallengePage),
    Rounds(RoundsPage),
    Config(ConfigPage),
    Online(OnlinePage),
    Join(JoinPage),
    Lobby(Lobby),
}

impl Screen {
    /// Whether someone plays a game on it.
    pub fn is_game(&self) -> bool {
        matches!(self, Self::Playing(_) | Self::Pit(_) | Self::Lessons(_) | Self::Drilling(_))
            || matches!(self, Self::Lobby(lobby) if lobby.is_in_match())
    }

    pub fn is_benchmarking(&self) -> bool {
        matches!(self, Self::Benchmark(page) if page.is_flying())
    }

    pub fn is_viewer(&self) -> bool {
        matches!(self, Self::Viewer(_) | Self::PitViewer(_))
    }
}

/// Draws the last of `screens`.
pub fn draw<'a>(canvas: &mut Canvas<'a>, screens: &'a [Screen]) {
    if let Some((top, below)) = screens.split_last() {
        canvas.below = below;
        canvas.setting = top.page().mode().and_then(journey::setting_of);
        top.draw(canvas);
    }
}
