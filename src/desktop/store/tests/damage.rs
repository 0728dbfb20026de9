//! Files that are empty, cut short, garbage or newer, and disks that refuse to take them.

use super::*;
use crate::rules::Random;

fn garbage() -> Vec<u8> {
    let mut random = Random::new(7);
    (0..2000).map(|_| random.below(256) as u8).collect()
}

#[track_caller]
fn assert_one(notices: &[String], words: &str) {
    assert!(matches!(notices, [notice] if notice.contains(words) && notice.len() < 250), "{notices:?}");
}

fn set_read_only(path: &Path, is_read_only: bool) {
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(is_read_only);
    fs::set_permissions(path, permissions).unwrap();
}

/// A folder with two games saved, and their records.
fn played() -> (Desk, Vec<GameRecord>) {
    let desk = Desk::new();
    let store = desk.open().0;
    let records = [1, 2].map(|seed| save(&store, &game(seed, 20)));
    (desk, records.into())
}

#[test]
fn empty_settings_are_reported_and_then_filled() {
    let desk = Desk::new();
    desk.put("settings.toml", "");
    let (store, loaded) = desk.open();
    assert_one(&loaded.notices, "empty");
    store.save_settings(&with_music(5));
    store.flush();
    assert_eq!(desk.reopen().settings, with_music(5));
}

#[test]
fn settings_that_do_not_parse_are_never_overwritten_and_changes_wait_for_the_cure() {
    let cut_short = b"[sound]\neffects = 80\n[video]\ncamera = \"fl".to_vec();
    for (bytes, cause) in
        [(cut_short, "line 4"), (garbage(), "line 1"), (vec![0; 900], "line 1"), (vec![b'#'; 2 << 20], "1 MiB")]
    {
        let desk = Desk::new();
        desk.put("settings.toml", &bytes);
        let (store, loaded) = desk.open();
        assert_one(&loaded.notices, cause);
        for music in [5, 10] {
            store.save_settings(&with_music(music));
            store.flush();
        }
        assert_one(&desk.take_told(), cause);
        assert_eq!(desk.bytes("settings.toml"), bytes);
        desk.put("settings.toml", "# Mended.");
        store.flush();
        assert_eq!(desk.reopen().settings, with_music(10));
    }
}

#[test]
fn newer_settings_are_reported_and_keep_their_version() {
    let desk = Desk::new();
    desk.put("settings.toml", "version = 2\nsound.music = 5\nsound.bass = 1\n");
    let (store, loaded) = desk.open();
    assert_one(&loaded.notices, "newer");
    store.save_settings(&with_music(10));
    store.flush();
    assert_eq!(desk.bytes("settings.toml"), b"version = 2\nsound.music = 10\nsound.bass = 1\n");
}

#[test]
fn damaged_records_are_kept_aside_and_recovered_from_the_replays() {
    let damages: [fn(Vec<u8>) -> Vec<u8>; 4] = [
        |_| Vec::new(),
        |bytes| bytes[..bytes.len() - 40].to_vec(),
        |_| garbage(),
        |bytes| [garbage(), bytes].concat(),
    ];
    for damage in damages {
        let (desk, mut expected) = played();
        let damaged = damage(desk.bytes("records.jsonl"));
        desk.put("records.jsonl", &damaged);
        desk.put(&format!("replays/{}", record(&Replay::decode(SPRINT).unwrap()).replay), SPRINT);
        let (store, loaded) = desk.open();
        assert_one(&loaded.notices, "damaged");
        assert_eq!(desk.files("", "records-original"), [damaged]);
        expected.push(save(&store, &game(3, 20)));
        let mut found = oldest_first(&desk.reopen().records);
        found.sort_by_key(|record| record.date.unix_s);
        assert_eq!(found, expected);
    }
}

