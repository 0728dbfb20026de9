//! Other layouts, and an input method.

use std::{
    fs,
    os::unix::fs::symlink,
    process::{Command, Stdio},
};

use crate::desk::{Desk, Running, eventually, first_lock_after, run};

#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn keys_keep_their_position_on_other_layouts_with_caps_lock_on() {
    for layout in ["de", "fr", "ru"] {
        let desk = Desk::new();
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

/// Keys are given by their codes: 09 Esc, 66 Caps Lock, and where a US keyboard has them, 31 I, 60 the full stop,
/// 52 Z, 33 P and 65 the space bar.
#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn esc_and_the_clipboards_shortcuts_are_the_keys_that_type_them() {
    struct Remapped;
    impl Drop for Remapped {
        fn drop(&mut self) {
            run("setxkbmap", &["us", "-option", ""]);
        }
    }
    let (desk, _remapped) = (Desk::new(), Remapped);
    let remap = |arguments: &[&str]| {
        run("xdotool", &["key", "Control_L"]).unwrap();
        run("setxkbmap", &[&["-option", ""], arguments].concat()).unwrap();
    };
    remap(&["us", "-option", "caps:swapescape"]);
    desk.play("zen", "").keys("09 09 33").shows("Paused").keys("33").shows("Zen").keys("66").shows("Return to main?");

    remap(&["us", "-variant", "dvorak", "-option", "ctrl:nocaps"]);
    let with_ctrl = |code| run("xdotool", &["keydown", "66", "key", code, "keyup", "66"]).unwrap();
    let game = desk.start(&["--fumen", "v115@9gF8DeF8DeF8DeF8NeAgH"], "");
    game.goes(1);
    with_ctrl("31");
    eventually("the copy", || run("xclip", &["-o", "-selection", "clipboard"]).filter(|text| text.contains("v115@")));
    game.keys("52 65");
    with_ctrl("60");
    eventually("the pasted game to replace the first", || desk.files("replays", "t3r").pop());
    game.goes(2).keys("65 33").shows("Paused").signal("TERM");
    assert_eq!(game.exit_status(), Some(0));
    let board = desk.only_game("suspended")["board"].to_string();
    assert_eq!((board.matches('X').count(), board.matches(|cell| "IOTSZJL".contains(cell)).count()), (24, 4));
}

#[test]
#[ignore = "needs an X server, an adapter, uim and xterm: run scripts/test"]
fn keys_work_while_an_input_method_is_composing() {
    let mut desk = Desk::new();
    let _input_method = start_korean_input(&mut desk);
    // The control: in a program that takes text, these keys become one syllable.
    eventually("the input method to compose", || (typed_in_a_terminal(&desk, ["z", "k"]) == "카").then_some(()));

    let game = desk.play("sprint", "");
    game.keys("z space p").shows("Paused").signal("TERM");
    assert_eq!(game.exit_status(), Some(0));
    assert_eq!(desk.only_game("suspended")["locks"][0]["cells"], first_lock_after("ccw hard"));
}

/// Starts uim with Hangul switched on in every window, and points the desk's programs at it.
fn start_korean_input(desk: &mut Desk) -> Running {
    let home = desk.folder.path();
    let switched_on =
        r#"(require-module "byeoru") (define default-widget_byeoru_input_mode 'action_byeoru_hangulchar)"#;
    fs::write(home.join(".uim"), switched_on).unwrap();
    // uim serves no program in the C locale. Under a Korean name, the one locale that is always there will do.
    symlink("/usr/lib/locale/C.utf8", home.join("ko_KR.UTF-8")).unwrap();
    desk.environment =
        vec![("LOCPATH", home.into()), ("LC_ALL", "ko_KR.UTF-8".into()), ("XMODIFIERS", "@im=uim".into())];
    let mut uim = Command::new("uim-xim");
    uim.arg("--engine=byeoru").envs(desk.environment.clone()).env("LIBUIM_USER_SCM_FILE", home.join(".uim"));
    Running::start(uim.env("XDG_RUNTIME_DIR", home))
}

fn typed_in_a_terminal(desk: &Desk, keys: [&str; 2]) -> String {
    let file = desk.folder.path().join("typed");
    let mut xterm = Command::new("xterm");
    xterm.args(["-T", "Witness", "-e", "sh", "-c", r#"head -n 1 >"$0""#]).arg(&file).envs(desk.environment.clone());
    let mut terminal = Running::start(xterm.stderr(Stdio::null()));
    let window = eventually("a terminal", || run("xdotool", &["search", "--onlyvisible", "--name", "^Witness$"]));
    run("xdotool", &["windowfocus", "--sync", &window]).unwrap();
    eventually("the line to be read", || {
        // Keys that come before the input method has seen the new focus may be lost.
        run("xdotool", &["key", "--delay", "100", keys[0], keys[1], "Return"]).unwrap();
        terminal.0.try_wait().unwrap()
    });
    fs::read_to_string(file).unwrap().trim().to_owned()
}
