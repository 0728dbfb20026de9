//! The shell scripts, with stand-ins for the programs that they start.

#![cfg(target_os = "linux")]

use std::{fs, path::Path, process::Command};

#[test]
fn a_check_that_is_killed_ends_its_browser() {
    const CHECK: &str = r#"
        source scripts/lib.sh
        source scripts/second-opinions.sh
        pid_file=$1
        need() { :; }
        prepare_native() { :; }
        draw_everything() { printf '[TRACE wgsl] sky\n  fn f() {}\n' >&2; }
        chromium() { echo "$BASHPID" >"$pid_file"; sleep 0.5; kill "$$"; exec sleep 20; }
        make_scratch
        check_tint
    "#;
    let pid_file = tempfile::NamedTempFile::new().unwrap();
    let mut bash = Command::new("bash");
    bash.current_dir(env!("CARGO_MANIFEST_DIR")).args(["-euc", CHECK, "check"]).arg(pid_file.path());
    let output = bash.output().unwrap();
    assert_eq!(output.status.code(), Some(143), "{}", String::from_utf8_lossy(&output.stderr));
    let browser = fs::read_to_string(pid_file.path()).unwrap();
    assert!(!Path::new("/proc").join(browser.trim()).exists(), "the browser is still running");
}
