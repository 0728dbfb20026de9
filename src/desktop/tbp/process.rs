//! Running another program so that it cannot outlive us, nor can anything that it starts.

use std::{
    io,
    process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
};

use super::{StartError, process_group::ProcessGroup};
use crate::text::excerpt;

pub struct Process(Mutex<(Child, ProcessGroup)>);

impl Process {
    /// Splits `command` into words as a shell would and runs it directly. Nothing in it is expanded.
    pub fn start(command: &str) -> Result<(Self, ChildStdin, ChildStdout, ChildStderr), StartError> {
        let words = split(command, cfg!(windows))?;
        let (program, arguments) = words.split_first().ok_or(StartError::Empty)?;
        Self::spawn(Command::new(program).args(arguments)).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => StartError::NotFound(excerpt(program, 200), error),
            _ => StartError::Refused(excerpt(program, 200), error),
        })
    }

    pub fn spawn(command: &mut Command) -> io::Result<(Self, ChildStdin, ChildStdout, ChildStderr)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, group) = ProcessGroup::spawn(command)?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((input, output), errors) = pipes.expect("all three are piped");
        Ok((Self(Mutex::new((child, group))), input, output, errors))
    }

    /// Ends it and all that it started, without waiting.
    pub fn kill(&self) {
        let (child, group) = &mut *self.lock();
        group.kill();
        // This fails only if it has ended already.
        let _ = child.kill();
    }

    /// `None` while it runs.
    pub fn exit_status(&self) -> Option<ExitStatus> {
        self.lock().0.try_wait().ok().flatten()
    }

    fn lock(&self) -> MutexGuard<'_, (Child, ProcessGroup)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        let _ = self.lock().0.wait();
    }
}

/// On Windows a backslash belongs to a path, and escapes nothing.
fn split(command: &str, windows: bool) -> Result<Vec<String>, StartError> {
    // No argument can hold a zero character, so it is free to stand in for the backslashes meanwhile.
    let protected = if windows { command.replace('\\', "\0") } else { command.to_owned() };
    let words = shell_words::split(&protected).map_err(|_| StartError::OpenQuote)?;
    Ok(words.into_iter().map(|word| if windows { word.replace('\0', "\\") } else { word }).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_group_words_and_nothing_is_expanded() {
        assert_eq!(
            split(r#" ./my\ bot "a b" $HOME *; 'c d'"#, false).unwrap(),
            ["./my bot", "a b", "$HOME", "*;", "c d"]
        );
        assert!(matches!(split("bot 'a", false), Err(StartError::OpenQuote)));
    }

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let words = split(r#""C:\My Bots\bot.exe" \\server\share\a.json 'D:\x\' "E:\y\""#, true).unwrap();
        assert_eq!(words, [r"C:\My Bots\bot.exe", r"\\server\share\a.json", r"D:\x\", r"E:\y\"]);
    }
}
