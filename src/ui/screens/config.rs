//! TETR.IO's settings: all that they would change, before any of it is changed.

mod draw;

use super::{Go, Page};
use crate::{
    profile::settings::{self, Control, Layout, Setting, Settings, TetrioConfig},
    ui::{
        Event, List, Shared,
        menu::{Menu, Request},
    },
};

#[derive(Clone)]
enum Row {
    Apply,
    Cancel,
    /// With its value now, and what that would be.
    Value([String; 2]),
    Keys(Control),
}

pub struct ConfigPage {
    config: TetrioConfig,
    after: Settings,
    /// In a sentence, or empty.
    left_out: String,
    menu: Menu<Row>,
}

impl ConfigPage {
    pub fn new(config: TetrioConfig, shared: &Shared) -> Self {
        let (before, mut after) = (&shared.settings, shared.settings.clone());
        let left_out = config.apply(&mut after);
        let shown = |setting: Setting, settings: &Settings| {
            let mut text = String::new();
            setting.write_value(settings, &mut text).map_or(String::new(), |()| text)
        };
        // The preset's name only follows from the others.
        let handling = settings::Page::Handling.settings().iter().filter(|&&setting| setting != Setting::Preset);
        let values =
            handling.map(|&setting| (setting.label(), [before, &after].map(|settings| shown(setting, settings))));
        let values = values.filter(|(_, [old, new])| old != new).map(|(label, values)| (label, Row::Value(values)));
        let differs = |control: &Control| {
            before.bindings.buttons(Layout::Solo, *control) != after.bindings.buttons(Layout::Solo, *control)
        };
        let keys = Layout::Solo
            .controls()
            .iter()
            .copied()
            .filter(differs)
            .map(|control| (control.label(), Row::Keys(control)));
        let menu = Menu::new([("APPLY", Row::Apply), ("CANCEL", Row::Cancel)].into_iter().chain(values).chain(keys));
        let left_out =
            if left_out.is_empty() { String::new() } else { format!("Left out: {:.100}.", left_out.join(", ")) };
        Self { config, after, left_out, menu }
    }
}

impl Page for ConfigPage {
    fn title(&self) -> &'static str {
        "Settings from TETR.IO"
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        match self.menu.handle(event, shared) {
            Some(Request::Choose(Row::Apply)) => {
                shared.change_settings(|settings| self.config.apply(settings));
                shared.notify("Your handling and keys are now those of the file.");
                Go::Back
            }
            Some(Request::Choose(Row::Cancel) | Request::Back) => Go::Back,
            _ => Go::Stay,
        }
    }

    fn list(&self) -> Option<&List> {
        Some(&self.menu.list)
    }
}
