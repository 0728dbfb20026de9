//! `tetris3d replay verify`, on sound and damaged files.

use std::process::{Command, Output};

use serde_json::Value;

const SPRINT: &[u8] = include_bytes!("samples/sprint-v1.t3r");

fn verify(bytes: &[u8]) -> Output {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Command::new(env!("CARGO_BIN_EXE_tetris3d")).args(["replay", "verify"]).arg(file.path()).output().unwrap()
}

fn assert_refused(output: &Output, cause: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(message.contains(cause) && message.lines().count() == 1, "{message}");
}

#[test]
fn a_sound_replay_prints_its_locks_and_result() {
    let output = verify(SPRINT);
    assert!(output.status.success() && output.stderr.is_empty());
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    let fields = ["mode", "seed", "lines", "score", "over", "time_ms", "hash"].map(|key| answer[key].to_string());
    assert_eq!(fields.join(" "), r#""sprint" 1 40 8674 "finished" 88752 "f7c3871cba00ff04""#);
    assert_eq!(answer["locks"].as_array().unwrap().iter().map(|lock| lock["lines"].as_u64().unwrap()).sum::<u64>(), 40);
}

#[test]
fn a_replay_that_plays_differently_prints_what_happened_and_fails() {
    const SEED_OFFSET: usize = 13;
    let mut bytes = SPRINT[..SPRINT.len() - 4].to_vec();
    bytes[SEED_OFFSET] = 2;
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let output = verify(&bytes);
    assert_refused(&output, "does not play as recorded");
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["seed"], 2);
}

#[test]
fn a_damaged_file_gets_one_line_naming_the_cause() {
    for (bytes, cause) in [
        (&b""[..], "is empty"),
        (&SPRINT[..1000], "cut short"),
        (b"a shopping list", "not a Tetris 3D replay"),
        (b"T3DR\x07whatever comes later", "newer version"),
    ] {
        let output = verify(bytes);
        assert_refused(&output, cause);
        assert!(output.stdout.is_empty());
    }
}

#[test]
fn importing_writes_the_rounds_that_agree_and_names_the_others() {
    let mut file: Value = serde_json::from_str(include_str!("samples/tetrio-v19.ttrm")).unwrap();
    let rounds = file["replay"]["rounds"].as_array_mut().unwrap();
    rounds.push(rounds[0].clone());
    rounds[0][1]["replay"]["results"]["stats"]["lines"] = 999.into();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("m.ttrm"), file.to_string()).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_tetris3d"));
    let output = command.current_dir(&folder).args("replay import m.ttrm --out new".split(' ')).output().unwrap();
    assert_refused(&output, "round 0: the game of \"brook\" does not agree");

    let lines: Vec<Value> = serde_json::Deserializer::from_slice(&output.stdout).into_iter().flatten().collect();
    assert_eq!((lines.len(), std::fs::read_dir(folder.path().join("new")).unwrap().count()), (2, 1));
    for (seat, line) in lines.iter().enumerate() {
        let stats = &file["replay"]["rounds"][1][seat]["replay"]["results"]["stats"];
        assert_eq!((&line["round"], &line["seat"]), (&1.into(), &seat.into()));
        assert_eq!((&line["pieces"], &line["lines"]), (&stats["piecesplaced"], &stats["lines"]));
    }
    let verified = verify(&std::fs::read(folder.path().join(lines[0]["file"].as_str().unwrap())).unwrap());
    assert!(verified.status.success());
    assert_eq!(serde_json::from_slice::<Value>(&verified.stdout).unwrap()["board"], lines[0]["board"]);

    let first = folder.path().join("new/m-1.t3r");
    std::fs::write(&first, "another match").unwrap();
    assert!(String::from_utf8(command.output().unwrap().stdout).unwrap().contains("m-1-2.t3r"));
    assert_eq!(std::fs::read(first).unwrap(), b"another match");
}

#[test]
fn a_file_that_is_too_large_to_import_is_told_so() {
    let (file, folder) = (tempfile::NamedTempFile::new().unwrap(), tempfile::tempdir().unwrap());
    file.as_file().set_len(33 << 20).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_tetris3d"));
    let output = command.args(["replay", "import"]).arg(file.path()).arg("--out").arg(folder.path()).output().unwrap();
    assert_refused(&output, "it is larger than 32 MiB; choose a smaller file");
}
