//! The settings as the screens use them. Bindings and the file have their own tests below this module.

mod bindings;
mod file;

use super::*;
use crate::{
    profile::input::{Button, Key, PadButton},
    rules::{
        Random,
        well::{Kicks, SoftDrop},
    },
};

const PAGES: [Page; 4] = [Page::Handling, Page::Video, Page::Accessibility, Page::Sound];

fn shown(setting: Setting, settings: &Settings) -> String {
    let mut text = String::new();
    setting.write_value(settings, &mut text).unwrap();
    text
}

/// One thing that a player could do on the screens.
fn fiddle(settings: &mut Settings, random: &mut Random) {
    let layout = Layout::ALL[random.below(Layout::ALL.len())];
    let control = layout.controls()[random.below(layout.controls().len())];
    let button = match random.below(3) {
        0 => Button::Pad(PadButton::ALL[random.below(PadButton::ALL.len())].0),
        1 => Button::Key(Key::ALL[random.below(26)]),
        _ => Button::Key(Key::ALL[random.below(Key::ALL.len())]),
    };
    match random.below(20) {
        0 => settings.bindings.reset(layout),
        1..4 => {
            let last = settings.bindings.buttons(layout, control).last().copied();
            let _ = settings.bindings.unbind(layout, control, last.unwrap_or(button));
        }
        4..14 => _ = settings.bindings.bind(layout, control, button),
        _ => {
            let stored: Vec<_> = Setting::stored().collect();
            stored[random.below(stored.len())].step(settings, random.below(9) as i32 - 4);
        }
    }
}

#[test]
fn every_text_fits_its_place_on_screen() {
    let fits = |text: &str, max| assert!((1..=max).contains(&text.len()) && text == text.to_uppercase(), "{text}");
    Layout::ALL.into_iter().flat_map(Layout::controls).for_each(|control| fits(control.label(), 12));
    for &setting in PAGES.iter().flat_map(|page| page.settings()) {
        fits(setting.label(), 16);
        fits(setting.help(), 76);
        for handling_unit in [Unit::Milliseconds, Unit::Frames] {
            let mut settings = Settings { handling_unit, ..Settings::default() };
            for _ in 0..1000 {
                setting.step(&mut settings, 1);
                fits(&shown(setting, &settings), 12);
                assert!(setting.fraction(&settings).is_none_or(|fraction| (0.0..=1.0).contains(&fraction)));
            }
        }
    }
}

#[test]
fn times_are_typed_and_shown_in_the_chosen_unit() {
    let mut settings = Settings { handling_unit: Unit::Frames, ..Settings::default() };
    assert_eq!(shown(Setting::Das, &settings), "10 F");
    Setting::Das.set_typed(&mut settings, "7.5").unwrap();
    assert_eq!((settings.handling.das_ms, shown(Setting::Das, &settings).as_str()), (125, "7.5 F"));
    for wrong in ["", ".", "61", "-1", "1.2.3", "nan", "1e9", "99999999999999999999"] {
        assert_eq!(Setting::Das.set_typed(&mut settings, wrong), Err("TYPE 0 TO 60 FRAMES"), "{wrong}");
    }
    Setting::Unit.step(&mut settings, 1);
    assert_eq!(shown(Setting::Das, &settings), "125 MS");
    Setting::Das.set_typed(&mut settings, "83").unwrap();
    assert_eq!(settings.handling.das_ms, 83);
}

#[test]
fn every_tenth_of_a_frame_is_shown_as_it_was_typed() {
    let mut settings = Settings { handling_unit: Unit::Frames, ..Settings::default() };
    for tenths in 0..=600 {
        let typed = (f64::from(tenths) / 10.0).to_string();
        Setting::Arr.set_typed(&mut settings, &typed).unwrap();
        assert_eq!(shown(Setting::Arr, &settings), typed + " F");
    }
}

#[test]
fn numbers_stop_at_their_ends_and_choices_wrap() {
    let mut settings = Settings::default();
    let mut after = |setting: Setting, direction| {
        setting.step(&mut settings, direction);
        shown(setting, &settings)
    };
    assert_eq!([after(Setting::Das, -1), after(Setting::Arr, -40)], ["166 MS", "0 MS"]);
    assert_eq!([after(Setting::SoftDrop, 90), after(Setting::SoftDrop, -1)], ["INSTANT", "100X"]);
    assert_eq!([after(Setting::Previews, 9), after(Setting::Music, 1)], ["5", "65%"]);
    assert_eq!([after(Setting::Camera, -1), after(Setting::Camera, 1)], ["FLAT", "3D"]);
    assert_eq!([after(Setting::Pacing, -1), after(Setting::Pacing, 3)], ["UNLIMITED", "60 FPS"]);
    assert_eq!(
        [after(Setting::Unit, 1), after(Setting::Das, -1), after(Setting::Das, 2)],
        ["FRAMES", "9.5 F", "10.5 F"]
    );
}

