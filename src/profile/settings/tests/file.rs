use super::{bindings::assert_sound, *};
use crate::rules::well::Action;

pub const SAMPLE: &str = include_str!("../../../../tests/samples/settings-v1.toml");

#[track_caller]
fn clean(text: &str) -> Settings {
    let reading = read(text);
    assert_eq!(reading.warnings, [""; 0], "{text}");
    reading.settings
}

#[track_caller]
fn warned(text: &str, words: &[&str]) -> Settings {
    let Reading { settings, warnings } = read(text);
    assert!(warnings.len() == 1 && words.iter().all(|word| warnings[0].contains(word)), "{text}: {warnings:?}");
    settings
}

fn edited(text: &str, change: impl FnOnce(&mut Settings)) -> Result<String, write::EditError> {
    let before = read(text).settings;
    let mut after = before.clone();
    change(&mut after);
    edit(text, &before, &after)
}

fn keys(settings: &Settings, control: Control) -> Vec<&'static str> {
    let buttons = settings.bindings.buttons(Layout::Solo, control).iter();
    buttons.filter_map(|button| if let Button::Key(key) = button { Some(key.name()) } else { None }).collect()
}

#[test]
fn the_sample_of_version_1_opens() {
    let settings = clean(SAMPLE);
    let (soft_drop, kicks) = (SoftDrop::Instant, Kicks::SrsPlus);
    let (initial_actions, das_cancel) = (true, true);
    let handling = Handling {
        das_ms: 100,
        arr_ms: 0,
        soft_drop,
        soft_drop_min_rows: 0,
        dcd_ms: 17,
        drop_guard_ms: 80,
        kicks,
        initial_actions,
        das_cancel,
    };
    assert_eq!((settings.handling, settings.handling_unit), (handling, Unit::Frames));
    let Video { quality, pacing, camera, window_size, .. } = settings.video;
    assert_eq!(
        (quality, pacing, camera, window_size),
        (QualitySetting::Medium, Pacing::Cap(144), View::Flat, [1600, 900])
    );
    assert_eq!(settings.sound, Sound { music: 25, effects: 100, mute: true });
    assert_eq!(settings.play.last(), Mode::sprint(100).valued(100, 2));
    assert_eq!(keys(&settings, Control::Play(Action::Left)), ["KeyJ", "ArrowLeft"]);
    assert_eq!(settings.bindings.buttons(Layout::Solo, Control::Hint), [Button::Pad(PadButton::Up)]);
}

#[test]
fn the_manual_names_every_key() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/settings.md")).unwrap();
    for field in read::Field::all() {
        assert!(manual.contains(&format!("`{}`", field.key())), "{}", field.path());
    }
}

#[test]
fn values_are_understood_as_people_type_them() {
    for line in [
        "DAS_MS = 100",
        "das-ms = \"100ms\"",
        "dasMs = 100.0",
        "das_ms = ' 100 MS '",
        "das_ms = \"6f\"",
        "das_ms = \"0,1s\"",
    ] {
        assert_eq!(clean(&format!("[Handling]\n{line}")).handling.das_ms, 100, "{line}");
    }
    let settings = clean(
        "handling = { soft_drop = 'Instant', kicks = 'SRS Plus', das_ms = '7.5 frames' }
         accessibility.color_blind = 'Yes'
         sound.music = '35%'
         video.frame_rate = '240 Hz'
         play.coach = false",
    );
    let Handling { soft_drop, kicks, das_ms, .. } = settings.handling;
    assert_eq!((soft_drop, kicks, das_ms), (SoftDrop::Instant, Kicks::SrsPlus, 125));
    assert_eq!((settings.accessibility.colour_blind, settings.sound.music), (true, 35));
    assert_eq!(settings.video.pacing, Pacing::Cap(240));
}

