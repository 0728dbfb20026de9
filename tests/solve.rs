//! `tetris3d solve`, on solution-finder's files and comments.

use std::{
    collections::HashSet,
    process::{Command, Output},
};

use serde_json::{Value, json};

/// Two rows with a gap of four by two, which two O, two I, two J or two L fill.
const ROWS: &str = "XXXXXX....,XXXXXX....";
/// Those rows, with the comment `2 -H avoid -p O,[OT]p2`.
const WITHOUT_HOLD: &str = "v115@RhF8DeF8NeAgWkAyno2ANM88AwBrNEJ388AwTsTASIiSAyEEHBCHuSAV2k/A";
/// With `2 -d 180`.
const HALF_TURNS: &str = "v115@RhF8DeF8NeAgWMAyno2AN288AwZ22A";

fn solve(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_tetris3d")).args(["solve", "--json"]).args(arguments).output().unwrap()
}

fn answer(arguments: &[&str]) -> Value {
    let output = solve(arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn odds(arguments: &[&str]) -> [u64; 2] {
    let answer = answer(arguments);
    ["solved", "total"].map(|key| answer[key].as_u64().unwrap())
}

fn assert_refused(arguments: &[&str], cause: &str) {
    let output = solve(arguments);
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && output.stdout.is_empty() && message.contains(cause), "{message}");
}

#[test]
fn a_field_file_and_a_pattern_file_can_be_given_as_they_are() {
    let (field, patterns) =
        ("# a gap, four wide\r\n2\r\nXXXXXX____ # top\r\nXXXXXX____\r\n", "# two\nOO\nSZ # no\nII\n");
    assert_eq!(odds(&["--board", field, "--patterns", patterns]), [2, 3]);
    assert_eq!(odds(&["--board", ROWS, "--lines", "2", "--patterns", "OO;SZ;II"]), [2, 3]);
}

#[test]
fn a_row_drawn_with_hashes_is_refused_and_not_taken_for_a_comment() {
    for board in ["######....,######....", "XXXXXX....,######....", "XXXXXX....\n######.... # low"] {
        assert_refused(&["--board", board, "--patterns", "*!"], "board row");
    }
}

#[test]
fn a_comments_options_count_unless_a_flag_says_otherwise() {
    assert_eq!(odds(&["--fumen", WITHOUT_HOLD]), [1, 2]);
    assert_eq!(odds(&["--fumen", WITHOUT_HOLD, "--hold"]), [2, 2]);
    assert_eq!(odds(&["--fumen", WITHOUT_HOLD, "--patterns", "I*"]), [1, 7]);
    assert_refused(&["--fumen", WITHOUT_HOLD, "--lines", "4"], "takes 7 pieces");
}

#[test]
fn what_cannot_be_honoured_gives_no_odds() {
    assert_refused(&["--fumen", HALF_TURNS, "--patterns", "OO"], "-d 180");
    assert_eq!(odds(&["--fumen", HALF_TURNS, "--patterns", "OO", "--soft-drop"]), [1, 1]);
    assert_eq!(odds(&["--fumen", HALF_TURNS, "--patterns", "OO", "--half-turns"]), [1, 1]);
    assert_refused(&["--fumen", HALF_TURNS], "--patterns");
}

#[test]
fn the_failures_and_a_cover_of_the_rest_are_listed() {
    let answer = answer(&["--board", ROWS, "--lines", "2", "--patterns", "[OIS]O", "--failed", "--cover", "--best"]);
    assert_eq!(answer["failed"], json!(["IO", "SO"]));
    assert_eq!([&answer["best"]["solved"], &answer["best"]["total"]], [1, 3]);
    let Value::Array(solutions) = &answer["cover"]["solutions"] else { panic!("{answer}") };
    assert_eq!((solutions.len(), &solutions[0]["board"]), (1, &json!(["XXXXXXOOOO", "XXXXXXOOOO"])));
    assert_eq!(answer["cover"]["proven_smallest"], true);
}

#[test]
fn other_kicks_and_half_turns_change_the_odds_and_their_cases_end_on_an_empty_board() {
    let folder = tempfile::tempdir().unwrap();
    let cases = folder.path().join("cases.jsonl");
    let question = ["--board", "......XXXX,......XXXX,.....XXXXX,.......XXX", "--patterns", "*p7"];
    let mut counts = HashSet::from([odds(&question)[0]]);
    for flags in [&["--kicks", "srs+"][..], &["--half-turns"], &["--kicks", "srs+", "--half-turns"]] {
        let [solved, _] = odds(&[&question, flags, &["--cases", cases.to_str().unwrap()]].concat());
        let played = Command::new(env!("CARGO_BIN_EXE_tetris3d")).arg("sim").arg(&cases).output().unwrap().stdout;
        let ends = serde_json::Deserializer::from_slice(&played).into_iter::<Value>().map(Result::unwrap);
        assert_eq!(ends.filter(|end| end["board"] == json!([])).count() as u64, solved, "{flags:?}");
        assert!(counts.insert(solved), "{flags:?}");
    }
}
