//! Two games on one folder, panics, and being killed.

use std::{
    env,
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
    sync::OnceLock,
};

use super::*;

#[test]
fn two_games_open_lose_no_setting_record_or_suspended_game() {
    let desk = Desk::new();
    let (first, second) = (desk.open().0, desk.open().0);
    let mut muted = Settings::default();
    muted.sound.mute = true;
    thread::scope(|scope| {
        for (store, settings, base) in [(&first, with_music(5), 100), (&second, muted, 200)] {
            scope.spawn(move || {
                store.save_settings(&settings);
                (base..base + 10).for_each(|seed| _ = save(store, &game(seed, 2)));
                store.track(&game(base + 10, 3));
                store.flush();
            });
        }
    });
    let loaded = desk.reopen();
    assert_eq!((loaded.settings.sound.music, loaded.settings.sound.mute), (5, true));
    assert_eq!((loaded.records.totals().games, loaded.games()), (20, vec![]));

    drop((first, second));
    let opened = [desk.open(), desk.open()];
    assert_eq!(opened.each_ref().map(|(_, loaded)| loaded.games().len()), [2, 0]);
}

#[test]
fn a_rescue_from_the_writers_own_thread_keeps_the_game() {
    let desk = Desk::new();
    desk.put("settings.toml", "[");
    let handle = Arc::new(OnceLock::<Store>::new());
    let (in_hook, (rescued, wait)) = (Arc::downgrade(&handle), mpsc::channel());
    let notify = move |_| {
        let handle = in_hook.upgrade().unwrap();
        handle.get().unwrap().track(&game(1, 5));
        handle.get().unwrap().rescue();
        drop(handle);
        rescued.send(()).unwrap();
        panic!("the writer stops here on purpose");
    };
    let store = handle.get_or_init(|| open_store(Folders::locate(Some(desk.folder.path())), notify).0);
    store.save_settings(&with_music(5));
    wait.recv().unwrap();
    // With no limit to its patience, this would hang if the writer left it waiting.
    store.0.flush(Duration::MAX);
    drop(handle);
    assert_eq!(desk.open().1.games(), vec![game(1, 5)]);
}

#[test]
fn a_rescue_by_a_thread_that_holds_the_locks_returns() {
    let desk = Desk::new();
    let store = desk.open().0;
    store.track(&game(1, 5));
    let backlog = lock(&store.0.shared.backlog);
    store.rescue();
    assert_eq!(desk.files("suspended", ".t3r"), [game(1, 5).encode()]);
    let tracked = lock(&store.0.shared.tracked);
    store.rescue();
    drop((backlog, tracked));
}

#[test]
fn the_copies_that_a_rescue_leaves_become_one_game() {
    let desk = Desk::new();
    for (name, replay) in [("0-0", game(1, 3)), ("1-0", game(1, 5)), ("0-1", game(2, 3)), ("1-1", game(2, 20))] {
        desk.put(&format!("suspended/{name}.t3r"), replay.encode());
    }
    let loaded = desk.reopen();
    assert_eq!((loaded.games(), oldest_first(&loaded.records)), (vec![game(1, 5)], vec![record(&game(2, 20))]));
    assert_eq!(desk.files("suspended", ".t3r"), [game(1, 5).encode()]);
}

/// Names the folder and the first seed when this test program is started again to be killed.
const VICTIM: [&str; 2] = ["TETRIS3D_TEST_FOLDER", "TETRIS3D_TEST_SEED"];

/// Says which games have been saved, until it is killed or nobody listens.
fn save_for_ever(folder: &str, first_seed: u64) {
    let store = open_store(Folders::locate(Some(Path::new(folder))), drop).0;
    for seed in first_seed.. {
        store.track(&game(seed, 3));
        store.save_settings(&with_music(seed as u8 % 100));
        store.flush();
        save(&store, &game(seed, 20));
        writeln!(io::stdout(), "\nsaved {seed}").unwrap();
    }
}

#[test]
fn processes_killed_while_saving_lose_nothing_that_was_saved() {
    if let [Ok(folder), Ok(seed)] = VICTIM.map(env::var) {
        return save_for_ever(&folder, seed.parse().unwrap());
    }
    let (desk, mut saved) = (Desk::new(), Vec::new());
    let test = thread::current().name().unwrap().to_owned();
    for round in 0..5 {
        let victims = [1, 2].map(|victim| {
            let mut command = Command::new(env::current_exe().unwrap());
            command.args(["--exact", &test]).env(VICTIM[0], desk.folder.path()).stdout(Stdio::piped());
            command.env(VICTIM[1], ((2 * round + victim) * 1_000_000).to_string()).spawn().unwrap()
        });
        for mut victim in victims {
            let mut lines = BufReader::new(victim.stdout.take().unwrap()).lines().map(Result::unwrap);
            saved.extend(lines.by_ref().filter_map(|line| line.strip_prefix("saved ")?.parse::<u64>().ok()).take(3));
            thread::sleep(Duration::from_micros(round * 700));
            victim.kill().unwrap();
            victim.wait().unwrap();
        }
        let loaded = desk.reopen();
        assert!(saved.iter().all(|&seed| loaded.records.contains(record(&game(seed, 20)).id)));
        assert!(
            loaded.games().iter().all(|offered| !loaded.records.contains(record(&game(offered.setup.seed(), 20)).id))
        );
    }
    assert_eq!(saved.len(), 30);
}
