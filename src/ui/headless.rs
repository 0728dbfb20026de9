//! Apps brought to a known state without a window, for screenshots and benchmarks.

mod pit_shots;

use super::{
    App, Entrance, Event, Launch, Screen,
    live::LiveGame,
    screens::{DailyPage, Playing},
    session::ranked_bot,
};
use crate::{
    profile::{date::Date, input::Key, modes::Mode, records::Records, settings::Settings},
    rules::{
        pit,
        replay::{AnyPlayback, Recorder, Replay, ReplayError},
        well::{Action, Arena, Board, Finish, Goal, Input, Piece, Start},
    },
    search::bot,
    world::Recent,
};
pub use pit_shots::PitShot;

const PLAYER_RANK: u8 = 5;
const SHOWCASE_RANK: u8 = 7;
/// How long the bot plays before a picture of a game is taken.
const OPENING_MS: u64 = 14_000;
/// When a picture of an untouched position is taken: just past the countdown.
const BOARD_MS: u64 = 2100;
const AFTER_LOCK_MS: u64 = 200;
/// Today, in a picture of the calendar.
const CALENDAR_DAY: jiff::civil::Date = jiff::civil::date(2027, 1, 20);
const STEP_MS: u64 = 10;
/// The longest that the bot plays towards an ending. No mode that has one takes longer.
const LONGEST_MS: u64 = 600_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shot {
    /// The page that these rows lead to from the main page.
    Page(&'static [&'static str]),
    Daily,
    Game,
    Pause,
    Confirm,
    Lost,
    Won,
    Review,
    Summary,
    Pit(PitShot),
}

impl Shot {
    pub const MAIN: Self = Self::Page(&[]);
    pub const NAMED: [(&str, Self); 30] = [
        ("main", Self::MAIN),
        ("help", Self::Page(&["HOW TO PLAY"])),
        ("journey", Self::Page(&["JOURNEY"])),
        ("daily", Self::Daily),
        ("game", Self::Game),
        ("confirm", Self::Confirm),
        ("over", Self::Lost),
        ("win", Self::Won),
        ("pause", Self::Pause),
        ("review", Self::Review),
        ("summary", Self::Summary),
        ("pit", Self::Pit(PitShot::Above)),
        ("pit-side", Self::Pit(PitShot::Aside)),
        ("pit-clear", Self::Pit(PitShot::Clear)),
        ("pit-emptied", Self::Pit(PitShot::Emptied)),
        ("trainer", Self::Page(&["TRAINER"])),
        ("editor", Self::Page(&["TRAINER", "EDITOR"])),
        ("drill", Self::Page(&["TRAINER", "TKI-3, FLAT TOP"])),
        ("online", Self::Page(&["ONLINE"])),
        ("challenge", Self::Page(&["ONLINE", "CHALLENGE"])),
        ("modes", Self::Page(&["MODES"])),
        ("custom", Self::Page(&["MODES", "CUSTOM"])),
        ("records", Self::Page(&["RECORDS"])),
        ("benchmark", Self::Page(&["BENCHMARK"])),
        ("settings", Self::Page(&["SETTINGS"])),
        ("handling", Self::Page(&["SETTINGS", "HANDLING"])),
        ("controls", Self::Page(&["SETTINGS", "CONTROLS"])),
        ("video", Self::Page(&["SETTINGS", "VIDEO"])),
        ("accessibility", Self::Page(&["SETTINGS", "ACCESSIBILITY"])),
        ("sound", Self::Page(&["SETTINGS", "SOUND"])),
    ];

