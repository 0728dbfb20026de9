//! The life of a game as the app sees it: starting, its keys, pausing, ending and leaving.

use super::{App, Effect, Play, Press, Screen, play::ranked_bot};
use crate::{
    audio::Sound,
    bot, diagram,
    game::{Action, Board, Coach, Input, MAX_LEVEL, Mode, Setup},
    input::{Button, Key},
    replay::{Mark, Recorder, Replay},
    settings::{Control, Layout},
    store::{Finish, GameRecord},
};

const COUNTDOWN_MS: u16 = 3 * Play::BEAT_MS;
/// With the hold, a retry is under way within a second.
const RETRY_COUNTDOWN_MS: u16 = Play::BEAT_MS;
/// The ending plays this long before the result appears.
pub const RESULT_DELAY_MS: u32 = 1300;
/// The result ignores buttons until those of play have been left alone this long.
const MASH_QUIET_MS: u64 = 400;

/// What the result page shows.
pub struct Summary {
    pub record: GameRecord,
    /// Among the best ten, from 0.
    pub place: Option<usize>,
    pub timeline: Vec<Mark>,
    pub(super) deaf_until_ms: u64,
}

impl App {
    /// Starts a game from the menus or the command line, on `board` if one is given.
    pub fn start(&mut self, mode: Mode, board: Option<Board>) {
        self.change_settings(|settings| settings.play.remember(mode));
        self.begin(mode, board.unwrap_or_default(), COUNTDOWN_MS);
    }

    pub(super) fn retry(&mut self) {
        let Some(play) = &self.play else { return };
        let arena = play.stage().arena;
        self.begin(arena.games()[0].mode(), arena.setup().board, RETRY_COUNTDOWN_MS);
    }

    fn begin(&mut self, mode: Mode, board: Board, countdown_ms: u16) {
        // Short enough to read out, and to survive JSON parsers that make every number a float.
        let seed = self.launch.seed.unwrap_or_else(|| self.seeds.next_u64() >> 32);
        let is_external = mode.players() > 1 && self.launch.opponent.is_some();
        let mode = if is_external { Mode::Versus { rank: 0 } } else { mode };
        let has_coach = matches!(mode, Mode::Sprint { .. } | Mode::Zen { .. });
        let coach = if has_coach { self.settings.play.coach } else { Coach::Off };
        let mut setup =
            Setup { handling: [self.settings.handling; 2], board, coach, countdown_ms, ..Setup::new(mode, seed) };
        if is_external || matches!(mode, Mode::Versus { rank: 1.. }) {
            setup.handling[1] = bot::HANDLING;
        }
        self.enter(Recorder::new(setup, false, self.unix_s));
        self.charge_held_keys();
    }

    pub(super) fn continue_suspended(&mut self) {
        if let Some(replay) = self.suspended.take() {
            self.carry_on(Recorder::resume(replay));
        }
    }

    /// Plays on from the middle of a game, with the player's present handling and a moment to get ready.
    pub(super) fn carry_on(&mut self, mut recorder: Recorder) {
        recorder.release_keys();
        self.enter(recorder);
        self.play.iter_mut().for_each(|play| play.set_handling(self.settings.handling));
        self.count_in();
    }

    /// Makes `recorder` the game in play. Whatever was in play is saved as left, and so is a suspended game of this mode.
    pub(super) fn enter(&mut self, recorder: Recorder) {
        let setup = recorder.arena().setup();
        let opponent = match (setup.mode, &self.launch.opponent) {
            (Mode::Versus { rank: 0 }, Some(command)) => match bot::Player::external(command) {
                Ok(opponent) => Some(opponent),
                Err(message) => return self.notify(message),
            },
            (Mode::Versus { rank: rank @ 1.. }, _) => Some(ranked_bot(rank, setup.seed, self.launch.repeatable)),
            _ => None,
        };
        self.go_to_main();
        if let Some(replay) = self.suspended.take_if(|replay| replay.setup.mode.index() == setup.mode.index()) {
            self.play = Some(Play::new(Recorder::resume(replay), [None, None]));
            self.leave_game();
        }
        self.play = Some(Play::new(recorder, [None, opponent]));
        self.orbit = [0.0; 2];
        self.open(Screen::Game);
    }

    /// The game in progress, for the store to keep safe.
    pub fn unfinished_game(&mut self) -> Option<&Replay> {
        self.play.as_mut().filter(|play| !play.stage().arena.is_over()).map(Play::replay)
    }

    pub(super) fn advance_play(&mut self, elapsed_ms: u64) {
        let Some(play) = &mut self.play else { return };
        play.advance(elapsed_ms, Some(&mut self.effects));
        if let Some(held_ms) = &mut play.retry_held_ms {
            *held_ms = held_ms.saturating_add(elapsed_ms as u32);
            if *held_ms >= Play::RETRY_HOLD_MS {
                self.retry();
            }
        }
        self.finish_if_over();
    }

    pub(super) fn game_button(&mut self, press: Press, down: bool) {
        if press.button == Button::Key(Key::Escape) {
            if down {
                self.back();
            }
            return;
        }
        let shortcut = self.shortcut(press).filter(|_| down).map(|control| (0, control));
        let Some(play) = &mut self.play else { return };
        let (mode, two_people) = (play.stage().arena.games()[0].mode(), play.has_two_people());
        let resolve = |press| self.buttons.resolve(&self.settings.bindings, press, two_people);
        let Some((player, control)) = shortcut.filter(|_| mode.is_zen()).or(resolve(press)) else { return };
        let is_held_otherwise = self.buttons.down().any(|other| resolve(other) == Some((player, control)));
        match (control, mode) {
            _ if !down && is_held_otherwise => {}
            (Control::Play(action), _) => play.steer(player, action, down, &mut self.effects),
            // In the long modes a slip would cost too much.
            (Control::Retry, Mode::Marathon { .. } | Mode::Classic | Mode::Versus { .. }) => {
                play.retry_held_ms = down.then_some(0);
            }
            _ if !down => {}
            (Control::Retry, _) => self.retry(),
            (Control::Pause, _) => self.pause(Screen::Pause),
            (Control::Camera | Control::Mute, _) => self.use_anywhere(control),
            (_, Mode::Zen { gravity }) => self.use_in_zen(control, gravity),
            _ => {}
        }
    }

