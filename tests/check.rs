//! `check` on this machine's adapters, and on Mesa's when they are made to go wrong.

use std::{
    fs,
    process::{Command, Output, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

const TIERS: [&str; 4] = ["low", "medium", "high", "ultra"];
const SCENES: usize = 4;

fn check(folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tetris3d"));
    command.current_dir(folder).args(["check", "--data-dir", "data"]).args(arguments.split_whitespace());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Its cases, and all of its JSON.
fn results(output: &Output, passed: bool) -> (Vec<Value>, Value) {
    let log = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(i32::from(!passed)), "{log}");
    let json: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(json["passed"], passed);
    (json["cases"].as_array().unwrap().clone(), json)
}

fn files(folder: &TempDir) -> Vec<String> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn every_tier_passes_here_and_only_the_report_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let output = check(&folder, "--json --report page.html").output().unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{log}\nAfter a change to the look, see docs/check.md.");
    let (cases, _) = results(&output, true);
    for tier in TIERS {
        assert!(cases.iter().filter(|case| case["quality"] == tier).count() >= SCENES, "{tier}");
    }
    for case in &cases {
        assert!(
            case["passed"] == true && case["backend"].is_string() && case["frame_ms"].as_f64() > Some(0.0),
            "{case}"
        );
        assert!(case["difference"].as_f64().unwrap() <= case["limit"].as_f64().unwrap(), "{case}");
    }
    assert_eq!(files(&folder), ["page.html"]);
    let page = fs::read_to_string(folder.path().join("page.html")).unwrap();
    assert_eq!(page.matches("<img").count(), 3 * cases.len());
    assert_eq!(page.matches(r#" src="data:"#).count(), page.matches(" src=").count());
}

#[test]
fn a_report_that_cannot_be_written_is_refused_before_anything_is_drawn() {
    let output = check(&tempfile::tempdir().unwrap(), "--report gone/page.html").output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b""[..]));
    assert!(String::from_utf8_lossy(&output.stderr).contains("there is no such folder"));
}

#[cfg(target_os = "linux")]
mod mesa {
    use std::{
        thread,
        time::{Duration, Instant},
    };

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    fn in_software(folder: &TempDir, arguments: &str) -> Command {
        let mut command = check(folder, &format!("--json --adapter llvmpipe {arguments}"));
        command.env("LIBGL_ALWAYS_SOFTWARE", "1");
        command
    }

    #[test]
    fn it_fails_without_any_adapter() {
        let folder = tempfile::tempdir().unwrap();
        let drivers = ["VK_ICD_FILENAMES", "VK_DRIVER_FILES", "__EGL_VENDOR_LIBRARY_FILENAMES"];
        let output = check(&folder, "--json").envs(drivers.map(|name| (name, "/nonexistent"))).output().unwrap();
        assert!(results(&output, false).0.is_empty() && files(&folder).is_empty());
        assert!(String::from_utf8_lossy(&output.stderr).contains("error: no graphics adapter was found; install"));
    }

    #[test]
    #[ignore = "needs a graphics adapter: run scripts/test"]
    fn a_driver_that_does_not_blend_fails_by_its_pictures() {
        let folder = tempfile::tempdir().unwrap();
        let output =
            in_software(&folder, "--backend vulkan --quality low").env("LP_PERF", "no_blend").output().unwrap();
        let (cases, _) = results(&output, false);
        let glass = cases.iter().find(|case| case["scene"] == "shadows").unwrap();
        assert!(glass["passed"] == false && glass["difference"].as_f64() > glass["limit"].as_f64(), "{glass}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("tetris3d check --report check.html"));
    }

    #[test]
    #[ignore = "needs a graphics adapter: run scripts/test"]
    fn a_backend_that_dies_costs_only_its_own_cases() {
        let folder = tempfile::tempdir().unwrap();
        let parent = in_software(&folder, "--quality low --report page.html").spawn().unwrap();
        let is_drawing = |child: &&str| {
            let arguments = fs::read_to_string(format!("/proc/{child}/cmdline")).unwrap_or_default();
            arguments.contains("vulkan") && arguments.contains("Draw")
        };
        let deadline = Instant::now() + Duration::from_secs(60);
        let child = loop {
            let children = fs::read_to_string(format!("/proc/{0}/task/{0}/children", parent.id())).unwrap();
            if let Some(child) = children.split_whitespace().find(is_drawing) {
                break Pid::from_raw(child.parse().unwrap()).unwrap();
            }
            assert!(Instant::now() < deadline, "no child drew on Vulkan");
            thread::sleep(Duration::from_millis(2));
        };
        kill_process(child, Signal::KILL).unwrap();

        let (cases, _) = results(&parent.wait_with_output().unwrap(), false);
        let (vulkan, gl) = cases.split_at(SCENES);
        assert_eq!(vulkan[SCENES - 1]["error"], "it crashed (signal: 9 (SIGKILL))");
        assert!(gl.len() == SCENES && gl.iter().all(|case| case["backend"] == "gl" && case["passed"] == true));
        assert!(fs::read_to_string(folder.path().join("page.html")).unwrap().contains("it crashed"));
    }

    #[test]
    #[ignore = "needs a graphics adapter: run scripts/test"]
    fn a_tier_that_cannot_run_is_no_case_and_what_a_driver_says_names_nobody() {
        let folder = tempfile::tempdir().unwrap();
        let output = in_software(&folder, "--backend gl --quality high --report page.html")
            .envs([("MESA_GL_VERSION_OVERRIDE", "3.3"), ("MESA_GLES_VERSION_OVERRIDE", "3.0")])
            .env("MESA_EXTENSION_OVERRIDE", "-GL_ARB_compute_shader")
            .envs([("USER", "lovelace"), ("force_gl_renderer", "llvmpipe <script> of Lovelace in /opt/secret/gl.so")])
            .output()
            .unwrap();
        let (cases, json) = results(&output, false);
        assert!(cases.is_empty() && json["skipped"][0]["quality"] == "high", "{json}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("nothing was checked"));
        let page = fs::read_to_string(folder.path().join("page.html")).unwrap();
        assert!(page.contains("no compute shaders") && page.contains("llvmpipe &lt;script&gt; of [name] in [path]"));
        assert!(!["<script", "Lovelace", "/opt/secret"].iter().any(|text| page.contains(text)));
    }
}

/// As NVIDIA's driver gives it through EGL.
#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn a_gl_that_wgpu_would_draw_wrongly_on_is_skipped_with_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    let old_gl = [("MESA_GL_VERSION_OVERRIDE", "3.3"), ("MESA_GLSL_VERSION_OVERRIDE", "330")];
    let (cases, json) = results(&check(&folder, "--json --quality low").envs(old_gl).output().unwrap(), true);
    assert!(cases.iter().all(|case| case["backend"] == "vulkan"));
    let skipped = &json["skipped"][0];
    assert!(skipped["backend"] == "gl" && skipped["reason"].as_str().unwrap().contains("before 4.2"), "{skipped}");

    let mut screenshot = Command::new(env!("CARGO_BIN_EXE_tetris3d"));
    let output = screenshot.current_dir(&folder).args(["screenshot", "--backend", "gl", "--out", "a.png"]).envs(old_gl);
    assert!(String::from_utf8_lossy(&output.output().unwrap().stderr).contains("use --backend vulkan"));
}
