//! Moving about in menus by key, pad and mouse, and what choosing a row does.

use super::{App, Editing, Effect, Item, Nav, Press, Question, Screen, Table, Target};
use crate::{
    audio::Sound,
    game::Mode,
    input::{Button, Key},
    replay::Playback,
    settings::{Control, Layout, Page, Setting},
};

const REPEAT_DELAY_MS: u64 = 350;
const REPEAT_INTERVAL_MS: u64 = 70;
/// After this many repeats a number moves faster, or 167 ms would take a pad ten seconds to reach.
const FAST_AFTER_REPEATS: u32 = 8;
const ORBIT_RADIANS_PER_HEIGHT: f32 = 3.0;

impl App {
    pub(super) fn menu_button(&mut self, press: Press) {
        let control = self.settings.bindings.control(Layout::Solo, press.button);
        if self.edit_with(press) || self.screen() == Screen::Result && self.result_swallows(control) {
            return;
        }
        match (press.nav(), self.shortcut(press).or(control), self.screen()) {
            (Some(nav), ..) => {
                self.navigate(nav);
                self.start_repeating(press);
            }
            (_, Some(Control::Pause), Screen::Pause) => self.resume(),
            (_, Some(Control::Retry), Screen::Result) => self.retry(),
            (_, Some(Control::PasteDiagram), Screen::Main | Screen::Modes) => self.effects.push(Effect::Paste),
            (_, _, Screen::Options(Page::Handling)) if press.button == Button::Key(Key::Tab) => self.choose(Item::Try),
            (_, Some(control), _) => self.use_anywhere(control),
            _ => {}
        }
    }

    pub(super) fn start_repeating(&mut self, press: Press) {
        if matches!(press.nav(), Some(Nav::Move(_) | Nav::Adjust(_))) {
            self.repeat = Some((press, self.now_ms + REPEAT_DELAY_MS, 0));
        }
    }

    pub(super) fn repeat_held_direction(&mut self) {
        let Some((press, _, count)) = self.repeat.filter(|&(_, at_ms, _)| self.now_ms >= at_ms) else { return };
        self.repeat = Some((press, self.now_ms + REPEAT_INTERVAL_MS, count + 1));
        match (press.nav(), self.selected()) {
            (Some(Nav::Adjust(_)), _) if self.screen() == Screen::Viewer => self.viewer_command_for(press),
            (Some(Nav::Adjust(direction)), Some(Item::Setting(setting)))
                if setting.fraction(&self.settings).is_some() =>
            {
                self.navigate(Nav::Adjust(direction * if count >= FAST_AFTER_REPEATS { 3 } else { 1 }));
            }
            (Some(nav @ Nav::Move(_)), _) => self.navigate(nav),
            // A choice that wraps would only flicker.
            _ => self.repeat = None,
        }
    }

    fn navigate(&mut self, nav: Nav) {
        let rows = self.items(self.screen()).len();
        match (nav, self.selected()) {
            (Nav::Back, _) => self.back(),
            (Nav::Move(step), Some(_)) => self.select(wrapped(self.top().cursor, step, rows)),
            (Nav::Adjust(step), Some(Item::Yes | Item::No)) => self.select(wrapped(self.top().cursor, step, rows)),
            (Nav::Adjust(step), Some(item)) => self.adjust(item, step),
            (Nav::Choose, Some(item)) => self.choose(item),
            (Nav::Remove, Some(Item::Binding(control))) => self.remove_binding(control),
            _ => {}
        }
    }

    pub(super) fn select(&mut self, row: usize) {
        if let Some(top) = self.layers.last_mut().filter(|top| top.cursor != row) {
            top.cursor = row;
            self.feedback = None;
            self.sound(Sound::MenuMove);
        }
    }

    pub(super) fn back(&mut self) {
        match self.screen() {
            Screen::Main => return,
            Screen::Game => self.pause(Screen::Confirm(Question::ExitGame)),
            Screen::Pause if self.buttons.is_using_pad => self.resume(),
            Screen::Pause => self.open(Screen::Confirm(Question::ExitGame)),
            // Opened from a pause, the help page goes back there, since returning to main would cost the game.
            Screen::Help if self.play.is_none() => self.open(Screen::Confirm(Question::QuitReading)),
            Screen::Result => self.go_to_main(),
            _ => self.close(),
        }
        self.sound(Sound::MenuBack);
    }