    /// Ctrl-C and Ctrl-V, unless the modifier is itself bound to something.
    pub(super) fn shortcut(&self, press: Press) -> Option<Control> {
        let modifier = self.buttons.shortcut_modifier()?;
        match (self.settings.bindings.control(Layout::Solo, modifier), press.button) {
            (None, Button::Key(Key::KeyC)) => Some(Control::CopyDiagram),
            (None, Button::Key(Key::KeyV)) => Some(Control::PasteDiagram),
            _ => None,
        }
    }

    fn use_in_zen(&mut self, control: Control, gravity: u8) {
        let Some(play) = &mut self.play else { return };
        match control {
            Control::Undo => play.apply(0, Input::Undo, &mut self.effects),
            Control::Redo => play.apply(0, Input::Redo, &mut self.effects),
            Control::Hint => play.ask_for_hint(self.settings.video.previews.into()),
            Control::CopyDiagram => {
                self.effects.push(Effect::Copy(diagram::encode(play.stage().arena.games()[0].board())));
            }
            Control::PasteDiagram => self.effects.push(Effect::Paste),
            Control::SlowerGravity | Control::FasterGravity => {
                let step = if control == Control::FasterGravity { 1 } else { -1 };
                let gravity = gravity.saturating_add_signed(step).min(MAX_LEVEL);
                play.apply(0, Input::SetGravity(gravity), &mut self.effects);
                self.change_settings(|settings| settings.play.zen_gravity = gravity);
            }
            _ => {}
        }
    }

    pub(super) fn paste_diagram(&mut self, text: &str) {
        // The clipboard answers late, and by then another game may have begun.
        if self.play.as_ref().is_some_and(|play| !play.mode().is_zen()) {
            return;
        }
        match diagram::parse(text) {
            Ok(board) => self.start(Mode::Zen { gravity: self.settings.play.zen_gravity }, Some(board)),
            Err(message) => self.notify(message),
        }
    }

    /// Stops the game under `screen`.
    pub(super) fn pause(&mut self, screen: Screen) {
        self.play.iter_mut().for_each(Play::release_keys);
        self.open(screen);
    }

    pub(super) fn resume(&mut self) {
        self.close();
        (self.orbit, self.is_orbiting) = ([0.0; 2], false);
        self.count_in();
    }

    fn count_in(&mut self) {
        self.play.iter_mut().for_each(|play| play.apply(0, Input::Resume, &mut self.effects));
        self.charge_held_keys();
    }

    /// A direction that is held already when a countdown starts charges through it.
    fn charge_held_keys(&mut self) {
        let Some(play) = &mut self.play else { return };
        for press in self.buttons.down() {
            let resolved = self.buttons.resolve(&self.settings.bindings, press, play.has_two_people());
            if let Some((player, Control::Play(action @ (Action::Left | Action::Right)))) = resolved {
                play.steer(player, action, true, &mut self.effects);
            }
        }
    }

    pub(super) fn finish_if_over(&mut self) {
        let screen = self.screen();
        let Some(play) = self.play.as_mut().filter(|play| screen == Screen::Game && play.stage().arena.is_over())
        else {
            return;
        };
        play.retry_held_ms = None;
        let timeline = play.replay().timeline();
        let failure = play.opponent().and_then(bot::Player::failure).map(str::to_owned);
        let deaf_until_ms = self.now_ms + u64::from(RESULT_DELAY_MS);
        self.summary = self.save_game().map(|(record, place)| Summary { record, place, timeline, deaf_until_ms });
        if self.summary.as_ref().is_some_and(|summary| summary.place == Some(0)) {
            self.sound(Sound::NewBest);
        }
        self.open(Screen::Result);
        failure.into_iter().for_each(|message| self.notify(message));
    }

    /// Whether a press on the result page is a left-over from play, which must not dismiss it.
    pub(super) fn result_swallows(&mut self, control: Option<Control>) -> bool {
        let Some(summary) = self.summary.as_mut().filter(|summary| self.now_ms < summary.deaf_until_ms) else {
            return false;
        };
        if matches!(control, Some(Control::Play(_))) {
            summary.deaf_until_ms = summary.deaf_until_ms.max(self.now_ms + MASH_QUIET_MS);
        }
        // Someone who has just spoilt a run against the clock wants the next one at once.
        let is_spoilt = summary.record.mode.is_timed() && summary.record.finish == Finish::Lost;
        !(is_spoilt && control == Some(Control::Retry))
    }

    pub(super) fn leave_game(&mut self) {
        if self.summary.take().is_none() {
            self.save_game();
        }
        self.play = None;
    }

    /// Returns the game's record, and its place among the best.
    fn save_game(&mut self) -> Option<(GameRecord, Option<usize>)> {
        let play = self.play.as_mut()?;
        let replay = play.replay().clone();
        let record = GameRecord::new(&replay, play.stage().arena);
        if !play.has_placed {
            self.effects.push(Effect::DiscardGame);
            return Some((record, None));
        }
        self.effects.push(Effect::SaveGame(Box::new((replay, record.clone()))));
        self.change_settings(|settings| settings.play.played_before = true);
        let place = self.records.add(record.clone());
        Some((record, place))
    }
}
