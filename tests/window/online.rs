//! Two windows that play each other, LOCAL ONLY.

use std::fs;

use crate::desk::{Desk, Game, eventually, run};

fn focused(game: &Game) -> &Game {
    game.xdotool("windowfocus", &[]);
    game
}

#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn two_windows_meet_by_a_copied_code_and_save_the_same_match() {
    let desk = Desk::new();
    let desks = [&desk, &Desk::beside()];
    let [host, guest] = desks.map(|desk| {
        let settings = "online.local_only = true\nplay.versus_first_to = 1\nvideo.frame_rate = 30";
        fs::write(desk.folder.path().join("settings.toml"), settings).unwrap();
        desk.start(&["--quality", "low"], "")
    });
    focused(&host).keys("Down Down Down Down Down Return").shows("Online").keys("Return").shows("Waiting for a friend");
    host.keys("Return");
    eventually("the code", || {
        run("xclip", &["-o", "-selection", "clipboard"]).filter(|text| text.starts_with("t3d2-"))
    });
    focused(&guest).keys("ctrl+v").shows("Join").keys("Return").shows("Lobby");
    for game in [&host, &guest] {
        focused(game).shows("Lobby").keys("Return");
    }
    guest.shows("Online match");
    guest.goes(1);
    guest.keys(&["space"; 16].join(" "));
    for game in [host, guest] {
        game.shows("Result").signal("TERM");
        assert_eq!(game.exit_status(), Some(0));
    }
    let [hosts, guests] = desks.map(|desk| desk.only_game("replays"));
    assert!(hosts["hash"].is_string() && hosts["hash"] == guests["hash"] && hosts["over"] == "finished", "{hosts}");
}
