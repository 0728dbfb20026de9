//! The real window on an X server, worked with xdotool. The tests take turns, since there is only one focus.

#![cfg(target_os = "linux")]

mod common;

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Child, Command},
    sync::{Mutex, MutexGuard, PoisonError},
    thread::sleep,
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use tempfile::TempDir;

/// Long enough for either countdown on a loaded machine.
const COUNTDOWN: Duration = Duration::from_millis(2500);

fn run(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().unwrap_or_else(|error| panic!("{program}: {error}"));
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(40), "gave up waiting for {what}");
        sleep(Duration::from_millis(30));
    }
}

/// A data folder, and the turn at the display.
struct Desk {
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Desk {
    fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        assert!(std::env::var_os("DISPLAY").is_some(), "there is no X server; run scripts/test");
        Self { folder: tempfile::tempdir().unwrap(), _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner) }
    }

    /// Returns once the game takes input.
    fn start(&self, arguments: &[&str], drills: &str) -> Game {
        let log = self.folder.path().join("log");
        let mut command = common::tetris3d();
        command.args(["--size", "640x480", "--seed", "1", "--data-dir"]).arg(self.folder.path()).args(arguments);
        let log_file = fs::File::create(&log).unwrap();
        command
            .stdout(log_file.try_clone().unwrap())
            .env("TETRIS3D_DRILLS", drills)
            .env("RUST_LOG", "warn,tetris3d=info")
            .env_remove("WAYLAND_DISPLAY");
        let mut game = Game { process: command.stderr(log_file).spawn().unwrap(), window: String::new(), log };
        eventually("the first frame", || {
            assert!(game.process.try_wait().unwrap().is_none(), "{}", game.log());
            game.log().contains("first frame").then_some(())
        });
        game.window = eventually("a window", || run("xdotool", &["search", "--onlyvisible", "--name", "^Tetris 3D"]));
        game.xdotool("windowfocus", &[]);
        game
    }

    /// Returns just after GO.
    fn play(&self, mode: &str, drills: &str) -> Game {
        let game = self.start(&["--mode", mode], drills);
        sleep(COUNTDOWN);
        game
    }

    fn files(&self, folder: &str, extension: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.folder.path().join(folder)).into_iter().flatten().flatten();
        entries
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|found| found == extension))
            .collect()
    }

    /// What `replay verify` says of the one game in a folder.
    fn only_game(&self, folder: &str) -> Value {
        let files = self.files(folder, "t3r");
        assert_eq!(files.len(), 1, "{files:?}");
        verified(&files[0])
    }
}

fn verified(path: &Path) -> Value {
    serde_json::from_str(&run(env!("CARGO_BIN_EXE_tetris3d"), &["replay", "verify", path.to_str().unwrap()]).unwrap())
        .unwrap()
}

fn locks(game: &Value) -> usize {
    game["locks"].as_array().unwrap().len()
}

/// The cells that the first piece of seed 1 takes after `moves`, according to `sim`.
fn first_lock_after(moves: &str) -> Value {
    let case = tempfile::NamedTempFile::new().unwrap();
    fs::write(&case, json!({ "seed": 1, "moves": moves }).to_string()).unwrap();
    let answer: Value =
        serde_json::from_str(&run(env!("CARGO_BIN_EXE_tetris3d"), &["sim", case.path().to_str().unwrap()]).unwrap())
            .unwrap();
    answer["locks"][0]["cells"].clone()
}

struct Game {
    process: Child,
    window: String,
    log: PathBuf,
}

impl Game {
    fn xdotool(&self, command: &str, arguments: &[&str]) -> String {
        run("xdotool", &[&[command, &self.window], arguments].concat())
            .unwrap_or_else(|| panic!("{command}: {}", self.log()))
    }

    fn keys(&self, keys: &str) -> &Self {
        run("xdotool", &["key", "--delay", "40"].into_iter().chain(keys.split(' ')).collect::<Vec<_>>()).unwrap();
        self
    }

