//! The real window on an X server, worked with xdotool. The tests take turns, since there is only one focus.

#![cfg(target_os = "linux")]

#[path = "../common/mod.rs"]
mod common;
mod desk;
mod desktop;
mod keyboards;
mod looks;
#[cfg(feature = "online")]
mod online;

use std::fs;

use desk::{Desk, Game, Running, eventually, first_lock_after, locks, run, verified};
use serde_json::json;

#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn goes_through_the_menus_places_pieces_and_leaves() {
    let desk = Desk::new();
    let game = desk.start(&[], "");
    game.keys("Down Return").shows("How to play").keys("Escape").shows("");
    game.keys("Return").shows("Marathon").goes(1);
    game.keys("Left Left Up space c space p").shows("Paused");
    for [width, height] in [["1", "1"], ["1900", "1100"], ["800", "600"]] {
        game.xdotool("windowsize", &[width, height]);
        // The validation layer objects if the window changes again while a swapchain is being made for it.
        game.comes_to_rest();
    }
    game.keys("Escape").shows("Marathon");
    game.keys("Escape").shows("Return to main?").keys("Return").shows("").keys("Up Return");
    assert_eq!(game.exit_status(), Some(0));

    let played = desk.only_game("replays");
    assert_eq!((locks(&played), &played["locks"][0]["cells"]), (2, &first_lock_after("left left cw hard")));
    assert!(fs::read_to_string(desk.folder.path().join("settings.toml")).unwrap().contains("window_width = 800"));
}

#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn the_pit_is_played_with_keys_and_the_mouse() {
    let desk = Desk::new();
    let game = desk.start(&["--mode", "pitpractice"], "");
    game.shows("Pit practice").keys("Up w e space");
    for x in ["100", "200", "320"] {
        run("xdotool", &["mousemove", "--window", &game.window, x, "240"]).unwrap();
    }
    run("xdotool", &["click", "5", "click", "1"]).unwrap();
    game.keys("Escape").shows("Return to main?").keys("Return").shows("").keys("Up Return");
    assert_eq!((game.exit_status(), locks(&desk.only_game("replays"))), (Some(0), 2));
    assert!(fs::read_to_string(desk.folder.path().join("records.jsonl")).unwrap().contains(r#""assisted":true"#));
}

#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn one_notch_of_the_wheel_moves_one_row() {
    let desk = Desk::new();
    let game = desk.start(&[], "");
    // Beside the menu, so that pointing chooses no row.
    run("xdotool", &["mousemove", "--window", &game.window, "3", "3", "click", "5"]).unwrap();
    game.keys("Return").shows("How to play");
}

#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn signals_close_as_the_button_does_and_the_game_continues_next_time() {
    let desk = Desk::new();
    let game = desk.play("classic", "");
    game.keys("space space p").shows("Paused").signal("TERM");
    assert_eq!((game.exit_status(), locks(&desk.only_game("suspended"))), (Some(0), 2));

    let game = desk.start(&[], "");
    game.keys("Return").shows("Classic").goes(1);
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
fn losing_the_x_server_keeps_the_game_to_its_last_piece() {
    let desk = Desk::new();
    let game = desk.play("zen", "");
    game.keys("space");
    // Just after one save, so that the next is seconds away.
    eventually("the game to be saved", || {
        desk.files("suspended", "t3r").pop().filter(|path| locks(&verified(path)) == 1)
    });
    game.keys("space space p").shows("Paused").xdotool("windowkill", &[]);
    assert_eq!(game.exit_status(), Some(1));
    assert_eq!(desk.files("suspended", "t3r").iter().map(|path| locks(&verified(path))).max(), Some(3));

    let game = desk.start(&[], "");
    game.keys("Return").shows("Zen").signal("TERM");
    assert_eq!((game.exit_status(), locks(&desk.only_game("suspended"))), (Some(0), 3));
}

/// The surface is then really lost, and perhaps before the event that says why.
#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn a_window_that_another_program_destroys_closes_as_the_button_does() {
    let desk = Desk::new();
    let game = desk.play("zen", "");
    game.keys("space space space").xdotool("windowclose", &[]);
    assert_eq!((game.exit_status(), desk.files("crashes", "txt")), (Some(0), vec![]));
    assert_eq!(locks(&desk.only_game("suspended")), 3);
}

