use super::*;
use crate::rules::well::Action;

const HOLD: Control = Control::Play(Action::Hold);
const DROP: Control = Control::Play(Action::HardDrop);
const SOLO: Layout = Layout::Solo;
const START: Button = Button::Pad(PadButton::Start);

pub fn assert_sound(bindings: &Bindings) {
    for layout in Layout::ALL {
        for &control in layout.controls() {
            for &button in bindings.buttons(layout, control) {
                assert_eq!(bindings.control(layout, button), Some(control));
                assert_eq!(bindings.clash(layout, control, button), None);
            }
        }
        for key in [Key::Escape, Key::F3, Key::F11] {
            assert_eq!(bindings.control(layout, Button::Key(key)), None);
        }
    }
    for layout in [SOLO, Layout::Pit] {
        assert!(matches!(bindings.buttons(layout, Control::Pause).last(), Some(Button::Pad(_))));
    }
}

#[test]
fn by_default_a_keyboard_reaches_everything_and_a_pad_can_play() {
    let bindings = Bindings::default();
    assert_sound(&bindings);
    for layout in Layout::ALL {
        assert!(
            layout.controls().iter().all(|&control| matches!(bindings.buttons(layout, control), [Button::Key(_), ..]))
        );
        let up = if layout == Layout::Pit { Control::Pit(crate::rules::pit::Action::Far) } else { DROP };
        assert_eq!(bindings.control(layout, Button::Pad(PadButton::Up)), Some(up));
    }
    assert!(
        Action::ALL.iter().all(|&action| matches!(bindings.buttons(SOLO, Control::Play(action)), [.., Button::Pad(_)]))
    );
    assert_eq!(bindings.control(SOLO, Button::Key(Key::ShiftRight)), Some(HOLD));
}

#[test]
fn a_button_is_taken_from_a_control_that_has_another() {
    let (mut bindings, x) = (Bindings::default(), Button::Key(Key::KeyX));
    let turn = (SOLO, Control::Play(Action::Clockwise));
    assert_eq!(bindings.clash(SOLO, DROP, x), Some(turn));
    assert_eq!(bindings.bind(SOLO, DROP, x), Bound::Taken { from: turn });
    assert_eq!(bindings.buttons(SOLO, DROP), [Button::Key(Key::Space), x, Button::Pad(PadButton::Up)]);
}

#[test]
fn a_controls_only_button_is_swapped_also_between_two_players() {
    let (mut bindings, up, w) = (Bindings::default(), Button::Key(Key::ArrowUp), Button::Key(Key::KeyW));
    assert_eq!(
        bindings.bind(Layout::VersusLeft, DROP, up),
        Bound::Swapped { with: (Layout::VersusRight, DROP), given: w }
    );
    assert_eq!(bindings.buttons(Layout::VersusLeft, DROP), [up]);
    assert_eq!(bindings.buttons(Layout::VersusRight, DROP), [w]);
    bindings.reset(Layout::VersusLeft);
    assert_eq!(bindings, Bindings::default());
}

#[test]
fn a_control_that_play_does_not_need_gets_nothing_in_exchange() {
    let (mut bindings, turn) = (Bindings::default(), Control::Play(Action::Clockwise));
    assert_eq!(bindings.bind(SOLO, turn, Button::Key(Key::KeyV)), Bound::Taken { from: (SOLO, Control::Camera) });
    assert_eq!(bindings.control(SOLO, Button::Key(Key::ArrowUp)), Some(turn));
    assert_eq!(bindings.buttons(SOLO, Control::Camera), []);
}

#[test]
fn a_fifth_key_replaces_the_oldest() {
    let mut bindings = Bindings::default();
    assert_eq!(bindings.bind(SOLO, HOLD, Button::Key(Key::Tab)), Bound::Added);
    assert_eq!(bindings.bind(SOLO, HOLD, Button::Key(Key::KeyB)), Bound::Replaced(Button::Key(Key::KeyC)));
    assert_eq!(bindings.control(SOLO, Button::Key(Key::KeyC)), None);
}

#[test]
fn nothing_can_lock_the_player_out() {
    let mut bindings = Bindings::default();
    assert!(matches!(bindings.bind(SOLO, HOLD, Button::Key(Key::Escape)), Bound::Refused(_)));
    assert!(matches!(bindings.bind(SOLO, Control::Mute, START), Bound::Refused(_)));
    assert!(matches!(bindings.bind(Layout::VersusLeft, HOLD, START), Bound::Refused(_)));
    assert!(bindings.unbind(SOLO, Control::Pause, START).is_err());
    assert_eq!(bindings, Bindings::default());
}

#[test]
fn no_run_of_changes_gives_a_button_two_meanings() {
    let (mut settings, mut random) = (Settings::default(), Random::new(1));
    for _ in 0..5000 {
        fiddle(&mut settings, &mut random);
        assert_sound(&settings.bindings);
    }
}