#[test]
fn a_damaged_line_costs_no_other_record() {
    let desk = Desk::new();
    let outside = RECORDS.lines().next().unwrap().replace("\"replay\":\"", "\"replay\":\"../");
    desk.put("records.jsonl", format!("{outside}\n{{\"version\":1,\"id\n{}", RECORDS.split_once('\n').unwrap().1));
    let loaded = desk.open().1;
    assert_one(
        &loaded.notices,
        &format!("from replays: 0. Dropped: 2 (line 1, sprint of {}; line 2)", Date::local(DATE)),
    );
    assert_eq!(desk.bytes("records.jsonl"), RECORDS.split_once('\n').unwrap().1.as_bytes());
}

#[test]
fn a_line_that_the_first_release_cut_short_still_names_its_replay() {
    let (desk, sprint) = (Desk::new(), record(&Replay::decode(SPRINT).unwrap()));
    desk.put("records.jsonl", &RECORDS[..60]);
    desk.put(&format!("replays/{}", sprint.replay), SPRINT);
    desk.put(&format!("replays/{}", record(&game(1, 20)).replay), game(1, 20).encode());
    let loaded = desk.open().1;
    assert_one(&loaded.notices, "from replays: 1. Dropped: 0.");
    assert_eq!(oldest_first(&loaded.records), [sprint]);
}

#[test]
fn a_game_whose_record_never_followed_its_replay_is_recorded_at_the_next_start() {
    let desk = Desk::new();
    let store = desk.open().0;
    fs::create_dir(desk.path("records.jsonl")).unwrap();
    let left = save(&store, &game(1, 3));
    drop(store);
    fs::remove_dir(desk.path("records.jsonl")).unwrap();
    let loaded = desk.reopen();
    assert_eq!((oldest_first(&loaded.records), loaded.games()), (vec![left], vec![]));
}

#[test]
fn a_line_cut_short_by_another_game_does_not_swallow_the_next() {
    let desk = Desk::new();
    let store = desk.open().0;
    desk.put("records.jsonl", "{\"version\":1,\"id");
    let saved = save(&store, &game(1, 20));
    fs::remove_dir_all(desk.path("replays")).unwrap();
    assert_eq!(oldest_first(&desk.open().1.records), [saved]);
}

