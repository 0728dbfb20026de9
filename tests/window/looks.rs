//! What the window draws: its memory, its size, and edited shaders.

use std::fs;

use crate::desk::{Desk, Game, eventually, run};

fn resident_mb(game: &Game) -> u64 {
    let status = fs::read_to_string(format!("/proc/{}/status", game.process.0.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    peak.trim().trim_end_matches(" kB").parse::<u64>().unwrap() / 1000
}

#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn pages_and_sizes_stay_under_600_mb_at_the_lowest_tier() {
    let desk = Desk::new();
    let game = desk.start(&["--quality", "low"], "");
    for [width, height] in [["1280", "720"], ["480", "640"]] {
        game.xdotool("windowsize", &[width, height]);
        game.comes_to_rest();
    }
    game.keys("Return").shows("Marathon").goes(1).keys("p").shows("Paused").comes_to_rest();
    assert!(resident_mb(&game) < 600, "{} MB", resident_mb(&game));
}

#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn a_window_that_is_resized_faster_than_it_draws_plays_on() {
    let desk = Desk::new();
    let game = desk.play("zen", "");
    game.keys("space");
    let sizes = (0..60).map(|step| [1 + step * 137 % 1200, 1 + step * 211 % 900]).chain([[700, 500]]);
    let resizes = sizes.map(|[width, height]| format!("windowsize {} {width} {height} sleep 0.02", game.window));
    run("xdotool", &Vec::from_iter(Vec::from_iter(resizes).iter().flat_map(|resize| resize.split(' ')))).unwrap();
    let settings = desk.folder.path().join("settings.toml");
    eventually("the last size", || {
        fs::read_to_string(&settings).ok().filter(|text| text.contains("window_width = 700"))
    });
    // Not `exit_status`: a validation layer objects whenever a window changes while its swapchain is being made.
    let (mut game, is_sound) = (game, |log: &str| !log.contains("opened again") && !log.contains("panic"));
    game.signal("TERM");
    assert!(eventually("the game to end", || game.process.0.try_wait().unwrap()).success() && is_sound(&game.log()));
    assert_eq!(crate::desk::locks(&desk.only_game("suspended")), 1);
}

#[cfg(debug_assertions)]
#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn an_edited_shader_is_taken_up_and_a_fault_in_it_is_only_a_message() {
    let mut desk = Desk::new();
    desk.environment.push(("TETRIS3D_SHADERS", desk.folder.path().into()));
    let game = desk.start(&[], "");
    game.logs("watching the shaders", 1);
    let edit = |text: &str| {
        let [draft, path] = ["draft", "overlay.wgsl"].map(|name| desk.folder.path().join(name));
        fs::write(&draft, text).and_then(|()| fs::rename(draft, path)).unwrap();
    };
    edit("#import lib/common\n\nfn broken( {}");
    game.logs("overlay.wgsl:3: ", 1);
    edit(&fs::read_to_string("shaders/overlay.wgsl").unwrap());
    game.logs("drawing with the edited shaders", 1).keys("Down Return").shows("How to play").signal("TERM");
    assert_eq!(game.exit_status(), Some(0));
}
