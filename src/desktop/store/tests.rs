//! The store on a sound disk, in real folders. `damage` and `processes` have everything that can go wrong.

mod customs;
mod damage;
mod imports;
mod processes;
mod training;

use std::{fs, path::Path, sync::Mutex};

use tempfile::TempDir;

use super::*;
use crate::{
    profile::{
        modes::Mode,
        records::{self, line},
    },
    rules::{
        replay::{Recorder, scripted::DATE},
        well::{Action, Finish, Input},
    },
};

const SPRINT: &[u8] = include_bytes!("../../../tests/samples/sprint-v1.t3r");
const RECORDS: &str = include_str!("../../../tests/samples/records-v1.jsonl");
const RECORDS_2: &str = include_str!("../../../tests/samples/records-v2.jsonl");

/// A data folder, and what the stores opened on it have reported since.
struct Desk {
    folder: TempDir,
    told: Arc<Mutex<Vec<String>>>,
}

/// A data folder that holds one file.
pub(super) fn folder_with(name: &str, bytes: &[u8]) -> (TempDir, Folders) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    let folders = Folders::locate(Some(folder.path()));
    (folder, folders)
}

fn open_store(folders: Folders, notify: impl Fn(String) + Send + Sync + 'static) -> (Store, Loaded) {
    let reading = read_settings(&folders);
    Store::open(folders, reading, move |report| {
        if let Report::Failure(notice) = report {
            notify(notice);
        }
    })
}

impl Loaded {
    fn games(&self) -> Vec<Replay> {
        self.suspended.iter().map(|(_, replay)| replay.clone()).collect()
    }
}

impl Desk {
    fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), told: Arc::default() }
    }

    fn open(&self) -> (Store, Loaded) {
        let told = self.told.clone();
        open_store(Folders::locate(Some(self.folder.path())), move |notice| lock(&told).push(notice))
    }

    /// Starts and closes a game, which must have had nothing to complain of.
    #[track_caller]
    fn reopen(&self) -> Loaded {
        let loaded = self.open().1;
        assert_eq!(loaded.notices, [""; 0]);
        loaded
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The contents of the files in `folder` whose names contain `part`.
    fn files(&self, folder: &str, part: &str) -> Vec<Vec<u8>> {
        let files = disk::list(&self.path(folder)).into_iter().filter(|(name, _)| name.contains(part));
        files.map(|(_, path)| fs::read(path).unwrap()).collect()
    }

    fn take_told(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.told))
    }
}

fn drop_pieces(recorder: &mut Recorder, pieces: u32) -> Replay {
    for _ in 0..pieces {
        recorder.advance_to(recorder.arena().tick() + 200);
        recorder.apply(0, Input::Press(Action::HardDrop));
        recorder.apply(0, Input::Release(Action::HardDrop));
    }
    recorder.replay().clone()
}

/// A Marathon of hard drops. Twenty pieces end it.
fn game(seed: u64, pieces: u32) -> Replay {
    drop_pieces(&mut Recorder::new(Mode::MARATHON.setup(seed), Mode::MARATHON.origin(DATE + seed as i64)), pieces)
}

fn record(replay: &Replay) -> GameRecord {
    GameRecord::new(Mode::of(&replay.origin).unwrap(), replay, &replay.play_to_end())
}

fn save(store: &Store, replay: &Replay) -> GameRecord {
    store.save_game(replay.clone(), record(replay));
    store.flush();
    record(replay)
}

fn with_music(music: u8) -> Settings {
    let mut settings = Settings::default();
    settings.sound.music = music;
    settings
}

fn oldest_first(records: &Records) -> Vec<GameRecord> {
    let mut games: Vec<_> = records.latest().cloned().collect();
    games.reverse();
    games
}

#[test]
fn a_first_start_finds_nothing_and_creates_nothing() {
    let desk = Desk::new();
    let loaded = desk.reopen();
    assert_eq!(
        (loaded.settings.clone(), loaded.records.totals().games, loaded.games()),
        (Settings::default(), 0, vec![])
    );
    assert!(disk::list(desk.folder.path()).is_empty());
}

