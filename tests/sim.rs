//! `tetris3d sim`, driven as a script would drive it.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
};

use serde_json::{Value, json};

fn sim() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tetris3d"));
    command.arg("sim");
    command
}

/// The exit status and the answers.
fn run(input: impl AsRef<[u8]>) -> (i32, Vec<Value>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    let output = sim().arg(file.path()).output().unwrap();
    let answers = output.stdout.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap());
    (output.status.code().unwrap(), answers.collect())
}

fn answer(case: &Value) -> Value {
    let (status, mut answers) = run(case.to_string());
    assert_eq!((status, answers.len()), (0, 1), "{answers:?}");
    answers.remove(0)
}

#[test]
fn an_answer_has_every_lock_and_the_final_state() {
    let case = json!({"board": ["XXXX..XXXX"], "queue": "ZOTI", "moves": "hold left right hard sonic hard"});
    let expected = json!({
        "locks": [
            {"piece": "O", "cells": [[4, 0], [5, 0], [4, 1], [5, 1]], "lines": 1, "spin": "none", "combo": 0,
             "b2b": false, "perfect": false, "faults": 2},
            {"piece": "T", "cells": [[3, 1], [4, 1], [5, 1], [4, 2]], "lines": 0, "spin": "none",
             "b2b": false, "perfect": false, "faults": 0},
        ],
        "board": ["....T.....", "...TTT....", "....OO...."],
        "active": {"piece": "I", "cells": [[3, 19], [4, 19], [5, 19], [6, 19]]},
        "hold": "Z", "score": 156, "lines": 1, "level": 1, "over": null,
    });
    assert_eq!(answer(&case), expected);
}

#[test]
fn play_stops_when_the_queue_runs_out_or_the_game_is_over() {
    let spent = answer(&json!({"queue": "O", "moves": "hard hard wait:5000"}));
    assert_eq!((&spent["active"], &spent["over"], &spent["score"]), (&Value::Null, &Value::Null, &json!(38)));
    assert_eq!(answer(&json!({"seed": 1, "moves": "wait:4294967295 wait:4294967295 hard"}))["over"], "block_out");
}

#[test]
fn a_fumen_stands_for_a_board() {
    assert_eq!(answer(&json!({"fumen": "v115@bhzhPeAgH", "queue": "T"}))["board"], json!(["IIII......"]));
}

#[test]
fn every_handling_key_changes_what_the_moves_do() {
    for (handling, moves) in [
        (json!({"das_ms": 50}), "+left wait:100"),
        (json!({"arr_ms": 0}), "+left wait:170"),
        (json!({"soft_drop": 5}), "+soft wait:200"),
        (json!({"soft_drop": "instant"}), "+soft"),
        (json!({"dcd_ms": 500}), "+left wait:300"),
        (json!({"drop_guard_ms": 0}), "sonic wait:510 +hard"),
        (json!({"kicks": "srs+"}), "sonic cw"),
        (json!({"initial_actions": true}), "+cw hard"),
        (json!({"das_cancel": true}), "+left wait:150 +right -right wait:100"),
    ] {
        let mut case = json!({"board": [".....X....", ".....X....", ".....X...."], "queue": "ITO", "moves": moves});
        let usual = answer(&case);
        case["handling"] = handling;
        assert_ne!(answer(&case), usual, "{case}");
    }
}

