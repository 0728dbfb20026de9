//! `tetris3d config`, with and without a settings file.

use std::{fs, path::Path, process::Command};

const SAMPLE: &str = include_str!("samples/settings-v1.toml");

/// Standard output and standard error.
fn run(command: &mut Command) -> (String, String) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn config(folder: &Path) -> (String, String) {
    run(Command::new(env!("CARGO_BIN_EXE_tetris3d")).args(["config", "--data-dir"]).arg(folder))
}

fn config_of(bytes: impl AsRef<[u8]>) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    fs::write(&path, &bytes).unwrap();
    let output = config(folder.path());
    assert_eq!((fs::read(path).unwrap().as_slice(), fs::read_dir(&folder).unwrap().count()), (bytes.as_ref(), 1));
    output
}

#[test]
fn without_a_file_it_prints_the_defaults_and_creates_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (printed, warnings) = config(&folder.path().join("new"));
    let document: toml_edit::DocumentMut = printed.parse().unwrap();
    assert_eq!((document["version"].as_integer(), document["handling"]["das_ms"].as_integer()), (Some(1), Some(167)));
    assert_eq!((warnings.as_str(), fs::read_dir(&folder).unwrap().count()), ("", 0));
}

#[test]
fn what_it_prints_reads_back_the_same_without_warnings() {
    let (printed, warnings) = config_of(SAMPLE);
    assert!(printed.contains("das_ms = 100") && warnings.is_empty(), "{warnings}");
    assert_eq!(config_of(&printed), (printed, warnings));
}

#[test]
fn files_as_notepad_saves_them_read_like_clean_ones() {
    let text = format!("\u{feff}{}", SAMPLE.lines().collect::<Vec<_>>().join("\r\n").replace("das_ms", "DAS_MS"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for bytes in [text.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(config_of(bytes), config_of(SAMPLE));
    }
}

#[test]
fn each_mistake_gets_a_line_on_standard_error_and_the_rest_is_used() {
    let (printed, warnings) = config_of("[handling]\ndas_ms = 5000\narr_ms = 7\nsoftdrp = 5\n");
    assert!(printed.contains("das_ms = 167") && printed.contains("arr_ms = 7 "));
    let causes: Vec<_> = warnings.lines().map(|line| line.split_once("settings.toml: ").unwrap().1).collect();
    assert_eq!(
        causes,
        [
            "handling.das_ms cannot be 5000; use 0 to 1000 whole milliseconds, or frames such as \"7.5f\"",
            "handling.softdrp is not a setting; did you mean soft_drop under [handling]?",
        ]
    );
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_data_folder_it_looks_in_the_usual_one() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("tetris3d")).unwrap();
    fs::write(home.path().join("tetris3d/settings.toml"), SAMPLE).unwrap();
    let output = run(Command::new(env!("CARGO_BIN_EXE_tetris3d")).arg("config").env("XDG_CONFIG_HOME", home.path()));
    assert_eq!(output, config_of(SAMPLE));
}
