//! A page of settings: stepping, sliding or typing their values, and trying them in a small well.

mod draw;

use arrayvec::ArrayString;

use super::{Go, Page};
use crate::{
    audio::{Music, Sound},
    profile::{
        input::{Button, Key},
        settings::{self, Control, Setting, Settings},
    },
    ui::{
        Event, List, Nav, Press, Session, Shared,
        kit::Keys,
        live::LiveGame,
        menu::{Menu, Request},
    },
};

/// After this many repeats a number moves faster, or 167 ms would take a pad ten seconds to reach.
const FAST_AFTER_REPEATS: u32 = 8;
pub(super) const WAS_RESET: &str = "THIS PAGE IS BACK TO ITS DEFAULTS.";

#[derive(Clone, Copy, PartialEq)]
enum Command {
    /// Gives the keys to the small well, or takes them back.
    TryOut,
    StopTrying,
    DecimalPoint,
}

const KEYS: Keys<Command> = Keys(&[
    (Command::TryOut, "", &[Key::Tab], &[]),
    (Command::StopTrying, "", &[Key::Escape, Key::Enter], &[]),
    (Command::DecimalPoint, "", &[Key::Period, Key::Comma, Key::NumpadDecimal], &[]),
]);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Row {
    Setting(Setting),
    Try,
    Reset,
    Back,
}

/// Who has the keys.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    Menu,
    Typing(Setting, ArrayString<6>),
    SmallWell,
}

pub struct OptionsPage {
    pub heading: &'static str,
    pub page: settings::Page,
    pub menu: Menu<Row>,
    pub focus: Focus,
    pub small_well: Session,
    /// What the last change did, in place of the row's help.
    pub feedback: Option<&'static str>,
}

impl OptionsPage {
    pub fn new(heading: &'static str, page: settings::Page, shared: &Shared) -> Self {
        let rows = page.settings().iter().map(|&setting| (setting.label(), Row::Setting(setting)));
        let is_handling = matches!(page, settings::Page::Handling | settings::Page::SecondHandling);
        let rows = rows.chain(is_handling.then_some(("TRY IT", Row::Try)));
        let menu = Menu::new(rows).with_reset(Row::Reset).with_back(Row::Back).remembered(heading, shared);
        Self { heading, page, menu, focus: Focus::Menu, small_well: Session::trial(shared), feedback: None }
    }

    fn browse(&mut self, event: &Event, shared: &mut Shared) -> Go {
        match (*self.menu.selected(), event.press()) {
            (Row::Setting(setting), Some(press)) if setting.is_typed() && typed_character(press).is_some() => {
                self.type_into(setting, ArrayString::new(), press, shared);
                return Go::Stay;
            }
            _ if KEYS.asked_by(event) == Some(Command::TryOut) && self.menu.rows.contains(&Row::Try) => {
                self.focus = Focus::SmallWell;
                return Go::Stay;
            }
            _ => {}
        }
        let cursor = self.menu.list.cursor;
        let request = self.menu.handle(event, shared);
        if request.is_some() || cursor != self.menu.list.cursor {
            self.feedback = None;
        }
        match request {
            Some(Request::Choose(Row::Setting(setting))) if setting.is_typed() && !shared.buttons.is_using_pad => {
                self.focus = Focus::Typing(setting, ArrayString::new());
            }
            Some(Request::Choose(Row::Setting(setting))) => {
                shared.change_settings(|settings| setting.step(settings, 1))
            }
            // A choice that wraps would only flicker if it repeated.
            Some(Request::Adjust { row: Row::Setting(setting), step, repeats })
                if repeats == 0 || setting.fraction(&shared.settings).is_some() =>
            {
                let step = step * if repeats > FAST_AFTER_REPEATS { 3 } else { 1 };
                shared.change_settings(|settings| setting.step(settings, step));
                shared.sound(Sound::MenuMove);
            }
            Some(Request::Slide(Row::Setting(setting), to)) => shared.change_settings(|it| slide(it, setting, to)),
            Some(Request::Choose(Row::Try)) => self.focus = Focus::SmallWell,
            Some(Request::Choose(Row::Reset)) => {
                shared.change_settings(|settings| self.page.reset(settings));
                self.feedback = Some(WAS_RESET);
            }
            Some(Request::Choose(Row::Back) | Request::Back) => return Go::Back,
            _ => {}
        }
        Go::Stay
    }