#[test]
fn a_bad_line_is_named_and_the_rest_still_run() {
    let long = "x".repeat(17 << 20);
    let bad = [
        ("{\"queue\":", "not one JSON object"),
        ("[1]", "must be a JSON object"),
        (&"[".repeat(10_000), "not one JSON object"),
        (&long, "over 16 MiB"),
        (r#"{"moves":"hard"}"#, "give a queue or a seed"),
        (r#"{"queue":"T","seed":1}"#, "both queue and seed"),
        (r#"{"queue":"T","moves":"hard"," Queue":"O"}"#, "'queue' is given twice"),
        (r#"{"queue":"T","handling":{"das_ms":1,"das_ms":null}}"#, "'das_ms' is given twice"),
        (r#"{"queue":"TQ"}"#, "'Q'"),
        (r#"{"queue":""}"#, "at least one"),
        (r#"{"queue":"T","move":"hard"}"#, "did you mean moves?"),
        (r#"{"queue":"T","moves":"hard jump"}"#, "'jump' is not a move"),
        (r#"{"queue":"T","moves":"wait:-1"}"#, "whole milliseconds"),
        (r#"{"queue":"T","moves":"\u009b2J"}"#, r"'\u009b2J'"),
        (r#"{"queue":"T","board":["XX"]}"#, "row 1 has 2 cells"),
        (r#"{"queue":"T","fumen":"v115@bh"}"#, "cut short"),
        (r#"{"queue":"T","rules":"modern"}"#, "guideline or classic"),
        (r#"{"queue":"T","level":0}"#, "level must be a whole number from 1"),
        (r#"{"queue":"T","handling":{"das_ms":1.5}}"#, "das_ms must be a whole number"),
        (r#"{"queue":"T","handling":{"das":100}}"#, "did you mean das_ms?"),
    ];
    let input: Vec<_> = bad.iter().map(|pair| pair.0).chain([r#"{"queue":"T","moves":"hard"}"#]).collect();
    let (status, answers) = run(input.join("\r\n"));
    assert_eq!((status, answers.len()), (1, input.len()));
    for (index, (_, cause)) in bad.iter().enumerate() {
        let error = answers[index]["error"].as_str().unwrap();
        assert!(error.starts_with(&format!("line {}: ", index + 1)) && error.contains(cause), "{error}");
    }
    assert_eq!(answers[bad.len()]["score"], 38);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = "{\"name\":\"é\",\"queue\":\"OT\",\"moves\":\"left hard\"}\n{\"seed\":7,\"rules\":\"classic\"}\n";
    let windows = format!("\u{FEFF}{}", clean.replace('\n', "\r\n"));
    let untidy = "\n {\"Queue\":\" o t\",\"MOVES\":\" Left  HARD\",\"fumen\":null,\"expect\":{}}\t\n\n\
                  {\"seed\":\"7\",\"level\":1.0,\"rules\":\"Classic \"}";
    let expected = run(clean);
    assert_eq!((expected.0, expected.1.len()), (0, 2));
    for bytes in [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        clean.replace('\n', "\r").into_bytes(),
        windows.into_bytes(),
        untidy.into(),
    ] {
        assert_eq!(run(bytes), expected);
    }

    let refusal = json!({"error": "line 1: the case is not UTF-8 text; save the file as UTF-8"});
    let code_page: Vec<_> = clean.chars().map(|latin| latin as u8).collect();
    assert_eq!(run(code_page), (1, vec![refusal.clone(), expected.1[1].clone()]));
    assert_eq!(run(clean.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).1[0], refusal);
}

#[test]
fn each_answer_comes_before_the_next_case_and_a_closed_pipe_is_no_error() {
    let mut child = sim().stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for piece in ["I", "T"] {
        writeln!(input, "{}", json!({"queue": piece})).unwrap();
        assert_eq!(serde_json::from_str::<Value>(&output.next().unwrap().unwrap()).unwrap()["active"]["piece"], piece);
    }
    drop(output);
    input.write_all(b"{\"seed\":1}\n").unwrap();
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
#[cfg(target_os = "linux")]
fn the_longest_lines_take_under_300_mb() {
    let filled = |item: &str| item.repeat((15 << 20) / item.len());
    let objects = format!("[{}0]", filled(r#"{"a":0},"#));
    let lines = [
        (format!(r#"{{"queue":"T","expect":{objects}}}"#), "locks"),
        (format!(r#"{{"queue":"T","board":[{}""]}}"#, filled(r#""","#)), "error"),
        (format!(r#"{{{}"a":0}}"#, filled(r#""a":0,"#)), "error"),
        (format!(r#"{{"queue":"T","moves":"{}"}}"#, filled("cw ")), "locks"),
        (objects, "error"),
    ];
    let mut child = sim().stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (line, first_key) in lines {
        writeln!(input, "{line}").unwrap();
        assert_eq!(&output.next().unwrap().unwrap()[2..7], first_key);
    }
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB")).unwrap();
    assert!(peak.trim().parse::<u32>().unwrap() < 300_000, "{peak} kB");
    drop(input);
    child.wait().unwrap();
}

#[test]
fn a_missing_file_is_named() {
    let output = sim().arg("no-such-cases.jsonl").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot read no-such-cases.jsonl"));
}
