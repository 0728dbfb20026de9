//! `screenshot`, `info` and `bench`, and the messages for what cannot be done.

use std::process::{Command, Output, Stdio};

use serde_json::Value;

fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tetris3d"));
    command
        .current_dir(env!("CARGO_TARGET_TMPDIR"))
        .args(["--data-dir", "commands"])
        .args(arguments.split_whitespace());
    command
}

fn assert_refused(output: Output, status: i32, cure: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{message}");
    assert!(message.contains(cure) && !message.contains("panicked"), "{message}");
}

fn printed(arguments: &str) -> String {
    let output = command(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_screenshot_says_that_it_leaves_damaged_records_out() {
    let folder = tempfile::tempdir().unwrap();
    let records = include_str!("samples/records-v3.jsonl");
    let warnings = [records.to_owned(), format!("{{cut\n{records}short\n")].map(|text| {
        std::fs::write(folder.path().join("records.jsonl"), text).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_tetris3d"));
        // It ends at the missing replay, so that no adapter is needed.
        command.current_dir(&folder).args("screenshot --data-dir . --out x.png --replay missing.t3r".split(' '));
        String::from_utf8(command.output().unwrap().stderr).unwrap()
    });
    assert!(!warnings[0].contains("warning"), "{}", warnings[0]);
    assert!(warnings[1].contains("warning: records.jsonl: 2 of its lines cannot be read"), "{}", warnings[1]);
}

#[test]
fn wrong_usage_names_the_cure_and_exits_with_2() {
    for (arguments, cure) in [
        ("screenshot --out x.png --size 0x10", "from 1 to 8192"),
        ("screenshot --out x.png --size 99999x99999", "from 1 to 8192"),
        ("--size big", "such as 1280x720"),
        ("--mode tetris", "marathon, classic"),
        ("--backend glide", "vulkan, metal"),
        ("info --backend all", "only `bench`"),
        ("screenshot --out x.png --screen lobby", "main, help"),
        ("--mode sprint --fumen v115@vhAAgH", "only Zen"),
        ("--pit-size 8x3x6", "from 3 to 7 and H from 6 to 18"),
        ("--pit-set round", "flat, basic"),
        ("--pit-level 11", "0..=10"),
        ("--mode sprint --pit-set basic", "give --mode pit"),
        ("--pit-set basic sim", "leave them out"),
        ("--seed 1 sim", "leave them out"),
        ("bench --scene wall --report x.html", "--scene tour"),
        ("bench --scene game --csv x.csv", "--csv is for the tour"),
        ("bench --preset heavy", "light, standard"),
        ("bench --loops 0", "1..=100"),
        ("--stage moon", "city, reef"),
        ("bench --cubes 0", "1.."),
        ("bench --scene game --cubes 5", "--scene wall"),
    ] {
        assert_refused(command(arguments).output().unwrap(), 2, cure);
    }
}

#[test]
fn no_argument_reaches_the_terminal_raw() {
    const HOSTILE: &str = "a\u{1B}[2J\u{9B}\u{202E}\r\u{7}z";
    for before in ["", "--mode", "--size", "sim", "replay verify", "match --opponent", "bench --baseline"] {
        let output = command(before).arg(HOSTILE).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.starts_with("error: ") && message.contains("\\u"), "{before}: {message:?}");
        assert!(message.chars().all(|letter| matches!(letter, ' '..='~' | '\n')), "{before}: {message:?}");
    }
}

#[test]
fn what_cannot_be_done_names_the_cure_and_exits_with_1() {
    let foreign = if cfg!(target_os = "macos") { "dx12" } else { "metal" };
    for (arguments, cure) in [
        (&*format!("screenshot --out x.png --backend {foreign}"), "use --backend auto"),
        ("screenshot --out x.png --screen over --mode zen", "another --mode"),
        ("screenshot --out x.png --replay missing.t3r", "missing.t3r"),
        ("bench --report missing/x.html", "cannot write missing/x.html"),
        ("--stage missing.vox", "cannot read missing.vox"),
        ("--fumen nonsense", "diagram"),
        ("bench --baseline missing.json", "bench --json"),
    ] {
        assert_refused(command(arguments).output().unwrap(), 1, cure);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_display_and_no_adapter_each_get_a_plain_message() {
    let without_display =
        command("").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET").output();
    assert_refused(without_display.unwrap(), 1, "DISPLAY or WAYLAND_DISPLAY");
    let no_drivers =
        ["VK_DRIVER_FILES", "VK_ICD_FILENAMES", "__EGL_VENDOR_LIBRARY_FILENAMES"].map(|name| (name, "/none.json"));
    assert_refused(
        command("screenshot --out x.png").envs(no_drivers).output().unwrap(),
        1,
        "install a graphics driver",
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    for arguments in ["info", "config", "manual", "perft I"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn info_says_what_is_chosen_and_why_and_an_adapter_is_never_swapped_silently() {
    let info = printed("info --adapter 0");
    for part in ["  0: ", "because it was asked for", "Present modes: ", "Sound: ", "Pads: ", "Data folder: "] {
        assert!(info.contains(part), "{info}");
    }
    for adapter in ["9", "no-such-card"] {
        assert_refused(
            command(&format!("screenshot --out x.png --adapter {adapter}")).output().unwrap(),
            1,
            "`tetris3d info`",
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs a GL driver: run scripts/test"]
fn without_vulkan_auto_falls_back_to_gl_but_asking_for_vulkan_fails() {
    let no_vulkan = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].map(|name| (name, "/none.json"));
    let info = String::from_utf8(command("info").envs(no_vulkan).output().unwrap().stdout).unwrap();
    assert!(info.contains("vulkan (no adapter)") && info.contains(" on gl, because"), "{info}");
    assert_refused(
        command("screenshot --out x.png --backend vulkan").envs(no_vulkan).output().unwrap(),
        1,
        "no vulkan adapter",
    );
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn bench_prints_one_line_of_json_that_serves_as_a_baseline() {
    let line = printed("bench --scene wall --cubes 200 --frames 7 --json");
    let run: Value = serde_json::from_str(&line).unwrap();
    assert_eq!(
        (line.lines().count(), &run["cubes"], &run["frames"], &run["peer"]),
        (1, &200.into(), &7.into(), &"tetris3d".into())
    );
    assert_eq!(run["triangles"], 800);
    let ms = |key: &str| run[key].as_f64().unwrap();
    assert!(
        0.0 < ms("cpu_ms_p50") && ms("cpu_ms_p50") <= ms("frame_ms_p50") && ms("frame_ms_p50") <= ms("frame_ms_p99")
    );
    for key in ["adapter", "adapter_type", "driver", "backend", "cpu", "system", "version", "wgpu"] {
        assert!(run[key].as_str().is_some_and(|text| !text.is_empty()), "{key}");
    }

    // As PowerShell's `>` saves it.
    let utf16: Vec<u8> = format!("\u{feff}{}\r\n", line.trim()).encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(concat!(env!("CARGO_TARGET_TMPDIR"), "/baseline.json"), utf16).unwrap();
    let again: Value =
        serde_json::from_str(&printed("bench --cubes 200 --frames 3 --json --baseline baseline.json")).unwrap();
    assert_eq!(again["baseline_frame_ms_p50"], run["frame_ms_p50"]);
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn bench_refuses_too_many_cubes_and_a_frame_without_a_picture() {
    assert_refused(command("bench --cubes 99999999999").output().unwrap(), 1, "--cubes at most");
    assert_refused(command("bench --cubes 1 --frames 1 --size 1x1").output().unwrap(), 1, "drew no picture");
}

#[test]
#[ignore = "needs an X server and an adapter: run scripts/test"]
fn bench_compares_backends_in_a_window() {
    let table = printed("bench --scene game --quality low --size 320x240 --frames 20 --backend all --window");
    let backends = printed("info")
        .lines()
        .find(|line| line.starts_with("Backends"))
        .unwrap()
        .split(", ")
        .skip(1)
        .filter(|name| !name.contains("no adapter"))
        .count();
    assert_eq!(table.matches("game low 320x240").count(), backends, "{table}");
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn the_tour_scores_every_stage_that_info_lists_and_writes_its_report() {
    let flags = "--scene tour --quality low --size 320x180 --frames 12";
    let json = printed(&format!("bench {flags} --loops 2 --json --report tour.html --csv tour.csv"));
    let tour: Value = serde_json::from_str(&json).unwrap();
    let stages = tour["stages"].as_array().unwrap();
    let names: Vec<_> = stages.iter().map(|stage| stage["name"].as_str().unwrap()).collect();
    assert!(printed("info").contains(&format!("\nStages: {}\n", names.join(", "))));
    for key in ["cubes", "triangles"] {
        assert!(stages.iter().all(|stage| stage[key].as_u64().unwrap() > 10_000), "{key}");
    }
    let product: f64 = stages.iter().map(|stage| stage["fps_mean"].as_f64().unwrap()).product();
    let score = tour["score"].as_f64().unwrap();
    assert!((score - 100.0 * product.powf(0.2)).abs() < 0.1 && tour["frames"] == 12 && tour["loops"][0] == score);
    assert!(tour["preset"] == "custom" && tour["comparable"] == false && stages[0]["fps_low_1"].is_null());

    let file = |name: &str| format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    assert_eq!(std::fs::read_to_string(file("tour.csv")).unwrap().lines().count(), 1 + 2 * 12);
    let page = std::fs::read_to_string(file("tour.html")).unwrap();
    let pictures = page.split("<img").skip(1).map(|rest| rest.split("src=").nth(1).unwrap().split('>').next());
    assert_eq!(pictures.collect::<std::collections::HashSet<_>>().len(), 5);
    let shown: f64 = page.split("<strong>").nth(1).unwrap().split('<').next().unwrap().parse().unwrap();
    assert!((shown / score - 1.0).abs() < 0.006, "{shown} is not {score} to three figures");
    assert!(page.contains("Not comparable") && page.contains("Stress test"));

    std::fs::write(file("tour.json"), json).unwrap();
    assert_refused(command("bench --preset light --baseline tour.json").output().unwrap(), 1, "run both alike");
}

/// Commands that write a file and need no adapter, each up to the file's name. All write more than one block.
#[cfg(unix)]
const WRITERS: [&str; 3] = [
    "solve --board XXXXX.....,XXXXXX....,XXXXXXX...,XXXXXX.... --patterns 'I,*p4' --threads 1 --cases",
    "pit-bot --games 2 --max-cubes 300 --cases",
    concat!("replay export ", env!("CARGO_MANIFEST_DIR"), "/tests/samples/dig-v1.t3r --out"),
];

/// Runs a line of shell in `folder`, with the game as `$0`.
#[cfg(unix)]
fn shell(folder: &std::path::Path, line: &str) -> Output {
    Command::new("sh").current_dir(folder).args(["-c", line, env!("CARGO_BIN_EXE_tetris3d")]).output().unwrap()
}

#[cfg(unix)]
fn assert_a_failed_write_keeps_the_older_file(arguments: &str) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("out.txt"), "older").unwrap();
    // The limit on a file's size stands in for a full disk. Mesa's cache of shaders must not meet it first.
    let limit = "export MESA_SHADER_CACHE_DISABLE=true; trap '' XFSZ; ulimit -f 1";
    assert_refused(shell(folder.path(), &format!(r#"{limit}; "$0" {arguments} out.txt"#)), 1, "cannot write out.txt");
    assert_eq!(std::fs::read_to_string(folder.path().join("out.txt")).unwrap(), "older", "{arguments}");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1, "{arguments}");
}

#[cfg(unix)]
#[test]
fn a_failed_write_keeps_the_older_file() {
    WRITERS.into_iter().for_each(assert_a_failed_write_keeps_the_older_file);
}

#[cfg(unix)]
#[test]
fn a_file_may_be_a_link_a_pipe_or_standard_output() {
    for arguments in WRITERS {
        let folder = tempfile::tempdir().unwrap();
        let script = format!(
            r#"set -e; ln -s target link.txt; mkfifo pipe.txt; ln -s /dev/stdout stdout.txt; echo older > log
            "$0" {arguments} link.txt > summary; test -L link.txt
            cat pipe.txt > piped & "$0" {arguments} pipe.txt > /dev/null; wait
            "$0" {arguments} stdout.txt >> log; "$0" {arguments} stdout.txt > all"#
        );
        let output = shell(folder.path(), &script);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let [target, summary, piped, log, all] = ["target", "summary", "piped", "log", "all"]
            .map(|name| std::fs::read_to_string(folder.path().join(name)).unwrap());
        assert!(target.len() > 512 && piped == target && log.starts_with(&format!("older\n{target}")), "{arguments}");
        assert_eq!(all.strip_prefix(&target).map(|rest| rest.lines().count()), Some(summary.lines().count()));
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_failed_picture_keeps_the_older_file() {
    assert_a_failed_write_keeps_the_older_file("bench --cubes 200 --frames 1 --png");
}