    /// Returns false if the press ended the typing, and is for the menu too.
    fn type_into(&mut self, setting: Setting, mut text: ArrayString<6>, press: Press, shared: &mut Shared) -> bool {
        match (typed_character(press), press.nav()) {
            (Some(character), _) => _ = text.try_push(character),
            (_, Some(Nav::Remove)) => _ = text.pop(),
            (_, Some(Nav::Back)) => {
                self.focus = Focus::Menu;
                return true;
            }
            (_, Some(nav)) => return !self.keep_typed(setting, &text, shared) || nav == Nav::Choose,
            _ => {}
        }
        (self.focus, self.feedback) = (Focus::Typing(setting, text), None);
        true
    }

    /// Returns false if the text is refused.
    fn keep_typed(&mut self, setting: Setting, text: &str, shared: &mut Shared) -> bool {
        self.focus = Focus::Menu;
        if !text.is_empty() {
            self.feedback = shared.change_settings(|settings| setting.set_typed(settings, text)).err();
            shared.sound(if self.feedback.is_none() { Sound::MenuChoose } else { Sound::MenuRefuse });
        }
        self.feedback.is_none()
    }

    fn try_out(&mut self, press: Press, down: bool, shared: &mut Shared) {
        let leaves = matches!(KEYS.command(press.button), Some(Command::TryOut | Command::StopTrying));
        match shared.control(press) {
            Some(control @ Control::Play(_)) => self.small_well.set_key(0, control, down, shared),
            control if down && (leaves || control == Some(Control::Pause)) => {
                self.return_to_menu();
                shared.sound(Sound::MenuBack);
            }
            _ => {}
        }
    }

    fn return_to_menu(&mut self) {
        self.small_well.release_keys();
        self.focus = Focus::Menu;
    }
}

impl Page for OptionsPage {
    fn title(&self) -> &'static str {
        "Settings"
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        self.small_well
            .set_handling(shared.settings.handlings()[usize::from(self.page == settings::Page::SecondHandling)]);
        match (self.focus, event) {
            (Focus::Menu, _) => return self.browse(event, shared),
            (Focus::Typing(setting, text), &Event::Button { button, pad, down: true }) => {
                let is_taken = self.type_into(setting, text, Press { button, pad }, shared);
                if !is_taken {
                    return self.browse(event, shared);
                }
            }
            (focus, Event::Click(_)) => {
                if let Focus::Typing(setting, text) = focus {
                    self.keep_typed(setting, &text, shared);
                }
                self.return_to_menu();
                return self.browse(event, shared);
            }
            (Focus::SmallWell, &Event::Button { button, pad, down }) => {
                self.try_out(Press { button, pad }, down, shared)
            }
            (Focus::SmallWell, &Event::Elapsed(ms)) => self.small_well.advance(ms, Some(&mut shared.effects)),
            (_, Event::Interrupted) => self.return_to_menu(),
            _ => {}
        }
        Go::Stay
    }

    fn list(&self) -> Option<&List> {
        (self.focus == Focus::Menu).then_some(&self.menu.list)
    }

    fn is_running(&self) -> bool {
        self.focus == Focus::SmallWell
    }

    fn deadline_ms(&self, shared: &Shared) -> Option<u64> {
        if self.is_running() { self.small_well.deadline_ms(shared) } else { None }
    }

    /// So that the volume can be set by ear.
    fn music(&self, shared: &Shared) -> Option<Music> {
        (self.page == settings::Page::Sound && shared.has_focus).then_some(Music::Playing { level: 1, danger: false })
    }
}

/// Steps the value until its slider is as near to `fraction` as it gets.
fn slide(settings: &mut Settings, setting: Setting, fraction: f32) {
    let gap = |settings: &_| setting.fraction(settings).map_or(0.0, |at| fraction - at);
    let direction = if gap(settings) > 0.0 { 1 } else { -1 };
    loop {
        let mut next = settings.clone();
        setting.step(&mut next, direction);
        // A value beyond the slider's end must first come back onto it.
        let is_beyond = direction < 0 && setting.fraction(&next) == Some(1.0) && fraction < 1.0;
        if !is_beyond && gap(&next).abs() >= gap(settings).abs() {
            return;
        }
        *settings = next;
    }
}

/// By position, so that the top row gives digits on every layout without Shift.
fn typed_character(press: Press) -> Option<char> {
    let Button::Key(key) = press.button else { return None };
    match KEYS.command(press.button) {
        Some(Command::DecimalPoint) => Some('.'),
        _ => key.us_label().trim_start_matches("NUM").parse().ok().filter(char::is_ascii_digit),
    }
}