#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn the_keyboard_libraries_do_not_complain_of_the_missing_compose_table() {
    let desk = Desk::new();
    let log = desk.start(&[], "").log();
    assert!(!log.contains("xkbcommon") && !log.contains("Xlib"), "{log}");
}

#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn losing_the_focus_pauses_and_then_nothing_runs() {
    let desk = Desk::new();
    let game = desk.play("marathon", "");
    run("xdotool", &["keydown", "Left", "windowfocus", "0", "keyup", "Left"]).unwrap();
    game.shows("Paused").comes_to_rest();
}

#[cfg(debug_assertions)]
#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn surface_or_device_lost_comes_back_paused_and_intact() {
    let desk = Desk::new();
    let game = desk.play("zen", "timeout,outdated,lost,device");
    for countdowns in 2..6 {
        game.keys("space F9").shows("Paused").keys("p").shows("Zen").goes(countdowns);
    }
    game.keys("space p").shows("Paused");
    assert!(game.log().matches("opened again").count() == 2, "{}", game.log());
    game.signal("TERM");
    assert_eq!((game.exit_status(), locks(&desk.only_game("suspended"))), (Some(0), 5));
}

#[cfg(debug_assertions)]
#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn lack_of_video_memory_costs_one_tier_and_not_the_game() {
    let desk = Desk::new();
    fs::write(desk.folder.path().join("settings.toml"), "video.render_scale = 25").unwrap();
    let game = desk.start(&["--mode", "zen", "--quality", "medium"], "memory");
    game.goes(1).keys("space F9").logs("not enough video memory for medium, so the quality is low", 1).shows("Paused");
    game.keys("p").shows("Zen").goes(2).keys("space p").shows("Paused").signal("TERM");
    assert!(!game.log().contains("opened again"), "{}", game.log());
    assert_eq!((game.exit_status(), locks(&desk.only_game("suspended"))), (Some(0), 2));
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
    for fault in ["panic", "panic-elsewhere"] {
        let desk = Desk::new();
        let game = desk.play("marathon", fault);
        game.keys("space space p").shows("Paused").keys("F9");
        assert_eq!(game.exit_status(), Some(1));
        assert!(fs::read_to_string(&desk.files("crashes", "txt")[0]).unwrap().contains("an injected fault on"));
        assert!(desk.files("suspended", "t3r").iter().any(|path| locks(&verified(path)) == 2));
    }
}

#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn a_diagram_goes_through_the_clipboard_and_flags_are_not_saved() {
    let desk = Desk::new();
    let game = desk.start(&["--fumen", "v115@9gF8DeF8DeF8DeF8NeAgH", "--quality", "low"], "");
    game.shows("Zen").goes(1).keys("F5 space ctrl+v");
    eventually("the pasted game to replace the first", || desk.files("replays", "t3r").pop());
    game.goes(2);
    // A game is kept only once a piece has been placed. This one lands on top of the diagram.
    game.keys("Left Left Left space p").shows("Paused").signal("TERM");
    assert_eq!(game.exit_status(), Some(0));
    let pasted = desk.only_game("suspended");
    assert_eq!(locks(&pasted), 1);
    assert!(pasted["board"].as_array().unwrap().ends_with(&vec![json!("XXXXXX...."); 4]), "{pasted}");
    assert!(!fs::read_to_string(desk.folder.path().join("settings.toml")).unwrap().contains("quality = \"low\""));
}

#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn the_viewer_opens_a_file_and_can_be_taken_over() {
    let desk = Desk::new();
    let mut command = common::tetris3d();
    command.args(["replay", "play", "tests/samples/sprint-v1.t3r", "--data-dir"]).arg(desk.folder.path());
    let log = desk.folder.path().join("log");
    command.env("RUST_LOG", "warn,tetris3d=info");
    let process = Running::start(command.stderr(fs::File::create(&log).unwrap()));
    let mut game = Game { process, window: String::new(), log };
    game.window = eventually("the viewer", || run("xdotool", &["search", "--name", "^Tetris 3D - Replay"]));
    game.xdotool("windowfocus", &[]);
    game.keys("Home Right Right Right t").shows("Sprint").goes(1);
    game.keys("space p").shows("Paused").signal("TERM");
    assert_eq!((game.exit_status(), locks(&desk.only_game("suspended"))), (Some(0), 4));
}
