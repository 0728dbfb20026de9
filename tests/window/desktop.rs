//! What the game shares with the rest of the desktop: the clipboard, the screensaver and the choice of GPU.

use std::{
    fs,
    io::Write,
    process::{Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use crate::desk::{Desk, Running, eventually, run};

fn copy(text: &str, kind: &str) -> Running {
    let mut xclip = Command::new("xclip");
    xclip.args(["-quiet", "-selection", "clipboard", "-target", kind]).stdin(Stdio::piped()).stderr(Stdio::null());
    let mut owner = Running::start(&mut xclip);
    owner.0.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    eventually("the clipboard", || {
        run("xclip", &["-o", "-selection", "clipboard", "-t", kind]).filter(|held| held == text)
    });
    owner
}

#[test]
#[ignore = "needs an X server, an adapter and xclip: run scripts/test"]
fn a_pasted_file_or_path_opens_the_replay_even_with_ctrl_bound() {
    let desk = Desk::new();
    let settings = desk.folder.path().join("settings.toml");
    fs::write(&settings, "[keys]\ncounter_clockwise = ['Ctrl']\n").unwrap();
    let path = desk.folder.path().join("my game.t3r");
    fs::copy("tests/samples/sprint-v1.t3r", &path).unwrap();
    let path = path.to_str().unwrap();
    for (text, kind) in
        [(path.into(), "UTF8_STRING"), (format!("file://{}", path.replace(' ', "%20")), "text/uri-list")]
    {
        let _owner = copy(&text, kind);
        let game = desk.start(&[], "");
        game.keys("ctrl+v").shows("Replay").signal("TERM");
        assert_eq!(game.exit_status(), Some(0));
    }
    assert!(!fs::read_to_string(settings).unwrap().contains("camera"));
}

#[test]
#[ignore = "needs an X server, an adapter and xprintidle: run scripts/test"]
fn play_resets_the_idle_time_and_a_menu_does_not() {
    let desk = Desk::new();
    let idle_ms = || run("xprintidle", &[]).unwrap().parse::<u64>().unwrap();
    let menu = desk.start(&[], "");
    let start_ms = eventually("some idle time", || Some(idle_ms()).filter(|&ms| ms > 2000));
    menu.comes_to_rest();
    assert!(idle_ms() > start_ms);
    let (before_ms, start) = (idle_ms(), Instant::now());
    let second = Desk::beside();
    let _game = second.start(&["--mode", "zen"], "");
    // Left alone, the idle time would go on growing with the clock.
    eventually("the idle time to be reset", || {
        (idle_ms() + 2000 < before_ms + start.elapsed().as_millis() as u64).then_some(())
    });
}

#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn a_remembered_adapter_that_is_gone_is_stood_in_for_and_stays_remembered() {
    let desk = Desk::new();
    let settings = desk.folder.path().join("settings.toml");
    fs::write(&settings, "[video]\nadapter = 'Unplugged 9000'\n").unwrap();
    let game = desk.play("zen", "");
    assert!(game.log().contains("no adapter") && game.log().contains("Unplugged 9000"), "{}", game.log());
    game.keys("m p").shows("Paused").signal("TERM");
    assert_eq!(game.exit_status(), Some(0));
    let saved = fs::read_to_string(settings).unwrap();
    assert!(saved.contains("mute = true") && saved.contains("Unplugged 9000"), "{saved}");
}

#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn the_benchmark_can_be_left_and_writes_a_report_when_it_is_not() {
    let desk = Desk::new();
    let game = desk.start(&["--quality", "low"], "");
    game.keys("Up Up Return").shows("Benchmark").keys("Return").shows("Benchmark (Esc leaves)");
    game.keys("Escape").shows("Benchmark");
    assert_eq!(desk.files("benchmarks", "html").len(), 0);
    game.keys("Return").shows("Benchmark (Esc leaves)");
    // On a software adapter the flight takes far longer than we wait for anything else.
    let start = Instant::now();
    while desk.files("benchmarks", "html").is_empty() && start.elapsed() < Duration::from_mins(10) {
        sleep(Duration::from_secs(1));
    }
    game.shows("Benchmark result").keys("Escape Escape").shows("").signal("TERM");
    assert_eq!(game.exit_status(), Some(0));
    let report = fs::read_to_string(&desk.files("benchmarks", "html")[0]).unwrap();
    // The preset's tier and size, whichever is the adapter's usual one, and never the window's.
    let presets = ["light: medium, 1920x1080, tour 3", "standard: high, 2560x1440, tour 3"];
    assert!(presets.iter().any(|conditions| report.contains(conditions)));
}
