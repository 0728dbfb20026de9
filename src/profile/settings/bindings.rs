//! Which buttons work which control. A button never has two meanings at once, and a pad can always pause.

use arrayvec::ArrayVec;

use super::{Control, Layout};
use crate::profile::input::{Button, Key};

/// The most keys that a control can have, and the most pad buttons.
pub(super) const MAX_BUTTONS: usize = 4;

/// Keys first, then pad buttons, each oldest first.
type Buttons = ArrayVec<Button, { 2 * MAX_BUTTONS }>;
/// One control's buttons on one device.
pub(super) type DeviceButtons = ArrayVec<Button, MAX_BUTTONS>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Device {
    Keyboard,
    Pad,
}

impl Device {
    pub fn of(button: Button) -> Self {
        match button {
            Button::Key(_) => Self::Keyboard,
            Button::Pad(_) => Self::Pad,
        }
    }
}

/// One list of buttons in `settings.toml`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot {
    pub layout: Layout,
    pub control: Control,
    pub device: Device,
}

impl Slot {
    pub fn is_pad_pause(self) -> bool {
        (self.control, self.device) == (Control::Pause, Device::Pad)
    }

    /// In the order of the file.
    pub fn all() -> impl Iterator<Item = Self> {
        let tables = [
            (Layout::Solo, Device::Keyboard),
            (Layout::Solo, Device::Pad),
            (Layout::VersusLeft, Device::Keyboard),
            (Layout::VersusRight, Device::Keyboard),
            (Layout::Pit, Device::Keyboard),
            (Layout::Pit, Device::Pad),
        ];
        tables
            .into_iter()
            .flat_map(|(layout, device)| layout.controls().iter().map(move |&control| Self { layout, control, device }))
    }

    pub fn table(self) -> &'static str {
        match (self.device, self.layout) {
            (Device::Pad, Layout::Pit) => "pit_pad",
            (Device::Pad, _) => "pad",
            (_, Layout::Pit) => "pit_keys",
            (_, Layout::Solo) => "keys",
            (_, Layout::VersusLeft) => "versus_left",
            (_, Layout::VersusRight) => "versus_right",
        }
    }
}

/// What [`Bindings::bind`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The control has the button, and nothing else changed.
    Added,
    /// The control was full, so its oldest button made way.
    Replaced(Button),
    /// Another control lost the button.
    Taken { from: (Layout, Control) },
    /// It was the only button of a control that play needs, so that one was given one of this control's.
    Swapped { with: (Layout, Control), given: Button },
    /// Nothing changed. The reason is ready for the screen.
    Refused(&'static str),
}

const PAD_MUST_PAUSE: &str = "A PAD NEEDS A PAUSE BUTTON";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings {
    /// In the order of each layout's controls.
    buttons: [[Buttons; Layout::MAX_CONTROLS]; Layout::ALL.len()],
}

impl Default for Bindings {
    fn default() -> Self {
        Self { buttons: Layout::ALL.map(default_buttons) }
    }
}

fn default_buttons(layout: Layout) -> [Buttons; Layout::MAX_CONTROLS] {
    let mut lists = layout.controls().iter().map(|control| {
        let keys = control.default_keys(layout).iter().map(|&key| Button::Key(key));
        keys.chain(control.default_pad_buttons(layout).iter().map(|&button| Button::Pad(button))).collect()
    });
    std::array::from_fn(|_| lists.next().unwrap_or_default())
}

/// Whether the button does the same on every screen, and so cannot be bound.
pub(super) fn is_reserved(button: Button) -> bool {
    matches!(button, Button::Key(Key::Escape | Key::F3 | Key::F11))
}

fn layout_for(layout: Layout, button: Button) -> Layout {
    if Device::of(button) == Device::Pad && !layout.has_pad() { Layout::Solo } else { layout }
}

impl Bindings {
    pub fn control(&self, layout: Layout, button: Button) -> Option<Control> {
        let layout = layout_for(layout, button);
        let place = self.buttons[layout as usize].iter().position(|buttons| buttons.contains(&button))?;
        Some(layout.controls()[place])
    }

    /// Keys first, then pad buttons. The Versus layouts have only keys.
    pub fn buttons(&self, layout: Layout, control: Control) -> &[Button] {
        layout.place(control).map_or(&[], |place| &self.buttons[layout as usize][place])
    }

