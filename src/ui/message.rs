//! What goes into the app and what comes out.

use std::ops::RangeInclusive;

use super::{
    Press,
    jobs::{Answer, Job, Ticketed},
    screens::{
        benchmark::{ReportAction, TourRequest},
        rounds::Round,
    },
};
use crate::{
    audio::Sound,
    online,
    profile::{
        custom::{self, CustomGame},
        input::{Button, Key},
        records::GameRecord,
        settings::{Control, TetrioConfig},
    },
    rules::replay::{AnyPlayback, Replay},
    search::{
        bot::Situation,
        trainer::{Change, Filed, Import},
    },
};

#[derive(Debug)]
pub enum Event {
    /// `pad` is 0 for a key.
    Button {
        button: Button,
        pad: u8,
        down: bool,
    },
    PadConnected(u8),
    PadDisconnected(u8),
    Focus(bool),
    /// The player cannot see the game, as when the window is hidden or the device was lost.
    Interrupted,
    /// What the keyboard layout prints on a key.
    KeyLabel(Key, char),
    /// What a key writes, again and again while it is held. It comes before the key's own event.
    Typed(char),
    Hover(Option<Target>),
    Click(Target),
    /// The right mouse button, which goes back in a menu and pauses a game.
    RightClick,
    /// The pointer has come to this cell of the editor with its button still down.
    Sweep([usize; 2]),
    /// Positive is down.
    Scroll(i32),
    /// A drag over nothing in particular, in window heights. `None` ends it.
    Drag(Option<[f32; 2]>),
    /// The system's shortcut for copying.
    Copy,
    Pasted(String),
    Watch(AnyPlayback),
    /// A drill or a diagram from a file.
    Import(Import),
    /// A custom game from a file.
    Custom(Box<CustomGame>),
    /// From TETR.IO, or why each was refused. At least one was not.
    Rounds(Vec<Result<Round, String>>),
    Config(Box<TetrioConfig>),
    /// A change to a drill is on disk.
    Filed(Box<Filed>),
    /// From a job, or from another program.
    Done(Ticketed<Answer>),
    /// From the link that was asked for under this number.
    Link(u64, online::Report),
    /// How much of the clip has been drawn, in per cent. `None` once it is saved, or has failed.
    Clip(Option<u8>),
    Notice(String),
    /// `logical_size` is left out when it is not the player's choice, as when maximised.
    Window {
        logical_size: Option<[u32; 2]>,
        fullscreen: bool,
    },
    /// From the app to its top screen: this many milliseconds have passed.
    Elapsed(u64),
    /// From the app to its top screen: the screens above it have closed.
    Uncovered,
    /// From the app to its top screen: the question that it asked has been answered.
    Answer(bool),
}

impl Event {
    pub const BACKSPACE: char = '\u{8}';

    pub fn key(key: Key, down: bool) -> Self {
        Self::Button { button: Button::Key(key), pad: 0, down }
    }

    /// The button, if one has gone down or its hint has been clicked.
    pub(super) fn press(&self) -> Option<Press> {
        match *self {
            Self::Button { button, pad, down: true } => Some(Press { button, pad }),
            Self::Click(Target::Button(button)) => Some(Press { button, pad: 0 }),
            _ => None,
        }
    }

    /// Whether it opens something from outside over whatever is on screen.
    pub(super) fn is_opening(&self) -> bool {
        matches!(self, Self::Watch(_) | Self::Import(_) | Self::Custom(_) | Self::Rounds(_) | Self::Config(_))
    }

    pub(super) fn is_from_player(&self) -> bool {
        matches!(
            self,
            Self::Button { .. } | Self::Hover(_) | Self::Click(_) | Self::RightClick | Self::Scroll(_) | Self::Focus(_)
        )
    }
}

/// Something on screen that the mouse can work.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// A row of the top screen's menu.
    Row(usize),
    /// The arrow beside a row's value, and its direction.
    Arrow(usize, i32),
    /// A place along a row's slider, from 0 to 1.
    Slider(usize, f32),
    /// An arrow that belongs to no row: which of the screen's own choices it changes, and its direction.
    Choice(usize, i32),
    /// The mark that a list goes on, and in which direction.
    More(i32),
    /// A place along the replay, from 0 to 1.
    Seek(f32),
    /// A hint, a click on which presses the button that it names.
    Button(Button),
    /// A column of the pit, by its x and y.
    Column(u8, u8),
    /// A cell of the editor, by its column and row.
    Cell([usize; 2]),
    Brush(usize),
    /// An entry in the solver's list, from 1, or its best placement.
    Solution(usize),
    /// A step of the bot's line in a review.
    Step(usize),
    /// A habit of the review's summary, and one of its moments.
    Moment(usize, usize),
    /// Does what that control's key does.
    Control(Control),
    Pause,
    /// Does what Esc does.
    Back,
}

#[derive(Debug, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "a bot asks during play, when nothing may be allocated")]
pub enum Effect {
    Sound(Sound),
    SaveSettings,
    /// A game has ended, or the player has left it.
    SaveGame(Box<(Replay, GameRecord)>),
    /// A game has made way for another, and can be continued.
    SuspendGame(Box<Replay>),
    /// The player has left a suspended game in which no piece was ever placed.
    DiscardGame(Box<Replay>),
    /// Games from TETR.IO, which may have been kept before.
    KeepImported(Vec<(Replay, GameRecord)>),
    /// Answered with [`Event::Watch`] or [`Event::Notice`].
    LoadReplay(Box<GameRecord>),
    /// Answered with [`Event::Done`], once or many times.
    Run(Ticketed<Job>),
    /// Starts the opponent that the command line names, until the ticket is cancelled. Answered likewise.
    StartProgram(Ticketed<()>),
    /// Asks that program for a move. Answered likewise.
    AskProgram(Ticketed<Situation>),
    /// For BENCHMARK. Answered likewise.
    Tour(Ticketed<TourRequest>),
    /// With the name of one of its reports.
    Report(ReportAction, String),
    /// A change to a drill is answered with [`Event::Filed`].
    Train(Change),
    /// Answered with [`Event::Notice`], unless it is to a draft.
    Shelve(custom::Change),
    /// Opens a link in place of any other. Answered with [`Event::Link`] under the same number.
    Connect(u64, Box<online::Request>),
    Send(online::Message),
    /// After what has been sent.
    Disconnect,
    /// Of these ticks. Answered with [`Event::Clip`].
    SaveClip(Box<Replay>, RangeInclusive<u32>),
    /// Shows its file.
    ShowReplay(Box<Replay>),
    Copy(String),
    /// Answered with [`Event::Pasted`] or [`Event::Notice`].
    Paste,
    Quit,
}