#[test]
fn what_was_saved_is_there_at_the_next_start() {
    let (desk, sprint) = (Desk::new(), Replay::decode(SPRINT).unwrap());
    let store = desk.open().0;
    (0..=50).for_each(|music| store.save_settings(&with_music(music)));
    store.save_game(sprint.clone(), record(&sprint));
    assert_eq!(store.load_replay(&record(&sprint)).unwrap(), sprint);
    store.track(&game(1, 3));
    drop(store);
    let (store, loaded) = desk.open();
    assert_eq!((loaded.settings.clone(), loaded.games()), (with_music(50), vec![game(1, 3)]));
    assert_eq!(loaded.records.best(Mode::sprint(40))[..], [&record(&sprint)]);
    assert_eq!(store.load_replay(&record(&sprint)).unwrap(), sprint);
    assert_eq!((desk.take_told(), loaded.notices), (vec![], vec![]));
}

#[test]
fn the_sample_of_version_1_opens_and_its_lines_stay_as_they_are() {
    let desk = Desk::new();
    desk.put("records.jsonl", RECORDS);
    let records = desk.reopen().records;
    let sprint = record(&Replay::decode(SPRINT).unwrap());
    let best = records.best(sprint.mode)[0];
    assert_eq!((best.id, best.stats.time_ms, best.stats.splits_ms.len()), (sprint.id, 88_752, 4));
    assert_eq!(records.best(Mode::marathon(1, true))[0].finish, Finish::Left);
    assert_eq!(records.tally(Mode::versus(3)), records::Tally { wins: 1, losses: 0 });
    assert_eq!((records.totals().lines, records.totals().time_ms), (88, 88_752 + 60_000 + 190_500 + 40_000));
    save(&desk.open().0, &game(1, 20));
    assert!(desk.bytes("records.jsonl").starts_with(RECORDS.as_bytes()));

    for (old, record) in RECORDS.lines().zip(oldest_first(&records)) {
        let [old, new] =
            [old, &line::write(&record)].map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        let mut kept = old
            .as_object()
            .unwrap()
            .iter()
            .filter(|(key, _)| !["version", "option", "endless"].contains(&key.as_str()));
        assert!(kept.all(|(key, value)| new[key] == *value) && new["options"][0] == old["option"], "{new}");
    }
}