    /// The other control that would lose `button` if this one were given it.
    pub fn clash(&self, layout: Layout, control: Control, button: Button) -> Option<(Layout, Control)> {
        let layout = layout_for(layout, button);
        let owner = layout.sharing().iter().find_map(|&other| Some((other, self.control(other, button)?)));
        owner.filter(|&owner| owner != (layout, control))
    }

    pub fn bind(&mut self, layout: Layout, control: Control, button: Button) -> Bound {
        if is_reserved(button) {
            return Bound::Refused("ESC, F3 AND F11 CANNOT BE CHANGED");
        }
        if layout != layout_for(layout, button) || !layout.controls().contains(&control) {
            return Bound::Refused("PADS AND OTHER CONTROLS FOLLOW THE SOLO LAYOUT");
        }
        let slot = Slot { layout, control, device: Device::of(button) };
        let mut own = self.get(slot);
        if own.contains(&button) {
            return Bound::Added;
        }
        let mut bound = Bound::Added;
        if let Some(owner) = self.clash(layout, control, button) {
            let other = Slot { layout: owner.0, control: owner.1, ..slot };
            let mut theirs = self.get(other);
            theirs.retain(|kept| *kept != button);
            bound = Bound::Taken { from: owner };
            if theirs.is_empty() && (other.control.moves_the_piece() || other.is_pad_pause()) {
                if let Some(given) = own.pop_at(0) {
                    theirs.push(given);
                    bound = Bound::Swapped { with: owner, given };
                } else if other.is_pad_pause() {
                    return Bound::Refused(PAD_MUST_PAUSE);
                }
            }
            self.set(other, &theirs);
        }
        if own.is_full() {
            let oldest = own.remove(0);
            if bound == Bound::Added {
                bound = Bound::Replaced(oldest);
            }
        }
        own.push(button);
        self.set(slot, &own);
        bound
    }

    /// The error is ready for the screen.
    pub fn unbind(&mut self, layout: Layout, control: Control, button: Button) -> Result<(), &'static str> {
        let slot = Slot { layout, control, device: Device::of(button) };
        let mut own = self.get(slot);
        own.retain(|kept| *kept != button);
        if own.is_empty() && slot.is_pad_pause() {
            return Err(PAD_MUST_PAUSE);
        }
        self.set(slot, &own);
        Ok(())
    }

    /// If the other Versus player had taken one of the default keys, they get one of this layout's in exchange.
    pub fn reset(&mut self, layout: Layout) {
        for &control in layout.controls() {
            for &key in control.default_keys(layout) {
                self.bind(layout, control, Button::Key(key));
            }
        }
        self.buttons[layout as usize] = default_buttons(layout);
    }

    pub(super) fn get(&self, slot: Slot) -> DeviceButtons {
        let buttons = self.buttons(slot.layout, slot.control).iter().copied();
        buttons.filter(|&button| Device::of(button) == slot.device).collect()
    }

    /// The other list that has `button`.
    pub(super) fn owner(&self, slot: Slot, button: Button) -> Option<Slot> {
        self.clash(slot.layout, slot.control, button).map(|(layout, control)| Slot { layout, control, ..slot })
    }

    /// Returns how many buttons the list has left.
    pub(super) fn remove(&mut self, slot: Slot, button: Button) -> usize {
        let mut buttons = self.get(slot);
        buttons.retain(|kept| *kept != button);
        self.set(slot, &buttons);
        buttons.len()
    }

    /// Replaces one list, and takes its buttons from whichever others had them.
    pub(super) fn claim(&mut self, slot: Slot, buttons: &[Button]) {
        for &button in buttons {
            if let Some(owner) = self.owner(slot, button) {
                self.remove(owner, button);
            }
        }
        self.set(slot, buttons);
    }

    /// Replaces one list, whatever it clashes with.
    pub(super) fn set(&mut self, slot: Slot, buttons: &[Button]) {
        let Some(place) = slot.layout.place(slot.control) else { return };
        let list = &mut self.buttons[slot.layout as usize][place];
        list.retain(|button| Device::of(*button) != slot.device);
        list.extend(buttons.iter().copied());
        if slot.device == Device::Keyboard {
            list.rotate_right(buttons.len());
        }
    }
}
