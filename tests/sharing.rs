//! `replay review`, `replay export`, and the arguments that open a friend's file or code.

mod common;

use std::{fs, io::Cursor, path::Path, process::Output};

use serde_json::Value;

const SPRINT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/sprint-v1.t3r");

fn run(folder: &Path, arguments: &[&str]) -> Output {
    let output = common::tetris3d().current_dir(folder).args(arguments).output().unwrap();
    common::assert_no_validation_message(&String::from_utf8_lossy(&output.stderr));
    output
}

fn json_lines(folder: &Path, arguments: &[&str]) -> Vec<Value> {
    let output = run(folder, arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn locks() -> Vec<Value> {
    json_lines(Path::new("."), &["replay", "verify", SPRINT])[0]["locks"].as_array().unwrap().clone()
}

#[test]
fn a_review_has_a_line_for_each_lock_and_a_loss_only_where_the_bot_differs() {
    let (lines, locks) = (json_lines(Path::new("."), &["replay", "review", SPRINT]), locks());
    assert_eq!(lines.len(), locks.len());
    for (n, (line, lock)) in (1..).zip(lines.iter().zip(&locks)) {
        assert!(line["n"] == n && ["piece", "cells", "faults"].iter().all(|key| line[key] == lock[key]), "{line}");
        let (loss, agrees) = (line["loss"].as_f64().unwrap(), line["best"]["cells"] == line["cells"]);
        assert!(loss >= 0.0 && (loss == 0.0) == agrees && line["flaw"].is_null() == agrees, "{line}");
        assert_eq!(line["line"].is_array(), line["costly"] == true, "{line}");
        if let Some(reason) = line["reason"].as_str() {
            assert!(line["line"][0] == line["best"] && line["own_line"][0]["cells"] == line["cells"], "{line}");
            assert_ne!(line["outcome"][reason], line["own_outcome"][reason], "{line}");
        }
    }
    assert!(lines.iter().any(|line| line["reason"].is_string()));
    assert!(lines.is_sorted_by_key(|line| line["at_ms"].as_u64().unwrap()));
}

#[test]
fn a_fumen_has_a_page_for_each_piece_of_the_chosen_time() {
    let folder = tempfile::tempdir().unwrap();
    let pages = |span: &[&str]| {
        json_lines(folder.path(), &[&["replay", "export", SPRINT, "--out", "game.TXT"], span].concat());
        json_lines(folder.path(), &["fumen", &fs::read_to_string(folder.path().join("game.TXT")).unwrap()])
    };
    let placed = |list: &[Value]| list.iter().map(|it| [it["piece"].clone(), it["cells"].clone()]).collect::<Vec<_>>();
    let (whole, early, late) = (pages(&[]), pages(&["--to", "30000"]), pages(&["--from", "30001"]));
    assert_eq!(placed(&whole), placed(&locks()));
    assert!(early.len() > 10 && [early, late].concat() == whole);
}

#[test]
fn a_clip_has_25_frames_a_second_at_the_size_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let clip = |name| {
        let span = ["--from", "20000", "--to", "20400", "--size", "480x360"];
        let output = run(folder.path(), &[&["replay", "export", SPRINT, "--out", name][..], &span].concat());
        assert!(
            output.status.success()
                && output.stdout.is_empty()
                && String::from_utf8_lossy(&output.stderr).contains("100%")
        );
        Cursor::new(fs::read(folder.path().join(name)).unwrap())
    };
    let frames: Vec<_> = gif::Decoder::new(clip("a.gif")).unwrap().into_iter().map(Result::unwrap).collect();
    assert_eq!((frames.len(), frames[0].width, frames[0].height, frames[0].delay), (10, 480, 360, 4));
    assert!(frames[1..].iter().any(|frame| frame.width > 20), "nothing moves");
    let png = png::Decoder::new(clip("a.png")).read_info().unwrap();
    assert_eq!((png.info().size(), png.info().animation_control.unwrap().num_frames), ((480, 360), 10));
}

#[test]
fn what_cannot_be_done_is_named_in_a_line_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let export = |rest: &[&'static str]| [&["replay", "export", SPRINT, "--out"], rest].concat();
    for (arguments, status, cause) in [
        (export(&["a.mp4"]), 2, "end it in .gif"),
        (export(&["a.gif", "--from", "999999"]), 2, "after the replay's end"),
        (export(&["a.gif", "--from", "5", "--to", "5"]), 2, "not after --from"),
        (export(&["a.txt", "--to", "10"]), 1, "no piece"),
        (export(&["missing/a.gif"]), 1, "cannot write"),
        (vec!["replay", "review", SPRINT, "--seat", "1"], 1, "no seat 1"),
        (vec!["missing.t3r"], 1, "missing.t3r"),
        (vec![SPRINT, "--mode", "zen"], 2, "--mode"),
        (vec!["--challenge", "BEAT-2AVJG0-0K040N-NCER01"], 2, "copy all of it again"),
    ] {
        let output = run(folder.path(), &arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && message.contains(cause), "{arguments:?}: {message}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