#[test]
fn games_of_every_version_are_written_as_version_3_and_read_back_the_same() {
    let (desk, sample) = (Desk::new(), include_str!("../../../tests/samples/records-v3.jsonl"));
    let all = [RECORDS, RECORDS_2, sample].concat();
    desk.put("records.jsonl", &all);
    assert_eq!(desk.reopen().records.latest().len(), all.lines().count());
    for line in all.lines() {
        let record = line::read(line).ok().unwrap();
        let written = line::write(&record);
        assert!(
            written.starts_with(r#"{"version":3,"#) && !written.contains(r#""option""#) && !written.contains("endless")
        );
        assert_eq!(line::read(&written).ok(), Some(record));
        assert_eq!(written.trim_end() == line, sample.contains(line), "{written}");
    }
    save(&desk.open().0, &game(1, 20));
    assert!(desk.bytes("records.jsonl").starts_with(all.as_bytes()));
}

#[test]
fn the_sample_of_version_2_opens_whole() {
    let desk = Desk::new();
    desk.put("records.jsonl", RECORDS_2);
    let games = oldest_first(&desk.reopen().records);
    // Versus has gained three options since, whose defaults are what it was then.
    let completed = RECORDS_2.replace(r#""options":[0]"#, r#""options":[0,0,2,0]"#);
    let renewed = completed
        .replace(r#""version":2"#, r#""version":3"#)
        .replace(r#""option":0,"#, "")
        .replace(r#""option":3,"#, "");
    assert_eq!(games.iter().map(line::write).collect::<String>(), renewed);
    let GameRecord { stats, details, .. } = &games[0];
    assert_eq!((details.seat, details.seats[0].as_str(), details.rounds.len() > 1), (1, "HOST", true));
    assert_eq!(stats.pieces, details.rounds.iter().map(|round| round.stats[1].pieces).sum::<u32>());
}

#[test]
fn a_game_in_progress_is_suspended_without_a_flush() {
    let desk = Desk::new();
    let store = desk.open().0;
    store.track(&game(1, 3));
    for _ in 0..1200 {
        if !desk.files("suspended", ".t3r").is_empty() {
            break;
        }
        thread::sleep(Duration::from_millis(50));
    }
    assert_eq!(desk.files("suspended", ".t3r"), [game(1, 3).encode()]);
}

#[test]
fn tracking_does_not_wait_for_the_writer() {
    let desk = Desk::new();
    let store = desk.open().0;
    let held = (lock(&store.0.shared.tracked), lock(&store.0.shared.backlog));
    store.track(&game(1, 3));
    drop(held);
    store.track(&game(1, 4));
    drop(store);
    assert_eq!(desk.reopen().games(), vec![game(1, 4)]);
}

#[test]
fn a_continued_game_is_suspended_until_it_is_saved() {
    let desk = Desk::new();
    desk.open().0.track(&game(1, 3));
    let (store, loaded) = desk.open();
    let mut recorder = Recorder::resume(loaded.games()[0].clone()).unwrap();
    store.track(&drop_pieces(&mut recorder, 2));
    store.flush();
    assert_eq!(desk.files("suspended", ".t3r"), [game(1, 5).encode()]);
    store.track(&drop_pieces(&mut recorder, 1));
    let saved = save(&store, &drop_pieces(&mut recorder, 1));
    store.track(recorder.replay());
    drop(store);
    let loaded = desk.reopen();
    assert_eq!((oldest_first(&loaded.records), loaded.games()), (vec![saved], vec![]));
}

#[test]
fn every_suspended_game_is_offered_newest_first_and_a_discard_takes_only_its_own() {
    let desk = Desk::new();
    for (name, replay, age_s) in [("0-0", game(1, 3), 30), ("1-0", game(2, 3), 20), ("2-0", game(3, 0), 10)] {
        desk.put(&format!("suspended/{name}.t3r"), replay.encode());
        let file = fs::File::options().write(true).open(desk.path(&format!("suspended/{name}.t3r"))).unwrap();
        file.set_modified(std::time::SystemTime::now() - Duration::from_secs(age_s)).unwrap();
    }
    let (store, loaded) = desk.open();
    assert_eq!(loaded.games(), [game(2, 3), game(1, 3), game(3, 0)]);
    store.discard(&game(9, 0));
    store.discard(&game(3, 0));
    store.track(&game(4, 2));
    store.track(&game(5, 1));
    save(&store, &game(5, 20));
    drop(store);
    assert_eq!(desk.reopen().games(), [game(4, 2), game(2, 3), game(1, 3)]);
}

#[test]
fn a_zen_game_undone_to_its_start_outlives_the_next_game() {
    let (desk, mut zen) = (Desk::new(), Recorder::new(Mode::ZEN.setup(1), Mode::ZEN.origin(DATE)));
    drop_pieces(&mut zen, 1);
    zen.apply(0, Input::Undo);
    desk.open().0.track(zen.replay());
    let store = desk.open().0;
    store.track(&game(2, 1));
    save(&store, &game(2, 20));
    drop(store);
    assert_eq!(desk.reopen().games(), [zen.replay().clone()]);
}

#[test]
fn joined_records_are_pruned_by_date_and_a_replay_that_is_put_back_stays() {
    let (desk, games) = (Desk::new(), Vec::from_iter((0..215).map(|seed| game(seed, if seed < 10 { 3 } else { 1 }))));
    let (older, newer) = games[..213].split_at(110);
    let lines = newer.iter().chain(older).map(|game| line::write(&record(game)));
    desk.put("records.jsonl", lines.collect::<String>());
    games[..213].iter().for_each(|game| desk.put(&format!("replays/{}", record(game).replay), game.encode()));
    let gone =
        |store: &Store| Vec::from_iter((0..213).filter(|&index| store.load_replay(&record(&games[index])).is_err()));
    let store = desk.open().0;
    save(&store, &games[213]);
    assert_eq!(gone(&store), [13]);
    drop(store);
    desk.put(&format!("replays/{}", record(&games[13]).replay), games[13].encode());
    let store = desk.open().0;
    save(&store, &games[214]);
    assert_eq!(gone(&store), [14]);
}

#[test]
fn pruning_keeps_the_best_ten_the_latest_200_and_the_players_own_files() {
    let desk = Desk::new();
    let store = desk.open().0;
    let games: Vec<_> = (0..215).map(|seed| game(seed, if seed < 10 { 3 } else { 1 })).collect();
    games[..100].iter().for_each(|game| store.save_game(game.clone(), record(game)));
    store.flush();
    desk.put("replays/favourite.t3r", games[10].encode());
    desk.put(&format!("replays/{}", record(&games[11]).replay), SPRINT);
    games[100..].iter().for_each(|game| store.save_game(game.clone(), record(game)));
    store.flush();
    let gone: Vec<_> = (0..games.len()).filter(|&index| store.load_replay(&record(&games[index])).is_err()).collect();
    assert_eq!(gone, [10, 12, 13, 14]);
    assert!(store.load_replay(&record(&games[10])).unwrap_err().to_string().contains("latest 200"));
    assert_eq!((desk.files("replays", "").len(), desk.reopen().records.totals().games), (212, 215));
}

#[test]
fn a_file_edited_while_the_game_runs_keeps_its_edits_and_its_form() {
    let text = "# Zoë's\r\nversion = 1\r\n[sound]\r\nMUSIC = 5 # quiet\r\neffects = 10\r\n";
    let forms: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for form in forms {
        let desk = Desk::new();
        desk.put("settings.toml", form(text));
        let (store, Loaded { mut settings, notices, .. }) = desk.open();
        assert_eq!((settings.sound.music, notices.len()), (5, 0));
        desk.put("settings.toml", form(&text.replace("10", "20")));
        settings.sound.music = 7;
        store.save_settings(&settings);
        store.flush();
        assert_eq!(desk.bytes("settings.toml"), form(&text.replace("10", "20").replace('5', "7")));
    }
}

#[test]
#[cfg(unix)]
fn saving_keeps_a_link_and_the_permissions_of_the_file_behind_it() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let desk = Desk::new();
    symlink("dotfiles/tetris.toml", desk.path("settings.toml")).unwrap();
    desk.open().0.save_settings(&with_music(5));
    fs::set_permissions(desk.path("dotfiles/tetris.toml"), fs::Permissions::from_mode(0o640)).unwrap();
    desk.open().0.save_settings(&with_music(10));
    assert!(desk.path("settings.toml").is_symlink());
    assert_eq!(desk.path("dotfiles/tetris.toml").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(desk.reopen().settings, with_music(10));
}

#[test]
fn a_replay_that_cannot_be_read_gets_its_cause() {
    let desk = Desk::new();
    desk.put("text", "hello");
    fs::File::create(desk.path("huge")).unwrap().set_len(65 << 20).unwrap();
    for (name, cause) in [("none", "no such file"), ("", "folder;"), ("text", "not a Tetris"), ("huge", "64 MiB")] {
        assert!(read_replay(&desk.path(name)).unwrap_err().to_string().contains(cause), "{name}");
    }
}

#[test]
fn crash_reports_never_replace_each_other() {
    let desk = Desk::new();
    let store = desk.open().0;
    let paths = ["first", "second"].map(|text| store.write_crash_report(text).unwrap());
    assert!(paths.iter().all(|path| path.parent() == Some::<&Path>(&desk.path("crashes"))));
    assert_eq!(paths.map(|path| fs::read_to_string(path).unwrap()), ["first", "second"]);
}
