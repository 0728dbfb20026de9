//! The settings pages' own ways of taking input: typing a number, pressing a new binding and trying the handling.

use arrayvec::ArrayString;

use super::{App, Item, Nav, Press, Screen};
use crate::{
    audio::Sound,
    input::{Button, Key},
    settings::{Bound, Control, Layout, Setting},
};

/// A pad has no key that cancels, since any of its buttons can be bound.
const CAPTURE_MS: u64 = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Editing {
    Nothing,
    Typing(ArrayString<6>),
    Capturing {
        until_ms: u64,
    },
    /// The small well has the keys.
    Trying,
}

impl Editing {
    pub fn is_capturing(self) -> bool {
        matches!(self, Self::Capturing { .. })
    }
}

impl App {
    /// Returns true if the press went into a value or a binding.
    pub(super) fn edit_with(&mut self, press: Press) -> bool {
        match (self.editing, self.selected(), typed_character(press.button)) {
            (Editing::Capturing { .. }, Some(Item::Binding(control)), _) => self.capture(control, press.button),
            (Editing::Nothing, Some(Item::Setting(setting)), Some(_)) if setting.is_typed() => {
                self.start_typing();
                return self.edit_with(press);
            }
            (Editing::Typing(mut text), _, character) => match (character, press.nav()) {
                (Some(character), _) if !text.is_full() => {
                    text.push(character);
                    self.editing = Editing::Typing(text);
                }
                (_, Some(Nav::Remove)) => {
                    text.pop();
                    self.editing = Editing::Typing(text);
                }
                (_, Some(Nav::Back)) => self.stop_editing(),
                (_, Some(nav)) => return !self.commit_typing() || nav == Nav::Choose,
                _ => {}
            },
            _ => return false,
        }
        true
    }

    pub(super) fn start_typing(&mut self) {
        (self.editing, self.feedback, self.repeat) = (Editing::Typing(ArrayString::new()), None, None);
    }

    /// Returns false if what was typed is refused.
    pub(super) fn commit_typing(&mut self) -> bool {
        let (Editing::Typing(text), Some(Item::Setting(setting))) = (self.editing, self.selected()) else {
            return true;
        };
        self.editing = Editing::Nothing;
        if text.is_empty() {
            return true;
        }
        let result = self.change_settings(|settings| setting.set_typed(settings, &text));
        self.report(result.map(|()| None));
        result.is_ok()
    }

    pub(super) fn stop_editing(&mut self) {
        if let (Editing::Trying, Some(trial)) = (self.editing, &mut self.side_play) {
            trial.release_keys();
        }
        self.editing = Editing::Nothing;
    }

    /// Steps the value until its slider is as near to `fraction` as it gets.
    pub(super) fn slide(&mut self, setting: Setting, fraction: f32) {
        self.change_settings(|settings| {
            let gap = |settings: &_| setting.fraction(settings).map_or(0.0, |at| fraction - at);
            let direction = if gap(settings) > 0.0 { 1 } else { -1 };
            loop {
                let mut next = settings.clone();
                setting.step(&mut next, direction);
                // A value beyond the slider's end must first come back onto it.
                let is_beyond = direction < 0 && setting.fraction(&next) == Some(1.0) && fraction < 1.0;
                if !is_beyond && gap(&next).abs() >= gap(settings).abs() {
                    break;
                }
                *settings = next;
            }
        });
    }

    pub(super) fn start_capture(&mut self) {
        (self.editing, self.repeat) = (Editing::Capturing { until_ms: self.now_ms + CAPTURE_MS }, None);
    }

    pub(super) fn expire_capture(&mut self) {
        if matches!(self.editing, Editing::Capturing { until_ms } if self.now_ms >= until_ms) {
            self.editing = Editing::Nothing;
        }
    }

    fn capture(&mut self, control: Control, button: Button) {
        self.editing = Editing::Nothing;
        if button == Button::Key(Key::Escape) {
            return self.sound(Sound::MenuBack);
        }
        let layout = self.layout;
        let bound = self.change_settings(|settings| settings.bindings.bind(layout, control, button));
        let label = |button| self.buttons.label(button, |_| true);
        let owner = |(owner, control): (Layout, Control)| {
            format!("{}{}", if owner == layout { "" } else { "THE OTHER PLAYER'S " }, control.label())
        };
        let name = label(button);
        self.report(match bound {
            Bound::Added => Ok(None),
            Bound::Replaced(old) => Ok(Some(format!("{name} REPLACES {}.", label(old)))),
            Bound::Taken { from } => Ok(Some(format!("CLASH: {name} NO LONGER DOES {}.", owner(from)))),
            Bound::Swapped { with, given } => {
                Ok(Some(format!("CLASH: {name} WAS {}, WHICH IS NOW {}.", owner(with), label(given))))
            }
            Bound::Refused(reason) => Err(reason),
        });
    }

    /// Removes the control's oldest button on the device in use, so that adding and then removing replaces.
    pub(super) fn remove_binding(&mut self, control: Control) {
        let (layout, on_pad) = (self.layout, self.buttons.is_using_pad);
        let buttons = self.settings.bindings.buttons(layout, control);
        let result = match buttons.iter().copied().find(|button| matches!(button, Button::Pad(_)) == on_pad) {
            Some(button) => self.change_settings(|settings| settings.bindings.unbind(layout, control, button)),
            None => Err("THERE IS NOTHING TO REMOVE"),
        };
        self.report(result.map(|()| None));
    }

    pub(super) fn reset_page(&mut self) {
        let (screen, layout) = (self.screen(), self.layout);
        self.change_settings(|settings| match screen {
            Screen::Options(page) => page.reset(settings),
            _ => settings.bindings.reset(layout),
        });
        self.feedback = Some("THIS PAGE IS BACK TO ITS DEFAULTS.".into());
    }

    pub(super) fn trial_button(&mut self, press: Press, down: bool) {
        let leaves = matches!(press.button, Button::Key(Key::Escape | Key::Tab | Key::Enter));
        match (self.settings.bindings.control(Layout::Solo, press.button), &mut self.side_play) {
            (Some(Control::Play(action)), Some(trial)) => trial.steer(0, action, down, &mut self.effects),
            (control, _) if down && (leaves || control == Some(Control::Pause)) => {
                self.stop_editing();
                self.sound(Sound::MenuBack);
            }
            _ => {}
        }
    }

    fn report(&mut self, result: Result<Option<String>, &str>) {
        self.sound(if result.is_ok() { Sound::MenuChoose } else { Sound::MenuRefuse });
        self.feedback = result.unwrap_or_else(|reason| Some(reason.into()));
    }
}

/// By position, so that the top row gives digits on every layout without Shift.
fn typed_character(button: Button) -> Option<char> {
    let Button::Key(key) = button else { return None };
    match key {
        Key::Period | Key::Comma | Key::NumpadDecimal => Some('.'),
        _ => key.us_label().trim_start_matches("NUM").parse().ok().filter(char::is_ascii_digit),
    }
}
