//! Apps brought to a known state without a window, for screenshots and benchmarks.

use super::{App, Event, Item, Launch, Play, Question, Recent, Screen, play::ranked_bot};
use crate::{
    bot,
    game::{Action, Arena, Board, Mode, Piece, Setup},
    input::Key,
    replay::{Playback, Recorder, Replay},
    settings::{Page, Settings},
    store::{Finish, Records},
};

const PLAYER_RANK: u8 = 5;
/// How long the bot plays before a picture of a game is taken.
const OPENING_MS: u64 = 14_000;
/// Just past the countdown.
const BOARD_MS: u64 = 2100;
const AFTER_LOCK_MS: u64 = 200;
const STEP_MS: u64 = 10;
/// No staged game runs longer, whatever its mode.
const LONGEST_MS: u64 = 600_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shot {
    Page(Screen),
    Game,
    Pause,
    Confirm,
    Lost,
    Won,
}

impl Shot {
    pub const MAIN: Self = Self::Page(Screen::Main);
    pub const NAMED: [(&str, Self); 15] = [
        ("main", Self::MAIN),
        ("help", Self::Page(Screen::Help)),
        ("game", Self::Game),
        ("confirm", Self::Confirm),
        ("over", Self::Lost),
        ("win", Self::Won),
        ("pause", Self::Pause),
        ("modes", Self::Page(Screen::Modes)),
        ("records", Self::Page(Screen::Records)),
        ("settings", Self::Page(Screen::Settings)),
        ("handling", Self::Page(Screen::Options(Page::Handling))),
        ("controls", Self::Page(Screen::Controls)),
        ("video", Self::Page(Screen::Options(Page::Video))),
        ("accessibility", Self::Page(Screen::Options(Page::Accessibility))),
        ("sound", Self::Page(Screen::Options(Page::Sound))),
    ];

    /// When the screen has come to rest.
    pub fn settled_ms(self) -> u64 {
        match self {
            Self::Page(Screen::Main) | Self::Lost | Self::Won => Recent::MEMORY_MS.into(),
            _ => 0,
        }
    }
}

pub fn app(settings: Settings, records: Records, seed: u64) -> App {
    App::new(settings, records, None, Launch { seed: Some(seed), entropy: seed, opponent: None, repeatable: true })
}

impl App {
    /// Goes to `shot`. Where that needs a game, the bot plays one of `mode`, or it is shown untouched on `board`.
    pub fn stage_shot(&mut self, shot: Shot, mode: Mode, board: Option<Board>) -> Result<(), String> {
        if let Shot::Page(screen) = shot {
            if screen != Screen::Main {
                self.choose(Item::Open(screen));
            }
            return Ok(());
        }
        self.start(mode, board);
        if let Some(play) = self.play.as_mut().filter(|_| board.is_none()) {
            play.set_handling(bot::HANDLING);
            play.bots[0] = Some(ranked_bot(PLAYER_RANK, self.launch.entropy, true));
        }
        self.run_game(if board.is_some() { BOARD_MS } else { OPENING_MS }, false);
        // On to just after a lock, when the next piece is in the air and the last one's effects still show.
        let pieces = |app: &Self| app.play.as_ref().map(|play| play.stage().arena.games()[0].stats().pieces);
        let before = pieces(self);
        while board.is_none() && self.screen() == Screen::Game && pieces(self) == before {
            self.let_time_pass(STEP_MS);
        }
        self.let_time_pass(AFTER_LOCK_MS);
        match shot {
            Shot::Pause => self.pause(Screen::Pause),
            Shot::Confirm => self.pause(Screen::Confirm(Question::ExitGame)),
            Shot::Lost | Shot::Won => {
                let can_be_won =
                    mode.players() > 1 || mode.is_timed() || mode.lines_left(&Default::default()).is_some();
                if !mode.is_zen() && (shot == Shot::Lost || can_be_won) {
                    self.run_game(LONGEST_MS, shot == Shot::Lost);
                }
                if self
                    .summary
                    .as_ref()
                    .is_none_or(|summary| (summary.record.finish == Finish::Won) != (shot == Shot::Won))
                {
                    return Err(format!("a game of {} did not end that way; choose another --mode", mode.name()));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Stops early if the game ends. `throws_it` takes the bot's place, and drops every piece where it appears.
    fn run_game(&mut self, most_ms: u64, throws_it: bool) {
        let end_ms = self.now_ms + most_ms;
        while self.now_ms < end_ms && self.screen() == Screen::Game {
            if let Some(play) = self.play.as_mut().filter(|_| throws_it && self.now_ms.is_multiple_of(30 * STEP_MS)) {
                play.bots[0] = None;
                play.release_keys();
                play.steer(0, Action::HardDrop, true, &mut self.effects);
            }
            self.let_time_pass(STEP_MS);
        }
    }

    /// In small steps, as frames would.
    pub fn let_time_pass(&mut self, ms: u64) {
        let end_ms = self.now_ms + ms;
        while self.now_ms < end_ms {
            self.advance(end_ms.min(self.now_ms + STEP_MS));
            self.effects.clear();
        }
    }

    /// Shows a game that was played elsewhere, as it stands.
    pub fn stage_arena(&mut self, arena: Arena) {
        self.play = Some(Play::new(Recorder::showing(arena), [None, None]));
        self.open(Screen::Game);
    }

    pub fn stage_replay(&mut self, replay: Replay, at_ms: u32) {
        self.watch(Playback::new(replay));
        self.viewer.iter_mut().for_each(|viewer| viewer.seek(at_ms));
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
        let setups = (0..).map(|seed| Setup { board, ..Setup::new(Mode::MARATHON, seed) });
        let starts_with_i = |setup: &Setup| {
            Arena::new(setup.clone()).games()[0].active().is_some_and(|active| active.piece == Piece::I)
        };
        let mut app = app(settings, Records::default(), 0);
        setups.filter(starts_with_i).take(1).for_each(|setup| app.enter(Recorder::new(setup, true, 0)));
        Self { app, keys_done: 0 }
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