#[test]
fn records_saved_by_notepad_read_the_same_and_can_be_added_to() {
    let (desk, mut expected) = played();
    let text =
        format!("\u{feff}{}", String::from_utf8(desk.bytes("records.jsonl")).unwrap().replace('\n', " \r\n\r\n"));
    desk.put("records.jsonl", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(oldest_first(&desk.reopen().records), expected);
    expected.push(save(&desk.open().0, &game(3, 20)));
    assert_eq!(oldest_first(&desk.reopen().records), expected);
}

#[test]
fn newer_records_are_kept_and_no_replay_is_pruned() {
    let desk = Desk::new();
    let newer = "{\"version\":4,\"mode\":\"future\"}\n";
    desk.put("records.jsonl", newer);
    let (store, loaded) = desk.open();
    assert_one(&loaded.notices, "newer");
    (0..212).map(|seed| game(seed, 1)).for_each(|game| store.save_game(game.clone(), record(&game)));
    store.flush();
    assert!(desk.bytes("records.jsonl").starts_with(newer.as_bytes()));
    assert_eq!((desk.files("replays", "").len(), desk.open().1.records.totals().games), (212, 212));
}

#[test]
fn a_damaged_suspended_game_is_set_aside_and_costs_no_other() {
    let sound = game(1, 3).encode();
    for bytes in [Vec::new(), sound[..sound.len() - 3].to_vec(), garbage()] {
        let desk = Desk::new();
        desk.put("suspended/0-0.t3r", &bytes);
        desk.put("suspended/1-0.t3r", &sound);
        let loaded = desk.open().1;
        assert_one(&loaded.notices, "damaged");
        assert_eq!(desk.files("suspended", "damaged"), [bytes]);
        assert_eq!([loaded.games(), desk.reopen().games()], [[game(1, 3)], [game(1, 3)]]);
    }
}

#[test]
fn a_newer_suspended_game_stays_where_that_version_will_look() {
    let (desk, mut bytes) = (Desk::new(), game(1, 3).encode());
    bytes.truncate(bytes.len() - 4);
    bytes[4] = 3;
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    desk.put("suspended/0-0.t3r", &bytes);
    let (store, loaded) = desk.open();
    assert_one(&loaded.notices, "newer");
    store.track(&game(2, 3));
    drop(store);
    assert_eq!((desk.bytes("suspended/0-0.t3r"), desk.open().1.games()), (bytes, vec![game(2, 3)]));
}

#[test]
fn with_no_folder_to_write_to_each_failure_is_told_once_and_nothing_is_dropped() {
    let desk = Desk::new();
    desk.put("data", "A file in place of the folder.");
    let (told, folders) = (desk.told.clone(), Folders::locate(Some(&desk.path("data"))));
    let store = open_store(folders.clone(), move |notice| lock(&told).push(notice)).0;
    store.save_settings(&with_music(5));
    let saved = [1, 2].map(|seed| save(&store, &game(seed, 20)));
    store.track(&game(3, 3));
    store.flush();
    let mut told: Vec<_> =
        desk.take_told().iter().map(|notice| notice.split(" cannot").next().unwrap().to_owned()).collect();
    told.sort();
    assert_eq!(told, ["The game in progress", "The record", "The replay", "settings.toml"]);
    assert_eq!(store.load_replay(&saved[0]).unwrap(), game(1, 20));
    assert!(store.check_saved().unwrap_err().to_string().starts_with("not everything was saved. The replay cannot"));

    fs::remove_file(desk.path("data")).unwrap();
    drop(store);
    let loaded = open_store(folders, drop).1;
    assert_eq!((loaded.settings.clone(), oldest_first(&loaded.records)), (with_music(5), saved.into()));
    assert_eq!(loaded.games(), vec![game(3, 3)]);
}

#[test]
fn read_only_files_are_left_alone_and_the_game_is_recorded_at_a_later_start() {
    let (desk, mut expected) = played();
    desk.put("settings.toml", "sound.music = 5");
    let names = ["settings.toml", "records.jsonl"];
    let originals = names.map(|name| desk.bytes(name));
    names.iter().for_each(|name| set_read_only(&desk.path(name), true));
    let store = desk.open().0;
    store.save_settings(&with_music(10));
    expected.push(save(&store, &game(3, 20)));
    drop(store);
    assert_eq!((names.map(|name| desk.bytes(name)), desk.take_told().len()), (originals, 2));

    names.iter().for_each(|name| set_read_only(&desk.path(name), false));
    for _ in 0..2 {
        let loaded = desk.reopen();
        assert_eq!((oldest_first(&loaded.records), loaded.games()), (expected.clone(), vec![]));
    }
    assert!(desk.files("suspended", ".t3r").is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_named_and_the_game_stays_suspended_until_its_record_is_written() {
    let desk = Desk::new();
    let store = desk.open().0;
    std::os::unix::fs::symlink("/dev/full", desk.path("records.jsonl")).unwrap();
    store.track(&game(1, 3));
    let saved = save(&store, &game(1, 20));
    assert_one(&desk.take_told(), "the disk is full");
    assert_eq!(desk.files("suspended", ".t3r"), [game(1, 20).encode()]);
    fs::remove_file(desk.path("records.jsonl")).unwrap();
    store.flush();
    assert!(desk.files("suspended", ".t3r").is_empty() && store.check_saved().is_ok());
    assert_eq!(oldest_first(&desk.reopen().records), [saved]);
}

#[test]
fn a_replay_that_could_not_be_written_is_at_the_next_start() {
    let desk = Desk::new();
    desk.put("replays", "A file in place of the folder.");
    let left = save(&desk.open().0, &game(1, 3));
    assert_one(&desk.take_told(), "The replay cannot be saved");
    fs::remove_file(desk.path("replays")).unwrap();
    let loaded = desk.reopen();
    assert_eq!((oldest_first(&loaded.records), loaded.games()), (vec![left], vec![]));
    assert_eq!(desk.files("replays", ""), [game(1, 3).encode()]);
}

#[test]
fn half_written_files_are_ignored_and_swept_away_once_they_are_old() {
    let (desk, expected) = played();
    desk.put(".tetris3d-saving-new", "[sou");
    let folders = ["", "suspended", "replays", "drills", "clips", "benchmarks", "crashes"];
    for folder in folders {
        let name = Path::new(folder).join(".tetris3d-saving-old");
        desk.put(name.to_str().unwrap(), &SPRINT[..50]);
        let old = fs::File::options().write(true).open(desk.folder.path().join(name)).unwrap();
        old.set_modified(std::time::SystemTime::now() - Duration::from_secs(7200)).unwrap();
    }
    assert_eq!(oldest_first(&desk.reopen().records), expected);
    assert_eq!(folders.map(|folder| desk.files(folder, "saving").len()), [1, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn another_file_under_a_replays_name_is_kept() {
    let (desk, replay) = (Desk::new(), game(1, 20));
    desk.put(&format!("replays/{}", record(&replay).replay), SPRINT);
    let store = desk.open().0;
    assert_eq!(store.load_replay(&save(&store, &replay)).unwrap(), replay);
    assert!(desk.files("replays", "").contains(&SPRINT.to_vec()));
}

#[test]
fn a_bad_byte_in_the_records_costs_its_line_and_is_named() {
    let (desk, (first, others)) = (Desk::new(), RECORDS.split_once('\n').unwrap());
    let original = [b"\xE9", first.as_bytes(), b"\n", others.as_bytes()].concat();
    desk.put("records.jsonl", &original);
    let loaded = desk.open().1;
    assert_one(&loaded.notices, "line 1 is not UTF-8");
    assert_eq!((loaded.records.totals().games, desk.files("", "records-original")), (3, vec![original]));
}

#[test]
fn a_bad_byte_in_the_settings_costs_at_most_its_line_and_the_file_is_never_overwritten() {
    let others = b"effects = 10\n[keys]\nhold = [\n  \"KeyQ\",\n]\n";
    let read = |bytes: &[u8]| crate::profile::settings::read(str::from_utf8(bytes).unwrap()).settings;
    for (start, kept) in [
        (&b"[sound]\nmusic = 5 # \xF2\xE8\xF5\xEE\n"[..], &b"[sound]\nmusic = 5\n"[..]),
        (b"[sound]\nmusic\xA0= 5\n", b"[sound]\n"),
        (b"[sound]\nmusic = 5\x000\n", b"[sound]\n"),
        (b"\n[sound]\xA0\n", b"[sound]\n"),
    ] {
        let (desk, original) = (Desk::new(), [start, others].concat());
        desk.put("settings.toml", &original);
        let (store, loaded) = desk.open();
        assert_one(&loaded.notices, "line 2 is not UTF-8");
        assert_eq!(loaded.settings, read(&[kept, others].concat()));
        assert_ne!(loaded.settings.bindings, Settings::default().bindings);
        store.save_settings(&with_music(7));
        store.flush();
        assert_one(&desk.take_told(), "line 2 is not UTF-8");
        assert_eq!(desk.bytes("settings.toml"), original);
    }
}

#[test]
fn a_record_of_a_mode_that_this_version_lacks_is_kept() {
    let (desk, line) = (Desk::new(), line::write(&record(&game(1, 20))).replace("\"marathon\"", "\"future\""));
    desk.put("records.jsonl", &line);
    assert_one(&desk.open().1.notices, "newer");
    assert_eq!(desk.bytes("records.jsonl"), line.as_bytes());
}

#[test]
fn a_suspended_copy_that_outlives_its_record_does_not_count_again() {
    let desk = Desk::new();
    let saved = save(&desk.open().0, &game(1, 20));
    desk.put("suspended/0-0.t3r", game(1, 3).encode());
    let loaded = desk.reopen();
    assert_eq!((oldest_first(&loaded.records), loaded.games()), (vec![saved], vec![]));
}