    /// Waits for the title's part after the game's name.
    fn shows(&self, screen: &str) -> &Self {
        let title = if screen.is_empty() { "Tetris 3D".into() } else { format!("Tetris 3D - {screen}") };
        eventually(&title, || (self.xdotool("getwindowname", &[]) == title).then_some(()));
        self
    }

    fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    fn signal(&self, name: &str) {
        run("sh", &["-c", &format!("kill -{name} {}", self.process.id())]).unwrap();
    }

    fn exit_status(mut self) -> Option<i32> {
        let status = eventually("the game to end", || self.process.try_wait().unwrap());
        common::assert_no_validation_message(&self.log());
        status.code()
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn goes_through_the_menus_places_pieces_and_leaves() {
    let desk = Desk::new();
    let game = desk.start(&[], "");
    game.keys("Down Return").shows("How to play").keys("Escape").shows("Return to main?").keys("Return").shows("");
    game.keys("Return").shows("Marathon");
    sleep(COUNTDOWN);
    game.keys("Left Left Up space c space p").shows("Paused");
    for [width, height] in [["1", "1"], ["1900", "1100"], ["800", "600"]] {
        game.xdotool("windowsize", &[width, height]);
        sleep(Duration::from_millis(300));
    }
    game.keys("Escape").shows("Return to main?").keys("Return").shows("").keys("Up Return");
    assert_eq!(game.exit_status(), Some(0));

    let played = desk.only_game("replays");
    assert_eq!((locks(&played), &played["locks"][0]["cells"]), (2, &first_lock_after("left left cw hard")));
    assert!(fs::read_to_string(desk.folder.path().join("settings.toml")).unwrap().contains("window_width = 800"));
}

#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn signals_close_as_the_button_does_and_the_game_continues_next_time() {
    let desk = Desk::new();
    let game = desk.play("classic", "");
    game.keys("space space p").shows("Paused").signal("TERM");
    assert_eq!((game.exit_status(), locks(&desk.only_game("suspended"))), (Some(0), 2));

    let game = desk.start(&[], "");
    game.keys("Return").shows("Classic");
    sleep(COUNTDOWN);
    game.keys("space p").shows("Paused").signal("INT");
    assert_eq!((game.exit_status(), locks(&desk.only_game("suspended"))), (Some(0), 3));
}

#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn a_game_in_progress_reaches_the_disk_without_being_closed() {
    let desk = Desk::new();
    let game = desk.play("zen", "");
    game.keys("space space space");
    eventually("the game to be saved", || {
        desk.files("suspended", "t3r").iter().any(|path| locks(&verified(path)) == 3).then_some(())
    });
    game.signal("KILL");
    assert_eq!(game.exit_status(), None);
    desk.start(&[], "").keys("Return").shows("Zen");
}

#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn losing_the_focus_pauses_and_then_nothing_runs() {
    let desk = Desk::new();
    let game = desk.play("marathon", "");
    run("xdotool", &["keydown", "Left", "windowfocus", "0", "keyup", "Left"]).unwrap();
    game.shows("Paused");
    let wake_ups = || {
        let tasks = fs::read_dir(format!("/proc/{}/task", game.process.id())).unwrap().flatten();
        let statuses = tasks.filter_map(|task| fs::read_to_string(task.path().join("status")).ok());
        let ours = statuses
            .filter(|status| ["game", "tetris3d"].iter().any(|name| status.starts_with(&format!("Name:\t{name}\n"))));
        ours.map(|status| status.lines().filter(|line| line.contains("ctxt_switches")).collect::<String>())
            .collect::<Vec<_>>()
    };
    eventually("a second without a wake-up", || {
        let before = wake_ups();
        sleep(Duration::from_secs(1));
        (before.len() >= 2 && wake_ups() == before).then_some(())
    });
}

