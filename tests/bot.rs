//! `perft`, `bot` and `match`, through the binary.

use std::{
    io::Write,
    process::{Command, Output, Stdio},
};

use serde_json::{Value, json};

const BINARY: &str = env!("CARGO_BIN_EXE_tetris3d");

fn run(arguments: &[&str], input: &str) -> Output {
    let mut command = Command::new(BINARY);
    let mut child =
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

#[test]
fn perft_prints_the_count_however_the_queue_is_written() {
    for queue in ["IOL", "iol", " I, O, L "] {
        assert_eq!(text(&run(&["perft", queue], "").stdout), "5266\n");
    }
}

#[test]
fn perft_refuses_a_wrong_queue_with_the_cure() {
    for (queue, cure) in
        [("IOX", "IOTSZJL"), ("", "such as IOLJ"), ("IOLJSZTIOLJSZT", "at most 12"), ("I\u{1B}", "\\u{1b}")]
    {
        let output = run(&["perft", queue], "");
        assert_eq!((output.status.code(), text(&output.stdout)), (Some(2), ""));
        assert!(text(&output.stderr).contains(cure), "{}", text(&output.stderr));
    }
}

/// A `start` message for a board of `rows` rows that lack only their last cell.
fn start(queue: &[&str], rows: usize) -> Value {
    let row = |y| (0..10).map(|x| (y < rows && x < 9).then_some("G")).collect::<Vec<_>>();
    let board: Vec<_> = (0..40).map(row).collect();
    json!({"type": "start", "hold": null, "queue": queue, "combo": 0, "back_to_back": false, "board": board})
}

/// The replies after `info`, and the warnings.
fn serve(messages: &[Value]) -> (Vec<Value>, String) {
    let input: String = messages.iter().map(|message| format!("{message}\r\n\n")).collect();
    let output = run(&["bot", "--nodes", "2000"], &format!("\u{FEFF}{input}"));
    assert!(output.status.success());
    let mut replies = text(&output.stdout).lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let info = replies.next().unwrap();
    assert_eq!((&info["type"], &info["name"]), (&json!("info"), &json!("Tetris 3D")));
    assert!(info["version"].is_string() && info["author"].is_string() && info["features"].is_array());
    (replies.collect(), text(&output.stderr).to_owned())
}

#[test]
fn the_bot_follows_a_game_through_the_protocol() {
    let suggest = json!({"type": "suggest"});
    let tetris = json!({"location": {"type": "I", "orientation": "east", "x": 9, "y": 2}, "spin": "none"});
    let (replies, warnings) = serve(&[
        json!({"type": "rules", "randomizer": "seven_bag", "gravity": 1}),
        json!({"type": "from_the_future"}),
        start(&["O", "I"], 4),
        suggest.clone(),
        suggest.clone(),
        json!({"type": "play", "move": tetris}),
        json!({"type": "new_piece", "piece": "O"}),
        suggest.clone(),
        json!({"type": "quit"}),
        suggest,
    ]);
    let suggestion = json!({"type": "suggestion", "moves": [tetris]});
    assert_eq!(replies[..3], [json!({"type": "ready"}), suggestion.clone(), suggestion]);
    let on_the_emptied_floor = &replies[3]["moves"][0]["location"];
    assert_eq!((&on_the_emptied_floor["type"], &on_the_emptied_floor["y"]), (&json!("O"), &json!(0)));
    assert_eq!((replies.len(), warnings.as_str()), (4, ""));
}

#[test]
fn the_bot_warns_of_wrong_messages_and_still_answers() {
    let suggest = json!({"type": "suggest"});
    let far_away =
        json!({"location": {"type": "T", "orientation": "north", "x": 4_000_000_000_u64, "y": -9}, "spin": "none"});
    let (replies, warnings) = serve(&[
        suggest.clone(),
        json!("hello"),
        start(&["Q"], 0),
        start(&["T"], 0),
        json!({"type": "play", "move": far_away}),
        suggest.clone(),
        start(&["T"], 40),
        suggest.clone(),
        start(&[], 0),
        suggest.clone(),
        start(&["T"; 500], 19),
        suggest,
    ]);
    let moves: Vec<_> = replies.iter().map(|reply| reply["moves"].as_array().unwrap().len()).collect();
    assert_eq!(moves, [0, 0, 0, 0, 1]);
    assert_eq!(warnings.lines().count(), 3, "{warnings}");
}

/// The summary and the progress.
fn play(opponent: &str, games: u32) -> (Value, String) {
    let output =
        run(&["match", "--opponent", opponent, "--games", &games.to_string(), "--think-ms", "2", "--json"], "");
    assert!(output.status.success(), "{}", text(&output.stderr));
    (serde_json::from_slice(&output.stdout).unwrap(), text(&output.stderr).to_owned())
}

#[test]
fn a_match_against_our_own_bot_is_played_to_the_end() {
    let (summary, progress) = play(&format!("\"{BINARY}\" bot --nodes 1"), 2);
    let number = |key| summary[key].as_f64().unwrap();
    assert_eq!(number("wins") + number("losses") + number("draws"), 2.0);
    assert_eq!((number("forfeits"), &summary["opponent"]), (0.0, &json!("Tetris 3D")));
    assert!(
        number("attack_per_piece") > 0.0
            && number("opponent_attack_per_piece") > 0.0
            && number("margin_of_error") > 0.0
    );
    assert!(progress.contains("game 2 of 2, seed 2"), "{progress}");
}

#[test]
fn a_match_is_played_under_the_rules_that_are_named() {
    let opponent = format!("\"{BINARY}\" bot --nodes 1");
    let under =
        |rules| run(&["match", "--opponent", &opponent, "--games", "1", "--think-ms", "1", "--rules", rules], "");
    let (league, classic) = (under("League"), under("classic"));
    assert!(league.status.success() && text(&league.stderr).contains("under league rules"), "{}", text(&league.stderr));
    assert!(classic.status.code() == Some(2) && text(&classic.stderr).contains("guideline, league"));
}

#[test]
fn an_opponent_that_cannot_be_started_is_an_error() {
    for (opponent, cure) in [("./no-such-bot", "check the path"), (" ", "name a program"), ("'bot", "close it")] {
        let output = run(&["match", "--opponent", opponent], "");
        assert_eq!((output.status.code(), text(&output.stdout)), (Some(1), ""));
        assert!(text(&output.stderr).contains(cure), "{}", text(&output.stderr));
    }
}

#[test]
fn a_program_that_is_no_bot_forfeits_every_game() {
    let (summary, progress) = play(&format!("\"{BINARY}\" perft X"), 50);
    assert_eq!((&summary["wins"], &summary["forfeits"]), (&json!(50), &json!(50)));
    assert!(progress.contains("forfeits: it crashed") && progress.contains("is not a piece"), "{progress}");
}

/// Badly behaved opponents, written as shell scripts.
#[cfg(unix)]
mod misbehaving {
    use std::{fs, io::Read, path::PathBuf};

    use tempfile::TempDir;

    use super::*;

    const HANDSHAKE: &str = r#"echo '{"type":"info","name":"Mock\u009b2J\u202e"}'; read -r _; echo '{"type":"ready"}'"#;

    /// A script that shakes hands and then runs `body`, which finds the path of a FIFO in `$1`.
    struct Mock {
        command: String,
        fifo: PathBuf,
        _folder: TempDir,
    }

    impl Mock {
        fn new(body: &str) -> Self {
            let folder = TempDir::new().unwrap();
            let (script, fifo) = (folder.path().join("mock bot.sh"), folder.path().join("alive"));
            fs::write(&script, format!("{HANDSHAKE}\n{body}\n")).unwrap();
            assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
            Self { command: format!("sh '{}' '{}'", script.display(), fifo.display()), fifo, _folder: folder }
        }

        fn answering(reply: &str) -> Self {
            Self::new(&format!("while read -r line; do case $line in *suggest*) echo '{reply}';; esac; done"))
        }

        fn forfeits_because(&self, cause: &str) {
            let (summary, progress) = play(&self.command, 1);
            assert_eq!((&summary["wins"], &summary["forfeits"]), (&json!(1), &json!(1)));
            assert!(progress.contains(&format!("forfeits: it {cause}")), "{progress}");
            assert!(progress.contains(r"against Mock\u009b2J\u202e") && summary.to_string().is_ascii(), "{progress}");
        }
    }

    /// One move for each piece, so that the piece in play is among them.
    fn suggestion_at(y: i32) -> String {
        let one = |piece| json!({"location": {"type": piece, "orientation": "north", "x": 4, "y": y}, "spin": "full"});
        json!({"type": "suggestion", "moves": (["I", "O", "T", "S", "Z", "J", "L"].map(one))}).to_string()
    }

    #[test]
    fn a_crash_forfeits_with_its_last_words() {
        Mock::new("echo 'out of cheese' >&2; exit 3")
            .forfeits_because("crashed (exit status: 3), saying \"out of cheese\"");
    }

    #[test]
    fn a_hang_forfeits() {
        Mock::new("sleep 600").forfeits_because("hung");
    }

    #[test]
    fn a_flood_of_lines_or_one_endless_line_forfeits() {
        Mock::new("yes").forfeits_because("flooded");
        Mock::new(r#"yes '{"type":"chatter"}'"#).forfeits_because("flooded");
        Mock::new("cat /dev/zero").forfeits_because("flooded");
    }

    #[test]
    fn a_move_in_mid_air_or_outside_the_well_forfeits() {
        Mock::answering(&suggestion_at(7)).forfeits_because("suggested an impossible move (I north at x 4, y 7)");
        Mock::answering(&suggestion_at(-300)).forfeits_because("suggested an impossible move");
    }

    #[test]
    fn a_possible_suggestion_is_played_even_behind_impossible_ones() {
        let (summary, progress) = play(&Mock::answering(&suggestion_at(0)).command, 1);
        assert_eq!(summary["pieces"], 1, "{progress}");
    }

    #[test]
    fn no_move_a_broken_message_or_a_refusal_forfeits() {
        Mock::answering(r#"{"type":"suggestion","moves":[]}"#).forfeits_because("suggested no move");
        Mock::answering(r#"{"type":"suggestion","moves":7}"#).forfeits_because("sent an invalid message");
        Mock::answering(r#"{"type":"error","reason":"unsupported_rules"}"#).forfeits_because("refused to play");
    }

    #[test]
    fn no_move_in_a_game_under_way_resigns_that_game_alone() {
        let (first, none) = (suggestion_at(0), r#"{"type":"suggestion","moves":[]}"#);
        let replies = format!(r#"*'"start"'*) reply='{first}';; *suggest*) echo "$reply"; reply='{none}';;"#);
        let (summary, progress) =
            play(&Mock::new(&format!("while read -r line; do case $line in {replies} esac; done")).command, 4);
        assert_eq!(["wins", "forfeits", "pieces"].map(|key| &summary[key]), [4, 0, 4], "{progress}");
        assert_eq!(progress.matches("as the opponent resigns").count(), 4, "{progress}");
    }

    #[test]
    fn an_opponent_that_keeps_forfeiting_is_given_up_on() {
        let (summary, progress) = play(&Mock::new("exit").command, 1000);
        assert_eq!((&summary["forfeits"], progress.lines().count()), (&json!(1000), 5), "{progress}");
    }

    #[test]
    fn neither_the_opponent_nor_its_children_outlive_us() {
        for signal in [None, Some("INT"), Some("TERM"), Some("KILL")] {
            let ending = if signal.is_some() { "sleep 600" } else { "yes" };
            let mock = Mock::new(&format!("trap '' HUP INT TERM; exec 3>\"$1\"; sleep 600 & {ending}"));
            let mut command = Command::new(BINARY);
            command.args(["match", "--games", "1", "--opponent", &mock.command]);
            let mut ours = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
            let mut fifo = fs::File::open(&mock.fifo).unwrap();
            if let Some(signal) = signal {
                let kill = format!("kill -s {signal} {}", ours.id());
                assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
            }
            ours.wait().unwrap();
            // The FIFO ends only when every process that holds it has.
            assert_eq!(fifo.read(&mut [0]).unwrap(), 0);
        }
    }
}

#[test]
fn the_pits_bot_plays_the_same_games_every_time_and_sim_agrees_with_them() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("cases.jsonl");
    let play = || {
        let arguments = "pit-bot --size 4x3x6 --set extended --games 3 --seed 5 --max-cubes 60 --json --cases";
        let output = run(&[arguments.split(' ').collect(), vec![file.to_str().unwrap()]].concat(), "");
        (serde_json::from_slice::<Value>(&output.stdout).unwrap(), std::fs::read_to_string(&file).unwrap())
    };
    let (summary, cases) = play();
    assert_eq!(play().1, cases);
    let parsed = |lines: &str| lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>();
    let answers = parsed(text(&run(&["sim"], &cases).stdout));
    for (case, answer) in parsed(&cases).iter().zip(&answers) {
        assert!(["cubes", "score", "over"].iter().all(|key| case["expect"][key] == answer[key]), "{case}");
    }
    let cubes: u64 = answers.iter().map(|answer| answer["cubes"].as_u64().unwrap()).sum();
    assert_eq!((answers.len(), &summary["cubes"]), (3, &json!(cubes)));
}

#[test]
fn the_pits_bot_names_the_sizes_and_sets_that_exist() {
    for (flag, value, cure) in [("--size", "2x3x6", "from 3 to 7"), ("--set", "round", "flat, basic")] {
        let output = run(&["pit-bot", flag, value], "");
        assert!(output.status.code() == Some(2) && text(&output.stderr).contains(cure), "{}", text(&output.stderr));
    }
}
