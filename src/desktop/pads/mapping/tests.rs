use std::cell::RefCell;

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::profile::input::PadButton::{Down, Left, Right, RightTrigger, South, Up};

/// Writes an event as `+Left`, `-Left`, `in:0` or `out:0`.
pub fn word(event: PadEvent) -> String {
    match event {
        PadEvent::Connected { pad } => format!("in:{pad}"),
        PadEvent::Button { button, down, .. } => format!("{}{button:?}", if down { '+' } else { '-' }),
        PadEvent::Disconnected { pad } => format!("out:{pad}"),
    }
}

/// Everything that `act` sends.
pub fn sent(act: impl FnOnce(&dyn Fn(PadEvent))) -> String {
    let words = RefCell::new(Vec::new());
    act(&|event| words.borrow_mut().push(word(event)));
    words.into_inner().join(" ")
}

fn play(reports: impl IntoIterator<Item = Controls>) -> String {
    let mut pad = Pad::default();
    sent(|send| reports.into_iter().for_each(|controls| pad.report(&controls, &send)))
}

fn holding(buttons: &[PadButton]) -> Controls {
    Controls { buttons: PadButton::ALL.map(|(button, ..)| buttons.contains(&button)), ..Controls::default() }
}

fn dpad(reports: &[&[PadButton]]) -> String {
    play(reports.iter().map(|buttons| holding(buttons)))
}

fn stick(path: impl IntoIterator<Item = [f32; 2]>) -> String {
    play(path.into_iter().map(|stick| Controls { stick, ..Controls::default() }))
}

fn at_angle(degrees: i16, travel: f32) -> [f32; 2] {
    let (sin, cos) = f32::from(degrees).to_radians().sin_cos();
    [cos * travel, sin * travel]
}

#[test]
fn a_stick_resting_off_centre_presses_nothing() {
    assert_eq!(stick((0..360).flat_map(|degrees| [at_angle(degrees, 0.2), at_angle(degrees, 0.3)])), "");
}

#[test]
fn where_up_is_a_shift_it_combines_with_sideways() {
    for controls in [holding(&[Up, Left]), Controls { stick: at_angle(135, 1.0), ..Controls::default() }] {
        let down = |up_is_a_shift| Pad::default().buttons_down(&controls, up_is_a_shift);
        assert_eq!([down(true), down(false)], [holding(&[Up, Left]).buttons, holding(&[Left]).buttons]);
    }
}

#[test]
fn a_stick_trembling_at_the_threshold_presses_once() {
    assert_eq!(stick([0.49, 0.51, 0.48, 0.52, 0.4, 0.5, 0.34, 0.36, 0.2].map(|x| [x, 0.0])), "+Right -Right");
}

#[test]
fn a_stick_pushed_a_little_askew_gives_one_direction() {
    for (degrees, pressed) in [(30, "+Right"), (60, "+Up"), (120, "+Up"), (150, "+Left"), (240, "+Down")] {
        assert_eq!(stick([at_angle(degrees, 0.6), at_angle(degrees, 1.0)]), pressed, "{degrees}°");
    }
}

#[test]
fn rolling_the_dpad_from_left_to_up_does_not_drop() {
    assert_eq!(dpad(&[&[Left], &[Left, Up], &[Left], &[]]), "+Left -Left");
    assert_eq!(dpad(&[&[Left], &[Left, Up], &[Up], &[]]), "+Left -Left");
    assert_eq!(dpad(&[&[Right], &[Up], &[]]), "+Right -Right");
    assert_eq!(dpad(&[&[Right, Up], &[Up], &[]]), "+Right -Right");
}

#[test]
fn rolling_the_stick_from_left_to_up_does_not_drop_at_any_travel() {
    for travel in [0.52, 0.6, 0.8, 1.0] {
        assert_eq!(stick((90..=180).rev().map(|degrees| at_angle(degrees, travel))), "+Left -Left", "{travel}");
    }
}

#[test]
fn up_works_again_from_the_middle_or_from_down() {
    assert_eq!(dpad(&[&[Left], &[Left, Up], &[Up], &[], &[Up]]), "+Left -Left +Up");
    assert_eq!(stick([[-1.0, 0.0], [-0.2, 0.2], [0.0, 1.0]]), "+Left -Left +Up");
    assert_eq!(stick([[-1.0, 0.0], [0.0, -1.0], [0.0, 1.0]]), "+Left -Left +Down -Down +Up");
}

#[test]
fn a_wobble_after_a_drop_neither_moves_nor_drops_again() {
    assert_eq!(dpad(&[&[Up], &[Up, Left], &[Up], &[]]), "+Up -Up");
    assert_eq!(dpad(&[&[Up], &[Up, Left], &[Left]]), "+Up -Up +Left");
}

#[test]
fn down_and_sideways_work_together() {
    assert_eq!(dpad(&[&[Left], &[Left, Down], &[Down], &[]]), "+Left +Down -Left -Down");
    assert_eq!(stick([at_angle(225, 1.0)]), "+Left +Down");
}

#[test]
fn a_flick_releases_one_side_before_pressing_the_other() {
    assert_eq!(stick([[1.0, 0.0], [-1.0, 0.0]]), "+Right -Right +Left");
}

#[test]
fn dpad_and_stick_share_a_direction_until_both_let_go() {
    let both = Controls { stick: [-1.0, 0.0], ..holding(&[Left]) };
    assert_eq!(play([holding(&[Left]), both, Controls { stick: [-1.0, 0.0], ..holding(&[]) }]), "+Left");
}

#[test]
fn a_trigger_that_is_both_axis_and_button_presses_once() {
    let pull = |travel, buttons| Controls { triggers: [0.0, travel], ..holding(buttons) };
    let reports = [pull(0.1, &[]), pull(0.31, &[]), pull(0.25, &[]), pull(1.0, &[RightTrigger]), pull(0.1, &[])];
    assert_eq!(play(reports), "+RightTrigger -RightTrigger");
}

#[test]
fn unplugging_releases_everything_and_the_pad_works_again() {
    let events = sent(|send| {
        for _ in 0..2 {
            let mut pad = Pad::connect([].iter(), &send).unwrap();
            pad.report(&holding(&[Left, South]), &send);
            pad.disconnect(&send);
        }
    });
    assert_eq!(events, ["in:0 +Left +South -Left -South out:0"; 2].join(" "));
}

#[test]
fn a_new_pad_takes_the_lowest_free_number() {
    let others = [0, 2].map(|number| Pad { number, ..Pad::default() });
    assert_eq!(sent(|send| assert!(Pad::connect(others.iter(), &send).is_some())), "in:1");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn presses_and_releases_alternate_and_none_outlives_the_pad(
        reports in prop::collection::vec((any::<[bool; PadButton::ALL.len()]>(), [-1f32..1.0, -1f32..1.0], [0f32..1.0, 0f32..1.0]), 0..30)
    ) {
        let held = RefCell::new([false; PadButton::ALL.len()]);
        let send = |event| if let PadEvent::Button { button, down, .. } = event {
            assert_ne!(std::mem::replace(&mut held.borrow_mut()[button as usize], down), down);
        };
        let mut pad = Pad::default();
        for (buttons, stick, triggers) in reports {
            pad.report(&Controls { buttons, stick, right_stick: stick, triggers }, &send);
        }
        pad.disconnect(&send);
        prop_assert_eq!(held.into_inner(), [false; PadButton::ALL.len()]);
    }
}