#[test]
fn the_render_scale_is_auto_or_a_percentage() {
    let mut settings = Settings::default();
    let stepped = [0, -1, -1, 2, 1].map(|direction| {
        Setting::RenderScale.step(&mut settings, direction);
        shown(Setting::RenderScale, &settings)
    });
    assert_eq!(stepped, ["AUTO", "100%", "90%", "AUTO", "25%"]);
    for (typed, drawn) in [("65", 65), ("67", 65), ("68", 70), ("99", 100)] {
        Setting::RenderScale.set_typed(&mut settings, typed).unwrap();
        assert_eq!(shown(Setting::RenderScale, &settings), format!("{drawn}%"));
        assert_eq!(read(&to_toml(&settings)).settings.video.render_scale, Some(drawn));
    }
    assert_eq!(read("video.render_scale = 67").settings.video.render_scale, Some(65));
    let from_file = ["'Auto'", "'50%'", "100", "24", "101", "0", "0.5"].map(|value| {
        let reading = read(&format!("video.render_scale = {value}"));
        (reading.settings.video.render_scale, reading.warnings.len())
    });
    assert_eq!(from_file, [(None, 0), (Some(50), 0), (Some(100), 0), (None, 1), (None, 1), (None, 1), (None, 1)]);
    assert_eq!(read(file::SAMPLE).settings.video.render_scale, None);
}

#[test]
fn presets_set_their_values_and_are_recognised_from_them() {
    let mut settings = Settings::default();
    settings.handling.initial_actions = true;
    for expected in [
        ("JSTRIS", 133, 10, SoftDrop::Times(20), Kicks::Jstris, 2),
        ("TETR.IO", 167, 33, SoftDrop::Times(6), Kicks::SrsPlus, 5),
        ("FAST", 100, 0, SoftDrop::Instant, Kicks::Srs, 5),
        ("DEFAULT", 167, 33, SoftDrop::Times(20), Kicks::Srs, 5),
    ] {
        Setting::Preset.step(&mut settings, 1);
        let Handling { das_ms, arr_ms, soft_drop, kicks, initial_actions, .. } = settings.handling;
        let name = shown(Setting::Preset, &settings);
        assert_eq!((name.as_str(), das_ms, arr_ms, soft_drop, kicks, settings.video.previews), expected);
        assert!(initial_actions && settings.handling.soft_drop_min_rows == if name == "TETR.IO" { 18 } else { 0 });
    }
    Setting::Das.step(&mut settings, 1);
    assert_eq!(shown(Setting::Preset, &settings), "CUSTOM");
    Setting::Preset.step(&mut settings, 1);
    assert_eq!(shown(Setting::Preset, &settings), "DEFAULT");
}

#[test]
fn resetting_a_page_leaves_the_others() {
    let changed = read(file::SAMPLE).settings;
    for page in PAGES {
        let mut settings = changed.clone();
        page.reset(&mut settings);
        for setting in Setting::stored() {
            let expected = if page.settings().contains(&setting) { &Settings::default() } else { &changed };
            assert!(!setting.differs(&settings, expected), "{setting:?} after {page:?}");
        }
    }
}

#[test]
fn each_mode_keeps_its_own_goal() {
    let mut play = Play::default();
    assert!(Mode::all().all(|mode| play.chosen(mode) == mode));
    let modes =
        [Mode::marathon(9, true), Mode::CLASSIC, Mode::sprint(20), Mode::dig(18), Mode::zen(0), Mode::versus(0)];
    for mode in modes {
        play.remember(mode);
        let text = to_toml(&Settings { play, ..Settings::default() });
        assert!(text.contains(&format!("last_mode = \"{}\"", mode.entry.name)));
        assert_eq!(read(&text).settings.play.last(), mode);
    }
    assert_eq!(modes.map(|mode| play.chosen(mode.valued(1, 0)).values[0]), [9, 1, 20, 18, 0, 0]);
}