    pub(super) fn choose(&mut self, item: Item) {
        match item {
            Item::Continue => self.continue_suspended(),
            Item::Start => self.start(self.settings.play.last(), None),
            Item::Mode(index) => self.start(self.settings.play.mode(index), None),
            Item::NextOpponent(rank) => self.start(Mode::Versus { rank }, None),
            Item::Open(screen) => self.open_page(screen),
            Item::Quit => self.effects.push(Effect::Quit),
            Item::Resume => self.resume(),
            Item::Retry | Item::PlayAgain => self.retry(),
            Item::WatchReplay => {
                if let Some(replay) = self.play.as_mut().map(|play| play.replay().clone()) {
                    self.watch(Playback::new(replay));
                }
            }
            Item::MainMenu | Item::Yes => self.go_to_main(),
            Item::No | Item::Back => return self.back(),
            Item::Setting(setting) if setting.is_typed() && !self.buttons.is_using_pad => self.start_typing(),
            Item::Setting(_) | Item::Layout | Item::Table => return self.adjust(item, 1),
            Item::Try => self.editing = Editing::Trying,
            Item::Binding(_) => self.start_capture(),
            Item::Record(row) => {
                let record = self.table.rows(&self.records)[row].cloned();
                let Some(record) = record else { return self.sound(Sound::MenuRefuse) };
                self.effects.push(Effect::LoadReplay(Box::new(record)));
            }
            Item::Reset => self.reset_page(),
        }
        self.sound(Sound::MenuChoose);
    }

    fn open_page(&mut self, screen: Screen) {
        self.open(screen);
        match screen {
            Screen::Records => self.table = Table::showing(self.settings.play.last()),
            Screen::Options(_) => self.side_play = Some(super::Play::trial(self.settings.handling)),
            _ => {}
        }
    }

    fn adjust(&mut self, item: Item, step: i32) {
        match item {
            Item::Setting(setting) => self.change_settings(|settings| setting.step(settings, step)),
            Item::Mode(index) => {
                let Some(goal) = goal_setting(Mode::DEFAULTS[index]) else { return };
                self.change_settings(|settings| goal.step(settings, step));
            }
            Item::Layout => self.layout = Layout::ALL[wrapped(self.layout as usize, step, Layout::ALL.len())],
            _ if self.screen() == Screen::Records => {
                self.table = self.table.beside(step);
                self.select(0);
            }
            _ => return,
        }
        self.feedback = None;
        self.sound(Sound::MenuMove);
    }

    pub(super) fn hover(&mut self, target: Option<Target>) {
        if let Some(Target::Row(row) | Target::Arrow(row, _) | Target::Slider(row, _)) = target
            && self.editing == Editing::Nothing
            && row < self.items(self.screen()).len()
        {
            self.select(row);
        }
    }

    pub(super) fn click(&mut self, target: Target) {
        self.commit_typing();
        self.stop_editing();
        self.buttons.is_using_pad = false;
        self.hover(Some(target));
        match (target, self.selected()) {
            (Target::Row(row), Some(item)) if row == self.top().cursor => self.choose(item),
            (Target::Arrow(_, step), Some(item)) => self.adjust(item, step),
            (Target::Slider(_, fraction), Some(Item::Setting(setting))) => self.slide(setting, fraction),
            (Target::Seek(fraction), _) => self.viewer.iter_mut().for_each(|viewer| viewer.seek_to_fraction(fraction)),
            (Target::Viewer(command), _) => self.command_viewer(command),
            (Target::Back, _) => self.back(),
            _ => {}
        }
    }

    pub(super) fn scroll(&mut self, rows: i32) {
        if let Some(last) = self.items(self.screen()).len().checked_sub(1) {
            self.hover(Some(Target::Row(self.top().cursor.saturating_add_signed(rows as isize).min(last))));
        }
    }

    pub(super) fn drag(&mut self, by: Option<[f32; 2]>) {
        let is_paused = match self.screen() {
            Screen::Viewer => self.viewer.as_ref().is_some_and(|viewer| !viewer.is_running()),
            screen => screen == Screen::Pause,
        };
        self.is_orbiting = is_paused && by.is_some();
        if let Some([right, down]) = by.filter(|_| is_paused) {
            self.orbit[0] -= right * ORBIT_RADIANS_PER_HEIGHT;
            self.orbit[1] = (self.orbit[1] + down * ORBIT_RADIANS_PER_HEIGHT).clamp(-0.2, 0.9);
        }
    }
}

/// The setting that Left and Right change on a mode's row.
fn goal_setting(mode: Mode) -> Option<Setting> {
    match mode {
        Mode::Marathon { .. } => Some(Setting::MarathonEndless),
        Mode::Sprint { .. } => Some(Setting::SprintLines),
        Mode::Dig { .. } => Some(Setting::DigRows),
        Mode::Zen { .. } => Some(Setting::ZenGravity),
        Mode::Versus { .. } => Some(Setting::VersusRank),
        Mode::Classic | Mode::Ultra => None,
    }
}

pub(super) fn wrapped(index: usize, step: i32, count: usize) -> usize {
    (index as i32 + step).rem_euclid(count as i32) as usize
}
