//! From launch to the first frame, beside a bare window. It needs a display: `cargo bench --bench startup`.

mod bare;

use std::{
    env,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

const SIZE: [u32; 2] = [1280, 720];
const ROUNDS: usize = 41;
/// For the display server and the driver to clear up after the program before.
const PAUSE: Duration = Duration::from_millis(100);
const BEST_BACKEND: &str = if cfg!(windows) {
    "dx12"
} else if cfg!(target_vendor = "apple") {
    "metal"
} else {
    "vulkan"
};

fn main() {
    if env::args().any(|argument| argument == "--bare") {
        return bare::run(SIZE);
    }
    let data = tempfile::tempdir().expect("a temporary folder");
    let bare = |backend: Option<&str>| {
        let mut command = Command::new(env::current_exe().expect("this program's path"));
        command.arg("--bare").envs(backend.map(|backend| ("WGPU_BACKEND", backend)));
        command
    };
    let game = |arguments: &[&str]| {
        let mut command =
            Command::new(env::var_os("TETRIS3D_TEST_COMMAND").unwrap_or(env!("CARGO_BIN_EXE_tetris3d").into()));
        command.args(arguments).args(["--size", &format!("{}x{}", SIZE[0], SIZE[1]), "--data-dir"]).arg(data.path());
        command.env("RUST_LOG", "tetris3d=info");
        command
    };
    let mut programs = [
        ("bare window".to_owned(), bare(None)),
        (format!("bare window, {BEST_BACKEND} alone"), bare(Some(BEST_BACKEND))),
        ("tetris3d".to_owned(), game(&[])),
        ("tetris3d --mode marathon".to_owned(), game(&["--mode", "marathon"])),
    ];

    // They take turns, so that drift in the machine's speed touches all alike. The first round only fills caches.
    let rounds: Vec<_> =
        (0..=ROUNDS).map(|_| programs.each_mut().map(|(_, command)| first_frame_ms(command))).collect();
    let quartiles = |program: usize| {
        let mut times: Vec<_> = rounds[1..].iter().map(|round| round[program]).collect();
        times.sort_by(f64::total_cmp);
        [1, 2, 3].map(|quarter| times[ROUNDS * quarter / 4])
    };
    println!("{:28}{:>10}{:>16}{:>8}", "program", "median ms", "middle half", "ratio");
    for (index, (name, _)) in programs.iter().enumerate() {
        let [low, median, high] = quartiles(index);
        println!("{name:28}{median:10.1}{:>16}{:8.2}", format!("{low:.1}-{high:.1}"), median / quartiles(0)[1]);
    }
}

/// Each program says `first frame` when its first present has returned.
fn first_frame_ms(command: &mut Command) -> f64 {
    thread::sleep(PAUSE);
    let start = Instant::now();
    let mut child = command.stderr(Stdio::piped()).spawn().expect("the program starts");
    let mut said = Vec::new();
    let mut lines = BufReader::new(child.stderr.take().expect("it is piped")).lines().map_while(Result::ok);
    let has_drawn = lines.by_ref().inspect(|line| said.push(line.clone())).any(|line| line.contains("first frame"));
    let taken = start.elapsed();
    let _ = child.kill();
    let _ = child.wait();
    assert!(has_drawn, "{command:?} drew no frame:\n{}", said.join("\n"));
    taken.as_secs_f64() * 1000.0
}