#[test]
fn a_bad_value_costs_only_its_own_setting() {
    for value in ["-1", "1001", "7.5", "'fast'", "'1,000'", "true", "nan", "inf", "1e99", "[1]", "{}", "2026-01-01"] {
        let settings = warned(&format!("[handling]\ndas_ms = {value}\narr_ms = 5"), &["handling.das_ms", "0 to 1000"]);
        assert_eq!(settings.handling, Handling { arr_ms: 5, ..Handling::default() });
    }
    warned("video.camera = 'side'", &["video.camera", r#""3d", "dramatic" or "flat""#]);
    warned("play.sprint_lines = 30", &["20, 40 or 100"]);
    warned("handling.soft_drop = 101", &["1 to 100"]);
    warned("video.frame_rate = 0", &["30 to 1000"]);
    warned("version = 'one'", &["version", "use 1"]);
    assert_eq!(warned("[sound]\nmusic = 5\nMUSIC = 9", &["sound.music", "twice"]).sound.music, 5);
}

#[test]
fn an_unknown_key_suggests_the_nearest() {
    for text in ["handling.das = 9", "handling.dsa_ms = 9", "das_ms = 9", "video.das_ms = 9", "handlign.das_ms = 9"] {
        assert_eq!(warned(text, &["did you mean das_ms under [handling]?"]), Settings::default());
    }
    warned("pad.hodl = 'PadWest'", &["hold under [pad]"]);
    warned("key.soft_drop = 'KeyS'", &["soft_drop under [keys]"]);
    warned("video.xyzzy = 1", &["video.xyzzy", "tetris3d config"]);
    warned("video = 'high'", &["[video]"]);
}

#[test]
fn warnings_are_short_and_carry_no_control_characters() {
    let nasty = "\\u001b[2J\\u202e\\n".repeat(500);
    let reading = read(&format!("\"{nasty}\" = 1\nvideo.camera = \"{nasty}\"\nkeys.hold = \"{nasty}\""));
    assert_eq!(reading.warnings.len(), 3);
    assert!(reading.warnings.iter().all(|text| text.len() < 120 && text.bytes().all(|byte| (32..127).contains(&byte))));
}

#[test]
fn text_that_is_not_toml_is_read_line_by_line_and_never_edited() {
    let text = "[handling]\ndas_ms = 100ms # mine\nsoft_drop = “instant”\n[keys]\nhold = [q, Tab]\nleft = \"Key";
    let settings = warned(text, &["line 2", "not saved"]);
    assert_eq!((settings.handling.das_ms, settings.handling.soft_drop), (100, SoftDrop::Instant));
    assert_eq!(keys(&settings, Control::Play(Action::Hold)), ["KeyQ", "Tab"]);
    assert!(edited(text, |settings| settings.sound.mute = true).unwrap_err().to_string().contains("line 2"));
    assert!(
        edited("sound = 5", |settings| settings.sound.mute = true).unwrap_err().to_string().contains("must be a table")
    );
}

#[test]
fn buttons_are_known_by_their_everyday_names() {
    let settings = clean("[keys]\nhold = ['shift', 'q', 1]\nundo = 'Ctrl'\nredo = ['/', 'page up']");
    assert_eq!(keys(&settings, Control::Play(Action::Hold)), ["ShiftLeft", "ShiftRight", "KeyQ", "Digit1"]);
    assert_eq!(keys(&settings, Control::Undo), ["ControlLeft", "ControlRight"]);
    assert_eq!(keys(&settings, Control::Redo), ["Slash", "PageUp"]);
    for &key in Key::ALL.iter().filter(|key| ![Key::Escape, Key::F3, Key::F11].contains(key)) {
        assert_eq!(keys(&read(&format!("keys.mute = '{}'", key.name())).settings, Control::Mute), [key.name()]);
    }
}

#[test]
fn bindings_written_by_hand_cannot_clash_or_lock_the_player_out() {
    for (text, words) in [
        ("keys.hold = ['Spcae']", ["keys.hold", "did you mean \"Space\"?"]),
        ("keys.hold = ['esc']", ["keys.hold", "Escape"]),
        ("keys.hold = ['1', '2', '3', '4', '5']", ["keys.hold", "at most 4"]),
        ("keys.hold = ['Space']", ["keys.hold took Space", "keys.hard_drop"]),
        ("versus_left.hold = 'B'\nversus_right.hold = 'B'", ["versus_right.hold", "versus_left.hold has it"]),
        ("pad.pause = []", ["pad.pause", "PadStart"]),
        ("pad.hold = ['Start', 'LB']", ["pad.pause", "PadStart"]),
    ] {
        assert_sound(&warned(text, &words).bindings);
    }
    assert_eq!(keys(&read("keys.hard_drop = 'Spcae'").settings, Control::Play(Action::HardDrop)), ["Space"]);
}

#[test]
fn saving_keeps_comments_spelling_and_unknown_keys() {
    let text = "# Mine\nversion = 1\n\n[Handling] # fast\n# Was 133.\nDAS_MS  =  \"6f\"  # ok\narr_ms = '2f'\nfoo = [1]\ndcd_ms = -1\n";
    assert_eq!(edited(text, |_| {}).unwrap(), text);
    assert_eq!(edited(text, |settings| settings.handling.das_ms = 90).unwrap(), text.replace("\"6f\"", "90"));
    assert_eq!(edited(text, |settings| settings.sound.mute = true).unwrap(), format!("{text}\n[sound]\nmute = true\n"));
}

#[test]
fn saving_works_with_every_way_of_writing_a_table() {
    for text in ["sound = { music = 5 }", "sound.music = 5", "[SOUND]\n[sound]\nmusic = 5", "# Only a comment.\n"] {
        let sound = Sound { music: 10, effects: 0, mute: false };
        let saved = edited(text, |settings| settings.sound = sound).unwrap();
        assert_eq!(clean(&saved).sound, sound);
        assert!(saved.contains("version = 1") && saved.contains('#') == text.contains('#'), "{saved}");
    }
}

#[test]
fn a_newer_file_is_read_as_far_as_possible_and_not_downgraded() {
    let text = "version = 7\n[sound]\nmusic = 5\nsurround = true\n";
    assert_eq!(warned(text, &["newer"]).sound.music, 5);
    assert_eq!(edited(text, |settings| settings.sound.music = 10).unwrap(), text.replace('5', "10"));
}

#[test]
fn a_key_that_the_file_gave_away_meanwhile_goes_to_the_later_choice() {
    let (before, mut after) = (Settings::default(), Settings::default());
    after.bindings.bind(Layout::Solo, Control::Mute, Button::Key(Key::KeyB));
    let settings = clean(&edit("[keys]\nundo = ['KeyB', 'KeyN']", &before, &after).unwrap());
    assert_eq!([keys(&settings, Control::Mute), keys(&settings, Control::Undo)], [vec!["KeyM", "KeyB"], vec!["KeyN"]]);
}

#[test]
fn whatever_the_screens_change_reads_back_the_same() {
    for seed in 0..20 {
        let (mut random, mut text) = (Random::new(seed), String::from("[keys]\nhold = ['X', 'Shift']"));
        let mut settings = clean(&text);
        for _ in 0..10 {
            let before = settings.clone();
            (0..random.below(12)).for_each(|_| fiddle(&mut settings, &mut random));
            text = edit(&text, &before, &settings).unwrap();
            assert_eq!(clean(&text), settings, "seed {seed}");
        }
        assert_eq!(clean(&to_toml(&settings)), settings, "seed {seed}");
    }
}

#[test]
fn a_mangled_file_still_gives_settings_that_can_be_used() {
    let mut random = Random::new(2);
    for _ in 0..300 {
        let mut bytes = SAMPLE.as_bytes()[..=random.below(SAMPLE.len())].to_vec();
        for _ in 0..random.below(4) {
            let at = random.below(bytes.len());
            bytes[at] = b"[]\"'=#.,\n\0\xff9-{"[random.below(14)];
        }
        let text = String::from_utf8_lossy(&bytes);
        let settings = read(&text).settings;
        assert_sound(&settings.bindings);
        assert_eq!(clean(&to_toml(&settings)), settings);
        if let Ok(saved) = edited(&text, |settings| settings.sound.music = 1) {
            assert_eq!(read(&saved).settings, Settings { sound: Sound { music: 1, ..settings.sound }, ..settings });
        }
    }
}