    /// When the screen has come to rest.
    pub fn settled_ms(self) -> u64 {
        match self {
            Self::Page([]) | Self::Lost | Self::Won => Recent::MEMORY_MS.into(),
            Self::Pit(shot) => shot.best_ms(),
            _ => 0,
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("a game of {0} did not end that way; choose another --mode")]
pub struct NoSuchEnding(&'static str);

pub fn app(settings: Settings, records: Records, seed: u64) -> App {
    let launch = Launch { seed: Some(seed), entropy: seed, has_program: false, repeatable: true };
    App::new(settings, records, Vec::new(), launch)
}

impl App {
    /// Goes to `shot`. Where that needs a game, the bot plays one of `mode`, or `position` is shown untouched.
    pub fn go_to_shot(&mut self, shot: Shot, mode: Mode, position: Option<Start>) -> Result<(), NoSuchEnding> {
        if let Shot::Page(labels) = shot {
            for label in labels {
                assert!(self.click_row(label), "a shot names the row {label}, which is not there");
            }
            return Ok(());
        }
        if shot == Shot::Daily {
            self.shared.unix_s = Date::noon_unix_s(CALENDAR_DAY);
            self.screens.push(DailyPage::new(&self.shared).into());
            return Ok(());
        }
        if let Shot::Pit(shot) = shot {
            self.go_to_pit_shot(shot);
            return Ok(());
        }
        let is_untouched = position.is_some();
        self.enter(Entrance::Position(mode, position.unwrap_or_default().into(), String::new()));
        let launch = self.shared.launch;
        if !is_untouched {
            self.hand_well_to_bot(PLAYER_RANK);
        }
        if let Some(Screen::Pit(playing)) = self.screens.last_mut() {
            playing.session.hand_to_bot(launch);
        }
        self.run_game(if is_untouched { BOARD_MS } else { OPENING_MS }, false);
        // On to just after a lock, when the next piece is in the air and the last one's effects still show.
        let pieces = |app: &Self| app.playing().map(|playing| playing.session.view().game().stats().pieces);
        let before = pieces(self);
        while !is_untouched && before.is_some() && pieces(self) == before {
            self.let_time_pass(STEP_MS);
        }
        self.let_time_pass(AFTER_LOCK_MS);
        match shot {
            Shot::Pause => self.send(&Event::Interrupted),
            Shot::Confirm => {
                self.send(&Event::key(Key::Escape, true));
            }
            Shot::Review | Shot::Summary => {
                self.go_to_ending(Shot::Lost, mode)?;
                self.click_row("REVIEW");
                self.settle_review(shot);
            }
            Shot::Lost | Shot::Won => self.go_to_ending(shot, mode)?,
            _ => {}
        }
        Ok(())
    }

    /// From the viewer, to the review of the piece in play or to its summary. Returns whether that is `shot`.
    pub fn review_replay(&mut self, shot: Shot) -> bool {
        self.send(&Event::key(Key::KeyR, true));
        self.settle_review(shot);
        matches!((shot, self.top()), (Shot::Review | Shot::Summary, Screen::Review(_)))
    }

    fn settle_review(&mut self, shot: Shot) {
        self.run_jobs_if_repeatable();
        self.let_time_pass(STEP_MS);
        if shot == Shot::Summary {
            self.send(&Event::key(Key::KeyS, true));
        }
    }

    fn go_to_ending(&mut self, shot: Shot, mode: Mode) -> Result<(), NoSuchEnding> {
        if mode.goal() != Goal::Practice && (shot == Shot::Lost || mode.goal() != Goal::Endless) {
            self.run_game(LONGEST_MS, shot == Shot::Lost);
        }
        let is_won = |finish| (finish == Finish::Won) == (shot == Shot::Won);
        match self.top() {
            Screen::Result(result) if is_won(result.record.finish) => Ok(()),
            Screen::PitResult(result) if is_won(result.record.finish) => Ok(()),
            _ => Err(NoSuchEnding(mode.entry.name)),
        }
    }

    /// Returns whether there is such a row.
    fn click_row(&mut self, label: &str) -> bool {
        let row = self.top().page().list().and_then(|list| list.labels.iter().position(|&other| other == label));
        row.into_iter().for_each(|row| self.send(&Event::Click(super::Target::Row(row))));
        self.run_jobs_if_repeatable();
        row.is_some()
    }

    fn hand_well_to_bot(&mut self, rank: u8) {
        let Some(Screen::Playing(playing)) = self.screens.last_mut() else { return };
        let (session, launch) = (&mut playing.session, self.shared.launch);
        session.set_handling(bot::HANDLING);
        let seat = session.view().seat;
        session.players.bots[seat] = Some(ranked_bot(rank, launch.entropy, launch));
    }

    /// Stops early if the game ends. `throws_it` takes the bot's place, and drops every piece where it appears.
    fn run_game(&mut self, most_ms: u64, throws_it: bool) {
        for step in 0..most_ms / STEP_MS {
            let drops = throws_it && step % 30 == 0;
            match self.screens.last_mut() {
                Some(Screen::Playing(playing)) if drops => {
                    let (seat, session) = (playing.session.view().seat, &mut playing.session);
                    session.players.bots[seat] = None;
                    session.release_keys();
                    session.apply(seat, Input::Press(Action::HardDrop), &mut Vec::new());
                }
                Some(Screen::Pit(playing)) if drops => {
                    playing.session.players.bot = None;
                    playing.session.tap(pit::Action::HardDrop, &mut Vec::new());
                }
                Some(Screen::Playing(_) | Screen::Pit(_)) => {}
                _ => return,
            }
            self.let_time_pass(STEP_MS);
        }
    }

    /// In small steps, as frames would.
    pub fn let_time_pass(&mut self, ms: u64) {
        let end_ms = self.shared.now_ms + ms;
        while self.shared.now_ms < end_ms {
            self.advance(end_ms.min(self.shared.now_ms + STEP_MS));
            self.take_effects();
        }
    }

    /// Plays on from wherever `arena` stands, as the first mode that has its rules.
    pub fn show_game(&mut self, arena: Arena) {
        let has_its_rules = |mode: &Mode| mode.setup(0).rules.name == arena.setup().rules.name;
        let mode = Mode::wells().find(has_its_rules).unwrap_or(Mode::MARATHON);
        self.screens.push(Playing::new(mode, Recorder::showing(arena, mode.origin(0)), &self.shared).into());
    }

    /// Plays on from wherever `game` stands.
    pub fn show_pit(&mut self, game: pit::Game) {
        let mode = Mode::PIT.in_pit(game.setup().size(), game.setup().set);
        self.screens.push(Playing::new(mode, Recorder::showing(game, mode.origin(0)), &self.shared).into());
    }

    pub fn show_replay(&mut self, replay: Replay, at_ms: u32) -> Result<(), ReplayError> {
        let mode = Mode::of(&replay.origin).ok_or_else(|| ReplayError::unknown_mode(&replay.origin.mode))?;
        let mut viewer = Screen::viewer(mode, AnyPlayback::new(replay));
        match &mut viewer {
            Screen::Viewer(viewer) => viewer.seek(at_ms),
            Screen::PitViewer(viewer) => viewer.seek(at_ms),
            _ => {}
        }
        self.screens.push(viewer);
        Ok(())
    }

    pub fn show_clip(&mut self, replay: Replay, from_ms: u32) -> Result<(), ReplayError> {
        self.show_replay(replay, from_ms)?;
        match self.screens.last_mut() {
            Some(Screen::Viewer(viewer)) => viewer.has_controls = false,
            Some(Screen::PitViewer(viewer)) => viewer.has_controls = false,
            _ => {}
        }
        Ok(())
    }
}

/// The stretch of play that the benchmark draws: a tall stack, a four-line clear, and the next pieces.
pub struct Showcase {
    pub app: App,
    keys_done: usize,
}

impl Showcase {
    pub const LENGTH_MS: u64 = 2000;

    const BOARD: [&str; 14] = [
        "JJ........",
        "JOO...T...",
        "JOO..TTT..",
        "LLLZZ.III.",
        "LSS.ZZOOT.",
        "SSZJJJOO..",
        "TZZ.JIIII.",
        "TTZLLL.JJ.",
        "TOOSSL.JS.",
        "IOOZSS.JZ.",
        "ILLZZTTTS.",
        "IJLOOZTSS.",
        "IJLOOZZST.",
        "JJIIIIZTT.",
    ];

    /// Each key is tapped at its time.
    const KEYS: [(u64, Key); 10] = [
        (10, Key::ArrowUp),
        (20, Key::ArrowRight),
        (30, Key::ArrowRight),
        (40, Key::ArrowRight),
        (50, Key::ArrowRight),
        (150, Key::Space),
        (600, Key::KeyC),
        (900, Key::ArrowLeft),
        (1200, Key::Space),
        (1600, Key::ArrowUp),
    ];

    pub fn new() -> Self {
        let mut settings = Settings::default();
        settings.play.played_before = true;
        let board = Board::from_text(&Self::BOARD).expect("the showcase board is well formed");
        let mut setup = Mode::MARATHON.setup(0).on(board);
        setup.start.queue = vec![Piece::I];
        let mut app = app(settings, Records::default(), 0);
        app.show_game(Arena::new(setup));
        Self { app, keys_done: 0 }
    }

    /// Like [`Self::advance`], but the bot takes over when the keys have run out.
    pub fn play_on(&mut self, to_ms: u64) {
        if self.app.shared.now_ms < Self::LENGTH_MS {
            self.advance(to_ms.min(Self::LENGTH_MS));
        }
        let now_ms = self.app.shared.now_ms;
        if now_ms == Self::LENGTH_MS {
            self.app.hand_well_to_bot(SHOWCASE_RANK);
        }
        self.app.let_time_pass(to_ms.saturating_sub(now_ms));
    }

    /// `to_ms` never goes back; make a new showcase to start again.
    pub fn advance(&mut self, to_ms: u64) {
        while let Some(&(at_ms, key)) = Self::KEYS.get(self.keys_done).filter(|(at_ms, _)| *at_ms <= to_ms) {
            self.app.handle(at_ms, Event::key(key, true));
            self.app.handle(at_ms, Event::key(key, false));
            self.keys_done += 1;
        }
        self.app.advance(to_ms);
        self.app.take_effects();
    }
}
