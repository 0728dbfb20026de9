//! `match --host` and `--join`, through the binary. Every run is `--local`, and both ends are on this machine.

use std::{
    fs,
    path::Path,
    process::{Command, Output},
};

const BINARY: &str = env!("CARGO_BIN_EXE_tetris3d");

fn player(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command.args(["match", "--local", "--json", "--data-dir"]).arg(folder).args(arguments);
    command
}

fn assert_fails(output: &Output, status: i32, words: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(status) && message.contains(words), "{}: {message}", output.status);
}

#[test]
fn a_bad_code_is_refused_before_anything_is_made() {
    let (folder, code) = (tempfile::tempdir().unwrap(), include_str!("samples/invitation-v2.txt"));
    let older = include_str!("samples/invitation-v1.txt");
    for (code, words) in [("hello", "code"), (&code[..60], "code"), (older, "version 1"), ("", "code")] {
        assert_fails(&player(folder.path(), &["--join", code]).output().unwrap(), 2, words);
    }
    assert_fails(&player(folder.path(), &["--host", "--opponent", "x"]).output().unwrap(), 2, "cannot be used with");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[cfg(not(feature = "online"))]
#[test]
fn a_game_without_the_feature_says_so() {
    let folder = tempfile::tempdir().unwrap();
    assert_fails(&player(folder.path(), &["--host"]).output().unwrap(), 1, "built without");
}

#[cfg(feature = "online")]
mod connected {
    use std::{
        io::{BufRead, BufReader},
        process::{Child, Stdio},
    };

    use serde_json::{Value, json};

    use super::*;

    /// It ends with the test.
    struct Running(Child);

    impl Running {
        fn start(mut command: Command) -> Self {
            Self(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
        }

        /// Its lines of results, and of progress.
        fn lines(&mut self) -> (impl Iterator<Item = String> + use<>, impl Iterator<Item = String> + use<>) {
            let (results, progress) = (self.0.stdout.take().unwrap(), self.0.stderr.take().unwrap());
            (BufReader::new(results).lines().map(Result::unwrap), BufReader::new(progress).lines().map(Result::unwrap))
        }
    }

    impl Drop for Running {
        fn drop(&mut self) {
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }

    /// The seed and hash of each replay, by `replay verify`.
    fn games(folder: &Path) -> Vec<(u64, String)> {
        let verify = |entry: std::io::Result<fs::DirEntry>| {
            let output = Command::new(BINARY).args(["replay", "verify"]).arg(entry.unwrap().path()).output().unwrap();
            assert!(output.status.success());
            let game: Value = serde_json::from_slice(&output.stdout).unwrap();
            (game["seed"].as_u64().unwrap(), game["hash"].to_string())
        };
        let mut games: Vec<_> = fs::read_dir(folder.join("replays")).unwrap().map(verify).collect();
        games.sort();
        games
    }

    #[test]
    fn two_bots_play_the_hosts_games_and_save_the_same_replays() {
        let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let arguments = ["--host", "--games", "2", "--seed", "7", "--rules", "league", "--think-ms", "8"];
        let mut host = Running::start(player(folders[0].path(), &arguments));
        let (mut results, _progress) = host.lines();
        let code = format!(" {}\r\n", results.next().unwrap().to_uppercase());
        let arguments = ["--join", &code, "--games", "9", "--seed", "1", "--think-ms", "400"];
        let guest = player(folders[1].path(), &arguments).output().unwrap();
        assert!(guest.status.success() && host.0.wait().unwrap().success(), "{guest:?}");

        assert!(String::from_utf8_lossy(&guest.stderr).contains(" ms, direct;"), "{guest:?}");
        let ours: Value = serde_json::from_str(&results.last().unwrap()).unwrap();
        let theirs: Value = serde_json::from_slice(&guest.stdout).unwrap();
        assert_eq!(
            theirs,
            json!({ "games": 2, "wins": ours["losses"], "losses": ours["wins"], "draws": ours["draws"] })
        );
        let [hosts, guests] = folders.each_ref().map(|folder| games(folder.path()));
        assert!(hosts.iter().map(|game| game.0).eq([7, 8]));
        assert_eq!(hosts, guests);
    }

    #[cfg(unix)]
    #[test]
    fn a_third_player_is_refused_and_one_who_leaves_ends_the_series() {
        let folders = [(); 3].map(|()| tempfile::tempdir().unwrap());
        let mut host = Running::start(player(folders[0].path(), &["--host", "--games", "1000", "--think-ms", "8"]));
        let (mut results, mut progress) = host.lines();
        let code = results.next().unwrap();
        let guest = Running::start(player(folders[1].path(), &["--join", &code, "--think-ms", "400"]));
        progress.find(|line| line.contains("so far")).unwrap();
        assert_fails(&player(folders[2].path(), &["--join", &code]).output().unwrap(), 1, "already playing");

        assert!(Command::new("kill").arg(guest.0.id().to_string()).status().unwrap().success());
        assert!(progress.last().unwrap().contains("the other player has left"));
        assert_eq!((host.0.wait().unwrap().code(), results.next()), (Some(1), None));
        assert_eq!(games(folders[0].path())[0].0, 1);
    }
}
