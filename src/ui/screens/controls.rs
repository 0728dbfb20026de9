//! CONTROLS: adding and removing the keys and buttons of each action.

mod draw;

use super::{Go, Page, options::WAS_RESET};
use crate::{
    audio::Sound,
    profile::{
        input::{Button, Key},
        settings::{Bound, Control, Layout},
    },
    ui::{
        Event, List, Shared,
        kit::Keys,
        menu::{Menu, Request, stepped},
    },
};

const NAME: &str = "CONTROLS";
/// How long a button is awaited. A pad has no other way to cancel, since any of its buttons can be bound.
const CAPTURE_MS: u64 = 5000;

#[derive(Clone, Copy, PartialEq)]
struct Cancel;

/// While a button is awaited.
const CAPTURE_KEYS: Keys<Cancel> = Keys(&[(Cancel, "", &[Key::Escape], &[])]);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Row {
    Layout,
    Binding(Control),
    Reset,
    Back,
}

pub struct ControlsPage {
    pub layout: Layout,
    pub menu: Menu<Row>,
    /// The control that the next button will be bound to, and until when.
    pub capture: Option<(Control, u64)>,
    /// What the last change did, in place of the row's help.
    pub feedback: Option<String>,
}

impl ControlsPage {
    pub fn new(shared: &Shared) -> Self {
        Self { layout: Layout::Solo, menu: menu(Layout::Solo).remembered(NAME, shared), capture: None, feedback: None }
    }

    fn turn_page(&mut self, step: i32) {
        let layout = stepped(&Layout::ALL, self.layout, step);
        *self = Self { layout, menu: menu(layout).named(NAME), capture: None, feedback: None };
    }

    fn bind(&mut self, control: Control, button: Button, shared: &mut Shared) {
        if CAPTURE_KEYS.command(button) == Some(Cancel) {
            return shared.sound(Sound::MenuBack);
        }
        let bound = shared.change_settings(|settings| settings.bindings.bind(self.layout, control, button));
        let label = |button| shared.buttons.label(button, |_| true);
        let owner = |(owner, control): (Layout, Control)| {
            format!("{}{}", if owner == self.layout { "" } else { "THE OTHER PLAYER'S " }, control.label())
        };
        let name = label(button);
        self.feedback = match bound {
            Bound::Added => None,
            Bound::Replaced(old) => Some(format!("{name} REPLACES {}.", label(old))),
            Bound::Taken { from } => Some(format!("CLASH: {name} NO LONGER DOES {}.", owner(from))),
            Bound::Swapped { with, given } => {
                Some(format!("CLASH: {name} WAS {}, WHICH IS NOW {}.", owner(with), label(given)))
            }
            Bound::Refused(reason) => Some(reason.into()),
        };
        shared.sound(if matches!(bound, Bound::Refused(_)) { Sound::MenuRefuse } else { Sound::MenuChoose });
    }

    /// Removes the control's oldest button on the device in use, so that adding and then removing replaces.
    fn unbind(&mut self, control: Control, shared: &mut Shared) {
        let buttons = shared.settings.bindings.buttons(self.layout, control);
        let on_this_device = |button: &Button| matches!(button, Button::Pad(_)) == shared.buttons.is_using_pad;
        let result = match buttons.iter().copied().find(on_this_device) {
            Some(button) => shared.change_settings(|settings| settings.bindings.unbind(self.layout, control, button)),
            None => Err("THERE IS NOTHING TO REMOVE"),
        };
        shared.sound(if result.is_ok() { Sound::MenuChoose } else { Sound::MenuRefuse });
        self.feedback = result.err().map(String::from);
    }
}

fn menu(layout: Layout) -> Menu<Row> {
    let bindings = layout.controls().iter().map(|&control| (control.label(), Row::Binding(control)));
    let rows = [("KEYS FOR", Row::Layout)].into_iter().chain(bindings);
    Menu::new(rows).with_reset(Row::Reset).with_back(Row::Back)
}

impl Page for ControlsPage {
    fn title(&self) -> &'static str {
        "Settings"
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        let gives_up = matches!(event, Event::Click(_) | Event::Interrupted);
        self.capture = self.capture.filter(|&(_, until_ms)| shared.now_ms < until_ms && !gives_up);
        if let Some((control, _)) = self.capture {
            if let Some(press) = event.press() {
                self.capture = None;
                self.bind(control, press.button, shared);
            }
            return Go::Stay;
        }
        let cursor = self.menu.list.cursor;
        let request = self.menu.handle(event, shared);
        if cursor != self.menu.list.cursor {
            self.feedback = None;
        }
        match request {
            Some(Request::Choose(Row::Layout)) => self.turn_page(1),
            Some(Request::Adjust { row: Row::Layout, step, .. }) => {
                self.turn_page(step);
                shared.sound(Sound::MenuMove);
            }
            Some(Request::Choose(Row::Binding(control))) => {
                (self.capture, self.feedback) = (Some((control, shared.now_ms + CAPTURE_MS)), None);
            }
            Some(Request::Remove(Row::Binding(control))) => self.unbind(control, shared),
            Some(Request::Choose(Row::Reset)) => {
                shared.change_settings(|settings| settings.bindings.reset(self.layout));
                self.feedback = Some(WAS_RESET.into());
            }
            Some(Request::Choose(Row::Back) | Request::Back) => return Go::Back,
            _ => {}
        }
        Go::Stay
    }

    fn list(&self) -> Option<&List> {
        Some(&self.menu.list)
    }

    fn deadline_ms(&self, _: &Shared) -> Option<u64> {
        self.capture.map(|(_, until_ms)| until_ms)
    }

    fn wants_every_key(&self) -> bool {
        self.capture.is_some()
    }
}