#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn keys_keep_their_position_on_other_layouts_with_caps_lock_on() {
    let desk = Desk::new();
    for layout in ["de", "fr", "ru"] {
        // The first press makes the server switch to xdotool's keyboard, which would undo the layout.
        run("xdotool", &["key", "Control_L"]).unwrap();
        run("setxkbmap", &[layout]).unwrap();
        let game = desk.play("sprint", "");
        // The codes of Caps Lock, of the keys that are Z and P on a US keyboard, and of the space bar.
        game.keys("66 52 65 66 33").shows("Paused").signal("TERM");
        run("setxkbmap", &["us"]).unwrap();
        assert_eq!(game.exit_status(), Some(0));
        assert_eq!(desk.only_game("suspended")["locks"][0]["cells"], first_lock_after("ccw hard"), "{layout}");
    }
}

#[cfg(debug_assertions)]
#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn surface_or_device_lost_comes_back_paused_and_intact() {
    let desk = Desk::new();
    let game = desk.play("zen", "timeout,outdated,lost,device");
    for _ in 0..4 {
        game.keys("space F9").shows("Paused").keys("p").shows("Zen");
        sleep(COUNTDOWN);
    }
    game.keys("space p").shows("Paused");
    assert!(game.log().matches("opened again").count() == 2, "{}", game.log());
    game.signal("TERM");
    assert_eq!((game.exit_status(), locks(&desk.only_game("suspended"))), (Some(0), 5));
}

#[cfg(debug_assertions)]
#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn a_device_that_keeps_failing_is_given_up_with_the_game_saved() {
    let desk = Desk::new();
    let game = desk.play("zen", &["device"; 6].join(","));
    game.keys("space");
    for failures in 1..=6 {
        game.keys("F9");
        eventually("the display to open again", || {
            (game.log().matches("opened again").count() == failures).then_some(())
        });
    }
    let may_change_backend = std::env::var_os("TETRIS3D_TEST_BACKEND").is_none();
    assert_eq!(
        game.log().contains(" on gl") && game.log().contains(" on vulkan"),
        may_change_backend,
        "{}",
        game.log()
    );
    assert_eq!((game.exit_status(), locks(&desk.only_game("suspended"))), (Some(1), 1));
}

#[cfg(debug_assertions)]
#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn a_panic_on_any_thread_keeps_the_game_writes_a_report_and_ends_the_process() {
    for drill in ["panic", "panic-elsewhere"] {
        let desk = Desk::new();
        let game = desk.play("marathon", drill);
        game.keys("space space p").shows("Paused").keys("F9");
        assert_eq!(game.exit_status(), Some(1));
        assert!(fs::read_to_string(&desk.files("crashes", "txt")[0]).unwrap().contains("a drill on"));
        assert!(desk.files("suspended", "t3r").iter().any(|path| locks(&verified(path)) == 2));
    }
}

#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn a_diagram_goes_through_the_clipboard_and_flags_are_not_saved() {
    let desk = Desk::new();
    let game = desk.start(&["--fumen", "v115@9gF8DeF8DeF8DeF8NeAgH", "--quality", "medium"], "");
    game.shows("Zen").keys("F5");
    sleep(COUNTDOWN);
    game.keys("space ctrl+v");
    eventually("the pasted game to replace the first", || desk.files("replays", "t3r").pop());
    game.signal("TERM");
    assert_eq!(game.exit_status(), Some(0));
    assert_eq!(desk.only_game("suspended")["board"], json!(vec!["XXXXXX...."; 4]));
    assert!(!fs::read_to_string(desk.folder.path().join("settings.toml")).unwrap().contains("quality = \"medium\""));
}

#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn the_viewer_opens_a_file_and_can_be_taken_over() {
    let desk = Desk::new();
    let mut command = common::tetris3d();
    command.args(["replay", "play", "tests/samples/sprint-v1.t3r", "--data-dir"]).arg(desk.folder.path());
    let log = desk.folder.path().join("log");
    let process = command.stderr(fs::File::create(&log).unwrap()).spawn().unwrap();
    let mut game = Game { process, window: String::new(), log };
    game.window = eventually("the viewer", || run("xdotool", &["search", "--name", "^Tetris 3D - Replay"]));
    game.xdotool("windowfocus", &[]);
    game.keys("Home Right Right Right t").shows("Sprint").signal("TERM");
    assert_eq!((game.exit_status(), locks(&desk.only_game("suspended"))), (Some(0), 3));
}
