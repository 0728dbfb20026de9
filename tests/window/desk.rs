//! Starting the game, pressing its keys, and reading what it left on disk.

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    process::{Child, Command},
    sync::{Mutex, MutexGuard, PoisonError},
    thread::sleep,
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common;

pub fn run(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().unwrap_or_else(|error| panic!("{program}: {error}"));
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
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
pub struct Desk {
    pub folder: TempDir,
    /// Added to the game's.
    pub environment: Vec<(&'static str, OsString)>,
    _turn: Option<MutexGuard<'static, ()>>,
}

impl Desk {
    pub fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        assert!(std::env::var_os("DISPLAY").is_some(), "there is no X server; run scripts/test");
        Self { _turn: Some(TURN.lock().unwrap_or_else(PoisonError::into_inner)), ..Self::beside() }
    }

    /// For a second game within another desk's turn.
    pub fn beside() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), environment: Vec::new(), _turn: None }
    }

    /// Returns once the game takes input.
    pub fn start(&self, arguments: &[&str], faults: &str) -> Game {
        let windows = || run("xdotool", &["search", "--onlyvisible", "--name", "^Tetris 3D"]).unwrap_or_default();
        let others = windows();
        let log = self.folder.path().join("log");
        let mut command = common::tetris3d();
        command.args(["--size", "640x480", "--seed", "1", "--data-dir"]).arg(self.folder.path()).args(arguments);
        let log_file = fs::File::create(&log).unwrap();
        command
            .stdout(log_file.try_clone().unwrap())
            .env("TETRIS3D_FAULTS", faults)
            .env("RUST_LOG", "warn,tetris3d=info")
            .envs(self.environment.iter().cloned())
            .env_remove("WAYLAND_DISPLAY");
        let mut game = Game { process: Running::start(command.stderr(log_file)), window: String::new(), log };
        eventually("the clock to start", || {
            assert!(game.process.0.try_wait().unwrap().is_none(), "{}", game.log());
            game.log().contains("the clock starts").then_some(())
        });
        game.window = eventually("a window", || {
            windows().lines().find(|&id| others.lines().all(|other| other != id)).map(String::from)
        });
        game.xdotool("windowfocus", &[]);
        game
    }

    /// Returns just after GO.
    pub fn play(&self, mode: &str, faults: &str) -> Game {
        let game = self.start(&["--mode", mode], faults);
        game.goes(1);
        game
    }

    pub fn files(&self, folder: &str, extension: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.folder.path().join(folder)).into_iter().flatten().flatten();
        entries
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|found| found == extension))
            .collect()
    }

    /// What `replay verify` says of the one game in a folder.
    pub fn only_game(&self, folder: &str) -> Value {
        let files = self.files(folder, "t3r");
        assert_eq!(files.len(), 1, "{files:?}");
        verified(&files[0])
    }
}

pub fn verified(path: &Path) -> Value {
    serde_json::from_str(&run(env!("CARGO_BIN_EXE_tetris3d"), &["replay", "verify", path.to_str().unwrap()]).unwrap())
        .unwrap()
}

pub fn locks(game: &Value) -> usize {
    game["locks"].as_array().unwrap().len()
}

/// The cells that the first piece of seed 1 takes after `moves`, according to `sim`.
pub fn first_lock_after(moves: &str) -> Value {
    let case = tempfile::NamedTempFile::new().unwrap();
    fs::write(&case, json!({ "seed": 1, "moves": moves }).to_string()).unwrap();
    let answer: Value =
        serde_json::from_str(&run(env!("CARGO_BIN_EXE_tetris3d"), &["sim", case.path().to_str().unwrap()]).unwrap())
            .unwrap();
    answer["locks"][0]["cells"].clone()
}

pub struct Game {
    pub process: Running,
    pub window: String,
    pub log: PathBuf,
}

impl Game {
    pub fn xdotool(&self, command: &str, arguments: &[&str]) -> String {
        run("xdotool", &[&[command, &self.window], arguments].concat())
            .unwrap_or_else(|| panic!("{command}: {}", self.log()))
    }

    pub fn keys(&self, keys: &str) -> &Self {
        run("xdotool", &["key", "--delay", "40"].into_iter().chain(keys.split(' ')).collect::<Vec<_>>()).unwrap();
        self
    }

    /// Waits for the title's part after the game's name.
    pub fn shows(&self, screen: &str) -> &Self {
        let title = if screen.is_empty() { "Tetris 3D".into() } else { format!("Tetris 3D - {screen}") };
        eventually(&title, || (self.xdotool("getwindowname", &[]) == title).then_some(()));
        self
    }

    /// Waits for the end of the `count`th countdown since the game was started.
    pub fn goes(&self, count: usize) -> &Self {
        self.logs("the countdown is over", count)
    }

    /// Waits until its log has said this `count` times.
    pub fn logs(&self, text: &str, count: usize) -> &Self {
        eventually(text, || (self.log().matches(text).count() >= count).then_some(()));
        self
    }

    /// Waits for a second in which neither the event thread nor the game thread runs.
    pub fn comes_to_rest(&self) {
        let wake_ups = || {
            let tasks = fs::read_dir(format!("/proc/{}/task", self.process.0.id())).unwrap().flatten();
            let statuses = tasks.filter_map(|task| fs::read_to_string(task.path().join("status")).ok());
            let ours = statuses.filter(|status| {
                ["game", "tetris3d"].iter().any(|name| status.starts_with(&format!("Name:\t{name}\n")))
            });
            ours.map(|status| status.lines().filter(|line| line.contains("ctxt_switches")).collect::<String>())
                .collect::<Vec<_>>()
        };
        eventually("a second without a wake-up", || {
            let before = wake_ups();
            sleep(Duration::from_secs(1));
            (before.len() >= 2 && wake_ups() == before).then_some(())
        });
    }

    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    pub fn signal(&self, name: &str) {
        run("sh", &["-c", &format!("kill -{name} {}", self.process.0.id())]).unwrap();
    }

    pub fn exit_status(mut self) -> Option<i32> {
        let status = eventually("the game to end", || self.process.0.try_wait().unwrap());
        common::assert_no_validation_message(&self.log());
        status.code()
    }
}

/// A process that ends with the test.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}; scripts/test installs it")))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
